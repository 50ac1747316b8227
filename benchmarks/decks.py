"""The decks on which speed is measured, as files that any release can be given."""

from dataclasses import replace
from pathlib import Path
from random import Random

from experiments.decks.gallery import gallery, gallery_deck
from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.write import write_deck
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType

EXAMPLES = Path(__file__).parents[1] / "examples"
_MANY = (CardType.EFFECT, CardType.CHARACTER, CardType.PLACE)


def example(name: str) -> Deck:
    return load_deck(EXAMPLES / f"{name}.csv").deck


def drawn(seed: int) -> Deck:
    """26 Effets and 20 Personnages drawn from every rich deck that we have. A new seed is a new deck."""
    sources = [
        *gallery(),
        *(card for path in sorted(EXAMPLES.glob("*.csv")) for card in example(path.stem).cards),
    ]
    board = example("bayou")
    cards = [card for card in board.cards if card.type not in (CardType.EFFECT, CardType.CHARACTER)]
    for card_type, count in ((CardType.EFFECT, 26), (CardType.CHARACTER, 20)):
        pool = {c.id: c for c in sources if c.type is card_type and c.clauses and not c.stand_in}
        cards += [replace(card, copies=1) for card in Random(seed).sample(list(pool.values()), count)]
    return replace(board, cards=tuple(cards))


def tenfold(deck: Deck) -> Deck:
    """Ten times as many different Effets, Personnages and Lieux, and ten times the Actions."""
    more = [replace(c, name=f"{c.name} {n}") for c in deck.cards if c.type in _MANY for n in range(2, 11)]
    return replace(deck, actions=tuple(10 * n for n in deck.actions), cards=(*deck.cards, *more))


def written(folder: Path, seed: int) -> dict[str, Path]:
    decks = {
        "built-in": builtin_deck(),
        "bayou": example("bayou"),
        "gallery": gallery_deck(),
        "drawn": drawn(seed),
        "tenfold": tenfold(example("bayou")),
    }
    for name, deck in decks.items():
        write_deck(folder / f"{name}.csv", deck)
    return {name: folder / f"{name}.csv" for name in decks}
