"""The elementary changes of a game, which the Actions and the clauses both make."""
