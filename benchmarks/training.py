"""What learning achieves: `python -m benchmarks.training [bot|experts|chances]` (a few minutes each)."""

import itertools
import math
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.measuring import balloon, heading, row
from experiments.scenario import Scenario
from experiments.stats.measures import is_share
from experiments.stats.result import Result
from sim.measures import OF_CHANCES
from strategies.match import Match, Seated, play
from strategies.training.chances import Forecaster

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")
DECKS = (None, "examples/bayou.csv", "examples/vaudou.csv")


def decisions_a_second(bots: str, players: int, spirit: str) -> float:
    """In CPU time, on one core."""
    match = Scenario.build(None, bots, {"players": players, "spirit": spirit}).match
    play(match, 0, 1)
    start = time.process_time()
    return play(match, 0, 5000).sums("decisions")[0] / (time.process_time() - start)


def bot(players: int = 4) -> None:
    balloon("train", "--games", 100)  # compiles
    rates, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        for table in ("mixed", "hunter"):
            for spirit in SPIRITS:
                file = Path(folder) / f"{table}_{spirit}.bot"
                done = balloon(
                    "train",
                    "--players",
                    players,
                    "--spirit",
                    spirit,
                    "--bots",
                    table,
                    "--out",
                    file,
                    "--json",
                )
                found = done.data
                wins, best = found["wins"]["rate"], found["styles"][found["best_style"]]["rate"]
                name, detail = f"Among `{table}`, {spirit}", f"{wins:.1%}; `{found['best_style']}` {best:.1%}"
                if wins / best < 1.15 and best > 2 / 3:  # from here on, a third of the losses is less to ask
                    row(f"{name}: losses", (1 - wins) / (1 - best), "×", 2 / 3, False, detail)
                else:
                    row(f"{name}: wins", wins / best, "×", 1.15, True, detail)
                rates.append(decisions_a_second(str(file), players, spirit))
                seconds.append(done.seconds)
    row("Decisions a second, in every seat: the slowest", min(rates) / 1e6, " million", 2, True)
    row("The longest training", max(seconds), " s", 90, False, f"the shortest, {min(seconds):.0f} s")


def experts() -> None:
    """Whether a bot from the default `train` can beat them."""
    for spirit in SPIRITS:
        case = ("--players", 4, "--spirit", spirit, "--bots", "experts", "--json")
        done = balloon("simulate", *case, "--games", 20_000)
        found, escape = balloon("train", *case).data, done.data["outcomes"]["escape"]
        detail = (
            f"{found['wins']['low']:.1%} to {found['wins']['high']:.1%}, "
            f"after {found['training_games']:,} games. "
            f"Escapes {escape['low']:.0%} to {escape['high']:.0%}, {done.data['turns']['mean']:.0f} turns, "
            f"hunting pays: {done.data['hunting'][0]['pays']}; {done.seconds:.0f} s"
        )
        row(f"A trained bot among `experts`, {spirit}", 100 * found["wins"]["rate"], "%", 45, False, detail)


def chances() -> None:
    """How well they are calibrated, and how much their measures move when they are learnt again."""
    errors, spreads = [], []
    for deck, players, table in itertools.product(DECKS, (3, 5, 8), ("mixed", "sharks")):
        scenario, figures = replace(Scenario.build(deck, table, {"players": players}), followed=True), []
        for seed in (-2, -20, -200):
            learnt = Forecaster(f"{scenario.match.key} {seed}").chances(
                partial(Seated, replace(scenario.match, seed=seed))
            )
            errors.append(learnt.error if learnt else math.inf)
            with mock.patch.object(Match, "chances", return_value=learnt):
                result = Result(scenario, play(scenario.match, 0, 4000))
            figures.append([result.estimate(measure).value for measure in OF_CHANCES])
        means = np.mean(figures, axis=0)
        scales = [
            math.sqrt(m * (1 - m)) if is_share(n) else m for n, m in zip(OF_CHANCES, means, strict=True)
        ]
        spreads.append(np.std(figures, axis=0, ddof=1) / scales)
    detail = f"of {len(errors)}; the worst tenth is {100 * np.median(errors):.1f} points out at the median"
    row("Trainings that are not calibrated", errors.count(math.inf), "", 0, False, detail)
    for measure, spread in zip(OF_CHANCES, np.sqrt(np.nanmean(np.square(spreads), axis=0)), strict=True):
        row(f"`{measure}`, learnt again: relative standard deviation", 100 * spread, "%", 3, False)


if __name__ == "__main__":
    heading()
    for part in sys.argv[1:] or ("bot", "experts", "chances"):
        {"bot": bot, "experts": experts, "chances": chances}[part]()
