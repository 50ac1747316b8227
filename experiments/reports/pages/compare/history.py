"""Three versions or more: how the game has moved from each to the next."""

import itertools
from pathlib import PurePath

from babel.dates import format_date

from experiments.language import _, current
from experiments.language.names import setting_name
from experiments.language.wording import card_label, change_unit, listed, metric_name, unit_of
from experiments.reports.model import Curve, Curves, DataTable, Figure, Section
from experiments.reports.pages import standing as says
from experiments.reports.pages.compare import answer
from experiments.stats.intervals import with_interval
from experiments.stats.result import KEY_METRICS
from experiments.studies.card_changes import card_changes, changed_keys, is_about_a_card
from experiments.studies.judging import BETTER, WORSE, level_over, verdict_name
from experiments.studies.review import Review
from experiments.studies.targets import Target
from experiments.studies.versions import date_in

_MOST_NAMED = 4


def _labels(review: Review) -> list[str]:
    """Dates if each version has its own, else the names of the files."""
    names = [version.name for version in review.versions]
    dates = [format_date(date, "medium", current()) for date in map(date_in, names) if date]
    stems = [PurePath(name).stem for name in names]
    return next((labels for labels in (dates, stems) if len(set(labels)) == len(names)), names)


def _changed(review: Review) -> list[str]:
    """In each step."""
    steps = []
    for old, new in itertools.pairwise(version.scenario for version in review.versions):
        names = [card_label(change.card) for change in card_changes(old.variant, new.variant)]
        names += [
            setting_name(key, new.file.deck) for key in changed_keys(old, new) if not is_about_a_card(key)
        ]
        steps.append(listed(names) if len(names) <= _MOST_NAMED else f"{', '.join(names[:_MOST_NAMED])}…")
    return steps


def found(review: Review) -> list[str]:
    lines = [answer.verdict_sentence(review), answer.moves_sentence(review)]
    steps = [n for n, step in enumerate(review.steps) if step.judgement.verdict in (BETTER, WORSE)]
    if not steps:
        return [*lines, _("No single version clearly moves the game against the targets.")]
    number = max(steps, key=lambda n: abs(review.steps[n].judgement.closer.value))
    step = review.steps[number]
    metric = step.judgement.most_moved.metric
    metric = metric if metric in step.differences else "escape"
    largest = _(
        "The largest step, {verdict}, is {version} ({changed}): “{what}” moves by {change}.",
        verdict=_("for the better") if step.judgement.verdict == BETTER else _("for the worse"),
        version=_labels(review)[number + 1],
        changed=_changed(review)[number] or "–",
        what=metric_name(metric),
        change=with_interval(step.differences[metric], change_unit(metric)),
    )
    return [*lines, largest]


def advice(review: Review) -> str:
    earlier = review.versions[:-1]
    gains = [review.effect(review.after.results, old.results, len(earlier)).judgement for old in earlier]
    if review.mixes_in_circumstances or not any(gain.verdict == BETTER for gain in gains):
        return answer.advice(review)
    best = max(gains, key=lambda gain: (gain.verdict == BETTER, gain.closer.value))
    return _(
        "Go back to {version}, which is clearly nearer the targets than the latest.",
        version=earlier[gains.index(best)].name,
    )


def _curves(review: Review, target: Target, name: str) -> Curves:
    metric, labels = target.metric, _labels(review)
    spirits = dict.fromkeys(case.spirits[0].name for v in review.versions for case in v.standing.cases)
    curves = [
        Curve(
            spirit,
            "",
            [
                (label, level_over(cases, metric))
                for label, version in zip(labels, review.versions, strict=True)
                if (cases := [case for case in version.standing.cases if case.spirits[0].name == spirit])
            ],
        )
        for spirit in spirits
    ]
    curves.sort(key=lambda curve: -len(curve.points))  # the first sets the order of the axis
    band = says.band_of(target, [estimate for curve in curves for _label, estimate in curve.points])
    what = metric_name(metric)
    title = _("{what}: how the game has moved", what=what)
    return Curves(
        name,
        title,
        _("Version"),
        what,
        unit_of(metric),
        {"": curves},
        band,
        says.target_title(target),
        joined=True,
    )


def chart(review: Review) -> Curves:
    def moved(target: Target) -> float:
        return sum(abs(step.judgement.by_target[target].value) for step in review.steps)

    return _curves(review, max(review.targets, key=moved), "history")


def table(review: Review) -> DataTable:
    verdicts = ["", *(verdict_name(step.judgement.verdict) for step in review.steps)]
    rows = [
        [label, *(Figure(level_over(version.results, m), unit_of(m)) for m in KEY_METRICS), verdict, changed]
        for label, version, verdict, changed in zip(
            _labels(review), review.versions, verdicts, ["", *_changed(review)], strict=True
        )
    ]
    columns = [_("Version"), *map(metric_name, KEY_METRICS), _("Against the one before"), _("What changed")]
    return DataTable("versions", _("Version by version"), columns, rows)


def section(review: Review) -> Section:
    charts = [_curves(review, target, f"history-{target.metric}") for target in review.targets]
    rest = _("The sections below set the first version against the last.")
    return Section(_("Version by version"), [table(review), *charts, rest])
