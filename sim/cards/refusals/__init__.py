"""Rows that cannot be played, or would not do what they say. Each refusal names the cell at fault."""

from sim.cards.ability import Do
from sim.cards.refusals.cells import check_cells
from sim.cards.refusals.error import ClauseError, refuse
from sim.cards.refusals.moments import check_event, check_lifetime, check_moment
from sim.cards.refusals.players import check_measures, check_target
from sim.cards.refusals.together import check_together
from sim.cards.refusals.zones import check_zones
from sim.limits import MAX_TERMS
from sim.problems import Message

__all__ = ["ClauseError", "check_cells", "check_row", "check_together"]


def check_row(row: Do) -> None:
    """What can be told once a row is complete."""
    for check in (check_moment, check_event, check_target, check_zones, check_lifetime, check_measures):
        check(row)
    refuse(
        any(sum(1 for _ in cell.walk()) > MAX_TERMS for cell in row.clause.expressions),
        "conditions",
        Message("a cell holds at most {most} words and numbers.", most=MAX_TERMS),
    )
