"""Rewrites an act that depends on its place in the card as one that says an operation and its cells."""

from experiments.cardtext.compose.terms import Resolver
from experiments.cardtext.context import Unclear, unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots, call, name_of, parts_of, says, split
from sim.cards.clause import listed
from sim.cards.model import PRINTED_VELOCITIES
from sim.cards.vocabulary import CardType, When
from sim.problems import Message

BLOWS = (When.SUFFERS, When.INFLICTS, When.AIMED_AT, When.PLAYS)
_WEAPONS = {"Action.SHOT", "Action.ROULETTE"}
_HURTING = ("Operator.UNION", ("Operator.UNION", "Action.SHOT", "Action.ROULETTE"), "Action.EXORCISM")
_ABOUT_CARDS = {"scored", "banned", "aimed", "undrawn"}
_AMOUNT, _MODIFY, _CANCEL = "Stat.AMOUNT", "Operation.MODIFY", "Operation.CANCEL"
# The rulebook's numbers, by what is changed and for which Action.
_USUAL: dict[str, dict[str | None, int]] = {
    "Stat.DAMAGE": {"Action.SHOT": 1, "Action.EXORCISM": 1, "Action.ROULETTE": 2},
    "Stat.RANGE": {"Action.EXORCISM": 0, None: 1},
    "Stat.HEAL": {None: 1},
    "Stat.DRAW": {"Action.RESUPPLY": 2, "Action.EXORCISM": 1},
    "Stat.STEPS": {None: 1},
    "Stat.MAX_HAND": {None: 6},
}


def kinds_in(meaning: Meaning) -> set[str]:
    return {part for part in parts_of(meaning) if part in WORDS and not part.startswith("Operator.")}


def velocity_of(speed: Meaning) -> int:
    name, args = split(speed)
    if name == "line":
        unless(2 * args[0] - 2 in PRINTED_VELOCITIES, Message("the rulebook's Vélocités go from 2 to 7."))
        return 2 * args[0] - 2
    if name in ("first", "last"):
        return PRINTED_VELOCITIES[0] - 1 if name == "first" else PRINTED_VELOCITIES[-1] + 1
    unless(split(args[0])[0].startswith("Action."))
    return PRINTED_VELOCITIES[WORDS[args[0]]] + {"at": 0, "before": -1, "after": 1}[name]


def settle(act: Slots, scene: Resolver, moment: When | None) -> None:
    """`moment` is that of the ability which the act would go on, if any."""
    things = {name_of(thing.word) for thing in listed(scene.trigger.arg(0))} if moment else set()
    if act.pop("settled", None):
        return
    landed = act.pop("landed", None)
    if act.pop("relative", None):
        unless(act["by"] != "total" or act.keys() & {"usual", "through"} or "kinds" in act)
    if "kinds" in act:
        _whose_cards(act, scene, moment, things)
    else:
        unless(act["op"] != "void" and not act.keys() & _ABOUT_CARDS)
    if act["op"] == "void":
        _void(act, moment)
    elif act["op"] == _MODIFY:
        _change(act, scene, moment, things)
    elif act.pop("scored", None):
        unless(act.pop("kinds") == "Action.EXORCISM" and act.pop("by") == "more" and act.pop("whom", "you"))
        act |= {"event": ("When.INFLICTS", "Action.EXORCISM"), "watcher": act["who"], "who": "same"}
    elif act.pop("banned", None):
        act["what"] = act.pop("kinds")
    elif act.pop("aimed", None):
        act |= {"what": ("Ban.TARGETING", act.pop("kinds")), "guarded": act.pop("against")}
    elif act["op"] == "Operation.COUNT_AS" and "kinds" in act:
        act["what"] = act.pop("kinds")
    elif act["op"] == "Operation.REDIRECT" and "kinds" in act:
        kinds, _ = act.pop("kinds"), act.pop("who", None)
        if not act.pop("current", None):
            act |= {"event": ("When.SUFFERS", kinds), "watcher": act.pop("against", "you")}
    elif act.get("what") == "Permission.MOBILITY":
        unless(act.pop("kinds", "Action.BANDAGE") == "Action.BANDAGE")
        act |= {"who": act.pop("against")} if "against" in act else {}
    elif act.get("event") == "When.MISSES":
        unless(act.pop("kinds", "Action.SHOT") == "Action.SHOT")
        act |= {"other": act.pop("against")} if "against" in act else {}
    act.pop("current", None)
    if act.pop("brings", None):  # "Vos Tirs font défausser 1 carte à leur cible"
        unless("kinds" in act and "who" in act)
        kinds, who = act.pop("kinds"), act.pop("who")
        is_felt = landed or "victim" in parts_of(frozenset(act.items())) or act.get("doer") == "other"
        act |= {
            "event": ("When.INFLICTS" if is_felt else "When.PLAYS", kinds),
            "watcher": who,
            "who": "you" if who in ("you", "his") else "same",
        }
        act |= {"doer": "same"} if act.get("doer") == "other" and not is_felt else {}
    elif act.pop("undrawn", None):
        act["event"] = ("When.DRAWS", act.pop("kinds"))
    if guarded := act.pop("guarded", None):
        _from(act, act.pop("who", "you"), is_banned=True)
        act |= {"who": guarded, "is_object": 1} if guarded == "other" else {"who": guarded}
    if act["op"] == _CANCEL and "what" in act and "raw" not in act:
        is_offer = act.keys() & {"may", "next", "first", "paid"} and kinds_in(act["what"]) <= _SUFFERED
        if is_offer or (moment in BLOWS and kinds_in(act["what"]) & things and "lasts" not in act):
            act["event"] = ("When.SUFFERS", act.pop("what"))
    if (
        act.get("event") == ("When.SUFFERS", "Blow.FURY")
        and act["op"] == _CANCEL
        and "next" in act
        and "who" not in act
        and "=anule" in {w[:6] for w in scene.context.words}
    ):
        act |= {"who": "anyone", "what": act.pop("event")[1], "lasts": ("Duration.TURNS", act.pop("next"))}
    if act.get("event") == "When.TURNS_EFFECT" and "kinds" in act:
        unless(act.pop("kinds") == "Action.RITUAL")
    if act["op"] == "anathema":
        act |= {"op": "Operation.TRIGGER", "what": "Happening.ANATHEMA"}


_SUFFERED = {*_WEAPONS, "Blow.FURY", "Blow.HORDE", "Blow.DAMAGE"}


def _whose_cards(act: Slots, scene: Resolver, moment: When | None, things: set[str]) -> None:
    """ "Le Tir" is the event's, if there is one. "Tir" alone is one's own, but on an Effet for all."""
    who, is_own = act.get("who"), scene.type in (CardType.CHARACTER, CardType.PLACE)
    if act["kinds"] == "meant":
        unless(moment and len(things) == 1 and scene.trigger[0].value is None)
        act["kinds"] = next(iter(things))
    is_hit = moment in (When.SUFFERS, When.AIMED_AT)
    unless(not (is_hit and who in ("you", "his")) or act.keys() & {"lasts", "span", "next"})
    unless(who != "whoever" or scene.type is not CardType.ACTION or act["kinds"] != "Action.DODGE")
    is_shot = moment in (When.DODGES, When.MISSES) and act["kinds"] == "Action.SHOT"
    if (
        who in ("meant", "you", "his")
        and moment
        and (kinds_in(act["kinds"]) & things or is_shot or "Blow.DAMAGE" in things)
    ):
        act["current"] = who == "meant" or not act.keys() & {"lasts", "span", "next"}
    if who == "meant" and act.get("current"):
        act["who"] = "shooter" if scene.trigger.arg(1) or moment in (When.SUFFERS, When.AIMED_AT) else "you"
    elif who in ("meant", "whoever"):
        unless(who == "whoever" or scene.type is not CardType.ACTION)
        is_blow = split(act["kinds"])[0].startswith("Blow.") or "against" in act
        act["who"] = "you" if is_own and not is_blow else "anyone"
    elif who == "anyone" and scene.type is CardType.CHARACTER and not act.keys() & {"against", "source"}:
        act["who"] = scene.forks.one_of("you", "anyone")
    if split(act.get("who"))[0] == "one" and "against" in act:
        act["who"] = "anyone"


def _from(act: Slots, who: Meaning, is_banned: bool = False) -> None:
    """A shield or a ban on aiming that holds against some players only."""
    name, args = split(act.pop("source", who))
    group = args[0] if name in ("one", "nobody") else call(name, *args)
    if group not in ("anyone", "rivals"):
        unless(is_banned or group != "you")
        act["proviso"] = ("among", "Target.SOURCE", group)


def _void(act: Slots, moment: When | None) -> None:
    kinds, who = act.pop("kinds"), act.pop("who")
    act["op"], is_received = _CANCEL, kinds_in(kinds) <= _SUFFERED
    if act.get("current") and "shield" not in act:
        act.pop("against", None)
    elif "against" in act or (is_received and who == "anyone" and "shield" not in act):
        _from(act, who)
        act |= {"is_object": 1} if act.get("against") == "other" else {}
        act |= {"who": act.pop("against", "anyone")} | (
            {"what": kinds} if is_received else {"event": ("When.SUFFERS", kinds)}
        )
    elif act.pop("shield", None):
        act |= {"who": who, "what": kinds, "shield": "When.PLAYS"}
    elif is_received or act.keys() & {"next", "first"}:
        unless(not split(kinds)[0].startswith("Blow.") or "next" in act)
        if kinds == "Blow.FURY":
            act |= {"who": "anyone", "what": kinds, "lasts": ("Duration.TURNS", act.pop("next"))}
        else:
            act |= {"who": who, "event": ("When.INFLICTS" if is_received else "When.PLAYS", kinds)}
    else:
        act |= {"who": who, "what": kinds}


def _change(act: Slots, scene: Resolver, moment: When | None, things: set[str]) -> None:
    """A bonus changes the event at hand, or an event of its own, or a number of the rules."""
    what, kinds = act["what"], act.pop("kinds", None) or act.pop("through", None)
    against, event = act.pop("against", None), act.get("event")
    against = None if against in ("victim", ("one", "anyone")) and "kinds" not in act else against
    if what == "damage" and against in ("Target.SPIRIT", ("one", "Target.SPIRIT")):
        unless(kinds in (None, "Action.EXORCISM"))
        kinds, against = "Action.EXORCISM", None
    is_current = bool(moment) and (
        act.get("current") or (kinds is None and not act.keys() & {"lasts", "span"})
    )
    if is_current and kinds is None and len(things) == 1 and scene.trigger[0].value is None:
        kinds = next(iter(things))
    stat = {"damage": "Stat.DAMAGE", "range": "Stat.RANGE", "velocity": "Stat.VELOCITY"}.get(
        what, split(what)[0]
    )
    if what == ("Stat.RANGE", "aimed"):
        what, kinds = "range", "Piece.ANY_ACTION" if act["by"] == "total" and not act["n"] else "Action.SHOT"
    _as_difference(
        act,
        scene,
        "Stat.DAMAGE" if event and split(event)[0] == "suffers" else stat,
        kinds or (split(event)[1] or [None])[0] or (split(what)[1] or [None])[0],
    )
    is_played = scene.type in (CardType.EFFECT, CardType.ACTION) and not scene.context.stays
    is_now = is_played and not kinds and not act.keys() & {"lasts", "span", "while"}
    is_offered = act.keys() & {"may", "paid"} and "lasts" not in act
    is_single = is_offered or act.keys() & {"next", "source"} or against or says(act, "double", "victim")
    if event:
        name, args = split(event)
        act["event"] = (
            "When.SUFFERS",
            "Blow.HEALING" if name == "heals" else args[0] if args else "Blow.DAMAGE",
        )
    elif what in ("damage", "Stat.HEAL") and is_current and moment in (When.SUFFERS, When.INFLICTS):
        unless(
            (what == "Stat.HEAL") == bool(things & {"Action.BANDAGE", "Blow.HEALING"})
            and against in (None, "you", "other", "victim", "that")
        )
        act |= {"what": _AMOUNT}
        act.pop("who", None)
    elif (
        what in ("damage", "Stat.HEAL")
        and (is_single or split(kinds)[0] in _SUFFERED - _WEAPONS)
        and not is_current
    ):
        kinds = kinds or ("Action.BANDAGE" if what == "Stat.HEAL" else "Blow.DAMAGE")
        unless((what == "Stat.HEAL") == (kinds in ("Action.BANDAGE", "Blow.HEALING")))
        if act.get("who") == "anyone" and (against or "source" in act or split(kinds)[0].startswith("Blow.")):
            act |= {"event": ("When.SUFFERS", kinds), "who": against or "anyone"}
            _from(act, "anyone")
        else:
            act |= {"event": ("When.INFLICTS", kinds)} | ({"other": against} if against else {})
        act["what"] = _AMOUNT
    elif what == "Stat.DRAW" and moment is When.DRAWS and is_current:
        act["what"] = _AMOUNT
    elif what == "Stat.DRAW" and "each_draw" not in act and (is_current or is_now) and act["by"] == "more":
        act |= {"op": "Operation.DRAW", "extra": 1}
        del act["what"], act["by"]
    elif what == "Stat.DRAW" and kinds and not is_current:
        unless(act.pop("whom", "you") in ("you", "other"))
        act |= {"event": ("When.DRAWS", kinds), "what": _AMOUNT}
    elif what in ("damage", "range", "velocity"):
        unless(not against and (kinds or what == "damage") and (kinds or not moment))
        act["what"] = (stat, kinds or _HURTING)
    else:
        unless(not against and (what != "Stat.HEAL" or kinds in (None, "Action.BANDAGE")))
    act.pop("each_draw", None)
    if what == "Stat.DRAW" and act.get("whom") in ("you", "other"):
        del act["whom"]
    if act.get("by") == "double":
        unless(act["what"] == _AMOUNT or what == "damage")
        act["n"] = "Quantity.AMOUNT" if act["what"] == _AMOUNT else _usual("Stat.DAMAGE", kinds)
    if act.pop("by", None) == "less":
        act["loss"] = 1


def _usual(stat: str, kinds: Meaning) -> int:
    numbers = _USUAL.get(stat, {})
    found = {numbers.get(kind, numbers.get(None)) for kind in kinds_in(kinds) or [None]}
    if len(found) != 1 or None in found:
        raise Unclear(Message("say by how much this changes, as in “1 de plus”."))
    return found.pop() or 0


def _as_difference(act: Slots, scene: Resolver, stat: str, kinds: Meaning) -> None:
    """ "3 cartes au lieu de 2" is 1 more."""
    if kinds == "Piece.ANY_ACTION" and act.get("speed") in ("first", "last"):
        act |= {"n": len(set(PRINTED_VELOCITIES)), "by": "more" if act.pop("speed") == "first" else "less"}
    if speed := act.pop("speed", None):
        unless(kinds in WORDS and kinds.startswith("Action."))
        gap = PRINTED_VELOCITIES[WORDS[kinds]] - velocity_of(speed)
        unless(gap and (gap % 2 == 0 or speed[0] != "at"))
        act |= {"n": (abs(gap) + 1) // 2, "by": "more" if gap > 0 else "less"}
    is_opening, said = act.pop("opening", None), act.pop("usual", None)
    if act["by"] != "total":
        return
    usual = (
        scene.context.names.starting_hp
        if stat == "Stat.MAX_HP"
        else said
        if stat == _AMOUNT
        else _usual(stat, kinds)
    )
    unless(isinstance(act["n"], int) and usual is not None and (stat != "Stat.MAX_HP" or is_opening))
    unless(
        said in (None, usual), Message("the rules give {usual} here, and not {said}.", usual=usual, said=said)
    )
    unless(act["n"] != usual, Message("{usual} is what the rules already give.", usual=usual))
    unless(
        stat != "Stat.MAX_HAND" or act["n"] < usual,
        Message("a card can only limit a hand to 5 cards or fewer."),
    )
    size = min(act["n"], 2) if stat == "Stat.RANGE" else act["n"]
    act |= {"n": abs(size - usual), "by": "more" if size > usual else "less"}
