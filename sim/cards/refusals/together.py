"""Complete rows that cannot share a card."""

from sim.cards.ability import Arm, Do, first_row
from sim.cards.clause import mentions
from sim.cards.nodes import ForEach, Node
from sim.cards.refusals.error import ClauseError
from sim.cards.tree import Tree
from sim.cards.vocabulary import CardType, Duration, Operation, Piece, Target, Where, Zone
from sim.problems import Message


def check_together(tree: Tree) -> None:
    rows = tree.rows
    durations = {row.clause.duration: row for row in rows if row.keeps_card_in_play}
    if {Duration.UNTIL_BURNT, Duration.GAME} <= durations.keys():
        raise ClauseError("duration", Message("one Effet cannot both last all game and last until burnt."))
    pooled = [row for row in rows if row.clause.pooled]
    for row in pooled:
        if (row.clause.limit, row.clause.period) != (pooled[0].clause.limit, pooled[0].clause.period):
            raise ClauseError(
                "limit", Message("the rows that share a card's limit must give the same one."), row.index
            )
    for row in rows:
        stays = row.clause.destination and row.clause.destination.word in (Zone.FRONT, Zone.PLACE)
        if row.ability.type is CardType.EFFECT and row.clause.thing is Piece.THIS and stays and not durations:
            raise ClauseError(
                "what", Message("this Effet is discarded at once: no row makes it last."), row.index
            )
        _check_place(row)
        for loop in _rounds(row.ability.body) if row.is_head else ():
            _check_round(loop)


def _rounds(node: Node) -> list[ForEach]:
    openers = ((loop, first_row(loop)) for loop in node.find(ForEach))
    return [loop for loop, row in openers if row.may_hit_several and not row.is_relayed]


def _check_round(loop: ForEach) -> None:
    for inner in _rounds(loop.body):
        problem = Message("a row above already goes from player to player: start this one with “then”.")
        raise ClauseError("target", problem, first_row(inner).index)
    ability = first_row(loop).ability
    is_last = any(row is ability.rows[-1] for row in loop.find(Do))
    later = [arm for arm in ability.body.find(Arm) if is_last and arm.ability.head.clause.uses(Target.TARGET)]
    for arm in (*loop.find(Arm), *later):
        problem = Message("a row with a moment of its own cannot follow each player of a round.")
        raise ClauseError("when", problem, arm.ability.head.index)


def _check_place(row: Do) -> None:
    counts_on_itself = row.clause.operation is Operation.MARK and mentions(
        row.clause.destination, Zone.ON_CARD
    )
    if (
        row.ability.type is CardType.PLACE
        and row.ability.is_about_its_place
        and (counts_on_itself or mentions(row.clause.target, Where.THIS))
    ):
        problem = Message(
            "a Lieu's row is played once for each player who stands there: aim it at “me”. To play it once, "
            "whoever is there, write it on a Règle, and name the Lieu as in “place(Chapelle)”."
        )
        raise ClauseError("target", problem, row.index)
