"""Column `quand`. A moment is fired by the rule where it happens, through the Hook of its name."""

from typing import Any

from sim.cards.vocabulary.rows import CardType
from sim.cards.vocabulary.things import Action, Blow, Piece, Whose
from sim.cards.vocabulary.word import ANY_THINGS, SOME_THINGS, Default, Param, Sort, Word, word
from sim.problems import Message

_WHO = Param(Sort.PLAYERS, Default.NONE)
_ACTIONS = (Action, Piece.ANY_ACTION)
_WEAPONS = (Action.SHOT, Action.ROULETTE)


def _event(spellings: str, help: Message, says: Message, things: Param = ANY_THINGS, **traits: object) -> Any:
    """Something that one player does or suffers. It takes what it is about, then whose it is."""
    return word(spellings, help, says, takes=(things, _WHO), **traits)


class When(Word):
    about_to: Message | None  # for another event that a clause can alter: how it is said before it happens
    is_early: bool  # it always fires before the event, which a clause can alter
    has_amount: bool
    has_source: bool  # `source` and `concerné` name someone
    only_on: CardType | None

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {
            "about_to": None,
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
        Message("at set-up"),
    )
    TURN_START = word(
        "début_tour turn_start start_turn beginning_turn",
        Message("At the start of each turn."),
        Message("at the start of each turn"),
    )
    CARDS_SHOWN = word(
        "cartes_révélées cards_shown cartes_montrées cards_revealed",
        Message("Once the turn's cards are shown, before the Furie."),
        Message("once the turn's cards are shown"),
    )
    MOVES_START = word(
        "avant_déplacements before_moves avant_déplacement",
        Message("Once the cards have resolved, before the moves."),
        Message("before each turn's moves"),
    )
    TURN_END = word(
        "fin_tour turn_end end_turn",
        Message("At the end of each turn, after the escape check."),
        Message("at the end of each turn"),
    )
    ANY_TIME = word(
        "à_tout_moment any_time at_any_time à_volonté n'importe_quand",
        Message(
            "Offered at the start of the turn, once the cards are shown, before the moves, and before dying."
        ),
        Message("at any time"),
    )
    PLAYS = _event(
        "joue plays jouer play played on_play",
        Message("Just before an Action acts."),
        Message("[play|plays] {a}"),
        accepts=_ACTIONS,
        is_early=True,
    )
    RESOLVES = _event(
        "résout resolves résolu résolue après after resolved",
        Message("Just after an Action, whatever came of it."),
        Message("[have|has] just resolved {a}"),
        accepts=_ACTIONS,
    )
    AIMED_AT = _event(
        "visé aimed_at ciblé visée ciblée targeted",
        Message("When a Tir or Roulette is aimed at the player, before any Esquive."),
        Message("[are|is] the target of {a}"),
        SOME_THINGS,
        accepts=_WEAPONS,
        is_early=True,
    )
    DODGES = _event(
        "esquive dodges esquiver",
        Message("When the player's Esquive stops a Tir. The source is the shooter."),
        Message("[dodge|dodges] a Tir"),
        about_to=Message("would dodge a Tir"),
    )
    MISSES = _event(
        "rate misses tir_esquivé manque is_dodged",
        Message("When the player's Tir is dodged. The subject is whoever dodges."),
        Message("[have|has] a Tir dodged"),
        about_to=Message("would have a Tir dodged"),
    )
    SUFFERS = _event(
        "subit suffers subir reçoit suffer takes take receives receive hit_by",
        Message("On receiving a blow, or healing."),
        Message("[suffer|suffers] {a}"),
        SOME_THINGS,
        accepts=(*_WEAPONS, Action.BANDAGE, Blow.FURY, Blow.HORDE, Blow.DAMAGE, Blow.HEALING),
        about_to=Message("would suffer {a}"),
        has_amount=True,
    )
    INFLICTS = _event(
        "inflige inflicts infliger inflict deals deal hits touche",
        Message("On dealing a blow, or healing another player."),
        Message("[inflict|inflicts] {a}"),
        SOME_THINGS,
        accepts=(*_WEAPONS, Action.EXORCISM, Action.BANDAGE, Blow.DAMAGE),
        about_to=Message("would inflict {a}"),
        has_amount=True,
    )
    DEATH = _event(
        "mort death meurt dies on_death",
        Message("At a death. The source is the killer."),
        Message("[die|dies]"),
        accepts=(Whose,),
        about_to=Message("would die"),
    )
    DRAWS = _event(
        "pioche draws piocher draw",
        Message("On drawing; with an Action, only on drawing through it."),
        Message("[draw|draws]( through {a})"),
        accepts=(Action.EXORCISM, Action.RESUPPLY),
        about_to=Message("would draw( through {a})"),
        has_amount=True,
    )
    DISCARDS = _event(
        "défausse discards défausser perd_carte loses_card",
        Message("When a card of the player's hand is discarded or stolen. The source is the thief."),
        Message("[lose|loses] {a} from <your|their> hand"),
        accepts=_ACTIONS,
    )
    TURNS_EFFECT = _event(
        "retourne_effet turns_effect effet effet_retourné",
        Message("When the player turns an Effet."),
        Message("[turn|turns] an Effet"),
        about_to=Message("would apply an Effet"),
    )
    ENTERS = _event(
        "entre enters entrer entrée arrive se_déplace moves",
        Message("On reaching another Lieu; on a Lieu's card, that one."),
        Message("[enter|enters] {place}"),
        about_to=Message("would enter {place}"),
    )
    LEAVES = _event(
        "quitte leaves quitter sort sortie",
        Message("Just before leaving a Lieu."),
        Message("[are|is] about to leave {place}"),
        is_early=True,
    )
    STAYS = _event(
        "reste stays rester",
        Message("On not moving at the turn's move."),
        Message("[stay|stays] on {place} at the turn's move"),
    )
    TAKES_PRIME = _event(
        "prend_prime takes_prime prime gagne_prime obtient_prime",
        Message("On taking the Prime."),
        Message("[take|takes] the Prime"),
    )
    ESCAPES = _event(
        "fuite escapes s'échappe évasion escape",
        Message("Just before an escape."),
        Message("[are|is] about to escape"),
        is_early=True,
    )
    REVEAL = word(
        "révélation reveal revealed found",
        Message("When the Esprit is found."),
        Message("when the Esprit is found"),
        has_source=True,
    )
    BURNT = word(
        "brûlée burnt brûlé burned",
        Message("For an Effet: when it is burnt. The source is whoever burns it."),
        Message("when this Effet is burnt"),
        has_source=True,
        only_on=CardType.EFFECT,
    )
    FURY = word(
        "furie fury", Message("For an Esprit: its Furie."), Message("at each Furie"), only_on=CardType.SPIRIT
    )
    BLESSING = word(
        "bénédiction blessing",
        Message("For an Esprit: its Bénédiction, whose player is “me”."),
        Message("when you receive the Bénédiction"),
        only_on=CardType.SPIRIT,
    )
    HORDE = word(
        "horde horde",
        Message("For a Règle: what a Horde does."),
        Message("at each Horde"),
        only_on=CardType.RULE,
    )
