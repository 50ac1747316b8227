"""What a set of changes costs: the things that must be reprinted or reworded."""

from collections.abc import Mapping
from typing import Any

Changes = Mapping[str, Any]  # parsed settings, each different from today's
HP_TABLE = "spirit_hp"


def subject_of(key: str) -> str:
    """The thing that a setting is printed on: a card, the table of PV, or else the count or rule itself."""
    if key.startswith("card."):
        return key.rsplit(".", 2)[0]
    return HP_TABLE if key.startswith(HP_TABLE) else key


def subjects_of(changes: Changes) -> frozenset[str]:
    return frozenset(map(subject_of, changes))


def levers_moved(changes: Changes) -> frozenset[str]:
    """Two sets of changes are different ideas if these differ, even when they reword the same card."""
    return frozenset(HP_TABLE if subject_of(key) == HP_TABLE else key for key in changes)


def count_edits(changes: Changes) -> int:
    return len(subjects_of(changes))


def without(changes: Changes, *subjects: str) -> dict[str, Any]:
    return {key: value for key, value in changes.items() if subject_of(key) not in subjects}
