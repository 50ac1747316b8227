"""The grammar of a cell: words, numbers, brackets and signs, as a tree whose words have no meaning yet."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from experiments.decks.spelling.cells import number, plain
from experiments.decks.spelling.ranges import without_ranges
from experiments.decks.spelling.words import excerpt, word_key
from sim.cards.vocabulary import Operator
from sim.limits import MAX_TERMS
from sim.problems import InputError, Message, fold

# Replaced before folding, which would strip the stroke of ≠ as if it were an accent.
_SYMBOLS = str.maketrans(
    {
        "≠": "!=",
        "≤": "<=",
        "⩽": "<=",
        "≥": ">=",
        "⩾": ">=",
        "≮": ">=",
        "≯": "<=",
        "×": "*",
        "÷": "/",
        ";": ",",
        "_": " ",
    }
)
_SIGNS = {
    "==": "=",
    "<>": "!=",
    "=<": "<=",
    "=>": ">=",
    "&": "et",
    "&&": "et",
    "|": "ou",
    "||": "ou",
    "x": "*",
    "par": "*",
    "per": "*",
    "fois": "*",
}
_TOKEN = re.compile(
    r"[0-9]{1,3}(?: [0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?"
    r"|(?<=[^\W\d])-(?=[^\W\d])|[^\W\d]\w*|[<>=!]{1,2}|&&?|\|\|?|[^\s.:'’]"
)
_LEVELS = {
    fold(sign): operator.level
    for operator in Operator
    if len(operator.takes) == 2 and operator.level
    for sign in operator.spellings
}
_LEVELS[","] = 0
_NEGATIONS = frozenset(Operator.NOT.spellings)
_PREFIXES = frozenset(
    ("moi", "me", "my", "self", "cible", "target", "source", "concerne", "subject", "porteur", "holder")
)
_ARTICLES = frozenset(("le", "la", "les", "l", "de", "du", "des", "d", "un", "une", "the", "of"))
_LONGEST_NAME = 12  # in words
PREFIX = "@"


@dataclass(frozen=True)
class Node:
    """A word and its arguments, a number, a sign and its operands, or a PREFIX, a player and the rest."""

    text: str
    parts: tuple["Node", ...] = ()
    is_sign: bool = False

    @property
    def number(self) -> int | None:
        return number(self.text) if self.text[0].isdigit() and not re.search(r"[^\W\d]", self.text) else None


def tokens_of(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """A name of several words is one token, even if it holds an `et` or a hyphen."""
    line = plain(unicodedata.normalize("NFC", text).translate(_SYMBOLS))
    line = line if "(" in line else re.sub(r"(?<=[0-9]),0{1,2}(?![0-9])", "", line)
    line = without_ranges(line)
    found = [(match[0], match.start(), match.end()) for match in _TOKEN.finditer(line)]
    if len(found) > 4 * MAX_TERMS:
        raise InputError(Message("a cell holds at most {most} words and numbers.", most=MAX_TERMS))
    tokens: list[str] = []
    start, was_unknown = 0, False
    while start < len(found):
        runs = (line[found[start][1] : last[2]] for last in found[start : start + _LONGEST_NAME])
        sizes = [n for n, run in enumerate(runs, 1) if _may_be_a_name(run) and is_known(run)]
        size = max(sizes, default=1)
        token = line[found[start][1] : found[start + size - 1][2]]
        start += size
        if sizes or not _is_word(token):
            tokens.append(token if sizes else _SIGNS.get(token.lower(), token))
        elif was_unknown:
            tokens[-1] += f" {token}"
        elif token.lower() not in _ARTICLES or start == len(found):
            tokens.append(token)
        else:
            continue
        was_unknown = not sizes and _is_word(token)
    return tokens


def _may_be_a_name(run: str) -> bool:
    words = run.lower().split()
    return not re.search(r"[(),+*/<>=]|\s-|-\s|-$|^-", run) and (
        len(words) == 1 or words[-1] not in _ARTICLES
    )


def _is_word(token: str) -> bool:
    return bool(re.search(r"[^\W\d]", token)) and fold(token) not in _LEVELS and token.lower() not in _SIGNS


def parse(tokens: list[str], text: str) -> Node:
    """`text` is for messages."""
    parser = _Parser(tokens[::-1], text)
    tree = parser.expression(0)
    if parser.rest:
        raise parser.error()
    return tree


@dataclass
class _Parser:
    rest: list[str]  # last first
    text: str

    def error(self) -> InputError:
        if self.rest:
            return InputError(
                Message(
                    "“{text}” is not understood from “{word}” on.",
                    text=excerpt(self.text),
                    word=excerpt(self.rest[-1]),
                )
            )
        return InputError(
            Message("“{text}” stops short: a word or a bracket is missing.", text=excerpt(self.text))
        )

    def _next(self) -> str:
        return fold(self.rest[-1]) if self.rest else ""

    def _takes(self, token: str) -> bool:
        return self._next() == token and bool(self.rest.pop())

    def _word_follows(self, after: int = 0) -> bool:
        return len(self.rest) > after and _is_word(self.rest[-1 - after])

    def expression(self, level: int) -> Node:
        """Stops at any sign that binds less tightly than `level`."""
        left, compared = self._operand(level), False
        while (own := _LEVELS.get(self._next(), -1)) >= level:
            if own == Operator.EQUAL.level and compared:
                raise self.error()
            compared = own == Operator.EQUAL.level
            left = Node(fold(self.rest.pop()), (left, self.expression(own + 1)), is_sign=True)
        return left

    def _operand(self, level: int) -> Node:
        inner = max(level, Operator.NOT.level)
        if self._next() in _NEGATIONS and (self._word_follows(1) or self.rest[-2:-1] == ["("]):
            self.rest.pop()
            return Node("non", (self.expression(inner),), is_sign=True)
        if self.rest and word_key(self.rest[-1]) in _PREFIXES and self._word_follows(1):
            return Node(PREFIX, (Node(self.rest.pop()), self.expression(inner)), is_sign=True)
        if self._takes("-"):
            return Node("-", (self._operand(Operator.NEGATE.level),), is_sign=True)
        if self._takes("+"):
            return self._operand(level)
        if self._takes("("):
            return self._closed(self.expression(0))
        if not self._word_follows() and not self._next()[:1].isdigit():
            raise self.error()
        word = self.rest.pop()
        if _is_word(word) and self._takes("("):
            parts = [] if self._next() == ")" else [self.expression(1)]
            while self._takes(","):
                parts.append(self.expression(1))
            return self._closed(Node(word, tuple(parts)))
        return Node(
            word, (self._operand(Operator.NEGATE.level),) if _is_word(word) and self._word_follows() else ()
        )

    def _closed(self, node: Node) -> Node:
        if not self._takes(")"):
            raise self.error()
        return node
