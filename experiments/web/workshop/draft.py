"""What a designer has changed in the page, as plain values laid over the spreadsheet."""

from dataclasses import dataclass, field, replace
from typing import Any

MOST_STEPS = 100  # that can be undone
UNSETTLED = "?"


@dataclass(frozen=True)
class Change:
    """Of a setting, or of a card: its `value` is then the cells that change, or None to take it out.

    `was` is what the spreadsheet said, so that a later edit of the same cell is not overridden unseen.
    A new card's is empty. It is filled in when the change is first laid, as is a setting's card's `name`.
    """

    value: Any
    was: Any = UNSETTLED
    name: str = ""


@dataclass(frozen=True)
class Draft:
    settings: dict[str, Change] = field(default_factory=dict)  # by key, as the cards are named now
    cards: dict[str, Change] = field(
        default_factory=dict
    )  # by the card's key in the spreadsheet, or a new one
    keep_size: bool = False
    seed: int | None = None
    # These two belong to the designers' game, and go with them from one version to the next.
    targets: list[str] | None = None  # None for the usual ones
    table: dict[str, Any] = field(default_factory=dict)  # `bots` and their settings, which play every version


@dataclass(frozen=True)
class History:
    """The drafts of one spreadsheet, oldest first, and which of them is shown."""

    drafts: tuple[Draft, ...] = (Draft(),)
    position: int = 0

    @property
    def draft(self) -> Draft:
        return self.drafts[self.position]

    def adding(self, draft: Draft) -> "History":
        drafts = (*self.drafts[: self.position + 1][-MOST_STEPS:], draft)
        return History(drafts, len(drafts) - 1)

    def amending(self, draft: Draft) -> "History":
        return replace(self, drafts=(*self.drafts[: self.position], draft, *self.drafts[self.position + 1 :]))

    def sharing(self, **fields: Any) -> "History":
        """With what was set under another version in every step, so that no undo here takes it away."""
        changed = {name: value for name, value in fields.items() if getattr(self.draft, name) != value}
        return replace(self, drafts=tuple(replace(d, **changed) for d in self.drafts)) if changed else self

    def can_move(self, steps: int) -> bool:
        return 0 <= self.position + steps < len(self.drafts)

    def moving(self, steps: int) -> "History":
        return replace(self, position=self.position + steps) if self.can_move(steps) else self
