"""The report of a sweep: curves for one setting, heat maps for two, the effect of each for more."""

from collections.abc import Mapping, Sequence
from typing import Any

from experiments.language import _, plural
from experiments.reports.model import Block, Curve, Curves, Dot, Dots, Figure, HeatMap, Page, Section, Table
from experiments.reports.pages.common import by_case, changes_chart, endings, fairness, lengths
from experiments.running.run import Run
from experiments.stats.intervals import CONFIDENCE, Estimate, critical, jointly
from experiments.stats.result import KEY_METRICS, OUTCOMES, level
from experiments.studies.survey import CURVED, CaseSurvey, Survey
from experiments.wording import (
    RATE,
    TURNS,
    case_name,
    figure,
    metric_name,
    setting_name,
    settings_text,
    unit_of,
)
from sim.settings import spell

Points = Mapping[tuple[Any, ...], Mapping[str, Estimate]]
_MOST_POOLS = 4
_MOST_PRINTED = 30
_MOST_MAPPED = 200  # values of one setting; with more, the curves of each case say it better


def page(run: Run) -> Page:
    survey = Survey(run)
    games = [row["games"] for row in survey.rows] or [0]
    summary = [
        _(
            "{cells}, {games} games in all.",
            cells=plural("{n} cell", "{n} cells", len(survey.rows)),
            games=sum(games),
        ),
        _("Games per cell: {games}.", games=games[0])
        if min(games) == max(games)
        else _("Games per cell: {low} to {high}.", low=min(games), high=max(games)),
    ]
    if left_out := run.spec["left_out"]:
        summary.append(
            plural(
                "{n} cell could not be dealt and was left out.",
                "{n} cells could not be dealt and were left out.",
                left_out,
            )
        )
    sections = [Section(_("All cases at a glance"), _overview(survey))] if len(survey.cases) > 1 else []
    for case, found in survey.cases.items():
        sections.append(Section(case_name(*case), [*_varied(survey, found), *_fairness(found)], *case))
    title = _(
        "Balloon Rouge: varying {keys}", keys=run.spec["about"][:4] + ["…"] * (len(run.spec["about"]) > 4)
    )
    return Page(title, summary, sections, sum(row["games_cut_short"] for row in survey.rows), survey.rows)


def _overview(survey: Survey) -> list[Block]:
    def average(found: CaseSurvey, metric: str) -> Estimate:
        if found.last and found.averages[metric].count == 1:
            return found.last.estimate(metric)
        return level(found.averages[metric].paired(sampled=survey.design == "sample"), metric)

    cases = {
        case: {metric: average(found, metric) for metric in CURVED} for case, found in survey.cases.items()
    }
    blocks: list[Block] = (
        [_("Each case is averaged over its cells; pick one below to see them.")] if survey.keys else []
    )
    blocks += by_case(cases)
    if len(survey.keys) == 1 and all(len(found.points) <= _MOST_MAPPED for found in survey.cases.values()):
        one_count = len({players for _spirit, players in survey.cases}) == 1
        panels: dict[str, dict[tuple[Any, ...], Mapping[str, Estimate]]] = {}
        for (spirit, players), found in survey.cases.items():
            for (value,), point in found.points.items():
                panels.setdefault("" if one_count else spirit, {})[
                    (spirit, value) if one_count else (value, players)
                ] = point
        keys = ["spirit", *survey.keys] if one_count else [*survey.keys, "players"]
        blocks += [_heat_map("overview", keys, panels, metric) for metric in KEY_METRICS]
    return blocks


def _varied(survey: Survey, found: CaseSurvey) -> Sequence[Block]:
    if survey.by_effect:
        return [_effects(survey, found, metric) for metric in KEY_METRICS] if found.contrasts else []
    if len(survey.keys) == 2:
        return [_heat_map("map", survey.keys, {"": found.points}, metric) for metric in KEY_METRICS]
    if survey.keys:
        return [_curves(survey.keys[0], found.points, metrics) for metrics in (OUTCOMES, ("turns",))]
    return [endings(found.last), lengths(found.last)] if found.last else []


def _fairness(found: CaseSurvey) -> list[Block]:
    blocks: list[Block] = []
    for (deck, bots), pool in list(found.pools.items())[:_MOST_POOLS]:
        if len(found.pools) > 1:
            blocks.append(_("Deck: {deck}. Bots: {bots}.", deck=deck or _("built-in"), bots=bots))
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
    return _(
        "{metric}: from {low} ({low_case}) to {high} ({high_case})", low_case=low, high_case=high, **words
    )


def _curves(key: str, points: Points, metrics: Sequence[str]) -> Curves:
    def values(metric: str) -> list[float]:
        return [point[metric].value for point in points.values()]

    moved = max(
        metrics, key=lambda metric: (max(values(metric)) - min(values(metric))) * (1 + (metric == "escape"))
    )
    title = _range_title(moved, {f"{key}={spell(value)}": point[moved] for (value,), point in points.items()})
    curves = [
        Curve(metric_name(m), m, [(_on_axis(value), point[m]) for (value,), point in points.items()])
        for m in metrics
    ]
    if moved == "turns":
        return Curves("length", title, setting_name(key), _("Turns"), TURNS, {"": curves})
    return Curves("endings", title, setting_name(key), _("Share of games"), RATE, {"": curves})


def _on_axis(value: Any) -> Any:
    return spell(value) if isinstance(value, bool) or value is None else value


def _heat_map(name: str, keys: Sequence[str], panels: Mapping[str, Points], metric: str) -> HeatMap:
    cells = {
        panel: {(_on_axis(y), _on_axis(x)): point[metric] for (y, x), point in points.items()}
        for panel, points in panels.items()
    }
    places = {
        f"{panel}, " * bool(panel)
        + settings_text(dict(zip(keys, place, strict=True))).removeprefix("spirit="): estimate
        for panel, found in cells.items()
        for place, estimate in found.items()
    }
    y_axis, x_axis = map(setting_name, keys)
    return HeatMap(
        f"{name}-{metric}",
        _range_title(metric, places),
        x_axis,
        y_axis,
        metric_name(metric),
        unit_of(metric),
        cells,
        metric,
    )


def _effects(survey: Survey, found: CaseSurvey, metric: str) -> Dots:
    sampled, confidence = survey.design == "sample", jointly(len(found.contrasts))
    dots = []
    for contrast in found.contrasts:
        before, after = (found.sides[contrast, side, metric].paired(sampled) for side in (False, True))
        change = after - before
        dots.append(
            Dot(contrast.label, change.estimate(), metric, faint=not change.estimate(confidence).side())
        )
    note = _(
        "Each line sets the cells at one end of a setting against those at the other. "
        "A hollow dot is no clear change."
    )
    return changes_chart(f"effects-{metric}", metric, dots, note)


def brief(run: Run, page: Page) -> list[str | Table]:
    """For the terminal: the cells, if they are few."""
    keys, metrics = run.spec["about"], ("escape", "last_survivor", "wipe", "timeout", "turns")
    if len(page.cells) > _MOST_PRINTED or len(keys) > 3:
        return []
    rows = [
        [
            *(row[key] for key in keys),
            *(Figure(Estimate(row[m], row[f"{m}_low"], row[f"{m}_high"]), unit_of(m)) for m in metrics),
        ]
        for row in page.cells
    ]
    return [Table("cells", _("How games end"), [*keys, *map(metric_name, metrics)], rows)]
