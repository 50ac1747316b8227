"""How strong and how fast a learnt bot is: `python -m benchmarks.training [PLAYERS]` (four minutes)."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import balloon, heading, row
from experiments.scenario import Scenario
from strategies.match import play

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")


def decisions_a_second(bots: str, players: int, spirit: str) -> float:
    """In CPU time, on one core."""
    match = Scenario.build(None, bots, {"players": players, "spirit": spirit}).match
    play(match, 0, 1)
    start = time.process_time()
    return play(match, 0, 5000).sums("decisions")[0] / (time.process_time() - start)


def main(players: int) -> None:
    heading()
    balloon("train", "--games", 100)  # compiles
    rates, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        for table in ("mixed", "hunter"):
            for spirit in SPIRITS:
                file = Path(folder) / f"{table}_{spirit}.bot"
                done = balloon(
                    "train",
                    "--players",
                    players,
                    "--spirit",
                    spirit,
                    "--bots",
                    table,
                    "--out",
                    file,
                    "--json",
                )
                found = done.data
                wins, best = found["wins"]["rate"], found["styles"][found["best_style"]]["rate"]
                name, detail = f"Among `{table}`, {spirit}", f"{wins:.1%}; `{found['best_style']}` {best:.1%}"
                if wins / best < 1.15 and best > 2 / 3:  # from here on, a third of the losses is less to ask
                    row(f"{name}: losses", (1 - wins) / (1 - best), "×", 2 / 3, False, detail)
                else:
                    row(f"{name}: wins", wins / best, "×", 1.15, True, detail)
                rates.append(decisions_a_second(str(file), players, spirit))
                seconds.append(done.seconds)
    row("Decisions a second, in every seat: the slowest", min(rates) / 1e6, " million", 2, True)
    row("The longest training", max(seconds), " s", 90, False, f"the shortest, {min(seconds):.0f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4)
