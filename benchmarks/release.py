"""Speed beside an earlier release, whose checkout is the argument. Needs an idle machine.

The two take turns in each round, and a figure is the median of the rounds' ratios.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measuring import balloon, heading, row
from experiments.decks.gallery import gallery_deck
from experiments.decks.write import write_deck

ROUNDS = 3
GAMES = 300_000  # enough that loading the compiled code and probing the cards count for little
BARE = ("--set", "effects=none", "characters=none")
RACES = (
    ("Bare rules, `random`", ("--bots", "random", *BARE, "--games", GAMES), 1),
    ("Built-in deck, `random`", ("--bots", "random", "--games", GAMES), 0.9),
    ("Built-in deck, `hunter`", ("--bots", "hunter", "--games", GAMES), 1.15),
    ("Built-in deck, the default table", ("--games", GAMES), 1),
)


def rate(*words: object, folder: str | None = None) -> float:
    """Decisions a second on one core."""
    data = balloon("simulate", *words, "--workers", 1, "--json", folder=folder).data
    return float(data["decisions"] / data["timing"]["play_seconds"])


def main(release: str, scratch: Path) -> None:
    heading()
    os.environ["BALLOON_CACHE_DIR"] = str(scratch / "cache")
    today, then = (balloon("simulate", "--games", 1000, folder=folder).seconds for folder in (None, release))
    row("First run, compiling included", today / then, "×", 1.5, False, f"{today:.0f} s")
    for name, words, target in RACES:
        ratio = median(rate(*words) / rate(*words, folder=release) for _ in range(ROUNDS))
        row(name, ratio, "×", target, True)
    write_deck(deck := scratch / "gallery.csv", gallery_deck())
    ratio = median(
        rate("--deck", deck, "--games", GAMES // 10) / rate("--games", GAMES) for _ in range(ROUNDS)
    )
    row("The gallery's cards against the built-in deck, the default table", ratio, "×", 0.5, True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "experiments").is_dir():
        sys.exit("Give the folder of a checkout of the release.")
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
