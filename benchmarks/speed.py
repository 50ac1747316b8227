"""Speed beside OpenSpiel's C++ games, in one run. Needs the `benchmark` extra and an idle machine.

Every contender takes its turn in each round, and a figure is the median of the rounds.
"""

import tempfile
import time
from collections.abc import Callable
from statistics import median

import pyspiel

from benchmarks.measuring import balloon, heading, row
from experiments.running.progress import Progress
from experiments.studies.request import Request
from experiments.studies.simulate import simulating
from sim.counting import Measure

ROUNDS = 7
RIVALS = ("hearts", "crazy_eights", "oh_hell", "goofspiel")
RIVAL_GAMES = 10_000
BARE = {"effects": "none", "characters": "none"}

Contender = Callable[[], float]  # plays, and gives its decisions a second


def rival(name: str) -> Contender:
    """Decisions are counted in a first pass, so that the timed one runs as little Python as it can."""
    game = pyspiel.load_game(name)

    def bots() -> list[object]:
        return [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    decisions, players = 0, bots()
    for seed in range(RIVAL_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, players, seed)
        decisions += sum(move.player >= 0 for move in state.full_history())

    def run() -> float:
        players, start = bots(), time.perf_counter()
        for seed in range(RIVAL_GAMES):
            pyspiel.evaluate_bots(game.new_initial_state(), players, seed)
        return decisions / (time.perf_counter() - start)

    return run


def ours(bots: str, settings: dict[str, object], games: int, workers: int = 1) -> Contender:
    """As `simulate` plays, with every measure counted."""
    request = Request(bots=bots, settings=settings, games=games, workers=workers)

    def run() -> float:
        with simulating(request, Progress()) as played:
            return next(played.results())[1].total(Measure.DECISIONS) / played.play_seconds

    return run


def race() -> None:
    contenders = {name: rival(name) for name in RIVALS} | {
        "bare": ours("random", dict(BARE), 100_000),
        "bare, short": ours("random", {**BARE, "players": 4, "spirit": "tranchemoelle"}, 500_000),
        "hunter": ours("hunter", {}, 150_000),
        "mixed": ours("mixed", {}, 150_000),
        "mixed, two": ours("mixed", {}, 300_000, workers=2),
    }
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(ROUNDS)]
    speeds = {name: median(found[name] for found in rounds) for name in contenders}
    fastest = max(RIVALS, key=speeds.__getitem__)
    for name in RIVALS:
        print(f"| OpenSpiel, {name} | {speeds[name] / 1e6:.2f} million decisions a second | | |")
    for name, label, against, target in (
        ("bare", "One core, `random`, no Effets or Personnages", fastest, 14),
        ("bare, short", "The same, 4 players against Tranchemoelle: short games", fastest, 14),
        ("hunter", "One core, full deck, `hunter`", fastest, 3),
        ("mixed", "One core, full deck, `mixed`", fastest, 6),
        ("mixed, two", "Two workers against one", "mixed", 1.8),
    ):
        ratio = median(found[name] / found[against] for found in rounds)
        row(label, ratio, "×", target, True, f"{speeds[name] / 1e6:.1f} million")


def start_up() -> None:
    with tempfile.TemporaryDirectory() as cache:
        first, *later = (balloon("simulate", "--games", 1000, cache=cache).seconds for _ in range(6))
    row("First run, compiling included", first, " s", 45, False)
    row("Later runs of `simulate --games 1000`", median(later), " s", 2, False)
    row("`--help`", median(balloon("--help").seconds for _ in range(5)), " s", 0.5, False)


if __name__ == "__main__":
    heading()
    race()
    start_up()
