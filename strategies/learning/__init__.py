"""A learnt bot: what it looks at, its network, how it chooses, and its file."""
