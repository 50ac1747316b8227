"""What must be learnt before a match is played. It would be on the way too, but on one core and unseen."""

from collections.abc import Iterable

from experiments.language import plural
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.progress import Progress
from strategies.match import Match

_TIMED_SECONDS = 2
_LATER_PACE = 1.6  # experts' games grow longer as they learn


def teach_experts(matches: Iterable[Match], cores: int, progress: Progress) -> None:
    schools = {school: match for match in matches for school in match.schools.values()}
    if not (left := {school: games for school in schools if (games := school.games_left)}):
        return
    start, timed, is_announced = 0.0, 0, False

    def after_round(games: int) -> None:
        nonlocal start, timed, is_announced
        start, timed = start or now(), timed + games * bool(start)  # the first round may compile
        if not is_announced and timed and now() > start + _TIMED_SECONDS:
            is_announced = True
            progress.inform(
                plural(
                    "First the experts learn this game, three times over: about {time}. It is then kept.",
                    "First the experts learn {n} versions of the game, three times each: about {time}. "
                    "They are then kept.",
                    len(left),
                    time=duration(_LATER_PACE * (now() - start) * sum(left.values()) / timed),
                )
            )
        progress.advance(games)
        progress.stop_if_cancelled()

    progress.begin(sum(left.values()))
    for school in left:
        school.networks(schools[school].seat_lesson, cores, after_round)
    progress.end()
