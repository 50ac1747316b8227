"""A game at one moment, as plain values: all of it, or what one seat may know."""

from dataclasses import dataclass, fields, replace

from sim.state.game import Game


@dataclass(frozen=True)
class View:
    """Lists go by seat, by Lieu or by kind of Action, and cards are numbers in the deck. -1 is none."""

    hands: list[list[int] | None]  # None for a hand that is hidden
    effects: list[tuple[int, int]]  # on the table: the card, and its owner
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
        laid = table["laid"][: table["laid_count"]][["card", "owner"]].tolist()
        public = (table[field.name].tolist() for field in fields(cls)[2:])
        return cls(game.seats.data["hand"][: table["rules"]["players"]].tolist(), laid, *public)

    def seen_from(self, seat: int) -> "View":
        return replace(self, hands=[hand if n == seat else None for n, hand in enumerate(self.hands)])


def members(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
