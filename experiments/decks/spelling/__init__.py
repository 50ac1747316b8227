"""How the vocabulary is written in a cell, in French and English, in both directions."""
