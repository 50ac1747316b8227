"""Each deal played again with a blank in the place of each card that it met.

A game without the card needs no second playing, and two playings of one deal differ by the card alone. The
totals go in a Tally's `blanks`, by Esprit, card, quantity and part, and in its `pairs`, by Esprit, card,
partner, quantity and part. The parts are the sums of what is above zero and below, then of squares.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from experiments.stats.measures import OUTCOMES
from sim.batch import BATCH_SIZE
from sim.cards.ability import first_row
from sim.cards.clause import ME, Clause, number
from sim.cards.meaning import complete
from sim.cards.model import Card
from sim.cards.nodes import Choose, May
from sim.cards.vocabulary import CardType, Operation
from sim.keys import HOUSE
from sim.limits import MAX_CLAUSES_PER_CARD
from sim.measures import count_games
from sim.state.codes import NOBODY
from sim.tally import Tally, Tallying
from sim.variant import Variant
from strategies.match import Match, Seated, play
from strategies.singled_out import Notes, play_numbered

SURVEYED = (CardType.CHARACTER, CardType.PLACE, CardType.EFFECT, CardType.RULE)
CHANGES = (*OUTCOMES, "no_winner", "turns")
_ROWS = range(MAX_CLAUSES_PER_CARD)
QUANTITIES = (
    *("games", "seats", "wins", "gain", "swing", "placebos", "placebo swing", *CHANGES),
    *(f"{what} {row}" for what in ("offered", "taken") for row in _ROWS),
)
# In the games that met both: the card's holders and their gain, the partner's, and the seats that had both.
PAIRED = ("games", "seats", "gain", "their seats", "their gain", "shared seats", "no_winner", "escape")
MOST_PAIRED = 150  # cards. In a larger deck, no two meet often enough.
# Wins need more deals than gains do, so only one block of deals in so many is played again, by player count.
_BLOCK, _EVERY = 64, {3: 2, 4: 2, 5: 3, 6: 3, 7: 4, 8: 5}
# An Effet that only turns up a card of the pile favours nobody, yet every later draw differs.
_PLACEBO = complete(CardType.EFFECT, (Clause(Operation.TURN_UP, target=ME, value=number(1)),))
_PLACEBO_EVERY = 4  # of the blocks that are played again


@dataclass(frozen=True, eq=False)
class _Altered(Match):
    """Experts play it as they learnt the printed deck: learning it again for each card would take hours."""

    printed: Match = field(kw_only=True)

    def _lesson(self, training: int) -> Match:
        return self.printed._lesson(training)


@dataclass(frozen=True, eq=False)
class Survey(Match):
    card: int | None = None  # the only one to blank, if not all

    @cached_property
    def key(self) -> str:
        return f"{super().key} survey {self.card}"

    @cached_property
    def cards(self) -> dict[int, Card]:
        """By number in the deck."""
        cards = enumerate(self.variant.played.cards)
        return {n: c for n, c in cards if c.copies and c.type in SURVEYED and self.card in (None, n)}

    def with_rows(self, card: int, rows: tuple[Clause, ...]) -> Match:
        deck, changes = self.variant.deck, self.variant.changes
        cards = (
            *deck.cards[:card],
            replace(deck.cards[card], clauses=rows, from_text=False),
            *deck.cards[card + 1 :],
        )
        others = {key: value for key, value in changes.items() if not key.startswith(("card.", HOUSE))}
        variant = Variant(replace(deck, cards=cards), others)
        return _Altered(variant, self.roster, self.seed, self.bot_settings, printed=self)


def offers_of(card: Card) -> list[list[int]]:
    """For each choice that it puts to a player, the rows that may be taken."""
    offers = (
        node for ability in card.abilities for kind in (May, Choose) for node in ability.body.find(kind)
    )
    return [[first_row(option).index for option in filter(None, offer.children)] for offer in offers]


class _Tables:
    """The deck as it is; then by card, with a blank in its place, and with a placebo."""

    def __init__(self, survey: Survey) -> None:
        acting = {n: card for n, card in survey.cards.items() if card.clauses}
        effects = [n for n, card in acting.items() if card.type is CardType.EFFECT and survey.card is None]
        self.key, self.printed = survey.key, Seated(survey)
        self.blanks = {n: Seated(survey.with_rows(n, ())) for n in acting}
        self.placebos = {n: Seated(survey.with_rows(n, _PLACEBO)) for n in effects}


_idle = SimpleQueue[_Tables]()


@contextmanager
def _seated(survey: Survey) -> Iterator[_Tables]:
    """Seating every blank takes longer than a chunk of games, so those of the last survey are kept."""
    tables = None
    with suppress(Empty):
        while (found := _idle.get_nowait()).key != survey.key:
            pass
        tables = found
    yield (tables := tables or _Tables(survey))
    _idle.put(tables)


@play.register
def _play(survey: Survey, first: int, games: int) -> Tally:
    notes, variant = Notes(), survey.variant
    tallying, cards = Tallying(variant, survey.roster.labels), len(variant.deck.cards)
    paired = cards if cards <= MOST_PAIRED and survey.card is None else 0
    blanks = np.zeros((len(variant.spirits), cards, len(QUANTITIES), 3), np.int64)
    pairs = np.zeros((len(variant.spirits), paired, paired, len(PAIRED), 3), np.int64)
    every = _EVERY[variant.players] if survey.card is None else 1
    with _seated(survey) as tables:
        for start in range(first, first + games, BATCH_SIZE):
            numbers = np.arange(start, min(start + BATCH_SIZE, first + games))
            results = play_numbered(tables.printed, notes, numbers, noting=True)
            count_games(tallying.counters, tables.printed.batch, start, len(numbers))
            holders, met = _holders(survey, results, notes)
            met &= (numbers // _BLOCK % every == 0)[:, None]
            for n in (n for n in survey.cards if met[:, n].any()):
                own, card = np.flatnonzero(met[:, n]), survey.cards[n]
                choices = _choices(card, notes.played[own, n], notes.declined[own, n])
                seen, spirits = _ends(results, own), tallying.counters.slots[results["spirit"][own]]
                blank = _ends(play_numbered(tables.blanks[n], notes, numbers[own])) if card.clauses else seen
                found = _against_blank(seen, blank, holders[own, n])
                _add(blanks[:, n], spirits, found | choices, QUANTITIES)
                few = numbers[own] // _BLOCK % (every * _PLACEBO_EVERY) == 0
                if n in tables.placebos and few.any():
                    placebo = _ends(play_numbered(tables.placebos[n], notes, numbers[own[few]]))
                    swung = {"placebos": few[few], "placebo swing": placebo["winner"] != blank["winner"][few]}
                    _add(blanks[:, n], spirits[few], swung, QUANTITIES)
                if paired and card.clauses:
                    both = _with_partners(seen, blank, found, holders[own], n)
                    _add(pairs[:, n], spirits, {name: both[name] * met[own] for name in both}, PAIRED)
    return replace(tallying.read(), blanks=blanks, pairs=pairs)


def _holders(survey: Survey, results: Any, notes: Notes) -> tuple[Any, Any]:
    """By game and card: the seats that had it, began on it or turned it; and whether the game met it."""
    games, cards = np.arange(len(results)), survey.variant.deck.cards
    turned_by = notes.turned_by[: len(games), : len(cards)].astype(np.int64)
    holders = np.pad(1 << turned_by >> 1, ((0, 0), (0, 1)))  # the last column is for seats with no card
    for seat in range(survey.variant.players):
        for held in ("character", "start_place"):
            holders[games, results[held][:, seat]] |= 1 << seat
    met = holders[:, :-1] > 0
    met[games[:, None], notes.places[: len(games)]] = True
    return holders[:, :-1], met | [card.type is CardType.RULE for card in cards]


def _ends(results: Any, own: Any = slice(None)) -> dict[str, Any]:
    outcome, winner, turns = (results[name][own].astype(np.int64) for name in ("outcome", "winner", "turns"))
    endings = {name: (outcome == code) * 1 for code, name in enumerate(OUTCOMES)}
    return endings | {"no_winner": (winner == NOBODY) * 1, "turns": turns, "winner": 1 << winner + 1 >> 1}


def _won(seats: Any, winner: Any) -> Any:
    return (seats & winner > 0) * 1


def _against_blank(seen: dict[str, Any], blank: dict[str, Any], seats: Any) -> dict[str, Any]:
    return {measure: seen[measure] - blank[measure] for measure in CHANGES} | {
        "games": np.ones(len(seats), np.int64),
        "seats": np.bitwise_count(seats),
        "wins": _won(seats, seen["winner"]),
        "gain": _won(seats, seen["winner"]) - _won(seats, blank["winner"]),
        "swing": seen["winner"] != blank["winner"],
    }


def _choices(card: Card, played: Any, declined: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for rows in offers_of(card):
        offered = (played | declined) & sum(1 << row for row in rows) > 0
        found |= {f"offered {row}": offered for row in rows} | {
            f"taken {row}": played >> row & 1 for row in rows
        }
    return found


def _with_partners(
    seen: dict[str, Any], blank: dict[str, Any], found: dict[str, Any], holders: Any, card: int
) -> dict[str, Any]:
    return {name: found[name][:, None] for name in ("games", "seats", "gain", "no_winner", "escape")} | {
        "their seats": np.bitwise_count(holders),
        "their gain": _won(holders, seen["winner"][:, None]) - _won(holders, blank["winner"][:, None]),
        "shared seats": np.bitwise_count(holders & holders[:, card, None]),
    }


def _add(totals: Any, spirits: Any, values: dict[str, Any], names: tuple[str, ...]) -> None:
    """Each of `values` has a first axis of games."""
    stacked = np.stack(list(values.values()), axis=-1).astype(float)
    by_spirit, places = np.eye(len(totals))[:, spirits], [names.index(name) for name in values]
    for part, terms in enumerate((stacked.clip(0), (-stacked).clip(0), stacked**2)):
        totals[..., places, part] += np.einsum("sg,g...->s...", by_spirit, terms).astype(np.int64)
