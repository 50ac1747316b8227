"""The report of a tournament."""

from dataclasses import replace
from statistics import fmean

from experiments.language import _
from experiments.language.wording import POINTS, RATE, TIMES, bot_name, figure, listed
from experiments.reports.model import Block, Curve, Curves, DataTable, Dot, Dots, HeatMap, Page, Section
from experiments.reports.pages.exhibits import figures
from experiments.scenario.seating import LONE_WINS
from experiments.stats.intervals import UNKNOWN, with_interval
from experiments.studies.tournament import Duels, Tournament

ANSWER = Tournament


def page(found: Tournament) -> Page:
    overall, leader = found.overall, found.overall.leader
    ladder = [_ladder(found)] if found.gains else []
    wins = _(
        "Alone among the others, {bot} wins {rate} of its games, for a fair share of {fair}.",
        bot=bot_name(leader),
        rate=with_interval(overall.alone[leader].level(LONE_WINS), RATE),
        fair=figure(overall.alone[leader].level("fair_share").value, RATE),
    )
    sections = [
        Section(_("Does skill matter?"), ladder),
        Section(_("All games"), _blocks(overall)),
        *(Section(spirit, _blocks(duels), spirit) for spirit, duels in found.by_spirit.items()),
    ]
    return Page(
        _("Balloon Rouge: which way of playing wins"),
        [_dominance(found), wins, *(chart.title for chart in ladder)],
        sections,
        data=found.data(),
        chart=_ranking(overall),
        brief=[_table(overall), *(chart.table for chart in ladder)],
    )


def _who_dominates(duels: Duels) -> str:
    if not duels.dominant:
        return _("No style is shown to dominate.")
    said = _(
        "{bot} dominates: it beats every field, and no bot beats a field of it.", bot=bot_name(duels.dominant)
    )
    return said[0].upper() + said[1:]


def _dominance(found: Tournament) -> str:
    parts = [
        _("{bot} does against {spirits}", bot=bot_name(bot), spirits=listed(own))
        for bot, own in found.dominance.items()
    ]
    if not parts:
        return _who_dominates(found.overall)
    if bot := found.overall.dominant:
        return _("Over all games {bot} dominates, but {parts}.", bot=bot_name(bot), parts=listed(parts))
    return _("No style dominates over all games, but {parts}.", parts=listed(parts))


def _ranking(duels: Duels) -> Dots:
    dots = [Dot(bot_name(bot), games.level(LONE_WINS)) for bot, games in duels.alone.items()]
    dots.sort(key=lambda dot: -dot.estimate.value)
    fair = fmean(result.fair_share for result in duels.results.values())
    note = _("The dashed line is the fair share.")
    return Dots("answer", _("Wins of each bot, alone among the others"), _("Wins"), RATE, dots, fair, note)


def _table(duels: Duels) -> DataTable:
    sides = {1: _("above"), 0: _("not clearly off"), -1: _("below")}
    rows = [
        [
            *map(bot_name, pair),
            *figures(result, [LONE_WINS]),
            figure(result.fair_share, RATE),
            sides[duels.edge(*pair).side()],
        ]
        for pair, result in duels.results.items()
    ]
    columns = [_("Bot alone"), _("Field"), _("Wins"), _("Fair share"), _("Verdict")]
    return DataTable("matches", _("Each bot alone in a field of each other"), columns, rows)


def _blocks(duels: Duels) -> list[Block]:
    shares = {(bot_name(bot), bot_name(field)): UNKNOWN for bot in duels.bots for field in duels.bots}
    shares |= {
        (bot_name(bot), bot_name(field)): own.in_fair_shares(LONE_WINS)
        for (bot, field), own in duels.results.items()
    }
    axes = _("Field"), _("Bot alone"), _("Wins, in fair shares")
    chart = HeatMap("standings", _who_dominates(duels), *axes, TIMES, {"": shares}, centre=1.0)
    return [chart, replace(_table(duels), folded=True)]


def _ladder(found: Tournament) -> Curves:
    gain = found.gains[found.best_budget]
    said = {"low": min(found.rungs), "high": found.best_budget, "gain": with_interval(gain, POINTS)}
    title = _(
        "Skill matters: among hunters, going from {low} to {high} rollouts changes wins by {gain}.", **said
    )
    if gain.side() <= 0:
        title = _(
            "No gain from thinking harder shows among hunters: going from {low} to {high} rollouts changes "
            "wins by {gain}.",
            **said,
        )
    curve = Curve(
        bot_name("search"), "", [(budget, own.estimate(LONE_WINS)) for budget, own in found.rungs.items()]
    )
    note = _(
        "One search bot among hunters. With 0 rollouts it plays as adaptive, already a skilled bot. The "
        "dashed line is the fair share."
    )
    fair = fmean(result.fair_share for result in found.rungs.values())
    return Curves(
        "ladder",
        title,
        _("Rollouts for each decision"),
        _("Wins"),
        RATE,
        {"": [curve]},
        note=note,
        reference=fair,
    )
