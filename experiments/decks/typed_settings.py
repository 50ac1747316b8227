"""A setting as it is typed, in an option, a study or a sheet: French names, short keys, signed changes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

from experiments.language import plural, speaking
from experiments.language.names import setting_name
from experiments.language.typed import KEYS, PARAMETERS, READINGS, VALUES, word_key
from experiments.language.typed_numbers import NUMBER, plain_range, plain_signs
from sim.cards.levers import card_keys
from sim.cards.model import Deck
from sim.keys import COUNTED, canonical_key, deck_settings, parse_setting
from sim.problems import InputError, Message, at, fold, nearest, unknown_word
from sim.settings import SETTINGS, Value, spell, whole_number

if TYPE_CHECKING:
    from strategies.roster import BotValue, Roster

RUN_KEYS = ("deck", "bots", "seed")  # options, which may be given as settings too
MAX_SEED = 2**63 - 1
MAX_KEY_LENGTH = 300
_CHANGED = ("actions", "hand", *COUNTED)
_COUNT_OF = re.compile(r"^(?:nombre|nb|cartes?|exemplaires)[ ._-](?:de[ _-]|d['’])?", re.IGNORECASE)
_CARDS = "cartes?|exemplaires?|cards?|cop(?:y|ies)"
_UNIT = re.compile(rf"(?<=[0-9])(?:[.,]0)?(?: ?(?:pv|joueurs|tours|{_CARDS}))?$", re.IGNORECASE)
_MORE, _FEWER = "more|(?:de|en) plus", "fewer|less|(?:de|en) moins"
_IN_WORDS = re.compile(
    rf"([0-9]{{1,9}}) (?:(?:{_CARDS}) )?(?:({_MORE})|{_FEWER})(?: (?:{_CARDS}))?",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"([+-][0-9]{1,9})(?:[.,]0{1,2})?")


def group_named(key: str) -> str:
    """The first word of a key, in English."""
    return KEYS.english(key.strip().partition(".")[0])


def is_bot_key(key: str) -> bool:
    return "." in key and group_named(key) in ("bot", "bots")


def takes_change(key: str) -> bool:
    """Whether a signed number is added to what the deck has."""
    return "." in key and key.partition(".")[0] in _CHANGED


def game_key(deck: Deck, key: str, given: object = None) -> str:
    """A key's usual spelling. `given` tells `esquive=12`, a count, from `esquive=réactive`, a reading."""
    key = key.strip()
    if len(key) > MAX_KEY_LENGTH:
        problem = Message("a key has at most {most} characters.", most=MAX_KEY_LENGTH)
        raise InputError(at(f"{key[:40]}…", problem))
    if "." not in key and group_named(key) in RUN_KEYS:
        return group_named(key)
    with suppress(InputError):
        return canonical_key(deck, key)
    found = list(dict.fromkeys(_meant(deck, key))) or _shown_as(deck, key)
    if len(found) > 1:
        fitting = [usual for usual in found if given and _fits(deck, usual, spell(given)[:200])]
        found = fitting or list(filter(takes_change, found)) or found
    if len(found) > 1:
        raise InputError(at(key, Message("this may mean {keys}: write one of them.", keys=found)))
    if not found and any(f"{fold(_in_english(key))}.".startswith(f"{card}.") for card in card_keys(deck)):
        canonical_key(deck, _in_english(key))  # which says what numbers the card has
    if not found:
        raise InputError(at(Message("Setting"), unknown_word(key, _offered(deck, key))))
    return found[0]


def _fits(deck: Deck, key: str, given: str) -> bool:
    choices = [spell(value) for value in deck_settings(deck)[key].values]
    if choices:
        return any(VALUES.find(word, choices) for word in re.split(r"[,;\[\]']", given) if not word.isdigit())
    return any(map(str.isdigit, given))


def _in_english(key: str) -> str:
    group, rest = group_named(key), key.split(".")[1:]
    if rest and group in ("rules", "card"):
        rest[-1] = (READINGS if group == "rules" else PARAMETERS).english(rest[-1])
    return ".".join([group, *rest])


def _meant(deck: Deck, key: str) -> Iterator[str]:
    spellings = [_in_english(key)]
    if numbered := re.fullmatch(r"(.+?)[ _-]+(?:à )?([0-9])(?: joueurs)?", key):  # PV de l'Esprit à 4 joueurs
        spellings.append(f"{_in_english(numbered[1])}.{numbered[2]}")
    spellings.append(f"rules.{READINGS.english(key)}")
    card = _COUNT_OF.sub("", key)
    if card != key or KEYS.find(key.partition(".")[0]) is None:
        spellings += [f"{group}.{card}" for group in ("actions", *COUNTED)]
    spellings += [key.removesuffix("s") for key in spellings if key.startswith(("actions.", "hand."))]
    known = deck_settings(deck)
    for spelling in spellings:
        try:
            yield canonical_key(deck, spelling)
        except InputError:
            yield from (usual for usual in known if _loosely(usual) == _loosely(spelling))


def _shown_as(deck: Deck, name: str) -> list[str]:
    """What a report calls a setting may be typed back."""
    with speaking("fr"):
        keys = [key for key in deck_settings(deck) if not key.startswith("card.")]
        return [key for key in keys if word_key(setting_name(key, deck)) == word_key(name)]


def _loosely(key: str) -> list[str]:
    return [word_key(part) for part in key.split(".")]


def _offered(deck: Deck, key: str) -> list[str]:
    """The key of which this one is a slip; or else those of its group, or the groups."""
    known, group = deck_settings(deck), group_named(key)
    short = [usual.partition(".")[2] for usual in known if takes_change(usual) or usual.startswith("rules.")]
    french = [name for names in (KEYS, READINGS) for spellings in names.french.values() for name in spellings]
    if longer := [usual for usual in known if usual.startswith(f"{fold(_in_english(key))}.")]:
        return longer
    if guess := nearest(_in_english(key), known) or nearest(key, [*short, *french]):
        return [guess]
    if "." in key and (own := [usual for usual in known if usual.startswith(f"{group}.")]):
        return own
    alone = {*SETTINGS, *RUN_KEYS} - COUNTED.keys()
    return [KEYS.shown(group) + ("" if group in alone else ".…") for group in KEYS.french]


def game_value(deck: Deck, key: str, given: Any, settings: Mapping[str, Any]) -> Value:
    """`key` is in its usual spelling. A change is added to the count in `settings`, or else in the deck."""
    if key == "seed":
        return whole_number(key, given, 0, MAX_SEED)
    setting = deck_settings(deck)[key]
    given = _UNIT.sub("", given[:200]) if setting.bounds and isinstance(given, str) else given
    if takes_change(key) and (change := signed(given)) is not None:
        today = int(settings.get(key, setting.default) or 0)
        if today + change < 0:
            problem = Message("{taken} cannot be taken from {today}.", taken=-change, today=today)
            raise InputError(at(key, problem))
        given = today + change
    elif setting.bounds and isinstance(given, str):
        given = plain_signs(given) if setting.bounds[0] < 0 else _unsigned(key, given)
    try:
        return parse_setting(deck, key, given)[1]
    except InputError:
        if setting.choices:
            return setting.parse(VALUES.parse(key, spell(given), map(spell, setting.values)))
        if word := VALUES.find(spell(given), ["random" if key == "spirit" else "none"]):
            with suppress(InputError):
                return parse_setting(deck, key, word)[1]
        if setting.bounds and is_several(given):
            problem = Message(
                "give one value here. To go through several, use sweep with {@vary} {key}={given}.",
                key=key,
                given=plain_range(given)[:40],
            )
            raise InputError(at(key, problem)) from None
        raise


def signed(given: object) -> int | None:
    """A whole number that is written with its sign, or as `2 de plus`. Python keeps only a minus."""
    if isinstance(given, Real) and not given < 0:
        return None
    if said := _IN_WORDS.fullmatch(" ".join(spell(given)[:40].split())):
        return int(said[1]) if said[2] else -int(said[1])
    match = _SIGNED.fullmatch(plain_signs(spell(given)[:40]))
    return int(match[1]) if match else None


def count_in_words(copies: int) -> str:
    """As we write it in a sheet, where a bare number may be a change that has lost its sign."""
    return plural("{count} card", "{count} cards", copies, count=str(copies))


def count_or_change(number: int, today: int) -> Message:
    """For a bare number in a sheet. A spreadsheet drops the sign of `+2` as it is typed."""
    return Message(
        "this is played as {number} in place of {today}, but a spreadsheet also turns +{number} into "
        "{number}. To keep {number}, write “{count}”. For {total}, write “{number} more”.",
        number=str(number),
        today=today,
        total=today + number,
        count=count_in_words(number),
    )


def refuse_mixed(key: str, numbers: Sequence[object]) -> None:
    """Beside a change, a bare number could be a count or another change. 0 is then no change."""
    changes = [number for number in numbers if signed(number) is not None]
    counts = [number for number in numbers if signed(number) is None and spell(number) != "0"]
    if changes and counts:
        problem = Message(
            "“{change}” is a change and “{count}” a count. Give every number a sign, as in -2,0,+3, or none.",
            change=spell(changes[0])[:20],
            count=spell(counts[0])[:20],
        )
        raise InputError(at(key, problem))


def is_several(given: object) -> bool:
    """Whether this is a range of numbers, or a list of them."""
    several = rf"{NUMBER}\.\..+|[0-9]+(?:(?:, |;| | et )[0-9]{{1,2}}|,[1-9][0-9]?)+"
    return isinstance(given, str) and bool(re.fullmatch(several, plain_range(given[:200].strip())))


def _unsigned(key: str, given: Any) -> Any:
    """Where no number is below zero, a plus sign would only look like a change."""
    if isinstance(given, str) and re.fullmatch(r"\+[0-9.,]+ ?%?", plain_signs(given)):
        raise InputError(takes_no_change(key, given))
    return given


def takes_no_change(key: str, given: str) -> Message:
    problem = Message(
        "write the value itself, not “{given}”. Only card counts and spirit_hp_offset take a change.",
        given=given[:40],
    )
    return at(key, problem)


def is_retired(roster: "Roster", key: str) -> bool:
    """Whether it is `patience`, which files of release 1.0 may name. A plug-in may have one of its own."""
    owner, _dot, name = key.partition(".")[2].partition(".")
    plug_ins = [entrant.label.lower() for entrant in roster.listed if entrant.is_plug_in]
    return is_bot_key(key) and name.strip().lower() == "patience" and owner.strip().lower() not in plug_ins


def retired(key: str) -> Message:
    return at(key[:MAX_KEY_LENGTH], Message("the bots no longer have this setting: remove it."))


def bot_key(roster: "Roster", key: str) -> str:
    """The usual spelling of a key such as `robot.chasseur.erreurs`, for a bot of this table."""
    if is_retired(roster, key):
        raise InputError(retired(key))
    *owner, name = key.strip()[:MAX_KEY_LENGTH].split(".")[1:]
    with suppress(InputError):
        return roster.key_of(".".join(["bot", *owner, name]))
    return roster.key_of(".".join(["bot", *owner, PARAMETERS.english(name)]))


def bot_value(roster: "Roster", deck: Deck, key: str, given: Any) -> "BotValue":
    if not isinstance(given, str):
        return roster.parse_value(key, given, deck)
    text = re.sub(r"(?<=\w) et (?=\w)", "+", plain_signs(given))
    if percent := re.fullmatch(rf"({NUMBER}) ?%", text):
        return roster.parse_value(key, Decimal(percent[1].replace(",", ".")) / 100, deck)
    return roster.parse_value(key, text, deck)
