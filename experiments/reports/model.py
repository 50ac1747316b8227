"""A report as plain values. Every text in it is plain text, already in the reader's language.

A `name` is a fixed English word that names files; tables of the same name are exported as one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from experiments.language import _
from experiments.stats.intervals import Estimate

if TYPE_CHECKING:  # it loads numba, which the help pages must not
    from experiments.judging import Offer

MOST_SENTENCES = 5  # on a report's first screen


@dataclass(frozen=True, slots=True)
class Figure:
    """An estimate in a table, with the unit in which to write it."""

    estimate: Estimate
    unit: str


@dataclass(frozen=True)
class DataTable:
    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]  # text, whole numbers and Figures
    folded: bool = False  # until the reader opens it


@dataclass(frozen=True)
class Dot:
    label: str
    estimate: Estimate
    measure: str = ""  # whose colour it takes
    faint: bool = False  # not clearly away from the reference
    group: str = ""  # a heading, over the dots that share it
    remark: str = ""  # a word beside it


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
    band: tuple[float, float] | None = None  # an intended range

    @cached_property
    def table(self) -> DataTable:
        rows = [[dot.label, Figure(dot.estimate, self.unit)] for dot in self.dots]
        return DataTable(self.name, self.title, [_("Name"), self.axis], rows)


@dataclass(frozen=True)
class Curve:
    label: str
    measure: str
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
    joined: bool = False  # the places along the x axis are words, but follow each other as dates do

    @cached_property
    def table(self) -> DataTable:
        labels = list(dict.fromkeys(curve.label for curves in self.panels.values() for curve in curves))
        rows: dict[tuple[str, Any], dict[str, Figure]] = {}
        for panel, curves in self.panels.items():
            for curve in curves:
                for x, estimate in curve.points:
                    rows.setdefault((panel, x), {})[curve.label] = Figure(estimate, self.unit)
        skip = int(not any(self.panels))
        body = [[*key[skip:], *(row.get(label, "") for label in labels)] for key, row in rows.items()]
        return DataTable(self.name, self.title, [*["Esprit", self.x_axis][skip:], *labels], body)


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
    measure: str = ""
    centre: float | None = None
    note: str = ""

    @cached_property
    def table(self) -> DataTable:
        skip = int(not any(self.panels))
        rows = [
            [panel, *place, Figure(estimate, self.unit)][skip:]
            for panel, cells in self.panels.items()
            for place, estimate in cells.items()
        ]
        return DataTable(
            self.name, self.title, ["Esprit", self.y_axis, self.x_axis, self.quantity][skip:], rows
        )


Chart = Dots | Curves | HeatMap


@dataclass(frozen=True)
class Command:
    label: str
    line: str
    game: dict[str, Any] | None = None  # what the workshop is asked, to show the game that this replays


@dataclass(frozen=True)
class Badge:
    text: str
    tone: str  # good, bad or unsure


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


Block = str | Note | Chart | DataTable | Command | Badge


@dataclass(frozen=True)
class Section:
    """Folded until the reader opens it. With an Esprit or a player count, it shows when that is picked."""

    heading: str
    blocks: Sequence[Block]
    spirit: str = ""
    players: int = 0
    minor: bool = False  # a part of the section above
    unfolded: bool = False


@dataclass(frozen=True)
class Page:
    """It opens with its answer and one chart. The sections unfold beneath, under a table of contents."""

    title: str
    summary: Sequence[str]  # what was found, a sentence each
    sections: Sequence[Section]
    cells: list[dict[str, Any]] = field(default_factory=list)  # the rows of cells.csv, once they are needed
    data: dict[str, Any] = field(default_factory=dict)  # the command's JSON
    files: dict[str, bytes] = field(default_factory=dict)  # anything else to write beside the report
    advice: str = ""  # what to do
    by_table: str = ""  # how much the choice of a table of bots changes that
    chart: Chart | None = None
    cells_in_workbook: bool = True  # not where they are only the steps of a method
    data_file: str = ""  # where `data` is written too
    brief: Sequence[Block] = ()  # what a terminal shows under the answer
    details: Sequence[Block] = ()  # and what it adds when asked
    offers: Sequence["Offer"] = ()

    @property
    def found(self) -> Sequence[str]:
        """As much of the summary as the first screen has room for."""
        return self.summary[: MOST_SENTENCES - bool(self.advice) - bool(self.by_table)]

    @property
    def answer(self) -> list[str]:
        return [sentence for sentence in (*self.found, self.advice, self.by_table) if sentence]

    @property
    def also_found(self) -> Sequence[str]:
        return self.summary[len(self.found) :]

    def exhibits(self) -> Iterator[tuple[Section, Chart | DataTable]]:
        """Every chart and table, each once, with its section."""
        shown = {id(block) for section in self.sections for block in section.blocks}
        opening = [Section("", [self.chart])] if self.chart and id(self.chart) not in shown else []
        for section in (*opening, *self.sections):
            for block in section.blocks:
                if isinstance(block, Chart | DataTable):
                    yield section, block
