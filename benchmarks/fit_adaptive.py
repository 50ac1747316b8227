"""Fits the `adaptive` bot's weights by evolution strategies, and rewrites strategies/bots/adaptive.json.

The only aim is its own win rate, on the built-in deck, against hunters, `mixed`, and its current self.
Run `python benchmarks/fit_adaptive.py [GENERATIONS]`, then raise BOTS_VERSION.
"""

import json
import sys
from typing import Any

import numpy as np

from experiments.decks.load import builtin_deck
from sim.batch import BATCH_SIZE
from sim.variant import Variant
from strategies.bots.adaptive import WEIGHTS_FILE, WeightSets
from strategies.match import Match, Seated
from strategies.roster import parse_roster

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")  # one for each kind of Furie, in their order
FIELDS = ("hunter", "mixed", "mixed", "adaptive")
PAIRS = 24
FIRST_SEED = 1_000_000  # far from the seeds that anyone measures on


def as_record(names: list[str], weights: Any) -> WeightSets:
    sets = WeightSets()
    for name, values in zip(names, np.rint(weights), strict=True):
        sets.by_table.data[name] = values
    return sets


def fair_shares(tables: list[Seated], trial: WeightSets, current: WeightSets) -> float:
    """How many fair shares the bot on trial wins, on average over the tables."""
    total = 0.0
    for table in tables:
        for index, entrant in enumerate(table.match.roster.entrants):
            if entrant.name == "adaptive":
                table.batch.lineup.players[index].workspace = (trial if index == 0 else current).address
        table.play(0, BATCH_SIZE)
        results = table.batch.results.data
        won = (results["winner"] >= 0) & (results["bot"][np.arange(BATCH_SIZE), results["winner"]] == 0)
        total += won.mean() * table.match.variant.players
    return total / len(tables)


def main(generations: int) -> None:
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    names, weights = list(stored), np.array(list(stored.values()), float)
    spread = np.array([12.0 if "_per_" in name else 45.0 for name in names])
    random = np.random.default_rng(0)
    for generation in range(generations):
        for fury, spirit in enumerate(SPIRITS):
            tables = []
            for field in FIELDS:
                players = int(random.choice([3, 4, 4, 5, 5, 6, 7]))
                variant = Variant(builtin_deck(), {"players": players, "spirit": spirit})
                roster = parse_roster(["trial=adaptive"] + [field] * (players - 1))
                tables.append(Seated(Match(variant, roster, FIRST_SEED + generation)))
            current = as_record(names, weights)
            moves = np.zeros((PAIRS, *weights.shape))
            moves[:, :, 2 * fury : 2 * fury + 2] = (
                random.standard_normal((PAIRS, len(names), 2)) * spread[:, None]
            )
            scores = np.array(
                [
                    [fair_shares(tables, as_record(names, weights + s * m), current) for s in (1, -1)]
                    for m in moves
                ]
            )
            gains = scores[:, 0] - scores[:, 1]
            pace = 1.8 * (1 - generation / generations) + 0.2
            weights += pace * np.tensordot(gains, moves, 1) / (PAIRS * (gains.std() + 1e-9))
            print(generation, spirit, f"{scores.mean():.2f} fair shares", flush=True)
    rows = [
        f'  "{name}": {[round(w) for w in row]}' for name, row in zip(names, weights.tolist(), strict=True)
    ]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
