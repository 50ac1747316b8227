"""The charts, tables and commands of a calibration."""

from collections import Counter

from experiments.decks.playtests.game import ENDINGS
from experiments.language import _
from experiments.language.wording import (
    RATE,
    TURNS,
    WHOLE,
    bot_name,
    figure,
    listed,
    metric_name,
    settings_text,
    unit_of,
)
from experiments.reports.model import Block, Command, DataTable, Dot, Dots, Figure, Note
from experiments.reports.pages.calibrate.calibration import Calibration
from sim.problems import fold


def commands(found: Calibration) -> list[Block]:
    fit = found.fit
    if not fit["explained"]:
        return [
            Note(
                _(
                    "The closest table does not explain your games, so do not rely on it: {settings}.",
                    settings=settings_text(fit["settings"]),
                )
            ),
            *(
                Command(
                    _("With the reading {reading}:", reading=found.reading(reading)),
                    found.command("simulate", reading["settings"]),
                )
                for reading in fit["readings"]
            ),
        ]
    minutes = found.pace and round(found.pace.value, 1)
    return [
        Command(
            _("To audit the game at your table:"),
            found.command("audit", fit["settings"], minutes_per_turn=minutes),
        ),
        Note(
            _(
                "Every command takes the same settings. To keep them, copy each key and value into the "
                "settings sheet of your workbook."
            )
        ),
    ]


def charts_beside(found: Calibration) -> list[Dots]:
    """Over all the games: the endings, then by Esprit the escapes and the length."""

    def chart(name: str, title: str, axis: str, unit: str, labels: dict[tuple[str, str], str]) -> Dots:
        dots = [
            Dot(text, estimate, key[1], faint=is_predicted)
            for key, label in labels.items()
            if key in found.pairs
            for text, estimate, is_predicted in zip(
                (_("{what}: noted", what=label), _("{what}: predicted", what=label)),
                found.pairs[key],
                (False, True),
                strict=True,
            )
        ]
        note = _(
            "A full dot is your games, with what chance allows. A hollow one is the fitted table, with "
            "the range of the tables that fit about as well."
        )
        return Dots(name, title, axis, unit, dots, note=note)

    scopes = {spirit: found.names.get(spirit) or _("All games") for spirit, _measure in found.pairs}
    endings = {
        ("", measure): metric_name(measure)
        for measure in ("escape", "last_survivor", "wipe", "spirit_killed")
    }
    escapes = {(spirit, "escape"): name for spirit, name in scopes.items() if spirit}
    charts = [
        chart(
            "endings",
            _("How your games ended, beside the fitted table's"),
            _("Share of games"),
            RATE,
            endings,
        ),
        chart(
            "length",
            _("How long they were"),
            _("Turns"),
            TURNS,
            {(s, "turns"): name for s, name in scopes.items()},
        ),
        chart("escapes", _("Escapes against each Esprit"), _("Share of games"), RATE, escapes),
    ]
    return [chart for chart in charts if chart.dots]


def table_beside(found: Calibration) -> DataTable:
    rows = [
        [
            found.names.get(entry["spirit"]) or _("All"),
            metric_name(entry["measure"]),
            len(entry["rows"]),
            *(Figure(e, unit_of(entry["measure"])) for e in pair),
        ]
        for entry, pair in zip(found.fit["measures"], found.pairs.values(), strict=True)
        if not entry["spirit"] or entry["measure"] in ("escape", "turns")
    ]
    columns = ["Esprit", _("Measure"), _("Games"), _("Noted"), _("Predicted")]
    return DataTable("predicted", _("Predicted beside observed"), columns, rows)


def shares_chart(found: Calibration) -> Dots:
    dots = [Dot(bot_name(style), share) for style, share in found.shares.items()]
    dots.append(Dot(_("mistakes"), found.mistakes, faint=True))
    note = _(
        "Each line spans the tables that fit about as well. Mistakes are the share of decisions "
        "taken at random, on top of each style's own."
    )
    return Dots(
        "shares", _("The fitted table: each style's share of the seats"), _("Share"), RATE, dots, note=note
    )


def games_blocks(found: Calibration) -> list[Block]:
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
    blocks: list[Block] = [
        DataTable(
            "games",
            _("Each game, with the turns that at least eight in ten take at the fitted table"),
            columns,
            rows,
        )
    ]
    if winners := Counter(
        found.names.get(fold(game.winner), game.winner) for game in found.games if game.winner
    ):
        counted = listed([f"{name} ({wins})" for name, wins in winners.most_common(20)])
        blocks.append(
            Note(
                _(
                    "Winning Personnages: {winners}. The fit does not use them, since the sheet does not say "
                    "who else played.",
                    winners=counted,
                )
            )
        )
    if any(game.ending == "abandoned" for game in found.games):
        blocks.append(
            Note(
                _(
                    "A game that was given up counts as one that would have lasted at least that long. It is "
                    "left out of the noted endings."
                )
            )
        )
    return blocks
