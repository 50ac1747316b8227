"""A report as plain values. Every text in it is plain text, already in the reader's language.

A `name` is a fixed English word that names files; tables of the same name are exported as one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from experiments.language import _
from experiments.stats.intervals import Estimate


@dataclass(frozen=True, slots=True)
class Figure:
    """An estimate in a table, with the unit in which to write it."""

    estimate: Estimate
    unit: str


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]  # text, whole numbers and Figures
    folded: bool = False  # until the reader opens it


@dataclass(frozen=True)
class Dot:
    label: str
    estimate: Estimate
    metric: str = ""  # gives it that metric's colour
    faint: bool = False  # not clearly away from the reference


@dataclass(frozen=True)
class Dots:
    """One estimate a line, with its interval."""

    name: str
    title: str
    axis: str
    unit: str
    dots: Sequence[Dot]
    reference: float | None = None
    note: str = ""

    @cached_property
    def table(self) -> Table:
        rows = [[dot.label, Figure(dot.estimate, self.unit)] for dot in self.dots]
        return Table(self.name, self.title, [_("Name"), self.axis], rows)


@dataclass(frozen=True)
class Curve:
    label: str
    metric: str
    points: Sequence[tuple[Any, Estimate]]


@dataclass(frozen=True)
class Curves:
    """Panels side by side, with the same axes."""

    name: str
    title: str
    x_axis: str
    y_axis: str
    unit: str
    panels: dict[str, Sequence[Curve]]
    band: tuple[float, float] | None = None  # an intended range
    note: str = ""
    reference: float | None = None

    @cached_property
    def table(self) -> Table:
        labels = list(dict.fromkeys(curve.label for curves in self.panels.values() for curve in curves))
        rows: dict[tuple[str, Any], dict[str, Figure]] = {}
        for panel, curves in self.panels.items():
            for curve in curves:
                for x, estimate in curve.points:
                    rows.setdefault((panel, x), {})[curve.label] = Figure(estimate, self.unit)
        skip = int(not any(self.panels))
        body = [[*key[skip:], *(row.get(label, "") for label in labels)] for key, row in rows.items()]
        return Table(self.name, self.title, [*["Esprit", self.x_axis][skip:], *labels], body)


@dataclass(frozen=True)
class HeatMap:
    """Panels side by side. With a `centre`, colours diverge from it, and unclear cells are marked."""

    name: str
    title: str
    x_axis: str
    y_axis: str
    quantity: str
    unit: str
    panels: dict[str, dict[tuple[Any, Any], Estimate]]  # by (row, column)
    metric: str = ""
    centre: float | None = None
    note: str = ""

    @cached_property
    def table(self) -> Table:
        skip = int(not any(self.panels))
        rows = [
            [panel, *place, Figure(estimate, self.unit)][skip:]
            for panel, cells in self.panels.items()
            for place, estimate in cells.items()
        ]
        return Table(self.name, self.title, ["Esprit", self.y_axis, self.x_axis, self.quantity][skip:], rows)


Chart = Dots | Curves | HeatMap


@dataclass(frozen=True)
class Command:
    label: str
    line: str


@dataclass(frozen=True)
class Badge:
    text: str
    tone: str  # good, bad or unsure


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


Block = str | Note | Chart | Table | Command | Badge


@dataclass(frozen=True)
class Section:
    """With an Esprit or a player count, it shows when the reader picks that one."""

    heading: str
    blocks: Sequence[Block]
    spirit: str = ""
    players: int = 0
    minor: bool = False  # a part of the section above


@dataclass(frozen=True)
class Page:
    title: str
    summary: Sequence[str]  # also printed in the terminal
    sections: Sequence[Section]
    cut_games: int = 0
    cells: list[dict[str, Any]] = field(default_factory=list)  # the rows of cells.csv
    data: dict[str, Any] = field(default_factory=dict)  # what `report --json` adds
    files: dict[str, bytes] = field(default_factory=dict)  # anything else to write beside the report
