"""Settings and their values, as a designer calls them. Keys are for commands and JSON alone."""

import re
from collections.abc import Mapping
from typing import Any

from experiments.language import _, number, say
from experiments.language.wording import bot_name, card_label
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.keys import COUNTED, deck_settings
from sim.problems import fold
from sim.settings import spell


def bots_name(typed: str, between: str = " + ") -> str:
    """A table of bots, from the way it is typed."""
    return between.join(map(bot_name, re.split("[,+]", typed)))


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1] or _("built-in")


def setting_name(key: str, deck: Deck) -> str:
    group, *parts = key.split(".")
    if name := _short_names().get(key):
        return name
    if group in ("spirit_hp", "spirit_hp_offset"):
        return _hp_name(group, parts, deck)
    if card := _counted_card(key, deck):
        return _("Copies of {card}", card=card)
    if group == "hand":
        return _("{card} in the starting hand", card=_action(parts[0], deck))
    if group == "bot":
        return _bot_setting_name(*parts)
    setting = deck_settings(deck).get(key)
    return say(setting.help).rstrip(" .?") if setting else key


def value_name(key: str, value: Any, deck: Deck) -> str:
    """`value` is parsed, or as cells.csv gives it."""
    if value is None:
        return _("none") if key.startswith("card.") else _("as printed")
    if key == "spirit":
        return _("drawn at random") if value == "random" else _card(value, deck, CardType.SPIRIT)
    if key in ("deck", "bots"):
        return file_name(value) if key == "deck" else bots_name(value)
    if key == "seed":
        return str(value)
    if key.endswith(".never"):
        return _("none") if value == "none" else " + ".join(_action(word, deck) for word in value.split("+"))
    if setting := deck_settings(deck).get(key):
        for choice, meaning in setting.choices:
            if spell(choice) == spell(value):
                return say(meaning)
    if isinstance(value, int | float):
        decimals = len(f"{value:f}".rstrip("0").partition(".")[2])
        return number(value, f"{'+' * (key.startswith('spirit_hp_offset') or '.bonus.' in key)}{decimals}")
    return spell(value)


def setting_in_words(key: str, value: Any, deck: Deck) -> str:
    if key == "players":
        return _("{n} players", n=value)
    return _("{place}: {problem}", place=setting_name(key, deck), problem=value_name(key, value, deck))


def settings_in_words(settings: Mapping[str, Any], deck: Deck) -> str:
    return _("; ").join(setting_in_words(key, value, deck) for key, value in settings.items())


def change_in_words(key: str, old: Any, new: Any, deck: Deck) -> str:
    before, after = (value_name(key, value, deck) for value in (old, new))
    if card := _counted_card(key, deck):
        return f"{card} " + _("×{after} in place of ×{before}", before=before, after=after)
    if old is None:
        return setting_in_words(key, new, deck)
    if (setting := deck_settings(deck).get(key)) and setting.choices:  # they are clauses, and not nouns
        return _(
            "{name}: {after} (before: {before})", name=setting_name(key, deck), before=before, after=after
        )
    return _("{name}: {after} in place of {before}", name=setting_name(key, deck), before=before, after=after)


def _counted_card(key: str, deck: Deck) -> str:
    """The card whose copies a key gives, if it does."""
    group, _dot, card_id = key.partition(".")
    if group == "actions":
        return _action(card_id, deck)
    return _card(card_id, deck, COUNTED[group]) if card_id and group in COUNTED else ""


def _action(action_id: str, deck: Deck) -> str:
    return dict(zip(deck.action_ids, deck.action_names, strict=True)).get(action_id, action_id)


def _card(card_id: str, deck: Deck, card_type: CardType) -> str:
    cards = (card for card in deck.of_type(card_type) if card.id == fold(card_id))
    return next(map(card_label, cards), card_id)


def _hp_name(group: str, parts: list[str], deck: Deck) -> str:
    """For `spirit_hp.4`, `spirit_hp.<esprit>.4` and `spirit_hp_offset.<esprit>`."""
    if group == "spirit_hp_offset":
        return _("PV added to {spirit}", spirit=_card(parts[0], deck, CardType.SPIRIT))
    if len(parts) == 1:
        return _("The Esprit's PV with {n} players", n=parts[0])
    return _("PV of {spirit} with {n} players", spirit=_card(parts[0], deck, CardType.SPIRIT), n=parts[1])


def _bot_setting_name(label: str, parameter: str) -> str:
    from strategies.tables import STYLES  # it loads numba, which reading a deck must not

    if parameter in STYLES:
        return _(
            "Weight of “{style}” at the table “{table}”", style=bot_name(parameter), table=bot_name(label)
        )
    names = {
        "mistakes": _("Share of mistakes"),
        "never": _("Actions forbidden"),
        "patience": _("Patience"),
        "foresight": _("Foresight"),
        "heal_at": _("PV at which it heals"),
        "dodge_at": _("PV at which it dodges"),
        "fight_at": _("Players left when it fights"),
        "pounce_at": _("Share of the Esprit's PV at which it pounces"),
        "rollouts": _("Rollouts for each decision"),
        "horizon": _("Turns looked ahead"),
        "hunts": _("Strikes the Esprit"),
        "games": _("Games of each training"),
    }
    return f"{names.get(parameter, parameter)} ({bot_name(label)})"


def _short_names() -> dict[str, str]:
    """A setting that is not here goes by its help text."""
    return {
        "players": _("Players"),
        "spirit": "Esprit",
        "deck": _("Deck"),
        "bots": "Bots",
        "seed": _("Seed"),
        "spirit_hp": _("The Esprit's PV"),
        "spirit_hp_offset": _("PV added to the Esprit's"),
        "player_hp": _("Starting PV"),
        "stations": "Gares",
        "max_turns": _("Turn limit"),
        "effects": "Effets",
        "characters": "Personnages",
        "pact": _("Players in a pact"),
        "rules.character": "Personnage",
        "rules.hand_limit": _("Hand limit"),
        "rules.fury_hidden": _("Furie while the Esprit is hidden"),
        "rules.fury_every": "Furie",
        "rules.fury_ties": _("Victims of the Furie in a tie"),
        "rules.exorcism_range": "Exorcisme",
        "rules.dodge": "Esquive",
        "rules.death": _("Death at 0 PV"),
        "rules.final_blow": _("Final blow"),
        "rules.prime": _("Who takes the Prime"),
        "rules.blessing": _("Who receives the Bénédiction"),
        "rules.orphan_prime": _("Prime of a holder with no killer"),
        "rules.escape": _("Escape"),
        "rules.resupply_move": _("Move of a Ravitaillement"),
        "rules.spare_resupply": _("Spare Ravitaillements"),
        "rules.extraction": _("What an Extraction burns"),
        "rules.ritual_after_reveal": _("Rituel once the Esprit is found"),
        "rules.heal_cap": _("Healing"),
        "rules.bandage_roots": _("Who stays put after a Bandage"),
    }
