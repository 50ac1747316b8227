"""A table as lines of text that fit a terminal."""

import io
import textwrap
from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from experiments.language.wording import figure, printable
from experiments.reports.model import DataTable, Figure
from experiments.stats.intervals import bounds, with_interval
from sim.settings import spell

_GAP = 3  # between columns
_LONGEST_WORD = 28  # that is never folded


def table_lines(table: DataTable, width: int, encoding: str = "utf-8") -> list[str]:
    """If it is too wide, intervals go under their figures; then its last columns go in a second table."""
    for stacked in (False, True):
        columns = [
            [printable(name), *(_text(row[n], stacked) for row in table.rows)]
            for n, name in enumerate(table.columns)
        ]
        figures = [any(isinstance(row[n], Figure) for row in table.rows) for n in range(len(columns))]
        least = [_least_width(*column) for column in zip(columns, figures, strict=True)]
        if sum(least) + _GAP * len(least) <= width - 12 * (not stacked):
            break
    names = max(figures.index(True) if any(figures) else len(columns), 1)  # the columns that name a row
    parts: list[list[int]] = [list(range(names))]
    for n in range(names, len(columns)):
        if len(parts[-1]) > names and sum(least[m] + _GAP for m in parts[-1]) + least[n] > width:
            parts.append(list(range(names)))
        parts[-1].append(n)
    lines = textwrap.wrap(printable(table.title), width)
    for part in parts:
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for n in part:  # rich shares out the rest of the width among the columns of text
            is_tight = sum(_longest(columns[m], "\n") + _GAP for m in part) > width
            fixed = (
                least[n] if is_tight and (figures[n] or _longest(columns[n][1:], "\n") <= least[n]) else None
            )
            drawn.add_column(Text(columns[n][0]), overflow="fold", width=fixed)
        for row in list(zip(*(columns[n] for n in part), strict=True))[1:]:
            drawn.add_row(*map(Text, row))
        Console(file=(out := io.StringIO()), width=width, color_system=None, force_jupyter=False).print(drawn)
        lines += [*[""] * (part is not parts[0]), *(line.rstrip() for line in out.getvalue().splitlines())]
    return lines if encoding.lower().startswith("utf") else [line.replace("─", "-") for line in lines]


def _text(value: object, stacked: bool) -> str:
    if not isinstance(value, Figure):
        return printable(spell(value))
    if not stacked or not value.estimate.known:
        return with_interval(value.estimate, value.unit)
    interval = bounds(value.estimate, value.unit)
    for sign in ("\u202f%", "%", "\u00a0pt"):
        interval = interval.replace(sign, "")
    return f"{figure(value.estimate.value, value.unit)}\n({interval})"


def _longest(texts: Sequence[str], apart: str) -> int:
    return max(
        (cell_len(part) for text in texts for part in text.replace("\n", apart).split(apart)), default=1
    )


def _least_width(column: Sequence[str], of_figures: bool) -> int:
    """A figure is never broken; text is, between its words."""
    return max(min(_longest(column, " "), _LONGEST_WORD), _longest(column[1:], "\n") * of_figures, 1)
