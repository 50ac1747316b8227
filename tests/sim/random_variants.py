"""Hypothesis strategies for any legal settings, and decks of any cards that the reader accepts."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from hypothesis import strategies as st

from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck
from experiments.decks.reading.cards import gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log, TooManyErrors
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing.choices import choices, offers
from sim.cards.model import Deck
from sim.cards.vocabulary import Action, CardType, Quantity, Target, Where
from sim.keys import STARTING_HAND
from sim.settings import SETTINGS
from sim.variant import Variant

POOL_SIZE = 40
_RULE_CHOICES = {
    key: st.sampled_from(s.values) for key, s in SETTINGS.items() if key.startswith("rules.") and s.choices
}
_FILLED = {Column.OPERATION: 1, Column.TARGET: 0.8, Column.WHEN: 0.8, Column.VALUE: 0.7, Column.WHAT: 0.6}
_choices = cache(choices)


class Typist:
    """Fills cells at random from the workbook's own lists, so a new word is tried with no change here."""

    def __init__(self, card_type, most, dice):
        self._type, self._most, self._dice = card_type, most, dice
        self._offered = _choices(card_type)
        self._measures, self._players, self._places = offers(Quantity), offers(Target), offers(Where)

    def card(self, name, wanted):
        own = [Column.VELOCITY, Column.RANGE] * (self._type is CardType.ACTION)
        head = {Column.NAME: name, Column.COPIES: str(self._dice.randint(1, 3))}
        head |= {column: self._dice.choice(self._offered[column]) for column in own}
        rows, card = [], None
        while len(rows) < wanted:
            row = {column: self._cell(column) for column in CLAUSE_COLUMNS} | ({} if rows else head)
            if rows and self._dice.random() < 0.7:
                row |= {Column.LINK: self._dice.choice(self._offered[Column.LINK]), Column.WHEN: ""}
            for _ in range(12):  # a cell that is refused is typed again
                read, faults = self._read([*rows, row])
                if read:
                    rows, card = [*rows, row], read
                if read or not faults & set(CLAUSE_COLUMNS):
                    break
                row |= {column: self._cell(column) for column in CLAUSE_COLUMNS if column in faults}
            else:
                wanted -= bool(rows)
        return card

    def _read(self, rows):
        log, listed = Log(), None
        table = [
            Row("", n, {c: t for c, t in row.items() if t}, {}, self._type) for n, row in enumerate(rows)
        ]
        with suppress(TooManyErrors):
            listed = gather(read_entries([table], [], log)[0], log)
        faults = {words.COLUMNS.find(e.location.column or "") for e in log.errors if e.location}
        return (None if log.errors else listed.cards[0]), faults

    def _cell(self, column):
        dice = self._dice
        if dice.random() >= _FILLED.get(column, 0.2):
            return ""
        if column is Column.VALUE:
            plain = dice.choice([1, 1, 2, self._most, "au_choix", "toutes", "autant", self._number()])
            return dice.choice(["", "", "-"]) + str(plain)
        if column is Column.IF and dice.random() < 0.6:
            return f"{self._number()} {dice.choice(['<', '=', '>='])} {dice.randint(0, 3)}"
        if column is Column.TARGET and dice.random() < 0.1:
            return (
                f"{dice.choice(['plus', 'moins', 'ceux'])}({self._number()}, {self._cell(column) or 'tous'})"
            )
        if column is Column.TARGET and dice.random() < 0.2:
            return f"{dice.choice(self._players)} sauf {dice.choice(self._players)}"
        return dice.choice(self._offered[column])

    def _number(self):
        first, second = self._dice.choices(self._measures, k=2)
        return self._dice.choice([first, first, f"({first} + {second})", f"({first} / {second})"])


@cache
def card_pool(card_type, most):
    """Most combinations of words are refused, so the valid ones are gathered once and Hypothesis picks."""
    typist = Typist(card_type, most, dice := Random(f"{card_type} {most}"))
    pool = [typist.card(f"Carte {number}", dice.choice([1, 2, 2, 3, 4, 5])) for number in range(POOL_SIZE)]
    examples = [replace(card, anathemas=()) for card in gallery() if card.type is card_type]
    return pool + examples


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
        (CardType.ACTION, 3),
    ):
        pool = card_pool(card_type, most)
        cards += [pool[n] for n in draw(st.lists(st.integers(0, len(pool) - 1), max_size=count, unique=True))]
    own = [
        card for card in Deck(actions, tuple(cards)).of_type(CardType.ACTION) if not card.is_printed_action
    ]
    return Deck((*actions, *(card.copies for card in own)), tuple(cards))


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
