"""Whether a step starts an ability, and when that is played if the text does not say."""

from experiments.cardtext.compose.draft import Draft, Mark, stands
from experiments.cardtext.compose.triggers import Trigger, trigger_of
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import Meaning, Slots, parts_of, says, split
from sim.cards.clause import Term
from sim.cards.model import HORDE_ID
from sim.cards.vocabulary import CardType, Link, When
from sim.problems import Message

NO_MOMENT = Message("say when this happens, as in “Au début de chaque tour” or “Une fois par partie”.")
_SPENT = ("Stat.DAMAGE", "Stat.HEAL", "Stat.DRAW", "Permission.MOBILITY")  # rules whose uses can be counted
_PRONOUNS = ("he", "she", "they", "that", "other", "picked", "victim", "same")
_ENDLESS = (None, "Duration.UNTIL_BURNT", "lasting", "Duration.GAME")
_AT_ONCE = (When.NOW, When.ALWAYS, When.SET_UP)


def _lasts(step: Slots) -> object:
    return step.get("lasts") or step.get("span") or ("this" if "brief" in step else None)


def starts_ability(draft: Draft, step: Slots) -> bool:
    """For an act with no moment, and no link but "et"."""
    opens, is_standing, last = bool(step.get("opens")), stands(step), draft.rows[-1]
    if "scope" in step or draft.moment is When.ALWAYS or ("limit" in step and not is_standing):
        return True
    if opens and "cost" in step and not ("may" in step or draft.is_played):  # "Défaussez 1 carte pour…"
        return True
    if "limit" in step and opens:
        return draft.moment is not When.NOW
    has_pronoun = says(step, *_PRONOUNS, "shooter") and (
        draft.scene.referents or not draft.scene.speaks_of_me
    )
    has_pronoun = has_pronoun or (step.get("who") == "his" and not draft.scene.speaks_of_me)
    is_about_above = "refers" in step or has_pronoun or says(step, "die", "Quantity.CARD_IS")
    is_about_card = says(step, "Piece.THIS", "it")
    if opens and draft.head.has(Mark.IMPLIED) and not (is_about_above or is_standing or is_about_card):
        return draft.is_played and "before" not in step
    is_called = draft.moment in (When.FURY, When.BLESSING, When.HORDE)
    if not is_standing or is_about_above or _lasts(step) not in _ENDLESS[:2] or is_called:
        is_kept = draft.type is CardType.EFFECT and draft.stays and is_about_card
        return bool(is_kept and opens and step.keys() & {"may", "cost"})
    is_sure = not last.can_fail and last.clause.link in (Link.NONE, Link.THEN)
    return opens or (draft.moment in (When.NOW, When.SET_UP) and is_sure)


def speaks_of_pick(draft: Draft, step: Slots, moment: Slots) -> bool:
    """Whether it is about a player whom a row above has named."""
    is_named = any(one.names and one is not draft.holder for one in draft.scene.referents)
    is_anyones = split(moment.get("who"))[0] in ("one", "whoever")
    if is_anyones and says(step | {"moment": frozenset(moment.items())}, "that"):
        return False
    return is_named and (says(moment, *_PRONOUNS, "his") or says(step, "picked", "that", "victim"))


def is_armed(draft: Draft, step: Slots, moment: Slots, link: str | None) -> bool:
    """Whether a moment is waited for only once the rows above are played."""
    is_at_once = moment.get("event", "When.NOW") in ("When.NOW", "When.ALWAYS", "When.SET_UP")
    if is_at_once or "scope" in step or "bare" in moment:
        return False
    if link not in (None, "and") or speaks_of_pick(draft, step, moment):
        return bool(draft.rows)
    if draft.type is CardType.ACTION:
        return not draft.context.card.is_printed_action
    is_once = "next" in moment or moment.get("which") in ("this", "next")
    is_tail = not step.get("opens") and ("implied" in moment or ("late" in step and "which" in moment))
    if draft.rows and draft.moment not in _AT_ONCE and (is_once or is_tail):
        return True
    return draft.type is CardType.EFFECT and not draft.is_anchored and "next" in moment


def trigger_for(draft: Draft, step: Slots, moment: Slots, armed: bool) -> Trigger:
    scene = draft.scene
    step |= {"may": 1} if moment.pop("may", None) else {}
    is_a_count = step["op"] in ("Operation.DRAW", "Operation.POINTS", "Operation.MARK") and "n" in step
    if moment.pop("apiece", None) and is_a_count and "=chaque" in draft.context.words and "limit" not in step:
        step.setdefault("per", "Quantity.AMOUNT")  # "chaque fois que vous perdez 1 PV" counts each
    if moment.get("event") == "each_turn" and step.keys() & {"may", "cost"}:
        step |= {"limit": 1, "period": "Period.TURN"}
        moment["event"] = "When.ANY_TIME"
    elif moment.get("event") == "each_turn":
        times = ("When.TURN_START", "When.TURN_END")  # which differ only for a card that has just come
        moment["event"] = (
            draft.forks.one_of(*times) if draft.is_played else times[draft.type is CardType.PLACE]
        )
    if not moment or "bare" in moment:
        scene.trigger = scene(moment.pop("event")) if moment else Term(_usual_moment(draft, step))
        return Trigger(scene.trigger)
    with scene.testing():
        found = trigger_of(moment, scene, armed, step)
    if "topic" in moment:
        step.setdefault("who", "same")
    return found


def _is_about_whole_turn(test: Meaning) -> bool:
    """As "si vous n'avez pas bougé ce tour-ci", which is known only at its end."""
    parts = set(parts_of(test))
    is_past = parts & {"Quantity.MOVED", "Quantity.PLAYED", "Quantity.LOST_HP", "Quantity.DEALT"}
    return bool(is_past and parts & {"not", 0}) and "Leaf.LAST_TURN" not in parts


def _usual_moment(draft: Draft, step: Slots) -> When:
    card, operation, is_effect = draft.context.card, step["op"], draft.type is CardType.EFFECT
    is_spent = split(step.get("what"))[0] in _SPENT or operation in ("Operation.CANCEL", "Operation.COUNT_AS")
    is_spent = is_spent and (draft.is_played or _lasts(step) in _ENDLESS)
    is_used = "cost" in step or ("may" in step and operation not in ("Operation.ALLOW", "Operation.COUNT_AS"))
    if operation == "Operation.CANCEL" and "limit" in step and says(step, "one", "chosen") and stands(step):
        step |= {"may": 1, "forced": 1}
        return When.CARDS_SHOWN
    if stands(step) and not is_used and ("limit" not in step or is_spent):
        if draft.type is CardType.ACTION:
            return When.ALWAYS if card.is_printed_action or "scope" in step else When.NOW
        is_brief = _lasts(step) not in _ENDLESS and not step.keys() & {"while", "limit"}
        return When.NOW if is_effect and is_brief and not draft.is_anchored else When.ALWAYS
    is_kept = draft.stays and is_used and (step.get("opens") or says(step, "Piece.THIS", "it"))
    if operation == "Operation.PLAY" and "extra" in step and _lasts(step) == "Duration.NEXT_TURN":
        return When.CARDS_SHOWN
    if draft.is_played and not (is_effect and ("limit" in step or is_kept)):
        unless("while" not in step, NO_MOMENT)
        return When.NOW
    tests = (*step.get("before", ()), *step.get("after", ()))
    if any(map(_is_about_whole_turn, tests)) or (tests and operation == "Operation.WIN"):
        return When.TURN_END
    if draft.type is CardType.RULE and HORDE_ID in card.id.removesuffix("s").split("_"):
        return When.HORDE
    if "limit" in step and split(step.get("who"))[0] == "chosen":
        step["forced"] = 1
    is_mine = "forced" in step or step.get("who") in (None, "you", "he", "she", "owner")
    unless(is_used or (is_mine and step.keys() & {"limit", "choice"}), NO_MOMENT)
    return When.ANY_TIME
