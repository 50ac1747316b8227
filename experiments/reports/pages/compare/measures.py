"""Every measure of a comparison, before and after: over all games, then for each Esprit or cell."""

from experiments.language import _
from experiments.language.wording import POINTS, change_unit, figure, metric_name, unit_of
from experiments.reports.model import Block, DataTable, Dot, Dots, Figure, Section
from experiments.studies.compare import Change, verdict
from experiments.studies.review import Review

_MOST_CHARTS = 20


def sections(review: Review) -> list[Section]:
    scopes: dict[str, list[Change]] = {}
    for change in review.comparison.changes:
        scopes.setdefault(change.scope, []).append(change)
    spirits = {spirit.name for cell in review.run.cells for spirit in cell.scenario.variant.spirits}
    overall = scopes.pop("")
    parts = [
        Section(_("Every measure"), [*verdict(review.comparison), chart(overall), changes_table(overall)])
    ]
    for number, (scope, changes) in enumerate(scopes.items()):
        blocks: list[Block] = [*([chart(changes)] if number < _MOST_CHARTS else []), changes_table(changes)]
        parts.append(Section(changes[0].place, blocks, scope if scope in spirits else "", minor=True))
    return parts


def changes_table(changes: list[Change]) -> DataTable:
    rows = [
        [
            c.place or _("All games"),
            metric_name(c.metric),
            Figure(c.before, unit_of(c.metric)),
            Figure(c.after, unit_of(c.metric)),
            Figure(c.difference, change_unit(c.metric)),
        ]
        for c in changes
    ]
    columns = [_("Games"), _("Measure"), _("Before"), _("After"), _("Change")]
    return DataTable("differences", _("Before and after"), columns, rows)


def chart(changes: list[Change]) -> Dots:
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
    return Dots("changes", title, _("Change, in points"), POINTS, rates, 0.0, note)
