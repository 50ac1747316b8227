"""Looking ahead, for a card that may win the game or kill in a few turns. It has a budget, counted in turns.

The seat plays on as itself in an imagined game whose rivals sit still. If it dies there, or has a win to look
for, it tries plans. Only a game in which such a card has acted counts, so one that cannot act moves nothing.
"""

import numpy as np

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.chance import derive
from sim.jit.bits import count, has, lowest, members, nth
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import copy_items, local_record
from sim.jit.records import Record, field
from sim.limits import ALL_KINDS, BOT_NOTES, MAX_CARDS
from sim.state.codes import FOREVER, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.appraisal.sketch import begin_for
from strategies.appraisal.turn import play_worth
from strategies.gist.records import GRAVE, Occasion, gist_of
from strategies.lookahead.imagination import Imagination, has_won, picture, play_out
from strategies.lookahead.plans import ANY_CARD, USUAL_CARD, Stance
from strategies.tactics.choices import can
from strategies.tactics.habits import usual_pick
from strategies.tactics.notes import notes_of
from strategies.tactics.rates import WIN
from strategies.tactics.situation import closest

HORIZON = 6  # turns
# The turns that a table may imagine in one game: so many at first, and so many more for each real one.
_FIRST_TURNS, _MORE_TURNS = 156, 2
_IN_PERIL = 2  # times that, to see a death coming or to escape it
_STEPS_IN_A_TURN = 8  # of appraisal, that take as long
_DRAWS = 4  # imagined games in which a winning card may be drawn
_REST = 3  # turns before it looks again, when all is well
_DIES, _LIVES, _WINS = -1, 0, 1
_STANCES = len(Stance)


class Planner(Record):
    imagination: Imagination = field(Imagination)
    style: int = field(np.int64)  # addresses of the bots that play there
    still: int = field(np.int64)


class _Leads(Record):
    """What the grave cards in play turn on."""

    cards: int = field(np.int64)
    places: int = field(np.int64)
    stances: int = field(np.int64)
    sharers: int = field(np.int64)  # the most players who have one of them to think about


_new_leads = local_record(_Leads)


@compiled
def sit_still(table: Table, me: Seat) -> int:
    stays = me.decision == Decision.MOVE and can(me, table.position[me.seat])
    return table.position[me.seat] if stays else usual_pick(table, me, False, False)


@inlined
def _follow(leads: _Leads, table: Table, card: int, site: int) -> None:
    gist = gist_of(table).cards[card]
    leads.cards |= gist.actions
    leads.places |= WHOLE_BOARD * gist.reads_places if site == NOWHERE else 1 << site
    leads.stances = max(leads.stances, _STANCES if gist.offers else 1)


@inlined
def _gather(leads: _Leads, table: Table, seat: int) -> None:
    gist = gist_of(table)
    leads.cards, leads.places, leads.stances = gist.grave_actions | 1 << Action.RESUPPLY | 1 << ANY_CARD, 0, 1
    leads.sharers = table.rules.players if gist.grave_actions else 1
    for kind in members(gist.grave_actions):
        _follow(leads, table, table.rules.action_cards[kind], NOWHERE)
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        if gist.rows[entry.clause].occasions & GRAVE and has(entry.watches, seat) and not entry.bound:
            clause = table.rules.clauses[entry.clause]
            _follow(leads, table, clause.card, entry.site)
            leads.cards |= clause.on_effect << Action.EXTRACTION
            is_open = clause.each or not clause.personal
            copies = table.rules.players if is_open else gist.cards[clause.card].copies
            leads.sharers = max(leads.sharers, min(copies, table.rules.players))


@inlined
def _narrow(leads: _Leads, table: Table, me: Seat) -> bool:
    """To the cards and Lieux that would win at once, if there are any."""
    sketch, here, cards, places = begin_for(table, me, False), table.position[me.seat], 0, 0
    for place in members(leads.places or 1 << here):
        table.position[me.seat] = place  # put back below
        for card in members(leads.cards & ALL_KINDS):
            if play_worth(sketch, table, me, card) > WIN // 2:
                cards, places = cards | 1 << card, places | 1 << place
    table.position[me.seat] = here
    if cards:
        leads.cards, leads.places, leads.stances = cards, places, 1
    return cards != 0


@compiled
def _fate(planner: Planner, table: Table, me: Seat, world_number: int) -> int:
    """With the plan that the seat has noted, or with none."""
    world = picture(planner.imagination, table, me, derive(me.stream.state, world_number))
    for seat in members((1 << table.rules.players) - 1):
        player = world.seats[seat].player
        player.choose, player.passes, player.never = planner.still, True, 0
    imagined = world.seats[me.seat]
    imagined.player = me.player
    copy_items(imagined.notes, me.notes, BOT_NOTES)
    imagined.player.choose, imagined.player.mistakes = planner.style, 0
    notes_of(imagined).next_look, notes_of(imagined).steps_taken = FOREVER, 0
    for word in range(MAX_CARDS // 64):
        world.result.fired[word] = 0
    turns = play_out(planner.imagination, me.seat, HORIZON)
    notes_of(me).turns_imagined += 1 + turns + notes_of(imagined).steps_taken // _STEPS_IN_A_TURN
    acted = 0
    for word in range(MAX_CARDS // 64):
        acted |= world.result.fired[word] & gist_of(table).grave_cards[word]
    if acted == 0:
        return _LIVES
    return _WINS if has_won(world, me.seat) else _LIVES if has(world.table.alive, me.seat) else _DIES


@inlined
def _nearest(table: Table, seat: int, places: int, rank: int) -> int:
    """The mask of the Lieu that is `rank`th nearest."""
    for _ in range(rank):
        places &= ~(1 << lowest(closest(places, 1 << table.position[seat])))
    return 1 << lowest(closest(places, 1 << table.position[seat]))


@inlined
def _note_plan(table: Table, me: Seat, leads: _Leads, number: int) -> None:
    """Plans are numbered by card first, then by stance, then by Lieu; the last have none."""
    notes, cards = notes_of(me), count(leads.cards)
    named = leads.cards & ~(1 << ANY_CARD)  # which is slow, and so comes last
    place = count(named) - 1 - number % cards
    notes.plan = (nth(named, place) if place >= 0 else ANY_CARD) + 1
    notes.stance = number // cards % leads.stances
    rank = number // (cards * leads.stances)
    notes.plan_goal = _nearest(table, me.seat, leads.places, rank) if rank < count(leads.places) else 0


@inlined
def _drop_plan(me: Seat) -> None:
    notes = notes_of(me)
    notes.plan = notes.plan_goal = notes.stance = 0


@inlined
def _is_better(planner: Planner, table: Table, me: Seat, fate: int, world: int) -> bool:
    """Whether the plan in the notes beats this fate in one imagined game, and is not fatal in another."""
    if has(me.player.never, notes_of(me).plan - 1) or _fate(planner, table, me, world) <= fate:
        return False
    return _fate(planner, table, me, world + 1) != _DIES


@compiled
def _search(planner: Planner, table: Table, me: Seat, leads: _Leads, fate: int, budget: int) -> None:
    """Notes the first plan that does better. A search for a win goes on from where the last one stopped."""
    notes, is_narrowed = notes_of(me), fate != _DIES and _narrow(leads, table, me)
    leads.cards |= (not is_narrowed and leads.places != 0) << USUAL_CARD
    plans = count(leads.cards) * leads.stances * (1 + count(leads.places))
    first = 0 if fate == _DIES else notes.next_plan
    for tried in range(_DRAWS if is_narrowed else plans):
        if notes.turns_imagined >= budget:
            break
        number = tried % count(leads.cards) if is_narrowed else (first + tried) % plans
        notes.next_plan += fate != _DIES and not is_narrowed
        _note_plan(table, me, leads, number)
        if _is_better(planner, table, me, fate, tried * is_narrowed):
            return
    _drop_plan(me)


@compiled
def look_ahead(planner: Planner, table: Table, me: Seat, occasions: int) -> int:
    """Keeps, drops or finds the seat's plan, and says when to look again. Gives 1."""
    notes, leads = notes_of(me), _new_leads()
    _gather(leads, table, me.seat)
    budget = (_FIRST_TURNS + _MORE_TURNS * table.turn) // leads.sharers
    notes.next_look = table.turn + 1
    if notes.turns_imagined >= budget * (_IN_PERIL if has(occasions, Occasion.PERIL) else 1):
        return 1
    plan, goal, stance = notes.plan, notes.plan_goal, notes.stance
    planned = _fate(planner, table, me, 0) if plan else _DIES
    notes.next_look = table.turn + _REST
    if planned == _WINS:
        return 1
    _drop_plan(me)
    fate = _fate(planner, table, me, 0)
    if fate == _WINS and planner.imagination.world.table.turn > table.turn:  # a plan would make surer of it
        fate = _LIVES
    if fate < planned:
        notes.plan, notes.plan_goal, notes.stance = plan, goal, stance
    elif fate == _DIES:
        _search(planner, table, me, leads, fate, _IN_PERIL * budget)
    elif fate == _LIVES and has(occasions, Occasion.CHANCE) and notes.turns_imagined < budget:
        _search(planner, table, me, leads, fate, budget)
    return 1
