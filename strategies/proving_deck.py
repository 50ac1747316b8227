"""A deck that puts every decision of the printed rules to a bot in a few games, and often takes its card
away.

It has no row that asks an OPTION, a PLACE, a KIND, a NUMBER or a PICK: a bot needs those only for a deck that
does.
"""

from functools import cache
from itertools import combinations

from sim.cards.clause import Clause, Term, number, term
from sim.cards.meaning import complete
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import Action, Ban, CardType, Holding, Operation, Stat, Target, When, Where, Word

_ACTIONS = (16, 14, 6, 10, 8, 10, 16, 9)


def _row(
    when: When, target: Target | Term, operation: Operation, what: Word | Term | None = None, value: int = 1
) -> Clause:
    aim, thing = term(when, target, what).args
    return Clause(operation, Term(when), target=aim, what=thing, value=number(value))


_EFFECTS = (
    _row(When.NOW, Target.CHOSEN, Operation.HP, value=-1),
    _row(When.NOW, term(Target.CHOSEN, Target.ALL), Operation.DRAW, value=2),
    _row(When.NOW, Target.CHOSEN, Operation.STEAL),
    *(
        _row(When.NOW, Target.CHOSEN, Operation.SWAP, what)
        for what in (Holding.PLACE, Holding.HP, Holding.HAND)
    ),
    *(
        _row(When.NOW, Target.ALL, operation)
        for operation in (Operation.RECOVER, Operation.DISCARD, Operation.MOVE)
    ),
    _row(When.NOW, Target.SPIRIT, Operation.HP, value=-4),
    _row(When.ALWAYS, Target.ALL, Operation.FORBID, Action.SHOT),
    _row(When.ALWAYS, Target.ME, Operation.FORBID, Action.RESUPPLY),
    _row(When.ALWAYS, Target.ME, Operation.FORBID, Ban.MOVE),
    _row(When.ALWAYS, Target.ME, Operation.MODIFY, term(Stat.RANGE, Action.SHOT)),
    _row(When.ALWAYS, Target.ME, Operation.MODIFY, Stat.STEPS, 2),
    _row(When.ALWAYS, Target.ME, Operation.MODIFY, Stat.MAX_HAND, -3),
)
_FURIES = (
    _row(When.FURY, Target.VICTIMS, Operation.HP, value=-1),
    _row(When.FURY, Target.VICTIMS, Operation.DISCARD),
    _row(When.FURY, term(Target.ON, Where.RANDOM), Operation.HP, value=-1),
)
_BLESSING = _row(When.BLESSING, Target.ME, Operation.RECOVER, value=2)


def _card(name: str, card_type: CardType, *clauses: Clause) -> Card:
    return Card(name, card_type, clauses=complete(card_type, clauses))


@cache
def proving_deck() -> Deck:
    places = [
        Card(f"Lieu {number}", CardType.PLACE, anathemas=symbols, station=number % 5 == 0)
        for number, symbols in enumerate(combinations("ABCDEF", 3))
    ]
    effects = [_card(f"Effet {n}", CardType.EFFECT, clause) for n, clause in enumerate(_EFFECTS)]
    spirits = [_card(f"Esprit {n}", CardType.SPIRIT, fury, _BLESSING) for n, fury in enumerate(_FURIES)]
    return Deck(_ACTIONS, (*places, *effects, *spirits))
