"""Whole games of `random` bots, and what must hold at any point of one."""

import numpy as np

from sim.batch import BATCH_SIZE, new_batch, play_games
from sim.jit.compiler import address_of
from sim.state.codes import NOBODY, NOWHERE, EffectIs, Item
from strategies.bots.random import random
from tests.sim.scene import RESUPPLY


def random_batch(variant, seed=0):
    batch = new_batch(variant, seed)
    batch.lineup.ring_size = 1
    batch.lineup.players[0].choose = address_of(random)
    return batch


def results_of(variant, games):
    batch, parts = random_batch(variant), []
    for first in range(0, games, BATCH_SIZE):
        size = min(BATCH_SIZE, games - first)
        assert play_games(batch, first, size) == size
        parts.append(batch.results.data[:size].copy())
    return np.concatenate(parts)


def check_cards(game):
    """Every Action and every Effet is in exactly one place, and the table's counts tell the truth."""
    table, pile = game.table, game.secrets.pile
    players = table.rules.players
    hands = game.seats.data["hand"][:players]
    found = pile + table.discards + hands.sum(axis=0)
    found[RESUPPLY] += table.gone
    np.add.at(found, table.spent[table.played != NOBODY], 1)
    slotted = game.secrets.slotted[: table.slot_count]
    np.add.at(found, slotted[slotted < Item.EFFECT], 1)
    others = slotted[slotted >= Item.EFFECT].tolist()
    assert len(set(others)) == len(others)
    assert all(
        table.effect_zone[item - Item.EFFECT] == EffectIs.IN_PILE for item in others if item < Item.ANATHEMA
    )
    assert found.tolist() == table.rules.actions.tolist()
    assert min(pile.min(), table.discards.min(), table.known.min()) >= 0
    assert (table.known[:players] <= hands).all()
    assert (table.pile_size - table.ordered, table.hand_size[:players].tolist()) == (
        pile.sum(),
        hands.sum(axis=1).tolist(),
    )
    if table.rules.orders_discards:
        stacked = np.bincount(table.discard_order[: table.discard_count], minlength=len(pile))
        assert stacked.tolist() == table.discards.tolist()
    on_table = np.flatnonzero(table.effect_zone[: table.rules.effect_count] == EffectIs.ON_TABLE)
    assert sorted(table.laid.data["copy"][: table.laid_count]) == on_table.tolist()


def check_players(game, variant):
    """One Prime at most, in living hands; the dead hold nothing."""
    table = game.table
    primes = (table.holder != NOBODY) + (table.prime_place != NOWHERE)
    may_be_lost = variant["rules.orphan_prime"] == "lost" or not table.alive
    assert primes in ([0] if table.spirit_hp else [0, 1] if may_be_lost else [1])
    assert table.holder == NOBODY or table.alive >> table.holder & 1
    assert table.points.min() >= 0
    for seat in range(variant.players):
        if not table.alive >> seat & 1:
            assert (table.hp[seat] <= 0, table.hand_size[seat], table.played[seat]) == (True, 0, NOBODY)
        elif variant["rules.death"] == "at_once" and not table.task_count:  # else a card may yet save them
            assert table.hp[seat] > 0
