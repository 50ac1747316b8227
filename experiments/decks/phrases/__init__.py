"""Says a row back, from what its words declare and what its place on the card adds."""
