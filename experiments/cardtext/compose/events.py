"""Finds the moment of an act that changes an event, such as "annulez le prochain Tir"."""

from experiments.cardtext.compose.acts import BLOWS, settle
from experiments.cardtext.compose.draft import Draft, taken
from experiments.cardtext.compose.terms import ALL
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Slots, call, split
from sim.cards.clause import Term, listed, term
from sim.cards.vocabulary import Action, Blow, When

_ABOUT_THE_MOVE = ("Ban.MOVE", "Stat.STEPS", "Permission.DIAGONALS", "Duty.MOVE", "Permission.MOBILITY")
_EVENTS = {"hurts": "When.INFLICTS", "aims": "When.AIMED_AT", "dies": "When.DEATH", "kills": "When.DEATH"}
_ALTERING = ("Operation.CANCEL", "Operation.MODIFY")
_PLAYERS_OF_EVENT = ("meant", "he", "she", "that", "victim", "shooter")


def settled(draft: Draft, step: Slots, moment: Slots, is_going_on: bool) -> Slots:
    """Settles the act for its moment, and gives that. `is_going_on`: it is linked to the row above."""
    scene, gain = draft.scene, step.pop("gain", None)
    _about_the_move(draft, step, moment)
    outer = scene.trigger
    scene.trigger = _foreseen(draft, moment) if moment else outer
    can_go_on = is_going_on or step.get("who") in _PLAYERS_OF_EVENT or "kinds" not in step
    is_at_event = (moment or (draft.rows and can_go_on)) and scene.when not in (When.NOW, When.ALWAYS)
    settle(step, scene, scene.when if is_at_event else None)
    scene.trigger = outer
    is_untimed = not moment or (moment["event"] == "When.ANY_TIME" and "forgone" not in step)
    if is_untimed and not is_going_on and (found := _awaited(draft, step, gain)):
        return found
    forgone, (event, things) = step.get("forgone"), split(moment.get("event"))
    if event == "When.PLAYS" and forgone in ("When.DRAWS", "When.INFLICTS"):
        moment["event"] = call(forgone, *things)
    if shield := step.pop("shield", None):
        unless("what" in step)
        is_death = step["what"] == "Blow.DEATH"
        whose = ("When.DEATH", "Whose.ME") if is_death else ("When.SUFFERS", step["what"])
        return {"event": whose if shield == 1 else (shield, step["what"]), "bare": 1}
    own = taken(step, "event", "other", "next", "first", "each", "times")
    if "event" in own:
        return _own_event(draft, step, moment, own, is_going_on)
    if "first" in own:
        step |= {"limit": own.pop("first"), "period": own.pop("each", "Period.GAME")}
    unless(not own)
    return moment


def _is_passive(draft: Draft, step: Slots) -> bool:
    """Whether a step with no moment would hold all the time."""
    is_inside = draft.rows and not step.get("opens") and draft.moment is not When.ALWAYS
    lasts = draft.stays or step.keys() & {"lasts", "span", "while"} or "lasts" in draft.traits
    return not is_inside and (not draft.is_played or bool(lasts))


def _about_the_move(draft: Draft, step: Slots, moment: Slots) -> None:
    """Players move "à la fin du tour", so a rule about that move has no moment of its own."""
    is_then = moment.get("event") in ("When.TURN_END", "When.MOVES_START") and "who" not in moment
    is_own_push = step["op"] == "Operation.PUSH" and step.get("whom") in ("you", "his")
    if only := step.pop("only", "now" if is_own_push and "raw" not in step else None):
        is_optional = step.get("may") or split(step.get("n"))[0] == "Quantity.CHOSEN"  # "jusqu'à 2 Lieux"
        is_usual_move = is_then and (is_optional or only == "lasting")
        is_lasting = "limit" not in step and (is_usual_move or (not moment and _is_passive(draft, step)))
        unless(bool(is_lasting) == (only == "lasting"))
    if is_then and split(step.get("what"))[0] in _ABOUT_THE_MOVE and "lasts" not in step:
        lasts = {"this": "this", "next": "Duration.NEXT_TURN"}.get(moment.get("which", ""))
        step |= {"lasts": lasts} if lasts else {}
        moment.clear()


def _foreseen(draft: Draft, moment: Slots) -> Term:
    """Near enough to the trigger to come, for an act to be settled."""
    name, args = split(moment["event"])
    name = _EVENTS.get(name, name)
    if name == "When.INFLICTS" and not args:
        args = ("Action.EXORCISM" if moment.get("other") == "Target.SPIRIT" else "Blow.DAMAGE",)
    found = draft.scene(call(name, *args)) if name in WORDS else Term(When.TURN_START)
    whose = None if moment.get("who") in ("you", "own", "unsaid") else ALL
    return term(found.word, found.arg(0), whose) if found.word.takes else found


def _awaited(draft: Draft, step: Slots, gain: Slots | None) -> Slots | None:
    """A cost waits for the event that it pays for, and a deed for the one that it replaces."""
    if gain is not None and gain["op"] not in ("same", "nothing", "forgo"):
        settle(trial := dict(gain), draft.scene, None)
        if "event" in trial and "next" not in trial and _is_passive(draft, step):
            gain.clear()
            gain |= trial | {"settled": 1}
            return {"event": trial["event"], "who": trial.get("who", "you")} | taken(gain, "other")
    forgone = step.get("forgone")
    unless(forgone != "When.INFLICTS")
    if forgone == "move":
        return {"event": "When.MOVES_START"}
    events = {"When.DEATH": "dies", "When.SUFFERS": (forgone, "Blow.DAMAGE")}
    return forgone and {"event": events.get(forgone, forgone), "who": "you"}


def _own_event(draft: Draft, step: Slots, moment: Slots, own: Slots, is_going_on: bool) -> Slots:
    """The event that an act names is its moment, unless that is already there."""
    watcher = step.pop("watcher", None) or step.get("who", "you")
    if own["event"] == "When.TURNS_EFFECT" and moment.get("event") == ("When.PLAYS", "Action.RITUAL"):
        moment["event"] = own["event"]
    if step.pop("once", None) and "limit" not in step:  # or it would be set off by what it does
        step |= {"limit": 1, "period": "Period.TURN"}
    there = _foreseen(draft, moment) if moment else draft.scene.trigger if draft.rows else None
    if there and not own.keys() & {"next", "first"} and _covers(there, _foreseen(draft, own), step):
        taken(step, *["who"] * (step["op"] in _ALTERING))
        step |= {} if moment or is_going_on else {"refers": 1}
        return moment
    if own["event"] == "When.SET_UP":
        unless(moment.get("event", "When.SET_UP") == "When.SET_UP")
        step["opens"] = True
        return own
    taken(step, *["who"] * (step["op"] in (*_ALTERING, "Operation.REDIRECT")))
    name, args = split(watcher)
    if name in ("anyone", "rivals", "where", "nobody"):
        watcher = ("one", args[0] if name == "nobody" else watcher)
    own |= {"who": watcher, "implied": 1} | taken(step, "place", "proviso")
    own |= {"first": own.pop("times")} if "times" in own else {}
    if moment.get("event", "passive") in ("When.ANY_TIME", "passive"):
        return own
    step["then_wait"] = own
    return moment


def _covers(there: Term, wanted: Term, step: Slots) -> bool:
    """Whether an act that changes the event `wanted` can be about the one that is `there`."""
    assert isinstance(there.word, When)
    if there.word in (When.MISSES, When.DODGES) and wanted.arg(0) == Term(Action.DODGE):
        return True
    alike = ([there.word], BLOWS, (When.ENTERS, When.LEAVES))
    if not any(there.word in events and wanted.word in events for events in alike):
        return False
    if step.get("what") == "Stat.AMOUNT" and not there.word.has_amount:
        return False
    ours, theirs = ({thing.word for thing in listed(when.arg(0))} for when in (there, wanted))
    return not ours or not theirs or bool(ours & theirs) or Blow.DAMAGE in ours | theirs
