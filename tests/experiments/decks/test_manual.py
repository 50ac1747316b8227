"""The list of words and the gallery are written from the code. BALLOON_REWRITE=1 rewrites them."""

import os
import re
from pathlib import Path

import pytest

from experiments.cardtext.plain_form import plays_alike
from experiments.decks.gallery import gallery
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing import guide
from experiments.decks.writing.rows import rows_of_card
from experiments.language import speaking
from sim.cards.vocabulary import CardType
from sim.variant import TYPE_NAMES

DOCS = Path(__file__).parents[3] / "docs"
LEFT_OUT = {"Vieille écluse": "Lieux stay where they are dealt."}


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


def example(card):
    rows = list(rows_of_card(card))
    used = [c for c in (Column.VELOCITY, Column.RANGE, *CLAUSE_COLUMNS) if any(row.get(c) for row in rows)]
    cells = [[f"`{row[c]}`" if row.get(c) else "" for c in used] for row in rows]
    return ["", f"**{card.name}.** {card.text}", "", *table([[*map(words.COLUMNS.spell, used)], *cells])]


def gallery_page():
    fitting = [card for card in gallery() if card.clauses]
    lines = [
        "# Gallery",
        "",
        f"A model wrote these {len(gallery())} cards after the mechanisms of published games. They are",
        f"examples to copy, and are not in the built-in deck. {len(fitting)} fit whole, and a scene in the",
        "tests plays each of them. The language was designed with them in sight, so a lower share of your",
        "own may fit. [cards.md](cards.md) explains the columns.",
    ]
    with speaking("fr"):
        for card_type in CardType:
            lines += ["", f"## {TYPE_NAMES[card_type]}"]
            lines += [line for card in fitting if card.type is card_type for line in example(card)]
    lines += ["", "## What does not fit"]
    for card in gallery():
        lines += [] if card.clauses else ["", f"**{card.name}.** {card.text}", "", LEFT_OUT[card.name]]
    return lines


@pytest.mark.parametrize(("name", "lines"), [("card-words.md", word_list), ("gallery.md", gallery_page)])
def test_a_written_page_is_up_to_date(name, lines):
    text = "\n".join(lines()) + "\n"
    if os.environ.get("BALLOON_REWRITE"):
        (DOCS / name).write_text(text, "utf-8")
    assert (DOCS / name).read_text("utf-8") == text


def test_the_manuals_texts_and_rows_are_the_same_cards(load_text):
    examples = re.findall(r"```csv\n(.*?)```", (DOCS / "cards.md").read_text("utf-8"), re.DOTALL)
    texts, rows = (load_text(example).deck.cards for example in examples)
    assert sum(card.from_text for card in texts) == 3
    assert all(plays_alike(*pair) for pair in zip(texts, rows, strict=True))
