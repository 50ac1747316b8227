"""Column `quand`. A moment is fired by the rule where it happens, through the Hook of its name."""

from typing import Any

from sim.cards.vocabulary.rows import CardType
from sim.cards.vocabulary.things import Action, Blow, Piece, Whose
from sim.cards.vocabulary.word import ANY_THINGS, SOME_THINGS, Default, Param, Sort, Word, word
from sim.problems import Message

_WHO = Param(Sort.PLAYERS, Default.NONE)
_ACTIONS = (Action, Piece.ANY_ACTION)
_WEAPONS = (Action.SHOT, Action.ROULETTE)


def _event(spellings: str, help: Message, things: Param = ANY_THINGS, **traits: object) -> Any:
    """Something that one player does or suffers. It takes what it is about, then whose it is."""
    return word(spellings, help, takes=(things, _WHO), **traits)


class When(Word):
    can_change: bool  # a clause that alters it is played before it
    is_early: bool  # it always fires before the event, which a clause can alter
    has_amount: bool
    has_source: bool  # `source` and `concerné` name someone
    only_on: CardType | None

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {
            "can_change": False,
            "is_early": False,
            "has_amount": False,
            "has_source": False,
            "only_on": None,
        }

    @property
    def is_event(self) -> bool:
        return bool(self.takes)

    NOW = word(
        "immédiat immediate immédiate immédiatement immediately now",
        Message(
            "When the Effet is turned, or the new Action resolves. On another card, from the start of "
            "the game."
        ),
    )
    ALWAYS = word(
        "permanent permanent permanente toujours always passive passif",
        Message("All the time: for a bonus, a ban or a shield."),
    )
    SET_UP = word(
        "mise_en_place setup set_up début_partie game_start start_game",
        Message("Once, before the first turn."),
    )
    TURN_START = word(
        "début_tour turn_start start_turn beginning_turn", Message("At the start of each turn.")
    )
    CARDS_SHOWN = word(
        "cartes_révélées cards_shown cartes_montrées cards_revealed",
        Message("Once the turn's cards are shown, before the Furie."),
    )
    MOVES_START = word(
        "avant_déplacements before_moves avant_déplacement",
        Message("Once the cards have resolved, before the moves."),
    )
    TURN_END = word("fin_tour turn_end end_turn", Message("At the end of each turn, after the escape check."))
    ANY_TIME = word(
        "à_tout_moment any_time at_any_time à_volonté n'importe_quand",
        Message(
            "Offered at the start of the turn, once the cards are shown, before the moves, and before dying."
        ),
    )
    PLAYS = _event(
        "joue plays jouer play played on_play",
        Message("Just before an Action acts."),
        accepts=_ACTIONS,
        is_early=True,
    )
    RESOLVES = _event(
        "résout resolves résolu résolue après after resolved",
        Message("Just after an Action, whatever came of it."),
        accepts=_ACTIONS,
    )
    AIMED_AT = _event(
        "visé aimed_at ciblé visée ciblée targeted",
        Message("When a Tir or Roulette is aimed at the player, before any Esquive."),
        SOME_THINGS,
        accepts=_WEAPONS,
        is_early=True,
    )
    DODGES = _event(
        "esquive dodges esquiver",
        Message("When the player's Esquive stops a Tir. The source is the shooter."),
        can_change=True,
    )
    MISSES = _event(
        "rate misses tir_esquivé manque is_dodged",
        Message("When the player's Tir is dodged. The subject is whoever dodges."),
        can_change=True,
    )
    SUFFERS = _event(
        "subit suffers subir reçoit suffer takes take receives receive hit_by",
        Message("On receiving a blow, or healing."),
        SOME_THINGS,
        accepts=(*_WEAPONS, Action.BANDAGE, Blow.FURY, Blow.HORDE, Blow.DAMAGE, Blow.HEALING),
        can_change=True,
        has_amount=True,
    )
    INFLICTS = _event(
        "inflige inflicts infliger inflict deals deal hits touche",
        Message("On dealing a blow, or healing another player."),
        SOME_THINGS,
        accepts=(*_WEAPONS, Action.EXORCISM, Action.BANDAGE, Blow.DAMAGE),
        can_change=True,
        has_amount=True,
    )
    DEATH = _event(
        "mort death meurt dies on_death",
        Message("At a death. The source is the killer."),
        accepts=(Whose,),
        can_change=True,
    )
    DRAWS = _event(
        "pioche draws piocher draw",
        Message("On drawing; with an Action, only on drawing through it."),
        accepts=(Action.EXORCISM, Action.RESUPPLY),
        can_change=True,
        has_amount=True,
    )
    DISCARDS = _event(
        "défausse discards défausser perd_carte loses_card",
        Message("When a card of the player's hand is discarded or stolen. The source is the thief."),
        accepts=_ACTIONS,
    )
    TURNS_EFFECT = _event(
        "retourne_effet turns_effect effet effet_retourné",
        Message("When the player turns an Effet."),
        can_change=True,
    )
    ENTERS = _event(
        "entre enters entrer entrée arrive se_déplace moves",
        Message("On reaching another Lieu; on a Lieu's card, that one."),
        can_change=True,
    )
    LEAVES = _event(
        "quitte leaves quitter sort sortie", Message("Just before leaving a Lieu."), is_early=True
    )
    STAYS = _event("reste stays rester", Message("On not moving at the turn's move."))
    TAKES_PRIME = _event(
        "prend_prime takes_prime prime gagne_prime obtient_prime", Message("On taking the Prime.")
    )
    ESCAPES = _event(
        "fuite escapes s'échappe évasion escape", Message("Just before an escape."), is_early=True
    )
    REVEAL = word("révélation reveal revealed found", Message("When the Esprit is found."), has_source=True)
    BURNT = word(
        "brûlée burnt brûlé burned",
        Message("For an Effet: when it is burnt. The source is whoever burns it."),
        has_source=True,
        only_on=CardType.EFFECT,
    )
    FURY = word("furie fury", Message("For an Esprit: its Furie."), only_on=CardType.SPIRIT)
    BLESSING = word(
        "bénédiction blessing",
        Message("For an Esprit: its Bénédiction, whose player is “me”."),
        only_on=CardType.SPIRIT,
    )
    HORDE = word("horde horde", Message("For a Règle: what a Horde does."), only_on=CardType.RULE)
