"""Unrolls a card's tree into steps that each name the next, so that a bot can start from any row."""

from collections.abc import Iterable

from sim.cards.ability import Ability, Arm, Do, Repeat, first_row
from sim.cards.clause import Term, mentions
from sim.cards.nodes import Choose, ForEach, If, May, Node, Seq, Try
from sim.cards.vocabulary import Pick, Quantity, Target, Where
from strategies.gist.records import StepKind

CHOSEN_PICKS = (Pick.CHOSEN, Pick.SECOND, Pick.CHOSEN_PLACE, Pick.KIND, Pick.NUMBER)
_BY_CHANCE = (Quantity.DIE, Quantity.SECOND_DIE, Quantity.CARD_IS, Target.RANDOM, Where.RANDOM)
END = 0


class Unrolled:
    """Steps count from 1, and rows from the card's first. The public dicts are fields of RowGist."""

    def __init__(self, abilities: Iterable[Ability]) -> None:
        self.steps: list[tuple[StepKind, int, int, int, int]] = []
        self.opening: dict[int, int] = {}
        self.for_one: dict[int, int] = {}
        self.option: dict[int, int] = {}
        self.declined: dict[int, int] = {}
        self.after: dict[int, int] = {}
        self._failure: dict[int, int] = {}
        self._named: set[int] = set()
        for ability in abilities:
            self._link(ability.body, END, END)

    def _add(self, kind: StepKind, row: Do, detail: int, done: int, failed: int) -> int:
        self.steps.append((kind, row.index, detail, done, failed))
        return len(self.steps)

    def _prepared(self, cells: Iterable[Term | None], row: Do, step: int, failed: int) -> int:
        """The step, after the picks and the rolls that these cells need."""
        terms = [cell for cell in cells if cell]
        if any(mentions(cell, *_BY_CHANCE) for cell in terms):
            step = self._add(StepKind.ROLL, row, 0, step, failed)
        picks = dict.fromkeys(part.word.pick for cell in terms for part in cell.walk())
        for pick in reversed([pick for pick in picks if pick in CHOSEN_PICKS]):
            step = self._add(StepKind.PICK, row, pick or 0, step, failed)
        return step

    def _link(self, node: Node | None, done: int, failed: int) -> int:
        """Gives the node's first step. It goes on to `done`, or to `failed`."""
        match node:
            case None:
                return done
            case Seq(steps):
                for step in reversed(steps):
                    done = self._link(step, done, done)
                return done
            case Arm(ability):
                self._link(ability.body, END, END)
                return self._add(StepKind.ARM, ability.head, 0, done, done)
        row = first_row(node)
        self.opening[row.index] = self._open(node, row, done, failed)
        return self.opening[row.index]

    def _open(self, node: Node, row: Do, done: int, failed: int) -> int:
        match node:
            case Do():
                return self._do(node, done, failed)
            case If(tests, then, otherwise):
                failed = self._link(otherwise, done, done) if otherwise else failed
                step = self._add(StepKind.TEST, row, 0, self._link(then, done, failed), failed)
                return self._prepared(tests, row, step, failed)
            case Try(attempt, then, otherwise):
                failed = self._link(otherwise, done, done) if otherwise else failed
                return self._link(attempt, self._link(then, done, done), failed)
            case May(_, attempt):
                return self._offer((attempt,), done, failed)
            case Choose(_, _, options):
                return self._offer(options, done, failed)
            case ForEach(players, body):
                self._named.add(row.index)
                if row.may_hit_several:
                    self.for_one[row.index] = self._link(body, END, END)
                    step = self._add(StepKind.LOOP, row, self.for_one[row.index], done, failed)
                else:
                    self.for_one[row.index] = self._link(body, done, failed)
                    step = self._add(StepKind.NAME, row, 0, self.for_one[row.index], failed)
                return self._prepared([players], row, step, failed)
        return self._do(row, done, failed)  # a node that came after this was written

    def _offer(self, options: tuple[Node, ...], done: int, failed: int) -> int:
        rows = [first_row(option) for option in options]
        for row, option in zip(rows, options, strict=True):
            self.option[row.index] = self._link(option, done, failed)
        mask = sum(1 << row.index - rows[0].index for row in rows)
        self.declined[rows[0].index] = self._failure[rows[-1].index]
        return self._add(StepKind.OFFER, rows[0], mask, done, self.declined[rows[0].index])

    def _do(self, row: Do, done: int, failed: int) -> int:
        clause, is_named = row.clause, row.index in self._named
        back = row.back_to if isinstance(row, Repeat) and not row.aims else None
        self.after[row.index], self._failure[row.index] = done, failed
        kind = StepKind.DO_NAMED if is_named else StepKind.DO
        step = self._add(kind, row, row.index - back.index if back else 0, done, failed)
        cells = (None if is_named else clause.target, *row.sorting, clause.what, clause.value)
        return self._prepared((*cells, clause.origin, clause.destination), row, step, failed)
