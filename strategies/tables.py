"""The named tables: each seat draws a style for each game, by weights that are settings."""

from collections.abc import Mapping
from functools import cache

from sim.problems import fold
from strategies.parameters import Parameter

STYLES = ("hunter", "vulture", "gunslinger", "survivor", "casual", "adaptive")
MIXED = "mixed"
EXPERTS = "experts"  # who learn, and so are no mix of styles: see learning/experts.py
MISTAKES = "mistakes"

# In the order of STYLES. They say who we think comes to such a table, and are fitted to nothing.
_WEIGHTS = {
    MIXED: (40, 8, 6, 6, 20, 20),
    "novices": (20, 1, 5, 3, 70, 1),
    "regulars": (35, 10, 5, 5, 5, 40),
    "sharks": (8, 30, 20, 10, 2, 30),
}
TABLES = {table: dict(zip(STYLES, weights, strict=True)) for table, weights in _WEIGHTS.items()}

# The first is the one shown. All are accepted, with or without their accents.
FRENCH_NAMES = {
    MIXED: ("mixte", "mélangée", "mélange"),
    "novices": ("novices", "débutants", "première partie"),
    "regulars": ("habitués",),
    "sharks": ("requins", "coupe-gorge", "sans pitié"),
    EXPERTS: ("experts", "expertes"),
    "hunter": ("chasseur", "chasseuse"),
    "vulture": ("vautour",),
    "gunslinger": ("pistolero", "flingueur", "tireur"),
    "survivor": ("survivant", "survivante"),
    "casual": ("débutant", "débutante", "occasionnel"),
    "adaptive": ("stratège", "adaptatif"),
    "search": ("calculateur", "recherche"),
    "random": ("hasard", "aléatoire"),
}
_ENGLISH = {fold(french): name for name, spellings in FRENCH_NAMES.items() for french in spellings}


def english_name(word: str) -> str:
    """The name that settings and results use for a table or bot; any other word in lower case."""
    return _ENGLISH.get(fold(word)) or _ENGLISH.get(fold(word).removesuffix("s"), word.lower())


@cache
def table_parameters(table: str) -> dict[str, Parameter]:
    weights = {
        style: Parameter(float(weight), 0, 1000, "This style's weight at this table; 0 leaves it out.")
        for style, weight in TABLES[table].items()
    }
    return weights | {MISTAKES: Parameter(0.0, 0, 1, "Mistakes added to those of every style at this table.")}


def weights_of(table: str, values: Mapping[str, float]) -> dict[str, float]:
    return {style: values.get(style, weight) for style, weight in TABLES[table].items()}
