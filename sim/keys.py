"""Every setting of one deck: those of any game, and those that its cards bring."""

from functools import lru_cache

from sim import limits
from sim.cards.bonuses import bonuses_of
from sim.cards.levers import BLANK, card_keys, levers_of
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import Action, CardType
from sim.problems import InputError, Message, at, fold, unknown_word
from sim.settings import PLAYER_COUNTS, SETTINGS, Setting, Value, action_named

STARTING_HAND = (
    Action.EXORCISM,
    Action.SHOT,
    Action.DODGE,
    Action.EXTRACTION,
    Action.RITUAL,
    Action.RESUPPLY,
)

# Settings that give a card's copies, as `effects.<id>`.
COUNTED = {"effects": CardType.EFFECT, "characters": CardType.CHARACTER}
MOST_COPIES = {
    CardType.ACTION: limits.MAX_ACTIONS,
    CardType.EFFECT: limits.MAX_EFFECTS,
    CardType.CHARACTER: limits.MAX_CHARACTERS,
    CardType.PLACE: limits.MAX_PLACES,
    CardType.SPIRIT: limits.MAX_SPIRITS,
    CardType.RULE: limits.MAX_HOUSE_RULES,
}
HOUSE = "house"  # house.<id>: one of our house rules is played
MOST_DEALT = 20  # of one Action, to each player
_BLANK_OR_NOT = ((False, Message("as printed")), (True, Message("dealt, and does nothing")))
_PLAYED_OR_NOT = ((False, Message("not played")), (True, Message("played")))


def house_keys(deck: Deck) -> dict[str, Card]:
    return {f"{HOUSE}.{card.id}": card for card in deck.house_rules}


def count_keys(deck: Deck) -> dict[str, int]:
    """Every setting that gives a number of copies, with its value in this deck."""
    counts = {f"actions.{name}": copies for name, copies in zip(deck.action_ids, deck.actions, strict=True)}
    for group, card_type in COUNTED.items():
        counts |= {f"{group}.{card.id}": card.copies for card in deck.of_type(card_type)}
    return counts


def hand_keys(deck: Deck) -> dict[str, int]:
    """The printed starting hand, by kind of Action."""
    return {f"hand.{name}": int(kind in STARTING_HAND) for kind, name in enumerate(deck.action_ids)}


@lru_cache(maxsize=16)
def deck_settings(deck: Deck) -> dict[str, Setting]:
    """SETTINGS and the deck's own, whose defaults are what the deck says."""
    own = [
        Setting(key, n, Message("Copies"), (0, MOST_COPIES[COUNTED.get(key.split(".")[0], CardType.ACTION)]))
        for key, n in count_keys(deck).items()
    ]
    for (key, dealt), action in zip(hand_keys(deck).items(), deck.action_names, strict=True):
        said = Message("Copies of {action} dealt to each player.", action=action)
        own.append(Setting(key, dealt, said, (0, MOST_DEALT)))
    for spirit in deck.of_type(CardType.SPIRIT):
        said = Message("Added to the table of PV, for {spirit} alone.", spirit=spirit.name)
        own.append(Setting(f"spirit_hp_offset.{spirit.id}", 0, said, SETTINGS["spirit_hp_offset"].bounds))
        for n in PLAYER_COUNTS:
            said = Message(
                "PV of {spirit} with {n} players, in place of the table's.", spirit=spirit.name, n=n
            )
            own.append(Setting(f"spirit_hp.{spirit.id}.{n}", None, said, SETTINGS["spirit_hp"].bounds))
    own += [Setting(k, v.value, v.name, v.bounds, optional=v.optional) for k, v in levers_of(deck).items()]
    for card, key in zip(deck.cards, card_keys(deck), strict=True):
        said = Message("{card} as a blank card", card=card.name)
        own += [Setting(f"{key}.{BLANK}", False, said, choices=_BLANK_OR_NOT)] if card.clauses else []
        own += [Setting(f"{key}.{kind}", 0, name, bounds) for kind, bounds, name in bonuses_of(card)]
    for key, card in house_keys(deck).items():
        own.append(
            Setting(key, False, Message("House rule “{name}”", name=card.name), choices=_PLAYED_OR_NOT)
        )
    return SETTINGS | {setting.key: setting for setting in own}


def parse_setting(deck: Deck, key: str, given: object) -> tuple[str, Value]:
    """A setting's usual key and its value, from the way a user wrote them."""
    key = canonical_key(deck, key)
    value = (SETTINGS.get(key) or deck_settings(deck)[key]).parse(given)
    if key == "spirit":
        names = ["random", *(card.id for card in deck.of_type(CardType.SPIRIT))]
        value = fold(str(given)) if fold(str(given)) in names else value
        if value not in names:
            raise InputError(at(key, unknown_word(str(given), names)))
    return key, value


def canonical_key(deck: Deck, key: str) -> str:
    group, _, name = key.partition(".")
    group, name = fold(group), fold(name)
    folded = f"{group}.{name}" if name else group
    if folded in SETTINGS or folded in (known := deck_settings(deck)):
        return folded
    if group in ("actions", "hand") and (action := action_named(name)) is not None:
        return f"{group}.{deck.action_ids[action]}"
    spirit, dot, rest = name.partition(".")
    if (in_french := f"{group}.{SETTINGS['spirit'].parse(spirit)}{dot}{rest}") in known:
        return in_french
    card = next((prefix for prefix in card_keys(deck) if f"{folded}.".startswith(f"{prefix}.")), None)
    if card and (numbers := [other for other in known if other.startswith(f"{card}.")]):
        raise InputError(at(key, Message("this card has no such number. It has: {keys}.", keys=numbers)))
    raise InputError(at(Message("Setting"), unknown_word(key, known)))
