"""How does this game go?"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.stats.result import OUTCOMES, STORY, Result
from experiments.studies.caveats import all_settings
from experiments.studies.other_tables import play_named_tables, table_cells
from experiments.studies.request import Request
from experiments.studies.targets import parse_targets
from sim.cards.vocabulary import CardType
from sim.counting import Measure

USUAL_GAMES = 100_000


@contextmanager
def simulating(request: Request, progress: Progress, targets: Sequence[str] = ()) -> Iterator[Run]:
    effort, scenario = request.effort(), request.scenario(progress).checked()
    cells = [Cell({}, scenario)]
    spec = {"targets": [target.text for target in parse_targets(targets)]}
    with opened("simulate", scenario, spec, cells, effort, progress) as session:
        session.play(cells, USUAL_GAMES, later=partial(table_cells, {"": [scenario]}))
        play_named_tables(session, {"": [scenario]})
        yield session.finish()


def share_data(result: Result, metric: str) -> dict[str, Any]:
    return {"count": result.count(metric), **result.estimate(metric).as_data("rate")}


def _headlines(result: Result) -> dict[str, Any]:
    quantiles = {f"p{percent}": int(result.length_quantile(percent).value) for percent in (10, 50, 90)}
    return {
        "games": result.games,
        "outcomes": {outcome: share_data(result, outcome) for outcome in OUTCOMES},
        "spirit_killed": share_data(result, "spirit_killed"),
        "seats": [share_data(result, seat) for seat in result.seats],
        "bots": {bot.removeprefix("bot_"): share_data(result, bot) for bot in result.bots},
        **{metric: share_data(result, metric) for metric in result.pact},
        "turns": {**result.estimate("turns").as_data("mean"), "sd": result.length_sd, **quantiles},
    }


def summary(result: Result, play_seconds: float) -> dict[str, Any]:
    """What simulate gives as JSON."""
    return {
        **_headlines(result),
        "settings": all_settings(result.scenario),
        "decisions": result.total(Measure.DECISIONS),
        "spirits": {spirit.id: _headlines(part) for spirit, part in result.by_spirit()},
        "characters": {
            card.name: {"count": result.card_win_count(number), **wins.as_data("rate")}
            for number, card in result.cards(CardType.CHARACTER)
            if (wins := result.card_wins(number)).known
        },
        "picked": {
            card.name: picked.as_data("rate")
            for number, card in result.cards(CardType.CHARACTER)
            if (picked := result.card_picks(number)).known
        },
        "story": {metric: result.estimate(metric).as_data() for metric in STORY},
        "examples": {outcome: result.tally.example(index) for index, outcome in enumerate(OUTCOMES)},
        "timing": {"play_seconds": play_seconds},
    }
