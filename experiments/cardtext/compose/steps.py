"""Groups the pieces of a sentence into steps: one act each, with its link, its moment and its conditions."""

from collections.abc import Sequence
from itertools import pairwise

from experiments.cardtext.context import Forks, unless
from experiments.cardtext.grammar.meanings import Slots, name_of, split
from sim.cards.vocabulary import Action
from sim.problems import Message

# What a step says of its place in the card, and not of its act.
LEAD = (
    "link",
    "opens",
    "moment",
    "before",
    "span",
    "limit",
    "period",
    "pooled",
    "scope",
    "choice",
    "decider",
)
_PRONOUNS = (None, "he", "she", "they")
_AFTER_A_PICK = ("RECOVER", "STEAL", "DISCARD", "GIVE", "PUT", "BURN", "PLAY")
_BREAKS = ("comma", "colon", "stop", "item", "slash")
NO_DEED = Message("this says when or on what condition, but not what happens.")


def steps_of(pieces: Sequence[Slots], forks: Forks, is_choosing: bool) -> list[Slots]:
    """A step with no `op` is a remark. `is_choosing`: the last sentence opened a choice."""
    steps: list[Slots] = []
    lead: Slots = {}  # what waits for its act
    pause, in_brackets = "", False
    for n, piece in enumerate(pieces):
        piece = {slot: value for slot, value in piece.items() if slot != "weak"}
        if mark := piece.pop("pause", None) or (not piece and "none"):
            in_brackets = mark == "open" or (in_brackets and mark != "close")
            pause = mark if mark in _BREAKS else pause
        elif "act" in piece:
            act = {slot: value for slot, value in piece["act"] if slot != "weak"}
            if n and "ties" in pieces[n - 1]:  # "En cas d'égalité, tous perdent 1 PV" says the act again
                act |= {"echo": 1}
            unless(not in_brackets or act["op"] == "same")
            unless(not steps or lead or pause or "link" in act or act["op"] == "same" or _offers(steps[-1]))
            steps.append(_step(lead, act, pause))
            steps[-2:] = _picked_then_used(*steps[-2:]) if steps[1:] else steps
            lead, pause = {}, ""
        elif "trait" in piece or "ties" in piece:
            steps.append(piece | {"pause": pause})
            lead, pause = {slot: value for slot, value in lead.items() if slot != "link"}, "stop"
        elif "link" in piece or (
            piece.get("choice") and "decider" not in piece and any("choice" in s for s in steps)
        ):
            _link(lead, piece if "link" in piece else {"link": "or"}, bool(steps))
        elif (
            steps and "op" in steps[-1] and "link" not in lead and (not pause or not _act_follows(pieces[n:]))
        ):
            _add(steps[-1], piece, "after")
        else:
            _add(lead, piece, "before")
    if lead == {"link": "otherwise"} and steps[1:]:
        steps[-1]["link"] = "otherwise"
    elif lead:
        steps.append(lead)
    acts = [step for step in steps if "op" in step]
    for step in acts[:1]:
        step["opens"] = step.get("link") not in ("bought", "paid") or len(acts) > 1
    for cost, gain in pairwise(acts[:2]):  # "Défaussez 2 cartes : regagnez 1 PV"
        is_paid = cost["op"] in ("Operation.DISCARD", "Operation.BURN") or (
            "loss" in cost and "caused" not in cost
        )
        if (
            is_paid
            and gain["pause"] == "colon"
            and not gain.keys() & {"link", "before"}
            and cost.get("who", "you") == "you"
        ):
            gain["link"] = "bought"
    _choices(acts, forks, is_choosing)
    return _spelt_out(_costs_first(_moved_up(steps, acts, forks)))


def _picked_then_used(pick: Slots, use: Slots) -> list[Slots]:
    """Makes one act of "choisissez 2 cartes et défaussez-les"."""
    if pick.get("op") != "pick":
        return [pick, use]
    is_it = use.get("what") == "it"
    if is_it and use["op"] in ("Operation.TURN_UP", "nothing"):  # to show it changes nothing
        return [pick]
    unless(use["op"].removeprefix("Operation.") in _AFTER_A_PICK)
    unless((is_it or not pick.keys() & {"what", "unit"}) and use.get("link", "and") in ("and", "then"))
    unless(
        not use.keys() & {"before", "moment", "may"}
        and use.get("who") in (*_PRONOUNS, pick.get("who", "you"))
    )
    dropped = ("link", "pause", "form", "who", *["what"] * is_it)
    return [pick | {slot: value for slot, value in use.items() if slot not in dropped}]


def _offers(step: Slots) -> bool:
    return step.get("op") == "choose"


def _act_follows(pieces: Sequence[Slots]) -> bool:
    ahead = (piece for piece in pieces if "act" in piece or "link" in piece or piece.get("pause") == "stop")
    act = next(ahead, {}).get("act")
    return act is not None and "link" not in dict(act)


def _link(lead: Slots, piece: Slots, is_inside: bool) -> None:
    """ "Et" adds nothing to another link, nor "alors" to a condition."""
    link, _ = piece.pop("link"), piece.pop("done", None)
    lead |= piece
    if link == "if_so" and (lead.keys() & {"before", "moment"}):
        return
    unless(lead.get("link") in (None, "and", link) or link in ("and", "then"))
    if lead.get("link") in (None, "and") and (is_inside or link != "and"):
        lead["link"] = link


def _add(step: Slots, piece: Slots, side: str) -> None:
    if "moment" in piece:
        piece["moment"] -= {("weak", 1)}
    if "test" in piece:
        step[side] = (*step.get(side, ()), piece.pop("test"))
    if "lasts" in piece and side == "before" and "moment" not in step:
        piece["span"] = piece.pop("lasts")
    if side == "after" and "moment" in piece:
        unless("topic" not in dict(piece["moment"]))
        piece["late"] = 1
    if "moment" in piece and "moment" in step:  # one of two may only say that any time will do
        vague = [
            m for m in (piece["moment"], step["moment"]) if dict(m)["event"] in ("When.ANY_TIME", "passive")
        ]
        unless(vague)
        step["moment"] = (
            piece.pop("moment") if vague[0] is step["moment"] else (piece.pop("moment") and step["moment"])
        )
    unless(all(step.get(slot, value) == value for slot, value in piece.items()))
    step |= piece


def _step(lead: Slots, act: Slots, pause: str) -> Slots:
    unless(all(lead.get(slot, value) == value for slot, value in act.items()))
    if "topic" in lead and lead["topic"] != 1:
        topic = lead.pop("topic")
        unless(act.get("who") in (*_PRONOUNS, "whoever"))
        act = act | {"who": topic}
    return lead | act | {"pause": pause}


def _choices(acts: list[Slots], forks: Forks, is_choosing: bool) -> None:
    """Settles which acts are options, and which belong to the option before them."""
    for n, act in enumerate(acts):
        later = [other.get("link") for other in acts[n + 1 :]]
        is_choosing |= any("choice" in other or _offers(other) for other in acts[:n])
        is_first = n > 0 and _offers(acts[n - 1])
        listed = (
            act["pause"] == "comma"
            and not act.keys() & {"before", "moment"}
            and next(filter(None, later), "") == "or"
        )
        marked = is_choosing and (act["pause"] in ("item", "slash") or (n and act["pause"] == "stop"))
        if act.get("link") == "and" and n > 1 and "between" in acts[n - 2]:
            act["link"] = "or"
        if "link" not in act and not is_first and ((n and listed) or marked) and "choice" not in act:
            act["link"] = "or"
    options = [n for n, act in enumerate(acts) if n and act.get("link") == "or"]
    for n, act in enumerate(acts):
        following = next((m for m in options if m > n), None)
        if not n or act.get("link") == "or" or following is None or _offers(acts[n - 1]):
            continue
        rest, is_later_option = acts[following:], options[0] < n
        if act.get("link") == "bought":
            act["tight"] = (
                is_later_option
                or rest[0].get("form") != "infinitive"
                or any(o.get("link") == "bought" for o in rest)
            )
        elif act.get("link") in (None, "and", "then") and not act.keys() & {"before", "choice", "may"}:
            is_wide = (
                is_choosing
                or is_later_option
                or rest[0]["pause"]
                or any(o.get("link") == "and" for o in rest)
            )
            is_narrow = act.get("link") == "then" or acts[n - 1]["op"] in ("Operation.NAME", "roll")
            act["tight"] = bool(is_wide and not (is_narrow and not is_choosing)) or (
                not is_narrow and forks.one_of(False, True)
            )


def _moved_up(steps: list[Slots], acts: list[Slots], forks: Forks) -> list[Slots]:
    """What is said after the last act of a sentence may hold for them all."""
    if len(acts) < 2:
        return steps
    first, last = acts[0], acts[-1]
    is_one = all(act.get("link") in ("bought", "paid", "spared", "or") for act in acts[1:])
    for slots in (("limit", "period", "pooled"), ("moment",), ("place",)):
        wanted = slots[0] in last and slots[0] not in first and (slots != ("moment",) or last.get("late"))
        wanted = wanted and (slots != ("moment",) or is_one or "not" not in first)
        if wanted and (is_one or slots != ("moment",) or forks.one_of(True, False)):
            first |= {slot: last.pop(slot) for slot in slots if slot in last}
    is_branch = any(act.keys() & {"before", "after"} for act in acts[:-1]) or last.get("link") in (
        "otherwise",
        "failing",
    )
    if "after" in last and not is_branch and "instead" not in last and "before" not in last:
        is_own = last.get("link") == "then" or acts[-2]["op"] in (
            "Operation.NAME",
            "roll",
            "Operation.TURN_UP",
        )
        if not is_own and (last.get("link") in ("bought", "paid") or forks.one_of(False, True)):
            first["before"] = last.pop("after")
    return steps


def _costs_first(steps: list[Slots]) -> list[Slots]:
    """Both "A en payant B" and "A, sauf s'il paie B" start with B."""
    done: list[Slots] = []
    for step in steps:
        link, above = step.get("link"), done[-1] if done and "op" in done[-1] else {}
        if _offers(above):
            unless(
                step.get("who") in (*_PRONOUNS, above.get("who", "you")) or above.get("who", "you") == "you"
            )
            kept = {slot: above[slot] for slot in (*LEAD, "may") if slot in above}
            done[-1] = step | kept | {"choice": 1, "options": 1}
            if above.get("who", "you") != "you":
                done[-1]["who"] = above["who"]
            else:
                done[-1]["decider"] = "Decider.ME"
            continue
        if above.get("link") == "bought" and above.get("opens") and link is None:
            link = "paid"
            above.pop("link")
        if link in ("paid", "spared"):
            unless(above)
            cost = {slot: value for slot, value in step.items() if slot != "link"}
            cost |= {slot: above.pop(slot) for slot in (*LEAD, "may", "place") if slot in above}
            if cost.get("who") in _PRONOUNS and ("whom" in above or "who" in above):
                payer = "whom" if link == "spared" and "whom" in above else "who" if "who" in above else ""
                cost |= {"who": above[payer]} if payer else {}
                above |= {payer: "same"} if payer else {}
            if link == "spared" and above.get("what") == "Ban.MOVE" and "moment" not in cost:
                cost |= {
                    "moment": frozenset({("event", "When.LEAVES"), ("who", cost.pop("who", "you"))}),
                    "who": "he",
                }
                above = {"op": "Operation.CANCEL"} | {
                    slot: above[slot] for slot in ("lasts",) if slot in above
                }
            above["link"] = "if_so" if link == "paid" else "failing"
            done[-1:] = [cost | ({"cost": 1} if link == "paid" else {"may": 1, "offered": 1}), above]
            continue
        if link == "bought":
            unless(above and not step.get("opens") and not ("may" in step and step["op"] == "Operation.MOVE"))
            unless("must" not in above or step["op"] not in ("Operation.PLAY", "Operation.MOVE"))  # a toll
            above["cost"], step["link"] = 1, "if_so"
        done.append(step)
    unless(not any(step.get("op") in ("choose", "pick") for step in done), NO_DEED)
    return done


def _going_on(step: Slots) -> Slots:
    return {slot: value for slot, value in step.items() if slot not in LEAD} | {"link": "and"}


def _each_action_once(ban: Slots) -> list[Slots]:
    """A ban on playing the same Action twice running."""
    played = (("Quantity.PLAYED", "self", name_of(action), "Leaf.LAST_TURN") for action in Action)
    return [ban | {"what": test[2], "proviso": test, "opens": True} for test in played]


def _spelt_out(steps: list[Slots]) -> list[Slots]:
    """Adds the steps that a phrase holds besides its own."""
    done, closing = list[Slots](), list[Slots]()
    for step in steps:
        if turns := step.pop("delay", None):  # the card counts the ends of turns, this one's too
            count = {"op": "Operation.MARK", "n": 1, "to": "Zone.ON_CARD", "opens": True, "counts": 1}
            done.append(count | {"moment": frozenset({("event", "When.TURN_END")})})
            due = ("compare", "Operator.ABOVE", "markers", turns)
            step |= {"link": "then", "before": (due, *step.get("before", ()))}
            closing.append({"op": "Operation.BURN", "what": "Piece.THIS", "link": "along"})
        done.append(step)
        shared = {slot: step[slot] for slot in ("lasts", "span", "not") if slot in step} | {"who": "same"}
        what = step.get("what")
        if (
            isinstance(what, tuple)
            and what[0] == "Operator.UNION"
            and any(str(part).startswith("Blow.") for part in what)
        ):
            step["what"] = what[1]  # only Actions can share a row
            done.append(_going_on(step) | {"what": what[2]})
        if what == "Piece.SAME" and step["op"] == "Operation.FORBID" and "exact" not in step:
            done[-1:] = _each_action_once(step)
        if also := step.pop("also", None):  # "1 Tir et 1 Esquive"
            done.append(_going_on(step) | {"n": also[1], "what": also[2]})
        while then := done[-1].pop("then", None):
            done.append({"link": "and"} | (shared if "not" in step else {}) | dict(then))
        if step.pop("both", None):
            first = "kinds" if "kinds" in step else "what"
            unless(first in step)
            done.append(shared | {"op": step["op"], "what": step["to"], "to": step[first], "link": "and"})
        if step.pop("toll", None):
            step |= {"may": 1, "offered": 1}
            passage = dict(step.get("moment", ()))
            unless(passage)
            if passage["event"] == "When.ENTERS" and "place" not in passage:
                passage["event"] = "When.LEAVES"
            if step.get("who") not in (*_PRONOUNS, "you"):  # "Pour sortir, un joueur doit…"
                payer, step["who"] = step["who"], "same"
                passage["who"] = payer if split(payer)[0] in ("one", "whoever") else ("one", payer)
            step["moment"] = frozenset(passage.items())
            closing.append({"op": "Operation.CANCEL", "link": "failing", "implied": 1})
        if until := step.pop("until", None):
            step["lasts"] = "Duration.UNTIL_BURNT"
            closing.append({"op": "Operation.BURN", "what": "Piece.THIS", "moment": until, "opens": True})
    return done + closing
