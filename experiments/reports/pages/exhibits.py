"""The charts and tables that several reports share. Each chart's title states what it shows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from experiments.judging import Goal, Shift, Status, Target, Version, case_of
from experiments.judging.goal import STRONG, WEAK, default_targets
from experiments.language import _
from experiments.language.names import bots_name
from experiments.language.wording import RATE, TIMES, TURNS, WHOLE, figure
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
    Note,
    Section,
)
from experiments.reports.verdict import name_of, status_name, target_in_words, where
from experiments.scenario import CASE_KEYS, Scenario
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly
from experiments.stats.measures import change_unit, is_share, measure_name, subject_name, unit_of
from experiments.stats.result import Result
from sim.cards.model import Deck
from sim.measures import EXTREMES

_MOST_TARGETS = 5  # that get a chart


def figures(result: Result, measures: Sequence[str]) -> list[Figure]:
    return [Figure(result.estimate(measure), unit_of(measure)) for measure in measures]


def game_to_read(
    label: str, cell: Scenario, game: int, why: str, turn: int = 0, seed: int | None = None
) -> Command:
    """A game of one of the run's cells, which may be dealt from another seed."""
    played = cell if seed is None else replace(cell, seed=seed)
    asked = {"cell": cell.match.key, "seed": played.seed, "game": game, "turn": turn, "why": why}
    return Command(label, played.command("replay", game=game), asked)


def cases_table(name: str, title: str, cases: Sequence[Result], measures: Sequence[str]) -> DataTable:
    rows = [[case.spirits[0].name, case.players, *figures(case, measures)] for case in cases]
    return DataTable(name, title, ["Esprit", _("Players"), *map(measure_name, measures)], rows)


def lengths(result: Result, minutes: float = 1) -> dict[str, Figure]:
    names = {10: _("Shortest tenth, up to"), 50: _("Median"), 90: _("Longest tenth, from")}
    quantiles = {
        name: Figure(result.length_quantile(percent) * minutes, WHOLE) for percent, name in names.items()
    }
    return {_("Mean"): Figure(result.estimate("turns") * minutes, TURNS)} | quantiles


def wins_chart(name: str, axis: str, wins: Mapping[str, Callable[[float], Estimate]], fair: float) -> Dots:
    """Each of `wins` takes a confidence. Being clearly off `fair` allows for their number."""
    dots = [
        Dot(who, own(CONFIDENCE), faint=not own(jointly(len(wins))).side(fair)) for who, own in wins.items()
    ]
    dots.sort(key=lambda dot: -dot.estimate.value)
    title = _("None clearly differs from the fair share of {fair}", fair=figure(fair, RATE))
    if clear := [dot for dot in dots if not dot.faint]:
        furthest = max(clear, key=lambda dot: abs(dot.estimate.value - fair))
        said = {
            "who": furthest.label,
            "rate": figure(furthest.estimate.value, RATE),
            "fair": figure(fair, RATE),
        }
        title = _("{who} is furthest from a fair share: {rate} of wins, against {fair}", **said)
    note = _("The dashed line is the fair share. A hollow dot is not clearly off it.")
    return Dots(name, title, axis, RATE, dots, fair, note)


def wins_table(name: str, title: str, result: Result, measures: Sequence[str]) -> DataTable:
    deck = result.scenario.file.deck
    rows = [
        [subject_name(m, deck), *figures(result, [m]), Figure(result.in_fair_shares(m), TIMES)]
        for m in measures
    ]
    return DataTable(name, title, [_("Name"), _("Wins"), _("Wins, in fair shares")], rows)


def change_axis(measure: str) -> str:
    if measure == "turns":
        return _("Change in length, in turns")
    return _("Change in “{measure}”", measure=measure_name(measure))


def shifts_table(name: str, title: str, shifts: Mapping[str, Shift]) -> DataTable:
    harms = {1: _("worse"), -1: _("better"), 0: ""}
    rows = [
        [
            label,
            *(Figure(level, unit_of(shift.measure)) for level in (shift.before, shift.after)),
            Figure(shift.difference, change_unit(shift.measure)),
            harms[shift.harm],
        ]
        for label, shift in shifts.items()
    ]
    return DataTable(name, title, [_("Measure"), _("Before"), _("After"), _("Change"), _("Verdict")], rows)


def by_measure(shifts: Sequence[Shift], deck: Deck) -> dict[str, Shift]:
    counts = (f" ({_('{n} players', n=shift.players)})" if shift.players else "" for shift in shifts)
    return {measure_name(s.measure, deck) + count: s for s, count in zip(shifts, counts, strict=True)}


def band_of(target: Target, estimates: Sequence[Estimate]) -> tuple[float, float]:
    """An open range ends a little beyond all that is drawn."""
    tallest = max([target.low, *(estimate.value for estimate in estimates if estimate.known)])
    return target.low, target.high if math.isfinite(target.high) else 1 if is_share(
        target.measure
    ) else 1.1 * tallest


def band_note(target: Target) -> str:
    return _("The green band is the target: {target}.", target=target_in_words(target))


def fair_note() -> str:
    return _("The green band is what counts as fair: {low:1} to {high:1} fair shares.", low=WEAK, high=STRONG)


def target_chart(name: str, target: Target, versions: Mapping[str, Version]) -> Chart:
    """One target's measure in every case. Of two versions, the first is drawn as today's."""
    measure, last = target.measure, list(versions.values())[-1]
    lines: dict[str, dict[tuple[str, str], list[tuple[int, Estimate]]]] = {}
    for label, version in versions.items():
        alike: dict[object, list[Result]] = {}
        for case in sorted(version.cases, key=case_of):
            alike.setdefault(case_of(case), []).append(case)
        for cases in alike.values():
            spirit = _("All Esprits") if measure in EXTREMES else cases[0].spirits[0].name
            line = lines.setdefault(spirit, {}).setdefault(
                (label, measure if version is last else "today"), []
            )
            if cases[0].players not in dict(line):
                line.append((cases[0].players, Version(cases, version.goal).level(measure)))
    points = [point for panel in lines.values() for line in panel.values() for point in line]
    what = measure_name(measure, last.scenario.file.deck)
    band = band_of(target, [e for _players, e in points])
    met = [check.case for check in last.checks(target) if check.status is Status.MET]
    title = _("{what}: on target {where}", what=what, where=where(met, last.cases))
    if len({players for players, _estimate in points}) > 1:
        panels = {
            spirit: [Curve(*key, line) for key, line in panel.items()] for spirit, panel in lines.items()
        }
        return Curves(
            name, title, _("Players"), what, unit_of(measure), dict(panels), band, band_note(target)
        )
    dots = [
        Dot(f"{spirit}, {label.lower()}" if len(versions) > 1 else spirit, line[0][1], look)
        for spirit, panel in lines.items()
        for (label, look), line in panel.items()
    ]
    return Dots(name, title, what, unit_of(measure), dots, note=band_note(target), band=band)


def goal_table(
    name: str, title: str, column: str, versions: Mapping[str, Version], folded: bool = False
) -> DataTable:
    """A row for each case of each version, which `column` names."""
    first = next(iter(versions.values()))
    measures = first.goal.measures
    rows = [
        [name_of(case), label, *figures(case, measures), status_name(version.goal.status(case))]
        for label, version in versions.items()
        for case in version.cases
    ]
    columns = [
        _("Case"),
        column,
        *(measure_name(m, first.scenario.file.deck) for m in measures),
        _("Verdict"),
    ]
    return DataTable(name, title, columns, sorted(rows, key=lambda row: str(row[0])), folded)


def opinions_table(versions: Mapping[str, Version]) -> DataTable:
    def met(version: Version) -> str:
        least, most = len(version.met), len(version.cases) - len(version.missed)
        return _("{low} to {high}", low=least, high=most) if most > least else str(least)

    last = list(versions.values())[-1]
    rows = [
        [name, met(own), *(met(own.tables[table]) for table in last.tables)] for name, own in versions.items()
    ]
    columns = [_("Version"), *map(bots_name, (last.scenario.roster.typed, *last.tables))]
    title = _(
        "Cases that meet every target, out of {n} (a range where some are too close to call)",
        n=len(last.cases),
    )
    return DataTable("trade-offs", title, columns, rows)


def goal_sections(
    versions: Mapping[str, Version], more: Sequence[Block] = (), judged: str = ""
) -> list[Section]:
    """How these versions stand, with the run's own bots and then at other tables.

    The first and the one `judged`, which is the last by default, are drawn.
    """
    first, judged = next(iter(versions)), judged or list(versions)[-1]
    drawn, tables = {name: versions[name] for name in (first, judged)}, versions[judged].tables
    charts = [
        target_chart(f"target-{n}", target, drawn) for n, target in enumerate(versions[first].goal, start=1)
    ]
    table = goal_table(
        "targets", _("Case by case"), _("Version"), versions, folded=len(versions[first].cases) > 6
    )
    sections = [Section(_("Against the targets"), [*charts[:_MOST_TARGETS], table, *more])]
    if tables:
        title = _("{deck}, case by case", deck=judged)
        by_case = goal_table(
            "tables", title, _("Table"), {bots_name(name): at for name, at in tables.items()}, True
        )
        note = Note(_("These second opinions play fewer games, so their intervals are wider."))
        sections.append(Section(_("At other tables"), [opinions_table(versions), note, by_case]))
    return sections


def typed_targets(goal: Goal, scenario: Scenario) -> list[str]:
    return [] if set(goal.texts) == set(default_targets([scenario])) else goal.texts


def tune_command(version: Version) -> list[Command]:
    """For every Esprit and player count, if this version misses a target."""
    scenario = version.scenario
    whole = replace(scenario, options={k: v for k, v in scenario.options.items() if k not in CASE_KEYS})
    line = whole.command("tune", targets=typed_targets(version.goal, whole), out="tuned")
    return (
        [Command(_("To look for the smallest change that meets the targets:"), line)]
        if version.missed
        else []
    )
