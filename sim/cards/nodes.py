"""The nodes that say in what order an ability's rows are played. Its leaves are in `ability.py`.

A node *fails* if its condition is not met, its offer is declined, or its row cannot be done in full.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from sim.cards.clause import Term
from sim.cards.vocabulary import Decider

Kind = TypeVar("Kind", bound="Node")


class Node:
    @property
    def children(self) -> tuple["Node | None", ...]:
        return ()

    def find(self, kind: type[Kind]) -> Iterator[Kind]:
        """Itself and all below it that are of this class, from the top down."""
        if isinstance(self, kind):
            yield self
        for child in filter(None, self.children):
            yield from child.find(kind)


@dataclass(frozen=True)
class Seq(Node):
    """Each in turn, whatever comes of the others."""

    steps: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.steps


@dataclass(frozen=True)
class If(Node):
    tests: tuple[Term, ...]  # all must hold
    then: Node
    otherwise: Node | None = None

    @property
    def children(self) -> tuple[Node | None, ...]:
        return self.then, self.otherwise


@dataclass(frozen=True)
class Try(Node):
    """`otherwise` if the attempt fails, and else `then`."""

    attempt: Node
    then: Node | None
    otherwise: Node | None
    in_full: bool = True  # if not, it is enough that the row has a target who meets its conditions

    @property
    def children(self) -> tuple[Node | None, ...]:
        return self.attempt, self.then, self.otherwise


@dataclass(frozen=True)
class May(Node):
    """Offered, if it can be done in full."""

    decider: Decider
    attempt: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.attempt,)


@dataclass(frozen=True)
class Choose(Node):
    """One of the options that can be done in full. If none is taken, each of them fails."""

    decider: Decider
    optional: bool
    options: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.options


@dataclass(frozen=True)
class ForEach(Node):
    """For each target of its first row, in priority, who is then `cible`.

    An offer that opens the body, and that the card's player answers, is made once for them all.
    """

    players: Term
    body: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.body,)
