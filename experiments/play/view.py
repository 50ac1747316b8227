"""A game at one moment, as plain values: all of it, or what one seat may know."""

from dataclasses import dataclass, fields, replace

from sim.cards.vocabulary import Zone
from sim.state.codes import Item
from sim.state.game import Game


@dataclass(frozen=True)
class View:
    """Lists go by seat, by Lieu or by kind of Action, and cards are numbers in the deck. -1 is none."""

    hands: list[list[int] | None]  # None for a hand that is hidden
    effects: list[tuple[int, int, int, int]]  # on the table: the card, its owner, its Lieu and its copy
    markers: dict[int, int]  # those of Table.markers that are not 0
    stacked: list[tuple[int, int]]  # cards that lie on something: its Holder, and the Item if it is face up
    turn: int
    phase: int
    depth: int  # of clauses that set each other off
    cause: int  # the row being played, as a number among all the deck's
    coin: int
    alive: int  # a mask, like `stations` and `candidates`
    hp: list[int]
    points: list[int]
    position: list[int]
    hand_size: list[int]
    character: list[int]
    played: list[int]
    places: list[int]
    stations: int
    candidates: int
    lair: int
    spirit: int
    spirit_hp: int
    holder: int
    prime_place: int
    pile_size: int
    discards: list[int]

    @classmethod
    def of(cls, game: Game) -> "View":
        table = game.table.data
        laid = table["laid"][: table["laid_count"]][["card", "owner", "site", "copy"]].tolist()
        counts = table["markers"].tolist() if table["rules"]["has_markers"] else []
        markers = {index: count for index, count in enumerate(counts) if count}
        slots = table["slots"][: table["slot_count"]][["zone", "holder", "item"]].tolist()
        stacked = [(holder, _by_card(game, item)) for zone, holder, item in slots if zone == Zone.ON_CARD]
        public = (table[field.name].tolist() for field in fields(cls)[4:])
        hands = game.seats.data["hand"][: table["rules"]["players"]].tolist()
        return cls(hands, laid, markers, stacked, *public)

    def seen_from(self, seat: int) -> "View":
        return replace(self, hands=[hand if n == seat else None for n, hand in enumerate(self.hands)])


def _by_card(game: Game, item: int) -> int:
    """The table knows an Effet by its copy."""
    is_effect = Item.EFFECT <= item < Item.ANATHEMA
    return Item.EFFECT + int(game.table.rules.effects[item - Item.EFFECT]) if is_effect else item


def members(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
