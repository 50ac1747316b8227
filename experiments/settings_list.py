"""Every key that --set accepts, with its value and its meaning."""

from experiments.language import _, say
from experiments.scenario import DeckFile
from sim.settings import SETTINGS, Setting, spell
from sim.variant import count_keys
from strategies.catalogue import built_in, built_in_names
from strategies.roster import NEVER


def known_settings(file: DeckFile) -> list[tuple[str, object, str]]:
    rows: list[tuple[str, object, str]] = [
        (key, file.settings.get(key, setting.default), _meaning(setting)) for key, setting in SETTINGS.items()
    ]
    rows += [(key, file.settings.get(key, n), _("Copies")) for key, n in count_keys(file.deck).items()]
    for bot in built_in_names():
        rows += [(f"bot.{bot}.{name}", p.default, _(p.help)) for name, p in built_in(bot).parameters.items()]
    return [
        *rows,
        (f"bot.<name>.{NEVER}", "none", _("Actions that this bot may not play, as in esquive+tir.")),
    ]


def _meaning(setting: Setting) -> str:
    choices = [_("{place}: {problem}", place=spell(value), problem=text) for value, text in setting.choices]
    if setting.bounds:
        choices = [_("{low} to {high}", low=setting.bounds[0], high=setting.bounds[1])]
    return "\n".join([say(setting.help), *(f"  {choice}" for choice in choices)])
