"""The report of a comparison."""

from experiments.language import _
from experiments.reports.model import Block, Dot, Dots, Figure, Page, Section, Table
from experiments.running.run import Run
from experiments.studies.compare import Change, comparison_of, verdict
from experiments.wording import POINTS, change_unit, figure, metric_name, unit_of
from sim.counting import Measure


def page(run: Run) -> Page:
    title = _("Balloon Rouge: what {change} changes", change=run.spec["about"][0])
    if not (comparison := comparison_of(run)):
        return Page(title, [], [])
    scopes = dict.fromkeys(change.scope for change in comparison.changes)
    sections = [
        Section(scope or _("All games"), _blocks([c for c in comparison.changes if c.scope == scope]), scope)
        for scope in scopes
    ]
    return Page(title, verdict(comparison), sections, sum(r.total(Measure.CUT) for _cell, r in run.results()))


def changes_table(changes: list[Change]) -> Table:
    rows = [
        [
            metric_name(c.metric),
            figure(c.before, unit_of(c.metric)),
            figure(c.after, unit_of(c.metric)),
            Figure(c.difference, change_unit(c.metric)),
        ]
        for c in changes
    ]
    return Table(
        "differences", _("Before and after"), [_("Measure"), _("Before"), _("After"), _("Change")], rows
    )


def _blocks(changes: list[Change]) -> list[Block]:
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
        "These intervals are widened so that all hold together 95% of the time. A hollow dot is no clear change."
    )
    return [Dots("changes", title, _("Change, in points"), POINTS, rates, 0.0, note), changes_table(changes)]
