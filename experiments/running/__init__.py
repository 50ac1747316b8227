"""Playing many games: in threads or on a cluster, stored as they come."""
