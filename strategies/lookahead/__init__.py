"""Games that a bot imagines, which the real rules play."""
