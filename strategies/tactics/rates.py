"""What PV, points, cards and the Prime are worth to a player: the one scale on which bots weigh anything.

About a dozen units are one more win in a hundred games. The proportions are rounded from games of the
built-in deck, each played twice, in which one seat was handed a PV, a point or a card the second time.
"""

import numpy as np

from sim.cards.vocabulary import Action
from sim.changes.spirit import fury_period
from sim.jit.bits import count, members
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above, least, most
from sim.jit.records import Array, Record, field
from sim.limits import KINDS, SEATS
from sim.state.codes import NOBODY, NOWHERE
from sim.state.table import Table
from strategies.gist.records import Fury, gist_of
from strategies.tactics.choices import WORST, ranked, unranked
from strategies.tactics.situation import exits, rivals, steps_to

PV = 40
LIFE = 1000
PRIME = 600  # next to a Gare
WIN = 4000
RUIN = 5 * PV // 2  # a player gives up to this much to do what they came for
WHOLE = 64  # a seat's own weight; a rival's is a part of it
FURTHEST = 8  # turns ahead that anything is counted for

STEP_WITH_PRIME = 120
_OWN_HP = np.array([0, LIFE, LIFE + 80, LIFE + 135, LIFE + 170], np.int32)
_SPARE_PV = 22  # beyond those
_DOOMED_PV = 6  # one above all the others', which a Furie that wounds will take instead of theirs
_KILL = 50  # on top of a rival's last PV
_SHOT_PV = 7  # hundredths of a PV that rivals' Tirs take from each player in a turn
_BURDEN = 25  # of a card in hand, under a Furie that wounds the fullest hand
_RIVALS_WEIGHT = np.array([4 * WHOLE // 5 // max(rivals, 1) for rivals in range(SEATS + 1)], np.int8)
_DEAREST_POINT = 80
_OWN_KIND = len(Action)
_USES = np.array([0, 0, 4, 5, 12, 3, 0, 0, 10], np.int32)  # of the printed Actions, then of any other
_COPIES = np.array([16, 16, 13, 11, 8, 6, 4, 3], np.int32)  # sixteenths of that, for each copy in a hand


class Rates(Record):
    """As things stand for one seat."""

    seat: int = field(np.int64)
    point: int = field(np.int64)
    peril: int = field(np.int64)  # on top of each of its own PV
    lean: int = field(np.int64)  # with so few cards, it is the last that the Furie would pick
    rivalry: int = field(np.int64)  # the usual weight of a rival
    rival_pv: int = field(np.int64)
    burden: int = field(np.int64)
    turns: int = field(np.int64)  # that the game has left
    best_rival: int = field(np.int64)  # in points
    uses: Array = field(np.int32, _OWN_KIND + 1)  # of being able to play each Action
    hand: Array = field(np.int16, KINDS)  # which `set_rates` leaves to its caller


@inlined
def set_rates(rates: Rates, table: Table, seat: int, fights: bool) -> None:
    """A point is worth much if the Esprit will die long before the players do. If not, PV are."""
    players, period, spirit = count(table.alive), fury_period(table), gist_of(table).cards[table.spirit]
    total, is_alive, others, uses = 0, table.spirit_hp > 0, rivals(table, seat), rates.uses
    for each in range(SEATS):
        total += max(0, min(table.hp[each], 12))
    drain = _SHOT_PV + (spirit.bite if period == 1 else spirit.bite // period) * is_alive
    hunt = 3 * table.spirit_hp + players * (1 + 2 * (table.lair == NOWHERE))  # in turns of all the players
    lasting = 100 * total // drain  # the same, until they are all dead
    hope = max(0, min(24 * lasting // (hunt + 1) - 24, _DEAREST_POINT))
    rates.seat, rates.best_rival = seat, most(table.points, others)
    is_out = fights | (rates.best_rival - table.points[seat] > table.spirit_hp + 1) | (not is_alive)
    rates.point = (hope >> 2 * is_out) * is_alive
    wounds = spirit.fury == Fury.WOUNDS and is_alive
    rates.burden, rates.lean = max(_BURDEN // period, 1) if wounds else 0, least(table.hand_size, others) - 1
    rates.peril = 0 if wounds else 5 * (_DEAREST_POINT - hope) // 8
    rates.rivalry = _RIVALS_WEIGHT[max(players - 1, 0)]
    rates.rival_pv = PV + (_DEAREST_POINT - hope) // 2 + 3 * PV // 2 * fights
    rates.turns = max(1, min(min(hunt + players, lasting) // max(players, 1), FURTHEST))
    for kind in range(len(_USES)):
        uses[kind] = _USES[kind]
    hurt = max(0, min(table.rules.player_hp - table.hp[seat], 3))
    uses[Action.EXORCISM] = 4 if fights or not is_alive else max(3 * rates.point >> 2, 14)
    uses[Action.SHOT] = 30 if is_out else 6 + rates.burden // 2 + 12 * (players <= 3)
    uses[Action.BANDAGE] += 10 * hurt + rates.peril // 2
    uses[Action.DODGE] += 2 * hurt
    uses[Action.RITUAL] = 16 if table.lair == NOWHERE else 2
    for kind in members(gist_of(table).horde_actions * (spirit.sends_horde and is_alive)):
        uses[min(kind, _OWN_KIND)] += 3 * PV // 4


@inlined
def weight(rates: Rates, table: Table, seat: int) -> int:
    """How much what befalls this player counts, as a part of WHOLE. A rival's gain is a loss."""
    if seat == rates.seat:
        return WHOLE
    if seat == table.holder:
        return -WHOLE
    usual = rates.rivalry
    if table.holder != NOBODY:
        return -usual // 4
    if rates.point < PV // 2 or rates.best_rival == 0:
        return -usual
    return -usual * 3 // 2 if table.points[seat] >= rates.best_rival else -usual * 3 // 4


@inlined
def hp_worth(rates: Rates, table: Table, seat: int, hp: int) -> int:
    """Of having this many. One's own last PV are dear; a rival who is that low was unlikely to win."""
    if hp <= 0:
        return 0
    kept = min(hp, max(most(table.hp, rivals(table, seat)), 1)) if rates.burden else hp
    if seat != rates.seat:
        return _KILL + rates.rival_pv * kept + _DOOMED_PV * (hp - kept)
    known = min(kept, len(_OWN_HP) - 1)
    return _OWN_HP[known] + _SPARE_PV * (kept - known) + _DOOMED_PV * (hp - kept) + rates.peril * hp


@inlined
def card_use(rates: Rates, kind: int) -> int:
    return rates.uses[min(kind, _OWN_KIND)]


@inlined
def card_worth(rates: Rates, kind: int, copies: int) -> int:
    """Of holding the last of so many copies."""
    return (card_use(rates, kind) * _COPIES[max(0, min(copies, len(_COPIES) - 1))] >> 4) - rates.burden


@inlined
def draw_worth(rates: Rates, table: Table, seat: int) -> int:
    """Of an unknown card. Few of a large hand will ever be played."""
    held = rates.hand[Action.EXORCISM] + 1 if seat == rates.seat else 2
    exorcism, size = card_worth(rates, Action.EXORCISM, held) + rates.burden, table.hand_size[seat]
    use = 6 * exorcism + 3 * rates.uses[Action.SHOT] + rates.uses[Action.BANDAGE] + 16 >> 4
    return (use >> (size >= 10) + 2 * (size >= 16)) - rates.burden


@inlined
def prime_worth(table: Table, seat: int) -> int:
    """Of holding it where this player stands."""
    return PRIME + STEP_WITH_PRIME * (1 - steps_to(table.position[seat], exits(table, seat)))


@inlined
def befalls(rates: Rates, table: Table, seat: int, worth: int) -> int:
    """What it is to the seat that this player gains so much."""
    scaled = weight(rates, table, seat) * worth
    return scaled // WHOLE if scaled > 0 else -(-scaled // WHOLE)


@compiled
def hp_change_worth(rates: Rates, table: Table, seat: int, change: int, source: int) -> int:
    """To the seat. A death may hand the Prime to `source`, or end the game."""
    hp, me = table.hp[seat], rates.seat
    gain = hp_worth(rates, table, seat, hp + change) - hp_worth(rates, table, seat, hp)
    worth = befalls(rates, table, seat, gain)
    if not hp > 0 >= hp + change:
        return worth
    if seat == table.holder:
        worth -= befalls(rates, table, seat, prime_worth(table, seat)) // 2
        worth += prime_worth(table, me) * (source == me != seat)
    is_last = table.alive & above(table.hp, 0) == 1 << me | 1 << seat
    return worth + WIN * (is_last and seat != me)


@inlined
def cheapest_card(rates: Rates, among: int, sign: int) -> int:
    """Of a mask of Actions, the one that the seat would miss least or, with a `sign` of -1, most."""
    best = WORST
    for kind in members(among):
        best = max(best, ranked(-sign * card_worth(rates, kind, rates.hand[kind]), 0, kind))
    return unranked(best)
