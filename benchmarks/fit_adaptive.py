"""Fits the `adaptive` bot's weights by evolution strategies, and rewrites strategies/bots/adaptive.json.

The only aim is its own win rate, on the built-in deck, against each style, `mixed`, and its current self.
Run `python -m benchmarks.fit_adaptive [GENERATIONS]`, then raise BOTS_VERSION.
"""

import json
import sys
from functools import cache
from typing import Any

import numpy as np

from experiments.decks.load import builtin_deck
from sim.variant import Variant
from strategies.bots.adaptive import WEIGHTS_FILE, WeightSets
from strategies.match import Match, Seated
from strategies.roster import parse_roster

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")  # one for each kind of Furie, in their order
FIELDS = ("mixed",) * 3 + ("hunter",) * 7 + ("adaptive", "vulture", "gunslinger", "survivor", "casual")
PLAYERS = (3, 4, 4, 4, 5, 5, 6, 7)
PAIRS = 12  # of opposite changes to the weights, for each field in each generation
GAMES = 96  # that both of a pair play
SEED = 1_000_000  # far from the seeds that anyone measures on


def as_record(names: list[str], weights: Any) -> WeightSets:
    sets = WeightSets()
    sets.by_table.data[names] = [tuple(column) for column in np.rint(weights).astype(int).T.tolist()]
    return sets


def fair_shares(table: Seated, first: int, trial: WeightSets, current: WeightSets) -> float:
    """How many fair shares the bot on trial wins."""
    for index, entrant in enumerate(table.match.roster.entrants):
        if entrant.name == "adaptive":
            table.batch.lineup.players[index].workspace = (trial if index == 0 else current).address
    table.play(first, GAMES)
    results = table.batch.results.data[:GAMES]
    won = (results["winner"] >= 0) & (results["bot"][np.arange(GAMES), results["winner"]] == 0)
    return float(won.mean() * table.match.variant.players)


@cache
def table_of(spirit: str, field: str, players: int) -> Seated:
    variant = Variant(builtin_deck(), {"players": players, "spirit": spirit})
    return Seated(Match(variant, parse_roster(["trial=adaptive"] + [field] * (players - 1)), SEED))


def main(generations: int) -> None:
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    names, weights = list(stored), np.array(list(stored.values()), float)
    spread = np.array([15.0 if "_per_" in name else 60.0 for name in names])
    random = np.random.default_rng(0)
    for generation in range(generations):
        for fury, spirit in enumerate(SPIRITS):
            current = as_record(names, weights)
            moves = np.zeros((PAIRS * len(FIELDS), *weights.shape))
            moves[:, :, 2 * fury : 2 * fury + 2] = (
                random.standard_normal((len(moves), len(names), 2)) * spread[:, None]
            )
            scores = np.zeros((len(moves), 2))
            for move, field, pair in zip(moves, FIELDS * PAIRS, scores, strict=True):
                table = table_of(spirit, field, int(random.choice(PLAYERS)))
                first = int(random.integers(1 << 40))
                trials = [as_record(names, weights + sign * move) for sign in (1, -1)]
                pair[:] = [fair_shares(table, first, trial, current) for trial in trials]
            by_field = (scores[:, 0] - scores[:, 1]).reshape(PAIRS, len(FIELDS))
            # Or the fields in which luck plays most would drown the others.
            gains = (by_field / (np.sqrt((by_field**2).mean(axis=0)) + 1e-9)).ravel()
            pace = 3.5 * (1 - generation / generations) + 0.3
            weights += pace * np.tensordot(gains, moves, 1) / len(moves)
            print(generation, spirit, f"{scores.mean():.2f} fair shares", flush=True)
    rows = [
        f'  "{name}": {[round(w) for w in row]}' for name, row in zip(names, weights.tolist(), strict=True)
    ]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 150)
