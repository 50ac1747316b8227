"""How much the choice of a table of bots changes an answer: the last sentence of every first screen.

A table is named as it is typed: `sharks`, or `hunter,casual`.
"""

from collections.abc import Mapping

from experiments.language import _
from experiments.language.names import bots_name
from experiments.language.wording import figure, listed
from experiments.reports.model import Dot, Dots
from experiments.stats.intervals import Estimate, with_interval


def not_tried() -> str:
    return _("No other table of bots was tried, and people may play otherwise.")


def quoted(table: str) -> str:
    return _("“{text}”", text=bots_name(table))


def _extremes(by_table: Mapping[str, Estimate]) -> list[str]:
    ranked = sorted((table for table in by_table if by_table[table].known), key=lambda t: by_table[t].value)
    return [ranked[0], ranked[-1]] if len(ranked) > 1 else []


def table_span(what: str, unit: str, by_table: Mapping[str, Estimate]) -> str:
    """A part of a sentence; empty with fewer than two tables."""
    if not (tables := _extremes(by_table)):
        return ""
    return _(
        "“{what}” goes from {low} among {low_table} to {high} among {high_table}",
        what=what,
        low=with_interval(by_table[tables[0]], unit),
        high=with_interval(by_table[tables[1]], unit),
        low_table=quoted(tables[0]),
        high_table=quoted(tables[1]),
    )


def table_sentence(what: str, unit: str, by_table: Mapping[str, Estimate]) -> str:
    """For one figure. Five points of a rate matter, as does a tenth of anything else."""
    if not (span := table_span(what, unit, by_table)):
        return not_tried()
    low, high = (by_table[table] for table in _extremes(by_table))
    matters = 0.05 if unit.endswith(("%", "pt")) else 0.1 * max(abs(low.value), abs(high.value), 1)
    if low.high < high.low and high.value - low.value >= matters:
        return _("The table matters: {span}.", span=span)
    if high.high - low.low <= 2 * matters:
        return _("The table matters little: {span}.", span=span)
    return _("There are too few games to tell whether the table matters: {span}.", span=span)


def agreement_sentence(holds: Mapping[str, bool | None], span: str = "", subject: str = "") -> str:
    """For a conclusion, which at each table holds, does not, or is left in doubt (None)."""
    if not holds:
        return not_tried()
    yes, no, unsure = (
        listed([quoted(table) for table in holds if holds[table] is wanted]) for wanted in (True, False, None)
    )
    values = {"this": subject or _("This result"), "yes": yes, "no": no, "unsure": unsure}
    if no and yes:
        text = _("{this} holds among {yes}, but not among {no}", **values)
    elif no:
        text = _("{this} does not hold among {no}", **values)
    elif yes and unsure:
        text = _("{this} holds among {yes}, and is unclear among {unsure}", **values)
    elif yes:
        text = _("{this} holds at every table tried", **values)
    else:
        text = _("There are too few games to tell whether this holds at other tables")
    return _("; ").join(filter(None, (text, span))) + "."


def table_chart(name: str, what: str, unit: str, by_table: Mapping[str, Estimate], metric: str = "") -> Dots:
    values = [estimate.value for estimate in by_table.values() if estimate.known] or [float("nan")]
    title = _(
        "{what}: from {low} to {high}, by table",
        what=what,
        low=figure(min(values), unit),
        high=figure(max(values), unit),
    )
    dots = [Dot(bots_name(table), estimate, metric) for table, estimate in by_table.items()]
    return Dots(name, title, what, unit, dots, 0.0 if unit.startswith("+") else None)
