"""Speed beside release 1.0 and OpenSpiel's C++ games: `python -m benchmarks.speed FOLDER`.

FOLDER is a checkout of the release. It needs the `benchmark` extra and an idle machine. Every contender
takes its turn in each round, and a ratio is the median of the rounds' ratios.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pyspiel

from benchmarks.measuring import balloon, heading, row
from experiments.decks.gallery import gallery_deck
from experiments.decks.write import write_deck

ROUNDS = 7
FIRST_RUNS = 3
RIVALS = ("hearts", "crazy_eights", "oh_hell", "goofspiel")
RIVAL_GAMES = 10_000
GAMES = 200_000
DEFAULT = "Built-in deck, the default table"
# The options of `simulate`, and the ratio to the release that is aimed at.
RACES = {
    "Bare rules, `random`": (("--bots", "random", "--set", "effects=none", "characters=none"), 1),
    "Built-in deck, `hunter`": (("--bots", "hunter"), 1.15),
    DEFAULT: ((), 1),
}

Rates = tuple[float, float]  # decisions and games a second
Contender = Callable[[], Rates]


def rival(name: str) -> Contender:
    """Players' decisions are counted in a first pass, so that the timed one runs little Python."""
    game = pyspiel.load_game(name)

    def bots() -> list[object]:
        return [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    decisions, players = 0, bots()
    for seed in range(RIVAL_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, players, seed)
        decisions += sum(move.player >= 0 for move in state.full_history())

    def play() -> Rates:
        players, start = bots(), time.perf_counter()
        for seed in range(RIVAL_GAMES):
            pyspiel.evaluate_bots(game.new_initial_state(), players, seed)
        seconds = time.perf_counter() - start
        return decisions / seconds, RIVAL_GAMES / seconds

    return play


def simulation(*words: object, games: int = GAMES, workers: int = 1, folder: str | None = None) -> Contender:
    def play() -> Rates:
        data = balloon(
            "simulate", *words, "--games", games, "--workers", workers, "--json", folder=folder
        ).data
        return data["decisions"] / data["timing"]["play_seconds"], games / data["timing"]["play_seconds"]

    return play


def start_up(release: str, scratch: Path) -> None:
    """Leaves both copies compiled, for the races."""

    def seconds(folder: str | None = None) -> float:
        return balloon("simulate", "--games", 1000, folder=folder).seconds

    firsts = []
    for number in range(FIRST_RUNS):
        os.environ["BALLOON_CACHE_DIR"] = str(scratch / f"cache-{number}")
        firsts.append((seconds(), seconds(release)))
    detail = f"{median(now for now, _ in firsts):.0f} s, and {seconds():.1f} s once compiled"
    row("First run, compiling included", median(now / then for now, then in firsts), "×", 1.5, False, detail)


def race(release: str, scratch: Path) -> None:
    write_deck(gallery := scratch / "gallery.csv", gallery_deck())
    contenders = {name: rival(name) for name in RIVALS}
    for name, (words, _) in RACES.items():
        contenders |= {f"{name}, then": simulation(*words, folder=release), name: simulation(*words)}
    contenders["gallery"] = simulation("--deck", gallery, games=GAMES // 10)
    contenders["two"] = simulation(games=2 * GAMES, workers=2)
    contenders["two, then"] = simulation(games=2 * GAMES, workers=2, folder=release)
    rounds = [{name: play() for name, play in contenders.items()} for _ in range(ROUNDS)]

    def ratio(name: str, against: str, rate: int = 0) -> float:
        return median(found[name][rate] / found[against][rate] for found in rounds)

    def millions(name: str) -> float:
        return median(found[name][0] for found in rounds) / 1e6

    fastest = max(RIVALS, key=millions)
    for name, (_, target) in RACES.items():
        detail = f"{millions(name):.1f} million, {ratio(name, fastest):.1f}× OpenSpiel; "
        detail += f"{ratio(name, f'{name}, then', rate=1):.2f}× in games a second"
        row(name, ratio(name, f"{name}, then"), "×", target, True, detail)
    row("The gallery's cards, against today's built-in deck", ratio("gallery", DEFAULT), "×", 0.5, True)
    before = f"the release: {ratio('two, then', f'{DEFAULT}, then'):.2f}×"
    row("Two workers against one", ratio("two", DEFAULT), "×", 1.7, True, before)
    print(f"\nOpenSpiel's fastest game is {fastest}, at {millions(fastest):.2f} million decisions a second.")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "experiments").is_dir():
        sys.exit("Give the folder of a checkout of the release.")
    heading()
    with tempfile.TemporaryDirectory() as temporary:
        start_up(sys.argv[1], Path(temporary))
        race(sys.argv[1], Path(temporary))
