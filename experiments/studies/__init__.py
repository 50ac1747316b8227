"""The questions that can be put to the game. Each plans cells, plays them, and reads the results."""
