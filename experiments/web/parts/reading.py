"""The reading of a card's text, for the page: its words by role, and what could be written instead."""

from dataclasses import dataclass

from experiments.cardtext.advice import advice_on
from experiments.cardtext.context import Names
from experiments.cardtext.read.reading import Reading, read
from experiments.cardtext.wordings import completions
from experiments.language import current
from experiments.web.rendering import later
from experiments.web.workshop.errands import Errands
from sim.cards.model import Card
from sim.problems import Message, fold

_ADVISING = Errands(patience=0, kept=50, pause=0.12)


@dataclass(frozen=True)
class Help:
    """Each of its texts takes the place of the whole text."""

    endings: dict[str, str]  # by what they add
    wordings: list[Reading]  # the answers to a question, or else the nearest that reads
    examples: tuple[str, ...]


def pieces_of(reading: Reading) -> list[tuple[str, str]]:
    """The whole text, each piece with its role, if it has one."""
    pieces, end = [], 0
    for span in reading.spans:
        start = max(span.start, end)
        pieces += [(reading.text[end:start], ""), (reading.text[start : span.end], span.role.value)]
        end = max(span.end, end)
    return [piece for piece in (*pieces, (reading.text[end:], "")) if piece[0]]


def trouble_with(reading: Reading) -> Message:
    if reading.cards:
        return Message("It reads in {n} ways.", n=len(reading.cards))
    if reading.problem:
        return Message("Not understood: {why}", why=reading.problem)
    if reading.sentences:
        return Message("The marked words are not understood.")
    return Message("It holds no rule. If the card does nothing, write “Aucun effet.”")


def as_flavour(reading: Reading) -> dict[str, str]:
    """By each unread sentence, the text in which it is declared to be flavour."""
    text, found = reading.text, {}
    for start, end in reading.sentences:
        rest = text[end:].lstrip(" .!?…")
        sentence = text[start : len(text) - len(rest)].strip()
        quoted = f"*{sentence}*" if {*sentence} & {*'«»"“”'} else f"« {sentence} »"
        found[sentence] = f"{text[:start]}{quoted} {rest}".strip()
    return found


def help_with(card: Card, names: Names) -> Help:
    """Raises NotYet: the card is said back first, and this follows when the typing pauses."""
    return later(_ADVISING, (card, names, current()), lambda: _help(card, names))


def _help(card: Card, names: Names) -> Help:
    text, reading = card.rule_text, read(card, card.rule_text, names)
    is_ended = text.endswith((*".!?…*»)",)) or bool(reading.problem and not reading.sentences)
    start = len(text.rpartition(" ")[0])
    ended = [] if is_ended else completions(card, text, names) or completions(card, f"{text} ", names)
    endings = {"… " * bool(start) + whole[start:].strip(): whole for whole in ended if whole != f"{text}."}
    if card.simulated:
        return Help(endings, [], ())
    advice = advice_on(card, reading, names)
    declared = [*map(fold, as_flavour(reading).values())]  # these have a button of their own
    wordings = [read(card, one, names) for one in advice.wordings if fold(one) not in declared]
    return Help(endings, wordings, advice.examples)
