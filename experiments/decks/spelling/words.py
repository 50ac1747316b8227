"""Every word that a deck file may hold: its French spelling, its English one, then other accepted forms."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Generic, TypeVar

from experiments.language import current
from experiments.language.typed import word_key
from sim.cards import vocabulary
from sim.cards.vocabulary import CardType, Decider, Duration, Link, Operation, Period, Word
from sim.problems import InputError, Message, nearest, unknown_word

T = TypeVar("T")


class Lexicon(Generic[T]):
    """The words of one column. Each entry is "french english synonym…"."""

    def __init__(self, entries: Mapping[T, str]) -> None:
        self.spellings = {value: words.split() for value, words in entries.items()}
        self.meanings = {word_key(word): value for value, words in self.spellings.items() for word in words}

    def find(self, text: str) -> T | None:
        return self.meanings.get(word_key(text))

    def spell(self, value: T) -> str:
        """The usual word in the current language."""
        return self.spellings[value][current() != "fr"]

    def parse(self, text: str, among: Iterable[T] | None = None) -> T:
        """The meaning of a word. For an unknown one, the error offers the words of `among`."""
        value = self.find(text)
        if value is None:
            raise InputError(self.unknown(text, among))
        return value

    def unknown(self, text: str, among: Iterable[T] | None = None) -> Message:
        values = list(self.spellings if among is None else among)
        guess = nearest(text, [word for value in values for word in self.spellings[value][:2]])
        return unknown_word(excerpt(text), [guess] if guess else map(self.spell, values))


def excerpt(text: str) -> str:
    """A cell as a message quotes it: on one line, and short."""
    line = " ".join(text.split())
    return line if len(line) <= 60 else line[:59] + "…"


class Column(Enum):
    NAME = "name"
    TYPE = "type"
    COPIES = "copies"
    TEXT = "text"
    PLAYS_AS = "plays_as"
    CLAUSE = "clause"
    LINK = "link"
    WHEN = "when"
    IF = "if"
    TARGET = "target"
    OPERATION = "operation"
    WHAT = "what"
    VALUE = "value"
    FROM = "from"
    TO = "to"
    DURATION = "duration"
    LIMIT = "limit"
    ANATHEMAS = "anathemas"
    STATION = "station"
    VELOCITY = "velocity"
    RANGE = "range"
    APPROXIMATION = "approximation"


CLAUSE_COLUMNS = tuple(Column)[6:17]  # from LINK to LIMIT
COLUMN_OF_FIELD = {column.value: column for column in Column} | {  # of a Clause
    "conditions": Column.IF,
    "origin": Column.FROM,
    "destination": Column.TO,
}

COLUMNS = Lexicon(
    {
        Column.NAME: "nom name noms names nom_carte card_name",
        Column.TYPE: "type type types type_carte card_type",
        Column.COPIES: "exemplaires copies exemplaire quantité quantités qté qtés qty quantity count "
        "nombre_exemplaires nb_exemplaires nombre_cartes nb_cartes nombre_copies nb_copies number_copies",
        Column.TEXT: "texte text texte_carte texte_imprimé card_text printed_text rules_text",
        Column.PLAYS_AS: "se_joue plays_as se_joue_comme",
        Column.CLAUSE: "clause clause n°_clause numéro_clause clause_number",
        Column.LINK: "lien link enchaînement",
        Column.FROM: "de from depuis",
        Column.TO: "vers to destination",
        Column.VELOCITY: "vélocité velocity",
        Column.RANGE: "portée range",
        Column.APPROXIMATION: "approximation approximation approximatif approximative approximate approx",
        Column.WHEN: "quand when déclencheur trigger",
        Column.IF: "si if condition conditions",
        Column.TARGET: "cible target cibles targets",
        Column.OPERATION: "opération operation opérations op",
        Column.WHAT: "quoi what",
        Column.VALUE: "valeur value valeurs values",
        Column.DURATION: "durée duration",
        Column.LIMIT: "limite limit limites",
        Column.ANATHEMAS: "anathèmes anathemas anathème anathema",
        Column.STATION: "gare station gares stations gare/station gare_ou_station",
    }
)
# Headers that give way when the table also has one of the above for the same column.
LOOSE_COLUMNS = Lexicon(
    {
        Column.NAME: "titre title carte card cartes cards intitulé libellé",
        Column.TYPE: "catégorie category kind",
        Column.COPIES: "nombre nb nbr nbre",
        Column.TEXT: "description description effet effect pouvoir power capacité ability",
        Column.WHEN: "moment timing",
        Column.TARGET: "qui who",
        Column.VALUE: "montant amount",
        Column.ANATHEMAS: "symboles symbols symbole symbol",
    }
)

# What a row describes: a card of some type, or a setting.
SETTING = "setting"
Kind = CardType | str
KINDS: Lexicon[Kind] = Lexicon(
    {
        CardType.ACTION: "Action Action Actions",
        CardType.EFFECT: "Effet Effet Effets effect effects",
        CardType.CHARACTER: "Personnage Personnage Personnages perso persos character characters",
        CardType.PLACE: "Lieu Lieu Lieux place places location locations",
        CardType.SPIRIT: "Esprit Esprit Esprits spirit spirits",
        CardType.RULE: "Règle Règle Règles règle_maison règles_maison rule rules house_rule house_rules",
        SETTING: "Réglage Setting Réglages settings paramètre paramètres parameter parameters",
    }
)

# Columns of the settings sheet that only inform.
SETTING_NOTES = Lexicon({"default": "défaut default", "choices": "choix choices", "meaning": "sens meaning"})

# The first cell of the sheets that teach, which hold no card.
GUIDE_MARKS = Lexicon(
    {
        "help": "Balloon_Rouge_—_aide Balloon_Rouge_—_help",
        "wordings": "Balloon_Rouge_—_formulations Balloon_Rouge_—_wordings",
        "gallery": "Balloon_Rouge_—_galerie Balloon_Rouge_—_gallery",
        "lists": "Balloon_Rouge_—_listes Balloon_Rouge_—_lists",
    }
)

# The title of the sheet of real games, which `calibrate` reads.
PLAYTESTS = Lexicon({"playtests": "Parties Playtests partie playtest games parties_jouées games_played"})

HALT = Lexicon({True: "Station Station", False: "Gare Gare"})  # two ways to say yes
YES_NO = Lexicon({True: "oui yes o y vrai true 1 x ✓ ✔ ☑ gare station", False: "non no n faux false 0 ☐"})

MAY = Lexicon({True: "peut may peux pouvez peuvent facultatif optionnel optional can"})
# Verbs that stand for an operation and a sign.
GAINS = Lexicon(
    {
        -1: "perdre lose perd perdez blesser loses",
        1: "gagner gain gagne gagnez regagner regagnez soigner heal",
    }
)
BESIDE = Lexicon({-1: "avant before juste_avant", 1: "après after juste_après"})
RANGES = Lexicon(
    {
        0: "même_lieu same_place 0 ici",
        1: "voisins neighbours 1 à_portée autour normale",
        2: "partout anywhere 2 illimitée plateau",
    }
)


def _declared(words: type[Word]) -> Lexicon[Any]:
    return Lexicon({word: " ".join(word.spellings) for word in words if word.spellings})


LINKS, DECIDERS, OPERATIONS, DURATIONS, PERIODS = map(_declared, (Link, Decider, Operation, Duration, Period))

WORD_CLASSES: list[type[Word]] = [
    kind for kind in vars(vocabulary).values() if isinstance(kind, type) and issubclass(kind, Word)
]
_MEANINGS: dict[str, list[Word]] = {}
for _word in (word for kind in WORD_CLASSES for word in kind):
    for _key in {*map(word_key, _word.spellings)}:
        _MEANINGS.setdefault(_key, []).append(_word)


def meanings_of(text: str) -> list[Word]:
    """Every word of the language that is spelt so."""
    return _MEANINGS.get(word_key(text[:200]), []) if any(map(str.isalnum, text)) else []


def spell(word: Word) -> str:
    """The usual spelling in the current language."""
    return word.spellings[: 1 + (current() != "fr")][-1] if word.spellings else ""


def is_offered(word: Word) -> bool:
    """Whether lists of choices show it. In a class that has help, one without is the program's own."""
    return bool(word.spellings and (word.help or not any(other.help for other in type(word))))
