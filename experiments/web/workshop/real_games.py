"""The real games: those noted in the page, and in the Parties sheet of each version that it has followed.

A saved version gets a copy of the sheet. The memory's `copied` lists, for each such version, the marks of the
games that it took from each spreadsheet. A game counts once, and one that is corrected or deleted in either
file takes its copy with it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from experiments.decks.playtests import LoggedGame, parse_playtest, read_log
from experiments.decks.playtests.rows import GameRows
from experiments.decks.playtests.sheet import Playtests
from experiments.files import FileBusy, in_icloud
from experiments.web.workshop.folder import OWN, stamp_of
from experiments.web.workshop.laid_cards import cards_of
from experiments.web.workshop.memory import Memory
from experiments.web.workshop.versions import Versions
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at, fold

NOTED = f"{OWN}/parties.csv"  # as `calibrate` reads it


@dataclass(frozen=True)
class RealGame:
    file: str
    rows: GameRows

    @cached_property
    def cells(self) -> dict[str, str]:
        """As one row would hold them."""
        players = {"players": str(len(self.rows.numbers))} if self.rows.numbers[1:] else {}
        return players | {
            key: cell.removesuffix(" 00:00:00") for key, cell in self.rows.cells.items() if cell
        }

    @cached_property
    def mark(self) -> str:
        return mark_of(self.cells)


@dataclass
class RealGames:
    games: list[RealGame] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)  # they name all that is left out
    is_partial: bool = False  # a file is busy

    @property
    def counted(self) -> list[LoggedGame]:
        return [game.rows.game for game in self.games if game.rows.game]

    @property
    def noted(self) -> list[RealGame]:
        return [game for game in self.games if game.file == NOTED]

    @property
    def in_spreadsheets(self) -> list[RealGame]:
        return [game for game in self.games if game.file != NOTED]

    @property
    def marks_by_spreadsheet(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for game in self.in_spreadsheets:
            found.setdefault(game.file, []).append(game.mark)
        return found


def mark_of(cells: Mapping[str, object]) -> str:
    filled = sorted((key, cell) for key, cell in cells.items() if cell)
    return hashlib.sha256(json.dumps(filled).encode()).hexdigest()[:12]


def files_of_games(memory: Memory) -> list[str]:
    """The followed spreadsheet first, since that is where a game would be corrected."""
    versions = dict.fromkeys((memory.deck, *reversed(memory.copied), *reversed(memory.histories)), True)
    return [*(name for name, counts in (versions | memory.logs).items() if name and counts), NOTED]


def real_games(versions: Versions, memory: Memory) -> RealGames:
    found, held = RealGames(), dict[str, list[RealGame]]()
    for name in files_of_games(memory):
        try:
            if (path := versions.folder.inside(name)).exists() or in_icloud(path):
                log = _read(path, str(stamp_of(path)), versions.changed.file.deck)
                held[name] = [RealGame(name, _under_new_names(rows, versions)) for rows in log.rows]
                found.remarks += [it if path.name in str(it) else at(name, it) for it in log.warnings]
        except InputError as error:
            found.is_partial |= isinstance(error, FileBusy)
            found.remarks += [Message("The games of {name} are left out.", name=name), *error.messages[:3]]
    noted, most, counted = held.pop(NOTED, []), _most_of_each(held, memory), Counter[str]()
    for name, games in held.items():
        own, gone = Counter[str](), []
        for game in games:
            own[game.mark] += 1
            if own[game.mark] > most.get(game.mark, len(games)):
                gone.append(str(game.rows.numbers[0]))
            elif own[game.mark] > counted[game.mark]:
                counted[game.mark] += 1
                found.games.append(game)
        if gone:
            copy = Message("rows corrected or deleted in another version are left out: {rows}.", rows=gone)
            found.remarks.append(at(name, copy))
    found.games += noted
    return found


@lru_cache(maxsize=128)
def _read(path: Path, _stamp: str, deck: Deck) -> Playtests:
    return read_log(path, deck)


def _under_new_names(rows: GameRows, versions: Versions) -> GameRows:
    """A game against an Esprit that the page has renamed is still one against it."""
    key = versions.card_keys.get(f"{CardType.SPIRIT.value}.{fold(rows.cells.get('spirit', ''))}")
    if key and rows.problems:
        with suppress(InputError):
            renamed = rows.cells | {"spirit": cards_of(versions.changed.file)[key].name}
            return replace(rows, game=parse_playtest(renamed, versions.changed.file.deck), problems=[])
    return rows


def _most_of_each(held: dict[str, list[RealGame]], memory: Memory) -> dict[str, int]:
    """For each game that has left a file since it was copied, how many like it are still there."""
    counts, most = (
        {name: Counter(game.mark for game in games) for name, games in held.items()},
        dict[str, int](),
    )
    for version, sources in memory.copied.items():
        for source, marks in sources.items():
            for left in (counts[name] for name in (version, source) if name in counts):
                most |= {mark: min(left[mark], most.get(mark, left[mark])) for mark in Counter(marks) - left}
    return most
