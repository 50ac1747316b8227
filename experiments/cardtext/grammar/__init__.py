"""Wordings and their meanings as data, and the two ways through them. It knows nothing of cards."""
