"""report, replay, check-bot and settings: commands that store nothing new."""

from pathlib import Path
from typing import Annotated

from experiments.cli.options import AsJson, DeckOption, Language, Shared, Text, argument, option, playing
from experiments.cli.terminal import announce_compiling, show, show_json, show_table
from experiments.language import _, say
from sim.problems import InputError, Message, at


def report(
    folder: Annotated[str, argument("DIR", _("A folder that --out wrote."))],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import page_of
    from experiments.running.store import reading

    path = Path(folder).expanduser()
    with reading(path) as run:
        page = page_of(run)
        close(
            run, page, path, page.data | {"command": run.kind, "finished": run.finished} if as_json else None
        )


@playing
def replay(
    shared: Shared,
    game: Annotated[str, option("--game", "K", _("The game's number, from 0."))],
    folder: Annotated[
        Text, argument("[DIR]", _("A stored run. Without one, give the options that the run had."))
    ] = None,
    cell: Annotated[
        Text, option("--cell", "N", _("In a stored run of several cells, which one, from 1."))
    ] = None,
) -> None:
    from experiments.caveats import basis, caveats
    from experiments.replaying.finding import game_number, stored_scenario
    from experiments.replaying.narrator import replay as tell

    if stored := folder or shared.out:
        others = {key: value for key in ("deck", "bots", "seed") if (value := getattr(shared, key))}
        scenario = stored_scenario(Path(stored).expanduser(), cell, shared.changes() | others)
    elif cell:
        raise InputError(at("--cell", Message("this needs a folder of stored results.")))
    else:
        scenario = shared.scenario()
    lines, ending = tell(scenario, game_number(game))
    if shared.as_json:
        show_json(ending | {"lines": lines})
    else:
        show(basis(scenario), *caveats([scenario]), "", *lines)


def check_bot(
    bot: Annotated[str, argument("BOT", _("FILE.py:NAME, or a built-in bot."))],
    deck: DeckOption = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> int:
    from experiments.scenario import DeckFile
    from strategies.conformance import check_bot as run_checks
    from strategies.roster import parse_roster

    announce_compiling()
    decks = [DeckFile.load(path).deck for path in dict.fromkeys([None, deck])]
    checks = run_checks(parse_roster([bot]), decks)
    passed = not any(check.problem for check in checks)
    if as_json:
        problems = {check.key: say(check.problem) if check.problem else None for check in checks}
        show_json({"passed": passed, "checks": problems})
    else:
        for check in checks:
            show(f"{_('FAILED') if check.problem else _('passed')}  {say(check.name)}")
            if check.problem:
                show(f"    {say(check.problem)}")
    return 0 if passed else 2


def settings(deck: DeckOption = None, lang: Language = None, as_json: AsJson = False) -> None:
    from experiments.reports.model import Table
    from experiments.scenario import DeckFile
    from experiments.settings_list import known_settings

    rows = known_settings(DeckFile.load(deck))
    if as_json:
        show_json({"settings": {key: {"value": value, "help": text} for key, value, text in rows}})
    else:
        body = [[key, "" if value is None else value, text] for key, value, text in rows]
        show_table(
            Table(
                "settings",
                _("For --set, --vary and --against"),
                [_("Setting"), _("Value"), _("Meaning")],
                body,
            )
        )
