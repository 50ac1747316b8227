"""What all charts share: colours, labels and panels."""

import math
from typing import Any

from matplotlib import ticker
from matplotlib.figure import Figure

from experiments.language import _, number, typeset
from experiments.wording import printable

# Okabe and Ito's colours, which people with any colour blindness tell apart. Shapes say the same in print.
LOOKS = {
    "escape": ("#009E73", "o"),
    "last_survivor": ("#0072B2", "s"),
    "wipe": ("#D55E00", "X"),
    "timeout": ("#E69F00", "^"),
    "no_winner": ("#CC79A7", "D"),
    "spirit_killed": ("#56B4E9", "v"),
    "today": ("#8A8A8A", "P"),
    "second": ("#6E5A8A", "*"),
}
INK, PALE = "#2B2B2B", "#8C8C8C"
PLAIN = (INK, "o")
MOST_ROWS = 40


def plain(text: object) -> str:
    return typeset(printable(str(text))).replace("\n", " ").replace(" *", "\u00a0*")


def short(label: object, most: int = 30) -> str:
    text = number(label).rstrip("0").rstrip(".,") if isinstance(label, float) else plain(label)
    return text if len(text) <= most else f"{text[: most - 10]}…{text[-9:]}"


def ticks(unit: str) -> ticker.Formatter:
    rate = unit.endswith(("%", "pt"))

    def write(value: float, _position: int | None) -> str:
        shown = value * 100 if rate else value
        decimals = next(n for n in range(7) if abs(round(shown, n) - shown) < 1e-9 or n == 6)
        digits = number(shown, f"{'+' * unit.startswith('+')}{decimals}")
        return _("{n}%", n=digits) if unit == "%" else digits

    return ticker.FuncFormatter(write)


def panels(canvas: Figure, names: list[str]) -> tuple[list[Any], int]:
    rows = math.ceil(len(names) / 3)
    grid = list(canvas.subplots(rows, min(len(names), 3), sharey=True, squeeze=False).flat)
    for axes, name in zip(grid, names, strict=False):
        axes.set_title(short(name, 20))
    for axes in grid[len(names) :]:
        axes.set_visible(False)
    return grid[: len(names)], rows
