"""Asks questions of the game."""
