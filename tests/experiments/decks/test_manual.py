"""The list of words is written from the code. BALLOON_REWRITE=1 rewrites it."""

import os
import re
from pathlib import Path

from experiments.cardtext.plain_form import plays_alike
from experiments.decks.spelling import words
from experiments.decks.writing import guide
from experiments.language import speaking

DOCS = Path(__file__).parents[3] / "docs"


def table(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return [lines[0], "|" + "---|" * len(rows[0]), *lines[1:]]


def word_list():
    with speaking("fr"):
        french = guide.vocabulary()
        names = {column: words.COLUMNS.spell(column) for column in french}
    lines = [
        "# The words of a card",
        "",
        "[cards.md](cards.md) says how they combine. The words of `si` also go in `valeur`, and those of",
        "`de` in `vers`. `quoi` also takes the name of any Action. The workbook's sheet `Aide` has this",
        "list in French.",
    ]
    for column, english in guide.vocabulary().items():
        rows = [
            (f"`{a}`", f"`{b}`", means) for (a, _), (b, means) in zip(french[column], english, strict=True)
        ]
        lines += ["", f"## `{names[column]}`", "", *table([("French", "English", "Means"), *rows])]
    return lines


def test_the_list_of_words_is_up_to_date():
    name, text = "card-words.md", "\n".join(word_list()) + "\n"
    if os.environ.get("BALLOON_REWRITE"):
        (DOCS / name).write_text(text, "utf-8")
    assert (DOCS / name).read_text("utf-8") == text


def test_the_manuals_texts_and_rows_are_the_same_cards(load_text):
    examples = re.findall(r"```csv\n(.*?)```", (DOCS / "cards.md").read_text("utf-8"), re.DOTALL)
    texts, rows = (load_text(example).deck.cards for example in examples)
    assert sum(card.from_text for card in texts) == 3
    assert all(plays_alike(*pair) for pair in zip(texts, rows, strict=True))
