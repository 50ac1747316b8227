"""The report of a training."""

from dataclasses import replace
from functools import partial
from typing import Any

from experiments.language import _
from experiments.language.names import bots_name
from experiments.language.wording import POINTS, RATE, bot_name, card_label, figure
from experiments.reports.model import Block, Command, Dot, Dots, Note, Page, Section
from experiments.reports.pages.by_table import table_chart, table_sentence
from experiments.reports.pages.common import headline, wins_chart
from experiments.running.run import Cell, Run
from experiments.stats.intervals import Estimate, jointly, wilson, with_interval
from experiments.stats.result import Result, difference
from experiments.studies.simulate import share_data
from experiments.studies.sweep import cell_row
from experiments.studies.tournament import LONE
from experiments.studies.train.habits import Habit
from experiments.studies.train.learning import LABEL
from strategies.roster import LEARNT_SUFFIX

_WORTH_TRYING = 0.02  # a lead over the best style, in wins, below which no habit is worth an evening


class _Trial:
    """The learnt bot and each hand-written style, in the same seat of the same deals."""

    def __init__(self, run: Run, cell: Cell, result: Result) -> None:
        self.run, self.cell, self.result = run, cell, result
        self.entrant = cell.scenario.roster.listed[0]
        self.metric = f"bot_{self.entrant.label}"
        self.wins = result.estimate(self.metric)
        self.styles = {c.labels["bot"]: found for c, found in run.results() if c is not cell}
        self.style_wins = {style: found.estimate(f"bot_{LONE}") for style, found in self.styles.items()}
        self.best = max(self.style_wins, key=lambda style: self.style_wins[style].value)
        paired = self.styles[self.best].paired(f"bot_{LONE}"), result.paired(self.metric)
        self.lead = difference(*paired, self.metric, jointly(len(self.styles)))
        self.habits = [Habit.from_data(data) for data in run.spec["habits"]]
        self.escapes = Estimate(**run.spec["escapes"])
        self.elsewhere = {c.labels["table"]: found.estimate(self.metric) for c, found in run.aside_results()}

    def replay(self, habit: Habit) -> str | None:
        return self.cell.scenario.command("replay", game=habit.game) if self.run.spec["kept"] else None


def _trial_of(run: Run) -> _Trial | None:
    return _Trial(run, *next(run.results(bot=LABEL))) if run.finished else None


def page(run: Run) -> Page:
    title = _("Balloon Rouge: what a player could learn")
    if not (trial := _trial_of(run)):
        return Page(title, [_("The training is not finished. The same command resumes it.")], [])
    wins = _("Wins of the learnt bot")
    sections = [Section(_("What it learnt"), [*_habit_blocks(trial), *_habit_charts(trial)], unfolded=True)]
    if characters := _characters(trial):
        sections.append(Section(_("Its Personnages"), [characters]))
    if trial.elsewhere:
        note = Note(_("It learnt at one table only. A training at another may find more there."))
        sections.append(
            Section(_("At other tables"), [table_chart("tables", wins, RATE, trial.elsewhere), note])
        )
    sections.append(Section(_("The games that it plays in"), [headline(trial.result), *_seating(trial)]))
    return Page(
        title,
        _summary(trial),
        sections,
        run.cut_games(),
        [cell_row(cell, result) for cell, result in run.results()],
        _data(trial),
        {LABEL + LEARNT_SUFFIX: trial.entrant.source.encode()},
        _advice(trial),
        table_sentence(wins, RATE, trial.elsewhere),
        _wins_chart(trial),
    )


def brief(run: Run) -> list[Block]:
    """For the terminal."""
    trial = _trial_of(run)
    return ["", *_habit_blocks(trial), *_seating(trial)] if trial else []


def _summary(trial: _Trial) -> list[str]:
    found = _(
        "After {games} games among {bots}, one player has learnt to win {wins} of fresh deals, "
        "where a fair share is {fair}.",
        games=trial.run.spec["games"],
        bots=bots_name(trial.run.base.roster.typed),
        wins=with_interval(trial.wins, RATE),
        fair=figure(trial.result.fair_share, RATE),
    )
    against = _(
        "In its seat the best hand-written style, {style}, wins {wins}: learning is worth {lead}.",
        style=bot_name(trial.best),
        wins=with_interval(trial.style_wins[trial.best], RATE),
        lead=with_interval(trial.lead, POINTS),
    )
    if not (trial.habits and trial.escapes.known):
        return [found, against]
    how = _(
        "{escapes} of its wins are escapes, and its most telling habit is this: {habit}.",
        escapes=with_interval(trial.escapes, RATE),
        habit=trial.habits[0].in_short(),
    )
    return [found, against, how]


def _advice(trial: _Trial) -> str:
    if trial.lead.low > _WORTH_TRYING and trial.habits:
        return _(
            "At the next playtest, have one player adopt its habits in secret: if that wins too often "
            "or spoils the evening, change the cards that it relies on and train again."
        )
    if trial.lead.high < 0:
        return _("This training was too brief to catch up with that style: run it again with more {@games}.")
    if trial.style_wins[trial.best].low > 1.5 * trial.styles[trial.best].fair_share:
        return _(
            "It found little that the style {style} does not already do: have one player try that style"
            " at the next playtest.",
            style=bot_name(trial.best),
        )
    return _("This training shows nothing to change, though a longer one may find more.")


def _wins_chart(trial: _Trial) -> Dots:
    styles = sorted(trial.style_wins.items(), key=lambda item: -item[1].value)
    dots = [Dot(_("learnt bot"), trial.wins), *(Dot(bot_name(s), wins, faint=True) for s, wins in styles)]
    title = _(
        "The learnt bot wins {wins}, and the best style {best}",
        wins=figure(trial.wins.value, RATE),
        best=figure(styles[0][1].value, RATE),
    )
    note = _("Each sits in the same seat of the same deals. The dashed line is the fair share.")
    return Dots("wins", title, _("Wins"), RATE, dots, trial.result.fair_share, note)


def _characters(trial: _Trial) -> Dots | None:
    """Played on purpose, a Personnage may be far stronger than the usual bots show."""
    cards = {card.id: card for card in trial.run.base.file.deck.cards}
    wins = {
        card_label(cards[card]): partial(wilson, won / games, games)
        for card, (won, games) in trial.run.spec["characters"].items()
    }
    if not wins:
        return None
    chart = wins_chart("characters", _("Wins of the learnt bot"), wins, trial.wins.value)
    best = chart.dots[0]
    title = (
        _("No Personnage clearly does better in its hands")
        if best.faint or best.estimate.value < trial.wins.value
        else _(
            "In its hands {card} does best: {wins} of wins",
            card=best.label,
            wins=figure(best.estimate.value, RATE),
        )
    )
    note = _("The dashed line is its wins over all games. A hollow dot is not clearly off it.")
    return replace(chart, title=title, note=note)


def _habit_blocks(trial: _Trial) -> list[str | Command | Note]:
    if not trial.habits:
        return [_("No habit of this bot clearly differs from the table's.")]
    blocks: list[str | Command | Note] = []
    for habit in trial.habits:
        blocks.append(habit.sentence())
        if line := trial.replay(habit):
            blocks.append(Command(_("See it from turn {turn} of this game:", turn=habit.turn), line))
    note = _(
        "These are the habits in which it differs most from the table. Not every one need be a "
        "cause of its wins."
    )
    return [*blocks, Note(note)]


def _habit_charts(trial: _Trial) -> list[Block]:
    def pair(number: int, habit: Habit) -> list[Dot]:
        others = Dot(_("{n}. the others", n=number), habit.table_rate, faint=True)
        return [Dot(f"{number}. {habit.does()}", habit.rate), others]

    dots = [dot for number, habit in enumerate(trial.habits, 1) for dot in pair(number, habit)]
    title = _("Its habits in the order above, beside the other players'")
    return [Dots("habits", title, _("Share of the occasions"), RATE, dots)] if dots else []


def _seating(trial: _Trial) -> list[Command | Note]:
    if not trial.run.spec["kept"]:
        return [
            Note(_("The bot was not kept. With {@out} NAME.bot it can be seated, and its games replayed."))
        ]
    line = trial.cell.scenario.command("simulate", games=trial.result.games)
    return [Command(_("To seat it and play these games again:"), line)]


def _data(trial: _Trial) -> dict[str, Any]:
    cell = trial.run.cells.index(trial.cell) + 1
    return {
        "wins": share_data(trial.result, trial.metric),
        "fair_share": trial.result.fair_share,
        "habits": [
            habit.as_data() | {"text": habit.sentence(), "cell": cell, "replay": trial.replay(habit)}
            for habit in trial.habits
        ],
        "styles": {style: share_data(found, f"bot_{LONE}") for style, found in trial.styles.items()},
        "escapes": trial.escapes.as_data("rate"),
        "characters": {
            card: {"count": won, **wilson(won / games, games).as_data("rate")}
            for card, (won, games) in trial.run.spec["characters"].items()
        },
        "best_style": trial.best,
        "lead": trial.lead.as_data(),
        "tables": {table: wins.as_data("rate") for table, wins in trial.elsewhere.items()},
        "training_games": trial.run.spec["games"],
        "games": trial.result.games,
        "bot": trial.entrant.file if trial.run.spec["kept"] else None,
    }
