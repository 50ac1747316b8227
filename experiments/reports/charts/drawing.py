"""A drawing as a list of marks, in pixels from the top left. It grows downwards as it is filled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from experiments.reports.charts.lettering import Font

Point = tuple[float, float]
INK, PALE, GRID, WHITE = "#2B2B2B", "#767676", "#E6E6E6", "#FFFFFF"
LABEL, SMALL = Font(12), Font(11)


@dataclass(frozen=True, slots=True)
class Line:
    points: Sequence[Point]
    colour: str
    width: float = 1


@dataclass(frozen=True, slots=True)
class Shape:
    points: Sequence[Point]
    colour: str
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Disc:
    centre: Point
    radius: float
    colour: str


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    at: Point  # on the baseline
    font: Font
    colour: str
    anchor: str  # start, middle or end


class Drawing:
    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        self.marks: list[Line | Shape | Disc | Text] = []

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        self.marks.append(Line(points, colour, width))

    def dashes(self, start: Point, end: Point) -> None:
        steps = max(round(math.dist(start, end) / 4), 1)
        stops = [
            (start[0] + (end[0] - start[0]) * n / steps, start[1] + (end[1] - start[1]) * n / steps)
            for n in range(steps + 1)
        ]
        for n in range(0, steps, 2):
            self.line(stops[n : n + 2], PALE)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.marks.append(Shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour))

    def text(
        self, lines: Sequence[str], at: Point, font: Font, anchor: str = "start", colour: str = INK
    ) -> None:
        """`at` is level with the top of the first line."""
        for n, line in enumerate(lines):
            self.marks.append(Text(line, (at[0], at[1] + font.line * n + font.size), font, colour, anchor))

    def paragraph(self, text: str, font: Font = LABEL, centred: bool = False, most_lines: int = 3) -> None:
        """Beneath all that is drawn so far."""
        if text:
            lines = font.wrap(text, self.width - 4, most_lines)
            at = (self.width / 2 if centred else 2, self.height)
            self.text(lines, at, font, "middle" if centred else "start")
            self.height += font.line * len(lines) + 2
