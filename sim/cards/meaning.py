"""What a card's rows mean: fills in what was left unsaid. docs/cards.md states these rules for designers."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import product

from sim.cards.ability import CALLED, Do
from sim.cards.clause import ME, TARGET, Clause, Term, constant, mentions, number, term
from sim.cards.refusals import ClauseError, check_cells, check_row, check_together
from sim.cards.tree import leaves, opens_ability, other_options, tree_of
from sim.cards.vocabulary import (
    Action,
    Blow,
    CardType,
    Decider,
    Default,
    Duration,
    Link,
    Manner,
    Operation,
    Operator,
    Param,
    Period,
    Piece,
    Quantity,
    Sort,
    Stat,
    Target,
    When,
    Where,
    Whose,
    Zone,
)
from sim.problems import Message

_NOW = Term(When.NOW)
_EVERYONE_HERE = term(Target.ON, Where.THIS)


@lru_cache(maxsize=4096)
def complete(card_type: CardType, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
    """The rows as they will be played, every default made explicit. Completing twice changes nothing."""
    clauses = _revised(leaves(card_type, clauses), _cells, _moment)  # which settles where each ability starts
    stages = (
        _event,
        _target,
        _whose_event,
        _decider,
        _option,
        _zones,
        _lifetime,
        _measures,
        _watcher,
        _checked,
    )
    clauses = _revised(leaves(card_type, clauses), *stages)
    check_together(tree_of(card_type, clauses))
    return clauses


def _revised(rows: list[Do], *stages: Callable[[Do], Clause]) -> tuple[Clause, ...]:
    """Each stage goes through all the rows before the next one starts."""
    for stage, row in product(stages, rows):
        try:
            row.clause = stage(row)
        except ClauseError as error:
            error.row = row.index
            raise
    return tuple(row.clause for row in rows)


def _checked(row: Do) -> Clause:
    check_row(row)
    return row.clause


def _cells(row: Do) -> Clause:
    check_cells(row)
    clause, when = row.clause, row.clause.when
    if when.word is When.DEATH and not when.arg(0):
        when = term(When.DEATH, Whose.ME, when.arg(1))
    what = Term(Piece.EFFECT) if clause.operation is Operation.BURN and not clause.what else clause.what
    if clause.target and (row.ability.type is CardType.PLACE or row.ability.is_sited):
        here = clause.target.map(lambda part: _EVERYONE_HERE if _is_bare_here(part) else part)
        clause = replace(clause, target=here)
    return replace(clause, when=_filled(when, lambda: ME), what=what and _filled(what, lambda: ME))


def _is_bare_here(players: Term) -> bool:
    """`ici`, which on a Lieu is that Lieu."""
    return players.word is Target.ON and players[0].word is Where.OF and not players[0].arg(0)


def _moment(row: Do) -> Clause:
    """Only an Effet or an Action is played at some moment; any other card is there from the start."""
    clause = row.clause
    if clause.link is not Link.NONE:
        head = next(filter(opens_ability, (above.clause for above in row.ability.card[row.index - 1 :: -1])))
        if head.moment is not When.ALWAYS or clause.link is not Link.THEN:
            if clause.moment is When.ALWAYS and clause.operation.stands:
                lasts = Duration.UNTIL_BURNT if row.ability.type is CardType.EFFECT else Duration.GAME
                return replace(clause, when=_NOW, duration=clause.duration or lasts)
            return replace(clause, when=_NOW) if clause.when == head.when else clause  # a column filled down
        clause = replace(clause, link=Link.NONE, when=head.when if clause.when == _NOW else clause.when)
    if clause.operation in (Operation.ALLOW, Operation.COUNT_AS) and not other_options(row):
        clause = replace(clause, optional=False, decider=Decider.UNSAID)
    if clause.moment is When.ANY_TIME:
        return replace(clause, optional=True)
    if clause.moment is not When.NOW or row.ability.type in (CardType.EFFECT, CardType.ACTION):
        return clause
    if row.ability.type is CardType.SPIRIT:
        raise ClauseError("when", Message("say when an Esprit does this, for example at its Furie."))
    if clause.optional:
        raise ClauseError("when", Message("say when this is offered, for example “any_time” or “setup”."))
    return replace(clause, when=Term(When.ALWAYS if clause.operation.stands else When.SET_UP))


def _event(row: Do) -> Clause:
    """The ways of writing a change to the event itself become one."""
    clause = row.clause
    if clause.thing is Stat.DAMAGE and row.ability.moment is When.INFLICTS and clause.target in (None, ME):
        blow, lasts = clause.what and clause.what[0], clause.duration and not _is_effect_head(row)
        same = row.ability.trigger[0] == blow
        if not lasts and (
            same
            or (
                row.is_head
                and row.ability.event_things == [Blow.DAMAGE]
                and not mentions(blow, Action.EXORCISM)
            )
        ):
            when = term(When.INFLICTS, blow, row.ability.watched) if row.is_head else clause.when
            return replace(clause, when=when, what=Term(Stat.AMOUNT))
    if row.ability.is_shield and not clause.what:
        return replace(clause, what=Term(Blow.DEATH) if clause.moment is When.DEATH else clause.when[0])
    return replace(clause, what=None) if row.alters and clause.operation is Operation.CANCEL else clause


def _is_effect_head(row: Do) -> bool:
    return row.ability.type is CardType.EFFECT and row.is_head


def _target(row: Do) -> Clause:
    clause = row.clause
    target = clause.target and _filled(clause.target, lambda: ME)
    if target == _EVERYONE_HERE and _is_played_for_each_here(row):
        target = ME
    if (
        not row.aims
        and (not row.is_head or row.ability.moment in (When.FURY, When.HORDE))
        and target in (None, ME)
    ):
        return replace(clause, target=None)
    if target is None:
        follows = row.above and not row.is_head and row.above[0].clause.target not in (None, ME)
        if row.aims and follows:
            raise ClauseError(
                "target",
                Message("say whom this row is for: “me”, or “target” for the player of the row above."),
            )
        is_mine = (
            row.aims
            or clause.operation is Operation.TRIGGER
            or clause.optional
            or row.ability.moment.is_event
        )
        target = ME if is_mine and (row.aims or not row.ability.watched) else None
    elif not row.is_head:
        named = row.naming_row
        stays = named and named.clause.target == _with_candidates(row, target) != ME and not row.starts_step
        stays = stays and not _are_two_branches(named, row)
        target = TARGET if stays and clause.operation is not Operation.REPEAT else target
    return replace(clause, target=target and _with_candidates(row, target))


def _are_two_branches(above: Do | None, row: Do) -> bool:
    """An `alors` and the `sinon` under it: the first has reached nobody when the second is played."""
    is_plain = (
        above and above.clause.link is Link.IF_SO and not (above.clause.conditions or above.clause.optional)
    )
    return bool(is_plain) and row.clause.link is Link.OTHERWISE


def _is_played_for_each_here(row: Do) -> bool:
    """Each player on a Lieu has its clauses, so "everyone here" is `moi`: else each would hit them all."""
    targets = {other.clause.target for other in row.ability.rows}
    return (
        row.ability.type is CardType.PLACE
        and row.is_head
        and row.ability.is_about_its_place
        and (targets <= {_EVERYONE_HERE, TARGET, None})
    )


def _whose_event(row: Do) -> Clause:
    """ "The next time that…" is said to the card's player, unless it names another."""
    clause = row.clause
    is_unsaid = (
        row.is_armed
        and row.ability.moment.is_event
        and not row.ability.watched
        and not row.ability.is_personal
    )
    is_anothers = row.ability.moment is When.DEATH and row.ability.event_things != [Whose.ME]
    if not is_unsaid or is_anothers or row.ability.type is CardType.CHARACTER or not row.ability.root.has_me:
        return clause
    if mentions(clause.target, Target.TARGET):
        raise ClauseError(
            "when", Message("say whose event this is, as in “plays(Tir, target)” or “plays(Tir, me)”.")
        )
    return replace(clause, when=term(row.ability.moment, clause.when.arg(0), ME))


def _watcher(row: Do) -> Clause:
    """An Effet, or a row that waits on an Action, says whose event it watches: either could be meant."""
    clause = row.clause
    is_open = row.ability.type is CardType.EFFECT or (row.ability.type is CardType.ACTION and row.is_armed)
    is_settled = (
        row.ability.watched or row.ability.is_shield or row.ability.is_sited or not row.ability.root.has_me
    )
    if row.ability.moment is When.DEATH:
        is_settled = is_settled or row.ability.is_personal or row.ability.event_things != [Whose.ME]
    if not (is_open and row.is_head and row.ability.moment.is_event) or is_settled:
        return clause
    return replace(
        clause,
        when=term(row.ability.moment, clause.when.arg(0), ME if row.ability.is_personal else Target.ALL),
    )


def _with_candidates(row: Do, expression: Term) -> Term:
    """A bare `choisi` picks as a Tir does if the first row that uses it harms, and else as a Bandage does."""
    together = [other for other in row.ability.card if other.ability.root.trigger == row.ability.root.trigger]
    first = next((other for other in together if other.clause.uses(Target.CHOSEN)), row)
    said = next(
        (part for cell in first.clause.expressions for part in cell.walk() if part.word is Target.CHOSEN),
        None,
    )
    harms = first.worth < 0 or first.clause.operation.mine or not mentions(first.clause.target, Target.CHOSEN)
    neighbours = term(Target.NEIGHBOURS, ME)

    def candidates(part: Term) -> Term:
        if part.word not in (Target.CHOSEN, Target.SECOND):
            return part
        among = part.arg(0) or (_filled(said, lambda: ME).arg(0) if said and first is not row else None)
        if among == term(Target.ON, Where.ALL):
            return term(part.word, term(Target.OTHERS, ME) if harms else Target.ALL)
        return term(part.word, among or (neighbours if harms else term(Operator.UNION, ME, neighbours)))

    return expression.map(candidates)


def _decider(row: Do) -> Clause:
    """It is kept on the row at which the question is put."""
    clause = row.clause
    if clause.link is Link.OR:
        return clause
    said = {other.clause.decider for other in (row, *other_options(row))} - {Decider.UNSAID}
    if len(said) > 1:
        raise ClauseError("link", Message("one player decides between these rows: keep “me” or “target”."))
    if said:
        return replace(clause, decider=said.pop())
    is_mine = row.is_for_me or clause.target == Term(Target.SPIRIT) or row.is_mine or not row.aims
    asks = clause.optional or other_options(row)
    if not asks:
        picks = mentions(clause.value, Quantity.CHOSEN) and clause.operation.route and not is_mine
        return replace(clause, decider=Decider.TARGET) if picks else clause
    if is_mine or clause.operation is Operation.REDIRECT:
        return replace(clause, decider=Decider.ME)
    if row.is_relayed and clause.target == ME:
        return replace(clause, decider=Decider.TARGET)
    if row.ability.has_me and (
        row.ability.is_personal
        or row.ability.type is CardType.EFFECT
        or row.ability.type is CardType.CHARACTER
    ):
        raise ClauseError("link", Message("say who decides, as in “me may”, “target may” or “target or”."))
    return replace(clause, decider=Decider.TARGET)


def _option(row: Do) -> Clause:
    return replace(row.clause, decider=Decider.UNSAID) if row.clause.link is Link.OR else row.clause


@lru_cache(maxsize=8192)
def usual_route(row: Do) -> tuple[Term | None, Term | None]:
    """Where the operation takes cards from and puts them, if the row says nothing."""
    clause, family = row.clause, row.clause.family
    if not clause.operation.route:
        return None, None
    origin, destination = clause.operation.route
    if clause.operation is Operation.LOOK and clause.target != ME and family is Piece.ANY_ACTION:
        origin = Zone.HAND
    if clause.operation is Operation.PLAY and family is Piece.EFFECT:
        origin, destination = Zone.PILE, Zone.HAND
    elif clause.operation is Operation.PLAY and clause.thing not in (None, Piece.ANY_ACTION):
        origin = Zone.NONE
    if family is Piece.ANATHEMA or (
        clause.operation is Operation.SHUFFLE and not (clause.what or clause.value)
    ):
        origin = Zone.PILE
    elif family in (Piece.THIS, Piece.PRIME, Piece.COIN):
        origin = Zone.NONE
    return tuple(
        _zone(row, Term(zone), side) if zone else None for side, zone in enumerate((origin, destination))
    )  # type: ignore[return-value]


def _zone(row: Do, zone: Term, side: int) -> Term:
    clause = row.clause
    mine = clause.operation is (Operation.GIVE, Operation.STEAL)[side] or row.is_for_me
    zone = _with_candidates(row, _filled(zone, lambda: ME if mine else TARGET, ME if mine else TARGET))
    if clause.target == Term(Target.SPIRIT):
        zone = zone.map(lambda part: Term(Target.SPIRIT) if part == TARGET else part)
    zone = Term(Zone.DISCARDS) if side and zone.word is Zone.LAST_DISCARD else zone
    is_effect = clause.family is Piece.EFFECT or (
        clause.family is Piece.THIS and row.ability.type is CardType.EFFECT
    )
    in_front = zone.word is Zone.HAND and (is_effect or clause.operation is Operation.MARK)
    return replace(zone, word=Zone.FRONT) if in_front else zone


def _zones(row: Do) -> Clause:
    clause = row.clause
    origin, destination = usual_route(row)
    if clause.operation is Operation.MARK:
        destination = _zone(row, Term(Zone.FRONT if clause.what else Zone.ON_CARD), 1)
    return replace(
        clause,
        origin=_zone(row, clause.origin, 0) if clause.origin else origin,
        destination=_zone(row, clause.destination, 1) if clause.destination else destination,
    )


def _lifetime(row: Do) -> Clause:
    clause, stands = row.clause, row.stands or row.clause.operation is Operation.COPY
    if not row.is_head:
        head = row.ability.head.clause
        if not stands and (clause.duration, clause.turns) == (head.duration, head.turns):
            clause = replace(clause, duration=Duration.INSTANT, turns=0)
        if (clause.limit, clause.period) == (head.limit, head.period) and not stands:
            clause = replace(clause, limit=0, period=Period.UNLIMITED, pooled=False)
    endless = Duration.UNTIL_BURNT if row.ability.root.type is CardType.EFFECT else Duration.GAME
    if row.is_armed:  # "the next time that…", unless it says how long
        once = not clause.duration and not clause.period
        clause = replace(clause, limit=1, period=Period.GAME) if once else clause
        return replace(clause, duration=clause.duration or endless)
    if clause.duration is Duration.GAME and not stands and clause.moment in (*CALLED, When.SET_UP):
        return replace(clause, duration=Duration.INSTANT)
    if clause.duration:
        return clause
    if stands and row.ability.moment is When.SET_UP and row.ability.type is not CardType.EFFECT:
        return replace(clause, duration=Duration.GAME)
    if row.ability.moment is When.NOW or not row.is_head:
        lasts = row.stands and (row.ability.moment is When.NOW or clause.period)
        return replace(clause, duration=Duration.TURNS, turns=1) if lasts else clause
    return replace(clause, duration=Duration.UNTIL_BURNT) if row.ability.type is CardType.EFFECT else clause


def usual_whose(row: Do) -> Term:
    """A measure is of `moi`; it is of each target when they are a group, or when there is no `moi`."""
    target = row.clause.target
    aims = row.aims and target != Term(Target.SPIRIT)
    is_group = target is not None and target.word in (Target.ALL, Target.VICTIMS, Target.ON, Target.TARGET)
    is_group |= target == ME and row.is_relayed
    return TARGET if (aims and is_group) or (not row.ability.has_me and (aims or not row.is_head)) else ME


def measured_of(row: Do, cell: Term, whose: Term, die: Term | None) -> Term:
    """A condition or a value of a complete row, had its bare measures been those of `whose`."""
    return _filled(cell, lambda: whose, _other(row, True), die or _usual_die(row, usual_whose(row)))


def _measures(row: Do) -> Clause:
    clause, target, usual = row.clause, row.clause.target, usual_whose(row)
    aims = row.aims and target != Term(Target.SPIRIT)

    def of_value() -> Term:
        if usual == ME and aims and target != ME:
            raise ClauseError("value", Message("say whose this is, as in “hp(me)” or “hp(target)”."))
        return usual

    other = _other(row, aims)
    die = _usual_die(row, usual)
    conditions = tuple(
        _with_candidates(row, _filled(c, lambda: usual, other, die)) for c in clause.conditions
    )
    value = clause.value and _with_candidates(row, _filled(clause.value, of_value, other, die))
    if value is None and not clause.operation.signed:
        value = number(0 if clause.operation is Operation.REPEAT else _usual_value(clause))
    manner = (
        Manner.USUAL
        if clause.manner is Manner.RANDOM
        and clause.operation is Operation.STEAL
        and clause.family is Piece.ANY_ACTION
        else clause.manner
    )
    return replace(clause, conditions=conditions, value=value, manner=manner)


def _usual_value(clause: Clause) -> int:
    return 2 if clause.operation is Operation.INFLICT and clause.thing is Action.ROULETTE else 1


def _other(row: Do, aims: bool) -> Term:
    clause = row.clause
    is_permanent = row.ability.moment is When.ALWAYS and row.stands
    if is_permanent and clause.thing is Stat.DAMAGE:
        return Term(Target.SUBJECT)
    if aims and clause.target != ME and not is_permanent and not row.ability.is_shield:
        return TARGET
    return Term(
        Target.SUBJECT if row.ability.moment in (When.INFLICTS, When.MISSES, When.DEATH) else Target.SOURCE
    )


def _usual_die(row: Do, usual: Term) -> Term:
    """A die that an earlier row of the same moment rolled is the same die."""
    earlier = [
        other for other in row.ability.card[: row.index] if other.ability.trigger == row.ability.trigger
    ]
    dice = [part for other in earlier for cell in other.clause.expressions for part in cell.walk()]
    first = next((part[0] for part in dice if part.word is Quantity.DIE), usual)
    return first if first == ME or row.aims or not row.is_head else usual


def _filled(
    expression: Term, whose: Callable[[], Term], other: Term = TARGET, die: Term | None = None
) -> Term:
    def default(param: Param) -> Term | None:
        if param.default in (Default.NONE, Default.REQUIRED):
            return None
        if param.default is Default.ALL:
            return Term(Target.ALL if param.sort is Sort.PLAYERS else Where.ALL)
        if expression.word is Quantity.DIE and die:
            return die
        player = (
            whose() if param.default is Default.WHOSE else other if param.default is Default.OTHER else ME
        )
        return {Sort.PLACES: term(Where.OF, player), Sort.ZONE: term(Zone.HAND, player)}.get(
            param.sort, player
        )

    args = []
    for index, param in enumerate(expression.word.takes):
        if not (given := expression.arg(index)):
            args.append(default(param))
        elif param.each:
            args.append(_filled(given, lambda: Term(Target.IT), Term(Target.IT), die))
        else:
            is_candidates = expression.word in (Target.CHOSEN, Target.SECOND)
            args.append(_filled(given, (lambda: ME) if is_candidates else whose, other, die))
    if expression.word is Quantity.MARKERS and not args[0]:
        args[0] = term(Zone.FRONT, whose()) if args[1] else Term(Zone.ON_CARD)
    elif expression.word is Quantity.EFFECTS and not args[0]:
        args[0] = Term(Zone.TABLE)
    if expression.word in (Quantity.MARKERS, Quantity.EFFECTS) and args[0] and args[0].word is Zone.HAND:
        args[0] = replace(args[0], word=Zone.FRONT)
    if expression.word in (Target.SAME_PLACE, Target.NEIGHBOURS) and args[0] == Term(Target.SPIRIT):
        lair = Term(Where.LAIR)
        around = term(Operator.UNION, lair, term(Where.AROUND, lair))
        return term(Target.ON, lair if expression.word is Target.SAME_PLACE else around)
    if expression.word is Operator.NEGATE and (value := constant(args[0])) is not None:
        return number(-value)
    return replace(expression, args=tuple(args))
