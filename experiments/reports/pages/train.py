"""The report of a training."""

from dataclasses import replace
from functools import partial

from experiments.language import _
from experiments.language.names import bots_name
from experiments.language.wording import POINTS, RATE, bot_name, figure
from experiments.reports.model import Block, Command, DataTable, Dot, Dots, Figure, Note, Page, Section
from experiments.reports.pages.exhibits import game_to_read, wins_chart
from experiments.scenario.seating import LONE_WINS
from experiments.stats.intervals import Estimate, wilson, with_interval
from experiments.stats.measures import subject_name
from experiments.studies.train.answer import Lesson
from experiments.studies.train.learning import LABEL
from strategies.roster import LEARNT_SUFFIX

ANSWER = Lesson


def page(found: Lesson) -> Page:
    result, habits = found.result, _habits(found)
    rows = [[bots_name(table), Figure(wins, RATE)] for table, wins in found.verdict.opinions.figures.items()]
    elsewhere = DataTable("tables", _("Wins of the learnt bot"), [_("Table"), _("Wins")], rows)
    note = Note(_("It learnt at one table only. A training at another may find more there."))
    seating: Block = Note(
        _("The bot was not kept. With {@out} NAME.bot it can be seated, and its games replayed.")
    )
    if found.spec.kept:
        seating = Command(
            _("To seat it and play these games again:"),
            result.scenario.command("simulate", games=result.games),
        )
    sections = [
        Section(_("What it learnt"), [*habits, *_habits_chart(found), seating], unfolded=True),
        Section(_("Its Personnages"), _characters(found)),
        Section(_("At other tables"), [elsewhere, note]),
    ]
    return Page(
        _("Balloon Rouge: what a player could learn"),
        _summary(found),
        sections,
        data=found.data(),
        files={LABEL + LEARNT_SUFFIX: result.scenario.roster.listed[0].source.encode()},
        chart=_wins_chart(found),
        brief=["", *habits, seating],
    )


def _summary(found: Lesson) -> list[str]:
    (style, best), escapes = next(iter(found.styles.items())), Estimate(**found.spec.escapes)
    learnt = _(
        "After {games} games among {bots}, one player has learnt to win {wins} of fresh deals, "
        "where a fair share is {fair}.",
        games=found.spec.games,
        bots=bots_name(found.run.base.roster.typed),
        wins=with_interval(found.result.estimate(found.measure), RATE),
        fair=figure(found.result.fair_share, RATE),
    )
    against = _(
        "In its seat the best hand-written style, {style}, wins {wins}: learning is worth {lead}.",
        style=bot_name(style),
        wins=with_interval(best.estimate(LONE_WINS), RATE),
        lead=with_interval(found.lead, POINTS),
    )
    if not (found.habits and escapes.known):
        return [learnt, against]
    habit, how = (
        found.habits[0],
        _("{escapes} of its wins are escapes.", escapes=with_interval(escapes, RATE)),
    )
    if habit.earns_wins:
        lead = _("The habit that earns it most is this: {habit}.", habit=habit.in_short())
        return [learnt, against, f"{lead} {habit.worth()}", how]
    lead = _(
        "No one habit is shown to earn its wins. It differs most in this: {habit}.", habit=habit.in_short()
    )
    return [learnt, against, lead, how]


def _wins_chart(found: Lesson) -> Dots:
    dots = [Dot(_("learnt bot"), found.result.estimate(found.measure))]
    dots += [Dot(bot_name(style), own.estimate(LONE_WINS), faint=True) for style, own in found.styles.items()]
    wins, best = (figure(dot.estimate.value, RATE) for dot in dots[:2])
    title = _("The learnt bot wins {wins}, and the best style {best}", wins=wins, best=best)
    note = _("Each sits in the same seat of the same deals. The dashed line is the fair share.")
    return Dots("wins", title, _("Wins"), RATE, dots, found.result.fair_share, note)


def _characters(found: Lesson) -> list[Block]:
    """Played on purpose, a Personnage may be far stronger than the usual bots show."""
    usual, counts = found.result.estimate(found.measure).value, found.spec.characters.items()
    wins = {
        subject_name(f"character_{card}", found.deck): partial(wilson, won / n, n)
        for card, (won, n) in counts
    }
    if not wins:
        return []
    chart = wins_chart("characters", _("Wins of the learnt bot"), wins, usual)
    best, title = chart.dots[0], _("No Personnage clearly does better in its hands")
    if not best.faint and best.estimate.value > usual:
        title = _(
            "In its hands {card} does best: {wins} of wins",
            card=best.label,
            wins=figure(best.estimate.value, RATE),
        )
    note = _("The dashed line is its wins over all games. A hollow dot is not clearly off it.")
    return [replace(chart, title=title, note=note)]


def _habits(found: Lesson) -> list[Block]:
    blocks: list[Block] = []
    for habit in found.habits:
        blocks.append(habit.sentence())
        if found.spec.kept:
            label = _("See it from turn {turn} of this game:", turn=habit.turn)
            blocks.append(
                game_to_read(label, found.result.scenario, habit.game, habit.sentence(), habit.turn)
            )
    note = _(
        "Each habit was forbidden in turn, on the same deals, until the bot did as the table does. "
        "Habits overlap, so their figures do not add up."
    )
    if blocks:
        return [*blocks, *[Note(note)] * bool(found.habits[0].earns)]
    return [_("No habit of this bot clearly differs from the table's.")]


def _habits_chart(found: Lesson) -> list[Block]:
    dots = []
    for number, habit in enumerate(found.habits, start=1):
        dots += [
            Dot(f"{number}. {habit.does()}", habit.rate),
            Dot(_("{n}. the others", n=number), habit.table_rate, faint=True),
        ]
    title = _("Its habits in the order above, beside the other players'")
    earned = [
        Dot(f"{number}. {habit.does_otherwise()}", habit.earns, faint=not habit.earns_wins)
        for number, habit in enumerate(found.habits, start=1)
        if habit.earns
    ]
    charts = [
        Dots("earned", _("What each habit above earns it"), _("Wins lost without it"), POINTS, earned, 0),
        Dots("habits", title, _("Share of the occasions"), RATE, dots),
    ]
    return [chart for chart in charts if chart.dots]
