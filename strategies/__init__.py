"""Chooses: one bot a file, each seeing only what a player sees. Only `strategies.api` is public."""

with open(f"{__path__[0]}/../sim/own_packages.py", "rb") as _file:
    exec(_file.read(), {"__file__": _file.name, "__name__": "sim.own_packages"})

# Stored with every result. Raise it whenever a built-in bot would choose differently.
BOTS_VERSION = 4
