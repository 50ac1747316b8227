"""What a training found: the learnt bot and each hand-written style, in the same seat of the same deals."""

from functools import cached_property
from typing import Any

from experiments.judging import Advice, Opinions, Verdict
from experiments.language.wording import bot_name
from experiments.running.run import Cell
from experiments.running.specs import TrainSpec
from experiments.scenario.seating import LONE_WINS
from experiments.stats.intervals import Estimate, jointly, wilson
from experiments.stats.result import Result, difference
from experiments.studies.answer import Answer, share_data
from experiments.studies.train.habits import Habit
from experiments.studies.train.learning import LABEL

_WORTH_TRYING = 0.02  # a lead over the best style, in wins, below which no habit is worth an evening
_STRONG_STYLE = 1.5  # fair shares


class Lesson(Answer[TrainSpec]):
    @cached_property
    def _played(self) -> dict[str, tuple[Cell, Result]]:
        return {cell.labels["bot"]: (cell, result) for cell, result in self.run.results()}

    @property
    def result(self) -> Result:
        return self._played[LABEL][1]

    @property
    def measure(self) -> str:
        """The learnt bot's wins."""
        return f"bot_{self.result.scenario.roster.listed[0].label}"

    @property
    def styles(self) -> dict[str, Result]:
        """The best first."""
        styles = {bot: result for bot, (_cell, result) in self._played.items() if bot != LABEL}
        return dict(sorted(styles.items(), key=lambda item: -item[1].estimate(LONE_WINS).value))

    @property
    def lead(self) -> Estimate:
        """Over the best style."""
        best = next(iter(self.styles.values())).paired(LONE_WINS)
        return difference(best, self.result.paired(self.measure), self.measure, jointly(len(self.styles)))

    @property
    def habits(self) -> list[Habit]:
        return [Habit.from_data(data) for data in self.spec.habits]

    def replay(self, habit: Habit) -> str | None:
        return self.result.scenario.command("replay", game=habit.game) if self.spec.kept else None

    def judge(self) -> Verdict:
        style, best = next(iter(self.styles.items()))
        reasons = {
            Advice.TRY_HABITS: self.lead.low > _WORTH_TRYING and self.habits,
            Advice.TRAIN_LONGER: self.lead.high < 0,
            Advice.TRY_STYLE: best.in_fair_shares(LONE_WINS).low > _STRONG_STYLE,
        }
        tables = {cell.labels["table"]: self.run.result(cell) for cell in self.run.aside}
        opinions = Opinions(
            self.measure, {name: own.estimate(self.measure) for name, own in tables.items() if own}
        )
        advice = next((advice for advice, holds in reasons.items() if holds), Advice.NO_EXPLOIT)
        return Verdict(advice, {"bot": bot_name(style)}, opinions=opinions)

    def data(self) -> dict[str, Any]:
        cell, spec = self.run.cells.index(self._played[LABEL][0]) + 1, self.spec
        return {
            "wins": share_data(self.result, self.measure),
            "fair_share": self.result.fair_share,
            "habits": [
                h.as_data() | {"text": h.sentence(), "cell": cell, "replay": self.replay(h)}
                for h in self.habits
            ],
            "styles": {style: share_data(result, LONE_WINS) for style, result in self.styles.items()},
            "escapes": Estimate(**spec.escapes).as_data("rate"),
            "characters": {
                card: {"count": won, **wilson(won / games, games).as_data("rate")}
                for card, (won, games) in spec.characters.items()
            },
            "best_style": next(iter(self.styles)),
            "lead": self.lead.as_data(),
            "tables": {table: wins.as_data("rate") for table, wins in self.verdict.opinions.figures.items()},
            "training_games": spec.games,
            "games": self.result.games,
            "bot": self.result.scenario.roster.listed[0].file if spec.kept else None,
        }
