"""How long each feature takes through each door, on four decks: `python -m benchmarks.doors`.

Everything is compiled first. A command's time is that of its whole process, and a function's that of one
call in a process that is already warm. Run it on an idle machine.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.decks import written
from benchmarks.measuring import balloon, machine
from benchmarks.page import Workshop, workshop_on
from experiments import api

DECKS = ("built-in", "bayou", "drawn", "tenfold")


@dataclass(frozen=True)
class Feature:
    """The same question at each door that has it. `{out}` is a new path."""

    command: str
    function: Callable[[Path, Path], Any] | None = None
    page: Callable[[Workshop], float] | None = None
    is_long: bool = False


FEATURES = {
    "check": Feature("check {deck}", page=lambda page: page.screen("/deck")),
    "replay": Feature(
        "replay --deck {deck} --game 1",
        lambda deck, out: api.replay(1, deck=deck),
        lambda page: page.screen("/game?game=1"),
    ),
    "print": Feature(
        "print --deck {deck} --out {out}.pdf",
        lambda deck, out: api.print(deck=deck, out=out.with_suffix(".pdf")),
        lambda page: page.download("/print/pdf"),
    ),
    "simulate, 2,000 games": Feature(
        "simulate --deck {deck} --games 2000", lambda deck, out: api.simulate(deck=deck, games=2000)
    ),
    "simulate": Feature("simulate --deck {deck}", lambda deck, out: api.simulate(deck=deck)),
    "compare": Feature(
        "compare --deck {deck} --against actions.tir=+2",
        lambda deck, out: api.compare({"actions.tir": "+2"}, deck=deck),
    ),
    "sweep": Feature(
        "sweep --deck {deck} --vary spirit_hp_offset=-2..2 --out {out}",
        lambda deck, out: api.sweep({"spirit_hp_offset": range(-2, 3)}, deck=deck, out=out),
    ),
    "cards": Feature(
        "cards --deck {deck} --players 4",
        lambda deck, out: api.cards(deck=deck, players=4),
        lambda page: page.study("cards", "/cards?players=4"),
    ),
    "audit": Feature(
        "audit --deck {deck} --out {out}",
        lambda deck, out: api.audit(deck=deck, out=out),
        lambda page: page.study("audit"),
        is_long=True,
    ),
    "tune": Feature(
        "tune --deck {deck} --out {out}",
        lambda deck, out: api.tune(deck=deck, out=out),
        lambda page: page.study("tune"),
        is_long=True,
    ),
}

Timing = tuple[str, str]  # a row's name, and its figure


def by_command(deck: Path, features: dict[str, Feature]) -> Iterator[Timing]:
    for name, feature in features.items():
        with tempfile.TemporaryDirectory() as folder:
            done = balloon(*(word.format(deck=deck, out=f"{folder}/out") for word in feature.command.split()))
        yield name, f"{done.seconds:.1f} s, {done.megabytes:.0f} MB"


def by_python(deck: Path, features: dict[str, Feature]) -> Iterator[Timing]:
    for name, feature in features.items():
        if feature.function:
            with tempfile.TemporaryDirectory() as folder:
                start = time.perf_counter()
                feature.function(deck, Path(folder, "out"))
                yield name, f"{time.perf_counter() - start:.2f} s"


def by_page(deck: Path, features: dict[str, Feature]) -> Iterator[Timing]:
    with workshop_on(deck) as page:
        slider = page.slider()
    with workshop_on(deck) as page:
        page.screen("/studies")
        times = {name: feature.page(page) for name, feature in features.items() if feature.page}
        times |= dict(zip(("card said back", "card's first figures"), page.edited_card(), strict=True))
    times |= dict(zip(("slider's first figures", "18 cases within 2 points"), slider, strict=True))
    yield from ((name, f"{seconds:.2f} s") for name, seconds in times.items())


DOORS = {"command": by_command, "python": by_python, "page": by_page}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doors", nargs="+", choices=DOORS, default=list(DOORS))
    parser.add_argument("--decks", nargs="+", choices=DECKS, default=DECKS)
    short = [name for name, feature in FEATURES.items() if not feature.is_long]
    parser.add_argument("--features", nargs="*", choices=FEATURES, default=short)
    parser.add_argument("--seed", type=int, default=int(time.time()) % 10_000, help="of the drawn deck")
    asked = parser.parse_args()
    features = {name: FEATURES[name] for name in asked.features}
    warnings.simplefilter("ignore")  # of stand-ins, and of the totals of the tenfold deck
    with tempfile.TemporaryDirectory() as folder:
        decks = written(Path(folder), asked.seed)
        api.simulate(games=100)
        api.replay(0)
        print(f"{machine()}. The drawn deck has the seed {asked.seed}.\n")
        print(f"| Feature | Door | {' | '.join(asked.decks)} |\n|---|---|{'---|' * len(asked.decks)}")
        for door in asked.doors:
            columns = [dict(DOORS[door](decks[deck], features)) for deck in asked.decks]
            for name in columns[0]:
                print(f"| {name} | {door} | {' | '.join(column[name] for column in columns)} |", flush=True)


if __name__ == "__main__":
    main()
