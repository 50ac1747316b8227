"""A stored calibration, read back as estimates."""

from typing import Any

from experiments.decks.playtests import LoggedGame
from experiments.language import _
from experiments.language.names import settings_in_words
from experiments.running.run import Run
from experiments.stats.intervals import UNKNOWN, Estimate, mean, wilson


class Calibration:
    def __init__(self, run: Run) -> None:
        self.run, self.fit = run, run.spec["fit"]
        self.games = [LoggedGame(**game) for game in run.spec["games"]]
        self.names = {card.id: card.name for card in run.base.file.deck.cards}
        self.escape, self.turns = (
            Estimate(**self.fit["predicted"][measure]) for measure in ("escape", "turns")
        )
        self.shares = {style: Estimate(**share) for style, share in self.fit["shares"].items()}
        self.mistakes = Estimate(**self.fit["mistakes"])
        self.pace = Estimate(**pace) if (pace := self.fit["minutes_per_turn"]) else None
        # By Esprit and measure: what was noted, and what the table predicts for the same games.
        self.pairs = {
            (entry["spirit"], entry["measure"]): (
                self._noted(entry["measure"], entry["rows"]),
                Estimate(**entry["predicted"]),
            )
            for entry in self.fit["measures"]
        }

    def _noted(self, measure: str, rows: list[int]) -> Estimate:
        games = [self.games[row] for row in rows]
        if measure == "turns":
            turns = [game.turns or 0 for game in games]
            return mean([sum(turns), len(turns), sum(n * n for n in turns), len(turns), sum(turns)])
        count = sum(
            bool(game.spirit_killed) if measure == "spirit_killed" else game.ending == measure
            for game in games
        )
        return wilson(count / len(games), len(games))

    def noted(self, measure: str) -> Estimate:
        return self.pairs.get(("", measure), (UNKNOWN,))[0]

    def reading(self, reading: dict[str, Any]) -> str:
        return _("“{reading}”", reading=settings_in_words(reading["change"], self.run.base.file.deck))

    def command(self, name: str, settings: dict[str, Any], **own: object) -> str:
        return self.run.base.changed(settings).command(name, **own)
