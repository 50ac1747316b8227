"""The words that fit each cell of the editor.

Finding a row's takes a good part of a second, since the reader tries each word. So the card is said back
first, and the lists follow when the typing pauses.
"""

import json
from contextlib import suppress
from functools import partial

from experiments.decks.editing import NAME, words_that_fit
from experiments.decks.spelling.words import Column
from experiments.decks.writing.guide import vocabulary
from experiments.language import current
from experiments.web.parts.card_form import CardForm
from experiments.web.rendering import later
from experiments.web.workshop.errands import Errands, NotYet
from sim.cards.vocabulary import CardType

Lists = dict[Column, list[tuple[str, str]]]  # each word, and the word with its meaning

_FINDING = Errands(patience=0, kept=200, pause=0.15)


def known_lists(form: CardForm) -> list[Lists]:
    """For the first rows: as many as have been found."""
    found, rows = [], [{column: cell for column, cell in row.items() if cell} for row in form.rows]
    with suppress(NotYet):
        for above in (rows[: n + 1] for n in range(len(rows))):
            key = current(), form.type, json.dumps(above, sort_keys=True)
            found.append(later(_FINDING, key, partial(_lists, form.type, above)))
    return found


def _lists(card_type: CardType, rows: list[dict[str, str]]) -> Lists:
    meanings = {column: dict(explained) for column, explained in vocabulary().items()}
    meanings[Column.TO] = meanings[Column.TARGET] | meanings[Column.FROM]

    def label(column: Column, word: str) -> str:
        return " — ".join(filter(None, (word, meanings.get(column, {}).get(word.partition("(")[0]))))

    fitting = words_that_fit(card_type, [rows[0] | {NAME: "-x-"}, *rows[1:]])
    return {column: [(word, label(column, word)) for word in words] for column, words in fitting.items()}
