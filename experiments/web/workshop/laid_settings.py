"""Lays the changed settings over the spreadsheet's. Each is played, or set aside with its reason."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from experiments.decks.editing import cards_by_key
from experiments.language.names import value_name
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.counts import keep_sizes
from experiments.scenario.values import value_in
from experiments.web.workshop.card_settings import owners
from experiments.web.workshop.draft import UNSETTLED, Change, Draft
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.laid_cards import Aside, cards_of
from sim.cards.levers import BLANK
from sim.cards.vocabulary import CardType
from sim.keys import COUNTED, deck_settings, parse_setting
from sim.problems import InputError, Message, at
from sim.settings import PLAYER_COUNTS

# Keys that name a file, or that the page chooses by other means.
_NOT_SETTINGS = ("deck", "seed", *CASE_KEYS)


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
    if key.startswith("bot."):
        return key, scenario.parse(key, given)
    return parse_setting(
        scenario.file.deck, key, given
    )  # a box holds a number, and never a change such as +2


def table_of(scenario: Scenario) -> str:
    """As the page names it: without the labels that a study gives."""
    return ",".join(entrant.file or entrant.name for entrant in scenario.roster.listed)


def setting_in(scenario: Scenario, key: str) -> Any:
    if key == "bots":
        return scenario.roster.typed
    return scenario.settings.get(key) if key == "spirit_hp" else value_in(scenario, key)


def _keeping_totals(scenario: Scenario) -> Scenario | None:
    """With the same counts at every table, as in a box: those that leave most players their hands."""
    for players in reversed(PLAYER_COUNTS):
        with suppress(InputError):
            sheet = {**scenario.file.settings, "players": players}
            return scenario.having(keep_sizes(scenario.file.deck, sheet, scenario.options))
    return None


class LaidSettings:
    """Sorts the changed settings: played, set aside, or now said by the spreadsheet too."""

    def __init__(self, base: Scenario, draft: Draft, folder: Folder) -> None:
        self.base, self._folder, self._keep_size = base, folder, draft.keep_size
        self.changes: dict[str, Change] = dict(draft.settings)
        self.aside: dict[str, Aside] = {}
        self._values: dict[str, Any] = {}
        as_saved = [key for key in sorted(draft.settings, key=lambda key: key != "bots") if self._lay(key)]

        # A value that the spreadsheet has too is still a change if another would move it.
        def is_moved(key: str) -> bool:
            return setting_in(self.played() or self.base, key) != self.changes[key].value

        while key := next(filter(is_moved, as_saved), None):
            self._values[key] = self.changes[key].value
            as_saved.remove(key)
        for key in as_saved:
            del self.changes[key]
        now = self.alone()
        for key in list(self._values):
            if reason := _overridden(now, key):
                self.aside[key] = reason
                del self._values[key]

    def played(self) -> Scenario | None:
        """None if its totals are to be kept, and cannot be."""
        return _keeping_totals(self.alone()) if self._keep_size else self.alone()

    def alone(self) -> Scenario:
        return self.base.having(self._values)

    def _lay(self, key: str) -> bool:
        """Whether the spreadsheet has the same value."""
        change, deck = self.changes[key], self.base.file.deck
        try:
            if key != "bots" and not key.startswith("bot.") and key not in deck_settings(deck):
                raise InputError(_missing(change, self.base))
            value = parsed(self.base, key, change.value, self._folder)[1]
            if key.startswith("card."):
                self.alone().having({key: value}).variant  # noqa: B018 - the card may refuse this number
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
