"""What `adaptive` would answer in another bot's seat: where `search` and a learnt bot start from."""

from sim.jit.compiler import inlined
from sim.jit.memory import call
from sim.jit.records import Record, field
from sim.state.game import Player, Seat
from sim.state.table import Table
from sim.variant import Variant
from strategies.catalogue import built_in
from strategies.lookahead.planning import Planner

ADVISER = "adaptive"


class Adviser(Record):
    player: Player = field(Player)
    displaced: Player = field(Player)  # the seat's own, while the adviser answers there


def seat_adviser(
    adviser: Adviser, variant: Variant, style: str = ADVISER, shared: Planner | None = None
) -> Record | None:
    """The caller keeps what this gives alive."""
    return built_in(style).seat(adviser.player, variant, {}, shared)


@inlined
def advice_of(adviser: Adviser, table: Table, me: Seat) -> int:
    adviser.displaced = me.player
    me.player.workspace = adviser.player.workspace
    for index in range(len(me.player.params)):
        me.player.params[index] = adviser.player.params[index]
    answer = call(adviser.player.choose, table, me)
    me.player = adviser.displaced
    return answer
