"""Adds a sentence to a draft: a row for each of its acts, under the row that it follows from."""

from dataclasses import replace
from itertools import pairwise

from experiments.cardtext.compose.abilities import (
    NO_MOMENT,
    is_armed,
    speaks_of_pick,
    starts_ability,
    trigger_for,
)
from experiments.cardtext.compose.acts import BLOWS
from experiments.cardtext.compose.draft import NOW, Draft, Mark, Row, stands, taken
from experiments.cardtext.compose.durations import set_times
from experiments.cardtext.compose.events import settled
from experiments.cardtext.compose.exceptions import is_merged
from experiments.cardtext.compose.links import first_option, link_up, offer
from experiments.cardtext.compose.remarks import add_remark, only_if
from experiments.cardtext.compose.scene import WHO
from experiments.cardtext.compose.steps import steps_of
from experiments.cardtext.compose.subjects import act_cells
from experiments.cardtext.compose.triggers import Trigger
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots, parts_of, says, split, swapped
from sim.cards.clause import ME, TARGET, Clause, Term, is_loss, mentions, term
from sim.cards.vocabulary import (
    CardType,
    Operation,
    Operator,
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

# The slots that may be left once a step is placed. Any other holds words that nothing has used.
_USED = {
    "pause",
    "form",
    "not",
    "made",
    "late",
    "tight",
    "opens",
    "offered",
    "implied",
    "topic",
    "paid",
    "raw",
}
_USED |= {
    "cost",
    "refers",
    "again",
    "brief",
    "choice",
    "scope",
    "while",
    "only_if",
    "rest_of",
    "options",
    "is_object",
    "forced",
    "was",
}
_MARKS = {"raw": Mark.RAW, "offered": Mark.OFFERED, "tight": Mark.TIGHT, "scope": Mark.SCOPE}
_MARKS |= {"rest_of": Mark.REST, "extra": Mark.EXTRA, "options": Mark.CHOICE, "before": Mark.IF_BEFORE}
_ANY_FACE = term(Operator.AT_LEAST, term(Quantity.DIE, ME), 1)
_REPEATED = ("op", "what", "loss", "unit", "from", "to", "manner", "by", "kinds", "mark", "own")


def add_sentence(draft: Draft, pieces: list[Slots]) -> None:
    draft.sentence += 1
    steps = steps_of(pieces, draft.forks, draft.is_choosing)
    draft.is_choosing = any("choice" in step or step.get("link") == "or" for step in steps)
    for cost, gain in pairwise(step for step in steps if "op" in step):
        if "cost" in cost:
            cost["gain"], gain["paid"] = gain, 1
    for step in steps:
        if "op" in step:
            step, draft.waiting = draft.waiting | step, {}
            _add_act(draft, step)
        else:
            add_remark(draft, step)


def _add_act(draft: Draft, step: Slots) -> None:
    if step.pop("shares", None):  # its subject is the cards of the last act
        unless("kinds" in draft.last and not step.get("opens"))
        step = taken(dict(draft.last), "kinds", "who", "against") | step
        step["opens"] = draft.head.has(Mark.IMPLIED) and not step.keys() & {"moment", "brings"}
    unless(not step.pop("counts", None) or draft.type is CardType.EFFECT)
    if step.pop("echo", None):
        _if_tied(draft, step)
        return
    if step["op"] == "same" and step.get("who") == "you" and draft.last.get("who") == "anyone":
        return  # "tout le monde, vous aussi"
    said = dict(step)
    link = _link_of(draft, step)
    if step["op"] == "unplayed":  # "Si…, ignorez cet effet"
        tests = (*step.get("before", ()), *step.get("after", ()))
        unless(draft.is_played and len(tests) == 1 and step.get("opens"))
        only_if(draft, ("not", tests[0]))
        return
    if step.get("event") == "When.TURNS_EFFECT" and draft.is_played:  # or else "cet Effet" is the card itself
        unless(draft.scene.when is When.TURNS_EFFECT or "moment" in step)
    if step.get("n") == "unknown":  # "X cartes": as the text defines it, or as many as were paid
        step["n"] = step.pop("x", "Quantity.DONE" if draft.last.get("n") == "unknown" else "Quantity.CHOSEN")
    if step["op"] == "same":
        _as_before(draft, step)
        link = link if draft.rows else None
    if step["op"] in ("nothing", "forgo"):
        _add_nothing(draft, step, link)
        return
    if (
        step.get("from") == "Zone.ASIDE"
        and not draft.aside
        and draft.last.get("op") == "Operation.DRAW"
        and "exact" not in step
    ):
        drawn = draft.rows[-1]  # "piochez 3 cartes, gardez-en une" only looks at them
        unless(drawn.clause.target == ME and not drawn.clause.origin)
        drawn.change(operation=Operation.LOOK, origin=Term(Zone.PILE))
        _remember(draft, drawn)
    step |= {"raw": 1} if step.pop("exact", None) else {}
    draft.scene.is_raw = "raw" in step
    unless(not step.pop("must", None) or step["op"] != "Operation.PLAY")
    is_going_on = bool(draft.rows) and (not step.get("opens") or link is not None)
    moment = settled(draft, step, dict(step.pop("moment", ())), is_going_on)
    if waits := step.pop("then_wait", None):  # its event comes after the one that the sentence names
        lead = taken(step, "before", "limit", "period", "pooled", "span", "scope", "may", "opens")
        _place(draft, {"op": "Operation.NAME"} | lead, moment, link)
        moment, link = waits, "and"
    _place(draft, step, moment, link)
    draft.last = said


def _if_tied(draft: Draft, step: Slots) -> None:
    """What those who are tied do is said again. With another number, rows cannot say it."""
    taken(step, "just", "apiece")
    unless(step.pop("n", None) == draft.last.get("n"))
    unless(all(draft.last.get(slot) == value for slot, value in step.items() if slot not in _USED))


def _link_of(draft: Draft, step: Slots) -> str | None:
    link, void_if = step.pop("link", None), draft.void_if
    if not draft.rows and not void_if:
        unless(link in (None, "and", "then"))
        link = None
    if step.get("who") == "the_rest":  # "Chaque joueur qui… A. Les autres B."
        last = draft.rows[-1].clause.target if draft.rows and not draft.rows[-1].can_fail else None
        is_sorted = last is not None and last.word is Target.THOSE
        step |= {"who": "same", "rest_of": 1} if is_sorted else {"who": "rivals"}
        link = "otherwise" if is_sorted else link
    draft.void_if = None
    if void_if and link == "otherwise":
        step["before"] = (("not", void_if), *step.get("before", ()))
        return None
    if void_if:
        only_if(draft, ("not", void_if))
    return link


def _as_before(draft: Draft, step: Slots) -> None:
    """For "ou 2 si…" and "fait de même"."""
    last = draft.last
    unless(draft.rows and "op" in last)
    unless(step.get("unit", last.get("unit")) in (last.get("unit"), "hp", "damage"))
    if step.get("who") == "anyone" and len(draft.rows) == 1 and last.get("who", "you") == "you":
        unless(draft.moment is When.NOW and not draft.rows.pop().can_fail)  # "tous font de même", and at once
        step |= {
            slot: swapped(value, "you", "self")
            for slot, value in last.items()
            if slot not in ("who", "yours")
        }
        return
    step |= taken(dict(last), *_REPEATED)
    if "instead" in step:
        unless(not step.pop("extra", None))
        step |= {"who": last["who"]} if "kinds" in last else {"who": "same", "again": 1}
    else:
        unless("whom" not in last)
        step |= taken(dict(last), "n")


def _add_nothing(draft: Draft, step: Slots, link: str | None) -> None:
    """Doing nothing needs no row, but may be an option, a case, or the price of the next act."""
    if step["op"] == "forgo":
        unless("gain" in step)
        gain = step["gain"]
        gain |= taken(step, "moment", "before", "limit", "period", "who", "opens", "span", "place", "forgone")
        gain |= {"may": 1, "instead": 1, "link": link}
        return
    unless(step.keys() <= {*_USED, "op", "who", "before", "what", *["moment"] * bool(draft.rows)})
    draft.may_be_empty = True
    if link == "or":
        first_option(draft).change(optional=True)
    elif {"die", "Quantity.CARD_IS"} & {*parts_of(step.get("before"))}:
        draft.last = draft.last | {"void": 1}
    elif "before" in step:
        unless(len(step["before"]) == 1 and link is None)
        draft.void_if = step["before"][0]


def _place(draft: Draft, step: Slots, moment: Slots, link: str | None) -> None:
    rows = draft.rows
    if moment.get("event") == "passive":
        moment, link, step["opens"] = {}, None, True
    _check_wording(draft, step, moment, link)
    is_new = bool(moment) or not rows or (link in (None, "and") and starts_ability(draft, step))
    armed = is_new and is_armed(draft, step, moment, link)
    is_alone = link is None and not speaks_of_pick(draft, step, moment)
    if armed and (not rows or (is_alone and draft.moment is not When.NOW)):
        _place(draft, {"op": "Operation.NAME", "opens": True}, {"event": "When.NOW"}, None)
    if is_new and not armed:
        _forget(draft, moment.get("event") == "When.NOW" or (not moment and not stands(step)))
    row, before, after = _row(draft, step, moment, is_new, armed)
    row.marks |= Mark.UNLINKED if link is None else Mark.NONE
    offer(draft, row, step, link)
    _as_survival(draft, row)
    if is_merged(draft, row, step, before, after):
        return
    if not is_new or armed:
        link_up(draft, row, step, link)
    rows.append(row)
    draft.head_at = len(rows) - 1 if row.has(Mark.HEAD) else draft.head_at
    set_times(draft, row, step, moment, armed)
    _remember(draft, row)
    if step.pop("instead", None):
        _cancel_event(draft, step.pop("forgone", None))
    unless(step.keys() <= _USED and moment.keys() <= {"early", "topic", "implied", "bare", "form"})


def _check_wording(draft: Draft, step: Slots, moment: Slots, link: str | None) -> None:
    """Some words for a condition could be those for a moment, and the other way round."""
    unless(not step.pop("state", None) or stands(step), NO_MOMENT)
    is_ever = "while" in step and "tour" not in draft.context.words  # "tant qu'il n'a pas tiré"
    unless(not (is_ever and says(step, "Quantity.PLAYED", "Quantity.MOVED")))
    if step.pop("timed", None):
        unless(moment or (draft.rows and not step.get("opens")) or draft.is_played)
    if moment.pop("doubtful", None):  # "si" for "quand"
        unless(not draft.rows or (step.get("opens") and link is None))
        has_struck = draft.rows and draft.moment is When.NOW and is_loss(draft.rows[-1].clause.value)
        unless(not (has_struck and moment["event"] in ("dies", "kills")))  # it would be waited for too late
        lasts = draft.stays or step.keys() & {"span", "lasts"}
        is_its_end = draft.stays and step.get("what") in ("it", "Piece.THIS")
        unless(
            not draft.is_played
            or is_its_end
            or ("late" not in step and (lasts or split(moment["event"])[0] != "When.PLAYS"))
        )


def _forget(draft: Draft, is_at_once: bool) -> None:
    """A pronoun cannot stand for a player of another ability, unless both are played together."""
    scene = draft.scene
    if not (is_at_once and draft.is_played and scene.trigger == NOW):
        scene.speaks_of_me |= draft.holder is not None
        scene.referents = [scene.me] if draft.holder else []
        scene.subject = scene.me if scene.speaks_of_me else None
        scene.place, scene.roller, scene.turned_at, draft.aside = None, None, None, {}


def _row(
    draft: Draft, step: Slots, moment: Slots, is_new: bool, armed: bool
) -> tuple[Row, list[Term], list[Term]]:
    """With the conditions that were said before its verb, and after it."""
    scene, is_untimed = draft.scene, not moment
    scene.begin_row(len(draft.rows), next((one for one in reversed(scene.referents) if one.names), None))
    scene.is_continuing = not is_new
    is_handed = draft.holder and (is_new or scene.you != ME) and "scope" not in step
    scene.you = Term(Target.OWNER) if is_handed else ME
    trigger = trigger_for(draft, step, moment, armed) if is_new else Trigger(NOW)
    marks = {mark: bool(step.get(slot)) for slot, mark in _MARKS.items()} | {
        Mark.HEAD: is_new,
        Mark.IMPLIED: "implied" in moment,
        Mark.UNTIMED: is_untimed and trigger.when.word is When.ANY_TIME and "cost" not in step,
        Mark.DISCARD: step["op"] == "Operation.DISCARD",
        Mark.IF_AFTER: "after" in step and "only_if" not in step,
    }
    before = draft.tests(step.pop("before", ()))
    marks |= {Mark.PICKED: says(step, "picked"), Mark.RELATIVE: not says(step, "Target.THOSE")}
    is_given_tested, is_roll = scene.uses_given, step["op"] == "roll"
    cells, tests = act_cells(draft, step, trigger.when != NOW or not draft.rows)
    unless(not is_given_tested or cells["target"] in (None, ME, TARGET), WHO)
    after = draft.tests(step.pop("after", ()))
    cells |= {"target": scene(step.pop("aside"))} if "aside" in step else {}
    if "raw" not in step:
        unless(not any(_is_beside_itself(test) for test in before))
        idle = (_ANY_FACE, term(Quantity.IS_ON, Where.THIS, ME) if scene.is_sited else None)
        before, after = ([test for test in some if test not in idle] for some in (before, after))
    marks |= {
        Mark.ROLL: is_roll and scene.roller is scene.me,
        Mark.YOU: scene.says_you,
        Mark.IF_BEFORE: bool(before),
    }
    clause = Clause(**cells, when=trigger.when, conditions=(*trigger.tests, *tests, *before, *after))
    said = Mark(sum(mark.value for mark, holds in marks.items() if holds))
    return Row(clause, draft.sentence, said, tuple(trigger.tests)), before, after


def _as_survival(draft: Draft, row: Row) -> None:
    """PV that one regains as one dies are those with which one survives."""
    clause, trigger = row.clause, draft.scene.trigger
    is_dying = (
        trigger.word is When.DEATH and trigger.arg(0) == Term(Whose.ME) and trigger.arg(1) in (None, ME)
    )
    is_gain = clause.operation is Operation.HP and clause.target == ME and not is_loss(clause.value)
    if is_dying and is_gain and clause.value and not row.has(Mark.RAW):
        is_up_to = clause.value.word is Operator.SUBTRACT and clause.value[1] == term(Quantity.HP, ME)
        row.change(
            operation=Operation.CANCEL, target=None, value=clause.value[0] if is_up_to else clause.value
        )


def _is_beside_itself(test: Term) -> bool:
    """Such a test was meant of someone else."""
    own = term(Where.OF, test.arg(1))
    return test.word is Quantity.IS_ON and test[0] in (own, term(Where.AROUND, own))


def _cancel_event(draft: Draft, forgone: Meaning) -> None:
    """The last row is played "à la place"."""
    last = draft.rows[-1].clause
    if forgone == "move":
        ban = {"op": "Operation.FORBID", "what": "Ban.MOVE", "who": "you", "lasts": "this"}
        _place(draft, ban, {}, "if_so" if last.optional else "and")
    elif last.operation not in (Operation.REDIRECT, Operation.CANCEL) and last.thing is not Stat.AMOUNT:
        event = WORDS.get(forgone, draft.moment)
        unless(event is draft.moment or (event in BLOWS and draft.moment in BLOWS))
        _place(draft, {"op": "Operation.CANCEL", "who": "you", "form": "infinitive"}, {}, "along")


def _remember(draft: Draft, row: Row) -> None:
    """What later rows may speak of."""
    scene, clause, index = draft.scene, row.clause, draft.rows.index(row)
    if scene.target and clause.target not in (None, ME, TARGET):
        scene.target.row, scene.target.names = index, True
        scene.referents.append(scene.target)
    scene.has_seen_hand = clause.operation is Operation.LOOK and not clause.origin and clause.target != ME
    scene.has_seen_hand |= clause.operation is Operation.SHOW and clause.target != ME
    scene.shown = clause.operation is Operation.SHOW or (scene.shown and not clause.operation.route)
    moves_cards = clause.operation.route and clause.family in (Piece.ANY_ACTION, Piece.EFFECT, Piece.ANATHEMA)
    if moves_cards and not mentions(clause.origin, Zone.ASIDE):
        is_looked_at = clause.operation is Operation.LOOK and (clause.origin or clause.target == ME)
        is_set_aside = clause.operation is Operation.TURN_UP or is_looked_at
        scene.turned_at = index if is_set_aside or not draft.aside else scene.turned_at
        if is_set_aside:
            draft.aside = {
                "what": None if clause.family is Piece.ANY_ACTION else clause.what,
                "value": clause.value,
            }
    is_laid = clause.thing is Piece.THIS and clause.operation in (Operation.PUT, Operation.GIVE)
    if is_laid and draft.type is CardType.ACTION and not row.has(Mark.RAW):
        _as_name(draft, row)
    elif is_laid and draft.type is CardType.EFFECT:
        scene.is_sited |= mentions(clause.destination, Zone.PLACE)
        if clause.operation is Operation.GIVE and draft.moment is When.NOW:
            draft.holder = scene.target
    for part in (part for cell in row.clause.expressions for part in cell.walk()):
        scene.place = part if part.word.pick is not None and part.sort is Sort.PLACES else scene.place


def _as_name(draft: Draft, row: Row) -> None:
    """An Action cannot be laid anywhere, but what it would lie on can be remembered."""
    to, target = row.clause.destination, row.clause.target
    unless(draft.moment is When.NOW and (not to or to.word is Zone.PLACE))
    if to:
        target = term(Target.ON, to[0] if to[0].word.pick is not None else term(Where.CHOSEN, to[0]))
    row.change(operation=Operation.NAME, target=target, what=None, destination=None)
    row.marks |= Mark.RAW
    draft.stays = True
    draft.scene.context = replace(draft.context, stays=True)
