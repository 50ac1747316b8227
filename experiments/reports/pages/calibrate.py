"""The report of a calibration."""

from collections import Counter

from experiments.decks.playtests.game import ENDINGS
from experiments.judging import Advice
from experiments.language import _, plural
from experiments.language.names import settings_in_words
from experiments.language.wording import RATE, TURNS, WHOLE, bot_name, figure, listed, settings_text
from experiments.reports.model import Block, Command, DataTable, Dot, Dots, Figure, Note, Page, Section
from experiments.stats.intervals import Estimate, bounds, with_interval
from experiments.stats.measures import measure_name, unit_of
from experiments.studies.calibrate.answer import Calibration
from sim.problems import fold

ANSWER = Calibration


def page(found: Calibration) -> Page:
    explained = found.fit["explained"]
    charts = _charts(found)
    table = _table(found)
    commands = _commands(found)
    shares = [_shares_chart(found)] if explained else []
    sections = [
        Section(_("Settings for later runs"), commands, unfolded=True),
        Section(_("Predicted beside observed"), [*charts[1:], table]),
        Section(_("Who sits at your table"), shares),
        Section(_("Your games"), _games(found)),
    ]
    return Page(
        _("Balloon Rouge: the bots beside your real games"),
        [*(_explained(found) if explained else _unexplained(found)), *_pace(found)],
        sections,
        data=found.data(),
        by_table=_default_table(found),
        chart=charts[0] if charts else None,
        brief=[table, *(chart.table for chart in shares), "", *commands],
    )


def _explained(found: Calibration) -> list[str]:
    predicts = plural(
        "A table of bots explains your {n} game: it predicts {escape} of escapes and {turns} turns "
        "for games like it.",
        "A table of bots explains your {n} games: it predicts {escape} of escapes and {turns} turns "
        "for games like them.",
        found.telling_games,
        escape=with_interval(found.escape, RATE),
        turns=with_interval(found.turns, TURNS),
    )
    style = max(found.shares, key=lambda style: found.shares[style].half_width)
    doubt = {
        "style": bot_name(style),
        "share": bounds(found.shares[style], RATE),
        "mistakes": bounds(found.mistakes, RATE),
    }
    rough = _(
        "Little is known from so few games: very different tables explain them as well, with "
        "{share} of the style {style} and {mistakes} of mistakes.",
        **doubt,
    )
    known = _(
        "Who sits at it is less sure than that: {share} of the style {style}, and {mistakes} of "
        "mistakes, explain them as well.",
        **doubt,
    )
    return [predicts, rough if found.verdict.advice is Advice.NOTE_MORE_GAMES else known]


def _reading(found: Calibration, change: dict[str, object]) -> str:
    return _("“{text}”", text=settings_in_words(change, found.deck))


def _unexplained(found: Calibration) -> list[str]:
    measure, spirit = (found.fit["misfits"][0][key] for key in ("measure", "spirit"))
    what = ", ".join(filter(None, (measure_name(measure), found.names.get(spirit))))
    first = _("No table of bots explains your games: none gives their “{what}”.", what=what)
    if pair := found.pairs.get((spirit, measure)):
        noted, predicted = (figure(estimate.value, unit_of(measure)) for estimate in pair)
        first = _(
            "No table of bots explains your games: for “{what}” you noted {noted}, and the closest "
            "table gives {predicted}.",
            what=what,
            noted=noted,
            predicted=predicted,
        )
    if readings := _(" Or:").join(_reading(found, reading["change"]) for reading in found.fit["readings"]):
        return [first, _("Another reading of the rules would explain them: {readings}.", readings=readings)]
    return [first, _("No other reading of any one point of the rules would explain them.")]


def _pace(found: Calibration) -> list[str]:
    if not found.pace:
        return []
    minutes = with_interval(found.pace, TURNS)
    guessed = _(
        "A turn takes {minutes} minutes if your games have as many turns as the bots': no row gives both.",
        minutes=minutes,
    )
    return [
        _("A turn takes {minutes} minutes at your table.", minutes=minutes)
        if found.fit["timed_games"]
        else guessed
    ]


def _default_table(found: Calibration) -> str:
    default = found.fit["default_table"]
    said = {
        measure: with_interval(Estimate(**default[measure]), unit_of(measure))
        for measure in ("escape", "turns")
    }
    if default["kept"] and found.fit["explained"]:
        return _(
            "The default table predicts {escape} and {turns} turns, and explains them about as well.", **said
        )
    return _(
        "The default table, which fits them less well, predicts {escape} of escapes and {turns} turns.",
        **said,
    )


def _commands(found: Calibration) -> list[Block]:
    base, settings = found.run.base, found.fit["settings"]
    if found.fit["explained"]:
        line = base.changed(settings).command(
            "audit", minutes_per_turn=found.pace and round(found.pace.value, 1)
        )
        note = _(
            "Every command takes the same settings. To keep them, copy each key and value into the "
            "settings sheet of your workbook."
        )
        return [Command(_("To audit the game at your table:"), line), Note(note)]
    note = _(
        "The closest table does not explain your games, so do not rely on it: {settings}.",
        settings=settings_text(settings),
    )
    labels = {_reading(found, reading["change"]): reading["settings"] for reading in found.fit["readings"]}
    lines = {label: base.changed(own).command("simulate") for label, own in labels.items()}
    return [
        Note(note),
        *(Command(_("With the reading {reading}:", reading=label), lines[label]) for label in lines),
    ]


def _charts(found: Calibration) -> list[Dots]:
    """Over all the games: the endings, then by Esprit the length and the escapes."""
    note = _(
        "A full dot is your games, with what chance allows. A hollow one is the fitted table, with "
        "the range of the tables that fit about as well."
    )

    def chart(name: str, title: str, unit: str, labels: dict[tuple[str, str], str]) -> Dots:
        dots = []
        for key in (key for key in labels if key in found.pairs):
            dots.append(Dot(_("{what}: noted", what=labels[key]), found.pairs[key][0], key[1]))
            dots.append(
                Dot(_("{what}: predicted", what=labels[key]), found.pairs[key][1], key[1], faint=True)
            )
        return Dots(name, title, _("Turns") if unit == TURNS else _("Share of games"), unit, dots, note=note)

    scopes = {spirit: found.names.get(spirit) or _("All games") for spirit, _measure in found.pairs}
    endings = {
        ("", measure): measure_name(measure)
        for measure in ("escape", "last_survivor", "wipe", "spirit_killed")
    }
    charts = [
        chart("endings", _("How your games ended, beside the fitted table's"), RATE, endings),
        chart(
            "length", _("How long they were"), TURNS, {(spirit, "turns"): scopes[spirit] for spirit in scopes}
        ),
        chart(
            "escapes", _("Escapes against each Esprit"), RATE, {(s, "escape"): scopes[s] for s in scopes if s}
        ),
    ]
    return [chart for chart in charts if chart.dots]


def _table(found: Calibration) -> DataTable:
    rows = [
        [
            found.names.get(spirit) or _("All"),
            measure_name(measure),
            len(entry["rows"]),
            *(Figure(e, unit_of(measure)) for e in pair),
        ]
        for entry, ((spirit, measure), pair) in zip(found.fit["measures"], found.pairs.items(), strict=True)
        if not spirit or measure in ("escape", "turns")
    ]
    columns = ["Esprit", _("Measure"), _("Games"), _("Noted"), _("Predicted")]
    return DataTable("predicted", _("Predicted beside observed"), columns, rows)


def _shares_chart(found: Calibration) -> Dots:
    dots = [Dot(bot_name(style), share) for style, share in found.shares.items()]
    dots.append(Dot(_("mistakes"), found.mistakes, faint=True))
    note = _(
        "Each line spans the tables that fit about as well. Mistakes are the share of decisions "
        "taken at random, on top of each style's own."
    )
    return Dots(
        "shares", _("The fitted table: each style's share of the seats"), _("Share"), RATE, dots, note=note
    )


def _games(found: Calibration) -> list[Block]:
    rows = [
        [
            game.date,
            game.players or "",
            found.names.get(game.spirit or "", ""),
            ENDINGS.spell(game.ending).replace("_", " ") if game.ending else "",
            figure(game.minutes, WHOLE) if game.minutes else "",
            game.turns or "",
            _("{low} to {high}", low=low, high=high),
            game.note,
        ]
        for game, (low, high) in zip(found.games, found.fit["usual_turns"], strict=True)
    ]
    columns = [
        "Date",
        _("Players"),
        "Esprit",
        _("Ending"),
        "Minutes",
        _("Turns"),
        _("Usual for the bots"),
        "Note",
    ]
    title = _("Each game, with the turns that at least eight in ten take at the fitted table")
    winners = Counter(found.names.get(fold(game.winner), game.winner) for game in found.games if game.winner)
    won = _(
        "Winning Personnages: {winners}. The fit does not use them, since the sheet does not say who "
        "else played.",
        winners=listed([f"{name} ({wins})" for name, wins in winners.most_common(20)]),
    )
    given_up = _(
        "A game that was given up counts as one that would have lasted at least that long. It is "
        "left out of the noted endings."
    )
    notes = {won: winners, given_up: any(game.ending == "abandoned" for game in found.games)}
    return [
        DataTable("games", title, columns, rows),
        *(Note(note) for note, applies in notes.items() if applies),
    ]
