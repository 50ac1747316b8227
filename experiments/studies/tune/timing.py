"""How long a tuning will take, and how it keeps within the hours that it is given."""

from experiments.language import _, plural
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.progress import Progress
from experiments.running.run import Cell
from experiments.running.session import Session
from experiments.studies.edits import Space
from experiments.studies.edits.search import Search

USUAL_GAMES = 1000  # for each case, in the last heat of the search
FEWEST_GAMES = 50
# What a round of the search and the replays come to, in times the usual games of all the cases.
_A_ROUND, _REPLAYS = 55, 110
_A_TRAINING = 100  # in times the usual games of one case
_TRIAL_SECONDS = 0.02  # to rewrite a card, have the bots study it, and store its totals
_PROBED_CASES, _USUAL_ROUNDS = 3, 3


def _seconds(session: Session, space: Space, games: int, trials: int, rounds: int = _USUAL_ROUNDS) -> float:
    """For a search that goes to so many edits. Timed on other deals, since stored ones do not count."""
    cells = [Cell({}, case.fresh().fresh()) for case in space.cases]
    probes = min(trials, rounds * len(space.edits)) * min(_PROBED_CASES / len(cells), 1)
    seconds = (rounds * _A_ROUND + _REPLAYS) * (each := session.seconds_for(cells, games))
    spirits = len({case.variant["spirit"] for case in space.cases})
    training = 2 * spirits * _A_TRAINING * each / len(cells)
    rewriting = min(trials, rounds * len(space.edits)) * _TRIAL_SECONDS
    return seconds + training + rewriting + probes * session.seconds_for(cells, games // 4 + 1)


def within_hours(session: Session, space: Space, trials: int) -> tuple[int, int]:
    """The games and the trials. Where the hours are short both are cut, and a resumed run keeps its own."""
    effort = session.effort
    usual = effort.games or USUAL_GAMES

    def afforded() -> tuple[int, int]:
        left = 0.7 * (session.deadline() - now())
        games = effort.games or max(
            min(int(usual * left / _seconds(session, space, usual, trials)), usual), FEWEST_GAMES
        )
        share = left / _seconds(session, space, games, trials)
        return games, trials if share >= 1 else min(max(int(share * 3 * len(space.edits)), 30), trials)

    asked = f"within {effort.hours} hours, {usual} games and {trials} trials"
    return tuple(session.once(asked, afforded)) if effort.hours else (usual, trials)


def _announce(session: Session, search: Search) -> None:
    space = search.space
    short, long = (_seconds(session, space, search.games, search.most_trials, n) for n in (1, _USUAL_ROUNDS))
    session.progress.inform(
        plural(
            "Trying {n} edit: about {short} if one is enough, and {long} if it takes three.",
            "Trying {n} edits: about {short} if one is enough, and {long} if it takes three.",
            len(space.edits) + bool(space.ranges.hps),
            short=duration(short),
            long=duration(long),
        )
    )
    session.keep_awake_for(long)


class Rounds:
    """Shows the search's progress a round at a time, since nobody knows how many it will take."""

    def __init__(self, progress: Progress, space: Space, games: int, trials: int) -> None:
        first_heat = min(trials, len(space.edits)) * min(_PROBED_CASES, len(space.cases)) / 4
        self._progress, self._games = progress, (first_heat + _A_ROUND * len(space.cases)) * games
        self._left = 0.0

    def advance(self, games: int) -> None:
        if self._left <= 0:
            self._progress.end()
            self._progress.begin(self._games)
            self._left = self._games
        self._progress.advance(games)
        self._left -= games


def run_in_time(session: Session, search: Search) -> bool:
    """False if the hours ran out first. The same command then stops at the same step."""
    asked = (
        f"last step within {session.effort.hours} hours, {search.games} games and {search.most_trials} trials"
    )
    for step, _next in enumerate(search.steps(), start=1):
        if step == 1:
            _announce(session, search)
        if session.stops_at(asked, step, share=0.7):
            session.progress.end()
            session.progress.warn(_("{@hours} ran out before the end of the search."))
            return False
    session.progress.end()
    return True
