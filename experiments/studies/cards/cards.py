"""Plays the survey at each player count, then looks for what brings each strong or weak card back."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from experiments.judging.cases import cases_in
from experiments.language import _
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.running.specs import CardsSpec
from experiments.scenario import Scenario
from experiments.scenario.special import played_as
from experiments.stats.measures import wins_with
from experiments.studies.cards.answer import Worths
from experiments.studies.cards.worth import TODAY
from experiments.studies.edits import Space
from experiments.studies.edits.mending import mended
from experiments.studies.opinions import ask_other_tables
from experiments.studies.request import Request
from experiments.studies.survey import Survey
from sim.cards.levers import card_keys

PRECISION = 0.05  # of a fair share, on each side, for every Personnage
_PILOT, _FEWEST_GAMES, _MOST_GAMES = 4000, 20_000, 1_000_000
_COPIES_WEIGHT, _CHECK_WEIGHT = 1 / 8, 1 / 3  # of the survey's games
_MOST_MENDED, _MENDING_GAMES = 12, 2400


@contextmanager
def judging_cards(request: Request, progress: Progress, lock: Sequence[str] = ()) -> Iterator[Run]:
    effort, base = request.effort(), request.base_of_cases(progress)
    tables = by_count(request.cases_of(as_judged(base), progress))
    space, cells = Space(base, tables, lock=lock), []
    for table in tables:
        labels = {"players": table.variant.players, "spirit": table.variant["spirit"]}
        cells.append(Cell(labels | {"change": ""}, played_as(Survey, table)))
        cells += [
            Cell(labels | {"change": key}, one, _COPIES_WEIGHT) for key, one in with_copies(table).items()
        ]
    with opened(base, CardsSpec(cases=cases_in(tables)), cells, effort, progress) as session:
        games = session.play(cells, effort.games or _games_needed(session, tables), 0.7)
        _mend(session, space, games)
        ask_other_tables(session, {"": tables})
        yield session.finish()


def survey_aside(session: Session, cases: Sequence[Scenario], games: int) -> None:
    """For another study, whose cells labelled `survey` are then read by `worths`."""
    tables = by_count(list(map(as_judged, cases)))
    session.play_aside([Cell({"survey": True}, played_as(Survey, table), games=games) for table in tables])


def as_judged(scenario: Scenario) -> Scenario:
    """A Personnage that bots may turn down would not be in the same hands as its blank."""
    dealt = scenario.as_dealt()
    return (
        dealt.having({"rules.character": "random"}) if dealt.variant["rules.character"] != "random" else dealt
    )


def with_copies(table: Scenario) -> dict[str, Scenario]:
    """The deck as it is, and by its setting, with one more of each Action."""
    counts = zip(table.variant.deck.action_ids, table.variant.actions, strict=True)
    more = {f"actions.{action}": table.having({f"actions.{action}": n + 1}) for action, n in counts if n}
    return {TODAY: table} | {key: one for key, one in more.items() if not one.problems()}


def by_count(cases: Sequence[Scenario]) -> list[Scenario]:
    """Where they cover every Esprit, one scenario meets them all."""
    if len({case.variant["spirit"] for case in cases}) <= len(cases[0].against_others):
        return list(cases)
    return list({case.variant.players: case.having({"spirit": "random"}) for case in cases}.values())


def _games_needed(session: Session, tables: Sequence[Scenario]) -> int:
    """It reads only how many seats a Personnage gets and how often it wins them, on other deals."""
    [pilot], most = session.try_out([(tables[len(tables) // 2].fresh().fresh(), _PILOT)]), 0.0
    for measure in pilot.measures("character_") if pilot.fair_share else ():
        most = max(most, pilot.in_fair_shares(measure).half_width)
    games = _PILOT * (most / (0.9 * PRECISION)) ** 2 / math.sqrt(len(tables))
    return min(max(int(round(games, -3)), _FEWEST_GAMES), _MOST_GAMES)


def _mend(session: Session[CardsSpec], space: Space, games: int) -> None:
    """Each card on its own, where it is unfair. The remedy's figures come from fresh deals."""
    unfair = [worth for worth in Worths(session.run).cards if worth.is_unfair][:_MOST_MENDED]
    if unfair:
        session.progress.inform(_("Looking for remedies:"))
    deck = space.cases[0].variant.played
    for worth in unfair:
        number = deck.cards.index(worth.card)
        if session.stops_at(
            f"remedies within {session.effort.hours} hours after {games}", unfair.index(worth) + 1, 0.9
        ):
            session.progress.warn(_("{@hours} ran out before the end of the search."))
            return
        if changes := mended(session, space, number, {}, min(_MENDING_GAMES, games // 8 + 1)):
            session.run.spec.remedies[key := card_keys(deck)[number]] = dict(changes)
            fresh = [table.having(changes).fresh() for table in space.cases]
            fresh = fresh if wins_with(worth.card) else [played_as(Survey, one, number) for one in fresh]
            each = math.ceil(games * _CHECK_WEIGHT / math.sqrt(len(fresh)))
            session.play_aside([Cell({"remedy": key}, one, games=each) for one in fresh])
