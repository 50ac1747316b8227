"""Looking ahead in a real game, where the stakes call for it: for a win, a trap, or a better option."""

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.chance import derive, next_word
from sim.jit.bits import count, has, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call
from sim.limits import ALL_KINDS, BOARD, BOT_MEMORY
from sim.state.codes import NOBODY, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.foresight.position import PV, WIN, standing
from strategies.foresight.stakes import (
    LINGERS,
    OFF_SITE,
    TOP_HP,
    Entry,
    Role,
    cards_of,
    fatal_entry,
    gather,
    gather_but_places,
    is_at_stake,
    places_in,
    situation,
    stakes_at,
    winning_entry,
)
from strategies.foresight.trials import (
    ANY_CARD,
    CHOICE_MARGIN,
    LONG_TURNS,
    NO_CARD,
    SHORT_TURNS,
    WORLDS,
    Imagination,
    Stance,
    best_among,
    best_answer,
    expected,
    plan_card,
    plan_move,
    set_plan,
)
from strategies.tactics.card_sense import is_card_choice, is_grave_choice
from strategies.tactics.choices import NO_CHOICE, WORST, prefer
from strategies.tactics.habits import is_moving

PLAN_TURNS = 6
RUIN = 5 * PV // 2  # a player pays up to two PV to do what they came for, and no more
FEW_CARDS = 2  # if more Actions than this are flagged, what matters is not which one is played
HEAVY_BLOW = 3  # PV
_CLEARLY_BETTER = PV // 2
_LESSER_EVIL = WIN // 8  # an option that is this much worse than the best is no way out of a trap
_WORTH_A_PLAN = WIN // 5  # wins less deaths, as a share of the imagined games

# In the seat's memory: the card of the plan that it follows this turn, plus one; then its goal and stance.
_PLAN_CARD, _PLAN_GOAL = BOT_MEMORY - 2, BOT_MEMORY - 1


@inlined
def has_plan(me: Seat) -> bool:
    return me.memory[_PLAN_CARD] != 0


@inlined
def _plan_worth(mind: Imagination, table: Table, me: Seat, key: int) -> int:
    """Its mean score, or 0 for a plan that wins neither of the first two imagined games."""
    total = wins = 0
    for world in range(WORLDS):
        found = call(mind.try_out, mind, table, me, NO_CHOICE, derive(key, world))
        total += found
        wins += found > WIN // 2
        if world == 1 and wins == 0:
            return 0
    return total // WORLDS


@inlined
def _plan_turns(table: Table) -> int:
    """Once the Prime is won, the game will not wait."""
    return PLAN_TURNS if table.holder == NOBODY else SHORT_TURNS


@inlined
def _adopt(mind: Imagination, me: Seat) -> None:
    me.memory[_PLAN_CARD], me.memory[_PLAN_GOAL] = mind.card + 1, mind.goal | mind.stance << BOARD


@inlined
def _find_win(mind: Imagination, table: Table, me: Seat) -> None:
    """Tries each card that might win, where the seat stands and on each Lieu, and remembers the best plan."""
    stakes, entry = stakes_at(mind.stakes), winning_entry(table, me.seat)
    anywhere = gather_but_places(stakes, table, me.seat, entry)
    # A blow that only finishes rivals who are already low is worth no journey.
    heavy = entry - (entry - Entry.KILLS_ONE) % TOP_HP + HEAVY_BLOW - 1
    elsewhere = anywhere & gather_but_places(stakes, table, me.seat, heavy)
    is_heavy = elsewhere != 0
    anywhere &= -1 if is_heavy else me.options
    if count(elsewhere & ALL_KINDS) > FEW_CARDS:  # the card is not the point, so any will do
        elsewhere = 1 << ANY_CARD
    best, key = _WORTH_A_PLAN, next_word(me.stream)
    for place in range(-1, BOARD):
        cards = anywhere if place < 0 else elsewhere | stakes.entries[table.places[place], Role.MINE, entry]
        turns = _plan_turns(table) if is_heavy or place >= 0 else 1
        cards |= has(cards, OFF_SITE) << ANY_CARD
        for card in members(cards & (ALL_KINDS | 1 << ANY_CARD) & ~me.player.never):
            set_plan(mind, card, only(place), turns)
            for stance in range(Stance.TAKES_LAST + 1):
                mind.stance = stance
                worth = _plan_worth(mind, table, me, key)
                if worth > best:
                    best = worth
                    _adopt(mind, me)
                if worth > WIN // 2 or not (is_heavy and mind.met_offer):
                    break


@inlined
def _is_in_peril(mind: Imagination, table: Table, seat: int) -> bool:
    """Whether a heavy blow may kill the seat whichever card it plays."""
    entry = max(fatal_entry(table, seat), Entry.FATAL + HEAVY_BLOW - 1)
    return count(cards_of(gather(stakes_at(mind.stakes), table, seat, entry))) > FEW_CARDS


@inlined
def _find_refuge(mind: Imagination, table: Table, me: Seat) -> None:
    """If doing nothing would soon be fatal, tries each card and each Lieu, and remembers the best way out."""
    key = next_word(me.stream)
    set_plan(mind, NO_CARD, 0, LONG_TURNS)
    best = call(mind.try_out, mind, table, me, NO_CHOICE, key)
    if best > -WIN // 2:
        return
    best += _LESSER_EVIL
    for place in range(-1, BOARD):
        for card in members((me.options if place < 0 else me.options & 1 << Action.RESUPPLY) | 1 << ANY_CARD):
            set_plan(mind, card, only(place), LONG_TURNS)
            worth = call(mind.try_out, mind, table, me, NO_CHOICE, key)
            if worth > best:
                best = worth
                _adopt(mind, me)


@compiled
def find_plan(mind: Imagination, table: Table, me: Seat, may_win: bool) -> None:
    """At a PLAY: looks for a way to win, or else for a way out of a danger that no single option bears on."""
    me.memory[_PLAN_CARD] = 0
    if may_win:
        _find_win(mind, table, me)
    if not has_plan(me) and _is_in_peril(mind, table, me.seat):
        _find_refuge(mind, table, me)


@compiled
def follow_plan(mind: Imagination, table: Table, me: Seat, usual: int) -> int:
    card, goal = int(me.memory[_PLAN_CARD]) - 1, int(me.memory[_PLAN_GOAL]) & WHOLE_BOARD
    if me.decision == Decision.PLAY:
        return plan_card(table, me, card, goal)
    set_plan(mind, card, goal, _plan_turns(table))
    mind.stance = int(me.memory[_PLAN_GOAL]) >> BOARD
    return best_answer(mind, table, me, plan_move(mind, table, me, goal) if is_moving(me) else usual, 0)


@inlined
def _dangers(mind: Imagination, table: Table, seat: int) -> int:
    stakes = stakes_at(mind.stakes)
    fatal = gather(stakes, table, seat, fatal_entry(table, seat))
    return fatal | gather(stakes, table, seat, Entry.RUINOUS + situation(table, seat))


@inlined
def _chances(mind: Imagination, table: Table, seat: int) -> int:
    stakes = stakes_at(mind.stakes)
    winning = gather(stakes, table, seat, winning_entry(table, seat))
    return winning | gather(stakes, table, seat, Entry.PROMISING + situation(table, seat))


@inlined
def _turns_ahead(dangers: int) -> int:
    return LONG_TURNS if has(dangers, LINGERS) else SHORT_TURNS


@compiled
def sound_options(mind: Imagination, table: Table, me: Seat, usual: int) -> int:
    """For a card or a move: a mask that holds the usual answer, unless it is a trap or clearly beaten."""
    dangers, chances = _dangers(mind, table, me.seat), _chances(mind, table, me.seat)
    plays = me.decision == Decision.PLAY
    is_suspect = has(cards_of(dangers) if plays else places_in(dangers), usual)
    promising = (cards_of(chances) if plays else places_in(chances)) & me.options & ~(1 << usual)
    if not is_suspect and not promising:
        return me.options
    # A Lieu that is deadly to leave is a trap too, so the way back is tried with the way in.
    own = (
        0
        if plays
        else stakes_at(mind.stakes).entries[table.places[usual], Role.MINE, fatal_entry(table, me.seat)]
    )
    way_back = has(own, OFF_SITE) << table.position[me.seat] if usual != table.position[me.seat] else 0
    set_plan(mind, NO_CARD, way_back, _turns_ahead(dangers * is_suspect))
    if not is_suspect:
        best = best_among(mind, table, me, usual, promising, _CLEARLY_BETTER)
        return me.options if best == usual else 1 << best
    key, mind.is_imitated = next_word(me.stream), True
    usual_score = expected(mind, table, me, usual, key)
    mind.goal = 0
    is_suspect = usual_score < standing(table, me.seat) - RUIN + PV
    traps = cards_of(dangers)
    if is_suspect and plays and not promising and not _is_in_peril(mind, table, me.seat):
        # A few cards are to blame, so there is no need to try all the others.
        is_trap = expected(mind, table, me, NO_CHOICE, key) > usual_score + RUIN
        return prefer(prefer(me.options, ~(1 << usual)), ~traps) if is_trap else me.options
    best, best_score, sound = usual, WORST, 0
    for option in members(me.options & ~(1 << usual) if is_suspect else promising):
        found = expected(mind, table, me, option, key)
        sound *= found < best_score + _LESSER_EVIL
        sound |= (found > max(usual_score + RUIN, best_score - _LESSER_EVIL)) << option
        if found > best_score:
            best, best_score = option, found
    if has(promising, best) and best_score > usual_score + _CLEARLY_BETTER:
        return 1 << best
    return sound if sound else me.options


@inlined
def is_weighty_choice(table: Table, me: Seat) -> bool:
    """On its last PV, a player thinks twice about any choice that a card offers."""
    return is_card_choice(table, me) and (table.hp[me.seat] == 1 or is_grave_choice(table, me))


@inlined
def _bears_on(mind: Imagination, table: Table, me: Seat, flagged: int) -> bool:
    """Whether the decision is part of a flagged Action, or is put by a card with something at stake."""
    if me.decision == Decision.SHOOT:
        return has(flagged, Action.SHOT)
    if flagged & only(table.played[me.seat]):
        return True
    if flagged == 0 or me.decision == Decision.DISCARD or me.decision == Decision.RECOVER:
        return False
    if table.cause == NOBODY or count(flagged) > FEW_CARDS:
        return count(flagged) > FEW_CARDS
    entries = stakes_at(mind.stakes).entries[table.rules.clauses[table.cause].card]
    return is_at_stake(
        entries[Role.MINE, Entry.SUMMARY] | entries[Role.THEIRS, Entry.SUMMARY], table, me.seat
    )


@compiled
def checked_pick(mind: Imagination, table: Table, me: Seat, usual: int, is_careless: bool) -> int:
    """For any other decision. A careless player's answer is put right only if it is ruinous."""
    dangers = _dangers(mind, table, me.seat)
    wins = gather(stakes_at(mind.stakes), table, me.seat, winning_entry(table, me.seat))
    is_flagged, is_choice = _bears_on(mind, table, me, cards_of(dangers | wins)), is_weighty_choice(table, me)
    if not is_flagged and not is_choice:
        return usual
    turns = _turns_ahead(dangers) if is_flagged else 1
    set_plan(mind, NO_CARD, 0, LONG_TURNS if is_grave_choice(table, me) else turns)
    return best_answer(mind, table, me, usual, CHOICE_MARGIN if is_choice and not is_careless else RUIN)
