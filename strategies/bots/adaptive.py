"""The strongest fast bot: scores each card and Lieu from the state of the table.

It has a set of weights for each kind of Furie, at a table where most rivals hunt and at one where they do
not. They are fitted for its own win rate by benchmarks/fit_adaptive.py.
"""

import json
from functools import cache
from pathlib import Path

from sim.jit.compiler import compiled
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.variant import Variant
from strategies.api import Decision, Parameter, Seat, Table, chance, count, random_option
from strategies.bots.gunslinger import fight
from strategies.tactics.card_sense import Fury, fury_kind
from strategies.tactics.habits import is_moving, routine
from strategies.tactics.scoring import Weights, best_card, best_place, best_target
from strategies.tactics.situation import rivals, seen_hunting

WEIGHTS_FILE = Path(__file__).with_name("adaptive.json")

mistakes = Parameter(0.0, 0, 1, "Share of decisions taken at random.")
patience = Parameter(50, 0, 1000, "After this many turns it stops waiting and shoots at anyone.")


class WeightSets(Record):
    by_table: Array = field(Weights, 2 * len(Fury))  # 2 × Fury, + 1 where most rivals hunt


_weight_sets_at = record_reader(WeightSets)


@cache
def _fitted() -> WeightSets:
    sets = WeightSets()
    for name, values in json.loads(WEIGHTS_FILE.read_text("utf-8")).items():
        sets.by_table.data[name] = values
    return sets


def workspace(variant: Variant) -> WeightSets:
    return _fitted()


@compiled
def _break_out(table: Table, me: Seat) -> int:
    return fight(table, me, 2, 1)


@compiled
def adaptive(table: Table, me: Seat) -> int:
    if mistakes(me) > 0 and chance(me, mistakes(me)):
        return random_option(me)
    if table.turn > patience(me):  # a stand-off, which nobody wins
        return _break_out(table, me)
    others = rivals(table, me.seat)
    is_race = 2 * count(seen_hunting(table) & others) > count(others)
    weights = _weight_sets_at(me.player.workspace).by_table[2 * fury_kind(table) + is_race]
    if me.decision == Decision.PLAY:
        return best_card(table, me, weights)
    if is_moving(me):
        return best_place(table, me, weights)
    if me.decision == Decision.SHOOT:
        return best_target(table, me, weights)
    return routine(table, me, weights.keeps_weapons > 0)
