"""Whatever a sentence names can be clicked: a card, a setting or a version of the game."""

import re
from functools import lru_cache

from flask import url_for
from markupsafe import Markup, escape

from experiments.decks.editing import cards_by_key
from experiments.language import typeset
from experiments.language.names import setting_name
from experiments.web.desk import state
from experiments.web.workshop.versions import Versions
from sim.keys import deck_settings

# As a terminal would be told it. A key of one word is only known where it opens a message.
_KEY = r"^[a-z]+(?=\s?:)|[a-z]+(?:[._][\w'-]+)+"


def card_address(key: str) -> str:
    """`key` is the card's in the draft or the spreadsheet."""
    return url_for("editor.show", card=key)


def setting_address(key: str) -> str:
    return url_for("balance.show", knob=key)


def linked(text: str) -> Markup:
    """A setting's key gives way to its name."""
    if not (versions := state().last_read):
        return escape(typeset(text))
    deck, files = versions.changed.file.deck, (*state().memory.order, *state().memory.histories)
    (pattern, cards), seen = _names_in(versions, files), set[str]()

    def link(name: str) -> Markup:
        if name in cards and name in seen:
            return escape(name)
        seen.add(name)
        if name in cards:
            address = card_address(cards[name])
        elif name in files:
            address = url_for("deck.show", version=name)
        elif name in deck_settings(deck):
            address, name = setting_address(name), setting_name(name, deck)
        else:
            return escape(name)
        return Markup('<a href="{}">{}</a>').format(address, name)

    parts = pattern.split(text)
    return Markup().join(link(part) if n % 2 else typeset(part) for n, part in enumerate(parts))


@lru_cache(maxsize=2)
def _names_in(versions: Versions, files: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    cards = {
        card.name: versions.origins[key] for key, card in cards_by_key(versions.changed.file.deck).items()
    }
    names = map(re.escape, sorted(filter(None, {*cards, *files}), key=len, reverse=True))
    return re.compile(rf"(?<![\w./-])({'|'.join(names)}|{_KEY})(?![\w-])"), cards
