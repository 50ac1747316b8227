"""Did my change do anything? Versions of the game on the same deals, and how their measures differ."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from experiments.language import _
from experiments.language.names import settings_in_words
from experiments.language.wording import change_unit, figure, measure_name, settings_text, unit_of
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.scenario import CASE_KEYS, Scenario
from experiments.stats.intervals import Estimate, jointly, with_interval
from experiments.stats.paired import Average, Paired
from experiments.stats.result import HEADLINES, Result, difference, level
from experiments.studies.axes import label_of
from experiments.studies.card_changes import CardChange, card_changes, changed_keys, with_one_change
from experiments.studies.cases import at_every_count
from experiments.studies.other_tables import is_about_bots, table_cells
from experiments.studies.request import Request, warned_of
from experiments.studies.targets import parse_targets
from sim.limits import KINDS
from sim.problems import InputError

USUAL_GAMES, _FEWEST_GAMES = 100_000, 20_000  # of a version; at each of its player counts
BASE, CHANGED = "base", "changed"
MOST_ALONE = 20  # changed cards that are each played on their own
_GAMES_ALONE = 30_000
_TOLD = 12


@dataclass(frozen=True)
class Change:
    """One measure, before and after. `scope` is empty for all games, else an Esprit or a cell."""

    scope: str
    metric: str
    before: Estimate
    after: Estimate
    difference: Estimate
    place: str  # the scope, in a reader's words


@dataclass(frozen=True)
class Comparison:
    """The intervals hold all together, so that unrelated noise shows a difference 5% of the time at most."""

    changes: list[Change]
    games: tuple[int, int]
    same_deals: bool

    @property
    def overall(self) -> list[Change]:
        return [change for change in self.changes if not change.scope]

    @property
    def clear(self) -> list[Change]:
        return [change for change in self.changes if change.difference.side()]


@contextmanager
def comparing(
    request: Request, progress: Progress, against: Mapping[str, Any], targets: Sequence[str] = ()
) -> Iterator[Run]:
    effort, base = request.effort(), request.scenario(progress)
    changed = base.changed(against)
    if changed.file is not base.file:
        warned_of(changed, progress)
    described = settings_text(dict(sorted((key, label_of(value)) for key, value in against.items())))
    spec = {"about": [described], "targets": [target.text for target in parse_targets(targets)]}
    with playing_versions([base, changed], spec, effort, progress) as run:
        yield run


def sides(versions: int) -> list[str]:
    return [BASE, *(f"version {number}" for number in range(2, versions)), CHANGED]


@contextmanager
def playing_versions(
    versions: Sequence[Scenario], spec: dict[str, Any], effort: Effort, progress: Progress
) -> Iterator[Run]:
    """Then the first and the last at the named tables and, of two decks, each changed card on its own."""
    by_count = _cases_touched(versions, spec, progress)
    cells = [
        Cell({"side": side} | ({"scope": f"players={players}"} if len(by_count) > 1 else {}), one)
        for players, played in by_count.items()
        for side, one in zip(sides(len(versions)), played, strict=True)
    ]
    firsts, lasts = ([played[end] for played in by_count.values()] for end in (0, -1))
    base, last = firsts[-1], lasts[-1]
    alone = _each_change_alone(firsts, lasts) if len(versions) == 2 else {}
    same_bots = base.roster == last.roster and not any(map(is_about_bots, changed_keys(base, last)))

    def aside(games: int) -> list[Cell]:
        each = min(max(games // max(len(alone), 1), 1), _GAMES_ALONE)
        tables = table_cells({BASE: firsts, CHANGED: lasts}, games * len(cells)) if same_bots else []
        return tables + [
            Cell({"version": "alone", "alone": card}, one, games=each)
            for card in alone
            for one in alone[card]
        ]

    with opened("compare", versions[0], spec, cells, effort, progress) as session:
        games = session.play(cells, max(USUAL_GAMES // len(by_count), _FEWEST_GAMES), later=aside)
        session.play_aside(aside(games))
        yield session.finish()


def _cases_touched(
    versions: Sequence[Scenario], spec: dict[str, Any], progress: Progress
) -> dict[int, tuple[Scenario, ...]]:
    """The versions at each player count at which they differ, and can all be dealt. `spec` gets the rest."""
    asked = {key for key in CASE_KEYS if any(key in version.options for version in versions)}
    tables = zip(*(at_every_count(version, asked).values() for version in versions), strict=True)
    by_count = {played[0].variant.players: played for played in tables}
    problems = {n: [p for one in played for p in one.problems()] for n, played in by_count.items()}
    if all(problems.values()):
        raise InputError(*problems[min(problems)])
    for players in filter(problems.get, problems):
        progress.warn(_("Left out: {problem}", problem=problems[players][0]))
    spec["undealt"] = [
        n for n, played in by_count.items() if played[-1].problems() and not played[0].problems()
    ]
    dealt = {n: played for n, played in by_count.items() if not problems[n]}
    touched = {n: played for n, played in dealt.items() if len({one.match.key for one in played}) > 1}
    if not touched:
        progress.warn(_("Both sides are the same game: what {@against} gives is already so."))
    spec["untouched"] = sorted(dealt.keys() - (touched or dealt))
    return touched or dealt


def alone_label(change: CardChange) -> str:
    return f"{change.card.type.value} {change.card.id}"


def _each_change_alone(firsts: Sequence[Scenario], lasts: Sequence[Scenario]) -> dict[str, list[Scenario]]:
    """After "" for the base. A change that cannot be dealt without the others is left out."""
    base, changed = firsts[-1], lasts[-1]
    changes = [change for change in card_changes(base.variant, changed.variant) if change.changes_play]
    if len(changes) + bool(changed_keys(base, changed)) < 2 or len(changes) > MOST_ALONE:
        return {}
    alone = {alone_label(c): [with_one_change(first, changed, c) for first in firsts] for c in changes}
    dealt = {
        card: played
        for card, played in alone.items()
        if len((one := played[-1]).variant.actions) <= KINDS
        and not one.problems()
        and one.match.key != base.match.key
    }
    return {"": list(firsts)} | dealt if dealt else {}


def comparison_of(run: Run) -> Comparison:
    """With no change in it while a side has no game yet."""
    before = {cell.labels.get("scope", ""): result for cell, result in run.results(side=BASE)}
    after = {cell.labels.get("scope", ""): result for cell, result in run.results(side=CHANGED)}
    return compare_results([(scope, before[scope], after[scope]) for scope in before if scope in after])


def compare_results(pairs: Sequence[tuple[str, Result, Result]]) -> Comparison:
    measures: dict[tuple[str, str], tuple[Average, Average]] = defaultdict(lambda: (Average(), Average()))
    places = {scope: _cell_in_words(scope, before) for scope, before, _after in pairs}

    def add(scope: str, metrics: Sequence[str], before: Result, after: Result) -> None:
        for metric in metrics:
            for average, result in zip(measures[scope, metric], (before, after), strict=True):
                average.add(result.paired(metric))

    for scope, before, after in pairs:
        seats = before.seats if before.players == after.players else []
        add("", [*HEADLINES, *seats, *(bot for bot in before.bots if bot in after.bots)], before, after)
        if len(pairs) > 1:
            add(scope, HEADLINES, before, after)
        if len(before.spirits) > 1:
            later = {spirit.id: part for spirit, part in after.by_spirit()}
            for spirit, part in before.by_spirit():
                if spirit.id in later:
                    add(spirit.name, HEADLINES, part, later[spirit.id])
    confidence = jointly(len(measures))

    def change(scope: str, metric: str, before: Paired, after: Paired) -> Change:
        return Change(
            scope,
            metric,
            level(before, metric),
            level(after, metric),
            difference(before, after, metric, confidence),
            places.get(scope, scope),
        )

    return Comparison(
        [change(*key, before.paired(), after.paired()) for key, (before, after) in measures.items()],
        (sum(pair[1].games for pair in pairs), sum(pair[2].games for pair in pairs)),
        all(before.scenario.seed == after.scenario.seed for _scope, before, after in pairs),
    )


def _cell_in_words(scope: str, result: Result) -> str:
    """A sweep's cell is known by its settings as they are typed."""
    pairs = dict(re.findall(r"([\w.]+)=(.*?)(?=, [\w.]+=|$)", scope))
    return settings_in_words(
        {key: value for key, value in pairs.items() if key != "changed"}, result.scenario.file.deck
    )


def verdict(comparison: Comparison) -> list[str]:
    """What changed in plain words, or how large a change could have gone unseen."""
    ranked = sorted(
        comparison.clear, key=lambda c: (bool(c.scope), -abs(c.difference.value) / c.difference.half_width)
    )
    lines = [_sentence(change) for change in ranked[:_TOLD]]
    if len(ranked) > _TOLD:
        lines.append(_("… and {n} more.", n=len(ranked) - _TOLD))
    if lines:
        return lines
    reach = {c.metric: max(-c.difference.low, c.difference.high) for c in comparison.overall}
    if not math.isfinite(reach["turns"]):
        return [_("There are too few games to tell.")]
    return [
        _(
            "No difference shows. One could still be there, "
            "of up to {rate} in how games end and {turns} turns in length.",
            rate=figure(max(reach[metric] for metric in HEADLINES if metric != "turns"), "pt"),
            turns=figure(reach["turns"], "2"),
        )
    ]


def _sentence(change: Change) -> str:
    name = measure_name(change.metric)
    values = {
        "name": f"{name} ({change.place})" if change.scope else name,
        "before": figure(change.before.value, unit_of(change.metric)),
        "after": figure(change.after.value, unit_of(change.metric)),
        "change": with_interval(change.difference, change_unit(change.metric)),
    }
    if change.difference.value > 0:
        return _("{name}: up from {before} to {after}, a change of {change}.", **values)
    return _("{name}: down from {before} to {after}, a change of {change}.", **values)


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    """What compare gives as JSON."""
    scopes: dict[str, dict[str, Any]] = defaultdict(dict)
    for c in comparison.changes:
        described = {"base": c.before.value, "changed": c.after.value, "clear": bool(c.difference.side())}
        scopes[c.scope][c.metric] = c.difference.as_data() | described
    return {
        "differences": scopes.pop(""),
        "breakdown": dict(scopes),
        "any_difference": bool(comparison.clear),
        "games": {"base": comparison.games[0], "changed": comparison.games[1]},
        "same_deals": comparison.same_deals,
        "verdict": verdict(comparison),
    }
