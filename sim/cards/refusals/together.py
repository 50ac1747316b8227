"""Complete rows that cannot share a card."""

from sim.cards.clause import mentions
from sim.cards.refusals.error import ClauseError
from sim.cards.rows import Row
from sim.cards.vocabulary import CardType, Duration, Operation, Piece, Where, Zone
from sim.problems import Message


def check_together(rows: list[Row]) -> None:
    durations = {row.clause.duration: row for row in rows if row.keeps_card_in_play}
    if {Duration.UNTIL_BURNT, Duration.GAME} <= durations.keys():
        raise ClauseError("duration", Message("one Effet cannot both last all game and last until burnt."))
    for row in rows:
        stays = row.clause.destination and row.clause.destination.word in (Zone.FRONT, Zone.PLACE)
        if row.type is CardType.EFFECT and row.clause.thing is Piece.THIS and stays and not durations:
            raise ClauseError(
                "what", Message("this Effet is discarded at once: no row makes it last."), row.index
            )
        _check_place(row)


def _check_place(row: Row) -> None:
    counts_on_itself = row.clause.operation is Operation.MARK and mentions(
        row.clause.destination, Zone.ON_CARD
    )
    if (
        row.type is CardType.PLACE
        and row.is_about_its_place
        and (counts_on_itself or mentions(row.clause.target, Where.THIS))
    ):
        problem = Message(
            "a Lieu's row is played once for each player who stands there: aim it at “me”. To play it once, "
            "whoever is there, write it on a Règle, and name the Lieu as in “place(Chapelle)”."
        )
        raise ClauseError("target", problem, row.index)
