"""Chooses: one bot a file, each seeing only what a player sees. Only `strategies.api` is public."""

# Stored with every result. Raise it whenever a built-in bot would choose differently.
BOTS_VERSION = 1
