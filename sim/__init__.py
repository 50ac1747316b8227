"""Plays Balloon Rouge: cards and settings in, arrays of results out.

Internal. The public surface is `experiments` (studies) and `strategies.api` (bots).
"""

# Stored with every result. Raise it whenever a seed would play out differently.
RULES_VERSION = 4
