"""A refusal, which names the cell at fault."""

from sim.problems import Message


class ClauseError(ValueError):
    """`field` is the Clause field at fault, and `row` the row of the card, from 0."""

    def __init__(self, field: str, message: Message, row: int = 0) -> None:
        super().__init__(field, message)
        self.field, self.message, self.row = field, message, row


def refuse(wrong: object, field: str, message: Message) -> None:
    if wrong:
        raise ClauseError(field, message)
