"""A stored calibration, read back as estimates."""

from typing import Any

from experiments.decks.playtests import LoggedGame
from experiments.judging import Advice, Offer, Verdict
from experiments.language.wording import settings_text
from experiments.running.run import Run
from experiments.running.specs import CalibrateSpec
from experiments.stats.intervals import UNKNOWN, Estimate, mean, wilson
from experiments.studies.answer import Answer

_FEW_GAMES = 20
_WIDE = 0.3  # a range of escapes that leaves the answer open
_SHOWN = (
    "settings",
    "explained",
    "predicted",
    "shares",
    "mistakes",
    "minutes_per_turn",
    "misfits",
    "default_table",
)


class Calibration(Answer[CalibrateSpec]):
    def __init__(self, run: Run[CalibrateSpec]) -> None:
        super().__init__(run)
        self.fit, self.games = run.spec.fit, [LoggedGame(**game) for game in run.spec.games]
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

    @property
    def telling_games(self) -> int:
        return sum(game.tells_something for game in self.games)

    def judge(self) -> Verdict:
        if not self.fit["explained"]:
            offers = [
                Offer("reading", own["settings"], n) for n, own in enumerate(self.fit["readings"], start=1)
            ]
            return Verdict(Advice.CHECK_READING if offers else Advice.CHECK_DECK, offers=offers)
        is_rough = self.telling_games < _FEW_GAMES or 2 * self.escape.half_width > _WIDE
        advice = Advice.NOTE_MORE_GAMES if is_rough else Advice.USE_TABLE
        return Verdict(advice, offers=[Offer("table", self.fit["settings"])])

    def data(self) -> dict[str, Any]:
        return {name: self.fit[name] for name in _SHOWN} | {
            "games": len(self.games),
            "observed": {measure: self.noted(measure).as_data() for measure in ("escape", "turns")},
            "readings": [
                {"change": settings_text(r["change"]), "settings": r["settings"]}
                for r in self.fit["readings"]
            ],
            "measures": [
                {
                    "spirit": spirit or "all",
                    "measure": measure,
                    "observed": noted.as_data(),
                    "predicted": own.as_data(),
                }
                for (spirit, measure), (noted, own) in self.pairs.items()
            ],
        }
