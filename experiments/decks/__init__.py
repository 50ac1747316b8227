"""Decks as spreadsheets: reading them, writing them, and saying back what was understood."""
