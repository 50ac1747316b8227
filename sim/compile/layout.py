"""Lays an ability's tree out row by row: what each row waits for, and the nodes that it opens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.cards.ability import Ability, Arm, Do, first_row
from sim.cards.nodes import Choose, ForEach, If, May, Node, Seq, Try
from sim.cards.tree import Tree
from sim.cards.vocabulary import Link


@dataclass(frozen=True)
class Spot:
    link: Link = Link.NONE
    follows: Do | None = None  # whose outcome an `alors` or a `sinon` waits for
    loop: ForEach | None = None
    offer: May | Choose | None = None
    is_gate: bool = False  # the ability ends if its condition is not met
    is_branch: bool = False  # it counts as done if its condition is met
    in_full: bool = True
    has_sequel: bool = False  # some row is played only if it is done
    instead: tuple[Node, ...] = ()  # what may be played if it is not


def spots_of(tree: Tree) -> dict[int, Spot]:
    """By the index of the row."""
    return dict(pair for ability in tree.abilities for pair in _ability(ability, Spot()))


def _ability(ability: Ability, spot: Spot) -> Iterator[tuple[int, Spot]]:
    body = ability.body
    if isinstance(body, If) and isinstance(body.then, Seq) and not body.otherwise:
        body, spot = body.then, replace(spot, is_gate=True)
    return _place(body, spot, Spot(Link.THEN))


def _place(node: Node | None, spot: Spot, later: Spot) -> Iterator[tuple[int, Spot]]:
    """`spot` is for the node's first row, and `later` for the other steps of a Seq."""
    match node:
        case Do():
            yield node.index, spot
        case Arm(ability):
            yield from _ability(ability, spot)
        case Seq(steps):
            for step in steps:
                yield from _place(step, spot if step is steps[0] else later, later)
        case ForEach(_, body):
            yield from _place(body, replace(spot, loop=node), later)
        case May(_, attempt):
            yield from _place(attempt, replace(spot, offer=node), later)
        case Choose(_, _, (first, *others)):
            yield from _place(first, replace(spot, offer=node, instead=(*others,)), later)
            for option in others:
                yield from _place(option, Spot(Link.OR), later)
        case If(_, then, otherwise) if otherwise or isinstance(then, Seq):
            spot = replace(spot, is_branch=True, in_full=False)
            yield from _outcomes(then, None, otherwise, spot)
        case If(_, then):
            yield from _place(then, spot, later)
        case Try(attempt, then, otherwise, in_full):
            yield from _outcomes(attempt, then, otherwise, replace(spot, in_full=in_full))


def _outcomes(
    attempt: Node, then: Node | None, otherwise: Node | None, spot: Spot
) -> Iterator[tuple[int, Spot]]:
    if_so, if_not = (Spot(link, first_row(attempt)) for link in (Link.IF_SO, Link.OTHERWISE))
    instead = (*spot.instead, *filter(None, [otherwise]))
    yield from _place(attempt, replace(spot, has_sequel=bool(then), instead=instead), if_so)
    yield from _place(then, if_so, if_so)
    yield from _place(otherwise, if_not, if_not)
