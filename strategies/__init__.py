"""Chooses: one bot a file."""
