"""Turns an act into the cells of its row: who does what to whom, and with which cards."""

from dataclasses import replace
from typing import Any

from experiments.cardtext.compose.scene import WHO, Referent
from experiments.cardtext.compose.terms import (
    ALL,
    SPIRIT,
    THIS,
    Resolver,
    check_things,
    each_as,
    negated,
)
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots, name_of, parts_of, says, split
from sim.cards.clause import ME, Term, constant, mentions, number, term
from sim.cards.vocabulary import (
    Action,
    CardType,
    Leaf,
    Manner,
    Operation,
    Operator,
    Piece,
    Quantity,
    Target,
    When,
    Where,
    Zone,
)
from sim.problems import Message

Cells = dict[str, Any]  # the fields of a Clause
_DONE_TO = (
    Operation.HP,
    Operation.POINTS,
    Operation.MARK,
    Operation.NAME,
    Operation.REDIRECT,
    Operation.REPEAT,
)
_ONLY_MINE = Message("only the card's player can do this to another player.")
# What the rulebook's Actions already do.
_OWN_DEEDS = {
    term(When.PLAYS, Action.RESUPPLY, None): (Operation.DRAW, ME),
    term(When.PLAYS, Action.BANDAGE, None): (Operation.HP, ME),
    term(When.PLAYS, Action.EXORCISM, None): (Operation.HP, SPIRIT),
    term(When.PLAYS, Action.EXTRACTION, None): (Operation.BURN, ME),
}
_SEVERAL_PLACES = (Where.ALL, Where.ADJACENT, Where.AROUND, Where.STATIONS, Where.CORNERS, Operator.EXCEPT)


def here_as_me(players: Term, is_said_here: bool) -> list[Term] | None:
    """On a Lieu, "the players here" are `moi`. Gives the tests that they must meet, or None for others."""
    if players.word is Target.THOSE:
        tests = here_as_me(players[1], is_said_here)
        return None if tests is None else [*tests, each_as(players[0], ME)]
    if players.word is Target.HOLDER and is_said_here:
        return [term(Quantity.PRIME, ME)]
    return [] if players == term(Target.ON, THIS) or (is_said_here and players == ALL) else None


def cells_of(act: Slots, scene: Resolver, subject: Referent, aside: Cells) -> Cells:
    """`aside` is the last row that turned up or looked at cards. Takes from `act` all that it uses."""
    operation, is_mine = WORDS[act.pop("op")], subject.term == ME
    scene.subject, scene.is_object = subject, True
    if operation is Operation.TURN_UP and act.pop("usual", None) == 1:  # "retournez 2 Effets au lieu d'un"
        unless(scene.trigger.word is When.PLAYS)
    if operation is Operation.PLAY and act.get("usual") == 1 and isinstance(act.get("n"), int):
        unless(scene.trigger.word is When.PLAYS and "apliquer" not in scene.context.words)
        act["n"] -= act.pop("usual")
    if shown := act.pop("shown", None):  # "il vous montre sa main"
        unless(scene.referent(shown).term == ME)
        act["whom"], is_mine = "same", True
    if act.pop("suffered", None):
        act["whom"], is_mine = "same", True
    if act.pop("caused", None) and "whom" not in act:
        act |= {"whom": "victim"} if is_mine or act.get("form", "none") != "none" else {}
    scene.target = subject
    scene.own = scene.term_of(subject) if not is_mine else ME
    if operation is Operation.PUSH and not act.keys() & {"to", "n", "raw"}:  # "sur un Lieu" is then where to
        unless(not says(act, "some", "chosen") or not says(act, "Quantity.IS_ON"))
    if "whom" in act and not is_mine and operation in (Operation.GIVE, Operation.STEAL):
        unless(act.get("what") != "it" or not aside)
        is_gift, other = operation is Operation.GIVE, ("Zone.HAND", act.pop("whom"))
        act |= (
            {"to": other}
            if is_gift
            else {"from": other, "to": ("Zone.HAND", "self"), "manner": "Manner.RANDOM"}
        )
        operation = Operation.PUT
    elif "whom" in act:
        is_allowed = is_mine or (
            subject.term == SPIRIT and operation in (Operation.HP, Operation.PUSH, Operation.NAME)
        )
        unless(is_allowed, _ONLY_MINE)
        unless(operation.mine or operation in (*_DONE_TO, Operation.LOOK))
        scene.target, scene.own = None, ME
        whom = act.pop("whom")
        whom = ("anywhere", whom) if act.get("what") == "Holding.PLACE" and "raw" not in act else whom
        scene.target = scene.referent(whom)
        unless(whom != "other" or scene.target is not scene.me or not is_mine, WHO)
    elif operation.mine:
        unless(is_mine and "raw" not in act, _ONLY_MINE)
        scene.target = scene.referent("victim")
    target = scene.target
    scene.target = None
    cells: Cells = {"operation": operation, "target": scene.term_of(target)}
    scene.target = target
    scene.mover = scene.term_of(target)
    if "per" in act and target is not subject and "self" in parts_of(act["per"]):
        is_either = scene.speaks_of_me or "=son" not in scene.context.words
        scene.own = scene.forks.one_of(ME, scene.mover) if is_either else scene.mover
    if operation is Operation.MARK:
        _markers(act, cells, scene)
    elif operation in (Operation.MOVE, Operation.PUSH):
        _move(act, cells, scene)
    elif operation.route or operation is Operation.SHOW:
        _cards(act, cells, scene, aside)
    else:
        cells |= {"what": scene.maybe(act.pop("what", None)), "destination": scene.maybe(act.pop("to", None))}
        check_things(cells["destination"], operation)
    if cells.get("what") and operation is not Operation.MARK:
        check_things(cells["what"], cells["operation"])
    cells["value"] = _value(act, cells, scene)
    return cells


def _value(act: Slots, cells: Cells, scene: Resolver) -> Term | None:
    size, unit = act.pop("worth", None) or act.pop("n", None), act.pop("unit", None)
    is_exact, is_extra = act.pop("utmost", None), act.pop("extra", None)
    if act.pop("yours", None) and scene.mover != ME:
        unless(cells["operation"].mine and cells["operation"] is Operation.GIVE)
    unless(not (act.pop("theirs", None) and scene.mover == ME and "=vous" in scene.context.words))
    if size == "Quantity.ALL" and cells["operation"] is Operation.HP and not is_exact:
        size = ("Quantity.HP" if "loss" in act else "Quantity.MISSING_HP", "mover")
    if size == "half":
        whole = {"hp": "Quantity.HP", "points": "Quantity.POINTS"}.get(unit, "Quantity.HAND")
        owner = "self" if cells["operation"] is Operation.GIVE else "mover"
        measure: Meaning = ("Operator.ADD", (whole, owner), 1) if act.pop("rounded", None) else (whole, owner)
        size = ("Operator.DIVIDE", measure, 2)
    is_own_deed = _OWN_DEEDS.get(scene.trigger) == (cells["operation"], cells["target"]) and not scene.is_raw
    unless(not is_own_deed or is_extra or split(size)[0] != "Quantity.CHOSEN")  # "jusqu'à 2" may be in all
    if (
        is_own_deed
        and isinstance(size, int)
        and not is_extra
        and size > (usual := 1 + (cells["operation"] is Operation.DRAW))
    ):
        size = scene.forks.one_of(size - usual, size)  # in all, or besides
    value = scene.maybe(size)
    if per := act.pop("per", None):
        unless(value is None or constant(value))
        value = scene(per) if constant(value) in (None, 1) else term(Operator.MULTIPLY, value, scene(per))
        value = term(Operator.MIN, value, act.pop("cap")) if "cap" in act else value
    return negated(value or number(1)) if act.pop("loss", None) and cells["operation"].signed else value


def _markers(act: Slots, cells: Cells, scene: Resolver) -> None:
    """Markers with no name lie on the card, unless the text has just given others a name."""
    name, is_own = act.pop("mark", None), act.pop("own", None)
    what = Term(Leaf.MARKER, value=name) if name else None if "raw" in act else scene.marker[1]
    zone = scene.maybe(act.pop("to", None))
    if is_own and not what and cells["target"] != ME:
        what = Term(Leaf.MARKER, value=scene.context.card.name or "Marqueur")
    if not zone and not is_own and not name:
        zone = scene.marker[0]
    elif not zone and what:
        zone = term(Zone.FRONT, scene.mover)
    scene.marker = (zone or Term(Zone.ON_CARD), what)
    cells |= {"what": what, "destination": zone}


def _move(act: Slots, cells: Cells, scene: Resolver) -> None:
    to = act.pop("to", None)
    is_my_choice = split(to)[0] == "chosen" and cells["target"] not in (ME, SPIRIT)
    scene.is_moving = True
    places = scene.maybe(to)
    scene.is_moving = False
    if is_my_choice and cells["operation"] is Operation.MOVE:
        cells["operation"] = Operation.PUSH
    if cells["target"] == ME and "raw" not in act:
        cells["operation"] = Operation.MOVE
    is_step = places == term(Where.ADJACENT, term(Where.OF, scene.mover)) and split(to)[0] != "Where.ADJACENT"
    if is_step and "Where.ADJACENT" not in parts_of(to):
        places = None
    if places and act.get("unit") in ("places", "steps") and "raw" not in act:  # so many steps that way
        if places.word in (Where.CENTRE, Where.LAIR, Where.OF, Where.THIS):
            places = term(Where.CLOSER, places, term(Where.OF, scene.mover))
        is_near = mentions(places, Where.ADJACENT, Where.AROUND) and act.get("n") == 1
        unless(is_near or places.word in (Where.CLOSER, Where.FARTHER))
    cells["destination"] = places


def _is_just_played(what: Meaning, scene: Resolver, is_counted: bool) -> bool:
    """Whether it is the card that the player has played, at an event of which it is part."""
    if scene.type is CardType.EFFECT and scene.when is When.NOW:
        return what in ("Action.RITUAL", "just_played") and not is_counted
    kind = {When.DODGES: Term(Action.DODGE), When.MISSES: Term(Action.SHOT)}.get(scene.when)
    kind = scene.trigger.arg(0) if scene.when in (When.INFLICTS, When.RESOLVES) else kind
    return bool(kind and isinstance(kind.word, Action) and what in ("it", "just_played", name_of(kind.word)))


def _cards(act: Slots, cells: Cells, scene: Resolver, aside: Cells) -> None:
    operation, what, origin = cells["operation"], act.pop("what", None), act.pop("from", None)
    is_raw, is_top, size = "raw" in act, act.pop("top", None), act.get("n")
    is_back = operation is Operation.RECOVER and not (origin or aside or is_raw)
    if is_back and _is_just_played(what, scene, "n" in act):
        is_spent = scene.when is When.RESOLVES
        what, origin = None, "Zone.LAST_DISCARD" if is_spent else ("Zone.PLAYED", "mover")
    held = scene.held if what == "it" and not aside and operation is not Operation.BURN else None
    if what == "it" and not held:
        can_be_this = scene.type is CardType.EFFECT and (scene.context.stays or scene.is_sited)
        ways = ["aside"] * bool(aside and not scene.names_this) + ["Piece.THIS"] * can_be_this
        unless(
            ways, Message("it is not clear which card this is. Write “cette carte” or “la carte révélée”.")
        )
        what = scene.forks.one_of(*ways)
        what, origin = (None, "Zone.ASIDE") if what == "aside" else (what, origin)
        act |= (
            {"n": "Quantity.ALL"}
            if origin == "Zone.ASIDE" and constant(aside["value"]) not in (None, 1)
            else {}
        )
    if what == ("Operator.EXCEPT", "Piece.ANY_ACTION", "Action.RESUPPLY") and not is_raw:
        what = None  # as the rules have it
    if act.pop("rest", None):
        act["n"] = "Quantity.ALL"
    if operation is Operation.BURN and origin == "Zone.ASIDE" and not aside.get("what") and not is_raw:
        operation = cells["operation"] = Operation.DISCARD
    is_mine_alone = operation is Operation.DISCARD and cells["target"] == ME and not (origin or is_raw)
    unless(not (is_mine_alone and scene.has_seen_hand and "=en" in scene.context.words), WHO)
    unless(not (aside and what and operation is Operation.DRAW) or is_raw)
    if act.pop("plain", None):  # "prenez 2 cartes"
        unless(not aside and (not what or scene.when is When.SET_UP))
    elif (
        operation is Operation.RECOVER
        and not origin
        and not is_raw
        and what not in ("Piece.COIN", "Piece.PRIME")
    ):
        unless(aside or ("=prenez" not in scene.context.words and size != "Quantity.ALL") or what)
        origin = "Zone.ASIDE" if aside else "Zone.PILE" if scene.when is When.SET_UP else None
    elif (
        operation in (Operation.PUT, Operation.DISCARD, Operation.BURN)
        and aside
        and not origin
        and not is_raw
    ):
        is_among = what is None and "=en" in scene.context.words and act.get("n") != "Quantity.ALL"
        origin = "Zone.ASIDE" if is_among else None
    if origin == "Zone.ASIDE":
        scene.refer(scene.turned_at)
    cells |= {
        "what": held or scene.maybe(what),
        "origin": scene.maybe(origin),
        "destination": scene.maybe(act.pop("to", None)),
    }
    if origin == "Zone.ASIDE" and not what and not is_raw and aside.get("what"):
        cells["what"] = aside["what"]
    if is_top and cells["origin"] == Term(Zone.DISCARDS):
        cells["origin"] = Term(Zone.LAST_DISCARD)
    elif is_top and not cells["origin"]:
        cells["origin"] = Term(Zone.PILE)
    manner: Meaning = act.pop("manner", None)
    manner = manner or (
        "yours" if scene.has_seen_hand and operation is Operation.STEAL and not is_raw else None
    )
    is_picked = bool(act.pop("picks", None)) or manner == "yours"
    is_mine = operation is Operation.STEAL or (cells["target"] != ME and operation is not Operation.GIVE)
    manner = {"yours": "Manner.MY_CHOICE" if is_mine else None, "unchanged": None}.get(manner, manner)
    if manner == "theirs":
        manner = "Manner.MY_CHOICE" if operation is Operation.STEAL and scene.speaks_of_me else None
        unless(manner or operation is not Operation.STEAL)
    cells["manner"] = WORDS[manner] if manner else Manner.USUAL
    unless(not manner or cells["manner"] in operation.accepted)
    is_named = (
        operation is Operation.PLAY
        and cells["what"]
        and cells["what"].word not in (Piece.EFFECT, Piece.ANY_ACTION)
    )
    if not act.pop("free", None) and is_named and not cells["origin"]:
        cells["origin"] = term(Zone.HAND, scene.mover)
    if not is_raw:
        _as_usually_written(act, cells, scene, is_picked)
    scene.names_this = what == "Piece.THIS" or (scene.names_this and not operation.route)
    if act.pop("hand", None):
        unless(cells["target"] != ME, WHO)


def _as_usually_written(act: Slots, cells: Cells, scene: Resolver, is_picked: bool) -> None:
    """The same move of cards, by the operation that is made for it."""
    operation, origin, to = cells["operation"], cells["origin"], cells["destination"]
    family = cells["what"] and cells["what"].word
    if family is Piece.ANY_ACTION:
        cells["what"] = None
    if operation is Operation.RECOVER and origin and origin.word is Zone.HAND and cells["target"] == ME:
        unless(origin[0] != ME)
        scene.target = scene.introduce(origin[0])
        cells |= {"operation": Operation.STEAL, "target": origin[0], "origin": None}
        cells["manner"] = Manner.MY_CHOICE if is_picked else cells["manner"]
    elif (
        operation is Operation.RECOVER
        and origin == Term(Zone.PILE)
        and not cells["manner"]
        and (cells["what"] or not is_picked)
    ):
        cells |= {"operation": Operation.DRAW, "origin": None}
    elif (
        operation is Operation.DRAW
        and origin
        and origin.word is not Zone.PILE
        and origin.word is not Zone.BOTTOM
    ):
        unless(origin.word is not Zone.HAND)
        cells["operation"] = Operation.RECOVER
    elif (
        operation is Operation.PUT
        and to == Term(Zone.DISCARDS)
        and origin in (None, term(Zone.HAND, scene.mover))
    ):
        cells |= {"operation": Operation.DISCARD, "destination": None}
    elif (
        operation is Operation.PUT
        and origin
        and to == term(Zone.HAND, scene.mover)
        and origin.word is not Zone.HAND
    ):
        cells |= {"operation": Operation.RECOVER, "destination": None}
    elif operation is Operation.RECOVER and family is Piece.PRIME:
        unless(cells["target"] == ME)
        cells |= {"operation": Operation.STEAL, "target": Term(Target.HOLDER)}
    elif operation is Operation.DISCARD and family in (Piece.THIS, Piece.EFFECT, Piece.ANATHEMA) and not to:
        cells["operation"] = Operation.BURN
    elif operation is Operation.DISCARD and origin == Term(Zone.PILE) and not to:
        cells |= {"operation": Operation.TURN_UP, "origin": None}
    elif operation is Operation.PUT and family is Piece.THIS and to and to.word is Zone.FRONT:
        unless(to[0] != ME)
        scene.target = scene.introduce(to[0])
        cells |= {"operation": Operation.GIVE, "target": to[0], "destination": None}
    elif operation is Operation.PUT and to and to.word is Zone.PLACE and to[0].word in _SEVERAL_PLACES:
        cells["destination"] = replace(to, args=(term(Where.CHOSEN, to[0]),))
    elif operation in (Operation.TURN_UP, Operation.DRAW) and family in (Piece.EFFECT, Piece.ANATHEMA):
        unless(
            operation is Operation.TURN_UP
            and family is Piece.EFFECT
            and constant(scene.maybe(act.get("n"))) not in (None, 1)
        )
    elif operation is Operation.TURN_UP:
        unless(not mentions(origin, Zone.HAND) and act.get("n") != "Quantity.ALL")
    elif operation is Operation.SHOW and not cells["what"] and "n" in act and not cells["manner"]:
        cells["what"] = Term(Piece.ANY_ACTION)
    unless(operation is not Operation.SHOW or not (act.get("n") == "Quantity.ALL" and family is None))
    unless(operation is not Operation.DRAW or act.get("n") != "Quantity.ALL" or cells["what"] or origin)
    unless(operation is not Operation.LOOK or act.get("n") != "Quantity.ALL" or origin)
    unless(operation is not Operation.LOOK or "hand" in act or not mentions(origin, Zone.HAND))
