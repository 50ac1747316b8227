"""The draft in words: one line for each change, with the values that are played, or why none are."""

from dataclasses import dataclass

from experiments.decks.editing import NAME
from experiments.language import _
from experiments.language.names import change_in_words, setting_in_words, value_name
from experiments.scenario.seating import is_about_bots
from experiments.web.parts.bot_tables import own_table_name, table_name
from experiments.web.parts.links import card_address, setting_address
from experiments.web.workshop.draft import Change
from experiments.web.workshop.laid_cards import Aside
from experiments.web.workshop.laid_settings import setting_in
from experiments.web.workshop.versions import TABLE, TOTALS, Versions
from sim.cards.vocabulary import CardType
from sim.keys import deck_settings


@dataclass(frozen=True)
class Line:
    field: str  # of the Draft; empty for a count that only keeps a total
    key: str
    text: str
    address: str  # where it can be changed
    aside: Aside | None = None


def lines_of(versions: Versions) -> list[Line]:
    draft, aside = versions.draft, versions.aside
    lines = [
        Line("cards", key, _of_card(change), card_address(key), aside.get(("cards", key)))
        for key, change in draft.cards.items()
    ]
    for key, change in draft.settings.items():
        reason = aside.get(("settings", key))
        text = _not_played(versions, key, change) if reason else _played(versions, key)
        lines.append(Line("settings", key, text, setting_address(key), reason))
    lines += [Line("", key, _played(versions, key), setting_address(key)) for key in versions.following]
    others = {TOTALS: (_("Keep the totals"), "actions.tir"), TABLE: (own_table_name(draft.table), "bots")}
    return lines + [
        Line(*which, text, setting_address(key), aside[which])
        for which, (text, key) in others.items()
        if which in aside
    ]


def _of_card(change: Change) -> str:
    if change.value is None:
        return _("Taken out: {name}", name=change.was[NAME])
    if not change.was:
        return _("New card: {name}", name=change.value[NAME])
    if NAME not in change.value:
        return _("Changed card: {name}", name=change.was[NAME])
    names = {"old": change.was[NAME], "new": change.value[NAME]}
    return (
        _("“{old}” becomes “{new}”", **names)
        if len(change.value) == 1
        else _("Changed card: {new}, once {old}", **names)
    )


def _played(versions: Versions, key: str) -> str:
    now = versions.changed
    before, after, deck = setting_in(versions.base, key), setting_in(now, key), now.file.deck
    if key == "bots" and versions.changes_the_game:
        return _("Table, for both versions: {bots}", bots=table_name(after))
    if key == "bots":
        return _("Table: {bots}", bots=table_name(after))
    text = (
        setting_in_words(key, after, deck) if before == after else change_in_words(key, before, after, deck)
    )
    if not key.startswith("spirit_hp."):
        return text
    spirit, _dot, players = key.removeprefix("spirit_hp.").rpartition(".")
    variant = now.having({"players": int(players)}).variant
    spirits = [spirit] if spirit else [card.id for card in deck.of_type(CardType.SPIRIT) if card.copies]
    played = sorted(set(map(variant.hp_of, spirits)))
    return (
        text
        if played == [after]
        else _("{change}; with the other settings, {hp} in play", change=text, hp=played)
    )


def _not_played(versions: Versions, key: str, change: Change) -> str:
    deck = versions.changed.file.deck
    if key == "bots":
        return _("Table: {bots}", bots=table_name(str(change.value)))
    if key in deck_settings(deck) or is_about_bots(key):
        return setting_in_words(key, change.value, deck)
    card = change.name or key.partition(".")[2].partition(".")[0].replace("_", " ").capitalize()
    return _("A setting of {card}: {value}", card=card, value=value_name(key, change.value, deck))
