"""Things that cannot go where a row sends them."""

from sim.cards.ability import Do
from sim.cards.clause import constant, listed, mentions
from sim.cards.refusals.error import refuse
from sim.cards.vocabulary import (
    CardType,
    Manner,
    Operation,
    Piece,
    Zone,
)
from sim.problems import Message

_NOT_FOR_ACTIONS = (Zone.TABLE,)
_NOT_FOR_EFFECTS = (Zone.PLAYED, Zone.LAST_DISCARD)
_FOR_ANATHEMAS = (Zone.PILE, Zone.BOTTOM, Zone.ASIDE, Zone.DISCARDS)


def check_zones(row: Do) -> None:
    clause, family = row.clause, row.clause.family
    if clause.operation is Operation.COUNT_AS:
        refuse(
            len(listed(clause.destination)) != 1 or mentions(clause.destination, Piece.ANY_ACTION),
            "destination",
            Message("name the one Action that they count as."),
        )
    is_whole = (
        (family is Piece.THIS and clause.operation is not Operation.MARK)
        or (clause.operation is Operation.LOOK and mentions(clause.origin, Zone.HAND))
        or (clause.operation is Operation.SHUFFLE and mentions(clause.origin, Zone.PILE, Zone.BOTTOM))
        or (clause.operation is Operation.SHOW and not clause.what and clause.manner is Manner.USUAL)
    )
    refuse(
        is_whole and constant(clause.value) not in (None, 1),
        "value",
        Message("this operation takes no number: leave the cell empty."),
    )
    holders = (Zone.FRONT, Zone.ON_CARD, Zone.PLACE)
    refuse(
        clause.operation is Operation.MARK and clause.destination and clause.destination.word not in holders,
        "destination",
        _wrong_zone(),
    )
    if not clause.operation.route:
        return
    refuse(
        not clause.destination,
        "destination",
        Message("say where the cards go, such as “pile” or “hand(left)”."),
    )
    refuse(
        family is Piece.THIS and row.ability.type not in (CardType.EFFECT, CardType.ACTION),
        "what",
        Message("only an Effet or an Action can be moved or burnt."),
    )
    for field, zone in (("origin", clause.origin), ("destination", clause.destination)):
        word = zone and zone.word
        is_effect = family is Piece.EFFECT or (family is Piece.THIS and row.ability.type is CardType.EFFECT)
        if family in (Piece.PRIME, Piece.COIN):
            wrong = word is not (Zone.HAND if field == "destination" else None) and not (
                word is Zone.PLACE and family is Piece.PRIME and field == "destination"
            )
        elif family is Piece.ANATHEMA:
            wrong = word not in _FOR_ANATHEMAS or (word is Zone.DISCARDS and field == "origin")
        else:
            wrong = word in (_NOT_FOR_EFFECTS if is_effect else _NOT_FOR_ACTIONS)
            wrong |= field == "destination" and word in (Zone.PLAYED, Zone.TABLE)
            wrong |= field == "origin" and family is Piece.THIS and word is not None
        refuse(wrong, field, _wrong_zone())
    refuse(
        clause.operation is Operation.LOOK
        and clause.origin
        and clause.origin.word not in (Zone.HAND, Zone.PILE, Zone.BOTTOM),
        "origin",
        _wrong_zone(),
    )
    sets_aside = any(
        mentions(other.clause.destination, Zone.ASIDE) for other in row.ability.card[: row.index]
    )
    refuse(
        mentions(clause.origin, Zone.ASIDE) and not sets_aside,
        "origin",
        Message("no row above turns up or looks at any card."),
    )


def _wrong_zone() -> Message:
    return Message("this zone cannot hold what is moved.")
