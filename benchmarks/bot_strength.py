"""Measures how strong the built-in bots are, on the built-in deck.

    python -m benchmarks.bot_strength [targets] [fields] [ladder] [speed] [--games N] [--players N]

Intervals are at 95%, with the game as the sampling unit. Speeds are in CPU time, on one core.
"""

import argparse
import time
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from experiments.decks.load import builtin_deck
from sim.batch import BATCH_SIZE
from sim.state.codes import Outcome
from sim.variant import Variant
from strategies.match import Match, Seated
from strategies.roster import parse_roster
from strategies.tables import STYLES

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")
SEED = 1
FAST_GAMES = 20_000
# One bot, the field that it plays in, and how many times as often as each rival it should win.
TARGETS = (("search", "hunter", 1.5), ("search", "adaptive", 1.15), ("adaptive", "random", 1.0))
LADDER = (0, 25, 100, 400, 1600)


@dataclass(frozen=True)
class Score:
    """One bot against a table of rivals."""

    games: int
    wins: int
    rival_wins: int
    rivals: int
    timeouts: int
    decisions: int
    seconds: float

    @property
    def ratio(self) -> tuple[float, float, float]:
        """Its wins over those of the average rival, and the bounds of that."""
        share = binomtest(self.wins, self.wins + self.rival_wins)
        shares = np.array([share.statistic, *share.proportion_ci(method="wilson")])
        with np.errstate(divide="ignore"):
            value, low, high = self.rivals * shares / (1 - shares)
        return value, low, high

    def __str__(self) -> str:
        value, low, high = self.ratio
        return (
            f"wins {self.wins / self.games:5.1%}, {value:5.2f}× a rival ({low:.2f} to {high:.2f}), "
            f"{self.games:,} games, {self.games / self.seconds:,.0f} a second"
        )


def measure(
    bot: str, field: str, spirit: str, players: int, games: int, settings: Mapping[str, float] | None = None
) -> Score:
    variant = Variant(builtin_deck(), {"players": players, "spirit": spirit})
    roster = parse_roster([f"trial={bot}"] + [field] * (players - 1))
    values = {f"bot.trial.{name}": value for name, value in (settings or {}).items()}
    return score_of(Seated(Match(variant, roster, SEED, values)), games)


def score_of(table: Seated, games: int) -> Score:
    table.play(0, 1)  # compiling is not timed
    wins = won = timeouts = decisions = 0
    seconds = 0.0
    for first in range(0, games, BATCH_SIZE):
        size = min(BATCH_SIZE, games - first)
        start = time.process_time()
        table.play(first, size)
        seconds += time.process_time() - start
        results = table.batch.results.data[:size]
        has_winner = results["winner"] >= 0
        won += int(has_winner.sum())
        wins += int((has_winner & (results["bot"][np.arange(size), results["winner"]] == 0)).sum())
        timeouts += int((results["outcome"] == Outcome.TIMEOUT).sum())
        decisions += int(results["decisions"].sum())
    return Score(games, wins, won - wins, table.match.variant.players - 1, timeouts, decisions, seconds)


def targets(players: int, games: int) -> None:
    sizes = {"hunter": games, "adaptive": games, "random": FAST_GAMES}
    for bot, field, wanted in TARGETS:
        for spirit in SPIRITS:
            score = measure(bot, field, spirit, players, sizes[field])
            _, low, high = score.ratio
            verdict = "holds" if low >= wanted else "missed" if high < wanted else "undecided"
            print(f"{bot} among {field}, {spirit}: {score}; {wanted}× {verdict}", flush=True)


def fields(players: int, games: int) -> None:
    """Each fast bot's win rate alone in each field, and how often that field alone times out."""
    bots = (*STYLES, "random")
    error = 1.96 * (0.25 / FAST_GAMES) ** 0.5
    for spirit in SPIRITS:
        print(f"{spirit} (±{error:.1%} at most)".ljust(30), *(f"{name:>10}" for name in (*bots, "timeouts")))
        for field in (*bots, "mixed"):
            scores = {bot: measure(bot, field, spirit, players, FAST_GAMES) for bot in bots}
            counts = [score.wins for score in scores.values()]
            counts.append(scores.get(field, scores["casual"]).timeouts)
            print(f"  among {field}".ljust(30), *(f"{n / FAST_GAMES:10.1%}" for n in counts), flush=True)


def ladder(players: int, games: int) -> None:
    for rollouts in LADDER:
        score = measure("search", "hunter", "random", players, games, {"rollouts": rollouts})
        print(f"search among hunter, {rollouts} rollouts: {score}", flush=True)


def speed(players: int, games: int) -> None:
    for bots in ("mixed", *STYLES, "random"):
        table = Seated(Match(Variant(builtin_deck(), {"players": players}), parse_roster(bots), SEED))
        best = min((score_of(table, FAST_GAMES) for _ in range(3)), key=lambda score: score.seconds)
        print(
            f"{bots}: {best.decisions / best.seconds / 1e6:.1f} million decisions "
            f"and {best.games / best.seconds:,.0f} games a second"
        )


def main() -> None:
    parts = {part.__name__: part for part in (targets, fields, ladder, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; targets by default")
    parser.add_argument("--games", type=int, default=2000, help="for search, against each Esprit")
    parser.add_argument("--players", type=int, default=4)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    for name in arguments.parts or ["targets"]:
        parts[name](arguments.players, arguments.games)


if __name__ == "__main__":
    main()
