"""The clauses in play. Each hook has its own list, so a game pays only for the clauses that it has."""

from sim.cards.vocabulary import Duration, Period, Target
from sim.hooks.tell import cut_short, mark_seen, tell
from sim.jit.bits import count, has, members, only
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import clear_start
from sim.jit.odds import rarely, usually
from sim.limits import ALL_SEATS, MAX_IN_PLAY, MAX_VALUE
from sim.state.codes import FOREVER, LIST_OF, NOBODY, NOWHERE, Cut, EffectIs, Event, Hook
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import InPlay, Table, Task

_ENTRY_SIZE = InPlay.dtype.itemsize
GONE = -1  # the last turn of an entry that has left play, and is not cleared away yet


@inlined
def _announce(table: Table, entry: InPlay) -> None:
    for thing in members(entry.things):
        table.watched[entry.hook + thing] |= entry.watches
    if entry.site != NOWHERE and entry.watches == only(entry.owner):
        table.sites[LIST_OF[entry.hook]] |= 1 << entry.site
    else:
        table.roaming[LIST_OF[entry.hook]] |= entry.watches
    table.in_play_changes += table.rules.clauses[entry.clause].is_heeded and entry.bound == 0


@compiled
def _link(table: Table, index: int) -> None:
    entry = table.in_play[index]
    entry.next = 0
    _announce(table, entry)
    table.next_expiry = min(table.next_expiry, entry.expires)
    last = table.first[LIST_OF[entry.hook]]
    if last == 0:
        table.first[LIST_OF[entry.hook]] = index
        return
    while table.in_play[last].next:
        last = table.in_play[last].next
    table.in_play[last].next = index


@inlined
def _cut_list(table: Table, entry: InPlay, end: int) -> None:
    """The list that holds this entry keeps only those before `end`."""
    for thing in members(entry.things):
        table.watched[entry.hook + thing] = 0
    table.sites[LIST_OF[entry.hook]] = table.roaming[LIST_OF[entry.hook]] = 0
    index = table.first[LIST_OF[entry.hook]]
    index = table.first[LIST_OF[entry.hook]] = index * (index < end)
    while index:
        earlier = table.in_play[index]
        _announce(table, earlier)
        index = earlier.next = earlier.next * (earlier.next < end)


@inlined
def _next_chance(table: Table, moment: int) -> int:
    phase = table.turn_phase if table.floor else table.phase
    return table.turn if table.turn > 0 and phase <= moment else table.turn + 1


@compiled
def _set_duration(table: Table, entry: InPlay, clause: FlatClause, moment: int) -> None:
    """A duration counts the turns in which the clause can matter: this one only if its moment is to come."""
    if clause.duration == Duration.NEXT_TURN:
        entry.starts = entry.expires = table.turn + 1
    elif clause.duration == Duration.TURNS or clause.duration == Duration.ROUND:
        turns = clause.turns if clause.duration == Duration.TURNS else count(table.alive)
        entry.expires = _next_chance(table, moment) + turns - 1


@inlined
def _watches(clause: FlatClause, hook: int, owner: int) -> int:
    if hook == clause.standing:
        return only(owner) if clause.target == Target.ME else ALL_SEATS
    if not clause.personal or clause.watch_code:
        return ALL_SEATS
    return ALL_SEATS & ~only(owner) if hook == Hook.RIVAL_DEATH else only(owner)


@inlined
def _new_entry(table: Table, number: int, hook: int, owner: int) -> InPlay:
    """The next free entry, not in play until `_add`."""
    entry = table.in_play[table.in_play_count]
    fill_entry(entry, table.rules.clauses[number], number, hook, owner)
    return entry


@compiled
def fill_entry(entry: InPlay, clause: FlatClause, number: int, hook: int, owner: int) -> None:
    clear_start(entry, _ENTRY_SIZE)
    entry.clause, entry.hook, entry.owner = number, hook, owner
    entry.watches = _watches(clause, hook, owner)
    entry.things = clause.standing_things if hook == clause.standing else clause.trigger_things
    entry.value = clause.kinds if lists_actions(hook) else clause.value
    entry.site = entry.copy = NOBODY
    entry.stacks, entry.limit, entry.expires = 1, clause.limit, FOREVER


@inlined
def lists_actions(hook: int) -> bool:
    """Whether the values under this hook are masks of Actions, and not numbers to add."""
    return hook == Hook.FORBID or hook == Hook.REQUIRE or hook >= Hook.COUNT_AS


@inlined
def _add(game: Game) -> None:
    table = game.table
    if table.in_play_count == MAX_IN_PLAY - 1:
        cut_short(game, Cut.IN_PLAY, table.in_play[table.in_play_count].clause)
        return
    _link(table, table.in_play_count)
    table.in_play_count += 1


@compiled
def put_in_play(game: Game, number: int, owner: int, site: int, copy: int) -> int:
    """Puts a triggered or permanent clause in play, once or for each player. Gives its first entry."""
    table = game.table
    clause, first = table.rules.clauses[number], table.in_play_count
    for seat in members(table.alive if clause.each else 1):
        hook = clause.trigger if clause.trigger else clause.standing
        entry = _new_entry(table, number, hook, seat if clause.each else owner)
        entry.site, entry.copy = site, copy
        if clause.stays:
            _set_duration(table, entry, clause, clause.moment)
        _add(game)
    return first


@compiled
def put_with_picks(game: Game, number: int, task: Task, owner: int, site: int) -> None:
    """The same for a clause that goes on speaking of what this task has picked."""
    table = game.table
    copy = task.copy if table.rules.clauses[number].keeps_card else NOBODY
    for index in range(put_in_play(game, number, owner, site, copy), table.in_play_count):
        table.in_play[index].picks, table.in_play[index].given = task.shared.picks, task.given


@compiled
def bring_card(game: Game, card: int, owner: int, site: int) -> None:
    """Puts in play a card that is there from the start: any but an Effet."""
    rules = game.table.rules
    mark_seen(game, card)
    first = rules.cards[card].first_clause
    for number in range(first, first + rules.cards[card].clause_count):
        if waits_in_play(rules.clauses[number]):
            put_in_play(game, number, owner, site, NOBODY)


@inlined
def waits_in_play(clause: FlatClause) -> bool:
    return clause.link == 0 and (clause.trigger != 0 or (clause.standing != 0 and not clause.casts_alone))


@compiled
def lend_card(game: Game, card: int, task: Task, clause: FlatClause) -> None:
    """Gives the task's player the clauses of a Personnage, but for PV and copying, for the row's duration."""
    table = game.table
    first = table.rules.cards[card].first_clause
    for number in range(first, first + table.rules.cards[card].clause_count):
        lent = table.rules.clauses[number]
        if waits_in_play(lent) and lent.standing != Hook.MAX_HP and lent.card != clause.card:
            for index in range(put_in_play(game, number, task.actor, NOWHERE, NOBODY), table.in_play_count):
                entry = table.in_play[index]
                entry.expires = table.turn if clause.duration == Duration.INSTANT else entry.expires
                _set_duration(table, entry, clause, clause.moment)
                table.next_expiry = min(table.next_expiry, entry.expires)


@compiled
def cast(game: Game, task: Task, targets: int, value: int) -> None:
    """Lays a modifier, ban or shield that has just fired on its targets, for as long as it lasts."""
    table = game.table
    clause = table.rules.clauses[task.clause]
    entry = _new_entry(table, task.clause, clause.standing, task.actor)
    entry.bound = entry.watches = targets
    entry.value = value
    if clause.casts_alone:
        entry.copy = task.copy if clause.keeps_card else NOBODY
        _set_duration(table, entry, clause, clause.moment)
        _add(game)
        return
    entry.limit = 0  # the limit counted firings
    if clause.stays or clause.duration == Duration.INSTANT:
        entry.expires = _next_chance(table, clause.matters_until)
    else:
        _set_duration(table, entry, clause, clause.moment)
    index = table.first[LIST_OF[entry.hook]]
    while index:
        twin = table.in_play[index]
        if (
            twin.clause == task.clause
            and twin.bound == targets
            and twin.expires == entry.expires
            and twin.value == value
        ):
            twin.stacks = min(twin.stacks + 1, 100 * MAX_VALUE)
            return
        index = twin.next
    _add(game)


@inlined
def _is_renewed(table: Table, entry: InPlay) -> bool:
    """Whether the period of its limit, which starts with its first use, is over."""
    period = table.rules.clauses[entry.clause].period
    turns = count(table.alive) if period == Period.ROUND else 1
    return period != Period.GAME and table.turn - entry.used_on >= turns


@inlined
def has_uses_left(table: Table, entry: InPlay) -> bool:
    if usually(entry.limit == 0) or entry.uses < entry.limit:
        return entry.starts <= table.turn <= entry.expires
    return _is_renewed(table, entry) and entry.expires != GONE


@seldom
def _pool_uses(table: Table, used: InPlay) -> None:
    """With the other rows of the same copy of its card, whoever has them."""
    clause = table.rules.clauses[used.clause]
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        other = table.rules.clauses[entry.clause]
        is_same_copy = entry.copy == used.copy and (clause.on_effect or entry.site == used.site)
        is_same_copy &= entry.owner == used.owner or not clause.on_character
        if other.pooled and other.card == clause.card and is_same_copy:
            entry.uses, entry.used_on = used.uses, used.used_on


@inlined
def use(table: Table, entry: InPlay) -> None:
    if rarely(entry.limit):
        clause = table.rules.clauses[entry.clause]
        if entry.uses == 0 or _is_renewed(table, entry):
            entry.uses, entry.used_on = 0, table.turn
        entry.uses += 1
        if clause.pooled:
            _pool_uses(table, entry)
        if clause.armed and clause.period == Period.GAME and entry.uses == entry.limit:
            entry.expires = table.next_expiry = min(entry.expires, table.turn)


@inlined
def is_awake(table: Table, entry: InPlay, place: int) -> bool:
    """Whether the clause has uses left, and its card is where it needs to be.

    `place` is its owner's, if not theirs now.
    """
    if not has_uses_left(table, entry):
        return False
    if entry.bound:
        return True
    clause = table.rules.clauses[entry.clause]
    if clause.personal and entry.hook != Hook.DEATH and not has(table.alive, entry.owner):
        return False
    if entry.site != NOWHERE and (table.position[entry.owner] if place == NOWHERE else place) != entry.site:
        return False
    return table.spirit_hp > 0 or not clause.needs_spirit


@compiled
def hand_over(table: Table, index: int, owner: int, site: int) -> None:
    """Moves `laid[index]` in front of a player or, with a `site`, onto that Lieu."""
    laid = table.laid[index]
    for number in range(1, table.in_play_count):
        entry = table.in_play[number]
        clause = table.rules.clauses[entry.clause]
        if entry.copy != laid.copy:
            continue
        if clause.each:
            entry.site = table.position[owner] if site == NOWHERE else site
            _announce(table, entry)
            continue
        if entry.bound == 0:
            entry.watches = _watches(clause, entry.hook, owner)
        elif clause.target == Target.ME:
            entry.bound = entry.watches = 1 << owner
        entry.owner = owner
        _announce(table, entry)
    laid.owner = owner
    laid.site = table.position[owner] if site == NOWHERE and table.rules.cards[laid.card].sited else site


@compiled
def take_off_table(game: Game, copy: int) -> None:
    """A lasting Effet goes to the discards. While tasks wait, its entries stay where they are, inert."""
    table = game.table
    if table.task_count == 0:
        clear_away(game, copy)
        return
    for index in range(1, table.in_play_count):
        if table.in_play[index].copy == copy:
            table.in_play[index].copy, table.in_play[index].expires = NOBODY, GONE
    table.next_expiry, table.effect_zone[copy] = GONE, EffectIs.DISCARDED
    kept = 0
    for index in range(table.laid_count):
        if table.laid[index].copy != copy:
            table.laid[kept] = table.laid[index]
            kept += 1
    table.laid_count = kept


@seldom
def clear_away(game: Game, burnt: int) -> None:
    """Takes away one burnt copy of an Effet or, with NOBODY, all that ends with this turn.

    Entries are renumbered, so no task may be waiting.
    """
    table = game.table
    table.next_expiry = FOREVER
    for index in range(table.laid_count):
        table.effect_zone[table.laid[index].copy] = EffectIs.DISCARDED
    kept = table.settled_count
    for index in range(kept, table.in_play_count):
        entry = table.in_play[index]
        ends = entry.expires <= table.turn if burnt == NOBODY else entry.copy == burnt
        # A card may be burnt while its rows are still being played, and what they set up then ends too.
        if ends or (entry.copy != NOBODY and laid_index(table, entry.copy) == NOBODY):
            for later in range(index, table.in_play_count if kept == index else 0):
                _cut_list(table, table.in_play[later], index)
            table.in_play_changes += table.rules.clauses[entry.clause].is_heeded and entry.bound == 0
            continue
        if entry.copy != NOBODY:
            table.effect_zone[entry.copy] = EffectIs.ON_TABLE
        table.next_expiry = min(table.next_expiry, entry.expires)
        if kept < index:
            table.in_play[kept] = entry
            _link(table, kept)
        kept += 1
    table.in_play_count = kept
    kept = 0
    for index in range(table.laid_count):
        laid = table.laid[index]
        if table.effect_zone[laid.copy] == EffectIs.ON_TABLE:
            table.laid[kept] = laid
            kept += 1
        elif laid.copy != burnt:
            tell(game, Event.EXPIRES, NOBODY, laid.card, 0)
    table.laid_count = kept


@compiled
def laid_index(table: Table, copy: int) -> int:
    """NOBODY if this copy is not on the table."""
    for index in range(table.laid_count):
        if table.laid[index].copy == copy:
            return index
    return NOBODY
