"""Writes a card's rows as cells, in the current language. Reading them gives the rows back."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column, spell
from experiments.language import _
from sim.cards.clause import Clause, Term, constant
from sim.cards.doubts import doubts
from sim.cards.meaning import complete
from sim.cards.model import PRINTED_VELOCITIES, Card
from sim.cards.refusals import ClauseError
from sim.cards.vocabulary import (
    ACTION_NAMES,
    Decider,
    Default,
    Duration,
    Leaf,
    Link,
    Operation,
    Operator,
    Period,
    Target,
    When,
    Where,
)


def spell_rows(card: Card) -> Iterator[dict[Column, str | int]]:
    for clause in _shortest(card):
        whole = constant(clause.value)
        level = Operator.NOT.level if len(clause.conditions) > 1 else 0
        is_unsaid = clause.link and clause.moment is When.NOW
        yield {
            Column.LINK: spell_link(clause),
            Column.WHEN: "" if is_unsaid else spell_term(clause.when),
            Column.IF: f" {spell(Operator.AND)} ".join(spell_term(test, level) for test in clause.conditions),
            Column.TARGET: spell_term(clause.target),
            Column.OPERATION: spell(clause.operation),
            Column.WHAT: " ".join(filter(None, (spell_term(clause.what), spell(clause.manner)))),
            Column.VALUE: spell_term(clause.value) if whole is None else whole,
            Column.FROM: spell_term(clause.origin),
            Column.TO: spell_term(clause.destination),
            Column.DURATION: spell_duration(clause.duration, clause.turns) if clause.duration else "",
            Column.LIMIT: spell_limit(clause.limit, clause.period, clause.pooled) if clause.period else "",
        }


def spell_link(clause: Clause) -> str:
    may = words.MAY.spell(True) if clause.optional else ""
    return " ".join(filter(None, (spell(clause.link), spell(clause.decider), may)))


def spell_term(expression: Term | None, level: int = 0) -> str:
    """In brackets if it binds less tightly than `level`."""
    if expression is None or expression.value is not None:
        return "" if expression is None else str(expression.value)
    word, args = expression.word, [arg for arg in expression.args if arg]
    if word is Target.ON and isinstance(args[0].word, Where) and args[0].word is not Where.OF:
        return spell_term(args[0])
    if not isinstance(word, Operator) or not word.level:
        inside = [_spell_argument(arg) for arg in args]
        return f"{spell(word)}({', '.join(inside)})" if inside else spell(word)
    if len(args) == 1:
        text = spell(word) + " " * (word is Operator.NOT) + spell_term(args[0], word.level + 1)
    else:
        left, right = (
            spell_term(args[0], word.level + bool(word.opposite)),
            spell_term(args[1], word.level + 1),
        )
        text = f"{left} {spell(word)} {right}"
    return f"({text})" if word.level < level else text


def _spell_argument(arg: Term) -> str:
    return f"{spell(Where.OF)}({arg.value})" if arg.word is Leaf.PLACE else spell_term(arg)


def spell_duration(duration: Duration, turns: int = 0) -> str:
    return (
        f"{turns} {spell(Period.TURN)}{'s' * (turns > 1)}" if duration is Duration.TURNS else spell(duration)
    )


def spell_limit(limit: int, period: Period, pooled: bool = False) -> str:
    each = f"{limit}/{spell(period)}"
    return _("{limit} in all", limit=each) if pooled else each


def spell_velocity(velocity: int) -> str:
    is_last = velocity > max(PRINTED_VELOCITIES)
    action = ACTION_NAMES[
        PRINTED_VELOCITIES.index(max(PRINTED_VELOCITIES) if is_last else velocity + velocity % 2)
    ]
    return f"{words.BESIDE.spell(1 if is_last else -1)} {action}" if is_last or velocity % 2 else action


def _shortest(card: Card) -> list[Clause]:
    """Leaves out whatever goes without saying, but nothing that could then be read two ways."""
    clauses = list(card.clauses)
    for index in range(len(clauses)):
        for change in _omissions(clauses[index]):
            shorter = [*clauses[:index], replace(clauses[index], **change), *clauses[index + 1 :]]
            with suppress(ClauseError):
                is_same = shorter != clauses and complete(card.type, tuple(shorter)) == card.clauses
                if is_same and not any(doubts(card.type, tuple(shorter))):
                    clauses = shorter
    return clauses


def _omissions(clause: Clause) -> Iterator[dict[str, Any]]:
    for keeps in (True, False):
        yield {"conditions": tuple(_bare(test, keeps) for test in clause.conditions)}
        for name in ("when", "target", "value", "origin", "destination"):
            if cell := getattr(clause, name):
                yield {name: _bare(cell, keeps)}
    yield from ({"origin": None}, {"destination": None})
    yield {"decider": Decider.UNSAID}
    if not clause.operation.unit or clause.operation in (Operation.REPEAT, Operation.SHOW, Operation.INFLICT):
        yield {"value": None}
    if clause.link is not Link.NONE and clause.moment is not When.NOW:
        yield {"duration": Duration.INSTANT, "limit": 0, "period": Period.UNLIMITED}


def _bare(expression: Term, keeps_players: bool) -> Term:
    """Without the arguments that may be defaults; with `keeps_players`, only without `lui` and `tous`."""

    def is_usual(arg: Term) -> bool:
        parts = {part.word for part in arg.walk() if not part.args}
        usual = {Target.IT, Target.ALL, Where.ALL} | (set() if keeps_players else {Target.ME, Target.TARGET})
        is_plain = not arg.args or arg.word is Where.OF or arg.word.name in ("HAND", "FRONT")
        return parts <= usual and is_plain

    def stripped(part: Term) -> Term:
        if part.word is Target.CHOSEN and not keeps_players:
            return Term(part.word)
        pairs = zip(part.args, part.word.takes, strict=False)
        return replace(
            part,
            args=tuple(
                None if arg and param.default is not Default.REQUIRED and is_usual(arg) else arg
                for arg, param in pairs
            ),
        )

    return expression.map(stripped)
