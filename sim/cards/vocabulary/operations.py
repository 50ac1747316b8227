"""Column `opération`. Each has a handler of its name in sim/engine/operations.py."""

from typing import Any

from sim.cards.vocabulary.sets import Zone
from sim.cards.vocabulary.standing import Ban, Duty, Order, Permission, Stat
from sim.cards.vocabulary.things import Action, Blow, Happening, Holding, Manner, Piece
from sim.cards.vocabulary.word import Sort, Word, word
from sim.problems import Message

_ACTIONS = (Action, Piece.ANY_ACTION, Piece.NAMED)
_CARDS = (*_ACTIONS, Piece.EFFECT, Piece.THIS, Manner)
_TOKENS = (Piece.PRIME, Piece.COIN)


def _moves(spellings: str, help: Message, origin: Zone, to: Zone, **traits: object) -> Any:
    """An operation that takes cards from one zone to another: these, unless the row names others."""
    usual = {"accepts": _CARDS, "unit": "cards", "repeats": True, "goes_to": Sort.ZONE}
    return word(spellings, help, route=(origin, to), **usual | traits)


def _standing(spellings: str, help: Message, *accepts: object, **traits: object) -> Any:
    return word(spellings, help, accepts=accepts, stands=True, together=True, needs_what=True, **traits)


class Operation(Word):
    worth: int  # to its target: 1 good, -1 bad, 0 it depends; for one that is `signed`, of a gain
    unit: str  # what its value counts; with none it takes no value
    signed: bool
    needs_what: bool
    mine: bool  # the card's player does it to the target
    aims: bool  # it has a target
    stands: bool  # it is a state of affairs, and not an event
    together: bool  # one call of the handler deals with all the targets
    repeats: bool  # one call of the handler does one of its value
    route: tuple[Zone, Zone] | None
    goes_to: Sort | None  # what the column `vers` holds

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        flags = dict.fromkeys(("signed", "needs_what", "mine", "stands", "together", "repeats"), False)
        return flags | {"worth": 0, "unit": "", "aims": True, "route": None, "goes_to": None}

    HP = word(
        "pv hp vie health life",
        Message("The target gains PV, or loses them if the value is negative."),
        worth=1,
        unit="hp",
        signed=True,
        together=True,
    )
    POINTS = word(
        "points points point score",
        Message("The target gains or loses points."),
        worth=1,
        unit="points",
        signed=True,
    )
    MARK = word(
        "marqueur marker marqueurs marquer jeton jetons token",
        Message(
            "Adds or removes markers: on this card or, with a name in “what”, on the target or the Lieu"
            " in “to”."
        ),
        unit="markers",
        signed=True,
        goes_to=Sort.ZONE,
    )
    DRAW = _moves(
        "piocher draw pioche piochez draws", Message("The target draws cards."), Zone.PILE, Zone.HAND, worth=1
    )
    DISCARD = _moves(
        "défausser discard défaussez défausse discards",
        Message("The target discards cards of their choice, or of the Action named."),
        Zone.HAND,
        Zone.DISCARDS,
        worth=-1,
    )
    RECOVER = _moves(
        "récupérer recover récupère récupérez reprendre garder retrieve keep",
        Message("The target takes cards of their choice from the discards, or from another zone."),
        Zone.DISCARDS,
        Zone.HAND,
        worth=1,
        accepts=(*_CARDS, Piece.COIN),
    )
    STEAL = _moves(
        "voler steal vole volez steals",
        Message("The card's player takes cards from the target at random, or an Effet, or the Prime."),
        Zone.HAND,
        Zone.HAND,
        worth=-1,
        mine=True,
        accepts=(*_CARDS, *_TOKENS),
    )
    GIVE = _moves(
        "donner give donne donnez passer gives pass",
        Message("The card's player gives the target cards of their choice, or this card."),
        Zone.HAND,
        Zone.HAND,
        mine=True,
        accepts=(*_CARDS, *_TOKENS),
    )
    PUT = _moves(
        "placer put poser mettre remettre transférer place transfer",
        Message("The target moves cards of their choice from any zone to any other."),
        Zone.HAND,
        Zone.NONE,
        accepts=(*_CARDS, Piece.ANATHEMA, *_TOKENS),
    )
    TURN_UP = _moves(
        "retourner turn_up révéler dévoiler reveal flip",
        Message("The target turns up the top cards of a pile, for all to see."),
        Zone.PILE,
        Zone.ASIDE,
    )
    LOOK = _moves(
        "regarder look regarde regardez voir consulter peek",
        Message(
            "The card's player looks at the target's hand. With the target “me”, or a pile in “from”, "
            "the target looks at its top cards."
        ),
        Zone.PILE,
        Zone.ASIDE,
        worth=-1,
        accepts=(Piece.ANY_ACTION, Piece.EFFECT, Piece.ANATHEMA),
        goes_to=None,
    )
    SHOW = word(
        "montrer show montre montrez shows",
        Message("The target shows everyone their hand, or a card of the kind named, or one at random."),
        accepts=(*_ACTIONS, Manner.RANDOM),
        worth=-1,
        unit="cards",
    )
    BURN = _moves(
        "brûler burn brûle brûlez burns",
        Message("The target burns lasting Effets of their choice, or this card."),
        Zone.TABLE,
        Zone.DISCARDS,
        worth=1,
        accepts=(Piece.EFFECT, Piece.THIS, Piece.ANATHEMA, Manner),
        goes_to=None,
    )
    PLAY = _moves(
        "jouer play joue jouez appliquer plays apply",
        Message(
            "The target plays an Action at once: a card from their hand or, if it is named and “from” "
            "is empty, without a card. With Effet, they turn and apply one."
        ),
        Zone.HAND,
        Zone.DISCARDS,
        worth=1,
        accepts=(*_ACTIONS, Piece.EFFECT, Manner),
        goes_to=None,
    )
    INFLICT = word(
        "infliger inflict inflige tirer faire_subir",
        Message(
            "The target suffers a Tir or a Roulette from the card's player, at any distance, or the "
            "Furie; or the Esprit an Exorcisme. The value is the damage."
        ),
        accepts=(Action.SHOT, Action.ROULETTE, Action.EXORCISM, Blow.FURY),
        needs_what=True,
        worth=-1,
        unit="damage",
        mine=True,
    )
    MOVE = word(
        "déplacer move déplace déplacez aller",
        Message(
            "The target takes steps of their choice, or goes to a Lieu of their choice among those in “to”."
        ),
        unit="steps",
        repeats=True,
        goes_to=Sort.PLACES,
    )
    PUSH = word(
        "pousser push pousse poussez attirer",
        Message("The same, but the card's player chooses where."),
        worth=-1,
        unit="steps",
        mine=True,
        repeats=True,
        goes_to=Sort.PLACES,
    )
    SWAP = word(
        "échanger swap échange échangez exchange",
        Message("The card's player and the target swap: hand, place, hp or points."),
        accepts=(Holding,),
        needs_what=True,
        mine=True,
    )
    COPY = word(
        "copier copy copie imiter",
        Message("The card's player also has the power of the target's Personnage, for the duration."),
        accepts=(Ban.POWER,),
        mine=True,
    )
    TRIGGER = word(
        "déclencher trigger déclenche déclenchez",
        Message("Sets off a Furie, a Horde, an Anathème or the Bénédiction."),
        accepts=(Happening,),
        needs_what=True,
        unit="times",
        aims=False,
        repeats=True,
    )
    NAME = word(
        "désigner designate désigne désignez choisir tester rien nothing",
        Message("Does nothing but name its target, or test its condition, for the rows linked below."),
        worth=-1,
        together=True,
    )
    REPEAT = word(
        "répéter repeat recommencer répète",
        Message(
            "Goes back to the clause's first row, or by as many rows as the value. A target takes the "
            "place of that row's."
        ),
        unit="rows",
        together=True,
    )
    REDIRECT = word(
        "rediriger redirect détourner dévier",
        Message("The event in “when” happens to the target instead."),
        worth=-1,
    )
    CANCEL = _standing(
        "annuler cancel annule annulez negate ignorer",
        Message(
            "Stops the event in “when”. Elsewhere, shields from a Tir, Roulette, Furie, Horde, damage or "
            "death, or stops another Action when it is played."
        ),
        Action,
        Piece.ANY_ACTION,
        Blow,
        Ban.MOVE,
        Ban.DRAWING,
        Ban.ESCAPE,
        Piece.EFFECT,
        worth=1,
    )
    MODIFY = _standing(
        "modifier modify modifie change",
        Message("Adds the value to a number of the rules."),
        Stat,
        worth=1,
        unit="change",
        signed=True,
    )
    FORBID = _standing(
        "interdire forbid interdit ban prohibit",
        Message("Bans an Action or something else. A player with nothing left to play passes."),
        *_ACTIONS,
        Ban,
        worth=-1,
    )
    REQUIRE = _standing(
        "obliger require forcer imposer must",
        Message("The target must commit that Action if they can, or do something else."),
        Action,
        Piece.NAMED,
        Duty,
        worth=-1,
    )
    ALLOW = _standing(
        "autoriser allow permettre permet",
        Message("Lets the target do what the rules do not."),
        Permission,
        worth=1,
    )
    COUNT_AS = _standing(
        "compter_comme count_as compte_comme jouer_comme counts_as",
        Message("The target may play the Actions in “what” as the one in “to”."),
        Action,
        Piece.ANY_ACTION,
        worth=1,
        goes_to=Sort.THINGS,
    )
    REVERSE = _standing(
        "inverser reverse inverse", Message("Reverses an order of play, for the target."), Order
    )
    SHUFFLE = _moves(
        "mélanger shuffle mélange mélangez remélanger",
        Message(
            "The target shuffles cards from their hand, or from another zone, into their pile. With no "
            "value and nothing in “what”, the pile alone is shuffled."
        ),
        Zone.HAND,
        Zone.PILE,
        goes_to=None,
    )
    WIN = word(
        "victoire win gagner remporter victory",
        Message("The target wins the game at once. Of several, the first in priority does."),
        worth=1,
    )
