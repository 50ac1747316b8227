"""Everything that knows how numba works, so that the rules and bots can be plain typed Python."""
