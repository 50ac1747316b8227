"""The tables of bots that the page offers."""

from pathlib import PurePosixPath
from typing import Any

from experiments.language import _
from experiments.language.names import bots_name
from experiments.studies.train.learning import LABEL
from experiments.web.workshop.versions import Versions
from strategies.roster import LEARNT_SUFFIX, Roster
from strategies.tables import EXPERTS, MIXED, STYLES, TABLES


def table_choices(versions: Versions) -> dict[str, str]:
    """As each is typed, with its name."""
    choices = {table: bots_name(table) for table in (*TABLES, EXPERTS)}
    choices |= {style: _("only: {bots}", bots=bots_name(style)) for style in STYLES}
    roster = versions.changed.roster
    trained = [typed for file in versions.folder.trained_bots() for typed in (among(file, roster), file)]
    return choices | {typed: table_name(typed) for typed in (*trained, roster.typed) if typed not in choices}


def who_sits_at(table: str) -> str:
    return {
        "mixed": _("The usual table: most come to hunt the Esprit, and a few wait for their chance."),
        "novices": _("A first game: mostly beginners, who hunt and make mistakes."),
        "regulars": _("They know the game well, and hardly ever make a mistake."),
        "sharks": _("Anything goes: most leave the hunt to others, and shoot them."),
        EXPERTS: _(
            "They learn each case of each version by playing each other, which takes minutes a case. "
            "For a quicker answer, study one case."
        ),
    }.get(table, "")


def among(trained: str, roster: Roster) -> str:
    """The list repeats round the table, so it has one seat of four, and two from five players on."""
    return ",".join([trained, *[next(iter(roster.tables), MIXED)] * 3])


def own_table_name(table: dict[str, Any]) -> str:
    bots = table_name(str(table.get("bots", MIXED)))
    return (
        _("Your table: {bots}, adjusted", bots=bots) if len(table) > 1 else _("Your table: {bots}", bots=bots)
    )


def table_name(typed: str) -> str:
    first, *others = typed.split(",")
    if not first.lower().endswith(LEARNT_SUFFIX):
        return bots_name(typed)
    path = PurePosixPath(first)  # every study gives its bots the same names, so its folder tells them apart
    name = f"{path.parent.name} {path.stem.removeprefix(LABEL).lstrip('-')}".strip() or path.stem
    bot = _("trained bot “{name}”", name=name)
    if not others:
        return _("only: {bots}", bots=bot)
    return _("{bot}, among: {table}", bot=bot, table=bots_name(",".join(dict.fromkeys(others))))
