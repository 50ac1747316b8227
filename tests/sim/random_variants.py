"""Hypothesis strategies for any legal settings, and decks of any clauses that `meaning.settle` accepts."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from hypothesis import strategies as st

from experiments.decks.load import builtin_deck
from sim.cards import meaning
from sim.cards.model import Card, Clause, Condition, Deck
from sim.cards.vocabulary import (
    About,
    Action,
    CardType,
    Comparison,
    Duration,
    Operation,
    Period,
    Quantity,
    Stat,
    Target,
    Thing,
    When,
)
from sim.settings import SETTINGS
from sim.variant import STARTING_HAND, Variant

_POOL_SIZE = 1500
_RULE_CHOICES = {
    key: st.sampled_from(s.values) for key, s in SETTINGS.items() if key.startswith("rules.") and s.choices
}


def _any_clause(dice, most):
    def thing(things, word):
        return dice.choice(things.get(word, [Thing.NOTHING]))

    def number():
        return dice.choice([1, 1, 2, most])

    def condition():
        quantity = dice.choice(list(Quantity))
        held = thing({Quantity.HOLDS: meaning.ACTIONS}, quantity)
        value = dice.randint(0, 5 if quantity < Quantity.PRIME else 1)
        return Condition(quantity, dice.choice(list(Comparison)), value, dice.choice(list(About)), held)

    when, target = dice.choice([*When, When.NOW]), dice.choice(list(Target))
    operation = dice.choice([*Operation, Operation.HP, Operation.MODIFY, Operation.CANCEL])
    stat = dice.choice(list(Stat)) if operation is Operation.MODIFY else Stat.NOTHING
    modifies = stat is not Stat.NOTHING
    duration = dice.choice([*Duration, *[Duration.INSTANT] * 4])
    period = dice.choice([*Period, *[Period.UNLIMITED] * 4])
    return Clause(
        operation,
        when,
        thing(meaning.WHEN_THINGS, when),
        tuple(condition() for _ in range(dice.choice([0, 0, 0, 0, 1, 1, 2, 4]))),
        target,
        thing(meaning.TARGET_THINGS, target),
        stat,
        thing(meaning.STAT_THINGS, stat) if modifies else thing(meaning.OPERATION_THINGS, operation),
        dice.choice([None, 0, number(), number(), number(), -number(), -number(), -number()]),
        duration,
        number() * (duration is Duration.TURNS),
        number() * (period is not Period.UNLIMITED),
        period,
    )


@cache
def _clauses(card_type, most):
    """Most combinations of words are refused, so the valid ones are gathered once and Hypothesis picks."""
    dice, pool = Random(f"{card_type} {most}"), []
    while len(pool) < _POOL_SIZE:
        with suppress(meaning.ClauseError):
            pool.append(meaning.settle(card_type, _any_clause(dice, most)))
    return st.lists(st.sampled_from(pool), min_size=1, max_size=5).map(tuple).filter(_fit(card_type))


def _fit(card_type):
    def fit(clauses):
        try:
            meaning.check_together(card_type, clauses)
        except meaning.ClauseError:
            return False
        return True

    return fit


@st.composite
def _decks(draw, actions, most):
    usual = builtin_deck()
    if draw(st.integers(0, 9)) == 9:
        return replace(usual, actions=actions)
    cards = [*usual.of_type(CardType.PLACE), *usual.of_type(CardType.RULE), *usual.of_type(CardType.SPIRIT)]
    for card_type, count in (
        (CardType.EFFECT, 6),
        (CardType.CHARACTER, 4),
        (CardType.RULE, 2),
        (CardType.SPIRIT, 2),
        (CardType.PLACE, 2),
    ):
        for number in range(draw(st.integers(0, count))):
            copies = draw(st.integers(1, 4))
            cards.append(Card(f"Carte {number}", card_type, copies, "", draw(_clauses(card_type, most))))
    return Deck(actions, tuple(cards))


@st.composite
def variants(draw, most=3, turns=15):
    """`most` bounds the numbers in clauses."""
    players = draw(st.integers(3, 8))
    actions = tuple(players * (a in STARTING_HAND) + draw(st.sampled_from([0, 0, 1, 5, 20])) for a in Action)
    levers = {
        "spirit_hp": st.sampled_from([1, 2, 3, 8, 999]),
        "player_hp": st.sampled_from([4, 1, 2, 8, 99]),
        "stations": st.sampled_from([None, 1, 20]),
        "max_turns": st.sampled_from([turns, turns, turns, 1]),
        "rules.hand_limit": st.sampled_from([0, 0, 1, 5, 999]),
    }
    settings = draw(st.fixed_dictionaries(_RULE_CHOICES | levers))
    return Variant(draw(_decks(actions, most)), settings | {"players": players})
