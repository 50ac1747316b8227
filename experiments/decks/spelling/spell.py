"""Writes a clause as cells, in the current language. Reading them gives the clause back."""

import operator
from dataclasses import replace

from experiments.decks.spelling import words
from experiments.decks.spelling.cells import SIGNS
from experiments.decks.spelling.words import Column
from experiments.language import current
from sim.cards import meaning
from sim.cards.model import Clause, Condition
from sim.cards.vocabulary import About, CardType, Duration, Operation, Period, Quantity, Stat, Thing

_SIGN_OF = {comparison: sign for sign, comparison in SIGNS.items()}
_TESTS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)  # by Comparison


def _local(french: str, english: str) -> str:
    return french if current() == "fr" else english


def spell_clause(card_type: CardType, clause: Clause) -> dict[Column, str | int]:
    conditions = (spell_condition(_shortest(card_type, clause, c)) for c in clause.conditions)
    countless = clause.operation in (Operation.SWAP, Operation.FORBID, Operation.CANCEL)
    silent = clause.value is None or (countless and clause.thing is not Thing.DEATH)
    return {
        Column.WHEN: with_thing(words.WHENS.spell(clause.when), clause.when_thing),
        Column.IF: _local(" et ", " and ").join(conditions),
        Column.TARGET: with_thing(words.TARGETS.spell(clause.target), clause.target_thing),
        Column.OPERATION: words.OPERATIONS.spell(clause.operation),
        Column.WHAT: spell_what(clause.stat, clause.thing),
        Column.VALUE: "" if silent else clause.value or 0,
        Column.DURATION: ""
        if clause.duration is Duration.INSTANT
        else spell_duration(clause.duration, clause.turns),
        Column.LIMIT: "" if clause.period is Period.UNLIMITED else spell_limit(clause.limit, clause.period),
    }


def with_thing(word: str, thing: Thing) -> str:
    return word if thing is Thing.NOTHING else f"{word}({words.THINGS.spell(thing)})"


def spell_what(stat: Stat, thing: Thing) -> str:
    if stat is not Stat.NOTHING:
        return with_thing(words.STATS.spell(stat), thing)
    return "" if thing is Thing.NOTHING else words.THINGS.spell(thing)


def spell_duration(duration: Duration, turns: int = 0) -> str:
    if duration is Duration.TURNS:
        return f"{turns} {words.PERIODS.spell(Period.TURN)}{'s' * (turns > 1)}"
    return words.DURATIONS.spell(duration)


def spell_limit(limit: int, period: Period) -> str:
    return f"{limit}/{words.PERIODS.spell(period)}"


def holds_at(condition: Condition, measured: int) -> bool:
    return bool(_TESTS[condition.comparison](measured, condition.value))


def affirms(condition: Condition) -> bool:
    """For a yes-or-no word: whether the condition asks for yes."""
    return holds_at(condition, 1)


def spell_condition(condition: Condition) -> str:
    about = "" if condition.about is About.DEFAULT else words.ABOUTS.spell(condition.about) + " "
    word = about + with_thing(words.QUANTITIES.spell(condition.quantity), condition.thing)
    if condition.quantity < Quantity.PRIME:
        return f"{word} {_SIGN_OF[condition.comparison]} {condition.value}"
    return word if affirms(condition) else _local("non ", "not ") + word


def _shortest(card_type: CardType, clause: Clause, condition: Condition) -> Condition:
    """Leaves out whom the condition measures where that goes without saying."""
    bare = replace(condition, about=About.DEFAULT)
    try:
        settled = meaning.settle(card_type, replace(clause, conditions=(bare,)))
    except meaning.ClauseError:
        return condition
    return bare if settled.conditions == (condition,) else condition
