"""A row for each game, for the questions that no study answers."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from experiments.decks.reading.sheets import inert
from experiments.files import in_icloud, read_file, replace_file
from experiments.running.progress import Progress
from experiments.scenario import Scenario
from experiments.stats.measures import OUTCOMES
from sim.cards.vocabulary import CardType
from sim.jit.records import Array
from sim.problems import InputError, Message, Option, at
from sim.state.codes import NOBODY
from strategies.match import Seated

MOST_ROWS = 1_000_000  # a spreadsheet holds hardly more
_START = b"game,spirit,outcome,winner,turns,"
_TURNS = ("found_on", "killed_on", "first_death_on")
_SEATS = ("leader", "final_blow", "first_holder", "last_holder")


def check_rows(games: int | None) -> None:
    if games and games > MOST_ROWS:
        problem = Message("a row for each game can be had for {most} games at most.", most=MOST_ROWS)
        raise InputError(at(Option("games"), problem))


def check_file(file: Path) -> None:
    """Before any game is played. Only an earlier list of games is replaced."""
    if file.suffix.lower() != ".csv":
        raise InputError(at(Option("each_game"), Message("name a file that ends in .csv.")))
    if not (file.exists() or in_icloud(file)):
        replace_file(file, b"")
        file.unlink()
    elif read_file(file, first=len(_START)) != _START:
        raise InputError(at(file, Message("this file is no list of games, and was left as it is.")))


def write_games(file: Path, scenario: Scenario, games: int, progress: Progress) -> None:
    """As cells.csv is written."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    for columns in each_game(scenario, games, progress, inert):
        writer.writerows([] if text.tell() else [columns])
        writer.writerows(zip(*columns.values(), strict=True))
    replace_file(file, text.getvalue().encode())


def each_game(
    scenario: Scenario, games: int, progress: Progress, written: Callable[[str], str] = str
) -> Iterator[dict[str, Sequence[Any]]]:
    """By column, a few hundred games at a time. None stands for what never happened."""
    seated = Seated(scenario.checked().match)
    progress.begin(games)
    for first, size in seated.batches(0, games):
        progress.stop_if_cancelled()
        columns = {"game": np.arange(first, first + size)}
        columns |= _columns(seated.batch.results.data[:size], scenario, written)
        yield {name: column.tolist() for name, column in columns.items()}
        progress.advance(size)
    progress.end()


def _columns(games: Array, scenario: Scenario, written: Callable[[str], str]) -> dict[str, Array]:
    def named(names: Sequence[str]) -> Array:
        return np.array([*map(written, names), None], object)  # the last is for NOBODY

    def where(happened: Array, values: Array) -> Array:
        return np.where(happened, values.astype(object), np.array(None))

    cards, seats = scenario.variant.deck.cards, range(scenario.variant.players)
    names, bots = named([card.name for card in cards]), named(scenario.roster.labels)
    winner, is_won = games["winner"], games["winner"] != NOBODY
    held = {"bot": bots[games["bot"]], "character": names[games["character"]]}
    held["start"] = names[games["start_place"]]
    effects = np.array([n for n, card in enumerate(cards) if card.type is CardType.EFFECT], int)
    turned = (games["seen"][:, effects // 64] >> effects % 64 & 1).astype(bool)
    columns = {
        "spirit": named([card.id for card in cards])[games["spirit"]],
        "outcome": named(OUTCOMES)[games["outcome"]],
        "winner": where(is_won, winner),
        "turns": games["turns"],
        **{f"winner_{name}": where(is_won, own[range(len(games)), winner]) for name, own in held.items()},
        **{name: where(games[name] > 0, games[name]) for name in _TURNS},
        **{name: where(games[name] != NOBODY, games[name]) for name in _SEATS},
        "prime_changes": games["prime_changes"],
        "cut_short": games["cut"].astype(int),
        "effects": np.array([" | ".join(names[effects[own]]) or None for own in turned], object),
        **{f"{name}_{seat}": own[:, seat] for name, own in held.items() for seat in seats},
    }
    if not scenario.followed:
        return columns
    is_followed = games["lived"] > 0
    return columns | {
        "comeback": where(is_followed & is_won, games["comeback"].astype(int)),
        "lead_changes": where(is_followed, games["lead_changes"]),
        "decided_at": where(is_followed & is_won, (games["decided_on"] / games["turns"].clip(1)).round(2)),
        "hopeless": where(is_followed, (games["hopeless"] / games["lived"].clip(1)).round(3)),
    }
