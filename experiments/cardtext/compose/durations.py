"""Settles how long a row lasts, and how often it may be played."""

from experiments.cardtext.compose.draft import Draft, Mark, Row
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots
from sim.cards.ability import FOR_THE_TABLE, Do
from sim.cards.clause import Clause, term
from sim.cards.vocabulary import CardType, Operation, Operator, Period, Quantity, Stat, Target, When
from sim.compile.rows import last_chance
from sim.problems import Message
from sim.state.codes import Phase

_EACH_ROUND = Message("with a condition or a choice, write “Une fois par tour de table”.")
_ONE_TURN = ("Duration.TURNS", 1)
_PHASES = {When.TURN_END: Phase.PASS_COIN, When.FURY: Phase.FURY, When.CARDS_SHOWN: Phase.FURY}
_PHASES |= dict.fromkeys((When.MOVES_START, When.ENTERS, When.LEAVES, When.STAYS), Phase.MOVES)
_PHASES |= dict.fromkeys((When.NOW, When.PLAYS, When.SUFFERS, When.INFLICTS, When.RESOLVES), Phase.ACT)
_PHASES |= dict.fromkeys((When.AIMED_AT, When.DODGES, When.MISSES, When.DRAWS, When.TURNS_EFFECT), Phase.ACT)


def has_passed(row: Do) -> bool:
    """Whether the part of the turn in which a row can matter is over when it starts to last."""
    moment = (row.ability.root if row.is_head else row.ability).moment
    if row.ability.type is CardType.EFFECT and not row.clause.link:
        moment = When.NOW
    return last_chance(row) < _PHASES.get(moment, Phase.START)


def is_cast(clause: Clause) -> bool:
    is_a_rule = clause.operation.stands and clause.what is not None and clause.thing is not Stat.AMOUNT
    return is_a_rule or clause.operation is Operation.COPY


def set_times(draft: Draft, row: Row, step: Slots, moment: Slots, is_armed: bool) -> None:
    """A `span` is said before the moment, and `lasts` after the act."""
    clause, is_head, casts = row.clause, row.has(Mark.HEAD), is_cast(row.clause)
    span, lasts = step.pop("span", None), step.pop("lasts", None) or ("this" if "brief" in step else None)
    is_triggered = is_head and clause.moment not in (When.NOW, When.ALWAYS) and "bare" not in moment
    is_next, which = moment.pop("next", None), moment.pop("which", None)
    _set_limit(draft, row, step, moment)
    if which == "round":
        _each_round(row)
    if (
        is_triggered
        and clause.moment in FOR_THE_TABLE
        and (turn := _one_turn(draft, which, bool(span or lasts)))
    ):
        unless((draft.is_played or is_armed) and not span)
        span = turn
    if is_next and not is_armed:
        unless(draft.type is CardType.EFFECT)
        row.change(limit=1, period=Period.GAME, pooled=draft.scene.is_sited)
        row.marks |= Mark.SPENT
    elif is_next and not row.clause.period and (span or (lasts and not casts)):
        row.change(limit=1, period=Period.GAME)
    if casts and is_triggered:
        lasts = _of_triggered_rule(draft, row, span, lasts, is_armed)
    else:
        unless(not (span and lasts) or span == lasts or (not is_head and casts))
        unless(not span or is_head or casts)
        lasts = lasts or span
        if lasts and not is_head and not casts:  # it says how long the whole ability lasts
            row = draft.head
            unless(not row.clause.duration and not row.lasts and draft.moment is not When.NOW)
    unless(
        draft.is_played
        or lasts != "Duration.NEXT_TURN"
        or draft.moment is not When.ALWAYS
        or row.has(Mark.SCOPE | Mark.RAW)
    )
    if casts and not (is_triggered and row.has(Mark.HEAD)):
        row.marks |= Mark.CAST
    if is_armed and not lasts and not is_next and row.has(Mark.HEAD) and not row.clause.period:
        is_endless = draft.stays or (draft.type is not CardType.ACTION and "implied" not in moment)
        lasts = "lasting" if is_endless or clause.moment in FOR_THE_TABLE else _ONE_TURN
    draft.last_for(row, lasts or (_of_rule(draft, step) if casts else None))


def _set_limit(draft: Draft, row: Row, step: Slots, moment: Slots) -> None:
    if "limit" in step:
        limited = row if row.has(Mark.HEAD) or is_cast(row.clause) else draft.head
        unless(not limited.clause.period)
        limited.change(
            limit=step.pop("limit"), period=WORDS[step.pop("period")], pooled=bool(step.pop("pooled", 0))
        )
    if "first" in moment:
        period = WORDS[moment.pop("each", "Period.GAME")]
        row.change(limit=moment.pop("first"), period=period, pooled=bool(moment.pop("pooled", 0)))


def _each_round(row: Row) -> None:
    """As soon as it can, which for the end of a round is once all the players have had the Pièce damnée."""
    unless(not row.clause.period and not row.can_fail and row.has(Mark.HEAD), _EACH_ROUND)
    row.change(limit=1, period=Period.ROUND)
    if row.clause.moment is When.TURN_END:
        row.guards = (term(Operator.AT_LEAST, Quantity.TURN, term(Operator.COUNT, Target.ALL)),)
        row.change(conditions=row.guards)


def _one_turn(draft: Draft, which: str | None, is_timed: bool) -> Meaning:
    """On a card that does not say that it stays, "à la fin du tour" may be this turn's end, or each one's."""
    is_lasting = is_timed or draft.stays or "lasts" in draft.traits or draft.is_anchored
    if which == "the" and draft.is_played and not is_lasting:
        is_sequel = len(draft.rows) > 1 or draft.type is CardType.ACTION
        which = "this" if is_sequel else draft.forks.one_of("this", "the")
    return {"this": _ONE_TURN, "next": "Duration.NEXT_TURN"}.get(which or "")


def _of_triggered_rule(draft: Draft, row: Row, span: Meaning, lasts: Meaning, is_armed: bool) -> Meaning:
    """One cell cannot say both how long the row waits and how long its rule holds."""
    is_wait = draft.type is CardType.EFFECT or is_armed
    if is_wait and lasts in (None, "this", "Duration.INSTANT"):
        return span or (None if lasts == "this" else lasts)
    if span or is_wait:
        draft.split(row, row.clause.conditions)
        draft.last_for(draft.rows[-2], span)
    return lasts


def _of_rule(draft: Draft, step: Slots) -> Meaning:
    """For one that says no duration."""
    is_kept = draft.moment in (When.NOW, When.BLESSING) and (draft.type is not CardType.ACTION or draft.stays)
    if is_kept and "lasts" not in draft.traits:
        return "lasting"
    goes_on = not step.get("opens") and len(draft.rows) > 1 and draft.rows[-2].has(Mark.CAST)
    return draft.last.get("span") if goes_on else None
