"""Every word that a deck file may hold: its French spelling, its English one, then other accepted forms."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Generic, TypeVar

from experiments.language import current
from sim.cards.meaning import ACTIONS
from sim.cards.vocabulary import (
    ACTION_NAMES,
    About,
    CardType,
    Duration,
    Operation,
    Period,
    Quantity,
    Stat,
    Target,
    Thing,
    When,
)
from sim.problems import InputError, Message, fold, nearest, unknown_word

T = TypeVar("T")

_ARTICLES = frozenset(("le", "la", "les", "l", "de", "du", "des", "d", "un", "une", "the", "of"))


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """The form in which words are looked up: folded, without hyphens or articles."""
    parts = [part for part in re.split(r"[_'\-‐‑]", fold(text)) if part]
    return "_".join([part for part in parts if part not in _ARTICLES] or parts)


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
    CLAUSE = "clause"
    WHEN = "when"
    IF = "if"
    TARGET = "target"
    OPERATION = "operation"
    WHAT = "what"
    VALUE = "value"
    DURATION = "duration"
    LIMIT = "limit"
    ANATHEMAS = "anathemas"
    STATION = "station"


CLAUSE_COLUMNS = (
    Column.WHEN,
    Column.IF,
    Column.TARGET,
    Column.OPERATION,
    Column.WHAT,
    Column.VALUE,
    Column.DURATION,
    Column.LIMIT,
)

COLUMNS = Lexicon(
    {
        Column.NAME: "nom name noms names nom_carte card_name",
        Column.TYPE: "type type types type_carte card_type",
        Column.COPIES: "exemplaires copies exemplaire quantité quantités qté qtés qty quantity count "
        "nombre_exemplaires nb_exemplaires nombre_cartes nb_cartes nombre_copies nb_copies number_copies",
        Column.TEXT: "texte text texte_carte texte_imprimé card_text printed_text rules_text",
        Column.CLAUSE: "clause clause n°_clause numéro_clause clause_number",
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
        "lists": "Balloon_Rouge_—_listes Balloon_Rouge_—_lists",
    }
)

YES_NO = Lexicon({True: "oui yes o y vrai true 1 x ✓ ✔ ☑ gare station", False: "non no n faux false 0 ☐"})

WHENS = Lexicon(
    {
        When.NOW: "immédiat immediate immédiate immédiatement immediately now",
        When.ALWAYS: "permanent permanent permanente toujours always passive passif",
        When.SET_UP: "mise_en_place setup set_up début_partie game_start start_game",
        When.TURN_START: "début_tour turn_start start_turn beginning_turn",
        When.TURN_END: "fin_tour turn_end end_turn",
        When.PLAYS: "joue plays jouer play played on_play",
        When.SUFFERS: "subit suffers subir reçoit suffer takes take receives receive hit_by",
        When.INFLICTS: "inflige inflicts infliger inflict deals deal hits",
        When.DEATH: "mort death meurt dies on_death",
        When.REVEAL: "révélation reveal revealed found",
        When.FURY: "furie fury",
        When.BLESSING: "bénédiction blessing",
        When.HORDE: "horde horde",
    }
)

THINGS = Lexicon(
    {
        **{
            action: f"{name} {name} {name}s {action.name} {action.name}s"
            for action, name in zip(ACTIONS, ACTION_NAMES, strict=True)
        },
        Thing.SHOT: "Tir Tir Tirs shot shots shoot",
        Thing.ROULETTE: "Roulette Roulette Roulettes roulette_russe russian_roulette",
        Thing.FURY: "Furie Furie fury",
        Thing.DAMAGE: "dégât damage dégâts",
        Thing.DEATH: "mort death",
        Thing.MOVE: "déplacement move déplacements moves movement moving",
        Thing.ANY_ACTION: "toute_action any_action toutes_actions all_actions every_action",
        Thing.HORDE: "Horde Horde",
        Thing.ANATHEMA: "Anathème Anathème anathema",
        Thing.HP: "pv hp vie points_vie health life hit_points",
        Thing.HAND: "main hand mains cartes hands cards",
        Thing.POINTS: "points points point score",
        Thing.PLACE: "lieu place lieux location position",
        Thing.ME: "moi me soi self myself owner",
        Thing.RIVAL: "rival rival autre adversaire other opponent",
        Thing.ANYWHERE: "partout anywhere",
    }
)

QUANTITIES = Lexicon(
    {
        Quantity.HP: "pv hp vie health life",
        Quantity.HAND: "main hand cartes cards hand_size",
        Quantity.POINTS: "points points point score",
        Quantity.NEIGHBOURS: "voisins neighbours voisin neighbors",
        Quantity.TURN: "tour turn",
        Quantity.DIE: "dé die d6 dice roll",
        Quantity.PRIME: "prime prime bounty",
        Quantity.REVEALED: "révélé revealed found",
        Quantity.ON_STATION: "sur_gare on_station gare station at_station on_gare",
        Quantity.HOLDS: "a has possède holds have",
    }
)

ABOUTS = Lexicon({About.ME: "moi me self my", About.TARGET: "cible target"})

TARGETS = Lexicon(
    {
        Target.ME: "moi me soi moi_même self myself owner",
        Target.CHOSEN: "choisi chosen choisie au_choix choice choose",
        Target.ALL: "tous all tout_le_monde tous_joueurs everyone everybody all_players",
        Target.OTHERS: "autres others tous_autres rivaux rivals opponents all_others",
        Target.NEIGHBOURS: "voisins neighbours neighbors in_range à_portée",
        Target.SAME_PLACE: "même_lieu same_place same_lieu same_location",
        Target.RANDOM_PLACE: "lieu_au_hasard random_place lieu_aléatoire random_lieu random_location",
        Target.MOST: "plus most max highest",
        Target.LEAST: "moins least min lowest fewest",
        Target.SOURCE: "source source",
        Target.SUBJECT: "concerné subject concerned affected",
        Target.HOLDER: "porteur holder porteur_prime prime_holder bearer carrier",
        Target.SPIRIT: "esprit spirit",
        Target.VICTIMS: "victimes victims victime victim",
    }
)

OPERATIONS = Lexicon(
    {
        Operation.HP: "pv hp vie health life",
        Operation.POINTS: "points points point score",
        Operation.DRAW: "piocher draw pioche piochez draws",
        Operation.DISCARD: "défausser discard défaussez défausse discards",
        Operation.STEAL: "voler steal vole volez steals",
        Operation.RECOVER: "récupérer recover récupère récupérez retrieve",
        Operation.MOVE: "déplacer move déplace déplacez",
        Operation.SWAP: "échanger swap échange échangez exchange",
        Operation.TRIGGER: "déclencher trigger déclenche déclenchez",
        Operation.MODIFY: "modifier modify modifie change",
        Operation.FORBID: "interdire forbid interdit ban prohibit",
        Operation.CANCEL: "annuler cancel annule annulez negate",
    }
)

STATS = Lexicon(
    {
        Stat.DAMAGE: "dégâts damage dégât",
        Stat.RANGE: "portée range",
        Stat.VELOCITY: "vélocité velocity vitesse speed",
        Stat.HEAL: "soin healing soins heal",
        Stat.DRAW: "pioche draw draws",
        Stat.STEPS: "pas steps step",
        Stat.MAX_HP: "pv_max max_hp hp_max max_pv",
        Stat.MAX_HAND: "main_max max_hand hand_max hand_limit limite_main",
    }
)

DURATIONS = Lexicon(
    {
        Duration.INSTANT: "instant instant instantané instantanée",
        Duration.ROUND: "tour_de_table round 1_tour_table 1_round one_round",
        Duration.UNTIL_BURNT: "extraction until_burnt until_burned burnt until_extraction jusqu'à_extraction",
        Duration.GAME: "partie game toute_partie whole_game all_game",
    }
)

PERIODS = Lexicon({Period.TURN: "tour turn tours turns", Period.GAME: "partie game"})
