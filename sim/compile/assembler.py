"""Turns a deck's expressions into the instructions that sim/formulas/evaluate.py runs."""

from typing import Any, NamedTuple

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
from sim.limits import ALL_KINDS, MAX_CODE, MAX_MARKER_NAMES, SEATS
from sim.problems import InputError, Message, fold
from sim.state.codes import Code, Register
from sim.state.rules import Instruction

_CODES = {
    Quantity: Code.QUANTITY,
    Operator: Code.OPERATOR,
    Target: Code.TARGET,
    Where: Code.WHERE,
    Zone: Code.ZONE,
}
_LOOKED_UP: dict[Word, Quantity] = {Piece.NAMED: Quantity.NAMED_KIND, Piece.SAME: Quantity.SAME_KIND}
_IS_LAST = 2  # among the fields of an Instruction


class _Argument(NamedTuple):
    register: int = Register.ZERO
    number: int = 0


def _instruction(code: Code, word: int, result: int, *arguments: _Argument) -> list[Any]:
    """The fields of an Instruction."""
    return [code, word, False, result, *zip(*arguments, *[_Argument()] * (3 - len(arguments)), strict=True)]


def _ranks(expression: Term) -> bool:
    return bool(expression.word.takes) and expression.word.takes[0].each


class Assembler:
    def __init__(self, deck: Deck, symbols: list[str]) -> None:
        self.deck, self._symbols = deck, symbols
        self._code = [_instruction(Code.COPY, 0, Register.FREE)]  # so that no address is 0
        self._addresses: dict[Term, int] = {}
        self._markers: list[str] = []
        self._scores: dict[Term, int] = {}  # by measure, its first Register in the cell at hand

    def instructions(self) -> Any:
        if len(self._code) > MAX_CODE or len(self._markers) > MAX_MARKER_NAMES:
            problem = Message(
                "A deck has at most {names} names of markers, and {words} words in its different cells.",
                names=MAX_MARKER_NAMES,
                words=MAX_CODE // 2,
            )
            raise InputError(problem)
        return np.array(list(map(tuple, self._code)), Instruction.dtype)

    def address(self, expression: Term | None) -> int:
        if expression and expression not in self._addresses:
            self._addresses[expression] = min(len(self._code), MAX_CODE)
            self._scores = {}
            for part in expression.walk():
                if _ranks(part) and part[0] not in self._scores:
                    self._score_everyone(part[0])
            if (whole := self._emit(expression, Register.FREE)).register != Register.FREE:
                self._add(Code.COPY, 0, Register.FREE, whole)
            self._code[-1][_IS_LAST] = True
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

    def _add(self, code: Code, word: int, result: int, *arguments: _Argument) -> _Argument:
        self._code.append(_instruction(code, word, result, *arguments))
        return _Argument(result)

    def _emit(self, expression: Term | None, free: int) -> _Argument:
        """Adds the instructions that it needs, which write no register below `free`. Says where it is."""
        word = expression and expression.word
        if expression is None or word is Leaf.NUMBER or word is Leaf.LAST_TURN:
            return _Argument(number=int(word is Leaf.LAST_TURN) or constant(expression) or 0)
        if word is Leaf.MARKER:
            return _Argument(number=self.marker(expression))
        if word is Leaf.PLACE:
            return self._emit(self._place(fold(str(expression.value))), free)
        if expression.word in _LOOKED_UP:
            return self._add(Code.QUANTITY, _LOOKED_UP[expression.word], free)
        if expression.sort is Sort.THINGS and not any(
            thing.word in _LOOKED_UP for thing in listed(expression)
        ):
            return _Argument(number=self.kinds(expression))
        if isinstance(word, Target) and word.name in Register.__members__:
            return _Argument(Register[word.name])
        if _ranks(expression):
            scores = _Argument(number=self._scores[expression[0]])
            return self._add(Code.BEST, expression.word, free, self._emit(expression[1], free), scores)
        is_own_die = word is Quantity.DIE and expression[0].word not in (TARGET.word, Target.GIVEN, Target.IT)
        args = () if expression.word.pick is not None or is_own_die else expression.args
        arguments = [self._emit(arg, free + place) for place, arg in enumerate(args)]
        return self._add(_CODES[type(expression.word)], expression.word, free, *arguments)

    def _score_everyone(self, measure: Term) -> None:
        """Before the rest of the cell. A score depends on no other loop's player, so loops never nest."""
        self._add(Code.FIRST_PLAYER, 0, Register.IT)
        start, scores = len(self._code), Register.SCORES + SEATS * len(self._scores)
        score = self._emit(measure, Register.FREE)
        self._add(Code.NEXT_PLAYER, 0, Register.IT, score, _Argument(number=scores), _Argument(number=start))
        self._scores[measure] = scores

    def _place(self, name: str) -> Term:
        for number, card in enumerate(self.deck.cards):
            if card.type is CardType.PLACE and card.id == name:
                return term(Where.NAMED, number)
        return (
            term(Where.BEARING, self._symbols.index(name)) if name in self._symbols else term(Where.NAMED, -1)
        )
