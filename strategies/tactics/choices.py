"""The options of a decision, and the bot's own random stream."""

from collections.abc import Iterable

from sim.chance import below, derive, one_of
from sim.jit.bits import count, has, members_or_range, nth
from sim.jit.compiler import inlined
from sim.jit.odds import usually
from sim.state.game import Seat
from sim.state.table import Table

NO_CHOICE = -1


@inlined
def options(me: Seat) -> Iterable[int]:
    """Loops over the legal answers."""
    return members_or_range(me.options, me.option_count)


@inlined
def can(me: Seat, option: int) -> bool:
    """Whether this is a legal answer."""
    if usually(me.options):
        return option >> 6 == 0 and has(me.options, option)
    return 0 <= option < me.option_count


@inlined
def prefer(among: int, wanted: int) -> int:
    """The members of a mask that are wanted, or all of them if none is."""
    return among & wanted if among & wanted else among


@inlined
def random_option(me: Seat) -> int:
    """Any legal answer, each as likely."""
    return one_of(me.stream, me.options) if usually(me.options) else below(me.stream, me.option_count)


@inlined
def random_below(me: Seat, n: int) -> int:
    """From 0 to n - 1."""
    return below(me.stream, n)


@inlined
def chance(me: Seat, probability: float) -> bool:
    return below(me.stream, 1 << 30) < probability * (1 << 30)


@inlined
def by_lot(among: int, luck: int) -> int:
    """The member of a mask that the high bits of a random word give."""
    return nth(among, (luck >> 40 & 0xFFFFFF) * count(among) >> 24)


@inlined
def side_luck(table: Table, me: Seat) -> int:
    """For a card's question. The stream stays as it was, so an offer that is declined changes nothing."""
    return derive(me.stream.state, (table.turn << 8 | table.phase) << 8 | me.decision)


@inlined
def ranked(score: int, luck: int, option: int) -> int:
    """Packs an option so that `max` finds the best score, and `luck` settles ties. Undone by `unranked`.

    Always taking the lowest of tied seats or Lieux would show up as a bias of the game.
    """
    return score << 16 | (luck >> 7 * option & 0x7F) << 9 | option


@inlined
def unranked(packed: int) -> int:
    return packed & 511


@inlined
def score_of(packed: int) -> int:
    return packed >> 16


WORST = -(1 << 62)
