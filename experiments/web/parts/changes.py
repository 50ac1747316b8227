"""The draft in words: one line for each edit, which can be taken back alone."""

from dataclasses import dataclass

from experiments.decks.editing import name_in
from experiments.language import _
from experiments.language.names import change_in_words
from experiments.web.parts.bot_tables import table_name
from experiments.web.parts.knobs import Knobs
from experiments.web.workshop.state import Workshop


@dataclass(frozen=True)
class Change:
    field: str  # of the Draft; empty for a count that only keeps a total
    key: str
    text: str


def changes_in(workshop: Workshop) -> list[Change]:
    if workshop.deck_errors:
        return []
    draft, versions = workshop.draft, workshop.versions
    knobs, now = Knobs(versions), versions.changed
    found = [
        Change(
            "cards",
            key,
            _("Card: {name}", name=name_in(rows))
            if rows
            else _("Taken out: {name}", name=key.partition(".")[2].replace("_", " ")),
        )
        for key, rows in draft.cards.items()
    ]
    if draft.bots:
        bots = table_name(draft.bots)
        both, one = _("Table, for both versions: {bots}", bots=bots), _("Table: {bots}", bots=bots)
        found.append(Change("bots", "", both if draft.same_bots else one))
    following = [key for key, value in now.settings.items() if now.sheet.get(key) != value]
    for key in dict.fromkeys([*draft.settings, *following]):
        if key in now.settings:
            text = change_in_words(key, knobs.start_of(key), now.settings[key], knobs.deck)
        else:
            text = _("Set aside: {key}", key=key)
        found.append(Change("settings" if key in draft.settings else "", key, text))
    return found
