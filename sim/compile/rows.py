"""Works out, for each row of a card, all that the compiled rules need to know of it before the game."""

from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from sim.cards.ability import FOR_THE_TABLE, SHARED, Ability, Do, Owner, Repeat, first_row
from sim.cards.clause import ME, TARGET, Clause, Term, constant, is_loss, is_secret, mentions, number, term
from sim.cards.meaning import complete, usual_route
from sim.cards.model import Card
from sim.cards.nodes import Choose, ForEach, May, Node
from sim.cards.tree import Tree, tree_of
from sim.cards.vocabulary import (
    LOSABLE,
    Action,
    Blow,
    CardType,
    Decider,
    Leaf,
    Link,
    Manner,
    Operation,
    Operator,
    Pick,
    Piece,
    Quantity,
    Target,
    When,
    Whose,
    Zone,
)
from sim.cards.vocabulary.standing import Standing
from sim.compile.absence import guarded
from sim.compile.assembler import Assembler
from sim.compile.layout import Spot, spots_of
from sim.limits import ALL_KINDS
from sim.state.codes import NOBODY, THINGS, Hook, Phase, Stage
from sim.state.rules import FlatClause

_TRIGGER_PHASES = {When.TURN_START: Phase.START, When.TURN_END: Phase.END, When.CARDS_SHOWN: Phase.COMMIT}
_TRIGGER_PHASES |= dict.fromkeys(
    (When.ENTERS, When.LEAVES, When.STAYS, When.MOVES_START, When.ESCAPES), Phase.MOVES
)
_USUAL = (Operation.DRAW, Operation.DISCARD, Operation.STEAL, Operation.RECOVER)
_GIVEN = Term(Target.GIVEN)


@lru_cache(maxsize=4096)
def _laid_out(card_type: CardType, clauses: tuple[Clause, ...]) -> tuple[Tree, dict[int, Spot]]:
    tree = tree_of(card_type, complete(card_type, clauses))
    for rewrite in (_for_all_at_once, _for_those_who_pass):
        spots = spots_of(tree)
        tree = tree_of(card_type, tuple(rewrite(row, spots[row.index]) for row in tree.rows))
    return tree, spots_of(tree)


def fill_rows(records: Any, first: int, card: Card, assembler: Assembler) -> None:
    """`first` is the number of the card's first row in the deck."""
    tree, spots = _laid_out(card.type, card.clauses)
    for row in tree.rows:
        flat, spot = FlatClause(records[row.index, ...]), spots[row.index]
        _fill_words(flat, row, spot, card, assembler)
        _fill_hooks(flat, row, assembler)
        _fill_owner(flat, row)
        _fill_links(flat, row, spots, first)
        _fill_expressions(flat, row, spot, assembler)


def _is_for_everyone(row: Do) -> bool:
    return row.ability.type in SHARED and row.ability.moment in FOR_THE_TABLE and row.ability.is_for_each


def _for_all_at_once(row: Do, spot: Spot) -> Clause:
    """A plain house rule that each player applies to themself is one row for them all."""
    clause = row.clause
    is_plain = len(row.ability.rows) == 1 and not (spot.offer or clause.period or row.stands or row.is_mine)
    is_plain &= not any(part.word.pick is not None for cell in clause.expressions for part in cell.walk())
    rolling = [
        other
        for other in row.ability.card
        if other.clause.when == clause.when and other.clause.uses(Quantity.DIE)
    ]
    if not (_is_for_everyone(row) and clause.target == ME and row.aims and is_plain and len(rolling) <= 1):
        return clause
    return replace(_changed(clause, ME, TARGET), target=Term(Target.ALL))


def _for_those_who_pass(row: Do, spot: Spot) -> Clause:
    """Who has no card to pass is settled first: else the cards that they receive would count."""
    clause = row.clause
    passes = clause.operation is Operation.PUT and mentions(clause.destination, Zone.HAND)
    is_shared = row.starts_step and row.may_hit_several and not spot.loop
    if not (passes and is_shared and mentions(clause.value, Target.TARGET)) or _picks(clause.value):
        return clause
    return replace(clause, conditions=(*clause.conditions, term(Operator.ABOVE, clause.value, 0)))


def _changed(clause: Clause, old: Term, new: Term) -> Clause:
    """With one term in place of another, in all the cells that follow the target."""

    def change(cell: Term | None) -> Any:
        return cell and cell.map(lambda part: new if part == old else part)

    cells = {name: change(getattr(clause, name)) for name in ("value", "origin", "destination")}
    return replace(clause, conditions=tuple(map(change, clause.conditions)), **cells)


def _fill_words(flat: FlatClause, row: Do, spot: Spot, card: Card, assembler: Assembler) -> None:
    clause, operation = row.clause, row.clause.operation
    for name in ("operation", "manner", "duration", "turns", "limit", "period", "pooled"):
        flat.data[name] = getattr(clause, name)
    flat.when, flat.worth = row.ability.moment, row.worth
    flat.target = clause.target.word if clause.target and isinstance(clause.target.word, Target) else NOBODY
    whole = constant(clause.value)
    flat.value = whole if whole is not None else -1 if is_loss(clause.value) else 1
    flat.signed, flat.repeats, flat.at_once = operation.signed, operation.repeats, operation.together
    flat.aims, flat.mine, flat.alters = row.aims, row.is_mine, row.alters
    flat.fewest = (
        0
        if mentions(clause.value, Quantity.ALL) or not spot.in_full
        else 1
        if mentions(clause.value, Quantity.CHOSEN)
        else -1
    )
    flat.action = NOBODY
    if card.type is CardType.ACTION and row.ability.moment is When.NOW:
        flat.action = assembler.deck.action_ids.index(card.id)
    flat.named_kind = clause.thing is Piece.NAMED
    flat.kinds = assembler.kinds(clause.what) or (0 if clause.thing is Leaf.ACTION else ALL_KINDS)
    if operation is Operation.MARK:
        flat.thing = assembler.marker(clause.what)
    elif operation.route or operation is Operation.SHOW:
        _fill_route(flat, row)
    elif clause.thing is not None:
        flat.thing = clause.thing


def _fill_route(flat: FlatClause, row: Do) -> None:
    clause, operation = row.clause, row.clause.operation
    whole_hand = operation is Operation.SHOW and not clause.what and clause.manner is Manner.USUAL
    flat.transfers = bool(operation.route)
    flat.thing = Piece.THIS if whole_hand else clause.family
    is_named = clause.thing not in (None, Piece.ANY_ACTION) or mentions(clause.what, Operator.EXCEPT)
    if mentions(clause.origin, Zone.HAND) and operation is not Operation.PLAY:
        flat.kinds &= LOSABLE
    flat.searches = is_named and clause.family is Piece.ANY_ACTION
    flat.keeps_laid = bool(clause.destination and clause.destination.word in (Zone.FRONT, Zone.PLACE))
    flat.reveals = any(other.clause.uses(Quantity.CARD_IS) for other in row.ability.card[row.index + 1 :])
    flat.robs_dead = (
        operation is Operation.STEAL
        and row.ability.moment is When.DEATH
        and mentions(clause.target, Target.SUBJECT)
    )
    is_usual = (clause.origin, clause.destination) == usual_route(row)
    is_usual &= operation in _USUAL and clause.family is Piece.ANY_ACTION and clause.manner is Manner.USUAL
    hides = operation in (Operation.DRAW, Operation.STEAL)
    flat.usual_route = (
        is_usual
        and not flat.named_kind
        and not (hides and flat.reveals)
        and not (is_named and operation is Operation.DRAW)
    )


def _fill_hooks(flat: FlatClause, row: Do, assembler: Assembler) -> None:
    clause = row.clause
    flat.trigger = trigger = _trigger(row)
    flat.standing = standing = _standing(row)
    flat.early = row.is_head and row.ability.is_early
    things = assembler.kinds(clause.when.arg(0)) or (1 << THINGS) - 1
    things |= (things >> Blow.HEALING & 1) << Action.BANDAGE
    flat.trigger_things = things if trigger.span > 1 else 1
    flat.standing_things = _standing_things(row, assembler) if standing.span > 1 else 1
    flat.stays, flat.moment = _stays(row), last_chance(row)
    flat.matters_until = _last_phase(row, Phase.DEATHS)
    flat.casts_alone = row.stands and (
        row.ability.moment is When.NOW or (not row.is_head and bool(clause.duration))
    )
    flat.keeps_card = row.keeps_card_in_play


def _stays(row: Do) -> bool:
    return not (_trigger(row) and _standing(row)) or row.ability.type is CardType.EFFECT or row.is_armed


def last_chance(row: Do) -> Phase:
    """A duration that starts after this phase does not count the current turn."""
    # An Effet is turned by a Rituel, when the cards of that turn are as good as played.
    cards = Phase.NEXT_CARD if row.ability.type is CardType.EFFECT else Phase.DEATHS
    return (
        _TRIGGER_PHASES.get(row.ability.moment, cards)
        if _trigger(row) and _stays(row)
        else _last_phase(row, cards)
    )


def _trigger(row: Do) -> Hook:
    if not row.is_head or row.ability.is_shield or row.ability.moment in (When.NOW, When.ALWAYS):
        return Hook.NONE
    name = row.ability.event_things[0].hook if row.ability.moment is When.DEATH else row.ability.moment.name  # type: ignore[attr-defined]
    return Hook[f"EARLY_{name}" if row.ability.is_early else name]


def _standing(row: Do) -> Hook:
    clause, thing = row.clause, row.clause.thing
    if not row.stands:
        return Hook.NONE
    if clause.operation is Operation.CANCEL:
        return Hook.CANCEL_CARD if row.cancels_own_card else Hook.CANCEL_BLOW
    return Hook[thing.hook or thing.name] if isinstance(thing, Standing) else Hook[clause.operation.name]


def _standing_things(row: Do, assembler: Assembler) -> int:
    clause = row.clause
    if clause.operation is Operation.COUNT_AS:
        return assembler.kinds(clause.destination)
    if clause.operation is Operation.CANCEL:
        is_narrowed = row.ability.is_shield and clause.moment is When.SUFFERS and clause.thing is Blow.DAMAGE
        return assembler.kinds(clause.when[0] if is_narrowed else clause.what)
    return assembler.kinds(clause.what and clause.what.arg(0)) or (1 << THINGS) - 1


def _last_phase(row: Do, cards: Phase) -> Phase:
    thing = row.clause.thing
    if isinstance(thing, Standing):
        return Phase[thing.phase] if thing.phase else cards
    if row.clause.operation in (Operation.FORBID, Operation.REQUIRE, Operation.COUNT_AS):
        return Phase.COMMIT
    return Phase.FURY if thing is Blow.FURY else cards


def _fill_owner(flat: FlatClause, row: Do) -> None:
    ability, card_type = row.ability, row.ability.type
    flat.on_effect, flat.on_character = card_type is CardType.EFFECT, card_type is CardType.CHARACTER
    flat.scores = card_type in (CardType.CHARACTER, CardType.ACTION)
    flat.each, flat.personal = ability.owner is Owner.EACH, ability.owner is not Owner.TABLE
    flat.together = _is_for_everyone(row)
    flat.needs_spirit = card_type is CardType.SPIRIT and ability.root.moment is not When.BLESSING
    flat.needs_spirit &= ability.event_things[:1] != [Whose.SPIRIT]


def _fill_links(flat: FlatClause, row: Do, spots: dict[int, Spot], first: int) -> None:
    def numbered(other: Do | None) -> int:
        return first + other.index if other else NOBODY

    ability, spot = row.ability, spots[row.index]
    below = [other for other in ability.card[row.index + 1 :] if other.ability.root is ability.root]
    armed = next((other for other in below if other.is_armed), None)
    flat.head, flat.armed, flat.next_armed = numbered(ability.head), row.is_armed, numbered(armed)
    is_last = row is ability.rows[-1] and ability.armed_by
    flat.next = numbered(below[0] if below and not is_last else None)
    flat.link, flat.tested = spot.link, numbered(spot.follows)
    flat.is_gate, flat.is_branch = spot.is_gate, spot.is_branch
    _fill_offer(flat, row, spot)
    flat.names_players, flat.several = row.names_players, bool(spot.loop) and row.may_hit_several
    for loop in ability.body.find(ForEach):
        if first_row(loop).may_hit_several and row.index == max(inner.index for inner in loop.find(Do)):
            flat.loops_to = numbered(first_row(loop))
            break
    else:
        flat.loops_to = NOBODY
    flat.repeats_from = numbered(row.back_to if isinstance(row, Repeat) else None)
    flat.shares = any(
        other.ability.root is not ability.root and other.clause.when == ability.root.trigger
        for other in ability.card
    )
    fires_once = ability.type is CardType.SPIRIT and ability.root.moment is When.FURY and not flat.each
    flat.shares |= ability.type in SHARED and not fires_once and bool(_picks(*row.clause.expressions))


def _fill_offer(flat: FlatClause, row: Do, spot: Spot) -> None:
    offer = spot.offer
    options = offer.options if isinstance(offer, Choose) else (row,)
    flat.options = sum(1 << first_row(option).index - row.index for option in options)
    flat.optional = offer.optional if isinstance(offer, Choose) else offer is not None
    flat.target_decides = row.clause.decider is Decider.TARGET
    flat.is_offered = offer is not None or spot.link is Link.OR
    has_sequel = spot.has_sequel or row.clause.operation is Operation.NAME
    flat.is_all_or_nothing = isinstance(offer, May) and not has_sequel


def _picks(*cells: Term | None) -> dict[Pick, Term]:
    """Each after those that it needs."""
    parts = (part for cell in cells if cell for part in cell.walk())
    return {part.word.pick: part for part in parts if part.word.pick is not None}


def _fill_expressions(flat: FlatClause, row: Do, spot: Spot, assembler: Assembler) -> None:
    def address(cell: Term | None) -> int:
        return assembler.address(guarded(cell))

    clause = _changed(row.clause, TARGET, _GIVEN) if row.means_given else row.clause
    target = clause.target and clause.target.map(lambda part: _GIVEN if part == TARGET else part)
    watched = _watched(row.ability)
    theirs = list(row.sorting)
    mine = [condition for condition in clause.conditions if condition not in theirs]
    flat.watch_code, flat.target_code = (
        address(watched),
        address(target if row.aims else None),
    )
    flat.my_test_code, flat.target_test_code = (address(_all_of(tests)) for tests in (mine, theirs))
    flat.value_code = address(clause.value) if constant(clause.value) is None else 0
    flat.origin_code = address(clause.origin)
    flat.destination_code = 0 if clause.operation is Operation.COUNT_AS else address(clause.destination)
    flat.tests, flat.secret = bool(clause.conditions), row.reads_secrets
    flat.secret_target = bool(target and is_secret(target))
    flat.secret_value = bool(clause.value and is_secret(clause.value))
    dice = [part for cell in clause.expressions for part in cell.walk() if part.word is Quantity.DIE]
    flat.rolls = any(
        mentions(condition, Quantity.DIE, Quantity.SECOND_DIE) for condition in clause.conditions
    )
    flat.rolls_value = mentions(clause.value, Quantity.DIE, Quantity.SECOND_DIE)
    flat.rolls_each = any(die[0].word in (Target.TARGET, Target.IT) for die in dice)
    flat.rolls_mine = any(die[0].word not in (Target.TARGET, Target.IT, Target.GIVEN) for die in dice)
    flat.rolls_second = clause.uses(Quantity.SECOND_DIE)

    early, aiming = _picks(*clause.conditions), _picks(target if row.aims else None)
    early = _named_beforehand(row) | early
    late = _picks(clause.what, clause.value, clause.origin, clause.destination)
    if not flat.shares and len(row.ability.rows) == 1:
        aiming.pop(Pick.VICTIMS, None)
    picks = early | aiming | late
    for pick, part in picks.items():
        flat.pick_code[pick] = address(_candidates(part, clause, assembler))
    made_above = _picks(*(cell for other in row.above for cell in other.clause.expressions))
    flat.all_picks = sum(1 << pick for pick in picks)
    flat.own_picks = sum(
        1 << pick for pick in late if pick not in early | aiming | made_above or pick is Pick.NUMBER
    )
    flat.target_pick = target.word.pick if target and target.word.pick is not None else NOBODY
    aiming_picks, late_picks = (
        [p for p in aiming if p not in early],
        [p for p in late if p not in early | aiming],
    )
    plan = _plan(flat, row, spot, aiming_picks, late_picks, _strike(row, assembler))
    plan = [*early, *plan]
    flat.loop_at = next((n for n, step in enumerate(plan, 1) if step is Stage.FIRST_TARGET), 0)
    flat.plan[: len(plan)] = [Stage.PICK if isinstance(step, Pick) else step for step in plan]
    flat.plan_pick[: len(plan)] = [step if isinstance(step, Pick) else 0 for step in plan]


def _watched(ability: Ability) -> Term | None:
    """None where its owner says the same."""
    usual = {Owner.PLAYER: ME, Owner.TABLE: Term(Target.ALL)}.get(ability.owner)
    is_usual = ability.watched == usual and Whose.RIVAL not in ability.event_things
    if is_usual or not ability.watched:
        return None
    return ability.watched.map(lambda part: _GIVEN if part == TARGET else part)


def _named_beforehand(row: Do) -> dict[Pick, Term]:
    """A guess is made on the first row, before the card that it is about is seen."""
    tests = (part for other in row.ability.rows for test in other.clause.conditions for part in test.walk())
    return _picks(*(test for test in tests if test.word is Quantity.CARD_IS)) if row.is_head else {}


def _all_of(conditions: list[Term]) -> Term | None:
    return reduce(lambda one, other: term(Operator.AND, one, other), conditions) if conditions else None


def _candidates(pick: Term, clause: Clause, assembler: Assembler) -> Term | None:
    if pick.word is Piece.NAMED:
        return number((1 << len(assembler.deck.actions)) - 1)
    if pick.word is not Quantity.CHOSEN or pick.arg(0):
        return pick.arg(0)
    is_table = clause.origin is None or clause.origin.word is not Zone.DISCARDS
    if clause.family is Piece.EFFECT and is_table:
        return term(Quantity.EFFECTS, clause.origin)
    return term(Quantity.CARDS, clause.origin, None)


def _plan(
    flat: FlatClause, row: Do, spot: Spot, aiming: list[Pick], late: list[Pick], strike: list[Stage]
) -> list[Pick | Stage]:
    """The nodes that the row opens, from the outermost."""
    test = [Stage.TEST] * bool(flat.my_test_code or flat.rolls)
    offer = [Stage.OFFER] * bool(spot.offer)
    asking = offer + test if isinstance(spot.offer, Choose) else test + offer
    is_asked_once = spot.offer and spot.offer.decider is Decider.ME and not row.is_relayed
    flat.aims_first = bool(spot.loop) and not is_asked_once
    if row.ability.moment is When.ALWAYS:
        return [*(pick for pick in aiming if pick is not Pick.VICTIMS), *late, Stage.INSTALL]
    if not spot.loop:
        return [*asking, *aiming, Stage.AIM, *strike, *late, Stage.OPERATE]
    loop = [Stage.AIM_EACH, *strike, Stage.FIRST_TARGET]
    if flat.aims_first:
        return [*aiming, *loop, *asking, Stage.FILTER, *late, Stage.OPERATE]
    flat.offer_names = any(_speaks_of_given(node) for node in spot.instead)
    if flat.offer_names:
        return [*aiming, Stage.NAME, *asking, *loop, Stage.FILTER, *late, Stage.OPERATE]
    return [*asking, *aiming, *loop, Stage.FILTER, *late, Stage.OPERATE]


def _speaks_of_given(node: Node) -> bool:
    return any(row.speaks_of_given for row in node.find(Do))


def _strike(row: Do, assembler: Assembler) -> list[Stage]:
    """A Furie or a Horde pauses at its victims only in a deck that has a card to answer it."""
    if row.ability.moment not in (When.FURY, When.HORDE) or not row.names_players:
        return []
    rows = [other for card in assembler.deck.cards for other in card.rows]
    answers = [
        other for other in rows if {Blow.FURY, Blow.HORDE} & {*other.ability.event_things, other.clause.thing}
    ]
    return [Stage.WARN] * any(other.ability.is_early for other in answers) + [Stage.STRIKE] * bool(answers)
