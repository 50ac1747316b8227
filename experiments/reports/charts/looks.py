"""Each measure's colour and marker, the same in every chart."""

from dataclasses import dataclass
from typing import Any

INK, PALE, GRID, TARGET_BAND = "#2B2B2B", "#767676", "#E6E6E6", "#EAF0E6"
GRID_LINES: dict[str, Any] = {"color": GRID, "linewidth": 0.8, "zorder": 1}
REFERENCE: dict[str, Any] = {"color": PALE, "linestyle": "--", "linewidth": 0.8}


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str = "o"  # as matplotlib names them
    hollow: bool = False

    @property
    def style(self) -> dict[str, Any]:
        face = "white" if self.hollow else self.colour
        return {"color": self.colour, "marker": self.marker, "markerfacecolor": face, "linestyle": ""}


# Okabe and Ito's colours, which people with any colour blindness tell apart. Shapes say the same in print.
LOOKS = {
    "escape": Look("#009E73"),
    "last_survivor": Look("#0072B2", "s"),
    "wipe": Look("#D55E00", "X"),
    "timeout": Look("#E69F00", "^"),
    "card_win": Look("#000000", "P"),
    "no_winner": Look("#CC79A7", "D"),
    "spirit_killed": Look("#56B4E9", "v"),
    "strong": Look("#D55E00", "^"),
    "weak": Look("#0072B2", "v"),
    "swingy": Look("#E69F00", "D"),
    "today": Look("#8A8A8A", "s", hollow=True),
    "second": Look("#6E5A8A", ">"),
}
PLAIN, FAINT = Look(INK), Look(PALE, hollow=True)
# For curves that stand for no measure of their own, such as one for each Esprit.
SERIES = (PLAIN, Look("#A31F2B", "s"), Look("#6E5A8A", "^"), Look("#8C6D1F", "D"))
