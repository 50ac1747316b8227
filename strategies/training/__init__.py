"""How a bot comes to learn: practice games, the optimiser, and watching what it then does."""
