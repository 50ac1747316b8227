"""Whether a row is good for its card's player, and how much it can do, as far as its words alone tell."""

from collections.abc import Iterable

from sim.cards.ability import Ability, Do, Owner, first_row
from sim.cards.clause import ME, Term, constant, is_loss, mentions
from sim.cards.model import Card
from sim.cards.nodes import Choose, If, May, Try
from sim.cards.vocabulary import (
    Action,
    Blow,
    Decider,
    Holding,
    Operation,
    Operator,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Whose,
)
from sim.limits import MAX_AMOUNT
from strategies.gist.records import Fury

_RIVALS = (
    *(Target.OTHERS, Target.NEIGHBOURS, Target.SAME_PLACE, Target.LEFT, Target.RIGHT, Target.NEAREST),
    *(Target.FARTHEST, Target.ATTACKERS, Target.SPIRIT),
)
_RECEIVED = (When.SUFFERS, When.AIMED_AT, When.DODGES, When.DEATH)
_DEALT = (When.INFLICTS, When.MISSES)
_WEIGHTY = (Operation.HP, Operation.POINTS, Operation.INFLICT, Operation.MARK, Operation.PLAY)
_DIE_FACES = 6


def side(row: Do) -> int:
    """1 if it acts on its card's player, -1 if on their rivals or the Esprit, 0 if that depends."""
    target, moment = row.clause.target, row.ability.moment
    if target is None or target.word is Target.ME:
        return 1
    if target.word is Target.TARGET and row.naming_row:
        return side(row.naming_row)
    if target.word in (Target.SOURCE, Target.SUBJECT):
        if moment is When.DEATH and Whose.ME not in row.ability.event_things:
            return -(target.word is Target.SUBJECT)
        is_other = moment in (_RECEIVED if target.word is Target.SOURCE else _DEALT)
        return -1 if is_other else 1
    if target.word in (Target.CHOSEN, Target.SECOND, Target.RANDOM, Operator.EXCEPT) and target.arg(0):
        target = target[0]
    return -(target.word in _RIVALS)


def benefit(row: Do) -> int:
    """1 if it helps its card's player, -1 if it harms them, 0 if that depends."""
    clause, ability = row.clause, row.ability
    if clause.operation.signed and mentions(clause.value, Operator.SUBTRACT, Operator.ADD):
        return 0
    if row.alters:
        heals = {Action.BANDAGE, Blow.HEALING} & {*ability.event_things}
        is_bad = ability.moment in (When.SUFFERS, When.AIMED_AT, When.DEATH, When.MISSES) and not heals
        grows = clause.thing is Stat.AMOUNT and not is_loss(clause.value)
        return 1 if is_bad != grows else -1
    if side(row) or not clause.target:
        return side(row) * row.worth
    return abs(row.worth) if clause.target.word is Target.CHOSEN else min(row.worth, 0)


def is_weighty(row: Do) -> bool:
    """Whether it deals in PV, points, markers, the Prime or several cards, or stops more than a step."""
    clause, moment = row.clause, row.ability.moment
    if row.alters:
        is_slight = moment in (When.ENTERS, When.LEAVES, When.TURNS_EFFECT, When.DRAWS)
        return not is_slight or (clause.thing is Stat.AMOUNT and most(clause.value) > 1)
    is_a_hand = clause.operation.route and clause.operation.worth and most(clause.value) > 1
    things = (Piece.PRIME, Holding.HP, Holding.POINTS, Stat.DAMAGE)
    return clause.operation in _WEIGHTY or bool(is_a_hand) or clause.thing in things or wins(row)


def wins(row: Do) -> bool:
    return row.clause.operation is Operation.WIN


def most(value: Term | None) -> int:
    """A bound on the size of a value, whatever its sign."""
    if value is None or constant(value) is not None:
        return abs(constant(value) or 0) if value else 1
    sizes = [most(arg) for arg in value.args] if isinstance(value.word, Operator) else []
    match value.word:
        case Operator.IF | Operator.MAX:
            return max(sizes[-2:])
        case Operator.MIN if not any(map(is_loss, value.args)):
            return min(sizes)
        case Operator.ADD | Operator.SUBTRACT | Operator.NEGATE:
            return sum(sizes)
        case Operator.MULTIPLY:
            return sizes[0] * sizes[1]
        case Operator.DIVIDE:
            return sizes[0] // abs(constant(value[1]) or 1)
        case Quantity.DIE | Quantity.SECOND_DIE:
            return _DIE_FACES
    return MAX_AMOUNT


def most_damage(row: Do) -> int:
    """The most PV that it can take from one target at once."""
    clause = row.clause
    may_lose = is_loss(clause.value) or mentions(clause.value, Operator.SUBTRACT, Operator.NEGATE)
    hurts = clause.operation is Operation.INFLICT or (clause.operation is Operation.HP and may_lose)
    return most(clause.value) * hurts


def is_optional(ability: Ability) -> bool:
    """Whether its player may leave it alone, at no cost."""
    body = ability.body
    while isinstance(body, If | Try) and not body.otherwise:
        body = body.then if isinstance(body, If) else body.attempt
    is_offer = isinstance(body, May) or (isinstance(body, Choose) and body.optional)
    return is_offer and first_row(body).clause.decider is not Decider.TARGET


def fury_of(card: Card) -> Fury:
    blows = [row for row in card.rows if row.ability.moment is When.FURY and row.worth < 0]
    singled = [row for row in blows if mentions(row.clause.target, Target.VICTIMS, Target.MOST)]
    return Fury.WOUNDS if any(map(most_damage, singled)) else Fury.HAMPERS if singled else Fury.BLIND


def can_only_help(card: Card, spirits: Iterable[Card]) -> bool:
    """Whether each of its abilities is optional, or does its player nothing but good, against these Esprits.

    Where a Furie wounds the fullest hand, to be made to draw may hurt, and to make a rival discard too.
    """
    hands_hurt = any(fury_of(spirit) is Fury.WOUNDS for spirit in spirits)

    def helps(row: Do) -> bool:
        fills_hands = row.clause.operation.route or row.clause.thing is Stat.DRAW
        return benefit(row) > 0 and not (hands_hurt and fills_hands)

    return bool(card.abilities) and all(
        is_optional(ability) or all(helps(row) for row in card.rows if row.ability.root is ability)
        for ability in card.abilities
    )


def only_informs(card: Card) -> bool:
    """Whether all that it does is to show cards or look at them, to which bots give no worth."""
    deeds = {row.clause.operation for row in card.rows} - {Operation.NAME}
    return bool(deeds) and deeds <= {Operation.LOOK, Operation.SHOW}


def nuisance(card: Card, is_own: bool) -> int:
    """Whether a slight Effet that lies on the table is in a player's way (1), is not (-1), or may be (0)."""
    signs = set()
    for row in card.rows:
        if row.ability.moment is When.NOW and not row.keeps_card_in_play:
            continue
        target, is_personal = row.clause.target, row.ability.owner is Owner.PLAYER
        if row.clause.conditions or is_weighty(row) or not row.worth or target not in (ME, Term(Target.ALL)):
            return 0
        hits_them = is_own or not (is_personal and target == ME)
        signs.add(-row.worth if hits_them else row.worth)
    return signs.pop() if len(signs) == 1 else 0
