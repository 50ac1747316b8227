"""A plain answer to each decision that only a card asks, from what its rows do and to whom."""

from sim.cards.vocabulary import Link, Operation, Piece, Target, When, Zone
from sim.chance import next_word, one_of
from sim.formulas.seats import standing_on
from sim.jit.bits import count, has, members
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY, Decision, Item
from sim.state.game import Seat
from sim.state.rules import FlatClause
from sim.state.table import Table
from strategies.tactics.card_sense import row_weight
from strategies.tactics.choices import WORST, random_option, ranked, unranked
from strategies.tactics.situation import closest, prime_goal


@inlined
def _is_aimed_at(table: Table, row: FlatClause, seat: int) -> bool:
    task = table.tasks[table.task_count - 1]
    if row.target == Target.TARGET or (row.aims_first and row.target_decides):
        return has(task.given, seat)
    if row.target == Target.SOURCE or row.target == Target.SUBJECT:
        return seat == (task.source if row.target == Target.SOURCE else task.subject)
    return (
        (row.target == Target.ME and seat == task.actor)
        or row.target == Target.ALL
        or (row.target == Target.CHOSEN and row.worth > 0 and seat == task.actor)
    )


@compiled
def _worth_to(table: Table, row: FlatClause, seat: int) -> int:
    """In halves of a card. What befalls a rival counts for half."""
    task = table.tasks[table.task_count - 1]
    if row.alters:
        harms = row.when == When.SUFFERS or row.when == When.AIMED_AT or row.when == When.INFLICTS
        size = 40 if row.when == When.DEATH else 6 if harms else -2
        size = -size * row.value if row.operation == Operation.MODIFY else size
        return size if task.subject == seat else -size // 2
    if row.operation == Operation.BURN and row.thing == Piece.THIS:
        return -1
    weight = row_weight(row) * max(abs(row.value), 1)
    if row.target == Target.SPIRIT:
        return -2 * weight
    if not _is_aimed_at(table, row, seat):
        return -weight * (2 if row.operation == Operation.STEAL else 1)
    if row.operation == Operation.HP and row.value < 0:
        return -100 if table.hp[seat] + row.value <= 0 else 2 * weight
    return 0 if row.operation == Operation.HP and table.hp[seat] >= table.rules.player_hp else 2 * weight


@compiled
def _option_worth(table: Table, seat: int, option: int) -> int:
    """Of the row and its `alors` or, for declining, of its `sinon`."""
    first = table.cause + max(option - 1, 0)
    worth = _worth_to(table, table.rules.clauses[first], seat) if option else 0
    number = table.rules.clauses[first].next
    while number != NOBODY:
        row = table.rules.clauses[number]
        if row.tested == first and (row.link == Link.IF_SO) == (option != 0):
            worth += _worth_to(table, row, seat)
        number = row.next_armed if row.armed else row.next
    return worth


@compiled
def offered_card(table: Table, me: Seat, option: int) -> int:
    """At a PICK or a BURN: the Item on offer, an Effet being given by its card. NOBODY for one face down."""
    index = table.burnable[option]
    if index == NOBODY:
        return NOBODY
    if table.offer_zone == Zone.TABLE:
        return Item.EFFECT + table.laid[index].card
    item = Item.EFFECT + index if table.offer_zone == Zone.DISCARDS else me.seen[index]
    return (
        Item.EFFECT + table.rules.effects[item - Item.EFFECT] if Item.EFFECT <= item < Item.ANATHEMA else item
    )


@compiled
def _effect_worth(table: Table, card: int) -> int:
    """To whoever turns or takes it."""
    worth, first = 0, table.rules.cards[card].first_clause
    for number in range(first, first + table.rules.cards[card].clause_count):
        row = table.rules.clauses[number]
        worth += row_weight(row) * (
            2 if row.target == Target.ME else int(row.target == Target.ALL) - int(row.target != Target.ALL)
        )
    return worth


@compiled
def _pick_place(table: Table, me: Seat, row: FlatClause) -> int:
    """For a row that acts on those who stand there: harm goes where most rivals are, and help to oneself."""
    luck, best = next_word(me.stream), WORST
    for place in members(me.options):
        there = standing_on(table, 1 << place)
        worth = row.worth * (3 * has(there, me.seat) - count(there)) if row.names_players else 0
        best = max(best, ranked(worth, luck, place))
    return unranked(best)


@compiled
def card_choice(table: Table, me: Seat) -> int:
    """For OPTION, PLACE, KIND, NUMBER and PICK."""
    row, best = table.rules.clauses[table.cause], WORST
    if me.decision == Decision.OPTION:
        for option in members(me.options):
            best = max(
                best,
                ranked(
                    2 * _option_worth(table, me.seat, option)
                    + (option != 0 and row.worth == 0 and row.operation != Operation.REPEAT),
                    0,
                    option,
                ),
            )
        return unranked(best)
    if me.decision == Decision.NUMBER:
        return (me.option_count - 1) * (_option_worth(table, me.seat, 1) > 0)
    if me.decision == Decision.PICK:
        for option in range(me.option_count):
            card = offered_card(table, me, option) - Item.EFFECT
            best = max(
                best,
                ranked(
                    _effect_worth(table, card) if 0 <= card < Item.ANATHEMA - Item.EFFECT else 0, 0, option
                ),
            )
        return unranked(best)
    if me.decision == Decision.PLACE and row.target == Target.ME:
        return one_of(me.stream, closest(me.options, prime_goal(table, me.seat)))
    return _pick_place(table, me, row) if me.decision == Decision.PLACE else random_option(me)
