"""What the phrases for counts and comparisons ask of a Speaker, which in turn calls them."""

from typing import Protocol

from sim.cards.ability import Do
from sim.cards.clause import Term
from sim.cards.vocabulary import Word


class Voice(Protocol):
    @property
    def row(self) -> Do: ...

    @property
    def subject(self) -> Term | None: ...

    @property
    def mentioned(self) -> set[Word]: ...

    def is_you(self, players: Term | None) -> bool: ...

    def say(self, expression: Term | None) -> str: ...

    def one_of(self, players: Term) -> str: ...

    def zone(self, zone: Term, into: bool) -> str: ...

    def condition(self, test: Term) -> str: ...
