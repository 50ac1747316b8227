"""Every reading of the rules and every lever, declared once with its help text and limits."""

import re
from dataclasses import dataclass

from sim import limits
from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.problems import InputError, Message, at, fold, unknown_word

Value = int | str | bool | None


@dataclass(frozen=True)
class Setting:
    """A whole number within `bounds`, one of `choices`, or (with neither) a name."""

    key: str
    default: Value
    help: Message
    bounds: tuple[int, int] | None = None
    choices: tuple[tuple[Value, Message], ...] = ()
    optional: bool = False  # it may be unset, as it may whenever it has no default

    @property
    def values(self) -> list[Value]:
        return [value for value, _ in self.choices]

    @property
    def field(self) -> str:
        """Its name in the compiled rules."""
        return self.key.removeprefix("rules.")

    def parse(self, given: object) -> Value:
        """The value that a user's text, cell or Python object stands for."""
        word = fold(spell(given))
        if (self.optional or self.default is None) and word == "none":
            return None
        if self.bounds:
            return whole_number(self.key, given, *self.bounds)
        if not self.choices:
            return _ENGLISH_SPIRITS.get(word, word)
        spelt = {spell(value): value for value in self.values}
        if word not in spelt:
            raise InputError(at(self.key, unknown_word(str(given), spelt)))
        return spelt[word]


_ENGLISH_SPIRITS = {"bladeclaw": "tranchemoelle", "taintsnake": "languenoire", "cavetooth": "voracharnel"}
_ZEROS = {"k": 3, "mille": 3, "m": 6, "million": 6, "millions": 6, **{f"e{n}": n for n in range(10)}}


def spell(value: object) -> str:
    """A value as it is typed after `KEY=`."""
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to write out a huge one
        return "∞"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def whole_number(place: object, given: object, low: int, high: int) -> int:
    """`10 000`, `10k` and `1,5 million` are whole numbers. So is `10.000`, where millions are allowed."""
    text = spell(given).strip().replace("−", "-")
    marks = r"[\s_'.,]" if high > 10**6 else r"[\s_']"
    short = re.fullmatch(r"([0-9]{1,9})(?:[.,]([0-9]{1,2}))?\s?([a-z]+[0-9]?)", text.lower())
    if re.fullmatch(rf"[1-9][0-9]{{0,2}}({marks}[0-9]{{3}})+", text):
        text = re.sub(marks, "", text)
    elif short and _ZEROS.get(short[3], -1) >= len(short[2] or ""):
        text = short[1] + (short[2] or "").ljust(_ZEROS[short[3]], "0")
    if not re.fullmatch(r"[+-]?[0-9]{1,20}", text) or not low <= int(text) <= high:
        problem = Message(
            "“{given}” is not a whole number from {low} to {high}.", given=text[:40], low=low, high=high
        )
        raise InputError(at(place, problem))
    return int(text)


def _reading(name: str, question: Message, *choices: tuple[Value, Message]) -> Setting:
    return Setting(f"rules.{name}", choices[0][0], question, choices=choices)


# Where the rulebook can be read in several ways. The first choice is the default.
READINGS = (
    _reading(
        "fury_every",
        Message("How often does the Furie strike?"),
        ("turn", Message("every turn")),
        ("round", Message("on turn 1, then each time the Pièce damnée has gone round the table")),
    ),
    _reading(
        "fury_ties",
        Message("Whom does the Furie strike when three or more players tie?"),
        ("all", Message("all of them")),
        ("first_two", Message("the first two in priority")),
    ),
    _reading(
        "exorcism_range",
        Message("From where can an Exorcisme hit the Esprit?"),
        ("same", Message("only from the Esprit's Lieu")),
        ("adjacent", Message("from its Lieu or any around it")),
    ),
    _reading(
        "dodge",
        Message("When is an Esquive played?"),
        ("committed", Message("only as the card of the turn")),
        ("reactive", Message("also from the hand, in answer to a Tir")),
    ),
    _reading(
        "death",
        Message("When does a player at 0 PV die?"),
        ("at_once", Message("at once")),
        ("end_of_turn", Message("just before the moves, so a Bandage can save them")),
    ),
    _reading(
        "final_blow",
        Message("How many points does the final blow give in all?"),
        (2, Message("2 points")),
        (3, Message("3 points: 2 on top of the hit's 1")),
    ),
    _reading(
        "prime",
        Message("Who takes the Prime when the Esprit dies?"),
        ("most_points", Message("the player with most points")),
        ("killer", Message("the player who dealt the final blow")),
    ),
    _reading(
        "blessing",
        Message("Who receives the Bénédiction?"),
        ("prime_winner", Message("the player who takes the Prime")),
        ("killer", Message("the player who dealt the final blow")),
        ("finder", Message("the player whose Rituel found the Esprit, if alive")),
    ),
    _reading(
        "orphan_prime",
        Message("What becomes of the Prime when its holder dies with no killer?"),
        ("drops", Message("it drops on their Lieu")),
        ("runner_up", Message("it goes to the living player with most points")),
        ("lost", Message("it is lost")),
    ),
    _reading(
        "escape",
        Message("When is an escape checked?"),
        ("after_move", Message("after the moves")),
        ("before_move", Message("before the moves")),
    ),
    _reading(
        "resupply_move",
        Message("How does a Ravitaillement move its player?"),
        ("step", Message("one step, on top of the turn's move")),
        ("anywhere", Message("to any other Lieu")),
        ("instead", Message("one step, in place of the turn's move")),
    ),
    _reading(
        "spare_resupply",
        Message("What becomes of the Ravitaillements that are not dealt?"),
        ("shuffled", Message("they are shuffled into the pile")),
        ("removed", Message("they go back in the box")),
    ),
    _reading(
        "extraction",
        Message("What can an Extraction burn?"),
        ("lasting", Message("only a lasting Effet on the table")),
        ("next_effect", Message("also the top card of the Effet pile")),
    ),
    _reading(
        "ritual_after_reveal",
        Message("What does a Rituel do once the Esprit is found?"),
        ("effect_only", Message("it still turns an Effet")),
        ("nothing", Message("nothing")),
    ),
    _reading(
        "heal_cap",
        Message("Does healing stop at the starting PV?"),
        (True, Message("it stops at the starting PV")),
        (False, Message("it has no ceiling")),
    ),
    _reading(
        "bandage_roots",
        Message("Who cannot move after a Bandage?"),
        ("healer", Message("whoever played it")),
        ("self_heal", Message("only a player who healed themself")),
    ),
    _reading(
        "character",
        Message("Which of their two Personnages does a player reveal?"),
        ("random", Message("either, at random")),
        ("chosen", Message("the one that they choose")),
    ),
)

_ALL_OR_NONE = (("all", Message("played")), ("none", Message("left in the box")))
PLAYER_COUNTS = range(limits.MIN_PLAYERS, limits.SEATS + 1)

# Changes that a designer may try. The defaults are the printed game.
LEVERS = (
    Setting("players", 5, Message("Number of players."), (limits.MIN_PLAYERS, limits.SEATS)),
    Setting("spirit", "random", Message("The Esprit's name, or random to draw one for each game.")),
    Setting("spirit_hp", None, Message("The Esprit's PV, in place of the table and its offset."), (1, 999)),
    *(
        Setting(f"spirit_hp.{n}", 4 * n - 1, Message("The Esprit's PV with {n} players.", n=n), (1, 999))
        for n in PLAYER_COUNTS
    ),
    Setting("spirit_hp_offset", 0, Message("Added to the table of the Esprit's PV."), (-998, 998)),
    Setting("player_hp", 4, Message("Each player's starting PV."), (1, 99)),
    Setting(
        "stations",
        None,
        Message("How many Lieux are Gares, drawn before each game, in place of the printed ones."),
        (1, limits.MAX_PLACES),
    ),
    Setting(
        "max_turns", 100, Message("Turns after which a game stops with no winner."), (1, limits.MAX_TURNS)
    ),
    Setting("effects", "all", Message("Whether the Effets are played."), choices=_ALL_OR_NONE),
    Setting("characters", "all", Message("Whether the Personnages are played."), choices=_ALL_OR_NONE),
    Setting(
        "pact",
        0,
        Message("Players, drawn for each game, who hold a pact until a Prime appears; 0 for none."),
        (0, limits.SEATS - 1),
    ),
    Setting(
        "rules.hand_limit",
        0,
        Message("Cards that a player may keep before the moves; 0 for no limit."),
        (0, 999),
    ),
    Setting(
        "rules.fury_hidden",
        True,
        Message("Does the Furie strike while the Esprit is hidden?"),
        choices=(
            (True, Message("it strikes, found or not")),
            (False, Message("not until the Esprit is found")),
        ),
    ),
)

SETTINGS = {setting.key: setting for setting in (*LEVERS, *READINGS)}

ACTION_IDS = tuple(fold(name) for name in ACTION_NAMES)
_ACTION_WORDS = {fold(word): action for action in Action for word in action.spellings}


def action_named(name: str) -> Action | None:
    """The Action with this French or English name."""
    return _ACTION_WORDS.get(fold(name))


def reading(key: str, choice: Value) -> int:
    """The number under which the compiled rules hold one choice of a setting."""
    return SETTINGS[f"rules.{key}"].values.index(choice)
