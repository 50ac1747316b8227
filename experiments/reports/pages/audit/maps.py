"""Heat maps that show every case at once: a row for each thing, a column for each player count."""

from collections.abc import Callable, Mapping

from experiments.auditing.evidence import Evidence, Seen
from experiments.language import _
from experiments.reports.model import Block, HeatMap
from experiments.reports.pages.common import change_axis
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly
from experiments.wording import change_unit, figure

Rows = Callable[[Seen, float], Mapping[str, Estimate]]  # by confidence
_MOST_ROWS = 40


def case_map(
    evidence: Evidence,
    name: str,
    quantity: str,
    unit: str,
    rows: Rows,
    centre: float | None = None,
    lowest: bool = False,
) -> list[Block]:
    """Its title names the cell furthest from `centre`; with none, the highest or the `lowest`."""
    confidence = jointly(sum(len(rows(seen, CONFIDENCE)) for seen in evidence.cases))
    cells = {
        (seen, row): e for seen in evidence.cases for row, e in rows(seen, confidence).items() if e.known
    }
    if not cells:
        return []

    def surely(place: tuple[Seen, str]) -> float:
        estimate = cells[place]
        if centre is None:
            return -estimate.high if lowest else estimate.low
        return max(estimate.low - centre, centre - estimate.high)

    ranked = sorted(cells, key=surely, reverse=True)
    seen, row = ranked[0]
    values = {
        "quantity": quantity,
        "what": row,
        "size": figure(cells[seen, row].value, unit),
        "case": seen.name,
    }
    if centre is not None and surely(ranked[0]) <= 0:
        title = _("{quantity}: nothing stands out from chance", quantity=quantity)
    elif lowest:
        title = _("{quantity}: lowest for “{what}”, {size} ({case})", **values)
    else:
        title = _("{quantity}: “{what}” stands out most, at {size} ({case})", **values)
    names = list(dict.fromkeys(row for _seen, row in ranked))
    panels: dict[str, dict[tuple[object, object], Estimate]] = {}
    for (seen, row), estimate in cells.items():
        if row in names[:_MOST_ROWS]:
            panels.setdefault(seen.spirit, {})[row, seen.case.players] = estimate
    note = _("The intervals hold for all cells together. Hatched cells were not played.")
    if len(names) > _MOST_ROWS:
        note += " " + _(
            "Only the {n} rows that stand out most are shown; each case below has all.", n=_MOST_ROWS
        )
    return [HeatMap(name, title, _("Players"), _("Name"), quantity, unit, panels, centre=centre, note=note)]


def changes_map(evidence: Evidence, group: str, metric: str) -> list[Block]:
    def rows(seen: Seen, confidence: float) -> dict[str, Estimate]:
        return {seen.label(v): seen.change(v, metric, confidence) for v in seen.versions(f"{group}.")}

    return case_map(evidence, f"map-{group}-{metric}", change_axis(metric), change_unit(metric), rows, 0.0)
