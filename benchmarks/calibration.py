"""How often `calibrate` covers a hidden table's truth: `python -m benchmarks.calibration [TABLES]`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from experiments.decks.playtests import LoggedGame
from experiments.running.progress import Progress
from experiments.scenario import Scenario
from experiments.studies.calibrate.checks import RATES, misfits
from experiments.studies.calibrate.fit import Fit
from experiments.studies.calibrate.forecasts import Forecast, forecasts
from sim.batch import BATCH_SIZE
from sim.state.codes import Outcome
from strategies.match import Seated
from strategies.tables import STYLES

MINUTES_A_TURN = 2.5
HIDDEN_SEED = 77


@dataclass(frozen=True)
class HiddenTable:
    """Games of one table in each case, on deals that the fit never sees. Their means stand for the truth."""

    cases: Sequence[Scenario]
    games: np.ndarray  # of GameResults, by case

    @classmethod
    def play(cls, cases: Sequence[Scenario], table: dict[str, object], batches: int) -> "HiddenTable":
        def games(case: Scenario) -> np.ndarray:
            seated, parts = Seated(case.changed(table | {"seed": HIDDEN_SEED}).match), []
            for batch in range(batches):
                seated.play(batch * BATCH_SIZE, BATCH_SIZE)
                parts.append(seated.batch.results.data.copy())
            return np.concatenate(parts)

        return cls(cases, np.array([games(case) for case in cases]))

    def log(self, cases: Sequence[int], random: np.random.Generator, blanks: float = 0) -> list[LoggedGame]:
        """A game in each of these cases, with this share of what happened left blank."""
        log = []
        for case in cases:
            game, variant = random.choice(self.games[case]), self.cases[case].variant
            ending = Outcome(game["outcome"]).name.lower().replace("timeout", "abandoned")
            minutes = max(round(game["turns"] * MINUTES_A_TURN * random.lognormal(-0.02, 0.2)), 1)
            told = {
                "turns": int(game["turns"]),
                "minutes": minutes,
                "ending": ending,
                "spirit_killed": bool(game["killed_on"]),
            }
            noted: dict = {name: value for name, value in told.items() if random.random() >= blanks}
            log.append(LoggedGame(players=variant.players, spirit=str(variant["spirit"]), **noted))
        return log


def random_table(random: np.random.Generator) -> dict[str, object]:
    """Off the fit's own grid."""
    shares = random.dirichlet([random.choice([0.3, 1, 3])] * len(STYLES))
    settings: dict[str, object] = {
        f"bot.mixed.{style}": round(100 * share, 2) for style, share in zip(STYLES, shares, strict=True)
    }
    return settings | {"bot.mixed.mistakes": round(random.choice([0, random.uniform(0, 0.4)]), 3)}


def trial(
    hidden: HiddenTable, known: Sequence[Forecast], games: int, blanks: float, random: np.random.Generator
) -> list[float]:
    """For one log: whether escapes, length and pace are covered, whether it is explained, and two widths."""
    cases = random.integers(len(known), size=games).tolist()
    fit = Fit(hidden.log(cases, random, blanks), np.eye(len(known))[cases], known, 100)
    escape, turns = (
        fit.prediction(fit.by_table(RATES.get(measure)), measure in RATES) for measure in ("escape", "turns")
    )
    truths = (
        (hidden.games["outcome"] == Outcome.ESCAPE).mean(axis=1)[cases].mean(),
        hidden.games["turns"].mean(axis=1)[cases].mean(),
    )
    pace = bool(fit.pace and not fit.pace.estimate.side(MINUTES_A_TURN))
    return [
        not escape.side(truths[0]),
        not turns.side(truths[1]),
        pace,
        not misfits(fit),
        escape.half_width,
        turns.half_width / truths[1],
    ]


def main(count: int) -> None:
    random, base = np.random.default_rng(0), Scenario.build()
    cases = [
        base.changed({"spirit": spirit.id, "players": n})
        for spirit in base.variant.spirits
        for n in (3, 4, 5, 6)
    ]
    known = forecasts(cases, 40_000, None, Progress())
    named: list[dict[str, object]] = [
        {"bots": bots} for bots in ("mixed", "novices", "regulars", "sharks", "hunter,casual", *STYLES)
    ]
    print("| Hidden tables | Games | Blanks | Logs | Escapes | Length | Minutes | Explained | Half-widths |")
    print("|---" * 9 + "|")
    for name, tables in (
        ("By lot", [random_table(random) for _ in range(count)]),
        ("Named, or of one style", named),
    ):
        hidden = [HiddenTable.play(cases, table, 4) for table in tables]
        for games, blanks in ((10, 0), (30, 0), (30, 0.3), (100, 0)):
            trials = [trial(hidden[n % len(hidden)], known, games, blanks, random) for n in range(5 * count)]
            *shares, escape, turns = np.mean(trials, axis=0)
            cells = [
                name,
                games,
                f"{blanks:.0%}",
                len(trials),
                *(f"{share:.1%}" for share in shares),
                f"{100 * escape:.0f} points, {turns:.0%}",
            ]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
