"""Finds who does an act, and with that the cells of its row."""

from experiments.cardtext.compose.cells import Cells, cells_of, here_as_me
from experiments.cardtext.compose.draft import Draft, stands
from experiments.cardtext.compose.scene import Referent
from experiments.cardtext.compose.terms import ALL, SPIRIT
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import Meaning, Slots, parts_of, split
from sim.cards.ability import FOR_THE_TABLE
from sim.cards.clause import ME, Term, listed
from sim.cards.vocabulary import CardType, Operation, Piece, Stat, When


def act_cells(draft: Draft, step: Slots, is_new: bool) -> tuple[Cells, list[Term]]:
    """With the conditions that its subject brings. `is_new`: it starts an ability that has a moment."""
    scene, is_unsaid, says_you = draft.scene, "who" not in step, draft.scene.says_you
    unless(step.get("form") != "participle" or "cost" in step or "offered" in step)
    who = _doer(draft, step, step.pop("who", None) or _unsaid_subject(draft, step, is_new))
    subject, tests = _as_me(draft, step, who)
    scene.says_you |= who == "same" and subject is scene.me and scene.is_sited
    if place := step.pop("place", None):
        unless(scene.is_sited and place in ("here", "there"))
        unless(subject.term == ME or is_new or subject.row is not None)
        scene.says_you = True
    if "extra" in step and step["op"] == "Operation.HP":  # on top of an event, and not a change to it
        unless(scene.when not in (When.SUFFERS, When.ALWAYS, When.ANY_TIME))
    if is_roll := step["op"] == "roll":
        scene.roller, scene.rolled_at, step["op"] = subject, scene.index, "Operation.NAME"
    has_object = "whom" in step
    cells = cells_of(step, scene, subject, draft.aside)
    if proviso := step.pop("proviso", None):
        with scene.about(scene.mover):
            tests += draft.tests((proviso,))
    operation, is_mine = cells["operation"], cells["target"] == ME
    if operation is Operation.TRIGGER:
        unless(is_mine or cells["target"] == SPIRIT or scene.when is When.FURY)
    if _is_aimless(cells, has_object) and not (
        operation is Operation.TRIGGER and subject.term == SPIRIT and not is_unsaid
    ):
        unless(
            is_mine
            or is_unsaid
            or who in ("same", "victim")
            or operation in (Operation.TRIGGER, Operation.BURN)
        )
        cells["target"], scene.target = None, None
        scene.says_you = says_you or bool(tests) or scene.is_sited
    if operation is Operation.NAME and not has_object and "raw" not in step and (is_mine or not is_roll):
        cells["target"], scene.target = draft.idle_target if is_roll else ME, None
    return cells, tests


def _is_aimless(cells: Cells, has_object: bool) -> bool:
    operation, thing = cells["operation"], cells.get("what") and listed(cells["what"])[0].word
    if operation in (Operation.CANCEL, Operation.MARK):
        return thing is None
    if operation in (Operation.REPEAT, Operation.TRIGGER):
        return not has_object
    return thing is Stat.AMOUNT or (thing is Piece.THIS and operation is Operation.BURN)


def _unsaid_subject(draft: Draft, step: Slots, is_new: bool) -> Meaning:
    form, last = step.get("form"), draft.scene.subject
    if not step.get("opens") and not is_new and form != "vous":
        unless(form != "infinitive" or "not" not in draft.last)
        unless("kinds" not in draft.last or form == "none")
        return "that" if draft.last.get("op") == "Operation.NAME" and form == "none" else "same"
    if form is None and stands(step) and not (draft.rows or "=vous" in draft.context.words):
        return "whoever"
    if form in ("vous", None) or last is None or last.term == ME or last.is_dead:
        if draft.scene.when not in (When.FURY, When.HORDE):
            return "you"
        return "Target.SPIRIT" if "whom" in step or step["op"] == "Operation.TRIGGER" else "victim"
    if draft.type is CardType.CHARACTER or ("=tu" in draft.context.words and form == "il"):
        return "you"
    return draft.forks.one_of("same", "you")


def _doer(draft: Draft, step: Slots, who: Meaning) -> Meaning:
    """Settles a subject that makes another act, or that is vague."""
    scene, is_effect = draft.scene, draft.type is CardType.EFFECT
    unless(who != "other" or "is_object" in step)
    if doer := step.pop("doer", None):
        is_me = who in ("you", "own") or (scene.speaks_of_me and who in ("he", "she", "owner"))
        unless(is_me or who in ("same", "Target.SPIRIT"))
        who, scene.subject, scene.is_object, step["forced"] = doer, scene.me, True, is_me
    elif "made" in step:
        who = "victim" if draft.type is CardType.ACTION and scene.referents else "you"
    if who == "owner_only":  # "5 PV" is a Personnage's
        unless(draft.type is CardType.CHARACTER and not draft.rows and scene.when is When.ALWAYS)
        who = "you"
    if step.pop("for_all", None):
        unless(who in ("whoever", "all_here", "anyone"))
        who = "anyone"
    if step.pop("apiece", None) and who == "you":  # "vous piochez chacun" speaks to two players
        who = ("Operator.UNION", "you", "that")
    name, args = split(who)
    if name == "whoever":
        who = draft.forks.one_of("anyone", "you") if is_effect else "you"
    elif name == "all_here":
        who = "you" if draft.type is CardType.CHARACTER else "anyone"
    elif name == "nobody":
        unless("not" in step)
        who = args[0]
    elif name == "one" and (scene.when is When.ALWAYS or scene.is_sited or draft.type is CardType.RULE):
        who = args[0]
    elif name == "one" and stands(step) and is_effect and "ciblé" not in draft.context.words:
        who = draft.forks.one_of(args[0], who)
    if step.pop("anywhere", None):
        step |= {"whom": ("anywhere", step["whom"])} if "whom" in step else {}
        who = who if "whom" in step or split(who)[0] not in ("one", "chosen") else ("anywhere", who)
    who = ("Operator.EXCEPT", who, step.pop("but")) if "but" in step else who
    return ("with_you", who) if step.pop("even_you", None) else who


def _as_me(draft: Draft, step: Slots, who: Meaning) -> tuple[Referent, list[Term]]:
    """Those on a Lieu, and all under a Règle, each have the card as their own."""
    scene, is_place = draft.scene, draft.type is CardType.PLACE
    subject = scene.referent(who)
    if "raw" in step:
        return subject, []
    is_each_own = scene.when in (When.ALWAYS, When.ANY_TIME) or (is_place and scene.when in FOR_THE_TABLE)
    if scene.is_sited and is_each_own and not subject.names:
        is_anyone = (subject.term == ALL and "anyone" in parts_of(who)) or step.get("what") == "Ban.ESCAPE"
        is_here = step.get("place") in ("here", "there") or (is_place and is_anyone)
        if (tests := here_as_me(subject.term, is_here)) is not None:
            scene.referents.remove(subject)
            scene.speaks_of_me = scene.says_you = True
            return scene.me, tests
    elif subject.term == ALL and draft.type is CardType.RULE and scene.when is When.ANY_TIME:
        subject, scene.speaks_of_me = scene.me, True
    return subject, []
