"""How the game moves in a sweep: curves for one setting, heat maps for two, the effect of each for more."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from experiments.language import _
from experiments.language.names import bots_name, file_name, setting_name, settings_in_words, value_name
from experiments.language.wording import RATE, TURNS, case_name, figure, metric_name, unit_of
from experiments.reports.model import Block, Chart, Curve, Curves, Dot, Dots, HeatMap, Section
from experiments.reports.pages.common import by_case, case_curves, changes_chart, endings, fairness, lengths
from experiments.reports.pages.standing import band_of, target_title
from experiments.stats.intervals import CONFIDENCE, Estimate, critical, jointly
from experiments.stats.result import KEY_METRICS, OUTCOMES, level
from experiments.studies.survey import CURVED, CaseSurvey, Shifts, Survey
from experiments.studies.targets import Target
from sim.cards.model import Deck
from sim.settings import SETTINGS

Points = Mapping[tuple[Any, ...], Mapping[str, Estimate]]
_MOST_POOLS = 4
_MOST_MAPPED = 200  # values of one setting; with more, the curves of each case say it better
_MOST_SHIFTS = 12  # on the first screen


def sections(survey: Survey) -> list[Section]:
    overview = [Section(_("All cases at a glance"), _overview(survey))] if len(survey.cases) > 1 else []
    return overview + [
        Section(case_name(*case), [*_varied(survey, found), *_fairness(found)], *case)
        for case, found in survey.cases.items()
    ]


def opening_chart(survey: Survey, target: Target | None = None) -> Chart | None:
    """The whole sweep in one chart, of the target's measure or else of escapes."""
    metric = target.metric if target and target.metric in KEY_METRICS else "escape"
    counts = sorted({players for _spirit, players in survey.cases})
    shown = {case: found for case, found in survey.cases.items() if case[1] == counts[(len(counts) - 1) // 2]}
    if not survey.keys:
        return case_curves("answer", _averages(survey), ["escape"], "escape")
    if survey.by_effect:
        chart = _effects(survey.shifts, survey.deck, metric)
        largest = sorted(chart.dots, key=lambda dot: -abs(dot.estimate.value))[:_MOST_SHIFTS]
        return replace(chart, name="answer", dots=[dot for dot in chart.dots if dot in largest])
    if len(survey.keys) == 2:
        panels = {case_name(*case): found.points for case, found in shown.items()}
        return replace(_heat_map("", survey.keys, panels, metric, survey.deck), name="answer")
    if len(counts) > 1 and _mappable(survey):
        return replace(_overview_map(survey, metric), name="answer")
    key, deck = survey.keys[0], survey.deck
    curves = [
        Curve(spirit, "", [(_on_axis(key, value, deck), at[metric]) for (value,), at in found.points.items()])
        for (spirit, _players), found in shown.items()
    ]
    values = {f"{curve.label}, {x}": estimate for curve in curves for x, estimate in curve.points}
    aimed = target if target and target.metric == metric else None
    return Curves(
        "answer",
        _range_title(metric, values),
        setting_name(key, deck),
        _("{what}, with {players} players", what=metric_name(metric), players=next(iter(shown))[1]),
        unit_of(metric),
        {"": curves},
        band_of(aimed, list(values.values())) if aimed else None,
        target_title(aimed) if aimed else "",
    )


def _averages(survey: Survey) -> dict[tuple[str, int], dict[str, Estimate]]:
    def average(found: CaseSurvey, metric: str) -> Estimate:
        if found.last and found.averages[metric].count == 1:
            return found.last.estimate(metric)
        return level(found.averages[metric].paired(sampled=survey.design == "sample"), metric)

    return {case: {m: average(found, m) for m in CURVED} for case, found in survey.cases.items()}


def _mappable(survey: Survey) -> bool:
    return len(survey.keys) == 1 and all(len(case.points) <= _MOST_MAPPED for case in survey.cases.values())


def _overview(survey: Survey) -> list[Block]:
    blocks: list[Block] = []
    if _mappable(survey):
        blocks += [_overview_map(survey, metric) for metric in KEY_METRICS]
    elif survey.by_effect and survey.shifts.contrasts:
        blocks += [
            replace(_effects(survey.shifts, survey.deck, m), name=f"overview-{m}") for m in KEY_METRICS
        ]
    if survey.keys:
        blocks.append(_("Below, each case is averaged over its cells."))
    return blocks + by_case(_averages(survey))


def _overview_map(survey: Survey, metric: str) -> HeatMap:
    one_count = len({players for _spirit, players in survey.cases}) == 1
    panels: dict[str, dict[tuple[Any, ...], Mapping[str, Estimate]]] = {}
    for (spirit, players), found in survey.cases.items():
        for (value,), point in found.points.items():
            place = (spirit, value) if one_count else (value, players)
            panels.setdefault("" if one_count else spirit, {})[place] = point
    keys = ["spirit", *survey.keys] if one_count else [*survey.keys, "players"]
    return _heat_map("overview", keys, panels, metric, survey.deck)


def _varied(survey: Survey, found: CaseSurvey) -> Sequence[Block]:
    deck = survey.deck
    if survey.by_effect:
        return (
            [_effects(found.shifts, deck, metric) for metric in KEY_METRICS] if found.shifts.contrasts else []
        )
    if len(survey.keys) == 2:
        return [_heat_map("map", survey.keys, {"": found.points}, metric, deck) for metric in KEY_METRICS]
    if survey.keys:
        return [_curves(survey.keys[0], found.points, metrics, deck) for metrics in (OUTCOMES, ("turns",))]
    return [endings(found.last), lengths(found.last)] if found.last else []


def _fairness(found: CaseSurvey) -> list[Block]:
    blocks: list[Block] = []
    for (deck, bots), pool in list(found.pools.items())[:_MOST_POOLS]:
        if len(found.pools) > 1:
            blocks.append(_("Deck: {deck}. Bots: {bots}.", deck=file_name(deck), bots=bots_name(bots)))
        if pool.count > 1:
            blocks.append(
                _(
                    "Wins below are averaged over {cells} cells. "
                    "As those share their deals, the intervals are those of one cell.",
                    cells=pool.count,
                )
            )
        blocks += fairness(pool.result())
    if len(found.pools) > _MOST_POOLS:
        blocks.append(_("For the other decks and bots, wins by seat and bot are in cells.csv."))
    return blocks


def _range_title(metric: str, values: Mapping[str, Estimate]) -> str:
    """From lowest to highest, if chance cannot explain the gap between the extremes of so many."""
    low, *_others, high = sorted([*values] * 2, key=lambda where: values[where].value)
    gap, noise = values[high].value - values[low].value, values[high].half_width + values[low].half_width
    words = {
        "metric": metric_name(metric),
        "low": figure(values[low].value, unit_of(metric)),
        "high": figure(values[high].value, unit_of(metric)),
    }
    if gap <= noise * critical(jointly(len(values))) / critical(CONFIDENCE):
        return _("{metric}: between {low} and {high}, with no clear change", **words)
    if len(low + high) > 90:
        return _("{metric}: from {low} to {high}", **words)
    return _(
        "{metric}: from {low} ({low_case}) to {high} ({high_case})", low_case=low, high_case=high, **words
    )


def _curves(key: str, points: Points, metrics: Sequence[str], deck: Deck) -> Curves:
    def values(metric: str) -> list[float]:
        return [point[metric].value for point in points.values()]

    moved = max(
        metrics, key=lambda metric: (max(values(metric)) - min(values(metric))) * (1 + (metric == "escape"))
    )
    places = {settings_in_words({key: value}, deck): point[moved] for (value,), point in points.items()}
    curves = [
        Curve(
            metric_name(m), m, [(_on_axis(key, value, deck), point[m]) for (value,), point in points.items()]
        )
        for m in metrics
    ]
    title, axis = _range_title(moved, places), setting_name(key, deck)
    if moved == "turns":
        return Curves("length", title, axis, _("Turns"), TURNS, {"": curves})
    return Curves("endings", title, axis, _("Share of games"), RATE, {"": curves})


def _on_axis(key: str, value: Any, deck: Deck) -> Any:
    """A number stays one. Two decks may have one name, and are then told apart by their folders."""
    is_choice = key in SETTINGS and SETTINGS[key].choices
    if key == "deck" or (isinstance(value, int | float) and not is_choice):
        return value
    return value_name(key, value, deck)


def _heat_map(
    name: str, keys: Sequence[str], panels: Mapping[str, Points], metric: str, deck: Deck
) -> HeatMap:
    cells = {
        panel: {
            (_on_axis(keys[0], y, deck), _on_axis(keys[1], x, deck)): point[metric]
            for (y, x), point in points.items()
        }
        for panel, points in panels.items()
    }
    places = {
        f"{panel}, " * bool(panel) + settings_in_words(dict(zip(keys, place, strict=True)), deck): at[metric]
        for panel, points in panels.items()
        for place, at in points.items()
    }
    y_axis, x_axis = (setting_name(key, deck) for key in keys)
    title = _range_title(metric, places)
    return HeatMap(
        f"{name}-{metric}", title, x_axis, y_axis, metric_name(metric), unit_of(metric), cells, metric
    )


def _effects(shifts: Shifts, deck: Deck, metric: str) -> Dots:
    dots = []
    for contrast in shifts.contrasts:
        change = shifts.change(contrast, metric)
        unclear = not change.estimate(jointly(len(shifts.contrasts))).side()
        dots.append(Dot(contrast.in_words(deck), change.estimate(), metric, faint=unclear))
    note = _(
        "Each line sets the cells at one end of a setting against those at the other. "
        "A hollow dot is no clear change."
    )
    return changes_chart(f"effects-{metric}", metric, dots, note)
