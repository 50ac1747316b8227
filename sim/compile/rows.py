"""Works out, for each row of a card, all that the compiled rules need to know of it before the game."""

from dataclasses import replace
from functools import reduce
from typing import Any

from sim.cards.clause import ME, TARGET, Clause, Term, constant, mentions, number, term
from sim.cards.meaning import complete, usual_route
from sim.cards.model import Card
from sim.cards.rows import FOR_THE_TABLE, SHARED, UNMET_ROW, Row, is_loss, is_secret, rows_of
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
from sim.limits import ALL_KINDS
from sim.state.codes import NOBODY, THINGS, Hook, Phase, Stage
from sim.state.rules import FlatClause

_TRIGGER_PHASES = {When.TURN_START: Phase.START, When.TURN_END: Phase.END, When.CARDS_SHOWN: Phase.COMMIT}
_TRIGGER_PHASES |= dict.fromkeys(
    (When.ENTERS, When.LEAVES, When.STAYS, When.MOVES_START, When.ESCAPES), Phase.MOVES
)
_USUAL = (Operation.DRAW, Operation.DISCARD, Operation.STEAL, Operation.RECOVER)
_GIVEN = Term(Target.GIVEN)


def fill_rows(records: Any, first: int, card: Card, assembler: Assembler) -> None:
    """`first` is the number of the card's first row in the deck."""
    rows = rows_of(card.type, complete(card.type, card.clauses))
    rows = rows_of(card.type, tuple(_for_all_at_once(row) for row in rows))
    rows = rows_of(card.type, tuple(_for_those_who_pass(row) for row in rows))
    for row in rows:
        flat = FlatClause(records[row.index, ...])
        _fill_words(flat, row, card, assembler)
        _fill_hooks(flat, row, assembler)
        _fill_owner(flat, row, card)
        _fill_links(flat, row, first)
        _fill_expressions(flat, row, assembler)


def _is_for_everyone(row: Row) -> bool:
    return row.type in SHARED and row.moment in FOR_THE_TABLE and row.is_for_each


def _for_all_at_once(row: Row) -> Clause:
    """A plain house rule that each player applies to themself is one row for them all."""
    clause = row.clause
    is_plain = len(row.sequence) == 1 and not (clause.optional or clause.period or row.stands or row.is_mine)
    is_plain &= not any(part.word.pick is not None for cell in clause.expressions for part in cell.walk())
    rolling = [
        other for other in row.rows if other.clause.when == clause.when and other.clause.uses(Quantity.DIE)
    ]
    if not (_is_for_everyone(row) and clause.target == ME and row.aims and is_plain and len(rolling) <= 1):
        return clause
    return replace(_changed(clause, ME, TARGET), target=Term(Target.ALL))


def _for_those_who_pass(row: Row) -> Clause:
    """Who has no card to pass is settled first: else the cards that they receive would count."""
    clause = row.clause
    passes = clause.operation is Operation.PUT and mentions(clause.destination, Zone.HAND)
    is_shared = row.starts_step and row.may_hit_several and not row.goes_by_target
    if not (passes and is_shared and mentions(clause.value, Target.TARGET)) or _picks(clause.value):
        return clause
    return replace(clause, conditions=(*clause.conditions, term(Operator.ABOVE, clause.value, 0)))


def _changed(clause: Clause, old: Term, new: Term) -> Clause:
    """With one term in place of another, in all the cells that follow the target."""

    def change(cell: Term | None) -> Any:
        return cell and cell.map(lambda part: new if part == old else part)

    cells = {name: change(getattr(clause, name)) for name in ("value", "origin", "destination")}
    return replace(clause, conditions=tuple(map(change, clause.conditions)), **cells)


def _fill_words(flat: FlatClause, row: Row, card: Card, assembler: Assembler) -> None:
    clause, operation = row.clause, row.clause.operation
    for name in ("operation", "manner", "duration", "turns", "limit", "period", "link", "optional"):
        flat.data[name] = getattr(clause, name)
    flat.when, flat.worth = row.moment, row.worth
    flat.target = clause.target.word if clause.target and isinstance(clause.target.word, Target) else NOBODY
    whole = constant(clause.value)
    flat.value = whole if whole is not None else -1 if is_loss(clause.value) else 1
    flat.signed, flat.repeats, flat.at_once = operation.signed, operation.repeats, operation.together
    flat.aims, flat.mine, flat.alters = row.aims, row.is_mine, row.alters
    flat.fewest = (
        0
        if mentions(clause.value, Quantity.ALL) or row.is_branch
        else 1
        if mentions(clause.value, Quantity.CHOSEN)
        else -1
    )
    flat.action = NOBODY
    if card.type is CardType.ACTION and row.moment is When.NOW:
        flat.action = assembler.deck.action_ids.index(card.id)
    flat.named_kind = clause.thing is Piece.NAMED
    flat.kinds = assembler.kinds(clause.what) or (0 if clause.thing is Leaf.ACTION else ALL_KINDS)
    if operation is Operation.MARK:
        flat.thing = assembler.marker(clause.what)
    elif operation.route or operation is Operation.SHOW:
        _fill_route(flat, row)
    elif clause.thing is not None:
        flat.thing = clause.thing


def _fill_route(flat: FlatClause, row: Row) -> None:
    clause, operation = row.clause, row.clause.operation
    whole_hand = operation is Operation.SHOW and not clause.what and clause.manner is Manner.USUAL
    flat.transfers = bool(operation.route)
    flat.thing = Piece.THIS if whole_hand else clause.family
    is_named = clause.thing not in (None, Piece.ANY_ACTION) or mentions(clause.what, Operator.EXCEPT)
    if mentions(clause.origin, Zone.HAND) and operation is not Operation.PLAY:
        flat.kinds &= LOSABLE
    flat.searches = is_named and clause.family is Piece.ANY_ACTION
    flat.keeps_laid = bool(clause.destination and clause.destination.word in (Zone.FRONT, Zone.PLACE))
    flat.reveals = any(other.clause.uses(Quantity.CARD_IS) for other in row.rows[row.index + 1 :])
    flat.robs_dead = (
        operation is Operation.STEAL and row.moment is When.DEATH and mentions(clause.target, Target.SUBJECT)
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


def _fill_hooks(flat: FlatClause, row: Row, assembler: Assembler) -> None:
    clause = row.clause
    flat.trigger = trigger = _trigger(row)
    flat.standing = standing = _standing(row)
    flat.early = row.is_head and row.is_early
    things = assembler.kinds(clause.when.arg(0)) or (1 << THINGS) - 1
    things |= (things >> Blow.HEALING & 1) << Action.BANDAGE
    flat.trigger_things = things if trigger.span > 1 else 1
    flat.standing_things = _standing_things(row, assembler) if standing.span > 1 else 1
    flat.stays, flat.moment = _stays(row), last_chance(row)
    flat.matters_until = _last_phase(row, Phase.DEATHS)
    flat.casts_alone = row.stands and (row.moment is When.NOW or (not row.is_head and bool(clause.duration)))
    flat.keeps_card = row.keeps_card_in_play


def _stays(row: Row) -> bool:
    return not (_trigger(row) and _standing(row)) or row.type is CardType.EFFECT or row.is_armed


def last_chance(row: Row) -> Phase:
    """A duration that starts after this phase does not count the current turn."""
    # An Effet is turned by a Rituel, when the cards of that turn are as good as played.
    cards = Phase.NEXT_CARD if row.type is CardType.EFFECT else Phase.DEATHS
    return (
        _TRIGGER_PHASES.get(row.moment, cards) if _trigger(row) and _stays(row) else _last_phase(row, cards)
    )


def _trigger(row: Row) -> Hook:
    if not row.is_head or row.is_shield or row.moment in (When.NOW, When.ALWAYS):
        return Hook.NONE
    name = row.event_things[0].hook if row.moment is When.DEATH else row.moment.name  # type: ignore[attr-defined]
    return Hook[f"EARLY_{name}" if row.is_early else name]


def _standing(row: Row) -> Hook:
    clause, thing = row.clause, row.clause.thing
    if not row.stands:
        return Hook.NONE
    if clause.operation is Operation.CANCEL:
        return Hook.CANCEL_CARD if row.cancels_own_card else Hook.CANCEL_BLOW
    return Hook[thing.hook or thing.name] if isinstance(thing, Standing) else Hook[clause.operation.name]


def _standing_things(row: Row, assembler: Assembler) -> int:
    clause = row.clause
    if clause.operation is Operation.COUNT_AS:
        return assembler.kinds(clause.destination)
    if clause.operation is Operation.CANCEL:
        is_narrowed = row.is_shield and clause.moment is When.SUFFERS and clause.thing is Blow.DAMAGE
        return assembler.kinds(clause.when[0] if is_narrowed else clause.what)
    return assembler.kinds(clause.what and clause.what.arg(0)) or (1 << THINGS) - 1


def _last_phase(row: Row, cards: Phase) -> Phase:
    thing = row.clause.thing
    if isinstance(thing, Standing):
        return Phase[thing.phase] if thing.phase else cards
    if row.clause.operation in (Operation.FORBID, Operation.REQUIRE, Operation.COUNT_AS):
        return Phase.COMMIT
    return Phase.FURY if thing is Blow.FURY else cards


def _fill_owner(flat: FlatClause, row: Row, card: Card) -> None:
    flat.on_effect, flat.on_character = card.type is CardType.EFFECT, card.type is CardType.CHARACTER
    flat.ability = card.type in (CardType.CHARACTER, CardType.ACTION)
    on_a_place = card.type is CardType.PLACE or (row.is_sited and row.moment not in (When.NOW, When.BURNT))
    is_once = row.head.is_armed or (flat.on_effect and row.is_about_its_place)
    flat.each = row.is_for_each or (on_a_place and not is_once)
    is_own = flat.on_character and not (row.head.is_armed and row.watched)
    flat.personal = flat.each or is_own or (row.is_personal and (flat.on_effect or row.head.is_armed))
    flat.together = _is_for_everyone(row)
    flat.needs_spirit = card.type is CardType.SPIRIT and row.root.moment is not When.BLESSING
    flat.needs_spirit &= row.event_things[:1] != [Whose.SPIRIT]


def _fill_links(flat: FlatClause, row: Row, first: int) -> None:
    def numbered(other: Row | None) -> int:
        return first + other.index if other else NOBODY

    below = [other for other in row.rows[row.index + 1 :] if other.root is row.root]
    armed = next((other for other in below if other.is_armed), None)
    flat.head, flat.armed, flat.next_armed = numbered(row.head), row.is_armed, numbered(armed)
    flat.next = numbered(
        next((o for o in below if o.head is row.head), armed if row.head is row.root else None)
    )
    flat.tested = numbered(row.tested if row.clause.link in (Link.IF_SO, Link.OTHERWISE) else None)
    if row.is_armed and row.clause.link is Link.THEN and row.root.is_gate and row.tested is row.root:
        flat.link, flat.tested = Link.IF_SO, numbered(row.root)  # it is armed on leaving the row above
    if row.clause.link is Link.OTHERWISE and _notes_its_test(row.tested):
        flat.tested = numbered(row.tested.head) + UNMET_ROW
    flat.options = sum(1 << other.index - row.index for other in (row, *row.other_options))
    flat.target_decides, flat.names_players = row.clause.decider is Decider.TARGET, row.names_players
    flat.is_offered = row.clause.optional or row.clause.link is Link.OR or bool(row.other_options)
    is_followed = Link.IF_SO in row.followers or row.clause.operation is Operation.NAME
    flat.is_all_or_nothing = row.clause.optional and not row.other_options and not is_followed
    flat.several = row.may_hit_several and _goes_by_target(row)
    openers = [other for other in row.sequence if other.may_hit_several and _goes_by_target(other)]
    flat.loops_to = numbered(next((o for o in openers if [o, *o.rest_of_step][-1] is row), None))
    flat.repeats_from = numbered(row.repeated)
    flat.shares = any(
        other.root is not row.root and other.clause.when == row.root.clause.when for other in row.rows
    )
    fires_once = row.type is CardType.SPIRIT and row.root.moment is When.FURY and not flat.each
    flat.shares |= row.type in SHARED and not fires_once and bool(_picks(*row.clause.expressions))


def _notes_its_test(row: Row) -> bool:
    """Whether the rows below follow its condition even if it finds no target.

    There is one note for the last such test, so this is for a row that is always reached, or an "else if".
    """
    if (
        not row.is_branch
        or _goes_by_target(row)
        or any(mentions(c, Target.TARGET) for c in row.clause.conditions)
    ):
        return False
    return row.starts_step or (row.clause.link is Link.OTHERWISE and _notes_its_test(row.tested))


def _goes_by_target(row: Row) -> bool:
    return row.goes_by_target or row.is_relayed


def _picks(*cells: Term | None) -> dict[Pick, Term]:
    """Each after those that it needs."""
    parts = (part for cell in cells if cell for part in cell.walk())
    return {part.word.pick: part for part in parts if part.word.pick is not None}


def _fill_expressions(flat: FlatClause, row: Row, assembler: Assembler) -> None:
    def address(cell: Term | None) -> int:
        return assembler.address(guarded(cell))

    clause = _changed(row.clause, TARGET, _GIVEN) if row.means_given else row.clause
    target = clause.target and clause.target.map(lambda part: _GIVEN if part == TARGET else part)
    watched = row.watched and row.watched.map(lambda part: _GIVEN if part == TARGET else part)
    theirs = [condition for condition in clause.conditions if mentions(condition, Target.TARGET)]
    mine = [condition for condition in clause.conditions if condition not in theirs]
    if row.is_gate or _notes_its_test(row):
        is_followed = row.is_branch or Link.IF_SO not in row.followers
        happened = is_followed << row.index - row.head.index
        mine = [term(Quantity.NOTED, _all_of(mine), happened, int(row.is_gate))]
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
    if not flat.shares and len(row.sequence) == 1:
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
    _fill_plan(
        flat,
        row,
        list(early),
        [p for p in aiming if p not in early],
        [p for p in late if p not in early | aiming],
        assembler,
    )


def _named_beforehand(row: Row) -> dict[Pick, Term]:
    """A guess is made on the first row, before the card that it is about is seen."""
    tests = (part for other in row.sequence for test in other.clause.conditions for part in test.walk())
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


def _fill_plan(
    flat: FlatClause, row: Row, early: list[Pick], aiming: list[Pick], late: list[Pick], assembler: Assembler
) -> None:
    clause = row.clause
    test = [Stage.TEST] * bool(flat.my_test_code or flat.rolls)
    offer = [Stage.OFFER] * bool(clause.optional or row.other_options)
    asking = offer + test if row.other_options else test + offer
    strike = _strike(row, assembler) if row.moment in (When.FURY, When.HORDE) and row.names_players else []
    flat.aims_first = _goes_by_target(row) and (
        clause.decider is not Decider.ME or row.is_relayed or not offer
    )
    plan: list[Any]
    if row.moment is When.ALWAYS:
        plan = [*early, *(p for p in aiming if p is not Pick.VICTIMS), *late, Stage.INSTALL]
    elif _goes_by_target(row):
        flat.offer_names = not flat.aims_first and _is_named_if_passed_over(row)
        before, after = ([], asking) if flat.aims_first else (asking, [])
        opening = [*aiming, Stage.NAME, *before] if flat.offer_names else [*before, *aiming]
        plan = [*early, *opening, Stage.AIM_EACH, *strike, Stage.FIRST_TARGET]
        flat.loop_at = len(plan)
        plan += [*after, Stage.FILTER, *late, Stage.OPERATE]
    else:
        plan = [*early, *asking, *aiming, Stage.AIM, *strike, *late, Stage.OPERATE]
    flat.plan[: len(plan)] = [Stage.PICK if isinstance(step, Pick) else step for step in plan]
    flat.plan_pick[: len(plan)] = [step if isinstance(step, Pick) else 0 for step in plan]


def _is_named_if_passed_over(row: Row) -> bool:
    """Whether another option, or a `sinon`, speaks of the row's target."""
    is_another_way = False
    for other in row.rest_of_step:
        is_another_way |= other in row.other_options or (
            other.clause.link is Link.OTHERWISE and other.tested is row
        )
        if is_another_way and other.speaks_of_given:
            return True
    return False


def _strike(row: Row, assembler: Assembler) -> list[Stage]:
    """A Furie pauses at its victims only in a deck that has a card to answer it."""
    rows = [other for card in assembler.deck.cards for other in card.rows]
    answers = [other for other in rows if Blow.FURY in (*other.event_things, other.clause.thing)]
    return [Stage.WARN] * any(other.is_early for other in answers) + [Stage.STRIKE] * bool(answers)
