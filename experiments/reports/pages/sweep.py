"""The report of a sweep: which values to print, then how the game moves with each."""

import math
from dataclasses import replace
from typing import Any

from experiments.judging import Advice
from experiments.judging.goal import STRONG, WEAK
from experiments.language import _, plural
from experiments.language.names import setting_name, value_name
from experiments.language.wording import TIMES, case_name, figure, listed
from experiments.reports.model import (
    Block,
    Chart,
    Command,
    Curve,
    Curves,
    DataTable,
    Dot,
    Dots,
    Figure,
    HeatMap,
    Page,
    Section,
)
from experiments.reports.pages import exhibits
from experiments.reports.verdict import standing_sentence, where, where_met
from experiments.stats.intervals import CONFIDENCE, Estimate, critical, jointly, with_interval
from experiments.stats.measures import KEY_MEASURES, change_unit, measure_name, subject_name, unit_of
from experiments.studies.sweep.answer import Sweep
from sim.settings import SETTINGS

ANSWER = Sweep
_MOST_PRINTED, _MOST_LISTED = 12, 200  # rows: in the terminal, and in a case's table
_MOST_CHARTS, _MOST_TOLD = 18, 5


def page(sweep: Sweep) -> Page:
    title, advice = _title(sweep), sweep.verdict.advice
    is_short = len(sweep.keys) <= 3 and all(len(points) <= _MOST_LISTED for points in sweep.points.values())
    tables = {case: _case_table(sweep, case) for case in sorted(sweep.points) if is_short}
    of_card = _card_chart(sweep)
    charts = [*of_card, *(chart for m in sweep.measures for chart in _charts(sweep, m))][:_MOST_CHARTS]
    sections = [
        Section(_("How the game moves"), [*charts, *_effort(sweep)]),
        *(Section(case_name(*case), [table], *case) for case, table in tables.items()),
    ]
    brief: list[Block] = (
        list(tables.values()) if sum(map(len, sweep.points.values())) <= 3 * _MOST_PRINTED else []
    )
    if not sweep.spec.chosen:
        found, chart = (
            [*_card_sentence(sweep), *_strongest(sweep), *_effort(sweep)],
            charts[0] if charts else None,
        )
        return Page(title, found, sections, sweep.rows(), sweep.data(), chart=chart, brief=brief)
    today, best, is_offered = sweep.choice.before, sweep.choice.after, bool(sweep.verdict.offers)
    versions = {_("Today"): today} | ({_("Best values"): best} if is_offered else {})
    found = [standing_sentence(today), *_strongest(sweep)]
    if advice in (Advice.ADOPT, Advice.PLAYTEST, Advice.FRAIL_SPIRIT, Advice.SIDE_EFFECTS):
        met = _(
            "The best values tried meet them {where}; today's do {today}.",
            where=where_met(best),
            today=where_met(today),
        )
        far = where(sweep.out_of_reach, best.cases)
        unmet = _(
            "No value tried meets them {where}: that needs another change, which “balloon tune” looks for.",
            where=far,
        )
        found = [found[0], met, unmet] if sweep.out_of_reach else [*found, met]
    found = [*_card_sentence(sweep), *found]
    hp = [_hp_table(sweep, is_offered)] if sweep.hp else []
    more: list[Block] = [
        *hp,
        *([_command(sweep)] if is_offered else []),
        *exhibits.tune_command(today) * bool(best.missed),
    ]
    target = sweep.within_reach.most_moved if is_offered else today.worst().target
    own = _charts(sweep, target.measure)
    chart = (
        own[len(own) // 2]
        if own and not (is_offered and best.cases[3:])
        else exhibits.target_chart("", target, versions)
    )
    sections = [*exhibits.goal_sections(versions, more), *sections]
    return Page(
        title,
        found,
        sections,
        sweep.rows(),
        sweep.data(),
        chart=replace(of_card[0] if of_card else chart, name="answer"),
        brief=[*hp, *brief],
    )


def _title(sweep: Sweep) -> str:
    keys = sweep.keys or sweep.spec.question
    groups = {key.partition(".")[0].removesuffix("_offset") for key in keys}
    questions = {
        "spirit_hp": _("Balloon Rouge: how many PV for the Esprit?"),
        "stations": _("Balloon Rouge: how many Gares?"),
        "actions": _("Balloon Rouge: how to split the Actions?") if len(keys) > 2 else "",
        "effects": _("Balloon Rouge: how many copies of each Effet?") if len(keys) > 2 else "",
    }
    if len(groups) == 1 and (question := questions.get(groups.pop())):
        return question
    names = [_("“{text}”", text=setting_name(key, sweep.deck)) for key in keys[:3]]
    return _("Balloon Rouge: varying {keys}", keys=listed(names) if len(keys) <= 3 else [*names, "…"])


def _effort(sweep: Sweep) -> list[str]:
    games = [row["games"] for row in sweep.rows()]
    said = {"cells": plural("{n} cell", "{n} cells", len(games)), "games": sum(games), "low": min(games)}
    played = _("{cells} of {low} games, {games} games in all.", **said)
    if min(games) < max(games):
        played = _("{cells} of {low} to {high} games, {games} games in all.", high=max(games), **said)
    left_out = plural(
        "{n} cell could not be dealt and was left out.",
        "{n} cells could not be dealt and were left out.",
        sweep.spec.left_out,
    )
    return [played, left_out] if sweep.spec.left_out else [played]


def _card_chart(sweep: Sweep) -> list[Curves]:
    """Where one number of a Personnage or Lieu is all that varies."""
    if len(sweep.keys) != 1 or not any(sweep.shares.values()):
        return []
    [(measure, by_count)] = sweep.shares.items()
    curves = [
        Curve(_("{n} players", n=n), "", [(_shown(sweep, values)[0], share) for values, share in own.items()])
        for n, own in sorted(by_count.items())
    ]
    what = _("Wins of “{who}”, in fair shares", who=subject_name(measure, sweep.deck))
    title = _range_title(what, TIMES, [share for curve in curves for _value, share in curve.points])
    axis, note = setting_name(sweep.keys[0], sweep.deck), exhibits.fair_note()
    return [
        Curves(
            "card-wins", title, axis, _("Wins, in fair shares"), TIMES, {"": curves}, (WEAK, STRONG), note, 1
        )
    ]


def _card_sentence(sweep: Sweep) -> list[str]:
    """At the middle player count, and for a few values from end to end."""
    if not (charts := _card_chart(sweep)):
        return []
    curve = (curves := charts[0].panels[""])[len(curves) // 2]
    step = math.ceil(len(curve.points) / _MOST_TOLD)
    points = [*curve.points[:-1:step], curve.points[-1]]
    shares = [
        _("{wins} at “{value}”", wins=with_interval(share, TIMES), value=value) for value, share in points
    ]
    said = {"card": subject_name(sweep.card_wins[0], sweep.deck), "players": curve.label}
    return [_("With {players}, in fair shares, {card} wins {shares}.", shares=listed(shares), **said)]


def _strongest(sweep: Sweep) -> list[str]:
    """What moves the game most, over all cases."""
    if not sweep.strongest:
        flat = _("Between its lowest value and its highest, no setting clearly changes the game.")
        return [flat] if sweep.contrasts else []
    contrast, measure = sweep.strongest
    said = {m: with_interval(contrast.change(m).estimate(), change_unit(m)) for m in (*KEY_MEASURES, measure)}
    said["what"] = contrast.in_words(sweep.deck)
    if measure not in KEY_MEASURES:
        said = {"what": said["what"], "name": measure_name(measure, sweep.deck), "change": said[measure]}
        return [_("With “{what}”, “{name}” changes by {change}.", **said)]
    if len(sweep.contrasts) == 1:
        return [_("With “{what}”, escapes change by {escape} and the length by {turns} turns.", **said)]
    return [
        _(
            "What moves the game most is “{what}”: escapes by {escape}, and the length by {turns} turns.",
            **said,
        )
    ]


def _command(sweep: Sweep) -> Command:
    best = sweep.choice.after.results[len(sweep.choice.after.results) // 2]
    line = best.scenario.command(
        "simulate", games=best.games, targets=exhibits.typed_targets(sweep.goal, best.scenario)
    )
    case = case_name(listed([spirit.name for spirit in best.spirits]), best.players)
    return Command(_("To play the best values again ({case}):", case=case), line)


def _hp_table(sweep: Sweep, is_offered: bool) -> DataTable:
    spirits = list(dict.fromkeys(spirit for spirit, _players in sweep.good_hp))

    def suited(spirit: str, players: int) -> str:
        good = sweep.good_hp.get((spirit, players), [])
        return _("{low} to {high}", low=min(good), high=max(good)) if len(good) > 1 else str(*good or "–")

    rows = [
        [n, old, *[new] * is_offered, *(suited(s, n) for s in spirits)] for n, (old, new) in sweep.hp.items()
    ]
    title = (
        _("The Esprit's PV, and those tried that meet the targets against each")
        if spirits
        else _("The Esprit's PV")
    )
    return DataTable(
        "hp", title, [_("Players"), _("Today"), *[_("Best values")] * is_offered, *spirits], rows
    )


def _shown(sweep: Sweep, values: tuple[Any, ...]) -> list[Any]:
    """A number stays one. Two decks may have one name, and are then told apart by their folders."""
    return [
        value
        if key == "deck"
        or (isinstance(value, int | float) and not (key in SETTINGS and SETTINGS[key].choices))
        else value_name(key, value, sweep.deck)
        for key, value in zip(sweep.keys, values, strict=True)
    ]


def _case_table(sweep: Sweep, case: tuple[str, int]) -> DataTable:
    rows = [
        [
            *(value_name(key, value, sweep.deck) for key, value in zip(sweep.keys, values, strict=True)),
            *(Figure(estimate, unit_of(measure)) for measure, estimate in point.items()),
        ]
        for values, point in sweep.points[case].items()
    ]
    columns = [
        *(setting_name(key, sweep.deck) for key in sweep.keys),
        *(measure_name(m, sweep.deck) for m in sweep.measures),
    ]
    return DataTable("points", case_name(*case), columns, rows)


def _charts(sweep: Sweep, measure: str) -> list[Chart]:
    """Curves for one axis, heat maps for two, and the effect of each setting for more."""
    if len(sweep.keys) > 2 or (len(sweep.keys) == 2 and sweep.spec.design != "grid"):
        return [_effects(sweep, measure)] if sweep.contrasts else []
    deck, counts = sweep.deck, sorted({players for _spirit, players in sweep.points})
    axes, what = [setting_name(key, deck) for key in sweep.keys], measure_name(measure, deck)
    by_count = len(counts) > 1 and len(axes) < 2
    axes += [_("Players")] if by_count or not axes else []
    # By player count, unless that is an axis; then by Esprit, and by place on the axes.
    charts: dict[int, dict[str, dict[Any, Estimate]]] = {}
    for (spirit, players), points in sorted(sweep.points.items(), key=lambda item: item[0]):
        panel = charts.setdefault(0 if by_count else players, {}).setdefault(spirit, {})
        panel |= {
            (*_shown(sweep, values), players)[: len(axes)]: point[measure] for values, point in points.items()
        }
    found: list[Chart] = []
    for players, panels in charts.items():
        name, unit = f"{measure}-{players}".removesuffix("-0"), unit_of(measure)
        quantity = _("{what}, with {players} players", what=what, players=players) if players else what
        title = _range_title(
            quantity, unit, [e for panel in panels.values() for e in panel.values() if e.known]
        )
        if len(axes) == 2:
            found.append(HeatMap(name, title, axes[1], axes[0], what, unit, panels, measure))
            continue
        curves = [
            Curve(spirit, "", [(x, e) for (x,), e in panel.items()]) for spirit, panel in panels.items()
        ]
        found.append(Curves(name, title, axes[0], what, unit, {"": curves}))
        for target in (target for target in sweep.goal if target.measure == measure):
            band = exhibits.band_of(target, [estimate for curve in curves for _x, estimate in curve.points])
            found[-1] = Curves(
                name, title, axes[0], what, unit, {"": curves}, band, exhibits.band_note(target)
            )
    return found


def _range_title(what: str, unit: str, estimates: list[Estimate]) -> str:
    """From lowest to highest, if chance cannot explain the gap between the extremes of so many."""
    if not estimates:
        return what
    low, high = (extreme(estimates, key=lambda estimate: estimate.value) for extreme in (min, max))
    said = {"measure": what, "low": figure(low.value, unit), "high": figure(high.value, unit)}
    noise = (high.half_width + low.half_width) * critical(jointly(len(estimates))) / critical(CONFIDENCE)
    if high.value - low.value <= noise:
        return _("{measure}: between {low} and {high}, with no clear change", **said)
    return _("{measure}: from {low} to {high}", **said)


def _effects(sweep: Sweep, measure: str) -> Dots:
    """The largest, so that a phone can show them."""
    changes = {contrast.in_words(sweep.deck): contrast.change(measure) for contrast in sweep.contrasts}
    dots = [
        Dot(label, change.estimate(), measure, faint=not change.estimate(jointly(len(changes))).side())
        for label, change in changes.items()
        if change.estimate().known
    ]
    dots.sort(key=lambda dot: (dot.faint, -abs(dot.estimate.value)))
    what, unit = measure_name(measure, sweep.deck), change_unit(measure)
    title = _("{measure}: nothing makes a clear change", measure=what)
    if dots and not dots[0].faint:
        said = {"measure": what, "change": figure(dots[0].estimate.value, unit), "what": dots[0].label}
        title = _("{measure}: the largest change, {change}, comes from {what}", **said)
    note = _(
        "Each line sets the cells at one end of a setting against those at the other. A hollow dot "
        "is no clear change."
    )
    dots = sorted(dots[: 2 * _MOST_PRINTED], key=lambda dot: -dot.estimate.value)
    return Dots(f"effects-{measure}", title, exhibits.change_axis(measure), unit, dots, 0.0, note)
