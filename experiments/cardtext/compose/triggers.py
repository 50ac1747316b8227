"""Turns a moment into the cell `quand`, with the conditions and the players that come with it."""

from dataclasses import dataclass, field

from experiments.cardtext.compose.cells import here_as_me
from experiments.cardtext.compose.terms import (
    ALL,
    MY_PLACE,
    RIVALS,
    SOURCE,
    SPIRIT,
    SUBJECT,
    THIS,
    Resolver,
    conjuncts,
    member,
)
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import Meaning, Slots, call, parts_of, split
from sim.cards.clause import ME, Term, mentions, term
from sim.cards.vocabulary import Blow, CardType, Operator, Quantity, Target, When, Where, Whose

# Events that are said of whoever causes them, and watched for whoever they happen to.
_CAUSED = {"aims": "When.AIMED_AT", "kills": "dies", "robs": "When.DISCARDS"}
_FLIPPED = {When.INFLICTS: When.SUFFERS, When.MISSES: When.DODGES}
_BETWEEN_TWO = (When.SUFFERS, When.AIMED_AT, When.DODGES, When.DISCARDS, When.DEATH, *_FLIPPED)
_AT_A_PLACE = (When.ENTERS, When.LEAVES, When.STAYS)


@dataclass
class Trigger:
    when: Term
    tests: list[Term] = field(default_factory=list)


def group_of(meaning: Meaning, scene: Resolver) -> Term:
    """ "Un joueur" is any of them."""
    name, args = split(meaning[1] if split(meaning)[0] == "anywhere" else meaning)
    if name == "all_here":
        return ME if scene.type in (CardType.CHARACTER, CardType.PLACE) else ALL
    if name == "unsaid":
        return (
            scene.forks.one_of(ME, ALL)
            if scene.type is CardType.EFFECT and "=vous" not in scene.context.words
            else ME
        )
    if name == "whoever":
        is_own = scene.type is CardType.PLACE
        return ME if is_own else scene.forks.one_of(ME, ALL) if scene.type is CardType.CHARACTER else ALL
    return scene(args[0]) if name in ("one", "nobody") else scene.term_of(scene.referent(meaning))


def trigger_of(moment: Slots, scene: Resolver, is_armed: bool, step: Slots) -> Trigger:
    """Takes from `moment` all that it uses."""
    event, who, other = moment.pop("event"), moment.pop("who", None), moment.pop("other", None)
    name, args = split(event)
    if name == "coin":  # it is passed every turn
        scene.trigger = Term(When.TURN_START)
        holder = group_of(who, scene)
        scene.subject = scene.me if holder == ME else scene.introduce(Term(Target.FIRST))
        return Trigger(scene.trigger, [term(Operator.IN, holder, Target.FIRST)] * (holder != ALL))
    if moment.pop("passive", None) and who is None:
        who = ("one", "anyone")
    takes_back = (
        step["op"] == "Operation.RECOVER"
        and step.get("what") in ("it", "just_played", *args)
        and "from" not in step
    )
    if (moment.pop("after", None) or takes_back) and name == "When.PLAYS":
        name = "When.RESOLVES"
    if (
        name == "When.PLAYS"
        and args
        and args[0] in ("Action.SHOT", "Action.ROULETTE")
        and "victim" in parts_of(frozenset(step.items()))
    ):
        name, other = "aims", ("one", "anyone")
    if name == "hurts":
        is_spirit = other == "Target.SPIRIT"
        name, args = "When.INFLICTS", args or ("Action.EXORCISM" if is_spirit else "Blow.DAMAGE",)
    if name == "When.INFLICTS" and other == "Target.SPIRIT":
        unless(args == ("Action.EXORCISM",))
        other = None
    if name == "finds" or (name == "kills" and other == "Target.SPIRIT"):
        scene.trigger = scene(("When.DEATH", "Whose.SPIRIT") if name == "kills" else "When.REVEAL")
        scene.subject = scene.me if (group := group_of(who, scene)) == ME else scene.introduce(SOURCE)
        return Trigger(scene.trigger, member(SOURCE, group))
    place, proviso, robbed = (moment.pop(slot, None) for slot in ("place", "proviso", "robbed"))
    known = len(scene.referents)
    watched = None if who is None else group_of(who, scene)
    scene.subject = scene.me if watched == ME else scene.subject
    scene.is_object = True
    with scene.about(watched or ME):
        second = None if other is None else group_of(other, scene)
    scene.is_object = False
    del scene.referents[known:]
    is_agent = name in _CAUSED
    word = When.DEATH if _CAUSED.get(name, name) == "dies" else scene(_CAUSED.get(name, name)).word
    assert isinstance(word, When)
    if word is When.REVEAL:
        scene.introduce(SPIRIT)
    if not word.is_event:
        return _at_table(word, watched, place, proviso, scene)
    things = scene(call(f"When.{word.name}", *args)).arg(0)
    unless(not (word in _FLIPPED and second == watched == ME))  # that is said with "se"
    if word in _FLIPPED and second == ME and watched != ME:
        word, is_agent = _FLIPPED[word], True
    if is_agent:
        watched, second = second, watched
    if watched == SPIRIT:
        unless(name == "dies")
        watched, things = None, Term(Whose.SPIRIT)
    role, its_other = (SOURCE, SUBJECT) if word in _FLIPPED else (SUBJECT, SOURCE)
    role = SOURCE if word in (When.PLAYS, When.RESOLVES) else role
    places = scene.maybe(None if place == ("some", "Where.ALL") else place)
    is_exact = "raw" in step or {"anyone", "rivals", "whoever"}.isdisjoint(
        parts_of(other if is_agent else who)
    )
    tests: list[Term] = []
    is_passing = places == THIS or (scene.is_sited and word is When.ESCAPES)
    is_exact &= "raw" in step or not (watched and watched.word is Target.HOLDER and is_passing)
    if watched and not is_exact:
        is_here = scene.is_sited and (places == THIS or word is not When.DEATH or "place" in step)
        mine = (
            here_as_me(watched, (is_here and watched == ALL) or is_passing or "place" in step)
            if scene.is_sited
            else None
        )
        if (
            mine is None
            and watched == ALL
            and scene.type in (CardType.RULE, CardType.SPIRIT)
            and not is_armed
        ):
            mine = []  # each player has the card
        if mine is not None:
            watched, tests, scene.speaks_of_me, scene.says_you = ME, mine, True, True
        elif watched == ALL and mentions(places, Target.ME):
            watched = RIVALS
    if places and not (places == THIS and watched == ME):
        tests.append(
            _arrives(places)
            if word is When.ENTERS
            else term(Quantity.IS_ON, places, ME if watched == ME else role)
        )
    if (
        second is not None
        and second != ALL
        and not (second == RIVALS and watched == ME and its_other == SUBJECT)
    ):
        tests += member(its_other, second)
    elif (second is not None and things == Term(Blow.DAMAGE) and its_other == SOURCE) or robbed:
        tests += member(SOURCE, RIVALS if watched == ME else term(Target.OTHERS, SUBJECT))
    elif robbed == 0:
        tests.append(term(Operator.EQUAL, term(Operator.COUNT, SOURCE), 0))
    first = scene.me if watched == ME else scene.introduce(role) if watched else None
    if first and first is not scene.me:
        first.is_dead, first.row = word is When.DEATH, scene.index
    others = scene.me if second == ME else scene.introduce(its_other) if second is not None else None
    scene.subject = others if is_agent else first
    if scene.subject and scene.subject is not scene.me:
        scene.referents.append(scene.subject)
    if word is When.ENTERS and watched == ME and places and places.word is Where.OF and places[0] == RIVALS:
        scene.meet_someone()
    if proviso:
        with scene.about(ME if watched == ME else role):
            tests += conjuncts(scene(proviso))
    if word is When.DEATH and not things:
        is_rival = watched == RIVALS or (watched == ALL and scene.type is not CardType.EFFECT)
        things, watched = (
            (Term(Whose.RIVAL), None)
            if is_rival and (not is_exact or "rivals" in parts_of(who))
            else (Term(Whose.ME), watched)
        )
    says_whose = (is_armed and scene.type is not CardType.CHARACTER) or (
        scene.type is CardType.EFFECT and not scene.is_sited
    )
    if watched == ME and who != "Target.ME" and (not says_whose or "raw" in step):
        watched = None
    scene.trigger = term(word, things, watched)
    return Trigger(scene.trigger, tests)


def _arrives(places: Term) -> Term:
    if places.word is Where.OF:
        return term(Quantity.IS_ON, Where.DESTINATION, places[0])
    return term(Operator.EQUAL, term(Quantity.DISTANCE, Where.DESTINATION, places), 0)


def _at_table(word: When, who: Term | None, place: Meaning, proviso: Meaning, scene: Resolver) -> Trigger:
    """ "Quand un joueur termine le tour ici" is the turn's end, for those who are here."""
    scene.trigger = Term(word)
    if who is None or not (place or proviso):
        return Trigger(scene.trigger)
    meets = proviso or ("Quantity.IS_ON", place, "self")
    if who != ME:
        unless(who in (ALL, RIVALS))
        group = scene(("where", "anyone" if who == ALL else "rivals", meets))
        if not scene.is_sited or here_as_me(group, not {"here", "there"}.isdisjoint(parts_of(meets))) is None:
            scene.subject = scene.introduce(group)
            return Trigger(scene.trigger)
        scene.speaks_of_me = True
    scene.subject, scene.says_you = scene.me, True
    always = (term(Quantity.IS_ON, THIS, ME), term(Quantity.IS_ON, MY_PLACE, ME))
    return Trigger(scene.trigger, [test for test in conjuncts(scene(meets)) if test not in always])
