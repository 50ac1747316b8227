"""From integer totals to estimates with intervals. docs/method.md gives the reasoning."""
