"""Finds rows that are well formed but can do nothing in this deck, under these settings, without playing."""

import operator
from collections.abc import Callable, Iterator

from experiments.decks.slips import likely_slips
from sim.cards.ability import Do, first_row
from sim.cards.clause import ME, TARGET, Term, constant, listed, mentions, term
from sim.cards.model import PRINTED_VELOCITIES, Card
from sim.cards.nodes import Node, Try
from sim.cards.vocabulary import (
    Action,
    Blow,
    CardType,
    Happening,
    Leaf,
    Link,
    Operation,
    Operator,
    Quantity,
    Stat,
    Target,
    When,
    Where,
    Whose,
    Word,
)
from sim.limits import SEATS
from sim.problems import Message, fold
from sim.variant import Variant

_NEED_THE_LIVING = (
    Operation.HP,
    Operation.POINTS,
    Operation.DRAW,
    Operation.DISCARD,
    Operation.MOVE,
    Operation.SWAP,
)
_OF_ONE_PLAYER = (When.PLAYS, When.DRAWS, When.ENTERS, When.LEAVES, When.STAYS, When.TURNS_EFFECT)
_TESTS: dict[Word, Callable[[int, int], bool]]
_TESTS = {Operator.EQUAL: operator.eq, Operator.DIFFERENT: operator.ne, Operator.BELOW: operator.lt}
_TESTS |= {Operator.AT_MOST: operator.le, Operator.ABOVE: operator.gt, Operator.AT_LEAST: operator.ge}
NEVER_MET = Message("its conditions can never be met.")
_ANY = 10**6
Idle = tuple[Card, int | None, Message]  # a card, its row if one is at fault, and why
_Bounds = dict[Term, tuple[int, int]]


def idle_rows(variant: Variant, only: Card | None = None) -> Iterator[Idle]:
    cards = [card for card in variant.played.cards if card.copies or card.is_printed_action]
    rows = [row for card in cards for row in card.rows]
    for card in (card for card in cards if only in (None, card)):
        moments = {clause.moment for clause in card.clauses}
        if card.type is CardType.SPIRIT and When.FURY not in moments:
            yield card, None, Message("The Esprit “{name}” has no Furie.", name=card.name)
        if card.type is CardType.SPIRIT and When.BLESSING not in moments:
            yield card, None, Message("The Esprit “{name}” has no Bénédiction.", name=card.name)
        yield from ((card, None, slip) for slip in likely_slips(card))
        for row in card.rows:
            if (
                why := _lacking(row, rows, variant)
                or _senseless(row)
                or _never_met(row, variant)
                or _too_late(row, card)
            ):
                yield card, row.index, why


def _lacking(row: Do, rows: list[Do], variant: Variant) -> Message | None:
    """What the rest of the deck does not give it."""
    clause, deck = row.clause, variant.deck
    lower_hand = (other.clause.thing is Stat.MAX_HAND and other.worth < 0 for other in rows)
    if clause.thing is Stat.MAX_HAND and not (any(lower_hand) or variant["rules.hand_limit"]):
        return Message("hands have no limit to raise (see the setting rules.hand_limit).")
    if clause.thing is Happening.HORDE and not any(other.ability.moment is When.HORDE for other in rows):
        return Message("no Règle says what a Horde does.")
    is_free = clause.operation in (Operation.INFLICT, Operation.COUNT_AS) or (
        clause.operation is Operation.PLAY and not clause.origin
    )
    about = (
        Term(Action.BANDAGE)
        if clause.thing is Stat.HEAL
        else clause.what and (clause.what.arg(0) if clause.what.word.takes else clause.what)
    )
    for things in (clause.when.arg(0), None if is_free else about):
        kinds = [_kind(thing, deck.action_ids) for thing in listed(things)]
        made = (_kind(t, deck.action_ids) in kinds for other in rows for t in _made_by(other))
        if kinds and all(kind is not None and not variant.actions[kind] for kind in kinds) and not any(made):
            return Message("the deck has no {action} card.", action=deck.action_names[kinds[0] or 0])
    for part in (part for cell in clause.expressions for part in cell.walk() if part.word is Leaf.MARKER):
        placed = (other.clause.what for other in rows if other.clause.thing is Leaf.MARKER)
        if fold(str(part.value)) not in (fold(str(what.value)) for what in placed if what):
            return Message("no card puts a marker called “{name}”.", name=part.value)
    return None


def _too_late(row: Do, card: Card) -> Message | None:
    """A guard that an Action raises for this turn, once the Tirs have resolved."""
    clause = row.clause
    if card.type is not CardType.ACTION or card.is_printed_action or row.ability.root.moment is not When.NOW:
        return None
    dodges = (
        clause.operation is Operation.PLAY and clause.thing is Action.DODGE and row.ability.moment is When.NOW
    )
    waits = row.is_armed and (
        row.ability.event_things == [Action.SHOT] or row.ability.moment in (When.DODGES, When.MISSES)
    )
    shields = row.stands and clause.operation is Operation.CANCEL and clause.thing is Action.SHOT
    is_brief = dodges or ((waits or shields) and clause.turns == 1)
    if is_brief and card.velocity > PRINTED_VELOCITIES[Action.SHOT]:
        return Message(
            "the turn's Tirs have resolved by then. To guard as an Esquive does, "
            "give the Vélocité “before Tir”."
        )
    return None


def _kind(thing: Term, ids: tuple[str, ...]) -> int | None:
    if thing.word is Leaf.ACTION:
        return ids.index(fold(str(thing.value))) if fold(str(thing.value)) in ids else None
    return int(thing.word) if isinstance(thing.word, Action) else None


def _made_by(row: Do) -> list[Term]:
    """The Actions that a row can play without their card."""
    clause = row.clause
    return listed(
        clause.destination
        if clause.operation is Operation.COUNT_AS
        else clause.what
        if clause.operation in (Operation.PLAY, Operation.INFLICT)
        else None
    )


def _senseless(row: Do) -> Message | None:
    clause, target, things = (
        row.clause,
        row.clause.target and row.clause.target.word,
        row.ability.event_things,
    )
    if constant(clause.value) == 0 and clause.operation is not Operation.REPEAT:
        return Message("its value is 0.")
    if row.ability.moment is When.SET_UP and target is Target.HOLDER:
        return Message("nobody holds the Prime at set-up.")
    if target is Target.SOURCE and things == [Blow.FURY]:
        return Message("no player is the source of a Furie.")
    if target is Target.SOURCE and row.ability.moment is When.SUFFERS and row.ability.is_shield:
        return Message("this shields the attacker. Its target must be the player to protect.")
    if target is Target.SUBJECT and row.ability.moment is When.INFLICTS and things == [Action.EXORCISM]:
        return Message("an Exorcisme hits the Esprit, not a player.")
    is_dead = target is Target.SUBJECT or (
        target is Target.ME and things == [Whose.ME] and not row.ability.watched
    )
    if (
        row.ability.moment is When.DEATH
        and not row.ability.is_early
        and things != [Whose.SPIRIT]
        and is_dead
        and clause.operation in _NEED_THE_LIVING
    ):
        return Message("its target is already dead. To survive, cancel the death.")
    if any(_measures_from_itself(row, part) for cell in clause.expressions for part in cell.walk()):
        return Message(
            "its distance is from a player to that same player. Name the other, or use an event that has "
            "two, such as “inflicts(Tir)”."
        )
    if any(_always_happens(node) and _opens(node.otherwise, row) for node in row.ability.body.find(Try)):
        return Message("the row that it follows always happens.")
    return None


def _measures_from_itself(row: Do, part: Term) -> bool:
    if part.word not in (Quantity.DISTANCE, Quantity.STEPS, Quantity.DIAGONAL):
        return False
    ends = {part[0], part[1]}
    has_one_player = row.ability.moment in _OF_ONE_PLAYER and not row.ability.watched
    return len(ends) == 1 or (has_one_player and ends == {term(Where.OF, ME), term(Where.OF, Target.SOURCE)})


def _always_happens(node: Try) -> bool:
    row = node.attempt
    is_sure = isinstance(row, Do) and row.clause.operation is Operation.HP and row.clause.target == ME
    return is_sure and not first_row(row).clause.conditions and first_row(row).clause.link is not Link.OR


def _opens(node: Node | None, row: Do) -> bool:
    return node is not None and next(node.find(Do), None) is row


def _known_bounds(row: Do, variant: Variant) -> _Bounds:
    """What the row's moment tells of the table."""
    moment, revealed = row.ability.moment, Term(Quantity.REVEALED)
    bounds: _Bounds = {
        Term(Quantity.TURN): (0, 0) if moment is When.SET_UP else (0, variant.number("max_turns"))
    }
    if moment is When.REVEAL or (row.ability.event_things == [Action.EXORCISM] and moment is When.INFLICTS):
        bounds[revealed] = (1, 1)
    if moment is When.SET_UP:
        bounds |= {term(Quantity.PRIME, who): (0, 0) for who in (ME, TARGET)}
    is_own_death = moment is When.DEATH and row.ability.event_things == [Whose.ME] and not row.ability.watched
    if is_own_death and row.is_head:
        bounds[term(Quantity.HP, ME)] = (-_ANY, 0)
    elif moment is not When.DEATH and variant["rules.death"] == "at_once" and moment is not When.ANY_TIME:
        bounds |= {term(Quantity.HP, who): (1, _ANY) for who in (ME, TARGET)}
    return bounds


def _never_met(row: Do, variant: Variant) -> Message | None:
    """Whether some measure has no value that meets all the conditions on it."""
    tests: dict[Term, list[tuple[Word, int]]] = {}
    for test in row.clause.conditions:
        if test.word in _TESTS and (value := constant(test[1])) is not None:
            tests.setdefault(test[0], []).append((test.word, value))
        elif isinstance((inner := test[0] if test.word is Operator.NOT else test).word, Quantity):
            tests.setdefault(inner, []).append((Operator.EQUAL, int(inner is test)))
    known = _known_bounds(row, variant)
    for measure, alike in tests.items():
        usual = (
            (0, SEATS - 1)
            if measure.word is Operator.COUNT and mentions(measure, Target.NEIGHBOURS)
            else getattr(measure.word, "bounds", None)
        )
        low, high = known.get(measure) or usual or (-_ANY, _ANY)
        edges = {low, high, *(value + step for _sign, value in alike for step in (-1, 0, 1))}
        if not any(
            low <= edge <= high and all(_TESTS[sign](edge, value) for sign, value in alike) for edge in edges
        ):
            return NEVER_MET
    return None
