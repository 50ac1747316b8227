"""The clause interpreter. No card has code of its own."""
