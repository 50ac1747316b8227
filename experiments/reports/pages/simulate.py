"""The report of one scenario."""

from functools import partial

from experiments.language import _, plural
from experiments.language.wording import RATE, figure
from experiments.reports.model import Block, Command, DataTable, Dot, Dots, Page, Section
from experiments.reports.pages import exhibits
from experiments.reports.pages.exhibits import figures
from experiments.reports.verdict import name_of, standing_sentence
from experiments.stats.intervals import with_interval
from experiments.stats.measures import (
    KEY_MEASURES,
    OF_THE_GAME,
    OUTCOMES,
    measure_name,
    subject_name,
    unit_of,
)
from experiments.stats.result import Result
from experiments.studies.simulate import Simulation
from sim.measures import OF_CHANCES

ANSWER = Simulation
_ENDINGS = (*OUTCOMES, "spirit_killed")
_SHAPE = ("choices", *OF_CHANCES)
_STORY = [
    m
    for m in OF_THE_GAME
    if m not in (*_ENDINGS, *KEY_MEASURES, *_SHAPE, "pact") and not m.startswith("start_")
]


def page(found: Simulation) -> Page:
    today, [result] = found.today, found.today.results
    how = plural(
        "In {n} game with {players} players, {escape} end in an escape and {no_winner} with no winner, "
        "after {turns} turns on average.",
        "In {n} games with {players} players, {escape} end in an escape and {no_winner} with no winner, "
        "after {turns} turns on average.",
        result.games,
        players=result.players,
        **{measure: with_interval(result.estimate(measure), unit_of(measure)) for measure in KEY_MEASURES},
    )
    again = Command(_("To reproduce it:"), result.scenario.command("simulate", games=result.games))
    game = min(game for game in map(result.tally.example, OUTCOMES) if game is not None)
    read = exhibits.game_to_read(_("A game to read:"), result.scenario, game, "")
    replay = _("To read a game: {command}", command=read.line)
    overview, several = _overview(found), len(today.cases) > 1
    title = _("Wins, against a fair share of {fair}", fair=figure(result.fair_share, RATE))
    wins = exhibits.wins_table("wins", title, result, result.measures("seat_", "bot_", "pact"))
    return Page(
        _("Balloon Rouge: how the game goes"),
        [how, standing_sentence(today), *_fairness_sentence(found)],
        [
            Section(_("All games"), [*overview, *_wins_charts(result), *_picks(result), again, read]),
            *exhibits.goal_sections({_("Today"): today}, exhibits.tune_command(today)),
            *(
                Section(name_of(c), [_endings_table(c), *_details(c)], c.spirits[0].name, c.players)
                for c in today.cases
            ),
        ],
        data=found.data(),
        chart=exhibits.target_chart("answer", today.worst().target, {_("Today"): today})
        if several
        else _endings_chart(result),
        brief=[*overview, wins, *_picks(result), "", replay],
        details=[table for table in _details(result) if table not in overview],
    )


def _fairness_sentence(found: Simulation) -> list[str]:
    [result] = found.today.results
    fair = figure(result.fair_share, RATE)
    if result.measures("pact"):
        rate = with_interval(result.estimate("pact"), RATE)
        return [
            _(
                "Each player in the pact wins {rate} of their games, for a fair share of {fair}.",
                rate=rate,
                fair=fair,
            )
        ]
    if not (unfair := found.least_fair):
        return []
    said = {"who": subject_name(unfair[0], found.deck), "rate": with_interval(unfair[1], RATE), "fair": fair}
    return [_("{who} wins {rate} of its games, far from the fair share of {fair}.", **said)]


def _overview(found: Simulation) -> list[Block]:
    [result], cases = found.today.results, found.today.cases
    lengths = exhibits.lengths(result)
    by_case = exhibits.cases_table(
        "cases", _("By Esprit and player count"), cases, (*result.outcomes, "turns")
    )
    length = DataTable("length", _("Length, in turns"), list(lengths), [list(lengths.values())])
    shape = [_shape(result)] if result.scenario.followed else []
    return [_endings_table(result), length, *shape, *([by_case] if len(cases) > 1 else [])]


def _shape(result: Result) -> DataTable:
    rows = [[measure_name(measure), *figures(result, [measure])] for measure in result.measures(*_SHAPE)]
    return DataTable("shape", _("The shape of a game"), [_("Measure"), _("Value")], rows)


def _endings_chart(result: Result) -> Dots:
    dots = [
        Dot(measure_name(measure), result.estimate(measure), measure)
        for measure in (*result.outcomes, "spirit_killed")
    ]
    top = max(dots[:-1], key=lambda dot: dot.estimate.value)
    rate = figure(top.estimate.value, RATE)
    title = _("Most common ending: {ending}, {rate} of games", ending=top.label.lower(), rate=rate)
    return Dots("answer", title, _("Share of games"), RATE, dots)


def _endings_table(result: Result) -> DataTable:
    games = {ending: result.tally.example(ending) for ending in (*result.outcomes, "spirit_killed")}
    rows = [
        [measure_name(m), *figures(result, [m]), "" if game is None else str(game)]
        for m, game in games.items()
    ]
    return DataTable(
        "endings", _("How games end"), [_("Ending"), _("Share of games"), _("Game to replay")], rows
    )


def _wins_charts(result: Result) -> list[Dots]:
    charts = {
        ("seats", _("Wins by seat")): result.measures("seat_", "pact"),
        ("bots", _("Wins by bot, per seat held")): result.measures("bot_"),
        ("characters", _("Wins by Personnage, per seat held")): result.measures("character_"),
    }
    deck, fair = result.scenario.file.deck, result.fair_share
    return [
        exhibits.wins_chart(
            *names, {subject_name(m, deck): partial(result.estimate, m) for m in measures}, fair
        )
        for names, measures in charts.items()
        if len(measures) > 1
    ]


def _by_subject(name: str, title: str, result: Result, columns: dict[str, str]) -> list[DataTable]:
    """A row for each card that the first family of measures has, and a column for each family."""
    first, deck = next(iter(columns)), result.scenario.file.deck
    rows = [
        [
            subject_name(measure, deck),
            *figures(result, [family + measure.removeprefix(first) for family in columns]),
        ]
        for measure in result.measures(first)
    ]
    return [DataTable(name, title, [_("Name"), *columns.values()], rows)] if rows else []


def _picks(result: Result) -> list[DataTable]:
    columns = {"picked_": _("Picked, when drawn"), "character_": _("Wins")}
    return _by_subject("picks", _("Personnages, for bots who favour those that win more"), result, columns)


def _details(result: Result) -> list[DataTable]:
    """All that is counted, by card, Action and Lieu."""
    story = [[measure_name(measure), *figures(result, [measure])] for measure in _STORY]
    uses = {
        "played.": _("Played per game"),
        "useful.": _("Does its job"),
        "unplayed.": _("Never leaves the hand"),
    }
    tables = [
        DataTable("story", _("The hunt and the chase"), [_("Measure"), _("Value")], story),
        _shape(result),
        *_by_subject("action-use", _("How the Actions are used"), result, uses),
        *_by_subject("cards", _("Cards"), result, {"acts.": _("Acts, in games where it is in play")}),
        exhibits.wins_table(
            "character-wins", _("Wins by Personnage, per seat held"), result, result.measures("character_")
        ),
        exhibits.wins_table(
            "starts", _("Wins by starting Lieu"), result, result.measures("start_", "place_")
        ),
    ]
    return [table for table in tables if table.rows]
