"""A deck that puts every kind of decision to a bot in a few games, and often takes its usual card away."""

from functools import cache
from itertools import combinations

from sim.cards.model import Card, Clause, Deck
from sim.cards.vocabulary import CardType, Duration, Operation, Stat, Target, Thing, When

_ACTIONS = (16, 14, 6, 10, 8, 10, 16, 9)


def _lasting(operation: Operation, target: Target, thing: Thing) -> Clause:
    return Clause(operation, When.ALWAYS, target=target, thing=thing, duration=Duration.UNTIL_BURNT)


def _modifier(stat: Stat, value: int, thing: Thing = Thing.NOTHING) -> Clause:
    return Clause(
        Operation.MODIFY, When.ALWAYS, stat=stat, thing=thing, value=value, duration=Duration.UNTIL_BURNT
    )


_EFFECTS = (
    Clause(Operation.HP, target=Target.CHOSEN, value=-1),
    Clause(Operation.DRAW, target=Target.CHOSEN, target_thing=Thing.ANYWHERE, value=2),
    Clause(Operation.STEAL, target=Target.CHOSEN),
    *(Clause(Operation.SWAP, target=Target.CHOSEN, thing=t) for t in (Thing.PLACE, Thing.HP, Thing.HAND)),
    Clause(Operation.RECOVER, target=Target.ALL),
    Clause(Operation.DISCARD, target=Target.ALL),
    Clause(Operation.MOVE, target=Target.ALL),
    Clause(Operation.HP, target=Target.SPIRIT, value=-4),
    _lasting(Operation.FORBID, Target.ALL, Thing.SHOT),
    _lasting(Operation.FORBID, Target.ME, Thing.RESUPPLY),
    _lasting(Operation.FORBID, Target.ME, Thing.MOVE),
    _modifier(Stat.RANGE, 1, Thing.SHOT),
    _modifier(Stat.STEPS, 2),
    _modifier(Stat.MAX_HAND, -3),
)
_FURIES = (
    Clause(Operation.HP, When.FURY, target=Target.VICTIMS, value=-1),
    Clause(Operation.DISCARD, When.FURY, target=Target.VICTIMS),
    Clause(Operation.HP, When.FURY, target=Target.RANDOM_PLACE, value=-1),
)
_BLESSING = Clause(Operation.RECOVER, When.BLESSING, value=2)


@cache
def proving_deck() -> Deck:
    places = [
        Card(f"Lieu {number}", CardType.PLACE, anathemas=symbols, station=number % 5 == 0)
        for number, symbols in enumerate(combinations("ABCDEF", 3))
    ]
    effects = [Card(f"Effet {n}", CardType.EFFECT, clauses=(clause,)) for n, clause in enumerate(_EFFECTS)]
    spirits = [Card(f"Esprit {n}", CardType.SPIRIT, clauses=(f, _BLESSING)) for n, f in enumerate(_FURIES)]
    return Deck(_ACTIONS, (*places, *effects, *spirits))
