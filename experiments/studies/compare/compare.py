"""Versions of the game on the same deals, in every case in which they differ."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from experiments.judging import Goal
from experiments.judging.cases import at_every_count, cases_in
from experiments.language import _
from experiments.language.wording import settings_text
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.running.specs import CompareSpec
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.axes import label_of
from experiments.scenario.changes import CardChange, card_changes, changed_keys, with_one_change
from experiments.scenario.seating import is_about_bots
from experiments.studies.hunting import try_without_hunting
from experiments.studies.opinions import OWN_SHARE, ask_other_tables
from experiments.studies.request import Request, warned_of
from sim.limits import KINDS
from sim.problems import InputError

USUAL_GAMES, _FEWEST_GAMES = 100_000, 20_000  # of a version; at each of its player counts
BASE, CHANGED = "base", "changed"
MOST_ALONE = 20  # changed cards that are each played on their own
_GAMES_ALONE = 30_000


@contextmanager
def comparing(
    request: Request, progress: Progress, against: Mapping[str, Any], targets: Sequence[str] = ()
) -> Iterator[Run]:
    effort, base = request.effort(), request.aiming_at(targets).scenario(progress)
    changed = base.changed(against)
    if changed.file is not base.file:
        warned_of(changed, progress)
    change = settings_text(dict(sorted((key, label_of(value)) for key, value in against.items())))
    with playing_versions(
        [base, changed], CompareSpec(list(targets), question=[change]), effort, progress
    ) as run:
        yield run


def sides(versions: int) -> list[str]:
    return [BASE, *(f"version {number}" for number in range(2, versions)), CHANGED]


@contextmanager
def playing_versions(
    versions: Sequence[Scenario], spec: CompareSpec, effort: Effort, progress: Progress
) -> Iterator[Run]:
    """Then the first and the last at the named tables and, of two decks, each changed card on its own."""
    by_count = _where_they_differ(versions, spec, progress)
    cells = [
        Cell({"side": side} | ({"scope": f"players={one.variant.players}"} if by_count[1:] else {}), one)
        for played in by_count
        for side, one in zip(sides(len(versions)), played, strict=True)
    ]
    spec.targets = Goal.parse(spec.targets, by_count[-1]).texts
    firsts, lasts = ([played[end] for played in by_count] for end in (0, -1))
    is_pair = len(versions) == 2 and not firsts[0].match.schools  # experts would have to learn each change
    alone = _each_change_alone(firsts, lasts) if is_pair else {}
    with opened(versions[0], spec, cells, effort, progress) as session:
        usual = max(USUAL_GAMES // len(by_count), _FEWEST_GAMES)
        games = session.play(cells, usual, 1 / (1 / OWN_SHARE + bool(alone) / 2))
        if firsts[0].roster == lasts[0].roster and not any(
            map(is_about_bots, changed_keys(firsts[0], lasts[0]))
        ):
            ask_other_tables(session, {BASE: firsts, CHANGED: lasts})
        each = min(max(games // max(len(alone), 1), 1), _GAMES_ALONE)
        session.play_aside([Cell({"alone": card}, one, games=each) for card in alone for one in alone[card]])
        try_without_hunting(session)
        yield session.finish()


def _where_they_differ(
    versions: Sequence[Scenario], spec: CompareSpec, progress: Progress
) -> list[tuple[Scenario, ...]]:
    """The versions at each player count at which all can be dealt, and are not all alike."""
    asked = [key for key in CASE_KEYS if any(key in version.options for version in versions)]
    dealt, refusals = [], []
    for played in zip(*(at_every_count(version, asked) for version in versions), strict=True):
        if not (problems := [problem for one in played for problem in one.problems()]):
            dealt.append(played)
            continue
        refusals.append(problems)
        if played[-1].problems() and not played[0].problems():
            spec.undealt.append(played[-1].variant.players)
    if not dealt:
        raise InputError(*refusals[0])
    for problems in refusals:
        progress.warn(_("Left out: {problem}", problem=problems[0]))
    spec.cases = cases_in(played[-1] for played in dealt)
    if not (touched := [played for played in dealt if len({one.match.key for one in played}) > 1]):
        progress.warn(_("Both sides are the same game: what {@against} gives is already so."))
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
