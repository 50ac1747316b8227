"""What designers often type that the language does not take, and what to write instead."""

import re

from experiments.decks.spelling.words import Column, excerpt
from experiments.language import current
from sim.problems import Message, fold

_KILLS = re.compile(r"\b(tue|tuez|tuer|kills?)\b|^(inflige|inflicts)\W+(mort|death)")
# For each column: a pattern that is looked for in the folded cell, then examples in French and in English.
HINTS: dict[Column, list[tuple[str, str, str]]] = {
    Column.WHEN: [
        (r"^(chaque|tous les|each|every) (tours?|turn)$", "début_tour|fin_tour", "turn_start|turn_end"),
        (
            r"^(tir|tire|shoots?)$",
            "joue(Tir)|inflige(Tir)|subit(Tir)",
            "plays(Tir)|inflicts(Tir)|suffers(Tir)",
        ),
    ],
    Column.IF: [
        (r"\b(seule?|isolee?|alone)\b", "même_lieu = 0|voisins = 0", "same_place = 0|neighbours = 0"),
        (r"\b(moins|plus) de [0-9]|\b(less|more|fewer) than\b", "pv < 3|main > 3", "hp < 3|hand > 3"),
        (r"\b(moitie|half)\b", "pv <= pv_max / 2", "hp <= max_hp / 2"),
        (r"\b[0-9] ?d6?\b", "dé >= 4|dé + second_dé >= 7", "die >= 4|die + second_die >= 7"),
        (r"^tirs?$", "a(Tir)|a_joué(Tir)|carte(Tir)", "has(Tir)|played(Tir)|card(Tir)"),
    ],
    Column.TARGET: [
        (
            r"^(une? |le |l'|a |one )?(joueur|adversaire|player|opponent)$",
            "choisi|choisi(autres)|au_hasard|concerné",
            "chosen|chosen(others)|random|subject",
        ),
        (r"^(2|deux|two) ", "choisi, autre_choisi", "chosen, second_chosen"),
    ],
    Column.VALUE: [
        (
            r"\b(moitie|half)\b|^50 ?%",
            "main / 2|(main + 1) / 2|-(pv / 2)",
            "hand / 2|(hand + 1) / 2|-(hp / 2)",
        ),
        (r"[0-9] ?(d6?|des?|dice|die)\b", "dé|dé + second_dé", "die|die + second_die"),
        (
            r"\b(par|per|pour chaque|for each)\b",
            "-1 par main(Tir)|1 par nombre(morts)|2 par marqueurs",
            "-1 per hand(Tir)|1 per count(dead)|2 per markers",
        ),
        (r"^[-+]? ?[0-9]+ ?(pv|hp|cartes?|cards?|points?|degats?|pas)$", "2|-1", "2|-1"),
    ],
}


def hint_for(column: Column, text: str) -> Message | None:
    """For a cell that was refused."""
    typed = fold(text[:200]).replace("_", " ")
    if column is Column.WHEN and _KILLS.search(typed):
        return Message("for “when you kill”, write “death(rival)” here, and “source = me” under “if”.")
    for pattern, french, english in HINTS.get(column, []):
        if re.search(pattern, typed):
            examples = (french if current() == "fr" else english).split("|")
            return Message(
                "“{text}” is not understood. Write for example {examples}.",
                text=excerpt(text),
                examples=[Message("“{text}”", text=example) for example in examples],
            )
    return None
