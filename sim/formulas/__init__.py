"""Works out the formulas of a card: numbers, conditions, players, Lieux and zones. It changes nothing."""
