"""A Page as one HTML file that needs nothing else."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from experiments.language import _, current, typeset
from experiments.reports.model import Page
from experiments.wording import bounds, figure, printable
from sim.settings import spell

MAX_BYTES = 4_900_000


@dataclass
class Picture:
    file: str
    png: bytes
    embedded: str = ""


def render(
    page: Page,
    pictures: dict[int, Picture],
    warnings: Sequence[str],
    basis: Sequence[str],
    usual_players: int,
) -> bytes:
    """`pictures` is keyed by the id of each chart. To stay small, long tables go first, then late charts."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        finalize=lambda value: typeset(printable(value)) if type(value) is str else value,
    )
    scoped = [section for section in page.sections if section.spirit or section.players]
    values: dict[str, Any] = {
        "page": page,
        "language": current(),
        "warnings": warnings,
        "lead": page.summary,
        "basis": basis,
        "first_scoped": scoped[0] if len(scoped) > 1 else None,
        "spirits": list(dict.fromkeys(section.spirit for section in scoped if section.spirit)),
        "player_counts": sorted({section.players for section in scoped if section.players}),
        "usual_players": usual_players,
        "kind_of": lambda block: type(block).__name__,
        "picture_of": lambda chart: pictures[id(chart)],
        "value_of": lambda cell: figure(cell.estimate.value, cell.unit) if cell.estimate.known else "–",
        "bounds_of": lambda cell: bounds(cell.estimate, cell.unit) if cell.estimate.known else "",
        "text_of": spell,
        "words": {
            "all": _("All"),
            "players": _("Players"),
            "numbers": _("Numbers, with their intervals"),
            "basis": _("What this rests on"),
            "more_rows": _("The other rows are in"),
            "too_large": _("To keep this file small, the chart is beside it:"),
        },
    }

    def write(most_rows: int) -> bytes:
        return environment.get_template("report.html.j2").render(values, most_rows=most_rows).encode()

    encoded = [(picture, base64.b64encode(picture.png).decode()) for picture in pictures.values()]
    needed = sum(len(text) for _picture, text in encoded)
    for most_rows in (60, 25, 8):
        if (size := len(write(most_rows))) + needed <= MAX_BYTES:
            break
    for picture, text in encoded:
        if (size := size + len(text)) <= MAX_BYTES:
            picture.embedded = text
    return write(most_rows)
