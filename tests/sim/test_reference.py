"""Figures known from outside the core: the exact hunt table, and whole games of `random` bots."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from experiments.decks.load import builtin_deck
from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import CardType
from sim.changes.hunt import reveal_symbol
from sim.state.codes import NOWHERE, Outcome
from tests.sim.games import results_of
from tests.sim.scene import RITUAL, Scene, place, variant_of

BARE = {"effects": "none", "characters": "none"}


def test_the_hunt_table():
    scene = Scene()
    game, table = scene.game, scene.table.data
    cards = [n for n, card in enumerate(scene.variant.deck.cards) if card.type is CardType.PLACE]
    turned = Counter()
    for places in combinations(cards, 9):
        table["places"], table["candidates"], table["anathemas_left"] = places, WHOLE_BOARD, 0b111111
        table["lair"] = NOWHERE
        turned[next(symbol + 1 for symbol in range(6) if reveal_symbol(game, symbol, 0) != NOWHERE)] += 1
    assert turned == {1: 450, 2: 51_300, 3: 66_438, 4: 36_285, 5: 13_487}


def test_games_turn_as_many_anathemas_as_the_table_says():
    results = results_of(
        variant_of(builtin_deck(), BARE | {"stations": 20, "player_hp": 99, "max_turns": 30}), 20_000
    )
    assert (results["found_on"] > 0).mean() > 0.999
    assert results["anathemas"].mean() == pytest.approx(3.0658, abs=0.025)


def test_if_the_anathemas_run_out_the_lair_is_drawn_among_the_candidates():
    lairs = set()
    for number in range(60):
        scene = Scene(place(), number=number)
        assert scene.over(5, lambda s: s.table.candidates, {0: RITUAL}) == [WHOLE_BOARD] * 5
        lairs.add(scene.turn({0: RITUAL}).table.lair)
    assert lairs == set(range(9))


def test_four_players_against_tranchemoelle():
    results = results_of(
        variant_of(builtin_deck(), BARE | {"players": 4, "spirit": "tranchemoelle"}), 200_000
    )
    assert (results["outcome"] == Outcome.WIPE).mean() == pytest.approx(0.193, abs=0.004)
    assert results["turns"].mean() == pytest.approx(7.71, abs=0.02)
    assert results["decisions"].mean() == pytest.approx(60.6, abs=0.15)


def test_six_players_against_voracharnel():
    results = results_of(variant_of(builtin_deck(), BARE | {"players": 6, "spirit": "voracharnel"}), 50_000)
    assert (results["outcome"] == Outcome.LAST_SURVIVOR).mean() == pytest.approx(0.99, abs=0.002)
    assert results["turns"].mean() == pytest.approx(29.3, abs=0.2)


def test_every_stand_in_takes_effect_in_real_games_and_none_is_cut_short():
    deck = builtin_deck()
    results = results_of(variant_of(deck, {"spirit_hp": 3}), 5000)
    fired = np.unpackbits(np.bitwise_or.reduce(results["fired"]).view(np.uint8), bitorder="little")
    with_clauses = [card.name for card in deck.cards if card.type is not CardType.PLACE]
    assert [deck.cards[number].name for number in np.flatnonzero(fired)] == with_clauses
    assert not results["cut"].any()
