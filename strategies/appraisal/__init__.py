"""What an option is worth, worked out from the cards' own steps and formulas with no game imagined."""
