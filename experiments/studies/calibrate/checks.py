"""Whether a table explains the logged games: could it well have given their endings and their lengths?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from experiments.stats.intervals import CONFIDENCE
from experiments.studies.calibrate.fit import Fit
from experiments.studies.calibrate.stories import KILLED, LOG_TURNS, OUTCOME, Floats, is_unfinished
from sim.state.codes import Outcome

_REPLAYS = 10_000  # of the whole log
_TABLES_TRIED = 5  # the likeliest, when the chosen one fails

# By story, whether it counts towards each measure.
RATES = {
    outcome.name.lower(): (outcome == OUTCOME).astype(float)
    for outcome in Outcome
    if outcome != Outcome.TIMEOUT
}
RATES["spirit_killed"] = KILLED.astype(float)
MEASURES = (*RATES, "turns")


@dataclass(frozen=True)
class Misfit:
    measure: str
    spirit: str  # empty for all the games
    too_high: bool  # in the real games
    chance: float  # that the table gives a log so far out


def noted_rows(fit: Fit, measure: str, spirit: str = "") -> list[int]:
    """The logged games that tell of this measure. An unfinished game has a length, and no ending."""
    field = measure if measure in ("turns", "spirit_killed") else "ending"
    return [
        row
        for row, game in enumerate(fit.games)
        if getattr(game, field) is not None
        and spirit in ("", game.spirit)
        and (measure == "turns" or not is_unfinished(game, fit.max_turns))
    ]


def spirits_of(fit: Fit) -> list[str]:
    """The scopes in which the log is looked at: all its games and, if there are several, each Esprit's."""
    spirits = sorted({game.spirit for game in fit.games if game.spirit})
    return ["", *spirits] if len(spirits) > 1 else [""]


def misfits(fit: Fit) -> list[Misfit]:
    """The chosen table's, worst first. If a likelier table has none, it becomes the chosen one."""
    found = _misfits_of(fit, fit.table)
    for table in np.argsort(-fit.likelihoods)[:_TABLES_TRIED].tolist() if found else ():
        if table in fit.kept and not _misfits_of(fit, table):
            fit.table = table
            return []
    return found


def _misfits_of(fit: Fit, table: int) -> list[Misfit]:
    random, chances = np.random.default_rng(0), fit.chances(table)
    fitting = chances * np.array([fit.weights(game) for game in fit.games])
    noted = fitting / fitting.sum(axis=1, keepdims=True)  # each game's story, as far as it is known
    finished = _replayed(chances * (OUTCOME != Outcome.TIMEOUT), random)
    any_length = _replayed(chances, random)
    tests = []
    for spirit in spirits_of(fit):
        for measure, counts in RATES.items():
            if rows := noted_rows(fit, measure, spirit):
                real, replayed = (noted[rows] @ counts).sum(), counts[finished[rows]].sum(axis=0)
                tests.append(_test(measure, spirit, real, replayed))
        if rows := [row for row in _timed_rows(fit) if spirit in ("", fit.games[row].spirit)]:
            tests.append(_test("turns", spirit, *_log_lengths(fit, rows, any_length)))
    return sorted(
        (test for test in tests if test.chance < (1 - CONFIDENCE) / len(tests)), key=lambda test: test.chance
    )


def _timed_rows(fit: Fit) -> list[int]:
    return [row for row, game in enumerate(fit.games) if game.turns or (game.minutes and fit.pace)]


def _log_lengths(fit: Fit, rows: Sequence[int], stories: Floats) -> tuple[float, Floats]:
    """Their total, in the log and in each replay. A replay is given up where the real game was."""
    random, real, replayed = np.random.default_rng(1), 0.0, np.zeros(_REPLAYS)
    for row in rows:
        game, lengths = fit.games[row], LOG_TURNS[stories[row]]
        if turns := fit.turns_of(game):
            length = float(np.log(min(turns, fit.max_turns)))
        elif fit.pace and game.minutes:
            length = float(np.log(game.minutes / fit.pace.minutes))
            lengths = lengths + random.normal(
                0, fit.pace.spread * (1 + len(rows) / fit.pace.games) ** 0.5, _REPLAYS
            )
        is_cut = is_unfinished(game, fit.max_turns)
        real, replayed = real + length, replayed + (np.minimum(lengths, length) if is_cut else lengths)
    return real, replayed


def _replayed(chances: Floats, random: np.random.Generator) -> Floats:
    """A story for each logged game and each replay."""
    return np.array(
        [random.choice(len(row), _REPLAYS, p=row / row.sum()).astype(np.uint8) for row in chances]
    )


def _test(measure: str, spirit: str, real: float, replayed: Floats) -> Misfit:
    above, below = (replayed >= real - 1e-6).mean(), (replayed <= real + 1e-6).mean()
    return Misfit(measure, spirit, bool(above < below), 2 * float(min(above, below)))
