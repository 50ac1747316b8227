"""Words for numbers and for conditions, in `si` and `valeur`. Handlers: sim/formulas/quantities.py."""

from typing import Any

from sim.cards.vocabulary.things import Action, Piece
from sim.cards.vocabulary.word import (
    AGO,
    ANY_THINGS,
    SOME_THINGS,
    WHOSE,
    Default,
    Param,
    Pick,
    Sort,
    Word,
    word,
)
from sim.problems import Message

_NUMBER, _TRUTH = Param(Sort.NUMBER), Param(Sort.TRUTH)
_BETWEEN = (Param(Sort.PLACES, Default.OTHER), Param(Sort.PLACES, Default.ME))
_CARDS = (Action, Piece.ANY_ACTION, Piece.NAMED, Piece.SAME)


class Leaf(Word):
    """What is written out, and not looked up: a Term holds its number or its name."""

    NUMBER = word("", sort=Sort.NUMBER)
    ACTION = word("", sort=Sort.THINGS)  # one of the deck's own kinds
    MARKER = word("", sort=Sort.MARKER)
    PLACE = word("", sort=Sort.PLACES)  # a Lieu or an Anathème
    LAST_TURN = word(
        "précédent last_turn tour_précédent dernier_tour previous",
        Message("As an argument: last turn, and not this one."),
        sort=Sort.AGO,
    )


def _truth(spellings: str, help: Message, **traits: object) -> Any:
    return word(spellings, help, sort=Sort.TRUTH, **traits)


class Quantity(Word):
    """A number, or a condition."""

    unit: str  # what a player has so many of
    bounds: tuple[int, int] | None

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"sort": Sort.NUMBER, "unit": "", "bounds": (0, 10**6)}

    HP = word(
        "pv hp vie health life",
        Message("PV; hp(spirit) is the Esprit's. Of several players, their total."),
        takes=(WHOSE,),
        unit="hp",
        bounds=None,
    )
    MISSING_HP = word(
        "pv_manquants missing_hp blessures pv_manquant",
        Message("The PV that a player lacks to be at their maximum."),
        takes=(WHOSE,),
    )
    MAX_HP = word("pv_max max_hp", Message("A player's maximum of PV."), takes=(WHOSE,))
    HAND = word(
        "main hand hand_size cartes_en_main",
        Message("The cards in hand, or those of one kind: hand(Tir)."),
        takes=(WHOSE, ANY_THINGS),
        accepts=_CARDS,
        unit="hand",
    )
    POINTS = word(
        "points points point score",
        Message("The points scored on the Esprit."),
        takes=(WHOSE,),
        unit="points",
    )
    MARKERS = word(
        "marqueurs markers marqueur jetons jeton tokens counters",
        Message("The markers on this card; with a name, those of a player or Lieu: markers(Corruption)."),
        takes=(Param(Sort.ZONE, Default.NONE), Param(Sort.MARKER, Default.NONE)),
    )
    CARDS = word(
        "cartes cards",
        Message("The Action cards in a zone: cards(discards, Tir), cards(turned)."),
        takes=(Param(Sort.ZONE, Default.WHOSE), ANY_THINGS),
        accepts=_CARDS,
    )
    EFFECTS = word(
        "effets effects",
        Message("The lasting Effets on the table, or in front of a player: effects(me)."),
        takes=(Param(Sort.ZONE, Default.NONE),),
    )
    ANATHEMAS = word("anathèmes anathemas", Message("The Anathèmes turned so far."))
    TURN = word("tour turn", Message("The number of the turn."))
    DIE = word(
        "dé die de dice roll",
        Message("A six-sided die, rolled once for all the rows that fire together."),
        takes=(WHOSE,),
        bounds=(1, 6),
    )
    SECOND_DIE = word("second_dé second_die autre_dé deuxième_dé", Message("Another die."), bounds=(1, 6))
    DISTANCE = word(
        "distance distance",
        Message("To a player or Lieu, as for range: 0 on the same Lieu, 1 around it, else 2."),
        takes=_BETWEEN,
    )
    STEPS = word("nombre_pas steps", Message("The same in steps, without diagonals."), takes=_BETWEEN)
    LOST_HP = word(
        "pv_perdus lost_hp dégâts_subis", Message("The PV that a player lost this turn."), takes=(WHOSE, AGO)
    )
    DEALT = word(
        "dégâts_infligés damage_dealt",
        Message("The PV that a player made rivals lose this turn."),
        takes=(WHOSE, AGO),
    )
    AMOUNT = word(
        "montant amount dégâts damage", Message("The size of the event: PV lost or healed, cards drawn.")
    )
    DONE = word("autant as_many même_nombre that_many", Message("How many the row above really did."))
    ALL = word("toutes all tout tous toute toute_main", Message("As a value: as many as there are."))
    CHOSEN = word(
        "au_choix any_number jusqu'à up_to",
        Message("A number that the player picks, from 0: any_number(3) is at most 3."),
        takes=(Param(Sort.NUMBER, Default.NONE),),
        pick=Pick.NUMBER,
    )
    NAMED_KIND = word("")  # what `action_choisie` becomes
    SAME_KIND = word("")  # and `même_carte`
    PRIME = _truth("prime prime bounty a_prime", Message("Holds the Prime."), takes=(WHOSE,))
    REVEALED = _truth("révélé revealed found découvert", Message("The Esprit has been found."))
    ON_STATION = _truth(
        "sur_gare on_station gare station at_station on_gare", Message("Stands on a Gare."), takes=(WHOSE,)
    )
    HOLDS = _truth(
        "a has possède holds have",
        Message("Holds that Action: has(Esquive)."),
        takes=(WHOSE, SOME_THINGS),
        accepts=_CARDS,
    )
    CARD_IS = _truth(
        "carte card carte_est retournée card_is",
        Message(
            "The last card that this clause turned or moved, or the card of its event, is of this kind:"
            " card(Tir)."
        ),
        takes=(SOME_THINGS,),
        accepts=_CARDS,
    )
    PLAYED = _truth(
        "a_joué played joué joue plays",
        Message("Committed that Action this turn: played(Tir), played(Tir, last_turn)."),
        takes=(WHOSE, SOME_THINGS, AGO),
        accepts=_CARDS,
    )
    MOVED = _truth("a_bougé moved bougé déplacé", Message("Changed Lieu this turn."), takes=(WHOSE, AGO))
    IS_ON = _truth(
        "sur on est_sur",
        Message("Stands on one of these Lieux: on(centre), on(lair)."),
        takes=(Param(Sort.PLACES), WHOSE),
    )
    DIAGONAL = _truth(
        "en_diagonale diagonal diagonale",
        Message("That player is on a Lieu diagonally next to mine."),
        takes=_BETWEEN,
    )


def _sign(spellings: str, level: int, *takes: Param, **traits: Any) -> Any:
    return word(spellings, level=level, takes=takes, **traits)


def _comparison(sign: str, opposite: str) -> Any:
    return _sign(sign, 4, _NUMBER, _NUMBER, sort=Sort.TRUTH, opposite=opposite)


_SETS = (Param(Sort.PLAYERS),) * 2  # or two of any other kind of set


class Operator(Word):
    """What joins expressions. One with a `level` is written between them; the higher it is, the tighter."""

    level: int
    opposite: str

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"sort": Sort.NUMBER, "level": 0, "opposite": ""}

    OR = _sign("ou or", 1, _TRUTH, _TRUTH, sort=Sort.TRUTH)
    AND = _sign("et and", 2, _TRUTH, _TRUTH, sort=Sort.TRUTH)
    NOT = _sign("non not pas", 3, _TRUTH, sort=Sort.TRUTH)
    EQUAL = _comparison("=", "DIFFERENT")
    DIFFERENT = _comparison("!=", "EQUAL")
    BELOW = _comparison("<", "AT_LEAST")
    AT_MOST = _comparison("<=", "ABOVE")
    ABOVE = _comparison(">", "AT_MOST")
    AT_LEAST = _comparison(">=", "BELOW")
    IN = _sign("dans in", 4, *_SETS, sort=Sort.TRUTH)
    ADD = _sign("+", 5, _NUMBER, _NUMBER)
    SUBTRACT = _sign("-", 5, _NUMBER, _NUMBER)
    UNION = _sign("+", 5, *_SETS, sort=None)
    EXCEPT = _sign("sauf except hormis", 5, *_SETS, sort=None)
    AMONG = _sign("parmi among", 5, *_SETS, sort=None)
    MULTIPLY = _sign("*", 6, _NUMBER, _NUMBER)
    DIVIDE = _sign("/", 6, _NUMBER, _NUMBER)
    NEGATE = _sign("-", 7, _NUMBER)
    COUNT = word(
        "nombre count",
        Message("How many players, or how many on these Lieux. Their name alone will do: neighbours = 0."),
        takes=_SETS[:1],
    )
    MIN = word("min min minimum", Message("The smaller of two numbers."), takes=(_NUMBER, _NUMBER))
    MAX = word("max max maximum", Message("The larger of two numbers."), takes=(_NUMBER, _NUMBER))
    IF = word("si if", Message("One number or another: if(hp = 1, 2, 1)."), takes=(_TRUTH, _NUMBER, _NUMBER))
    EVEN = word(
        "pair even paire pairs",
        Message("The number is even: even(die), even(turn)."),
        takes=(_NUMBER,),
        sort=Sort.TRUTH,
    )
    ODD = word("impair odd impaire impairs", Message("The number is odd."), takes=(_NUMBER,), sort=Sort.TRUTH)
