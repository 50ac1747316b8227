"""A card's French text and its rows, each from the other. docs/architecture.md has the plan."""
