"""Asks questions of the game."""

VERSION = "1.0.0"

with open(f"{__path__[0]}/../sim/own_packages.py", "rb") as _file:
    exec(_file.read(), {"__file__": _file.name, "__name__": "sim.own_packages"})
