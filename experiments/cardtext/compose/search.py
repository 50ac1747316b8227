"""Tries the ways through each sentence, and each fork in them, for all the cards that a text can mean."""

from typing import NamedTuple

from experiments.cardtext.compose.draft import Draft
from experiments.cardtext.compose.finish import card_of
from experiments.cardtext.compose.placing import add_sentence
from experiments.cardtext.context import Context, Forks, Unclear
from experiments.cardtext.grammar.meanings import Slots
from sim.cards.model import Card
from sim.problems import Message

Ways = list[tuple[int, list[Slots]]]  # through one sentence, each after its cost, the cheapest first
_MOST_READINGS = 8
_MOST_TRIALS = 600
_TOO_MANY = Message("this can be read in too many ways. Write shorter sentences.")


class _Path(NamedTuple):
    ways: tuple[list[Slots], ...]  # one for each sentence so far
    forks: tuple[int, ...]


def cards_meant(context: Context, sentences: list[Ways]) -> list[tuple[Card, bool]]:
    """Each with whether the text says its Vélocité. A dearer way counts only if no cheaper one is sound."""
    kept, trials, results = [_Path((), ())], 0, []
    no_sentence: Ways = [(0, [])]
    for number, ways in enumerate(sentences or [no_sentence]):
        found: dict[object, _Path] = {}
        errors: list[Unclear] = []
        least = None
        for cost, way in ways:
            waiting = [_Path((*path.ways, way), path.forks) for path in kept] if least in (None, cost) else []
            while waiting:
                if (trials := trials + 1) > _MOST_TRIALS or len(found) > _MOST_READINGS:
                    raise Unclear(_TOO_MANY, number)
                path = waiting.pop(0)
                draft = Draft(context, forks := Forks(path.forks))
                try:
                    for pieces in path.ways:
                        add_sentence(draft, pieces)
                    if number >= len(sentences) - 1:
                        results.append((card_of(draft), "speed" in draft.traits))
                    found.setdefault(_state(draft), path._replace(forks=forks.way))
                    least = cost
                except Unclear as error:
                    errors.append(error if error.sentence >= 0 else Unclear(error.reason, number))
                waiting += [path._replace(forks=other) for other in forks.others()]
        if not found:
            raise next((error for error in errors if error.reason), errors[0])
        kept = list(found.values())
    return results[:_MOST_READINGS]


def _state(draft: Draft) -> object:
    rows = tuple((row.clause, row.lasts) for row in draft.rows)
    return rows, tuple(one.term for one in draft.scene.referents), str(draft.traits)
