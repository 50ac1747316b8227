"""The Parties sheet: one row for each real game. docs/playtests.md describes it."""

from experiments.decks.playtests.game import LoggedGame, parse_playtest
from experiments.decks.playtests.sheet import holds_cards, read_log, read_playtests

__all__ = ["LoggedGame", "holds_cards", "parse_playtest", "read_log", "read_playtests"]
