"""Heat maps that show every case at once: a row for each thing, a column for each player count."""

from collections.abc import Callable, Mapping, Sequence

from experiments.language import _
from experiments.language.wording import change_unit, figure
from experiments.reports.model import Block, HeatMap
from experiments.reports.pages.common import change_axis
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly
from experiments.studies.audit.evidence import CaseResults, Evidence
from experiments.studies.audit.naming import version_name

Rows = Callable[[CaseResults, float], Mapping[str, Estimate]]  # by confidence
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
    confidence = jointly(sum(len(rows(case, CONFIDENCE)) for case in evidence.cases))
    cells = {
        (case, row): e for case in evidence.cases for row, e in rows(case, confidence).items() if e.known
    }
    if not cells:
        return []

    def least_gap(place: tuple[CaseResults, str]) -> float:
        estimate = cells[place]
        if centre is None:
            return -estimate.high if lowest else estimate.low
        return max(estimate.low - centre, centre - estimate.high)

    ranked = sorted(cells, key=least_gap, reverse=True)
    case, row = ranked[0]
    size = figure(cells[case, row].value, unit)
    values = {"quantity": quantity, "what": row, "size": size, "case": case.name}
    if centre is not None and least_gap(ranked[0]) <= 0:
        title = _("{quantity}: nothing stands out from chance", quantity=quantity)
    elif lowest:
        title = _("{quantity}: lowest for “{what}”, {size} ({case})", **values)
    else:
        title = _("{quantity}: “{what}” stands out most, at {size} ({case})", **values)
    names = list(dict.fromkeys(row for _case, row in ranked))
    panels: dict[str, dict[tuple[object, object], Estimate]] = {}
    for (case, row), estimate in cells.items():
        if row in names[:_MOST_ROWS]:
            panels.setdefault(case.spirit, {})[row, case.id.players] = estimate
    note = _("The intervals hold for all cells together. Hatched cells were not played.")
    if len(names) > _MOST_ROWS:
        note += " " + _(
            "Only the {n} rows that stand out most are shown; each case below has all.", n=_MOST_ROWS
        )
    return [HeatMap(name, title, _("Players"), _("Name"), quantity, unit, panels, centre=centre, note=note)]


def changes_map(evidence: Evidence, group: str, starts: Sequence[str], metric: str) -> list[Block]:
    def rows(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        return {version_name(case, v): case.change(v, metric, confidence) for v in case.versions(*starts)}

    return case_map(evidence, f"map-{group}-{metric}", change_axis(metric), change_unit(metric), rows, 0.0)
