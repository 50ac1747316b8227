"""What the drop-down list of each column offers, for each type of card."""

from experiments.decks.spelling import words
from experiments.decks.spelling.spell import (
    spell_condition,
    spell_duration,
    spell_limit,
    spell_what,
    with_thing,
)
from experiments.decks.spelling.words import Column
from sim.cards import meaning
from sim.cards.model import Condition
from sim.cards.vocabulary import CardType, Comparison, Duration, Period, Quantity, Stat, Thing, When

_NONE = (Thing.NOTHING,)
_OWN_MOMENTS = {When.FURY: CardType.SPIRIT, When.BLESSING: CardType.SPIRIT, When.HORDE: CardType.RULE}
_EXAMPLES = (
    Condition(Quantity.HP, Comparison.AT_MOST, 2),
    Condition(Quantity.HAND, Comparison.AT_LEAST, 5),
    Condition(Quantity.POINTS, Comparison.AT_LEAST, 3),
    Condition(Quantity.NEIGHBOURS, Comparison.EQUAL, 0),
    Condition(Quantity.TURN, Comparison.AT_LEAST, 4),
    Condition(Quantity.DIE, Comparison.AT_LEAST, 4),
    Condition(Quantity.PRIME),
    Condition(Quantity.REVEALED),
    Condition(Quantity.REVEALED, value=0),
    Condition(Quantity.ON_STATION),
    Condition(Quantity.HOLDS, thing=Thing.DODGE),
)


def choices(card_type: CardType) -> dict[Column, list[str]]:
    moments = [when for when in When if _OWN_MOMENTS.get(when, card_type) is card_type]
    things = sorted({thing for things in meaning.OPERATION_THINGS.values() for thing in things} - set(_NONE))
    lasting = [
        d for d in words.DURATIONS.spellings if d is not Duration.UNTIL_BURNT or card_type is CardType.EFFECT
    ]
    return {
        Column.WHEN: [
            with_thing(words.WHENS.spell(when), thing)
            for when in moments
            for thing in meaning.WHEN_THINGS.get(when, _NONE)
            if when is not When.SET_UP or card_type is not CardType.EFFECT
        ],
        Column.IF: [spell_condition(condition) for condition in _EXAMPLES],
        Column.TARGET: [
            with_thing(words.TARGETS.spell(target), thing)
            for target in words.TARGETS.spellings
            for thing in meaning.TARGET_THINGS.get(target, _NONE)
        ],
        Column.OPERATION: [words.OPERATIONS.spell(operation) for operation in words.OPERATIONS.spellings],
        Column.WHAT: [spell_what(Stat.NOTHING, thing) for thing in things]
        + [
            spell_what(stat, thing)
            for stat in words.STATS.spellings
            for thing in meaning.STAT_THINGS.get(stat, _NONE)
        ],
        Column.DURATION: [spell_duration(Duration.TURNS, n) for n in (1, 2, 3)]
        + [spell_duration(d) for d in lasting],
        Column.LIMIT: [spell_limit(n, period) for period in (Period.TURN, Period.GAME) for n in (1, 2, 3)],
        Column.STATION: [words.YES_NO.spell(answer) for answer in (True, False)],
    }
