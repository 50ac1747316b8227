"""The report of a tournament."""

from dataclasses import replace
from statistics import fmean

from experiments.language import _
from experiments.language.wording import RATE, TIMES, bot_name, figure, listed
from experiments.reports.model import (
    Block,
    Curve,
    Curves,
    DataTable,
    Dot,
    Dots,
    Figure,
    HeatMap,
    Page,
    Section,
)
from experiments.reports.pages.by_table import table_sentence
from experiments.running.run import Run
from experiments.stats.intervals import UNKNOWN, with_interval
from experiments.stats.result import Result, level
from experiments.studies.other_tables import by_table
from experiments.studies.tournament import LONE, Standings, ladder_verdict, rungs_of, standings

_WINS = f"bot_{LONE}"
_AS_INTENDED = ("hunter", "casual", "adaptive", "search")
_SHUNS_THE_HUNT = ("vulture", "survivor", "gunslinger")


def page(run: Run) -> Page:
    title = _("Balloon Rouge: which way of playing wins")
    scopes, rungs = standings(run), rungs_of(run)
    if not scopes[""].duels:
        return Page(title, [], [])
    sections = [Section(_("Does skill matter?"), [_ladder(rungs)])] if len(rungs) > 1 else []
    sections += [
        Section(name or _("All games"), _blocks(scope), name) for name, scope in scopes.items() if scope.duels
    ]
    overall = scopes[""]
    tables = {
        table: result.in_fair_shares(result.estimate(_WINS))
        for table, (result,) in by_table(run, LONE).items()
    }
    return Page(
        title,
        [_verdict(scopes), _leader_sentence(overall), *([ladder_verdict(rungs)] if len(rungs) > 1 else [])],
        sections,
        run.cut_games(),
        advice=_advice(scopes),
        by_table=table_sentence(
            _("Wins of “{who}”, in fair shares", who=bot_name(overall.leader)), TIMES, tables
        ),
        chart=_ranking(overall),
    )


def _dominance(scopes: dict[str, Standings]) -> dict[str, list[str]]:
    """By bot, the Esprits against which it dominates."""
    found: dict[str, list[str]] = {}
    for spirit, scope in scopes.items():
        if spirit and (bot := scope.dominant):
            found.setdefault(bot, []).append(spirit)
    return found


def _verdict(scopes: dict[str, Standings]) -> str:
    overall = scopes[""].dominant
    found = {bot: spirits for bot, spirits in _dominance(scopes).items() if bot != overall}
    if not found:
        return _capital(scopes[""].verdict)
    parts = [
        _("{bot} does against {spirits}", bot=bot_name(bot), spirits=listed(found[bot])) for bot in found
    ]
    if overall:
        return _("Over all games {bot} dominates, but {parts}.", bot=bot_name(overall), parts=listed(parts))
    return _("No style dominates over all games, but {parts}.", parts=listed(parts))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _fair_share(scope: Standings, bot: str) -> float:
    return fmean(result.fair_share for (lone, _field), result in scope.duels.items() if lone == bot)


def _leader_sentence(scope: Standings) -> str:
    return _(
        "Alone among the others, {bot} wins {rate} of its games, for a fair share of {fair}.",
        bot=bot_name(scope.leader),
        rate=with_interval(level(scope.wins(scope.leader), _WINS), RATE),
        fair=figure(_fair_share(scope, scope.leader), RATE),
    )


def _advice(scopes: dict[str, Standings]) -> str:
    where = {bot: _("against {spirits}", spirits=listed(own)) for bot, own in _dominance(scopes).items()}
    dominant = where | ({scopes[""].dominant: _("in this game")} if scopes[""].dominant else {})
    if unwanted := [bot for bot in dominant if bot in _SHUNS_THE_HUNT and "hunter" in scopes[""].bots]:
        return _(
            "Make hunting pay {where}: players who find that {bot} wins more will stop hunting.",
            where=dominant[unwanted[0]],
            bot=bot_name(unwanted[0]),
        )
    if others := [bot for bot in dominant if bot not in _AS_INTENDED]:
        return _(
            "Expect players to copy {bot} {where}, and change the game if you do not want it played so.",
            bot=bot_name(others[0]),
            where=dominant[others[0]],
        )
    if dominant:
        return _("Change nothing for this: the way of playing that wins is to hunt, or to play well.")
    if scopes[""].undecided:
        return _("There is no clear answer yet: play more games before changing anything.")
    return _("Change nothing for this: none of these ways of playing beats all the others.")


def _ranking(scope: Standings) -> Dots:
    lone = dict.fromkeys(bot for bot, _field in scope.duels)
    dots = sorted(
        (Dot(bot_name(bot), level(scope.wins(bot), _WINS)) for bot in lone), key=lambda d: -d.estimate.value
    )
    fair, note = fmean(_fair_share(scope, bot) for bot in lone), _("The dashed line is the fair share.")
    return Dots("answer", _("Wins of each bot, alone among the others"), _("Wins"), RATE, dots, fair, note)


def standings_table(scope: Standings) -> DataTable:
    sides = {1: _("above"), 0: _("not clearly off"), -1: _("below")}
    rows = [
        [
            bot_name(bot),
            bot_name(field),
            Figure(result.estimate(_WINS), RATE),
            figure(result.fair_share, RATE),
            sides[scope.side(bot, field)],
        ]
        for (bot, field), result in scope.duels.items()
    ]
    columns = [_("Bot alone"), _("Field"), _("Wins"), _("Fair share"), _("Verdict")]
    return DataTable("matches", _("Each bot alone in a field of each other"), columns, rows)


def _blocks(scope: Standings) -> list[Block]:
    cells = {(bot, field): None for bot in scope.bots for field in scope.bots}
    shares = {
        (bot_name(pair[0]), bot_name(pair[1])): result.in_fair_shares(result.estimate(_WINS))
        if (result := scope.duels.get(pair))
        else UNKNOWN
        for pair in cells
    }
    chart = HeatMap(
        "standings",
        _capital(scope.verdict),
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
        {"": [Curve(bot_name("search"), "", points)]},
        reference=fmean(result.fair_share for result in rungs.values()),
        note=_(
            "One search bot among hunters. With 0 rollouts it plays as adaptive, already a skilled bot. The "
            "dashed line is the fair share."
        ),
    )


def brief(run: Run) -> list[str | DataTable]:
    """For the terminal."""
    rungs = rungs_of(run)
    return [standings_table(standings(run)[""]), *([_ladder(rungs).table] if rungs else [])]
