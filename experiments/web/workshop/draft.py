"""What a designer has changed in the page, as plain values laid over the spreadsheet."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from experiments.decks.editing import Rows, type_in
from experiments.scenario import MAX_SEED
from experiments.studies.targets import DEFAULT_TARGETS, parse_targets
from sim.problems import InputError, Option
from sim.settings import Value, whole_number

MOST_STEPS = 100  # that can be undone
_GESTURE_SECONDS = 0.8  # changes to one knob that follow this closely are one step


@dataclass(frozen=True)
class Draft:
    settings: dict[str, Any] = field(default_factory=dict)
    cards: dict[str, Rows] = field(default_factory=dict)  # by card key; no rows for a card taken out
    bots: str | None = None
    # These do not change the game, only how it is looked at.
    keep_size: bool = False
    same_bots: bool = False  # the starting version is played by `bots` too
    seed: int | None = None
    targets: list[str] = field(default_factory=lambda: list(DEFAULT_TARGETS))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Draft":
        """Raises one of the built-in errors for what no screen could show. A value is judged when played."""
        draft = cls(**data)
        cells = [cell for rows in draft.cards.values() for row in rows for cell in row.values()]
        kinds: list[tuple[Iterable[object], Any]] = [
            (draft.settings.values(), Value | float),
            ([*cells, *draft.targets], str),
            ([draft.bots], str | None),
            ([draft.seed], int | None),
            ([draft.keep_size, draft.same_bots], bool),
        ]
        if not all(isinstance(value, kind) for values, kind in kinds for value in values):
            raise TypeError(data)
        try:
            parse_targets(draft.targets)
            whole_number(Option("seed"), draft.seed or 0, 0, MAX_SEED)
        except InputError as error:
            raise ValueError(data) from error
        for key in draft.cards:
            type_in(key)
        return draft


class History:
    """The drafts of one deck, oldest first, and which of them is shown."""

    def __init__(self, drafts: list[Draft] | None = None, position: int = 0) -> None:
        self._drafts, self._position = drafts or [Draft()], position
        self._gesture, self._gesture_ends = "", 0.0

    @property
    def draft(self) -> Draft:
        return self._drafts[self._position]

    def add(self, draft: Draft, gesture: str = "") -> None:
        goes_on = bool(gesture) and gesture == self._gesture and time.monotonic() < self._gesture_ends
        if draft != self.draft:
            self._drafts = [*self._drafts[: self._position + (not goes_on)][-MOST_STEPS:], draft]
            self._position = len(self._drafts) - 1
            self._gesture, self._gesture_ends = gesture, time.monotonic() + _GESTURE_SECONDS

    def can_move(self, steps: int) -> bool:
        return 0 <= self._position + steps < len(self._drafts)

    def move(self, steps: int) -> None:
        if self.can_move(steps):
            self._position += steps
            self._gesture = ""

    def as_data(self) -> dict[str, Any]:
        return {"drafts": [asdict(draft) for draft in self._drafts], "position": self._position}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "History":
        drafts = [Draft.from_data(draft) for draft in data["drafts"]]
        return cls(drafts, range(len(drafts))[data["position"]])
