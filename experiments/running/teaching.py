"""What must be learnt before a match is played. It would be on the way too, but on one core and unseen."""

from collections.abc import Iterable

from experiments.language import plural
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.progress import Progress
from strategies.match import Match

_TIMED_SECONDS = 2
_LATER_PACES = (0.8, 3)  # times the first. As experts learn, their games may grow four times as long


def teach_experts(matches: Iterable[Match], cores: int, progress: Progress) -> None:
    schools = {school: match for match in matches for school in match.schools.values()}
    if not (left := {school: games for school in schools if (games := school.games_left)}):
        return
    start, timed, is_announced = 0.0, 0, False

    def after_round(games: int) -> None:
        nonlocal start, timed, is_announced
        start, timed = start or now(), timed + games * bool(start)  # the first round may compile
        if not is_announced and timed and now() > start + _TIMED_SECONDS:
            is_announced, seconds = True, (now() - start) * sum(left.values()) / timed
            least, most = (duration(pace * seconds) for pace in _LATER_PACES)
            progress.inform(
                plural(
                    "First the experts learn this game, three times over: {least} to {most}. "
                    "It is then kept.",
                    "First the experts learn {n} versions of the game, three times each: {least} to {most}. "
                    "They are then kept.",
                    len(left),
                    least=least,
                    most=most,
                )
            )
        progress.advance(games)
        progress.stop_if_cancelled()

    progress.begin(sum(left.values()))
    for school in left:
        school.networks(schools[school].seat_lesson, cores, after_round)
    progress.end()
