"""`balloon check-bot`."""

from typing import Annotated

from experiments.cli.options import AsJson, DeckOption, Language, argument
from experiments.cli.terminal import announce_compiling, show, show_json
from experiments.language import _, say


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
