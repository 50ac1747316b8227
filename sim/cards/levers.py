"""A card's numbers as settings. All that reads or rewrites a number in a clause is here.

A key is `card.<id>.<clause, from 1>.<number>`. A key names the same number once the card has been changed,
so applying settings twice is applying them once.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any

from sim.cards.bonuses import with_bonuses
from sim.cards.clause import ME, TARGET, Clause, Term, constant, number, term
from sim.cards.meaning import complete
from sim.cards.model import Card, Deck
from sim.cards.refusals import ClauseError
from sim.cards.vocabulary import Duration, Leaf, Link, Operator, Period, Quantity, Target, When, Word
from sim.limits import MAX_COMPARED, MAX_VALUE
from sim.problems import InputError, Message, at

BLANK = "blank"  # card.<id>.blank: the card is dealt and does nothing
_THRESHOLDS = {"min_hp": Operator.AT_LEAST, "max_hp": Operator.AT_MOST}
_MEASURED: dict[Word, Message] = {
    Quantity.HP: Message("PV in its condition"),
    Quantity.HAND: Message("cards in hand in its condition"),
    Quantity.POINTS: Message("points in its condition"),
    Target.NEIGHBOURS: Message("rivals in range in its condition"),
    Quantity.TURN: Message("turn in its condition"),
    Quantity.DIE: Message("die roll in its condition"),
    Quantity.MARKERS: Message("markers in its condition"),
}
_MOMENTS = {When.FURY: "Furie", When.BLESSING: "Bénédiction"}


@dataclass(frozen=True)
class Lever:
    key: str
    card: Card
    clause: int  # its index on the card
    kind: str  # value, duration, limit, min_hp, max_hp, if_<quantity> for another threshold, or as in value2
    value: int | None  # None if unset
    bounds: tuple[int, int]
    name: Message

    @property
    def optional(self) -> bool:
        """Whether it may be unset."""
        return self.value is None or self.kind in ("limit", *_THRESHOLDS)

    @property
    def helps(self) -> bool:
        """Whether its clause is good for those whom it reaches."""
        return self.card.rows[self.clause].worth > 0


@lru_cache(maxsize=16)
def card_keys(deck: Deck) -> tuple[str, ...]:
    """`card.<id>` for each card. Cards of two types that share a name are told apart by their type."""
    ids = Counter(card.id for card in deck.cards)
    return tuple(f"card.{c.id}" if ids[c.id] == 1 else f"card.{c.id}.{c.type.value}" for c in deck.cards)


@lru_cache(maxsize=16)
def levers_of(deck: Deck) -> dict[str, Lever]:
    cards = zip(deck.cards, card_keys(deck), strict=True)
    return {lever.key: lever for card, key in cards for lever in _card_levers(card, key)}


def with_levers(deck: Deck, settings: Mapping[str, Any]) -> Deck:
    """The deck as these settings print it. Keys that are not a card's are passed over."""
    own = tuple(sorted((key, value) for key, value in settings.items() if key.startswith("card.")))
    return _rewritten(deck, own) if own else deck


@lru_cache(maxsize=256)
def _rewritten(deck: Deck, settings: tuple[tuple[str, Any], ...]) -> Deck:
    given, cards = dict(settings), []
    for card, prefix in zip(deck.cards, card_keys(deck), strict=True):
        if given.get(f"{prefix}.{BLANK}"):
            card = replace(card, clauses=(), text="", plays_as="", from_text=False, approximation="")
        for lever in _card_levers(card, prefix) if any(key.startswith(prefix) for key in given) else ():
            if (value := given.get(lever.key, lever.value)) != lever.value:
                try:
                    card = replace(card, clauses=_set(card, lever.clause, lever.kind, value), from_text=False)
                except ClauseError as error:
                    raise InputError(at(lever.key, error.message)) from None
        cards.append(with_bonuses(card, prefix, given))
    return replace(deck, cards=tuple(cards))


def _card_levers(card: Card, prefix: str) -> Iterator[Lever]:
    moments = [clause.moment for clause in card.clauses]
    for index, clause in enumerate(card.clauses):
        where: object = card.name
        if clause.moment in _MOMENTS and moments.count(clause.moment) == 1:
            where = [card.name, _MOMENTS[clause.moment]]
        elif len(card.clauses) > 1:
            where = Message("{card}, clause {number}", card=card.name, number=index + 1)
        for kind, value, bounds, what in _numbers(card, index):
            name = Message("{card} ({number})", card=where, number=what)
            yield Lever(f"{prefix}.{index + 1}.{kind}", card, index, kind, value, bounds, name)


def _numbers(card: Card, index: int) -> Iterator[tuple[str, int | None, tuple[int, int], Message]]:
    """Those that the clause has, and those that the language lets it gain."""
    clause, row = card.clauses[index], card.rows[index]

    def takes(kind: str, value: int) -> bool:
        try:
            _set(card, index, kind, value)
        except ClauseError:
            return False
        return True

    if constant(clause.value) is not None and clause.operation.unit != "rows" and takes("value", 2):
        lowest = next(value for value in (-MAX_VALUE, 0, 1) if takes("value", value))
        yield "value", constant(clause.value), (lowest, MAX_VALUE), Message("value")
    if clause.duration is not Duration.INSTANT and takes("duration", 2):
        turns = clause.turns if clause.duration is Duration.TURNS else None
        yield "duration", turns, (1, MAX_VALUE), Message("turns that it lasts")
    is_pooled_above = clause.pooled and any(above.pooled for above in card.clauses[:index])
    if takes("limit", 1) and takes("limit", 2) and not is_pooled_above:
        each = {Period.TURN: Message("uses a turn"), Period.ROUND: Message("uses a round of the table")}
        uses = each.get(clause.period, Message("uses a game"))
        yield "limit", clause.limit or None, (1, MAX_VALUE), uses
        if clause.period in each:
            yield "game_limit", None, (1, MAX_VALUE), Message("uses a game instead")
    found = {kind: clause.conditions[place] for kind, place in _thresholds(clause).items()}
    # A condition that is added would become what an `alors` or a `sinon` below it follows.
    below = card.rows[index + 1 : index + 2]
    is_followed = any(
        not other.is_head and other.clause.link in (Link.IF_SO, Link.OTHERWISE) for other in below
    )
    may_gain = not is_followed or row.starts_step or clause.optional or bool(clause.conditions)
    for kind, what in (
        ("min_hp", Message("only from so many PV")),
        ("max_hp", Message("only up to so many PV")),
    ):
        if test := found.pop(kind, None):
            yield kind, constant(test[1]), (0, MAX_COMPARED), what
        elif may_gain and takes(kind, 1):
            yield kind, None, (0, MAX_COMPARED), what
    for kind, test in found.items():
        bounds = (1, 6) if _measure(test) is Quantity.DIE else (0, MAX_COMPARED)
        yield (
            kind,
            constant(test[1]),
            bounds,
            _MEASURED.get(_measure(test), Message("threshold in its condition")),
        )
    for kind, (cell, place) in _inner_numbers(clause).items():
        most = MAX_VALUE if cell == "value" else MAX_COMPARED
        value = constant([part for part in _cell(clause, cell).walk() if part.word is Leaf.NUMBER][place])
        yield (
            kind,
            value,
            (-most, most),
            Message("number {n} in its cells", n=list(_inner_numbers(clause)).index(kind) + 1),
        )


def _measure(test: Term) -> Word:
    return test[0][0].word if test[0].word is Operator.COUNT else test[0].word


def _thresholds(clause: Clause) -> dict[str, int]:
    """The place of each condition that compares a measure with a number.

    A second one of a kind is `if_hand2`.
    """
    found: dict[str, int] = {}
    for index, test in enumerate(clause.conditions):
        is_plain = getattr(test.word, "opposite", "") and constant(test[1]) is not None
        if is_plain and sum(part.word is Leaf.NUMBER for part in test.walk()) == 1:
            kind = f"if_{_measure(test).name.lower()}"
            names = [kind, *(f"{kind}{n}" for n in range(2, index + 2))]
            if _measure(test) is Quantity.HP:
                names[:0] = [name for name, sign in _THRESHOLDS.items() if sign is test.word]
            found[next(name for name in names if name not in found)] = index
    return found


def _cell(clause: Clause, name: str) -> Term:
    """The conditions that are no threshold count as one cell."""
    if name != "if":
        return getattr(clause, name)
    plain = _thresholds(clause).values()
    return Term(Operator.AND, tuple(None if n in plain else test for n, test in enumerate(clause.conditions)))


def _inner_numbers(clause: Clause) -> dict[str, tuple[str, int]]:
    """Every other number, as in `value2` for the second of a sum: its cell, and its place there."""
    cells = [name for name in ("if", "target", "value", "origin", "destination") if _cell(clause, name)]
    sizes = {name: sum(part.word is Leaf.NUMBER for part in _cell(clause, name).walk()) for name in cells}
    sizes["value"] = 0 if constant(clause.value) is not None else sizes.get("value", 0)
    return {f"{name}{n + 1}": (name, n) for name, size in sizes.items() for n in range(size)}


def _set(card: Card, index: int, kind: str, value: int | None) -> tuple[Clause, ...]:
    clause, conditions = card.clauses[index], list(card.clauses[index].conditions)
    if kind == "value":
        clause = replace(clause, value=number(value or 0))
    elif kind == "duration":
        clause = replace(clause, duration=Duration.TURNS, turns=value or 0)
    elif kind in ("limit", "game_limit"):
        period = Period.UNLIMITED if value is None else clause.period or Period.GAME
        period = Period.GAME if kind == "game_limit" else period
        limit: dict[str, Any] = {
            "limit": value or 0,
            "period": period,
            "pooled": clause.pooled and value is not None,
        }
        rows = (
            replace(c, **limit) if n == index or (c.pooled and clause.pooled) else c
            for n, c in enumerate(card.clauses)
        )
        return complete(card.type, tuple(rows))
    elif kind in _inner_numbers(clause):
        name, place = _inner_numbers(clause)[kind]
        seen = count()
        cell = _cell(clause, name).map(
            lambda part: number(value or 0) if part.word is Leaf.NUMBER and next(seen) == place else part
        )
        tests = tuple(new or old for new, old in zip(cell.args, conditions, strict=False))
        clause = replace(clause, conditions=tests) if name == "if" else replace(clause, **{name: cell})  # type: ignore[arg-type]
    elif (place := _thresholds(clause).get(kind, -1)) >= 0:
        test = conditions[place]
        conditions[place : place + 1] = [] if value is None else [term(test.word, test[0], value)]
        clause = replace(clause, conditions=tuple(conditions))
    elif value is not None:
        # A threshold that is added measures those whom the clause reaches, if they are players.
        is_own = clause.target in (None, ME, Term(Target.SPIRIT)) or not card.rows[index].aims
        test = term(_THRESHOLDS[kind], term(Quantity.HP, None if is_own else TARGET), value)
        clause = replace(clause, conditions=(*conditions, test))
    return complete(card.type, (*card.clauses[:index], clause, *card.clauses[index + 1 :]))
