"""What the rules consult as they go: the players, an observer, and the clauses in play."""
