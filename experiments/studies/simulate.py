"""How does this game go?"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from experiments.judging import Goal, Verdict, Version
from experiments.judging.comparison import UNFAIR
from experiments.language import _
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.running.specs import SimulateSpec
from experiments.scenario.values import all_settings
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.measures import card_of
from experiments.stats.result import Result
from experiments.studies.answer import Answer, share_data
from experiments.studies.each_game import MOST_ROWS, check_file, check_rows, write_games
from experiments.studies.hunting import try_without_hunting
from experiments.studies.opinions import OWN_SHARE, ask_other_tables
from experiments.studies.request import Request

USUAL_GAMES = 100_000


@contextmanager
def simulating(
    request: Request, progress: Progress, targets: Sequence[str] = (), each_game: Path | None = None
) -> Iterator[Run]:
    effort, scenario = request.effort(), request.aiming_at(targets).scenario(progress).checked()
    if each_game:
        check_rows(effort.games)
        check_file(each_game)
    cells, spec = [Cell({}, scenario)], SimulateSpec(Goal.parse(targets, [scenario]).texts)
    with opened(scenario, spec, cells, effort, progress) as session:
        session.play(cells, USUAL_GAMES, OWN_SHARE)
        ask_other_tables(session, {"": [scenario]})
        try_without_hunting(session)
        if each_game and (games := cells[0].games or 0):
            write_games(each_game, scenario, min(games, MOST_ROWS), progress)
            if games > MOST_ROWS:
                progress.warn(_("{file} lists the first {most} games.", file=str(each_game), most=MOST_ROWS))
        yield session.finish()


class Simulation(Answer[SimulateSpec]):
    @classmethod
    def can_read(cls, run: Run) -> bool:
        return any(run.results())

    @cached_property
    def today(self) -> Version:
        return self.version([result for _cell, result in self.run.results()])

    def judge(self) -> Verdict:
        return Verdict.on_game(self.today)

    @property
    def least_fair(self) -> tuple[str, Estimate] | None:
        """The seat or Personnage whose wins are surely furthest from a fair share, if that is far."""
        [result] = self.today.results
        measures, fair = result.measures("seat_", "character_"), result.fair_share
        sure = {measure: result.estimate(measure, jointly(len(measures))) for measure in measures}
        gaps = {measure: max(wins.low - fair, fair - wins.high) for measure, wins in sure.items()}
        worst = max(gaps, key=gaps.__getitem__)
        return (worst, sure[worst]) if gaps[worst] > UNFAIR * fair else None

    def data(self) -> dict[str, Any]:
        [result], deck = self.today.results, self.deck

        def by_card(family: str) -> dict[str, Any]:
            return {
                card.name: share_data(result, m)
                for m in result.measures(family)
                if (card := card_of(m, deck))
            }

        return _headlines(result) | {
            "settings": all_settings(result.scenario),
            "decisions": result.count("decisions"),
            "spirits": {spirit.id: _headlines(part) for spirit, part in result.by_spirit()},
            "characters": by_card("character_"),
            "picked": by_card("picked_"),
            "story": {measure: result.estimate(measure).as_data() for measure in self.today.measures},
            "examples": {outcome: result.tally.example(outcome) for outcome in result.outcomes},
            "timing": {"play_seconds": self.run.play_seconds},
        }


def _headlines(result: Result) -> dict[str, Any]:
    quantiles = {f"p{percent}": int(result.length_quantile(percent).value) for percent in (10, 50, 90)}
    return {
        "games": result.games,
        "outcomes": {outcome: share_data(result, outcome) for outcome in result.outcomes},
        "seats": [share_data(result, seat) for seat in result.measures("seat_")],
        "bots": {bot.removeprefix("bot_"): share_data(result, bot) for bot in result.measures("bot_")},
        **{measure: share_data(result, measure) for measure in result.measures("spirit_killed", "pact")},
        "turns": {**result.estimate("turns").as_data("mean"), "sd": result.spread("turns"), **quantiles},
    }
