"""One row of a card, and the expressions in its cells, as plain values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sim.cards.vocabulary import (
    Decider,
    Duration,
    Leaf,
    Link,
    Manner,
    Operation,
    Operator,
    Period,
    Piece,
    Quantity,
    Sort,
    Target,
    When,
    Word,
    Zone,
)


@dataclass(frozen=True)
class Term:
    """A word and its arguments, in the order of `word.takes`; None is one left out. A Leaf has a `value`."""

    word: Word
    args: tuple["Term | None", ...] = ()
    value: int | str | None = None

    @property
    def sort(self) -> Sort:
        if self.word.sort is None and isinstance(self.word, Operator):
            return self[0].sort
        return self.word.sort or Sort.THINGS

    def arg(self, index: int) -> "Term | None":
        return self.args[index] if index < len(self.args) else None

    def __getitem__(self, index: int) -> "Term":
        """An argument that is never left out."""
        found = self.args[index]
        assert found is not None
        return found

    def walk(self) -> Iterator["Term"]:
        """Every term inside it, and then itself."""
        for arg in filter(None, self.args):
            yield from arg.walk()
        yield self

    @cached_property
    def words(self) -> frozenset[Word]:
        return frozenset(part.word for part in self.walk())

    def map(self, change: Callable[["Term"], "Term"]) -> "Term":
        """With every term changed, from the inside out."""
        return change(replace(self, args=tuple(arg and arg.map(change) for arg in self.args)))


def term(word: Word, *args: "Term | Word | int | None") -> Term:
    def made(arg: Term | Word | int | None) -> Term | None:
        return Term(arg) if isinstance(arg, Word) else number(arg) if isinstance(arg, int) else arg

    return Term(word, tuple(map(made, args)))


def number(value: int) -> Term:
    return Term(Leaf.NUMBER, value=value)


def constant(value: Term | None) -> int | None:
    """The number, if the expression is nothing else."""
    return int(value.value or 0) if value and value.word is Leaf.NUMBER else None


def mentions(expression: Term | None, *words: Word) -> bool:
    return expression is not None and not expression.words.isdisjoint(words)


def listed(things: Term | None) -> list[Term]:
    """The items of `Tir + Roulette`, without those after a `sauf`."""
    if things and things.word in (Operator.UNION, Operator.EXCEPT):
        return listed(things[0]) + listed(things[1]) * (things.word is Operator.UNION)
    return [things] if things else []


def is_loss(value: Term | None) -> bool:
    """Whether a signed value is written as a loss: `-2`, `-dé`, `-2 * marqueurs`, `-1 - marqueurs`."""
    if value is None or value.word is Leaf.NUMBER:
        return (constant(value) or 0) < 0
    if value.word in (Operator.MULTIPLY, Operator.DIVIDE):
        return is_loss(value[0]) != is_loss(value[1])
    if value.word in (Operator.SUBTRACT, Operator.IF, Operator.MAX):
        return is_loss(value[value.word is Operator.IF])
    return value.word is Operator.NEGATE


def is_secret(expression: Term) -> bool:
    def hides(part: Term) -> bool:
        if part.word is Quantity.CARDS:
            return part.arg(1) is not None and not mentions(part.arg(0), Zone.DISCARDS, Zone.LAST_DISCARD)
        by_kind = part.word is Quantity.HAND and part.arg(1) is not None
        return by_kind or part.word in (Quantity.DIE, Quantity.SECOND_DIE, Quantity.HOLDS)

    return any(map(hides, expression.walk()))


ME, TARGET = Term(Target.ME), Term(Target.TARGET)


@dataclass(frozen=True)
class Clause:
    """One row of the table. In a Card, it has been through `meaning.complete`."""

    operation: Operation
    when: Term = Term(When.NOW)
    conditions: tuple[Term, ...] = ()  # all must hold
    target: Term | None = None
    what: Term | None = None
    manner: Manner = Manner.USUAL
    value: Term | None = None
    origin: Term | None = None
    destination: Term | None = None
    duration: Duration = Duration.INSTANT
    turns: int = 0
    limit: int = 0
    period: Period = Period.UNLIMITED
    pooled: bool = False  # the limit counts the uses of all the card's pooled rows, by any player
    link: Link = Link.NONE
    optional: bool = False
    decider: Decider = Decider.UNSAID

    @property
    def moment(self) -> When:
        assert isinstance(self.when.word, When)
        return self.when.word

    @property
    def thing(self) -> Word | None:
        """The first word of `what`."""
        return listed(self.what)[0].word if self.what else None

    @property
    def family(self) -> Piece:
        """What an operation with a route moves."""
        thing = self.thing
        return thing if isinstance(thing, Piece) and thing is not Piece.NAMED else Piece.ANY_ACTION

    @property
    def expressions(self) -> list[Term]:
        cells = (
            self.when,
            *self.conditions,
            self.target,
            self.what,
            self.value,
            self.origin,
            self.destination,
        )
        return [cell for cell in cells if cell]

    def map(self, change: Callable[[Term], Term]) -> "Clause":
        """With `Term.map` on the cells that may speak of players."""
        cells = {name: getattr(self, name) for name in ("when", "target", "value", "origin", "destination")}
        changed = {name: cell and cell.map(change) for name, cell in cells.items()}
        return replace(self, conditions=tuple(test.map(change) for test in self.conditions), **changed)

    @cached_property
    def _words(self) -> frozenset[Word]:
        return frozenset(word for expression in self.expressions for word in expression.words)

    def uses(self, *words: Word) -> bool:
        return not self._words.isdisjoint(words)
