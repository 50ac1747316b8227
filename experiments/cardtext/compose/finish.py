"""Makes a card of a draft: what could not be settled before the whole text was read."""

from dataclasses import replace
from itertools import pairwise

from experiments.cardtext.compose.abilities import NO_MOMENT
from experiments.cardtext.compose.draft import Draft, Mark, Row
from experiments.cardtext.compose.durations import has_passed, is_cast
from experiments.cardtext.compose.remarks import only_if, unsigned
from experiments.cardtext.compose.steps import NO_DEED
from experiments.cardtext.compose.terms import (
    ALL,
    BESIDE_ME,
    MY_PLACE,
    NEIGHBOURS,
    REACHABLE,
    RIVALS,
    THIS,
    conjuncts,
    each_as,
)
from experiments.cardtext.context import Unclear, unless
from sim.cards.ability import Do, Owner
from sim.cards.clause import ME, TARGET, Clause, Term, is_loss, listed, mentions, term
from sim.cards.meaning import complete
from sim.cards.model import Card
from sim.cards.refusals import ClauseError
from sim.cards.tree import tree_of
from sim.cards.vocabulary import (
    Action,
    CardType,
    Duration,
    Happening,
    Link,
    Operation,
    Period,
    Permission,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Zone,
)
from sim.limits import MAX_CLAUSES_PER_CARD
from sim.problems import Message

_WITHOUT_ME = {
    REACHABLE: NEIGHBOURS,
    ALL: RIVALS,
    term(Target.ON, MY_PLACE): BESIDE_ME,
    term(Target.ON, THIS): BESIDE_ME,
}
_ANSWERS = (Link.IF_SO, Link.OTHERWISE, Link.OR)
_COSTS = (Operation.DISCARD, Operation.BURN, Operation.GIVE, Operation.PUT)
_CANNOT = Message("each word is known, but no card can do this at that moment, or to that player.")
_TOO_LATE = Message("by then, it is too late for this turn. For the turn to come, write “au prochain tour”.")
_FOR_WHOM = Message(
    "it is not clear which players this is for. Say “vous”, or on a Lieu “les joueurs présents ici”."
)


def card_of(draft: Draft) -> Card:
    unless(not draft.waiting and (draft.rows or draft.may_be_empty), NO_DEED)
    if draft.void_if:
        only_if(draft, ("not", draft.void_if))
    rows = [replace(row) for row in draft.rows]
    ends_on_a_pick = rows and rows[-1].clause.operation is Operation.NAME and not rows[-1].has(Mark.RAW)
    unless(not ends_on_a_pick, NO_DEED)
    _spend(rows, draft)
    if draft.traits.get("dodged"):
        _as_a_shot(rows)
    for ability in _abilities(rows):
        _check_offers(ability)
        _choose_effect(rows, ability)
        _as_a_rule(ability, draft)
        _draw_first(ability)
    for row, below in list(pairwise(rows)):
        _merge_name(rows, row, below)
    for pick in draft.scene.loose:
        _leave_me_out(rows, pick)
    for n, row in enumerate(rows):
        _sort_by_condition(row, rows[n + 1 : n + 2])
        _open_gate(row, rows[n + 1 :])
    unless(
        len(rows) <= MAX_CLAUSES_PER_CARD,
        Message("a card has at most {most} clauses.", most=MAX_CLAUSES_PER_CARD),
    )
    try:
        clauses = _timed(rows, draft)
    except ClauseError as error:
        raise Unclear(_CANNOT, rows[error.row].sentence) from None
    done = tree_of(draft.type, clauses).rows
    is_idle = (
        draft.stays and draft.type is CardType.EFFECT and not any(row.keeps_card_in_play for row in done)
    )
    unless(not is_idle, Message("the card stays on the table, but nothing says what it does there."))
    for one in done:
        if one.is_head and _is_for_others(one, rows):
            raise Unclear(_FOR_WHOM, rows[one.index].sentence)
    said = draft.traits
    card = replace(draft.context.card, clauses=clauses, station="station" in said)
    return replace(card, velocity=said.get("speed", Card.velocity), reach=said.get("reach", Card.reach))


def _abilities(rows: list[Row]) -> list[list[Row]]:
    starts = [n for n, row in enumerate(rows) if row.has(Mark.HEAD)]
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _spend(rows: list[Row], draft: Draft) -> None:
    """An Effet that is kept goes once it has served. One that is not kept needs no word of that."""
    for head, *rest in _abilities(rows):
        last = (rest or [head])[-1]
        is_last_word = (
            last is rows[-1]
            and last.has(Mark.DISCARD)
            and last.clause.thing is Piece.THIS
            and not last.can_fail
        )
        if is_last_word and head.clause.moment is When.NOW and rows[1:]:
            rows.pop()
        elif is_last_word and draft.type is CardType.ACTION and head.clause.link:
            rows.pop()
            head.change(limit=1, period=Period.GAME)
        elif head.has(Mark.SPENT) and not any(row.clause.thing is Piece.THIS for row in (head, *rest)):
            burn = Clause(Operation.BURN, what=Term(Piece.THIS), link=Link.THEN)
            rows.insert(rows.index(last) + 1, Row(burn, head.sentence))


def _as_a_shot(rows: list[Row]) -> None:
    """An Action's blow that an Esquive stops is a Tir."""
    blows = [row for row in rows if row.clause.operation is Operation.HP and row.clause.target != ME]
    unless(len(blows) == 1 and is_loss(value := blows[0].clause.value) and value)
    unless(
        all(row.clause.target == ME or row.clause.operation is Operation.NAME for row in {*rows} - {*blows})
    )
    blows[0].change(operation=Operation.INFLICT, what=Term(Action.SHOT), value=value and unsigned(value))


def _check_offers(ability: list[Row]) -> None:
    """A choice needs options, and a power that is used at will needs a price or a limit."""
    head = ability[0].clause
    has_options = any(row.clause.link is Link.OR for row in ability)
    unless(has_options or not any(row.has(Mark.CHOICE) and not row.clause.optional for row in ability))
    is_paid = any(
        row.clause.operation in _COSTS or (is_loss(row.clause.value) and row.clause.target in (ME, None))
        for row in ability
    )
    if (
        ability[0].has(Mark.UNTIMED)
        and not head.period
        and all(row.clause.operation is Operation.LOOK for row in ability)
    ):
        ability[0].change(limit=1, period=Period.TURN)  # a second look would show nothing new
    elif ability[0].has(Mark.UNTIMED) and not head.period and not is_paid:
        raise Unclear(NO_MOMENT, ability[0].sentence)


def _choose_effect(rows: list[Row], ability: list[Row]) -> None:
    """A Rituel whose Effet is picked among several takes the place of the printed one."""
    head, clauses = ability[0], [row.clause for row in ability if not row.has(Mark.RAW)]
    is_ritual = head.clause.moment is When.PLAYS and head.clause.when.arg(0) == Term(Action.RITUAL)
    played = [
        clause for clause in clauses if clause.operation is Operation.PLAY and clause.thing is Piece.EFFECT
    ]
    is_picked = any(mentions(clause.origin, Zone.ASIDE) for clause in played)
    if is_ritual and is_picked and not any(row.clause.operation is Operation.CANCEL for row in ability):
        unless(not any(row.can_fail for row in ability[1:]))
        link, end = Link.IF_SO if head.clause.optional else Link.THEN, rows.index(ability[-1]) + 1
        rest = (
            Clause(Operation.TRIGGER, what=Term(Happening.ANATHEMA), link=link),
            Clause(Operation.CANCEL, link=link),
        )
        rows[end:end] = [Row(clause, head.sentence) for clause in rest]


def _as_a_rule(ability: list[Row], draft: Draft) -> None:
    """A bonus to an Action that holds "quand vous jouez" that Action holds all the time."""
    row, clause = ability[0], ability[0].clause
    is_own = (
        clause.moment is When.PLAYS
        and clause.target == ME
        and draft.type in (CardType.CHARACTER, CardType.PLACE)
    )
    is_plain = not (
        ability[1:] or row.can_fail or clause.period or clause.link or clause.duration or row.has(Mark.RAW)
    )
    if is_own and is_plain and clause.what and not clause.when.arg(1):
        about = (
            Term(Action.BANDAGE) if clause.thing in (Stat.HEAL, Permission.MOBILITY) else clause.what.arg(0)
        )
        if is_cast(clause) and about and about == clause.when.arg(0) and not row.lasts:
            row.change(when=Term(When.ALWAYS))


def _draw_first(ability: list[Row]) -> None:
    """What changes a draw is played before it, which is too soon for the rows that use its cards."""
    head = ability[0]
    is_early = (
        head.clause.moment is When.DRAWS and head.clause.thing is Stat.AMOUNT and not head.has(Mark.RAW)
    )
    if is_early and any(row.clause.operation in _COSTS for row in ability[1:]):
        unless(head.clause.when.arg(0) and not is_loss(head.clause.value))
        head.change(operation=Operation.DRAW, what=None, target=ME)


def _merge_name(rows: list[Row], row: Row, below: Row) -> None:
    """Makes one row of "Choisissez un joueur : il perd 1 PV", and of "Lancez un dé : sur 6, piochez"."""
    name, act, rest = row.clause, below.clause, rows[rows.index(below) + 1 :]
    if name.operation is not Operation.NAME or row.has(Mark.RAW) or below.has(Mark.HEAD):
        return
    if row.has(Mark.ROLL) and name.target in (ME, ALL):
        is_alone = not (row.can_fail or name.period or any(other.clause.link is Link.THEN for other in rest))
        fits = is_alone and act.uses(Quantity.DIE)
    else:
        is_followed = bool(rest) and not rest[0].has(Mark.HEAD) and bool(rest[0].clause.link)
        is_same = act.target in (name.target, TARGET) and name.target not in (ME, ALL)
        fits = is_same and not act.conditions and not (row.can_fail and (act.optional or is_followed))
    is_timed = (act.duration or below.lasts) and name.moment is not When.NOW
    if not fits or is_timed or not below.has(Mark.ALONG | Mark.UNLINKED):
        return
    below.change(when=name.when, link=name.link, conditions=name.conditions + act.conditions)
    for cells, is_kept in (
        (("target",), act.target == TARGET),
        (("optional", "decider"), name.optional),
        (("limit", "period", "pooled"), name.period),
        (("duration", "turns"), name.duration),
    ):
        below.change(**{cell: getattr(name, cell) for cell in cells if is_kept})
    below.marks, below.lasts = below.marks & ~Mark.ALONG | row.marks, below.lasts or row.lasts
    rows.remove(row)


def _leave_me_out(rows: list[Row], pick: Term) -> None:
    """One does not choose oneself for what harms."""
    acts = [row.clause for row in rows if row.clause.operation is not Operation.NAME]
    aimed = [clause for clause in acts if pick in listed(clause.target) or clause.target == TARGET]
    if aimed and not any(Do(clause, 0, None).worth < 0 or clause.operation.mine for clause in aimed):  # type: ignore[arg-type]
        return
    among = pick[0]
    if among.word is Target.THOSE:
        rival = term(pick.word, term(Target.THOSE, among[0], _WITHOUT_ME.get(among[1], among[1])))
    else:
        rival = term(pick.word, _WITHOUT_ME.get(among, among))
    for row in rows:
        row.clause = row.clause.map(lambda part: rival if part == pick else part)


def _sort_by_condition(row: Row, below: list[Row]) -> None:
    """Writes "chaque joueur qui…" with a condition, where no row below would take it for its own."""
    is_followed = any(other.clause.link in _ANSWERS and not other.has(Mark.REST) for other in below)
    while (
        (target := row.clause.target)
        and target.word is Target.THOSE
        and row.has(Mark.RELATIVE)
        and not is_followed
    ):
        test = each_as(target[0], TARGET)
        if not mentions(test, Target.TARGET) or mentions(target[0], Target.TARGET) or target[1] == ME:
            return
        row.change(target=target[1], conditions=(*row.clause.conditions, *conjuncts(test)))


def _open_gate(head: Row, below: list[Row]) -> None:
    """A first row's condition holds for all that follows by `puis`, unless a `sinon` answers it."""
    if not head.has(Mark.HEAD) or head.clause.optional or head.clause.decider or not head.clause.conditions:
        return
    own = []
    for row in below:
        if row.has(Mark.HEAD) and not row.clause.link:
            break
        if row.clause.link in (Link.OTHERWISE, Link.OR):
            return
        own.append(row)
        if row.can_fail or row.clause.link is Link.THEN:
            break
    for row in own:
        if row.has(Mark.ALONG) and not row.has(Mark.TIGHT):
            row.change(link=Link.THEN)


def _timed(rows: list[Row], draft: Draft) -> tuple[Clause, ...]:
    """Counts "ce tour-ci" as a turn only if the row can still matter in it."""
    if lasts := draft.traits.get("lasts"):
        lasting = [
            row
            for row in rows
            if row.has(Mark.CAST) or (row.has(Mark.HEAD) and row.clause.moment is not When.NOW)
        ]
        unless(lasting and draft.is_played, NO_DEED)
        for row in lasting:
            if row.clause.duration in (Duration.INSTANT, Duration.UNTIL_BURNT) and not row.lasts:
                draft.last_for(row, lasts)
    brief = [row for row in rows if row.lasts]
    for row in brief:
        row.change(duration=Duration.TURNS, turns=1)
    clauses = complete(draft.type, tuple(row.clause for row in rows))
    for row in brief:
        done, is_effect = tree_of(draft.type, clauses).rows[rows.index(row)], draft.type is CardType.EFFECT
        moment, is_wait = done.ability.moment, done.is_head and (done.is_armed or is_effect)
        if row.lasts == "this" and has_passed(done):
            raise Unclear(_TOO_LATE, row.sentence)
        if moment is When.ALWAYS and not is_effect:
            raise Unclear(_CANNOT, row.sentence)
        is_triggered = moment not in (When.NOW, When.ALWAYS) and not is_wait and not row.clause.period
        if row.lasts == "this" and is_triggered and (done.stands or row.clause.operation is Operation.COPY):
            row.change(duration=Duration.INSTANT, turns=0)
        elif row.lasts == "until_next" and not has_passed(done):
            row.change(turns=2)
    return complete(draft.type, tuple(row.clause for row in rows)) if brief else clauses


def speaks_to_another(row: Do) -> bool:
    """Whether `moi` is here the player whose event it is, and not the card's."""
    ability = row.ability
    parts = (part for other in ability.rows for cell in other.clause.expressions for part in cell.walk())
    says_me = any(ME in part.args for part in parts if part.word is not Quantity.DIE)
    return (
        ability.owner is Owner.TABLE
        and ability.moment.is_event
        and ability.watched not in (None, ME)
        and says_me
    )


def _is_for_others(head: Do, rows: list[Row]) -> bool:
    """Whether the card language would play an ability for other players than the text means."""
    ability = head.ability
    if any(rows[other.index].has(Mark.SCOPE) for other in (head, ability.root.head)):
        return False
    says_you = any(rows[other.index].has(Mark.YOU) for other in ability.rows)
    is_multiplied = (
        ability.is_for_each and ability.watched is not None and not mentions(ability.watched, Target.ME)
    )
    is_for_nobody_here = ability.type is CardType.PLACE and not says_you and not ability.armed_by
    return (says_you and speaks_to_another(head)) or is_multiplied or is_for_nobody_here
