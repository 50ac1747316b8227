"""The words that fit each cell of the editor.

Finding a row's takes a good part of a second, since the reader tries each word. So the card is said back
first, and the lists follow when the typing pauses.
"""

import json
import time
from collections.abc import Callable

from experiments.decks.editing import words_that_fit
from experiments.decks.spelling.words import Column
from experiments.decks.writing.guide import vocabulary
from experiments.language import current
from experiments.web.parts.card_form import CardForm

Lists = dict[Column, list[tuple[str, str]]]  # each word, and the word with its meaning

_PAUSE_SECONDS = 0.15
_MOST_KEPT = 200
_found: dict[str, Lists] = {}


def known_lists(form: CardForm) -> list[Lists | None]:
    """For each row; None until it has been found."""
    return [_found.get(_key(form, row)) for row in range(len(form.clauses))]


def find_lists(form: CardForm, unwanted: Callable[[], bool]) -> None:
    if len(_found) > _MOST_KEPT:
        _found.clear()
    missing = [row for row, lists in enumerate(known_lists(form)) if lists is None]
    time.sleep(_PAUSE_SECONDS if missing else 0)
    for row in missing:
        if not unwanted():
            above = CardForm("", form.type, {Column.NAME.value: "-x-"}, form.clauses[: row + 1])
            _found[_key(form, row)] = _explained(words_that_fit(form.type, above.rows))


def _key(form: CardForm, row: int) -> str:
    filled = [{column: cell for column, cell in cells.items() if cell} for cells in form.clauses[: row + 1]]
    return json.dumps([current(), form.type.value, filled], sort_keys=True)


def _explained(fitting: dict[Column, list[str]]) -> Lists:
    meanings = {column: dict(explained) for column, explained in vocabulary().items()}
    meanings[Column.TO] = meanings[Column.TARGET] | meanings[Column.FROM]

    def label(column: Column, word: str) -> str:
        return " — ".join(filter(None, (word, meanings.get(column, {}).get(word.partition("(")[0]))))

    return {column: [(word, label(column, word)) for word in words] for column, words in fitting.items()}
