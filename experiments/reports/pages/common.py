"""Charts that several reports share. Each title states what the chart shows."""

from collections.abc import Callable, Mapping, Sequence

from experiments.language import _
from experiments.language.wording import (
    RATE,
    TURNS,
    card_label,
    case_name,
    change_unit,
    figure,
    metric_name,
    unit_of,
)
from experiments.reports.model import Block, Curve, Curves, DataTable, Dot, Dots, Figure
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly, with_interval
from experiments.stats.result import OUTCOMES, Result
from sim.cards.vocabulary import CardType

Estimator = Callable[[float], Estimate]  # by confidence
Case = tuple[str, int]  # the Esprit's name, and players


def endings(result: Result) -> Dots:
    dots = [
        Dot(metric_name(metric), result.estimate(metric), metric) for metric in (*OUTCOMES, "spirit_killed")
    ]
    top = max(dots[: len(OUTCOMES)], key=lambda dot: dot.estimate.value)
    title = _(
        "Most common ending: {ending}, {rate} of games",
        ending=top.label.lower(),
        rate=figure(top.estimate.value, RATE),
    )
    return Dots("endings", title, _("Share of games"), RATE, dots)


def lengths(result: Result) -> Dots:
    names = {10: _("Shortest tenth, up to"), 50: _("Median"), 90: _("Longest tenth, from")}
    dots = [Dot(name, result.length_quantile(percent)) for percent, name in names.items()]
    title = _("A game lasts {turns} turns on average", turns=figure(result.estimate("turns").value, TURNS))
    return Dots("length", title, _("Turns"), TURNS, [*dots, Dot(_("Mean"), result.estimate("turns"))])


def wins_chart(name: str, axis: str, wins: Mapping[str, Estimator], fair: float, ranked: bool = True) -> Dots:
    """Win rates against the fair share. A pale dot is not clearly off it, allowing for their number."""
    confidence = jointly(len(wins))
    dots = [
        Dot(label, wins[label](CONFIDENCE), faint=not wins[label](confidence).side(fair)) for label in wins
    ]
    dots = [dot for dot in dots if dot.estimate.known]
    if ranked:
        dots.sort(key=lambda dot: -dot.estimate.value)
    if clear := [dot for dot in dots if not dot.faint]:
        furthest = max(clear, key=lambda dot: abs(dot.estimate.value - fair))
        title = _(
            "{who} is furthest from a fair share: {rate} of wins, against {fair}",
            who=furthest.label,
            rate=figure(furthest.estimate.value, RATE),
            fair=figure(fair, RATE),
        )
    else:
        title = _("None clearly differs from the fair share of {fair}", fair=figure(fair, RATE))
    return Dots(
        name,
        title,
        axis,
        RATE,
        dots,
        fair,
        _("The dashed line is the fair share. A hollow dot is not clearly off it."),
    )


def changes_chart(name: str, metric: str, dots: Sequence[Dot], note: str) -> Dots:
    """Changes in one metric, largest rise first."""
    dots = sorted((dot for dot in dots if dot.estimate.known), key=lambda dot: -dot.estimate.value)
    if clear := [dot for dot in dots if not dot.faint]:
        most = max(clear, key=lambda dot: abs(dot.estimate.value))
        change = figure(most.estimate.value, change_unit(metric))
        title = _(
            "{metric}: the largest change, {change}, comes from {what}",
            metric=metric_name(metric),
            change=change,
            what=most.label,
        )
    else:
        title = _("{metric}: nothing makes a clear change", metric=metric_name(metric))
    return Dots(name, title, change_axis(metric), change_unit(metric), dots, 0.0, note)


def change_axis(metric: str) -> str:
    if metric == "turns":
        return _("Change in length, in turns")
    return _("Change in “{metric}”, in points", metric=metric_name(metric))


def metric_wins(result: Result, metrics: Sequence[str]) -> dict[str, Estimator]:
    return {metric_name(m): lambda confidence, m=m: result.estimate(m, confidence) for m in metrics}  # type: ignore[misc]


def card_wins(result: Result, card_type: CardType) -> dict[str, Estimator]:
    return {
        card_label(card): lambda confidence, n=number: result.card_wins(n, confidence)  # type: ignore[misc]
        for number, card in result.cards(card_type)
    }


def fairness(result: Result) -> list[Block]:
    """Wins by seat, bot and Personnage."""
    fair = result.fair_share
    charts: list[Block] = [
        wins_chart(
            "seats", _("Wins by seat"), metric_wins(result, [*result.seats, *result.pact]), fair, ranked=False
        )
    ]
    if len(result.bots) > 1:
        charts.append(
            wins_chart("bots", _("Wins by bot, per seat held"), metric_wins(result, result.bots), fair)
        )
    if characters := card_wins(result, CardType.CHARACTER):
        charts.append(wins_chart("characters", _("Wins by Personnage, per seat held"), characters, fair))
    return charts


def by_case(cases: Mapping[Case, Mapping[str, Estimate]]) -> list[Block]:
    """Endings and length, for each Esprit over the player counts."""
    if len({players for _spirit, players in cases}) == 1:
        return [cases_table(cases, (*OUTCOMES, "turns"))]
    return [
        case_curves("endings-by-case", cases, OUTCOMES, "escape"),
        case_curves("length-by-case", cases, ["turns"], "turns"),
    ]


def case_curves(
    name: str, cases: Mapping[Case, Mapping[str, Estimate]], metrics: Sequence[str], titled: str
) -> Curves:
    def curve(spirit: str, metric: str) -> Curve:
        points = [(case[1], found[metric]) for case, found in cases.items() if case[0] == spirit]
        return Curve(metric_name(metric), metric, points)

    panels: dict[str, Sequence[Curve]] = {
        spirit: [curve(spirit, m) for m in metrics] for spirit, _players in cases
    }
    axis = _("Turns") if titled == "turns" else _("Share of games")
    return Curves(name, span_title(cases, titled), _("Players"), axis, unit_of(titled), panels)


def span_title(cases: Mapping[Case, Mapping[str, Estimate]], metric: str) -> str:
    """The extremes are picked by their intervals, so that a case with few games does not make the title."""
    low, high = (
        min(cases, key=lambda c: cases[c][metric].high),
        max(cases, key=lambda c: cases[c][metric].low),
    )
    if cases[low][metric].high >= cases[high][metric].low:
        return _(
            "{metric}: about {value}, with no clear gap between cases",
            metric=metric_name(metric),
            value=figure(cases[low][metric].value, unit_of(metric)),
        )
    return _(
        "{metric}: from {low} ({low_case}) to {high} ({high_case})",
        metric=metric_name(metric),
        low=figure(cases[low][metric].value, unit_of(metric)),
        high=figure(cases[high][metric].value, unit_of(metric)),
        low_case=case_name(*low),
        high_case=case_name(*high),
    )


def cases_table(cases: Mapping[Case, Mapping[str, Estimate]], metrics: Sequence[str]) -> DataTable:
    rows = [[*case, *(Figure(found[m], unit_of(m)) for m in metrics)] for case, found in cases.items()]
    return DataTable(
        "cases", _("By Esprit and player count"), ["Esprit", _("Players"), *map(metric_name, metrics)], rows
    )


def headline(result: Result) -> str:
    return _(
        "Escapes: {escape}. No winner: {none}. Length: {turns} turns.",
        escape=with_interval(result.estimate("escape"), RATE),
        none=with_interval(result.estimate("no_winner"), RATE),
        turns=with_interval(result.estimate("turns"), TURNS),
    )
