"""How `check` opens: what it took from each sheet, and what it left alone."""

from collections.abc import Sequence
from typing import Any

from experiments.decks.reading.sources import Source
from experiments.decks.spelling import words
from experiments.language import _, plural, say
from sim.variant import TYPE_NAMES


def sources_data(sources: Sequence[Source]) -> list[dict[str, Any]]:
    return [
        {
            "sheet": source.sheet,
            "read": source.left_out is None,
            "rows": [source.rows[0].number, source.rows[-1].number] if source.rows else None,
            "cards": [
                {"type": card_type.value, "different": len(names), "copies": source.copies[card_type]}
                for card_type, names in source.names.items()
            ],
            "settings": source.settings,
            "columns": [{"heading": heading, "read_as": column.value} for heading, column in source.columns],
            "other_columns": source.other_columns,
            "notes": [say(note) for note in source.notes],
        }
        for source in sources
    ]


def sources_text(name: str, sources: Sequence[Source]) -> list[str]:
    """Nothing for the built-in deck."""
    read = [line for source in sources if source.rows for line in _read_lines(source)]
    notes = [f"  {say(note)}" for source in sources for note in source.notes]
    lines = [_("Read from {file}:", file=name), *read, ""] if read else []
    return lines + ([_("Left alone:"), *notes, ""] if notes else [])


def _read_lines(source: Source) -> list[str]:
    taken = [
        plural(
            "{cards} ×{copies} ({n} card)",
            "{cards} ×{copies} ({n} different)",
            len(names),
            cards=TYPE_NAMES[card_type],
            copies=source.copies[card_type],
        )
        for card_type, names in source.names.items()
    ]
    taken += [plural("{n} setting", "{n} settings", source.settings)] if source.settings else []
    first, last = str(source.rows[0].number), str(source.rows[-1].number)
    place = say(source.rows[0].place())
    if first != last:
        place = _("{sheet}, rows {first} to {last}", sheet=source.sheet, first=first, last=last)
    columns = [
        heading
        if words.word_key(heading) == words.word_key(ours := words.COLUMNS.spell(column))
        else f"{heading} = {ours}"
        for heading, column in source.columns
    ]
    return [
        "  " + _("{place}: {problem}", place=place, problem=taken or _("nothing new")),
        "      " + _("Columns: {names}", names=columns),
    ]
