"""`balloon settings`."""

from experiments.cli.options import AsJson, DeckOption, Language
from experiments.cli.terminal import show_json, show_table
from experiments.language import _
from experiments.reports.model import DataTable


def settings(deck: DeckOption = None, lang: Language = None, as_json: AsJson = False) -> None:
    from experiments.scenario import DeckFile
    from experiments.scenario.settings_list import known_settings

    rows = known_settings(DeckFile.load(deck))
    if as_json:
        show_json({"settings": {key: {"value": value, "help": text} for key, value, text in rows}})
    else:
        body = [[key, "" if value is None else value, text] for key, value, text in rows]
        columns = [_("Setting"), _("Value"), _("Meaning")]
        show_table(DataTable("settings", _("For --set, --vary and --against"), columns, body))
