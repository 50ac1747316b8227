"""Speed beside an earlier release and OpenSpiel's C++ games: `python -m benchmarks.speed FOLDER [SEED]`.

FOLDER is a checkout of the release, and SEED that of the drawn deck. It needs the `benchmark` extra and an
idle machine. Every contender takes its turn in each round, and a ratio is the median of the rounds' ratios.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pyspiel

from benchmarks.decks import written
from benchmarks.measuring import balloon, machine

ROUNDS = 3
RIVALS = ("hearts", "crazy_eights", "oh_hell", "goofspiel")
RIVAL_GAMES = 5000
BARE = ("--bots", "random", "--set", "effects=none", "characters=none")
# By deck, the games that the release plays. Today's code plays as many, or more where it is much faster.
GAMES = {"built-in": 100_000, "bayou": 10_000, "gallery": 4000, "drawn": 5000}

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


def simulation(*words: object, games: int, workers: int = 1, folder: str | None = None) -> Contender:
    def play() -> Rates:
        options = ("--games", games, "--workers", workers, "--json")
        data = balloon("simulate", *words, *options, folder=folder).data
        return data["decisions"] / data["timing"]["play_seconds"], games / data["timing"]["play_seconds"]

    return play


def first_run(folder: str | None = None) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return balloon("simulate", "--games", 1000, cache=cache, folder=folder).seconds


def race(release: str, decks: dict[str, Path]) -> None:
    races: dict[str, tuple[tuple[object, ...], int]] = {"bare rules, `random`": (BARE, 3 * GAMES["built-in"])}
    races |= {name: (("--deck", decks[name]), games) for name, games in GAMES.items()}
    contenders = {name: rival(name) for name in RIVALS}
    for name, (words, games) in races.items():
        contenders[f"{name}, then"] = simulation(*words, games=games, folder=release)
        contenders[name] = simulation(*words, games=max(games, min(4 * games, GAMES["built-in"])))
    contenders["two"] = simulation("--deck", decks["bayou"], games=8 * GAMES["bayou"], workers=2)
    rounds = [{name: play() for name, play in contenders.items()} for _ in range(ROUNDS)]

    def ratio(name: str, against: str, rate: int = 0) -> float:
        return median(found[name][rate] / found[against][rate] for found in rounds)

    def usual(name: str, rate: int = 0) -> float:
        return median(found[name][rate] for found in rounds)

    fastest = max(RIVALS, key=usual)
    print("| Deck | Games a second | Against the release | Million decisions a second | Against OpenSpiel |")
    print("|---|---|---|---|---|")
    for name in races:
        pace = f"{usual(name, 1):,.0f} | {ratio(name, f'{name}, then', rate=1):.2f}×"
        print(f"| {name} | {pace} | {usual(name) / 1e6:.1f} | {ratio(name, fastest):.1f}× |")
    print(f"\nOpenSpiel's fastest game is {fastest}: {usual(fastest) / 1e6:.2f} million decisions a second.")
    print(f"On bayou, two workers play {ratio('two', 'bayou'):.2f} times as fast as one.")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1], "experiments").is_dir():
        sys.exit("Give the folder of a checkout of the release.")
    seed = int(sys.argv[2]) if sys.argv[2:] else int(time.time()) % 10_000
    print(f"{machine()}. The drawn deck has the seed {seed}.\n")
    with tempfile.TemporaryDirectory() as temporary:
        race(sys.argv[1], written(Path(temporary), seed))
    now, then = first_run(), first_run(sys.argv[1])
    print(f"A first run takes {now:.0f} s, compiling included. The release's takes {then:.0f} s.")
