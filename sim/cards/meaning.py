"""What a clause means on its card: fills in what was left unsaid and refuses what makes no sense.

docs/cards.md states these rules for designers.
"""

from dataclasses import replace

from sim.cards.model import Clause, Condition
from sim.cards.vocabulary import (
    KINDS,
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
from sim.limits import MAX_COMPARED, MAX_CONDITIONS, MAX_VALUE
from sim.problems import Message

ACTIONS = tuple(Thing(kind) for kind in range(KINDS))
_LOSABLE = tuple(action for action in ACTIONS if action is not Thing.RESUPPLY)
_NONE = (Thing.NOTHING,)

# The Things that each word accepts. A word that is not listed accepts none.
WHEN_THINGS: dict[When, tuple[Thing, ...]] = {
    When.PLAYS: ACTIONS,
    When.SUFFERS: (Thing.SHOT, Thing.ROULETTE, Thing.FURY, Thing.DAMAGE),
    When.INFLICTS: (Thing.SHOT, Thing.ROULETTE, Thing.DAMAGE, Thing.EXORCISM),
    When.DEATH: (Thing.ME, Thing.RIVAL),
}
TARGET_THINGS: dict[Target, tuple[Thing, ...]] = {
    Target.MOST: (Thing.HP, Thing.HAND, Thing.POINTS),
    Target.LEAST: (Thing.HP, Thing.HAND, Thing.POINTS),
    Target.CHOSEN: (Thing.NOTHING, Thing.ANYWHERE),
}
OPERATION_THINGS: dict[Operation, tuple[Thing, ...]] = {
    Operation.DISCARD: (Thing.NOTHING, *_LOSABLE),
    Operation.STEAL: (Thing.NOTHING, *_LOSABLE),
    Operation.RECOVER: (Thing.NOTHING, *ACTIONS),
    Operation.SWAP: (Thing.HAND, Thing.PLACE, Thing.HP),
    Operation.TRIGGER: (Thing.FURY, Thing.HORDE, Thing.ANATHEMA),
    Operation.FORBID: (*ACTIONS, Thing.MOVE, Thing.ANY_ACTION),
    Operation.CANCEL: (*ACTIONS, Thing.FURY, Thing.DAMAGE, Thing.DEATH),
}
STAT_THINGS: dict[Stat, tuple[Thing, ...]] = {
    Stat.DAMAGE: (Thing.EXORCISM, Thing.SHOT, Thing.ROULETTE),
    Stat.RANGE: (Thing.EXORCISM, Thing.SHOT, Thing.ROULETTE, Thing.BANDAGE),
    Stat.VELOCITY: ACTIONS,
}

PLAYER_EVENTS = (When.PLAYS, When.SUFFERS, When.INFLICTS, When.DEATH)
CALLED = (When.FURY, When.BLESSING, When.HORDE)
_SIGNED = (Operation.HP, Operation.POINTS, Operation.MODIFY)
_SPENT_BY_USE = (Stat.DAMAGE, Stat.HEAL, Stat.DRAW)
_GROUPS = (Target.ALL, Target.RANDOM_PLACE, Target.VICTIMS)


class ClauseError(ValueError):
    """A clause that cannot be played. `field` is the Clause field at fault."""

    def __init__(self, field: str, message: Message) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message


def settle(card_type: CardType, clause: Clause) -> Clause:
    """The clause as it will be played, every default made explicit. Settling twice changes nothing."""
    _check_words(clause)
    clause = replace(clause, when=_moment(card_type, clause), value=_value(clause))
    _check_moment(card_type, clause)
    _check_target(card_type, clause)
    clause = _with_duration(card_type, clause)
    _check_limit(card_type, clause)
    return replace(clause, conditions=tuple(_condition(card_type, clause, c) for c in clause.conditions))


def check_together(card_type: CardType, clauses: tuple[Clause, ...]) -> None:
    """Refuses settled clauses that cannot share a card."""
    durations = {clause.duration for clause in clauses}
    if card_type is CardType.EFFECT and {Duration.UNTIL_BURNT, Duration.GAME} <= durations:
        raise ClauseError("duration", Message("one Effet cannot both last all game and last until burnt."))


def stands(clause: Clause) -> bool:
    """Whether the clause is a state of affairs (a bonus, a ban, a shield) and not an event."""
    return clause.operation in (Operation.MODIFY, Operation.FORBID, Operation.CANCEL)


def guards(clause: Clause) -> bool:
    """Whether this is an `annuler` that acts on the very event in its `quand`."""
    if clause.operation is not Operation.CANCEL:
        return False
    return clause.when in (When.PLAYS, When.SUFFERS) or (
        clause.when is When.DEATH and clause.when_thing is Thing.ME
    )


def is_personal(clause: Clause) -> bool:
    """Whether the clause is seen from one player, and so is watched for that player alone."""
    return clause.target <= Target.SAME_PLACE or clause.operation in (Operation.STEAL, Operation.SWAP)


def worth(clause: Clause) -> int:
    """+1 if the clause helps its target, -1 if it harms them, 0 if that depends."""
    if clause.operation in _SIGNED:
        return 1 if (clause.value or 0) > 0 else -1
    if clause.operation is Operation.CANCEL:
        return -1 if cancels_own_card(clause) else 1
    if clause.operation in (Operation.DISCARD, Operation.STEAL, Operation.FORBID):
        return -1
    return 1 if clause.operation in (Operation.DRAW, Operation.RECOVER) else 0


def cancels_own_card(clause: Clause) -> bool:
    """For `annuler`: whether it stops a card that its target plays, not a blow that they receive."""
    received = clause.thing in (Thing.SHOT, Thing.ROULETTE) and clause.when is not When.PLAYS
    return clause.thing in ACTIONS and not received


def _check_words(clause: Clause) -> None:
    if clause.when_thing not in WHEN_THINGS.get(clause.when, _NONE):
        raise ClauseError("when", Message("what stands in brackets is missing or does not fit this word."))
    if clause.target_thing not in TARGET_THINGS.get(clause.target, _NONE):
        raise ClauseError("target", Message("what stands in brackets is missing or does not fit this word."))
    modifies = clause.operation is Operation.MODIFY
    fitting = (
        STAT_THINGS.get(clause.stat, _NONE) if modifies else OPERATION_THINGS.get(clause.operation, _NONE)
    )
    if clause.thing not in fitting or modifies == (clause.stat is Stat.NOTHING):
        raise ClauseError("thing", Message("this is missing or does not fit the operation."))
    if len(clause.conditions) > MAX_CONDITIONS:
        raise ClauseError(
            "conditions", Message("a clause has at most {most} conditions.", most=MAX_CONDITIONS)
        )


def _moment(card_type: CardType, clause: Clause) -> When:
    """Only an Effet has a moment at which it is turned; any other card is there from the start."""
    if clause.when is not When.NOW or card_type is CardType.EFFECT:
        return clause.when
    if card_type is CardType.SPIRIT:
        raise ClauseError("when", Message("say when an Esprit does this, for example at its Furie."))
    return When.ALWAYS if stands(clause) else When.SET_UP


def _value(clause: Clause) -> int:
    value = clause.value
    if value is not None and abs(value) > MAX_VALUE:
        raise ClauseError("value", Message("a value lies between -{most} and {most}.", most=MAX_VALUE))
    if clause.operation in _SIGNED:
        if value is None:
            raise ClauseError("value", Message("this operation needs a number, such as -1 or 2."))
        return value
    if value is not None and value < 0:
        raise ClauseError("value", Message("this operation takes a count, which cannot be negative."))
    countless = clause.operation in (Operation.SWAP, Operation.FORBID) or (
        clause.operation is Operation.CANCEL and clause.thing is not Thing.DEATH
    )
    if countless and value not in (None, 1):
        raise ClauseError("value", Message("this operation takes no number: leave the cell empty."))
    if clause.thing is Thing.DEATH and value == 0:
        raise ClauseError("value", Message("a player who escapes death keeps at least 1 PV."))
    return 1 if value is None else value


def _check_moment(card_type: CardType, clause: Clause) -> None:
    if clause.when in (When.FURY, When.BLESSING) and card_type is not CardType.SPIRIT:
        raise ClauseError("when", Message("only an Esprit has a Furie or a Bénédiction."))
    if clause.when is When.HORDE and card_type is not CardType.RULE:
        raise ClauseError("when", Message("only a Règle can describe the Horde."))
    if clause.when is When.SET_UP and card_type is CardType.EFFECT:
        raise ClauseError("when", Message("no Effet is in play during set-up."))
    if clause.when is When.ALWAYS and not stands(clause):
        raise ClauseError(
            "when", Message("this operation happens at a moment: name one, such as the start of the turn.")
        )
    if guards(clause) and not _guards_its_event(clause):
        raise ClauseError("thing", Message("this cancels something other than the event that triggers it."))


def _guards_its_event(clause: Clause) -> bool:
    if clause.when is When.DEATH:
        return clause.thing is Thing.DEATH
    if clause.when is When.PLAYS:
        return clause.thing is clause.when_thing
    # subit(Tir) with `annuler dégât`, or the reverse, can only mean the Tir.
    pair = {clause.thing, clause.when_thing}
    return pair <= set(WHEN_THINGS[When.SUFFERS]) and (len(pair) == 1 or Thing.DAMAGE in pair)


def _check_target(card_type: CardType, clause: Clause) -> None:
    if clause.target is Target.SPIRIT and clause.operation not in (Operation.HP, Operation.TRIGGER):
        raise ClauseError("target", Message("an Esprit can only gain or lose PV."))
    has_event = clause.when in PLAYER_EVENTS or clause.when is When.REVEAL
    if clause.target in (Target.SOURCE, Target.SUBJECT) and not has_event:
        raise ClauseError(
            "target", Message("this target needs an event to come from, such as a Tir received.")
        )
    takes = clause.operation in (Operation.STEAL, Operation.SWAP)
    if takes and clause.target is Target.ME:
        raise ClauseError(
            "target", Message("name the other player: nobody steals from or swaps with themself.")
        )
    if clause.when in (When.FURY, When.HORDE) and is_personal(clause):
        raise ClauseError(
            "target", Message("a Furie or Horde has no player of its own: aim it at its victims.")
        )
    unplayed = clause.when is When.ALWAYS and card_type is not CardType.EFFECT
    if (unplayed or guards(clause)) and clause.target in (Target.CHOSEN, Target.RANDOM_PLACE):
        raise ClauseError("target", Message("this target is picked at a moment: name one, such as set-up."))


def _with_duration(card_type: CardType, clause: Clause) -> Clause:
    if clause.duration is Duration.TURNS and not 1 <= clause.turns <= MAX_VALUE:
        raise ClauseError("duration", Message("a duration is 1 to {most} turns.", most=MAX_VALUE))
    lasts = clause.duration is not Duration.INSTANT
    if card_type is not CardType.EFFECT:
        if clause.duration is Duration.UNTIL_BURNT:
            raise ClauseError("duration", Message("only an Effet can be burnt."))
        if lasts and not stands(clause) and clause.when in (*CALLED, When.SET_UP):
            if clause.duration is not Duration.GAME:
                raise ClauseError("duration", _happens_once())
            return replace(clause, duration=Duration.INSTANT)
        return clause
    if clause.when is When.NOW and not stands(clause):
        if lasts:
            raise ClauseError("duration", _happens_once())
        return clause
    if lasts:
        return clause
    if clause.when is When.NOW:
        return replace(clause, duration=Duration.TURNS, turns=1)
    return replace(clause, duration=Duration.UNTIL_BURNT)


def _happens_once() -> Message:
    return Message("this happens once and cannot last. To repeat it, trigger it at the start of each turn.")


def _check_limit(card_type: CardType, clause: Clause) -> None:
    if clause.period is Period.UNLIMITED:
        return
    if not 1 <= clause.limit <= MAX_VALUE:
        raise ClauseError("limit", Message("a limit is 1 to {most} uses.", most=MAX_VALUE))
    spent = clause.operation is Operation.CANCEL or clause.stat in _SPENT_BY_USE
    if stands(clause) and not spent and clause.when in (When.ALWAYS, When.NOW):
        raise ClauseError(
            "limit", Message("this holds all the time and is never used up: give it a duration.")
        )
    if card_type is CardType.EFFECT and clause.when is When.NOW and not stands(clause):
        raise ClauseError(
            "limit", Message("this happens once each time the card is turned: it takes no limit.")
        )


def _condition(card_type: CardType, clause: Clause, condition: Condition) -> Condition:
    """A condition measures `moi`; it sorts the targets when they are a group, or when there is no `moi`."""
    if abs(condition.value) > MAX_COMPARED:
        raise ClauseError(
            "conditions", Message("a condition compares with at most {most}.", most=MAX_COMPARED)
        )
    if condition.thing not in (ACTIONS if condition.quantity is Quantity.HOLDS else _NONE):
        raise ClauseError(
            "conditions", Message("what stands in brackets is missing or does not fit this word.")
        )
    watched = clause.when is When.ALWAYS and clause.operation is not Operation.CANCEL
    if watched and condition.quantity in (Quantity.DIE, Quantity.HOLDS):
        raise ClauseError("conditions", Message("a die or a hidden card cannot decide a permanent clause."))
    if condition.quantity in (Quantity.TURN, Quantity.REVEALED):
        return replace(condition, about=About.ME)
    aims_at_players = clause.target is not Target.SPIRIT and clause.operation is not Operation.TRIGGER
    has_me = _has_me(card_type, clause)
    about = condition.about
    if about is About.DEFAULT:
        about = About.TARGET if aims_at_players and (clause.target in _GROUPS or not has_me) else About.ME
    nobody = not aims_at_players if about is About.TARGET else not has_me
    if nobody and (about is About.TARGET or condition.quantity is not Quantity.DIE):
        raise ClauseError("conditions", Message("there is no player here for this condition to measure."))
    return replace(condition, about=about)


def _has_me(card_type: CardType, clause: Clause) -> bool:
    if clause.when in (When.FURY, When.HORDE):
        return False
    if card_type in (CardType.EFFECT, CardType.CHARACTER, CardType.PLACE):
        return True
    return clause.when in (*PLAYER_EVENTS, When.BLESSING) or has_owner_each(clause)


def has_owner_each(clause: Clause) -> bool:
    """For a Règle or an Esprit: whether every player gets the clause, as if it were on their Personnage."""
    return is_personal(clause) and clause.operation is not Operation.TRIGGER and clause.when not in CALLED
