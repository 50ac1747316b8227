"""The real games: those of the spreadsheet's Parties sheet, and those noted in the page."""

from collections.abc import Sequence

from experiments.decks.playtests import LoggedGame, playtests_csv, read_log, read_playtests
from experiments.web.workshop.folder import Folder, write
from sim.cards.model import Deck

FILE = "parties.csv"  # as `calibrate` reads it


def noted_games(folder: Folder, deck: Deck) -> list[LoggedGame]:
    return read_playtests(folder.own(FILE), deck).games if folder.own(FILE).exists() else []


def save_noted_games(folder: Folder, deck: Deck, games: Sequence[LoggedGame]) -> None:
    write(folder.own(FILE), playtests_csv(games, deck))


def spreadsheet_games(folder: Folder, name: str, deck: Deck) -> list[LoggedGame]:
    path = folder.inside(name)
    return read_playtests(path, deck).games if name and read_log(path, deck).columns else []
