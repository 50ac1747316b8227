"""A Page as one HTML file that needs nothing else."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from experiments.language import _, current, typeset
from experiments.language.wording import figure, printable
from experiments.reports.charts import DESK, PHONE, as_files, as_svg
from experiments.reports.model import Chart, Page, Section
from experiments.stats.intervals import bounds
from sim.settings import spell

MAX_BYTES = 4_900_000


@dataclass(frozen=True)
class Picture:
    """A chart in each form that a report needs."""

    file: str  # of its PNG
    png: bytes | None
    svgs: Sequence[bytes]  # for a desk, then for a phone

    @classmethod
    def of(cls, chart: Chart, file: str, with_png: bool) -> "Picture":
        desk, *png = as_files(chart, DESK, "svg", *["png"] * with_png)
        return cls(file, png[0] if png else None, [desk, as_svg(chart, PHONE)])

    @property
    def addresses(self) -> list[str]:
        return [f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}" for svg in self.svgs]


@dataclass
class _Part:
    """An entry of the table of contents: a section, its minor ones, and those behind its picker."""

    section: Section
    minors: list[Section] = field(default_factory=list)
    cases: list[Section] = field(default_factory=list)

    @property
    def spirits(self) -> list[str]:
        return list(dict.fromkeys(section.spirit for section in self.cases if section.spirit))

    @property
    def player_counts(self) -> list[int]:
        return sorted({section.players for section in self.cases if section.players})


def _parts(page: Page) -> list[_Part]:
    parts = [_Part(Section(_("Also found"), page.also_found))] if page.also_found else []
    for section in page.sections:
        if section.spirit or section.players:
            if not parts or (parts[-1].section.blocks and not parts[-1].cases):
                parts.append(_Part(Section(_("Case by case"), [])))
            parts[-1].cases.append(section)
        elif section.minor and parts:
            parts[-1].minors.append(section)
        else:
            parts.append(_Part(section))
    return [part for part in parts if part.section.blocks or part.minors or part.cases]


def render(
    page: Page,
    pictures: dict[int, Picture],
    warnings: Sequence[str],
    basis: Sequence[str],
    usual_players: int,
    partial: bool = False,
) -> bytes:
    """`pictures` is keyed by the id of each chart. To stay small, long tables are cut.

    The first of the `warnings` of a `partial` run comes before the answer.
    """
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        finalize=lambda value: typeset(printable(value)) if type(value) is str else value,
    )
    values: dict[str, Any] = {
        "page": page,
        "parts": _parts(page),
        "language": current(),
        "alerts": warnings[:partial],
        "warnings": warnings[partial:],
        "basis": basis,
        "usual_players": usual_players,
        "kind_of": lambda block: type(block).__name__,
        "picture_of": lambda chart: pictures.get(id(chart)),
        "value_of": cache(lambda c: figure(c.estimate.value, c.unit) if c.estimate.known else "–"),
        "bounds_of": cache(lambda c: bounds(c.estimate, c.unit) if c.estimate.known else ""),
        "text_of": spell,
        "words": {
            "advice": _("What to do"),
            "by_table": _("Who plays"),
            "watch": _("Watch it in the workshop"),
            "contents": _("In detail"),
            "unfold": _("Unfold all"),
            "all": _("All"),
            "players": _("Players"),
            "numbers": _("Numbers, with their intervals"),
            "basis": _("What this rests on"),
            "workbook": _("To open this report's tables in a spreadsheet, use the workbook beside it:"),
            "more_rows": _("The other rows are in"),
        },
    }
    for most_rows in (60, 25, 8):
        written = environment.get_template("report.html.j2").render(values, most_rows=most_rows).encode()
        if len(written) <= MAX_BYTES:
            break
    return written
