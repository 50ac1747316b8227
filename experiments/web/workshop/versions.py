"""The two versions that the page shows: the spreadsheet as it is saved, and the draft laid over it.

What is played, listed and saved all comes from here. Every change is either in `changed` or in `aside`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from experiments.cardtext.context import Names
from experiments.decks.editing import card_key
from experiments.decks.write import deck_bytes, write_deck
from experiments.decks.writing.playtests import Games
from experiments.files import replace_file
from experiments.scenario import DeckFile, Scenario
from experiments.scenario.printing import as_printed
from experiments.scenario.seating import is_about_bots
from experiments.web.workshop.draft import Draft
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.laid_cards import Aside, cards_of, lay_cards
from experiments.web.workshop.laid_settings import LaidSettings, with_settings
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message
from sim.settings import PLAYER_COUNTS

TABLE, TOTALS = ("table", ""), ("keep_size", "")


@dataclass(frozen=True)
class Pair:
    """One case in both versions. `start` is None where that one lacks the Esprit, or cannot be dealt."""

    spirit: Card
    players: int
    start: Scenario | None
    changed: Scenario

    @property
    def key(self) -> str:
        return f"{self.spirit.id}.{self.players}"

    @property
    def scenarios(self) -> list[Scenario]:
        return [] if self.changed.problems() else [self.changed, *([self.start] if self.start else [])]


@dataclass(frozen=True, eq=False)
class Versions:
    folder: Folder
    draft: Draft  # settled: without what the spreadsheet now says too
    start: Scenario
    base: Scenario  # with the changed cards and bots, to which the other settings are made
    changed: Scenario
    aside: dict[tuple[str, str], Aside]  # by field of the draft, and key
    card_keys: dict[str, str]  # of each card in `changed`, by its key in the draft or the spreadsheet

    @cached_property
    def cases(self) -> list[Pair]:
        """A renamed Esprit stands beside what it was."""
        saved, cases, before = cards_of(self.start.file), [], self.start
        if self.changes_the_game:  # a difference never mixes what the bots do with what the cards do
            before = replace(before, options={}).having({"bots": self.changed.roster} | self.of_bots)
        spirits = [card for card in self.changed.file.deck.of_type(CardType.SPIRIT) if card.copies]
        for players, spirit in product(PLAYER_COUNTS, spirits):
            was = saved.get(self.origins[card_key(spirit)])
            start = (
                before.having({"spirit": was.id, "players": players})
                if was and was.type is spirit.type
                else None
            )
            changed = self.changed.having({"spirit": spirit.id, "players": players})
            cases.append(Pair(spirit, players, None if not start or start.problems() else start, changed))
        return cases

    @property
    def of_bots(self) -> dict[str, Any]:
        return {key: value for key, value in self.changed.settings.items() if is_about_bots(key)}

    @property
    def changes_the_game(self) -> bool:
        """And not only who plays it."""
        return self.changed.file is not self.start.file or not all(map(is_about_bots, self.changed.options))

    @property
    def following(self) -> list[str]:
        """The counts that have changed only to keep a total."""
        return [key for key in self.changed.options if key not in (*self.draft.settings, *self.start.options)]

    @cached_property
    def origins(self) -> dict[str, str]:
        """The other way round from `card_keys`."""
        return {now: was for was, now in self.card_keys.items()}

    @cached_property
    def as_file(self) -> DeckFile:
        """The changed version, with its settings on its sheet.

        The players' PV stay the spreadsheet's, since "commence avec 6 PV" is counted from them.
        """
        settings = {key: value for key, value in self.changed.settings.items() if key != "player_hp"}
        saved = {key: value for key, value in self.start.file.settings.items() if key == "player_hp"}
        return replace(self.changed.file, settings=settings | saved)

    @cached_property
    def names(self) -> Names:
        """What its texts are read against."""
        return Names.of(self.as_file.deck, self.as_file.settings.get("player_hp"))

    def having(self, draft: Draft) -> "Versions":
        return versions_of(self.start.file, draft, self.folder)

    def write_cards(self) -> None:
        """Where the changed cards are said to be, if no file holds them yet."""
        file = self.changed.file
        if file is not self.start.file and not (path := self.folder.inside(file.path)).exists():
            replace_file(path, deck_bytes(path, file.deck, file.settings))

    def write(self, path: Path, games: Games) -> list[Message]:
        """The changed version, as a workbook with these real games. Says what that could not hold."""
        saved, left_out = self.changed, []
        if any(entrant.file for entrant in saved.roster.listed):
            others = dict.fromkeys(entrant.typed for entrant in saved.roster.listed if not entrant.file)
            saved = saved.with_bots([*others] or saved.file.bots)
            left_out.append(
                Message("A workbook cannot hold a trained bot, so its table is saved without it.")
            )
        if self.aside:
            left_out.append(Message("The changes that are set aside are not in it."))
        write_deck(path, *as_printed(saved), games=games)
        return left_out


def versions_of(file: DeckFile, draft: Draft, folder: Folder) -> Versions:
    start, cards = Scenario.build(file, seed=draft.seed), lay_cards(file, draft.cards)
    aside = {("cards", key): reason for key, reason in cards.aside.items()}
    try:
        start = with_settings(start, draft.table, folder)
    except InputError as error:
        aside[TABLE] = Aside(error.messages)
    laying = LaidSettings(replace(start, file=cards.file), draft, folder)
    aside |= {("settings", key): reason for key, reason in laying.aside.items()}
    if not (changed := laying.played()):
        changed = laying.alone()
        aside[TOTALS] = Aside((Message("the other cards cannot make room for so many copies."),))
    settled = replace(draft, cards=cards.changes, settings=laying.changes)
    return Versions(folder, settled, start, laying.base, changed, aside, cards.keys)
