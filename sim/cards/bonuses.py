"""A general boon or handicap as a setting, for a card whose own numbers cannot bring it back.

`card.<id>.bonus.hp` and `card.<id>.bonus.cards` each add one row, for whoever has that Personnage, starts on
that Lieu or turns that Effet. A card that has such a row already has its number instead.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sim.cards.clause import ME, Clause, Term, number
from sim.cards.meaning import complete
from sim.cards.model import Card
from sim.cards.vocabulary import CardType, Operation, Stat, When
from sim.limits import MAX_CLAUSES_PER_CARD
from sim.problems import Message

HP, CARDS = "bonus.hp", "bonus.cards"
_MOST = 5


def bonuses_of(card: Card) -> Iterator[tuple[str, tuple[int, int], Message]]:
    """Those that it may be given, each with its bounds and its name."""
    is_held = card.type in (CardType.CHARACTER, CardType.PLACE, CardType.EFFECT)
    if not (is_held and card.simulated and len(card.clauses) < MAX_CLAUSES_PER_CARD - 1):
        return
    names = {HP: Message("PV more or fewer"), CARDS: Message("cards drawn or discarded")}
    for kind, name in names.items():
        if not _has(card, kind):
            most = 0 if kind == HP and card.type is CardType.PLACE else _MOST  # all start at their maximum
            yield kind, (-_MOST, most), Message("{card} ({number})", card=card.name, number=name)


def with_bonuses(card: Card, prefix: str, settings: Mapping[str, Any]) -> Card:
    for kind in (HP, CARDS):
        if (value := settings.get(f"{prefix}.{kind}")) and not _has(card, kind):
            card = replace(card, clauses=complete(card.type, (*card.clauses, _row(card.type, kind, value))))
    return card


def _row(card_type: CardType, kind: str, value: int) -> Clause:
    when = Term(When.NOW if card_type is CardType.EFFECT else When.SET_UP)
    if kind == CARDS:
        return Clause(
            Operation.DRAW if value > 0 else Operation.DISCARD, when, (), ME, value=number(abs(value))
        )
    if card_type is CardType.CHARACTER:
        return Clause(Operation.MODIFY, Term(When.ALWAYS), (), ME, Term(Stat.MAX_HP), value=number(value))
    return Clause(Operation.HP, when, (), ME, value=number(value))


def _has(card: Card, kind: str) -> bool:
    rows = (complete(card.type, (_row(card.type, kind, value),))[0] for value in (-1, 1))
    return any(replace(own, value=row.value) == row for row in rows for own in card.clauses)
