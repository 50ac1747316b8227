"""Says a card in sentences, one for each row. The French ones read back as those rows."""

from dataclasses import dataclass, fields
from functools import lru_cache

from experiments.cardtext.context import Names
from experiments.cardtext.grammar.meanings import Meaning, name_of
from experiments.cardtext.read.reading import read_any_length
from experiments.cardtext.say.rows import STRESSES, deed_of, pieces_of
from experiments.cardtext.say.wording import Unsayable, worded
from experiments.language import _, current
from sim.cards.clause import Clause, Term
from sim.cards.model import PRINTED_VELOCITIES, Card
from sim.cards.vocabulary import Action, CardType, Leaf

Stresses = tuple[frozenset[str], ...]  # by row


@dataclass(frozen=True)
class Said:
    """A card's rows, or one of them, as a value of a Message: it is worded when it is shown."""

    card: Card
    row: int | None = None

    def __str__(self) -> str:
        said = describe_rows(self.card)
        return " ".join(said) if self.row is None else said[self.row]


def describe_card(card: Card) -> list[str]:
    """In the current language: what a Lieu or a new Action has of its own, then one sentence for each row."""
    return [*_traits(card), *describe_rows(card)]


def describe_rows(card: Card, language: str | None = None) -> list[str]:
    """ "Vous" is the card's player: its owner, or whoever turned the Effet."""
    bare = Card("", card.type, clauses=card.clauses)
    return _sentences(bare, _stresses(bare), language or current())


def describe_option(card: Card, asking: int, option: int) -> str:
    """As a button says it, without its moment, conditions and limit. Options count from the row that asks."""
    text = worded(current(), "Act", deed_of(card.rows[asking + option], card.rows[asking].clause.decider))
    return text[0].upper() + text[1:]


def _sentence(language: str, *pieces: Meaning) -> str:
    text = worded(language, "Piece", *pieces)
    return f"{text[0].upper()}{text[1:]}."


def _traits(card: Card) -> list[str]:
    if card.type is CardType.ACTION and not card.is_printed_action:
        line = card.velocity + card.velocity % 2
        action = name_of(list(Action)[PRINTED_VELOCITIES.index(line)]) if line in PRINTED_VELOCITIES else None
        speed = (("at", "before")[card.velocity % 2], action) if action else "last"
        traits = (
            frozenset({("trait", frozenset({trait}))}) for trait in (("speed", speed), ("reach", card.reach))
        )
        return [" ".join(_sentence(current(), trait) for trait in traits)]
    if card.type is not CardType.PLACE:
        return []
    bears = _("Anathèmes: {symbols}.", symbols=card.anathemas) if card.anathemas else _("No Anathème.")
    if card.station and card.is_halt:
        return [_("{symbols} It is a Station.", symbols=bears)]
    return [_("{symbols} It is a Gare.", symbols=bears) if card.station else bears]


def _sentences(card: Card, stresses: Stresses, language: str) -> list[str]:
    mentioned: dict[Term, list[Term]] = {}
    said = []
    for row, stress in zip(card.rows, stresses, strict=True):
        picks = mentioned.setdefault(row.ability.root.trigger, [])
        try:
            said.append(_sentence(language, *(frozenset(p.items()) for p in pieces_of(row, stress, picks))))
        except Unsayable:
            pieces = pieces_of(row, stress | {"players"}, picks)
            said.append(_sentence(language, *(frozenset(piece.items()) for piece in pieces)))
    return said


def names_in(card: Card) -> Names:
    parts = [part for clause in card.clauses for cell in clause.expressions for part in cell.walk()]
    actions, places = ({str(p.value) for p in parts if p.word is word} for word in (Leaf.ACTION, Leaf.PLACE))
    return Names(tuple(sorted(actions)), tuple(sorted(places)))


def _faults(card: Card, stresses: Stresses) -> tuple[int, list[str]] | None:
    """The first row that does not read back, and its cells that differ: all of them, if it does not read."""
    sentences = _sentences(card, stresses, "fr")
    reading = read_any_length(Card("", card.type), " ".join(sentences), names_in(card))
    cells = [field.name for field in fields(Clause)]
    if not reading.cards:
        start = reading.sentences[0][0] if reading.sentences else 0
        return sum(len(" ".join(sentences[: n + 1])) < start for n in range(len(sentences))), [*cells, ""]
    faults = []
    for found in reading.cards:
        for n, (ours, theirs) in enumerate(zip(card.clauses, found.clauses, strict=False)):
            if ours != theirs:
                faults.append((n, [cell for cell in cells if getattr(ours, cell) != getattr(theirs, cell)]))
                break
        else:
            faults += [(min(len(card.clauses) - 1, len(found.clauses)), cells)] * (
                len(found.clauses) != len(card.clauses)
            )
    return min(faults, default=None)


@lru_cache(maxsize=4096)
def _stresses(card: Card) -> Stresses:
    """Each sentence starts as plain French, and is made more explicit until the card reads back."""
    stresses: Stresses = (frozenset(),) * len(card.clauses)
    fault = _faults(card, stresses) if card.clauses else None
    while fault:
        row, cells = fault
        names = sorted(
            STRESSES.keys() - stresses[row],
            key=lambda name: (not {*cells} & {*STRESSES[name]}, [*STRESSES].index(name)),
        )
        trials = [(*stresses[:row], stresses[row] | {name}, *stresses[row + 1 :]) for name in names]
        for name in ("besides", "link") * (row + 1 < len(stresses)):  # the next row may change this one
            trials.insert(0, (*stresses[: row + 1], stresses[row + 1] | {name}, *stresses[row + 2 :]))
        every = frozenset(STRESSES)
        trials += [
            (*stresses[:row], every, *stresses[row + 1 :]),
            (*[every] * (row + 1), *stresses[row + 1 :]),
            (every,) * len(stresses),
        ]
        tried = ((trial, _faults(card, trial)) for trial in trials if trial != stresses)
        better = next(
            (pair for pair in tried if not pair[1] or (-pair[1][0], len(pair[1][1])) < (-row, len(cells))),
            None,
        )
        if not better:
            return trials[-1]
        stresses, fault = better
    return stresses
