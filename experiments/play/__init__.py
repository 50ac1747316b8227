"""One game, stepped and told."""
