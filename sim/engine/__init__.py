"""The interpreter of cards: it carries out the clauses that have fired."""
