"""`calibrate` as a stored run: its spec holds the fit, and its cells the fitted table's own games."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from experiments.decks.playtests import LoggedGame, holds_cards, parse_playtest, read_playtests
from experiments.judging.cases import cases_in
from experiments.language import _, say
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.running.specs import CalibrateSpec
from experiments.scenario import Scenario
from experiments.studies.calibrate.checks import misfits
from experiments.studies.calibrate.description import described
from experiments.studies.calibrate.fit import Fit
from experiments.studies.calibrate.forecasts import forecasts, settings_of_table
from experiments.studies.calibrate.stories import Floats
from experiments.studies.request import Request
from sim.cards.model import Deck
from sim.problems import InputError, Message, Option, at
from sim.settings import READINGS, SETTINGS
from strategies.tables import MIXED

MAX_LOGGED = 2000
_USUAL_GAMES = (40_000, 300_000)  # the fewest for each case, and in all
_FEWEST_GAMES = 5000  # for each case: with fewer, chance would choose the table
_READINGS = (*READINGS, SETTINGS["rules.fury_hidden"])
_FEWER_FOR_A_READING = 4
RealGames = str | Path | Sequence[LoggedGame | Mapping[str, Any]]


@contextmanager
def calibrating(request: Request, progress: Progress, log: RealGames) -> Iterator[Run]:
    """`log` is a file, or its games. A workbook that also holds cards is the deck, unless one is given."""
    effort = request.effort()
    base, games = _base_and_games(request, progress, log)
    cases, shares = _cases_of(base, games)
    each = max(effort.games or max(_USUAL_GAMES[0], _USUAL_GAMES[1] // len(cases)), _FEWEST_GAMES)
    if effort.hours or effort.precision:
        progress.warn(
            _("{@hours} and {@precision} change nothing here: only more real games make this answer finer.")
        )
    spec = CalibrateSpec(cases=cases_in(cases), games=[asdict(game) for game in games])
    effort = replace(effort, hours=None, precision=None)
    with opened(base, spec, [], effort, progress) as session:
        progress.begin(each * len(cases))
        fit = Fit(
            games, shares, forecasts(cases, each, effort.workers, progress), base.variant.number("max_turns")
        )
        progress.end()
        wrong = misfits(fit)
        fewer = max(each // _FEWER_FOR_A_READING, _FEWEST_GAMES)
        readings = _readings(fit, cases, fewer, effort, progress) if wrong else []
        settings = settings_of_table(fit.table)
        cells = [
            Cell({"spirit": case.variant["spirit"], "players": case.variant.players}, case.changed(settings))
            for case in cases
        ]
        session.play_exactly(cells, max(each // 8, min(each, 1000)))
        played = [result for _cell, result in session.run.results()]
        spec.fit = described(fit, played) | {
            "settings": settings,
            "explained": not wrong,
            "misfits": [asdict(misfit) for misfit in wrong],
            "readings": readings,
        }
        yield session.finish()


def _base_and_games(
    request: Request, progress: Progress, log: RealGames
) -> tuple[Scenario, list[LoggedGame]]:
    path = Path(log).expanduser() if isinstance(log, str | Path) else None
    if path and not request.deck and holds_cards(path):
        request = replace(request, deck=str(log))
    base = request.scenario(progress)
    if request.bots and base.roster.typed != MIXED:
        raise InputError(at(Option("bots"), Message("leave it out: the table is what is fitted here.")))
    games = _games_of(log, base.file.deck, progress)
    if not any(game.tells_something for game in games):
        problem = Message("no game is noted yet. Give each a row, with at least its ending or its length.")
        raise InputError(at(path.name if path else "Parties", problem))
    if len(games) > MAX_LOGGED:
        raise InputError(Message("At most {most} real games are read.", most=MAX_LOGGED))
    return base.with_bots(MIXED), games


def _games_of(log: RealGames, deck: Deck, progress: Progress) -> list[LoggedGame]:
    if not isinstance(log, str | Path):
        return [row if isinstance(row, LoggedGame) else parse_playtest(row, deck) for row in log]
    read = read_playtests(Path(log).expanduser(), deck)
    for warning in read.warnings:
        progress.warn(say(warning))
    return read.games


def _cases_of(base: Scenario, games: Sequence[LoggedGame]) -> tuple[list[Scenario], Floats]:
    """The cases, and each game's share in each.

    A blank Esprit is any that the base may draw. A blank count of players is the base's if one was set, and
    otherwise like those of the other games.
    """
    counts = Counter(game.players for game in games if game.players)
    if "players" in base.options or not counts:
        counts = Counter([base.variant.players])
    spirits = Counter({card.id: card.copies or 1 for card in base.variant.spirits})
    weights = [
        {
            (spirit, players): often * as_often
            for spirit, often in ({game.spirit: 1} if game.spirit else spirits).items()
            for players, as_often in ({game.players: 1} if game.players else counts).items()
        }
        for game in games
    ]
    keys = sorted({key for of_game in weights for key in of_game})
    shares = np.array([[of_game.get(key, 0) for key in keys] for of_game in weights], float)
    cases = [base.changed({"spirit": spirit, "players": players}).checked() for spirit, players in keys]
    return cases, shares / shares.sum(axis=1, keepdims=True)


def _readings(
    fit: Fit, cases: Sequence[Scenario], games: int, effort: Effort, progress: Progress
) -> list[dict[str, Any]]:
    """Each other reading of one open point under which some table explains the games, likeliest first."""
    others = [{r.key: value} for r in _READINGS for value in r.values if value != cases[0].variant[r.key]]
    progress.inform(_("No table explains these games. Trying each other reading of the rules…"))
    progress.begin(games * len(cases) * len(others))
    found = []
    for change in others:
        changed = [case.having(change) for case in cases]
        if any(case.problems() for case in changed):
            continue
        other = Fit(fit.games, fit.cases, forecasts(changed, games, effort.workers, progress), fit.max_turns)
        gain = float(other.likelihoods.max() - fit.likelihoods.max())
        # A reading that changes next to nothing could pass a close check by the luck of its games.
        if gain > 2 and not misfits(other):
            found.append(
                {"change": change, "settings": change | settings_of_table(other.table), "gain": gain}
            )
    progress.end()
    return sorted(found, key=lambda reading: -reading["gain"])
