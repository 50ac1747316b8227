"""What lies on a seat, a Lieu or a card: markers, and cards put there."""

from collections import Counter

from experiments.language import _, plural
from experiments.play.game import SteppedGame
from experiments.play.labels import item_name
from experiments.play.view import View
from sim.cards.model import Card
from sim.cards.vocabulary import CardType, Leaf, Operation
from sim.limits import BOARD, SEATS
from sim.state.codes import NOBODY, Holder
from sim.state.table import NAMED_MARKERS


class Pieces:
    def __init__(self, game: SteppedGame) -> None:
        self._deck, rules = game.scenario.variant.played, game.state.table.rules
        clauses = enumerate(clause for card in self._deck.cards for clause in card.clauses)
        self._names = {
            rules.clauses[number].thing: str(clause.what.value)
            for number, clause in clauses
            if clause.operation is Operation.MARK and clause.what and clause.what.word is Leaf.MARKER
        }

    def on_seat(self, view: View, seat: int) -> list[str]:
        return self._on(view, Holder.SEAT + seat) + self._named(view, seat)

    def on_place(self, view: View, place: int) -> list[str]:
        return self._on(view, Holder.PLACE + place) + self._named(view, SEATS + place)

    def on_effect(self, view: View, copy: int) -> list[str]:
        return self._on(view, Holder.EFFECT + copy)

    def on_card(self, view: View, card: Card) -> list[str]:
        """The Esprit, a Règle or a kind of Action."""
        if card.type is CardType.RULE:
            return self._on(view, Holder.RULE + self._deck.of_type(CardType.RULE).index(card))
        if card.type is CardType.ACTION:
            return self._on(view, Holder.ACTION + self._deck.action_ids.index(card.id))
        return self._on(view, Holder.SPIRIT)

    def _on(self, view: View, holder: int) -> list[str]:
        count = view.markers.get(holder, 0)
        found = [plural("{n} marker", "{n} markers", count)] if count else []
        for item, copies in Counter(item for on, item in view.stacked if on == holder).items():
            name = _("face down") if item == NOBODY else item_name(self._deck, item)
            found.append(f"{name} ×{copies}")
        return found

    def _named(self, view: View, rank: int) -> list[str]:
        """`rank` counts the seats, then the Lieux."""
        first = NAMED_MARKERS + rank
        counts = (
            (name, view.markers.get(first + (n - 1) * (SEATS + BOARD))) for n, name in self._names.items()
        )
        return [f"{name} ×{count}" for name, count in counts if count]
