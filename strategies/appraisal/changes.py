"""Each change to a counter, made in a sketch. Each gives what it is worth to the seat that appraises."""

from sim.cards.vocabulary import LOSABLE, Action
from sim.changes.life import CAPPED
from sim.changes.prime import best_hunter
from sim.changes.spirit import PRIME_TO_KILLER, final_blow_bonus
from sim.hooks.standing import modifier
from sim.jit.bits import count, has, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above, kinds_in, most
from sim.state.codes import NOBODY, Hook
from sim.state.table import Table
from strategies.appraisal.sketch import Sketch
from strategies.tactics.rates import (
    STEP_WITH_PRIME,
    befalls,
    card_use,
    card_worth,
    cheapest_card,
    draw_worth,
    hp_change_worth,
    prime_worth,
)
from strategies.tactics.situation import (
    hunting_ground,
    is_about_to_exorcise,
    missing_hp,
    prime_goal,
    rivals,
    steps_to,
)

MOST_CARDS = 12  # that are counted in one change
_STEP_TO_GOAL = 50
_JUNK = 3  # the use of the card that a rival would part with first
_SPIRIT_PV = 3  # that scores for nobody


@compiled
def change_hp(sketch: Sketch, table: Table, seat: int, change: int, source: int) -> int:
    me, before = sketch.rates.seat, table.hp[seat]
    if change > 0 and modifier(table, Hook.NO_HEALING, seat):
        return 0
    if change > 0 and table.rules.heal_cap == CAPPED and table.turn > 0:
        change = max(0, min(change, missing_hp(table, seat)))
    worth = hp_change_worth(sketch.rates, table, seat, change, source)
    table.hp[seat] += change
    if before > 0 >= table.hp[seat]:
        sketch.is_over |= seat == me or rivals(table, me) & above(table.hp, 0) == 0
    return worth


@inlined
def change_points(sketch: Sketch, table: Table, seat: int, change: int) -> int:
    """No more of them count than it takes to be sure of the Prime."""
    change = max(change, -table.points[seat])
    table.points[seat] += change
    rates = sketch.rates
    most_useful = table.spirit_hp + 1 + abs(rates.best_rival - table.points[rates.seat] + change)
    return befalls(rates, table, seat, rates.point * max(-most_useful, min(change, most_useful)))


@inlined
def _holding_worth(sketch: Sketch, table: Table) -> int:
    holder = table.holder
    return 0 if holder == NOBODY else befalls(sketch.rates, table, holder, prime_worth(table, holder))


@compiled
def pass_prime(sketch: Sketch, table: Table, seat: int) -> int:
    """To NOBODY, it drops."""
    before = _holding_worth(sketch, table)
    table.holder = seat
    return _holding_worth(sketch, table) - before


@compiled
def hit_spirit(sketch: Sketch, table: Table, damage: int, hitter: int) -> int:
    damage = min(damage, table.spirit_hp) if table.spirit_hp else 0
    if damage <= 0 or hitter == NOBODY:
        worth = 0 if sketch.fights else _SPIRIT_PV * damage
    else:
        bonus = final_blow_bonus(table) * (damage == table.spirit_hp)
        worth = change_points(sketch, table, hitter, damage + bonus)
    table.spirit_hp -= damage
    if damage <= 0 or table.spirit_hp:
        return worth
    is_best = hitter != NOBODY and table.points[hitter] >= most(table.points, table.alive)
    is_his = hitter != NOBODY and (is_best or table.rules.prime == PRIME_TO_KILLER)
    winner = hitter if is_his else best_hunter(table)
    return worth + pass_prime(sketch, table, winner) // (1 if winner == sketch.rates.seat else 4)


@compiled
def cards_to_lose(sketch: Sketch, table: Table, seat: int, kinds: int) -> int:
    """How many of these kinds a player holds. Unseen cards are each likely to be of some kind or other."""
    held, unseen, is_me = 0, table.hand_size[seat], seat == sketch.rates.seat
    for kind in members(kinds_in(sketch.rates.hand) if is_me else kinds_in(table.known[seat])):
        copies = sketch.rates.hand[kind] if is_me else table.known[seat, kind]
        held, unseen = held + copies * has(kinds, kind), unseen - copies
    return max(0, min(held + (unseen if count(kinds) > 3 else unseen // 3), table.hand_size[seat]))


@compiled
def lose_cards(sketch: Sketch, table: Table, seat: int, kinds: int, cards: int, is_chosen: bool) -> int:
    """`is_chosen`: the player picks which."""
    rates, worth, left = sketch.rates, 0, min(cards, MOST_CARDS)
    table.hand_size[seat] -= cards
    if seat == rates.seat:
        worth -= rates.burden * max(0, min(left, rates.lean - table.hand_size[seat]))
    while left and seat == rates.seat and kinds_in(sketch.rates.hand) & kinds & LOSABLE:
        held = kinds_in(sketch.rates.hand) & kinds & LOSABLE
        kind = cheapest_card(rates, held, 1)
        cost = card_worth(rates, kind, sketch.rates.hand[kind])
        if not is_chosen:
            dearest = cheapest_card(rates, held, -1)
            cost = (2 * cost + card_worth(rates, dearest, sketch.rates.hand[dearest])) // 3
        sketch.rates.hand[kind] -= 1
        worth, left = worth - cost, left - 1
    if count(kinds) == 1:
        each = card_use(rates, lowest(kinds)) - rates.burden
    elif is_chosen and seat != rates.seat:
        each = _JUNK - rates.burden
    else:
        each = (draw_worth(rates, table, seat) - rates.burden) // 2
    return worth - befalls(sketch.rates, table, seat, left * each)


@compiled
def gain_cards(sketch: Sketch, table: Table, seat: int, cards: int, on_offer: int) -> int:
    """`on_offer` is the kinds to pick from, or 0 for cards that come at random."""
    rates, worth = sketch.rates, 0
    for _ in range(min(cards, MOST_CARDS)):
        best, choice = draw_worth(rates, table, seat), NOBODY
        for kind in members(on_offer):
            found = card_worth(rates, kind, (sketch.rates.hand[kind] if seat == rates.seat else 1) + 1)
            if choice == NOBODY or found > best:
                best, choice = found, kind
        if choice != NOBODY and seat == rates.seat:
            sketch.rates.hand[choice] += 1
        table.hand_size[seat] += 1
        worth += best
    table.hand_size[seat] += max(cards - MOST_CARDS, 0)
    return befalls(sketch.rates, table, seat, worth)


@compiled
def journey_worth(sketch: Sketch, table: Table, seat: int, origin: int, place: int) -> int:
    """Of being nearer to the player's goal. A rival's way to the lair counts only if a blow hangs on it."""
    is_me = seat == sketch.rates.seat
    goal, step = prime_goal(table, seat), STEP_WITH_PRIME if seat == table.holder else _STEP_TO_GOAL
    if goal == 0 and is_me:
        goal = sketch.goal
    if goal == 0 and not (is_me and sketch.fights):
        goal = hunting_ground(table, seat)
        step = 8 + card_use(sketch.rates, Action.EXORCISM) // 3 if is_me else 0
        step += sketch.rates.point * is_about_to_exorcise(table, seat) * has(goal, origin)
    return befalls(sketch.rates, table, seat, step * (steps_to(origin, goal) - steps_to(place, goal)))
