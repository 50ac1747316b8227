"""The clauses in play. Each hook has its own list, so a game pays only for the clauses that it has."""

from sim.cards.vocabulary import Duration, Period, Target, When
from sim.jit.bits import count, has, members, only
from sim.jit.compiler import compiled, inlined
from sim.limits import MAX_IN_PLAY, MAX_VALUE
from sim.rules.asking import cut_short, mark_seen, tell
from sim.state.codes import EVERYONE, FOREVER, HOOKS, NOBODY, NOWHERE, Event, Hook, Zone
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import InPlay, Table


@inlined
def _link(table: Table, index: int) -> None:
    entry = table.in_play[index]
    entry.next = 0
    table.watched[entry.hook] |= entry.watches
    table.next_expiry = min(table.next_expiry, entry.expires)
    last = table.first[entry.hook]
    if last == 0:
        table.first[entry.hook] = index
        return
    while table.in_play[last].next:
        last = table.in_play[last].next
    table.in_play[last].next = index


@inlined
def last_turn(table: Table, clause: FlatClause) -> int:
    """A duration counts the turns in which the clause can matter: this one only if its moment is to come."""
    if clause.duration == Duration.TURNS:
        turns = clause.turns
    elif clause.duration == Duration.ROUND:
        turns = count(table.alive)
    else:
        return FOREVER
    return _next_chance(table, clause.moment) + turns - 1


@inlined
def _next_chance(table: Table, moment: int) -> int:
    return table.turn if table.turn > 0 and table.phase <= moment else table.turn + 1


@inlined
def _watches(clause: FlatClause, hook: int, owner: int) -> int:
    if hook == clause.standing:
        return only(owner) if clause.target == Target.ME else EVERYONE
    if not clause.personal:
        return EVERYONE
    return EVERYONE & ~only(owner) if hook == Hook.RIVAL_DIES else only(owner)


@inlined
def _new_entry(game: Game, number: int, hook: int, owner: int) -> InPlay:
    """The next free entry, not in play until `_add`."""
    table = game.table
    entry = table.in_play[table.in_play_count]
    entry.clause = number
    entry.hook = hook
    entry.owner = owner
    entry.watches = _watches(table.rules.clauses[number], hook, owner)
    entry.bound = entry.uses = entry.used_on = 0
    entry.pick = entry.site = entry.copy = NOBODY
    entry.stacks = 1
    entry.limit = table.rules.clauses[number].limit
    return entry


@inlined
def _add(game: Game) -> None:
    table = game.table
    if table.in_play_count == MAX_IN_PLAY - 1:
        cut_short(game)
        return
    _link(table, table.in_play_count)
    table.in_play_count += 1


@compiled
def put_in_play(game: Game, number: int, owner: int, site: int, copy: int, pick: int) -> None:
    """Puts a triggered or permanent clause in play."""
    clause = game.table.rules.clauses[number]
    entry = _new_entry(game, number, clause.trigger if clause.trigger else clause.standing, owner)
    entry.site, entry.copy, entry.pick = site, copy, pick
    casts = clause.trigger != 0 and clause.standing != 0 and not clause.on_effect
    entry.expires = FOREVER if casts else last_turn(game.table, clause)
    _add(game)


@compiled
def bring_card(game: Game, card: int, owner: int, site: int) -> None:
    """Puts in play a card that is there from the start: any but an Effet."""
    rules = game.table.rules
    mark_seen(game, card)
    first = rules.cards[card].first_clause
    for number in range(first, first + rules.cards[card].clause_count):
        if rules.clauses[number].each:
            for seat in members(game.table.alive):
                put_in_play(game, number, seat, site, NOBODY, NOBODY)
        else:
            put_in_play(game, number, owner, NOWHERE, NOBODY, NOBODY)


@compiled
def cast(game: Game, number: int, owner: int, targets: int, copy: int) -> None:
    """Lays a modifier, ban or shield that has just fired on its targets, for as long as it lasts."""
    table = game.table
    clause = table.rules.clauses[number]
    entry = _new_entry(game, number, clause.standing, owner)
    entry.bound = entry.watches = targets
    if clause.when == When.NOW:
        entry.copy = copy
        entry.expires = last_turn(table, clause)
        _add(game)
        return
    entry.limit = 0  # the limit counted firings
    if clause.on_effect or clause.duration == Duration.INSTANT:
        entry.expires = _next_chance(table, clause.matters_until)
    else:
        entry.expires = last_turn(table, clause)
    index = table.first[entry.hook]
    while index:
        twin = table.in_play[index]
        if twin.clause == number and twin.bound == targets and twin.expires == entry.expires:
            twin.stacks = min(twin.stacks + 1, 100 * MAX_VALUE)
            return
        index = twin.next
    _add(game)


@inlined
def has_uses_left(table: Table, entry: InPlay) -> bool:
    if entry.limit == 0 or entry.uses < entry.limit:
        return True
    return table.rules.clauses[entry.clause].period == Period.TURN and entry.used_on != table.turn


@inlined
def use(table: Table, entry: InPlay) -> None:
    if entry.limit:
        fresh = table.rules.clauses[entry.clause].period == Period.TURN and entry.used_on != table.turn
        entry.uses = 1 if fresh else entry.uses + 1
        entry.used_on = table.turn


@inlined
def is_awake(table: Table, entry: InPlay) -> bool:
    """Whether the clause has uses left, and its card is where it needs to be."""
    if not has_uses_left(table, entry):
        return False
    if entry.bound:
        return True
    clause = table.rules.clauses[entry.clause]
    if clause.personal and entry.hook != Hook.DIES and not has(table.alive, entry.owner):
        return False
    if entry.site != NOWHERE and table.position[entry.owner] != entry.site:
        return False
    return table.spirit_hp > 0 or not clause.needs_spirit


@compiled
def sweep(game: Game, burnt: int) -> None:
    """Takes away one burnt copy of an Effet or, with NOBODY, all that ends with this turn.

    Entries are renumbered, so no task may be waiting.
    """
    table = game.table
    for hook in range(HOOKS):
        table.first[hook] = table.watched[hook] = 0
    table.next_expiry = FOREVER
    for index in range(table.laid_count):
        table.effect_zone[table.laid[index].copy] = Zone.DISCARDS
    kept = 1
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        ends = entry.expires <= table.turn if burnt == NOBODY else entry.copy == burnt
        if not ends:
            if entry.copy != NOBODY:
                table.effect_zone[entry.copy] = Zone.TABLE
            table.in_play[kept] = entry
            _link(table, kept)
            kept += 1
    table.in_play_count = kept
    kept = 0
    for index in range(table.laid_count):
        laid = table.laid[index]
        if table.effect_zone[laid.copy] == Zone.TABLE:
            table.laid[kept] = laid
            kept += 1
        elif laid.copy != burnt:
            tell(game, Event.EXPIRES, NOBODY, laid.card, 0)
    table.laid_count = kept
