"""The tables of bots that the page offers."""

from experiments.language import _
from experiments.language.names import bots_name
from experiments.web.workshop.state import Workshop
from strategies.tables import STYLES, TABLES


def table_choices(workshop: Workshop) -> dict[str, str]:
    """As each is typed, with its name."""
    who = {
        "mixed": _("attentive people who want to win"),
        "novices": _("a first game"),
        "regulars": _("they know the game well"),
        "sharks": _("anything goes"),
    }
    choices = {table: " — ".join(filter(None, (bots_name(table), who.get(table)))) for table in TABLES}
    choices |= {style: _("only: {bots}", bots=bots_name(style)) for style in STYLES}
    seated = workshop.versions.changed.roster.typed
    return choices if seated in choices else choices | {seated: bots_name(seated)}
