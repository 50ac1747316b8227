"""The two versions that the page shows: the spreadsheet as it is saved, and the draft laid over it.

What is played, listed and saved all comes from here. Every change is either in `changed` or in `aside`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from experiments.decks.editing import card_key, cards_by_key
from experiments.decks.write import deck_bytes, write_deck
from experiments.decks.writing.playtests import Games
from experiments.files import replace_file
from experiments.language.names import value_name
from experiments.scenario import CASE_KEYS, DeckFile, Scenario
from experiments.scenario.printing import as_printed
from experiments.scenario.values import value_in
from experiments.web.workshop.card_settings import owners
from experiments.web.workshop.draft import UNSETTLED, Change, Draft
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.laid_cards import Aside, cards_of, lay_cards
from sim.cards.levers import BLANK
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.keys import COUNTED, deck_settings, parse_setting
from sim.problems import InputError, Message, at
from sim.settings import PLAYER_COUNTS

# Keys that name a file, or that the page chooses by other means.
_NOT_SETTINGS = ("deck", "seed", *CASE_KEYS)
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
        return {key: value for key, value in self.changed.settings.items() if is_of_bots(key)}

    @property
    def changes_the_game(self) -> bool:
        """And not only who plays it."""
        return self.changed.file is not self.start.file or not all(map(is_of_bots, self.changed.options))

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
        """The changed version, with its settings on its sheet."""
        return replace(self.changed.file, settings=self.changed.settings)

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
    laying = _Settings(replace(start, file=cards.file), draft, folder)
    aside |= {("settings", key): reason for key, reason in laying.aside.items()}
    changed = laying.played()
    if draft.keep_size and (changed := _keeping_totals(changed)).keep_size:
        changed = replace(changed, keep_size=False)
        aside[TOTALS] = Aside((Message("the other cards cannot make room for so many copies."),))
    settled = replace(draft, cards=cards.changes, settings=laying.changes)
    return Versions(folder, settled, start, laying.base, changed, aside, cards.keys)


def with_settings(scenario: Scenario, settings: Mapping[str, Any], folder: Folder) -> Scenario:
    """Settings from the page or the working folder. None of them can name a file that holds code."""
    for key in sorted(settings, key=lambda key: key != "bots"):
        key, value = parsed(scenario, key, settings[key], folder)
        scenario = scenario.with_bots(value) if key == "bots" else scenario.having({key: value})
    return scenario


def parsed(scenario: Scenario, key: str, given: Any, folder: Folder) -> tuple[str, Any]:
    """A setting in its usual spelling, with its value as a draft holds it."""
    if (key := scenario.key_of(key, given)) in _NOT_SETTINGS:
        raise InputError(at(key, Message("this is not a setting of the page.")))
    if key == "bots":
        return key, scenario.with_bots(folder.safe_bots(str(given))).roster.typed
    # A number is what a box holds, and never a change such as a terminal takes.
    return (
        (key, scenario.parse(key, given))
        if key.startswith("bot.")
        else parse_setting(scenario.file.deck, key, given)
    )


def is_of_bots(key: str) -> bool:
    return key == "bots" or key.startswith("bot.")


def table_of(scenario: Scenario) -> str:
    """As the page names it: without the labels that a study gives."""
    return ",".join(entrant.file or entrant.name for entrant in scenario.roster.listed)


def setting_in(scenario: Scenario, key: str) -> Any:
    if key == "bots":
        return scenario.roster.typed
    return scenario.settings.get(key) if key == "spirit_hp" else value_in(scenario, key)


def _keeping_totals(scenario: Scenario) -> Scenario:
    """With the same counts at every table, as in a box: those that leave most players their hands."""
    scenario = replace(scenario, keep_size=True)
    for players in reversed(PLAYER_COUNTS):
        try:
            counts = scenario.having({"players": players}).settings
        except InputError:
            continue
        followed = {k: v for k, v in counts.items() if k != "players" and k not in scenario.options}
        return replace(
            scenario.having({k: v for k, v in followed.items() if scenario.sheet.get(k) != v}),
            keep_size=False,
        )
    return scenario


class _Settings:
    """Sorts the changed settings: played, set aside, or now said by the spreadsheet too."""

    def __init__(self, base: Scenario, draft: Draft, folder: Folder) -> None:
        self.base, self._folder = base, folder
        self.changes: dict[str, Change] = dict(draft.settings)
        self.aside: dict[str, Aside] = {}
        self._values: dict[str, Any] = {}
        as_saved = [key for key in sorted(draft.settings, key=lambda key: key != "bots") if self._lay(key)]

        # A value that the spreadsheet has too is still a change if another would move it.
        def is_moved(key: str) -> bool:
            now = _keeping_totals(self.played()) if draft.keep_size else self.played()
            return not now.keep_size and setting_in(now, key) != self.changes[key].value

        while key := next(filter(is_moved, as_saved), None):
            self._values[key] = self.changes[key].value
            as_saved.remove(key)
        for key in as_saved:
            del self.changes[key]
        now = self.played()
        for key in list(self._values):
            if reason := _overridden(now, key):
                self.aside[key] = reason
                del self._values[key]

    def played(self) -> Scenario:
        return self.base.having(self._values)

    def _lay(self, key: str) -> bool:
        """Whether the spreadsheet has the same value."""
        change, deck = self.changes[key], self.base.file.deck
        try:
            if key != "bots" and not key.startswith("bot.") and key not in deck_settings(deck):
                raise InputError(_missing(change, self.base))
            value = parsed(self.base, key, change.value, self._folder)[1]
            if key.startswith("card."):
                self.played().having({key: value}).variant  # noqa: B018 - the card may refuse this number
        except InputError as error:
            self.aside[key] = Aside(error.messages)
            return False
        saved = setting_in(self.base, key)
        if value != saved and change.was not in (UNSETTLED, saved):
            was, now = (value_name(key, old, deck) for old in (change.was, saved))
            newer = Message("the spreadsheet has gone from “{was}” to “{now}” since.", was=was, now=now)
            self.aside[key] = Aside((newer,), can_insist=True)
            return False
        card = cards_by_key(deck).get(owner.card) if (owner := owners(deck).get(key)) else None
        self.changes[key] = Change(value, saved, card.name if card else "")
        if key == "bots":
            self.base = self.base.with_bots(value)
        elif value != saved:
            self._values[key] = value
        return value == saved


def _missing(change: Change, base: Scenario) -> Message:
    if any(card.name == change.name for card in cards_of(base.file).values()):
        return Message("{card} no longer has this number.", card=change.name)
    return Message("its card is no longer in the deck.")


def _overridden(now: Scenario, key: str) -> Aside | None:
    """Why a setting makes no difference to any game, if it does not."""
    variant, (group, _dot, players) = now.variant, key.partition(".")
    if group in ("spirit_hp", "spirit_hp_offset") and key != "spirit_hp" and variant["spirit_hp"]:
        fixed = Message("every Esprit's PV are fixed at {hp}.", hp=variant["spirit_hp"])
        return Aside((fixed,), True, {"spirit_hp": None})
    spirits = [card for card in now.file.deck.of_type(CardType.SPIRIT) if card.copies]
    if group == "spirit_hp" and all(f"{group}.{card.id}.{players}" in now.settings for card in spirits):
        return Aside((Message("each Esprit has PV of its own at this table."),))
    if not (owner := owners(now.file.deck).get(key)):
        return None
    card = cards_by_key(now.having({"spirit": "random"}).variant.played)[owner.card]
    for group, card_type in COUNTED.items():
        if card.type is card_type and variant[group] == "none":
            return Aside((Message("these cards are left in the box."),), True, {group: "all"})
    if not card.copies and not owner.is_count and card.type is not CardType.ACTION:
        return Aside((Message("{card} has no copy in the deck.", card=card.name),))
    if owner.is_in_rows and not card.clauses and not key.endswith(BLANK):
        return Aside((Message("{card} is played as a blank card.", card=card.name),))
    return None
