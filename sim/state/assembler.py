"""Turns a deck's expressions into the instructions that sim/hooks/evaluate.py runs."""

from typing import Any

import numpy as np

from sim.cards.clause import TARGET, Term, constant, listed, term
from sim.cards.model import Deck
from sim.cards.vocabulary import (
    Action,
    Blow,
    CardType,
    Leaf,
    Operator,
    Piece,
    Quantity,
    Sort,
    Target,
    Where,
    Word,
    Zone,
)
from sim.limits import ALL_KINDS, MAX_CODE, MAX_MARKER_NAMES
from sim.problems import InputError, Message, fold
from sim.state.codes import Code
from sim.state.rules import Instruction

_CODES = {
    Quantity: Code.QUANTITY,
    Operator: Code.OPERATOR,
    Target: Code.TARGET,
    Where: Code.WHERE,
    Zone: Code.ZONE,
}
_LOOKED_UP: dict[Word, Quantity] = {Piece.NAMED: Quantity.NAMED_KIND, Piece.SAME: Quantity.SAME_KIND}


class Assembler:
    def __init__(self, deck: Deck, symbols: list[str]) -> None:
        self.deck, self._symbols = deck, symbols
        self._code: list[tuple[int, int, int, int]] = [(Code.END, 0, 0, 0)]  # so that no address is 0
        self._addresses: dict[Term, int] = {}
        self._markers: list[str] = []

    def instructions(self) -> Any:
        if len(self._code) > MAX_CODE or len(self._markers) > MAX_MARKER_NAMES:
            problem = Message(
                "A deck has at most {names} names of markers, and {words} words in its different cells.",
                names=MAX_MARKER_NAMES,
                words=MAX_CODE // 2,
            )
            raise InputError(problem)
        return np.array(self._code, Instruction.dtype)

    def address(self, expression: Term | None) -> int:
        if expression and expression not in self._addresses:
            self._addresses[expression] = min(len(self._code), MAX_CODE)
            self._emit(expression)
            self._code.append((Code.END, 0, 1, 0))
        return self._addresses[expression] if expression else 0

    def kinds(self, things: Term | None) -> int:
        """The mask of the Actions and Blows that are listed."""
        if things and things.word is Operator.EXCEPT:
            return self.kinds(things[0]) & ~self.kinds(things[1])
        if things and things.word is Operator.UNION:
            return self.kinds(things[0]) | self.kinds(things[1])
        if things and things.word is Leaf.ACTION:
            ids = self.deck.action_ids
            return 1 << ids.index(fold(str(things.value))) if fold(str(things.value)) in ids else 0
        if things and things.word in (Piece.ANY_ACTION, Piece.NAMED):
            return ALL_KINDS
        return 1 << things.word if things and isinstance(things.word, Action | Blow) else 0

    def marker(self, name: Term | None) -> int:
        """From 1; 0 for no name."""
        if name and fold(str(name.value)) not in self._markers:
            self._markers.append(fold(str(name.value)))
        return self._markers.index(fold(str(name.value))) + 1 if name else 0

    def _push(self, number: int) -> None:
        self._code.append((Code.PUSH, 0, 0, number))

    def _emit(self, expression: Term | None) -> None:
        word = expression and expression.word
        if expression is None or word is Leaf.NUMBER or word is Leaf.LAST_TURN:
            self._push(int(word is Leaf.LAST_TURN) or constant(expression) or 0)
        elif word is Leaf.MARKER:
            self._push(self.marker(expression))
        elif word is Leaf.PLACE:
            self._emit(self._place(fold(str(expression.value))))
        elif expression.word in _LOOKED_UP:
            self._code.append((Code.QUANTITY, _LOOKED_UP[expression.word], 0, 0))
        elif expression.sort is Sort.THINGS and not any(
            thing.word in _LOOKED_UP for thing in listed(expression)
        ):
            self._push(self.kinds(expression))
        elif expression.word.takes and expression.word.takes[0].each:
            self._loop(expression)
        else:
            is_own_die = word is Quantity.DIE and expression[0].word not in (
                TARGET.word,
                Target.GIVEN,
                Target.IT,
            )
            args = () if expression.word.pick is not None or is_own_die else expression.args
            for arg in args:
                self._emit(arg)
            self._code.append((_CODES[type(expression.word)], expression.word, len(args), 0))

    def _loop(self, expression: Term) -> None:
        self._emit(expression[1])
        opening = len(self._code)
        self._code.append((Code.OPEN_LOOP, 0, 1, 0))
        self._emit(expression[0])
        self._code.append((Code.KEEP_BEST, expression.word, 1, 0))
        self._code[opening] = (Code.OPEN_LOOP, 0, 1, len(self._code))
        self._code.append((Code.NEXT_PLAYER, 0, 0, opening + 1))

    def _place(self, name: str) -> Term:
        for number, card in enumerate(self.deck.cards):
            if card.type is CardType.PLACE and card.id == name:
                return term(Where.NAMED, number)
        return (
            term(Where.BEARING, self._symbols.index(name)) if name in self._symbols else term(Where.NAMED, -1)
        )
