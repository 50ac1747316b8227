"""Each measure's colour and marker, the same in every chart, and the legend that explains them."""

from collections.abc import Mapping
from dataclasses import dataclass

from experiments.reports.charts.drawing import INK, LABEL, WHITE, Disc, Drawing, Point, Shape

_OUTLINES = {
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "diamond": [(0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)],
    "up": [(0, -1.25), (1.2, 0.9), (-1.2, 0.9)],
    "down": [(0, 1.25), (1.2, -0.9), (-1.2, -0.9)],
    "bow": [(-1.1, -1.1), (1.1, -1.1), (0.2, 0), (1.1, 1.1), (-1.1, 1.1), (-0.2, 0)],
    "right": [(1.25, 0), (-0.9, 1.2), (-0.9, -1.2)],
}


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str = "disc"
    hollow: bool = False

    def mark(self, drawing: Drawing, at: Point, size: float = 3.5) -> None:
        for colour, radius in [(self.colour, size), (WHITE, size - 1.5)][: 1 + self.hollow]:
            if outline := _OUTLINES.get(self.marker):
                drawing.marks.append(
                    Shape([(at[0] + radius * x, at[1] + radius * y) for x, y in outline], colour)
                )
            else:
                drawing.marks.append(Disc(at, radius, colour))


# Okabe and Ito's colours, which people with any colour blindness tell apart. Shapes say the same in print.
LOOKS = {
    "escape": Look("#009E73"),
    "last_survivor": Look("#0072B2", "square"),
    "wipe": Look("#D55E00", "bow"),
    "timeout": Look("#E69F00", "up"),
    "no_winner": Look("#CC79A7", "diamond"),
    "spirit_killed": Look("#56B4E9", "down"),
    "today": Look("#8A8A8A", "square", hollow=True),
    "second": Look("#6E5A8A", "right"),
}
PLAIN = Look(INK)
# For curves that stand for no measure of their own, such as one for each Esprit.
SERIES = (PLAIN, Look("#A31F2B", "square"), Look("#6E5A8A", "up"), Look("#8C6D1F", "diamond"))
TARGET_BAND = "#EAF0E6"


def legend(drawing: Drawing, looks: Mapping[str, Look]) -> None:
    left = 2.0
    drawing.height += 4
    for label, look in looks.items():
        lines = LABEL.wrap(label, drawing.width - 20)
        width = 14 + LABEL.width(lines[0])
        if left > 2 and left + width > drawing.width:
            left, drawing.height = 2.0, drawing.height + LABEL.line + 2
        look.mark(drawing, (left + 5, drawing.height + LABEL.line / 2))
        drawing.text(lines, (left + 14, drawing.height), LABEL)
        left += width + 14
    drawing.height += LABEL.line
