"""Whatever a sentence names can be clicked: a card, a setting or a version of the game."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from flask import url_for
from markupsafe import Markup, escape

from experiments.decks.editing import card_key, cards_by_key
from experiments.language import _, typeset
from experiments.language.names import setting_name
from experiments.web.desk import state
from experiments.web.wording import option_label
from sim.cards.model import Card, Deck
from sim.keys import deck_settings
from sim.problems import Option

# As a terminal would be told it. A key of one word is only known where it opens a message.
_KEY = r"^[a-z]+(?=\s?:)|[a-z]+(?:[._][\w'-]+)+"


def card_address(key: str) -> str:
    """`key` is the card's in the draft or the spreadsheet."""
    return url_for("editor.show", card=key)


def setting_address(key: str) -> str:
    return url_for("balance.show", knob=key)


def linked(text: str, files: Mapping[str, str] = MappingProxyType({})) -> Markup:
    """`files` gives the addresses of more names. A key or a command gives way to the page's words."""
    if not (versions := state().last_read):
        return escape(typeset(text))
    deck = versions.changed.file.deck
    cards = cards_named(deck, text)
    others = {name: (name, address) for name, address in files.items()} | _screens()
    others |= {
        name: (name, url_for("deck.show", version=name))
        for name in (*state().memory.order, *state().memory.histories)
        if name
    }

    def link(name: str) -> Markup:
        if name in cards:  # only where it is first named
            address = card_address(versions.origins[card_key(cards.pop(name))])
        elif name in others:
            name, address = others[name]
        elif name in deck_settings(deck):
            name, address = setting_name(name, deck), setting_address(name)
        else:
            return escape(name)
        return Markup('<a href="{}">{}</a>').format(address, typeset(name))

    parts = _pattern((*cards, *(name for name in others if name in text)), _KEY).split(text)
    return Markup().join(link(part) if n % 2 else typeset(part) for n, part in enumerate(parts))


def cards_named(deck: Deck, text: str) -> dict[str, Card]:
    """By name, in the order in which the text names them."""
    cards = {card.name: card for card in cards_by_key(deck).values() if card.name in text}
    return {name: cards[name] for name in _pattern(cards).findall(text)} if cards else {}


def _pattern(names: Iterable[str], *patterns: str) -> re.Pattern[str]:
    longest_first = map(re.escape, sorted(names, key=len, reverse=True))
    return re.compile(rf"(?<![\w.-])({'|'.join((*longest_first, *patterns))})(?![\w-])")


def _screens() -> dict[str, tuple[str, str]]:
    """Where a message advises a command, or names a control that is on another screen."""
    studies, targets, table = (
        url_for("studies.listing"),
        option_label(Option("targets")),
        option_label(Option("bots")),
    )
    return {
        "balloon tune": (f"{_('Studies')}\u00a0→\u00a0{_('Tuning')}", f"{studies}#start-tune"),
        "balloon audit": (f"{_('Studies')}\u00a0→\u00a0{_('Audit')}", f"{studies}#start-audit"),
        "balloon train": (f"{_('Studies')}\u00a0→\u00a0{_('Training')}", f"{studies}#start-train"),
        "balloon calibrate": (_("Evenings"), url_for("playtests.show")),
        targets: (targets, setting_address("targets")),
        table: (table, setting_address("bots")),
    }
