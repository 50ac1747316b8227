"""What a standing rule changes. The rule concerned looks each up through the Hook of its name, or `hook`."""

from typing import Any

from sim.cards.vocabulary.things import Action, Piece
from sim.cards.vocabulary.word import ANY_THINGS, SOME_THINGS, Word, word
from sim.problems import Message


class Standing(Word):
    hook: str
    phase: str  # the last of a turn in which it can matter, if that is not while cards resolve
    spent: bool  # it is applied to one event at a time, so a limit can count its uses

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"hook": "", "phase": "", "spent": False}


_SOME = (SOME_THINGS,)
_ACTIONS = (Action, Piece.ANY_ACTION)


class Stat(Standing):
    """What `modifier` adds to."""

    unit: str

    DAMAGE = word(
        "dégâts damage dégât",
        Message("The damage of an Action: damage(Tir)."),
        takes=_SOME,
        accepts=(Action.EXORCISM, Action.SHOT, Action.ROULETTE),
        unit="damage",
        spent=True,
    )
    RANGE = word(
        "portée range",
        Message("The range of an Action: range(Tir). 0 is the same Lieu, 1 around it, 2 the whole board."),
        takes=_SOME,
        accepts=_ACTIONS,
        unit="range",
    )
    VELOCITY = word(
        "vélocité velocity vitesse speed",
        Message("The line at which an Action resolves: velocity(Tir). +1 is one line earlier."),
        takes=_SOME,
        accepts=_ACTIONS,
        unit="lines",
        phase="COMMIT",
    )
    HEAL = word(
        "soin healing soins heal", Message("The PV that the target's Bandages heal."), unit="hp", spent=True
    )
    DRAW = word(
        "pioche draw draws",
        Message("The number of cards in each of the target's draws."),
        unit="cards",
        spent=True,
    )
    STEPS = word(
        "pas steps step", Message("The number of steps in the turn's move."), unit="steps", phase="MOVES"
    )
    MAX_HP = word(
        "pv_max max_hp hp_max max_pv", Message("Starting PV, which is also where healing stops."), unit="hp"
    )
    MAX_HAND = word(
        "main_max max_hand hand_max hand_limit limite_main",
        Message("The hand limit. With none set, a negative value counts down from 6."),
        unit="cards",
        phase="HAND_LIMIT",
    )
    DISTANCE = word(
        "distance distance",
        Message("How much farther the target is, for rivals who aim at them."),
        unit="places",
    )
    AMOUNT = word(
        "montant amount quantité",
        Message("The size of the event in “when”, before it happens."),
        unit="event",
        hook="NONE",
        spent=True,
    )


class Ban(Standing):
    """What `interdire` forbids, besides Actions."""

    MOVE = word(
        "déplacement move déplacements mouvement moves movement moving",
        Message("Every change of Lieu, the Ravitaillement's too."),
        hook="PIN",
        phase="MOVES",
    )
    ESCAPE = word(
        "fuite escape évasion s'échapper", Message("Escaping with the Prime."), hook="NO_ESCAPE", phase="END"
    )
    TARGETING = word(
        "ciblage targeting cibler visé être_visé",
        Message(
            "Being picked as a target, or as the target of one Action: targeting(Tir). The source is "
            "whoever aims."
        ),
        takes=(ANY_THINGS,),
        accepts=_ACTIONS,
        hook="UNTARGETABLE",
    )
    HEALING = word("soin healing soins", Message("Every gain of PV."), hook="NO_HEALING")
    DRAWING = word("pioche drawing piocher draw", Message("Every draw."), hook="NO_DRAWING")
    THEFT = word("vol theft voler", Message("Having cards stolen."), hook="NO_THEFT")
    POWER = word(
        "pouvoir power capacité personnage ability",
        Message("The clauses of the target's Personnage."),
        hook="NO_POWER",
    )
    EFFECTS = word(
        "effets effects effet",
        Message("The other Effets that lie in front of the target."),
        hook="NO_EFFECTS",
    )


class Permission(Standing):
    """What `autoriser` allows."""

    DIAGONALS = word(
        "diagonale diagonals diagonales diagonal",
        Message("Diagonal steps in the turn's move."),
        phase="MOVES",
    )
    ESCAPE = word(
        "fuite escape évasion s'échapper",
        Message("Escaping without being on a Gare."),
        hook="FREE_ESCAPE",
        phase="END",
    )
    TIES = word(
        "priorité ties égalités priority",
        Message("Resolving first among the cards of the same Vélocité."),
        hook="WINS_TIES",
        phase="COMMIT",
    )
    MOBILITY = word(
        "mobilité mobility", Message("The turn's move, even after a Bandage."), hook="MOBILE", spent=True
    )


class Duty(Standing):
    """What `obliger` requires, besides Actions."""

    MOVE = word(
        "déplacement move déplacements mouvement",
        Message("Changing Lieu at the turn's move."),
        hook="MUST_MOVE",
        phase="MOVES",
    )
    FACE_UP = word(
        "face_visible face_up jeu_ouvert",
        Message("Committing face up, in priority, before those who do not."),
        phase="COMMIT",
    )


class Order(Standing):
    """What `inverser` reverses."""

    COIN = word(
        "sens direction pièce pièce_damnée coin",
        Message("The way in which the target passes the Pièce damnée."),
        hook="COIN_BACKWARDS",
        phase="PASS_COIN",
    )
    VELOCITY = word(
        "vélocité velocity ordre order",
        Message("The order of the lines: the slowest Actions first."),
        hook="LINES_BACKWARDS",
        phase="COMMIT",
    )
