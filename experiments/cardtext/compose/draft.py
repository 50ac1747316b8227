"""A card's rows while its text is being read."""

from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import Any

from experiments.cardtext.compose.cells import Cells
from experiments.cardtext.compose.scene import Referent
from experiments.cardtext.compose.terms import ALL, Resolver, conjuncts
from experiments.cardtext.context import Context, Forks, unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots, split
from sim.cards.clause import ME, Clause, Term
from sim.cards.vocabulary import CardType, Duration, Link, Operation, When
from sim.problems import Message

NOW = Term(When.NOW)
TOO_NESTED = Message("too many conditions and choices depend on each other. Write shorter sentences.")


class Mark(Flag):
    """How a row was said."""

    NONE = 0
    HEAD = auto()  # it starts an ability
    RAW = auto()  # "à la lettre"
    SCOPE = auto()  # its sentence says who "vous" is
    YOU = auto()  # it speaks of the card's player
    IF_BEFORE = auto()  # a condition comes before its verb
    IF_AFTER = auto()
    UNLINKED = auto()  # no word links it to the row above
    ALONG = auto()  # it is played whenever the row above is
    TIGHT = auto()  # it belongs to the option above
    CHOICE = auto()  # other options must follow
    THEIRS = auto()  # its target is who would decide
    OFFERED = auto()  # it is a way out of the row below
    REST = auto()  # "les autres"
    IMPLIED = auto()  # its moment is the event that it changes
    UNTIMED = auto()  # it is used at will, for want of a moment
    EXTRA = auto()  # "de plus"
    PICKED = auto()  # "le joueur choisi"
    RELATIVE = auto()  # any condition on its target was a relative clause
    ROLL = auto()  # it only rolls the card's die
    DISCARD = auto()  # its verb is "défausser"
    CAST = auto()  # it lays down a rule that lasts
    SPENT = auto()  # its card goes once it has served


@dataclass(eq=False)
class Row:
    clause: Clause
    sentence: int
    marks: Mark = Mark.NONE
    guards: tuple[Term, ...] = ()  # the conditions that say which events its moment means
    lasts: Meaning = None  # a duration that depends on the phase of the turn

    def change(self, **cells: Any) -> None:
        self.clause = replace(self.clause, **cells)

    def has(self, any_of: Mark) -> bool:
        return bool(self.marks & any_of)

    @property
    def can_fail(self) -> bool:
        return bool(self.clause.optional or self.clause.link is Link.OR or self.clause.conditions)


def stands(step: Slots) -> bool:
    """Whether it is a rule that holds for a while, and not a deed."""
    operation = WORDS.get(step["op"])
    return bool(operation and operation.stands and step.get("what", "Stat.AMOUNT") != "Stat.AMOUNT")


def taken(slots: Slots, *names: str) -> Slots:
    return {name: slots.pop(name) for name in names if name in slots}


class Draft:
    def __init__(self, context: Context, forks: Forks) -> None:
        self.context, self.forks, self.type = context, forks, context.card.type
        self.is_played = self.type in (CardType.EFFECT, CardType.ACTION)
        self.stays = context.stays
        self.scene = Resolver(context, forks)
        self.rows: list[Row] = []
        self.traits: Slots = {}
        self.sentence = -1
        self.head_at = 0  # where the last ability starts
        self.waiting: Slots = {}  # said in a sentence of its own, for the next act
        self.last: Slots = {}  # the last step, as it was said
        self.aside: Cells = {}  # of the last row that turned up or looked at cards
        self.holder: Referent | None = None  # to whom the card was handed
        self.is_choosing = False  # the last sentence opened a choice
        self.may_be_empty = self.type is CardType.PLACE or context.card.is_printed_action
        self.void_if: Meaning = None  # the case in which "rien ne se passe"

    @property
    def head(self) -> Row:
        return self.rows[self.head_at]

    @property
    def ability(self) -> list[Row]:
        return self.rows[self.head_at :]

    @property
    def moment(self) -> When:
        return self.head.clause.moment

    @property
    def is_anchored(self) -> bool:
        """Whether the card lies on a Lieu, or before another player."""
        return self.scene.is_sited or self.holder is not None

    @property
    def idle_target(self) -> Term:
        """For a row that only tests or waits."""
        trigger = self.scene.trigger
        is_mine = trigger.word in (When.NOW, When.BLESSING, When.ANY_TIME) or trigger.arg(1) == ME
        return ME if is_mine or self.type in (CardType.CHARACTER, CardType.PLACE) else ALL

    def tests(self, meanings: tuple[Meaning, ...]) -> list[Term]:
        with self.scene.testing():
            return [part for meaning in meanings for part in conjuncts(self.scene(meaning))]

    def split(self, row: Row, tests: tuple[Term, ...]) -> None:
        """Gives a row's place, and these conditions, to a row before it that does nothing else."""
        clause, index, is_head = row.clause, self.rows.index(row), row.has(Mark.HEAD)
        unless(not clause.period, TOO_NESTED)
        name = Clause(Operation.NAME, clause.when, tests, self.idle_target, link=clause.link)
        opener = Row(name, row.sentence, row.marks & (Mark.HEAD | Mark.YOU | Mark.SCOPE), row.guards)
        if is_head and not row.has(Mark.CAST):
            opener.change(duration=clause.duration, turns=clause.turns)
            row.change(duration=Duration.INSTANT, turns=0)
            opener.lasts, row.lasts = row.lasts, None
        own = tuple(test for test in clause.conditions if test not in tests)
        row.change(when=NOW, link=Link.THEN if is_head else Link.IF_SO, conditions=own)
        row.marks &= ~(Mark.HEAD if own else Mark.HEAD | Mark.IF_BEFORE)
        row.guards = ()
        self.rows.insert(index, opener)
        self.scene.shift_rows(index)

    def last_for(self, row: Row, lasts: Meaning) -> None:
        name, args = split(lasts)
        if name in ("this", "until_next"):
            row.lasts = name
        elif name == "lasting":
            row.change(duration=Duration.UNTIL_BURNT if self.type is CardType.EFFECT else Duration.GAME)
        elif name == "opening":
            unless(not self.is_played or row.has(Mark.SCOPE))
            row.change(duration=Duration.TURNS, turns=args[0])
        elif name:
            row.change(duration=WORDS[name], turns=args[0] if args else 0)
