"""How the styles understand cards: by playing them with the real rules, in games that they imagine."""
