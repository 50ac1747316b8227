"""The report of a tournament."""

from dataclasses import replace
from statistics import fmean

from experiments.language import _
from experiments.reports.model import Block, Curve, Curves, Figure, HeatMap, Page, Section, Table
from experiments.running.run import Run
from experiments.stats.intervals import UNKNOWN
from experiments.stats.result import Result
from experiments.studies.tournament import LONE, Standings, ladder_verdict, rungs_of, standings
from experiments.wording import RATE, TIMES, figure

_WINS = f"bot_{LONE}"


def page(run: Run) -> Page:
    scopes, rungs = standings(run), rungs_of(run)
    summary = [
        _("{place}: {problem}", place=name or _("All games"), problem=scope.verdict)
        for name, scope in scopes.items()
    ]
    sections = [Section(_("Does skill matter?"), [_ladder(rungs)])] if len(rungs) > 1 else []
    sections += [
        Section(name or _("All games"), _blocks(scope), name) for name, scope in scopes.items() if scope.duels
    ]
    cut = run.cut_games()
    return Page(
        _("Balloon Rouge: which way of playing wins"), [*summary, ladder_verdict(rungs)], sections, cut
    )


def standings_table(scope: Standings) -> Table:
    sides = {1: _("above"), 0: _("not clearly off"), -1: _("below")}
    rows = [
        [
            bot,
            field,
            Figure(result.estimate(_WINS), RATE),
            figure(result.fair_share, RATE),
            sides[scope.side(bot, field)],
        ]
        for (bot, field), result in scope.duels.items()
    ]
    columns = [_("Bot alone"), _("Field"), _("Wins"), _("Fair share"), _("Verdict")]
    return Table("matches", _("Each bot alone in a field of each other"), columns, rows)


def _blocks(scope: Standings) -> list[Block]:
    cells = {(bot, field): None for bot in scope.bots for field in scope.bots}
    shares = {
        pair: result.in_fair_shares(result.estimate(_WINS)) if (result := scope.duels.get(pair)) else UNKNOWN
        for pair in cells
    }
    chart = HeatMap(
        "standings",
        scope.verdict,
        _("Field"),
        _("Bot alone"),
        _("Wins, in fair shares"),
        TIMES,
        {"": shares},
        centre=1.0,
    )
    return [chart, replace(standings_table(scope), folded=True)]


def _ladder(rungs: dict[int, Result]) -> Curves:
    points = [(budget, result.estimate(_WINS)) for budget, result in rungs.items()]
    return Curves(
        "ladder",
        ladder_verdict(rungs),
        _("Rollouts for each decision"),
        _("Wins"),
        RATE,
        {"": [Curve("search", "", points)]},
        reference=fmean(result.fair_share for result in rungs.values()),
        note=_(
            "One search bot among hunters. With 0 rollouts it plays as adaptive, already a skilled bot. The "
            "dashed line is the fair share."
        ),
    )


def brief(run: Run) -> list[str | Table]:
    """For the terminal."""
    rungs = rungs_of(run)
    return [standings_table(standings(run)[""]), *([_ladder(rungs).table] if rungs else [])]
