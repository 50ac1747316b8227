"""Every key that `settings` accepts, with its value and its meaning."""

from experiments.language import _, say
from experiments.scenario.scenario import DeckFile
from sim.cards.bonuses import CARDS, HP
from sim.cards.levers import BLANK
from sim.keys import deck_settings
from sim.settings import SETTINGS, Setting, spell
from strategies.catalogue import built_in_names
from strategies.roster import NEVER, Entrant
from strategies.tables import EXPERTS, TABLES, table_parameters


def known_settings(file: DeckFile) -> list[tuple[str, object, str]]:
    rows: list[tuple[str, object, str]] = [
        (key, file.settings.get(key, setting.default), _meaning(setting))
        for key, setting in deck_settings(file.deck).items()
        if not key.endswith((f".{BLANK}", HP, CARDS))
    ]
    owners = {table: table_parameters(table) for table in TABLES}
    owners |= {bot: Entrant(bot, bot).bot.parameters for bot in (EXPERTS, *built_in_names())}
    for owner, parameters in owners.items():
        rows += [(f"bot.{owner}.{name}", p.default, _(p.help)) for name, p in parameters.items()]
    given = _("More or fewer, for whoever has this Personnage, starts on this Lieu or turns this Effet.")
    return [
        *rows,
        (f"card.<id>.{BLANK}", False, _("With true, the card is dealt and does nothing.")),
        *((f"card.<id>.{kind}", 0, given) for kind in (HP, CARDS)),
        (f"bot.<name>.{NEVER}", "none", _("Actions that this bot may not play, as in esquive+tir.")),
    ]


def _meaning(setting: Setting) -> str:
    choices = [_("{place}: {problem}", place=spell(value), problem=text) for value, text in setting.choices]
    if setting.key not in SETTINGS:
        return say(setting.help)
    if setting.bounds:
        choices = [_("{low} to {high}", low=setting.bounds[0], high=setting.bounds[1])]
    return "\n".join([say(setting.help), *(f"  {choice}" for choice in choices)])
