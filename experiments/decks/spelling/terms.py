"""Gives the words of a cell their meaning, from the sort of thing that the cell must hold.

`voisins` is a number in `voisins = 0` and players under `cible`. Each function raises InputError with a
message that lacks only its place.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from experiments.decks.spelling import words
from experiments.decks.spelling.ambiguity import check_group, check_kinds
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.syntax import PREFIX, Node, parse, tokens_of
from experiments.decks.spelling.words import excerpt, meanings_of, spell, word_key
from sim.cards.clause import Term, mentions, number, term
from sim.cards.vocabulary import (
    Action,
    Default,
    Leaf,
    Manner,
    Operation,
    Operator,
    Param,
    Piece,
    Quantity,
    Sort,
    Target,
    When,
    Where,
    Word,
    Zone,
)
from sim.problems import InputError, Message, nearest, unknown_word

T = TypeVar("T")

_NUMBERS = [*(q for q in Quantity if q.sort is Sort.NUMBER), *(o for o in Operator if not o.level)]
_TRUTHS = [q for q in Quantity if q.sort is Sort.TRUTH]
# The words that each sort may be written with: its own first, then those that can stand for it.
_WORDS: dict[Sort, Sequence[Word]] = {
    Sort.NUMBER: [*_NUMBERS, *_TRUTHS, *Target, *Where],
    Sort.TRUTH: [*_TRUTHS, *Target, *Where, *_NUMBERS],
    Sort.PLAYERS: [*Target, *Where],
    Sort.PLACES: [*Where, *Target],
    Sort.ZONE: [*Zone, *Target, *Where],
    Sort.AGO: [Leaf.LAST_TURN],
}
_EXTREME: dict[Word, Word] = {Target.NEAREST: Target.LEAST, Target.FARTHEST: Target.MOST}
_BETWEEN = (Quantity.DISTANCE, Quantity.STEPS, Quantity.DIAGONAL)
_SETS = (Sort.PLAYERS, Sort.PLACES)
_JOINS = {"sauf": Operator.EXCEPT, "parmi": Operator.AMONG, "-": Operator.EXCEPT} | dict.fromkeys(
    ("et", "ou", "+", ","), Operator.UNION
)


@dataclass(frozen=True)
class Reader:
    """Reads cells for a deck that has these Actions of its own, and these Lieux and Anathèmes."""

    actions: Sequence[str] = ()
    places: Sequence[str] = ()

    @cached_property
    def _names(self) -> Mapping[Sort, Mapping[str, str]]:
        return {
            Sort.THINGS: {word_key(name) + end: name for name in self.actions for end in ("s", "")},
            Sort.PLACES: {word_key(name): name for name in self.places},
        }

    def _tree(self, text: str, without: Callable[[str], object] = lambda _: False) -> Node | None:
        def is_known(run: str) -> bool:
            return bool(meanings_of(run)) or any(word_key(run) in names for names in self._names.values())

        tokens = [token for token in tokens_of(text, is_known) if not without(token)]
        return parse(tokens, text) if tokens else None

    def read(self, text: str, sort: Sort, accepted: Sequence[Word] = ()) -> Term:
        if sort is Sort.NUMBER and (whole := find_number(text)) is not None:
            return number(whole)
        tree = self._tree(text)
        if tree is None or (sort is Sort.NUMBER and not any(c.isalpha() or c in "(*/" for c in text)):
            raise InputError(Message("“{text}” is not a whole number.", text=excerpt(text)))
        found = _Meaning(self._names).of(tree, sort, accepted)
        if sort in (Sort.PLAYERS, Sort.ZONE):
            check_group(text, tree, found)
        return found

    def conditions(self, text: str) -> tuple[Term, ...]:
        def parts(test: Term) -> tuple[Term, ...]:
            return (*parts(test[0]), *parts(test[1])) if test.word is Operator.AND else (test,)

        return parts(self.read(text, Sort.TRUTH))

    def moment(self, text: str) -> Term:
        return _Meaning(self._names).call(self._tree(text) or Node(text), list(When))

    def what(self, text: str, operation: Operation) -> tuple[Term | None, Manner]:
        """Column `quoi`, whose words depend on the operation."""
        accepted = operation.accepted
        manners = [word for word in accepted if isinstance(word, Manner)]
        found: list[Word] = []

        def is_aside(token: str) -> bool:
            found.extend(word for word in meanings_of(token) if word in manners)
            is_hand = Zone.HAND in meanings_of(token) and operation in (Operation.SHOW, Operation.LOOK)
            return is_hand or any(word in manners for word in meanings_of(token))

        if operation is Operation.MARK:
            is_own = not text or Piece.THIS in meanings_of(text)
            named = Term(Leaf.MARKER, value=" ".join(text.replace("_", " ").split()))
            return None if is_own else named, Manner.USUAL
        tree, verb = self._tree(text, is_aside), spell(operation)
        things = [word for word in accepted if word not in manners]
        if tree and not things:
            raise InputError(
                Message("“{word}” takes nothing more: remove “{text}”.", word=verb, text=excerpt(text))
            )
        if not tree and operation.needs_what and operation is not Operation.CANCEL:
            raise InputError(
                Message("“{word}” needs one of: {choices}.", word=verb, choices=[*map(spell, things)])
            )
        if tree and operation.route:
            check_kinds(tree)
        what = _Meaning(self._names, after=verb).of(tree, Sort.THINGS, things) if tree else None
        return what, Manner[found[0].name] if found else Manner.USUAL


@dataclass(frozen=True)
class _Meaning:
    names: Mapping[Sort, Mapping[str, str]]
    whose: Term | None = None  # after a prefix, as in `cible pv <= 2`
    after: str = field(default="")  # the word whose argument is being read

    def of(self, node: Node, sort: Sort, accepted: Sequence[Word] = ()) -> Term:
        if node.text == PREFIX:
            return replace(self, whose=self.of(node.parts[0], Sort.PLAYERS)).of(node.parts[1], sort, accepted)
        if (parity := _parity(node)) and sort in (Sort.NUMBER, Sort.TRUTH):
            return self.of(parity, sort)
        if node.is_sign:
            return self._joined(node, sort, accepted)
        if node.number is not None and sort is Sort.NUMBER:
            return number(node.number)
        if sort is Sort.MARKER and not node.parts:
            return Term(Leaf.MARKER, value=node.text)
        if sort is Sort.THINGS:
            name = self.names[sort].get(word_key(node.text))
            if name and Action.DODGE in accepted and not node.parts:
                return Term(Leaf.ACTION, value=name)
            return self.call(node, accepted)
        place = self.names[Sort.PLACES].get(word_key(node.text))
        if (
            place
            and not node.parts
            and not any(word in _WORDS.get(sort, ()) for word in meanings_of(node.text))
        ):
            return _standing_for(Term(Leaf.PLACE, value=place), sort, node)
        found = self.call(node, _WORDS.get(sort, ()))
        return _standing_for(_of_places(found) if sort in (Sort.PLACES, Sort.ZONE) else found, sort, node)

    def call(self, node: Node, offered: Sequence[Word]) -> Term:
        """The first of the words offered that is spelt so and takes these arguments."""
        fitting = [word for word in offered if word in meanings_of(node.text) and not node.is_sign]
        if not fitting:
            raise InputError(self._unknown(node, offered))
        return _first(lambda word: self._with_arguments(node, word), fitting)

    def _unknown(self, node: Node, offered: Sequence[Word]) -> Message:
        shown = [word for word in offered if words.is_offered(word)]
        own = list(self.names[Sort.THINGS].values()) if Action.DODGE in offered else []
        choices = list(dict.fromkeys([*map(spell, shown), *own]))
        if meanings_of(node.text) and self.after:
            return Message(
                "“{text}” does not go with “{word}”. Choose from: {choices}.",
                text=excerpt(node.text),
                word=self.after,
                choices=choices,
            )
        guess = nearest(node.text, [*own, *(spelling for word in shown for spelling in word.spellings[:2])])
        return unknown_word(excerpt(node.text), [guess] if guess else choices)

    def _with_arguments(self, node: Node, word: Word) -> Term:
        inner = replace(self, after=node.text)
        if node.parts and not word.takes:
            raise InputError(
                Message(
                    "“{word}” takes nothing more: remove “{text}”.",
                    word=node.text,
                    text=excerpt(node.parts[0].text),
                )
            )
        if word is Operator.COUNT and len(node.parts) == 1:
            return term(word, inner._set(node.parts[0]))
        args: list[Term | None] = [None] * len(word.takes)
        for part in node.parts:
            if word in (Quantity.HOLDS, Quantity.PLAYED):
                check_kinds(part)
            free = [n for n, param in enumerate(word.takes) if not args[n] or param.sort is Sort.THINGS]
            if word is Quantity.MARKERS and not meanings_of(part.text):
                free.reverse()
            if not free:
                raise InputError(
                    Message(
                        "“{word}” takes nothing more: remove “{text}”.",
                        word=node.text,
                        text=excerpt(part.text),
                    )
                )
            index, arg = _first(lambda n, part=part: (n, inner._argument(part, word, word.takes[n])), free)
            args[index] = term(Operator.UNION, args[index], arg) if args[index] else arg
        for index, param in enumerate(word.takes):
            if not args[index] and param.default is Default.REQUIRED:
                choices = [*map(spell, word.accepted or _WORDS[param.sort][:3])]
                raise InputError(
                    Message("“{word}” needs one of: {choices}.", word=node.text, choices=choices)
                )
            if not args[index] and param.default is Default.WHOSE and self.whose:
                args[index] = _standing_for(self.whose, param.sort, node)
        if word is Quantity.MARKERS and self.whose and not args[0]:
            args[0] = term(Zone.FRONT, self.whose)
        if word in _EXTREME and (start := args[0]) and start.word in (Target.ON, Target.SPIRIT):
            places = start[0] if start.word is Target.ON else term(Where.OF, start)
            return Term(_EXTREME[word], (Term(Quantity.STEPS, (None, places)), None))
        is_a_place = (
            word is Where.OF
            and args[0]
            and args[0].word is Target.ON
            and word_key(node.parts[0].text) not in ("sur", "on")
        )
        return args[0][0] if is_a_place and args[0] else Term(word, tuple(args))

    def _argument(self, node: Node, word: Word, param: Param) -> Term:
        if param.each:
            return replace(self, whose=None).of(node, param.sort, word.accepted).map(_from_each)
        return self.of(node, param.sort, word.accepted)

    def _set(self, node: Node) -> Term:
        found = self.of(node, Sort.PLAYERS)
        is_places = found.word is Target.ON and Target.ON not in meanings_of(node.text)
        return _counted(found[0]) if is_places else found

    def _joined(self, node: Node, sort: Sort, accepted: Sequence[Word]) -> Term:
        sign = next(
            (
                word.spellings[0]
                for word in meanings_of(node.text)
                if isinstance(word, Operator) and word.level
            ),
            node.text,
        )
        if sort is Sort.ZONE:
            return _standing_for(self._set(node), sort, node)
        if sort in (*_SETS, Sort.THINGS) and sign in _JOINS and len(node.parts) == 2:
            return term(_JOINS[sign], *(self.of(part, sort, accepted) for part in node.parts))
        if sort not in (Sort.NUMBER, Sort.TRUTH) or sign == ",":
            raise InputError(Message("“{sign}” has no meaning here.", sign=node.text))
        if sign in ("sauf", "parmi"):
            return _standing_for(self._set(node), sort, node)
        operator = next(o for o in Operator if sign in o.spellings and len(o.takes) == len(node.parts))
        if operator is Operator.IN or operator.opposite:
            return self._compared(node, operator)
        found = term(
            operator,
            *(self.of(part, param.sort) for part, param in zip(node.parts, operator.takes, strict=True)),
        )
        return _denied(found[0]) if operator is Operator.NOT else _standing_for(found, sort, node)

    def _compared(self, node: Node, operator: Operator) -> Term:
        left, right = node.parts
        equates = operator in (Operator.EQUAL, Operator.DIFFERENT)
        if operator is Operator.IN or (equates and all(map(self._is_set, node.parts))):
            members = self._set(left)
            found = term(Operator.IN, members, self.of(right, members.sort))
            return _denied(found) if operator is Operator.DIFFERENT else found
        measured = self.of(left, Sort.NUMBER)
        if measured.sort is not Sort.TRUTH:
            return term(operator, measured, self.of(right, Sort.NUMBER))
        wanted = None if right.parts else words.YES_NO.find(right.text)
        if wanted is None or not equates:
            raise InputError(
                Message("“{word}” is true or false: write it alone, or after “not”.", word=left.text)
            )
        return measured if wanted == (operator is Operator.EQUAL) else _denied(measured)

    def _is_set(self, node: Node) -> bool:
        try:
            return self.of(node, Sort.NUMBER).word is Operator.COUNT and Operator.COUNT not in meanings_of(
                node.text
            )
        except InputError:
            return False


def _parity(node: Node) -> Node | None:
    """`dé pair` and `dé = pair`, as `pair(dé)`."""
    last = node.parts[-1] if node.parts else None
    if not last or last.parts or not {Operator.EVEN, Operator.ODD} & {*meanings_of(last.text)}:
        return None
    if node.is_sign:
        return Node(last.text, node.parts[:1]) if node.text == "=" else None
    return Node(last.text, (replace(node, parts=node.parts[:-1]),))


def _first(attempt: Callable[..., T], tried: Iterable[object]) -> T:
    """The first attempt that succeeds, or else the first error."""
    errors = []
    for one in tried:
        try:
            return attempt(one)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _counted(found: Term) -> Term:
    """To count Lieux is to count the players on them, but for those that may hide the Esprit."""
    return (
        term(Target.ON, found)
        if found.sort is Sort.PLACES and not mentions(found, Where.CANDIDATES)
        else found
    )


def _from_each(part: Term) -> Term:
    """Among players, `distance(repaire)` is that of each of them, and not that of `moi`."""
    is_one_sided = part.word in _BETWEEN and part.arg(0) and not part.arg(1)
    return replace(part, args=(None, part[0])) if is_one_sided else part


def _of_places(found: Term) -> Term:
    """Where Lieux are wanted, `choisi(adjacents)` and `au_hasard` pick a Lieu, and not a player."""
    picks = {Target.CHOSEN: Where.CHOSEN, Target.RANDOM: Where.RANDOM}
    among = found.arg(0)
    if found.word in picks and among and among.word is Target.ON and among[0].word is not Where.ALL:
        return term(picks[found.word], among[0])  # type: ignore[index]
    return found


def _denied(test: Term) -> Term:
    if isinstance(test.word, Operator) and test.word.opposite:
        return replace(test, word=Operator[test.word.opposite])
    return test[0] if test.word is Operator.NOT else term(Operator.NOT, test)


def _standing_for(found: Term, sort: Sort, node: Node) -> Term:
    """Players stand for their number, their Lieux or their hands, and Lieux for whoever is on them."""
    if found.sort is sort or (found.sort, sort) == (Sort.TRUTH, Sort.NUMBER):
        return found
    if found.sort not in _SETS:
        raise InputError(
            Message("“{word}” must be compared with a number, as in “{word} >= 2”.", word=node.text)
        )
    if sort in (Sort.NUMBER, Sort.TRUTH):
        size = term(Operator.COUNT, _counted(found))
        return size if sort is Sort.NUMBER else term(Operator.ABOVE, size, 0)
    if sort is Sort.ZONE:
        return term(Zone.HAND if found.sort is Sort.PLAYERS else Zone.PLACE, found)
    if sort not in _SETS:
        raise InputError(Message("“{sign}” has no meaning here.", sign=node.text))
    return term(Where.OF if sort is Sort.PLACES else Target.ON, found)
