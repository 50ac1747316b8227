"""The report of a comparison."""

from experiments.language import _
from experiments.reports.model import Block, Dot, Dots, Figure, Page, Section, Table
from experiments.running.run import Run
from experiments.studies.compare import Change, comparison_of, verdict
from experiments.wording import POINTS, change_unit, figure, metric_name, unit_of

_MOST_CHARTS = 20


def page(run: Run) -> Page:
    title = _("Balloon Rouge: what {change} changes", change=run.spec["about"][0])
    if not (comparison := comparison_of(run)).changes:
        return Page(title, [], [])
    scopes: dict[str, list[Change]] = {}
    for change in comparison.changes:
        scopes.setdefault(change.scope, []).append(change)
    spirits = {spirit.name for cell in run.cells for spirit in cell.scenario.variant.spirits}
    sections = [
        Section(
            scope or _("All games"),
            _blocks(changes, charted=number < _MOST_CHARTS),
            scope if scope in spirits else "",
        )
        for number, (scope, changes) in enumerate(scopes.items())
    ]
    return Page(title, verdict(comparison), sections, run.cut_games())


def changes_table(changes: list[Change]) -> Table:
    rows = [
        [
            c.scope or _("All games"),
            metric_name(c.metric),
            Figure(c.before, unit_of(c.metric)),
            Figure(c.after, unit_of(c.metric)),
            Figure(c.difference, change_unit(c.metric)),
        ]
        for c in changes
    ]
    return Table(
        "differences",
        _("Before and after"),
        [_("Games"), _("Measure"), _("Before"), _("After"), _("Change")],
        rows,
    )


def _blocks(changes: list[Change], charted: bool) -> list[Block]:
    if not charted:
        return [changes_table(changes)]
    rates = [
        Dot(metric_name(c.metric), c.difference, c.metric, not c.difference.side())
        for c in changes
        if c.metric != "turns"
    ]
    title = _("No rate clearly changes")
    if clear := [dot for dot in rates if not dot.faint]:
        most = max(clear, key=lambda dot: abs(dot.estimate.value))
        title = _(
            "{metric} changes most: {change}", metric=most.label, change=figure(most.estimate.value, POINTS)
        )
    note = _(
        "These intervals are widened so that all hold together 95% of the time. "
        "A hollow dot is no clear change."
    )
    return [Dots("changes", title, _("Change, in points"), POINTS, rates, 0.0, note), changes_table(changes)]
