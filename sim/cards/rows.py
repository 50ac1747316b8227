"""A row in its place on a card: which rows it goes with, whose it is, and what part it plays.

A *head* has a moment of its own, and the linked rows under it are its *sequence*. A `puis` starts a new
*step* of the sequence. A linked row with a moment is *armed* by the rows above, and is a head from then on.
"""

from dataclasses import dataclass
from functools import cached_property

from sim.cards.clause import ME, TARGET, Clause, Term, constant, listed, mentions
from sim.cards.vocabulary import (
    Action,
    Ban,
    Blow,
    CardType,
    Decider,
    Duration,
    Leaf,
    Link,
    Operation,
    Operator,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Whose,
    Word,
    Zone,
)
from sim.limits import MAX_CLAUSES_PER_CARD

UNMET_ROW = MAX_CLAUSES_PER_CARD  # past the real rows: it has failed if the last condition noted was not met
CALLED = (When.FURY, When.BLESSING, When.HORDE)
FOR_THE_TABLE = (When.SET_UP, When.TURN_START, When.TURN_END, When.REVEAL, When.CARDS_SHOWN, When.MOVES_START)
SHARED = (CardType.RULE, CardType.SPIRIT, CardType.ACTION)
_ONE_PLAYER = (
    *(Target.ME, Target.CHOSEN, Target.SECOND, Target.RANDOM, Target.LEFT, Target.RIGHT, Target.SOURCE),
    *(Target.SUBJECT, Target.HOLDER, Target.FIRST, Target.OWNER, Target.SPIRIT, Target.LAST_HITTER),
)
_SHIELDED = (Action.SHOT, Action.ROULETTE, Blow.FURY, Blow.DAMAGE)
# What `annuler` may name to mean its own event.
_EVENT_NAMES: dict[Word, tuple[Word, ...]] = {
    When.DEATH: (Blow.DEATH,),
    When.DRAWS: (Ban.DRAWING,),
    When.ENTERS: (Ban.MOVE,),
    When.LEAVES: (Ban.MOVE,),
    When.ESCAPES: (Ban.ESCAPE,),
    When.TURNS_EFFECT: (Piece.EFFECT,),
    When.DODGES: (Action.DODGE,),
    When.MISSES: (Action.DODGE,),
}


def rows_of(card_type: CardType, clauses: tuple[Clause, ...]) -> list["Row"]:
    rows: list[Row] = []
    rows += (Row(card_type, clause, index, rows) for index, clause in enumerate(clauses))
    return rows


@dataclass(eq=False)
class Row:
    type: CardType
    clause: Clause
    index: int
    rows: list["Row"]  # all those of the card

    @property
    def is_armed(self) -> bool:
        return self.clause.link is not Link.NONE and self.clause.moment is not When.NOW

    @property
    def is_head(self) -> bool:
        return self.clause.link is Link.NONE or self.is_armed

    @cached_property
    def head(self) -> "Row":
        return self if self.is_head else self.rows[self.index - 1].head

    @cached_property
    def root(self) -> "Row":
        """The head that is in play from the start, and that arms this row's."""
        return self if self.clause.link is Link.NONE else self.rows[self.index - 1].root

    @cached_property
    def sequence(self) -> list["Row"]:
        return [row for row in self.rows if row.head is self.head]

    @property
    def moment(self) -> When:
        return self.head.clause.moment

    @property
    def event_things(self) -> list[Word]:
        return [thing.word for thing in listed(self.head.clause.when.arg(0))]

    @property
    def watched(self) -> Term | None:
        """Whose events it waits for, where the row says so."""
        return self.head.clause.when.arg(1)

    @cached_property
    def above(self) -> list["Row"]:
        """The rows that are played before it, nearest first."""
        sequence = self.root.sequence if self.is_armed else self.sequence
        return [row for row in reversed(sequence) if row.index < self.index]

    @cached_property
    def rest_of_step(self) -> list["Row"]:
        below = [row for row in self.sequence if row.index > self.index]
        ends = [n for n, row in enumerate(below) if row.clause.link is Link.THEN]
        return below[: ends[0]] if ends else below

    @property
    def starts_step(self) -> bool:
        return self.is_head or self.clause.link is Link.THEN

    @cached_property
    def tested(self) -> "Row":
        """The row whose outcome an `alors` or a `sinon` follows."""
        return next(
            row
            for row in self.above
            if row.starts_step or row.clause.link is Link.OR or row.clause.optional or row.clause.conditions
        )

    @cached_property
    def followers(self) -> list[Link]:
        """The links of the rows that follow its outcome."""
        below = (row for row in self.rows if row.clause.link in (Link.IF_SO, Link.OTHERWISE))
        return [row.clause.link for row in below if row.tested is self]

    @property
    def is_gate(self) -> bool:
        """Whether its condition holds for the `puis` rows too, as in "when X, if C: A, then B"."""
        is_tested = any(not mentions(test, Target.TARGET) for test in self.clause.conditions)
        goes_on = any(row.clause.link is Link.THEN and row.above[-1] is self for row in self.rows)
        is_answered = Link.OTHERWISE in self.followers or bool(self.other_options)
        return self.is_head and is_tested and goes_on and not is_answered

    @property
    def is_branch(self) -> bool:
        """Whether the rows below follow its condition, and not how much it could do."""
        clause = self.clause
        is_chosen = clause.optional or clause.link is Link.OR or self.other_options
        is_followed = Link.OTHERWISE in self.followers or (self.followers and not self.is_head)
        return bool(clause.conditions and is_followed and not is_chosen)

    @cached_property
    def first_option(self) -> "Row":
        """For an `ou`: the row at which the choice is made."""
        for row in self.above:
            if row.clause.link is Link.OR:
                return row.first_option
            if row.starts_step or row.clause.optional or row.clause.decider is not Decider.UNSAID:
                break
        return row

    @cached_property
    def other_options(self) -> list["Row"]:
        return [row for row in self.rest_of_step if row.clause.link is Link.OR and row.first_option is self]

    @cached_property
    def is_shield(self) -> bool:
        """Whether it is a plain `annuler` of its own event, which the rules can look up without a pause."""
        clause, things = self.clause, self.event_things
        plain = (
            len(self.sequence) == 1 and clause.link is Link.NONE and not clause.optional and not self.watched
        )
        picks = any(part.word.pick is not None for c in clause.conditions for part in c.walk())
        if clause.operation is not Operation.CANCEL or not plain or picks or len(things) != 1:
            return False
        if clause.moment is When.DEATH:
            return things == [Whose.ME] and (clause.value is None or constant(clause.value) is not None)
        if clause.moment is When.PLAYS:
            return isinstance(things[0], Action)
        return clause.moment is When.SUFFERS and things[0] in _SHIELDED

    @cached_property
    def names_its_event(self) -> bool:
        """For `annuler`: whether `what` is empty, or means the event of `quand`."""
        things, thing = self.event_things, self.clause.thing
        if thing is None or thing in _EVENT_NAMES.get(self.moment, ()) or thing in things:
            return True
        is_blow = self.moment in (When.SUFFERS, When.INFLICTS, When.AIMED_AT)
        return is_blow and thing in _SHIELDED and Blow.DAMAGE in (thing, *things)

    @cached_property
    def alters(self) -> bool:
        """Whether it cancels, redirects or resizes the event of its head, which then waits for it."""
        clause = self.clause
        if clause.operation is not Operation.CANCEL:
            return clause.operation is Operation.REDIRECT or clause.thing is Stat.AMOUNT
        if not self.event_can_change or self.is_shield or not self.names_its_event:
            return False
        # On hitting with a Tir, "ignore Tirs" alone is a shield for the rest of the turn.
        return not (self.moment is When.INFLICTS and len(self.sequence) == 1 and clause.what)

    @property
    def event_can_change(self) -> bool:
        is_own_death = self.moment is not When.DEATH or self.event_things == [Whose.ME]
        return bool(self.moment.about_to or self.moment.is_early) and is_own_death

    @cached_property
    def is_early(self) -> bool:
        """Whether its sequence is played before its event."""
        always = self.moment.is_early and self.moment is not When.PLAYS
        return (always and not self.is_shield) or any(row.alters for row in self.sequence)

    @property
    def stands(self) -> bool:
        """Whether it is a state of affairs (a bonus, a ban, a shield) and not an event."""
        return self.clause.operation.stands and not self.alters

    @property
    def keeps_card_in_play(self) -> bool:
        """Whether it is a reason for an Effet to stay on the table."""
        duration = self.clause.duration
        is_its_own = (
            self.root is self or self.moment is When.NOW or (self.is_armed and self.root.moment is When.NOW)
        )
        return (
            self.type is CardType.EFFECT
            and bool(duration)
            and (is_its_own or duration is Duration.UNTIL_BURNT)
        )

    @property
    def aims(self) -> bool:
        clause = self.clause
        if clause.operation is Operation.MARK:
            return clause.what is not None and (
                clause.destination is None
                or mentions(clause.destination, Target.TARGET)
                or clause.target is not None
            )
        if clause.thing is Piece.THIS and not clause.operation.mine:
            return clause.operation is not Operation.BURN and clause.target is not None
        if clause.operation is Operation.REPEAT:
            return clause.target is not None
        return clause.operation.aims and not (self.alters and clause.operation is not Operation.REDIRECT)

    @property
    def is_mine(self) -> bool:
        """Whether the card's player does it to the target."""
        looks_at_hand = self.clause.operation is Operation.LOOK and mentions(self.clause.origin, Zone.HAND)
        return self.clause.operation.mine or looks_at_hand

    @cached_property
    def is_personal(self) -> bool:
        """Whether its sequence is seen from one player, and so is watched for that player alone."""
        chooses = any(mentions(row.clause.target, Target.CHOSEN) for row in self.sequence)
        return chooses or mentions(self.watched, Target.ME) or any(row.needs_me for row in self.sequence)

    @property
    def needs_me(self) -> bool:
        clause = self.clause
        cells = (clause.target, clause.origin, clause.destination)
        return self.is_mine or any(mentions(cell, Target.ME) for cell in cells)

    @cached_property
    def is_for_each(self) -> bool:
        """For a card of no player: whether every player gets it, as if it were on their Personnage."""
        if self.type not in SHARED or self.head.is_armed or self.moment in (*CALLED, When.NOW):
            return False
        triggers = self.head.clause.operation is Operation.TRIGGER and len(self.sequence) == 1
        return self.is_personal and (not triggers or self.head.clause.optional)

    @cached_property
    def has_me(self) -> bool:
        if self.head.is_armed:
            return self.root.has_me or (self.moment.is_event and not self.is_personal)
        if self.moment in (When.FURY, When.HORDE):
            return False
        if self.type not in SHARED or self.moment in (When.BLESSING, When.NOW):
            return True
        return self.moment.is_event or self.is_for_each

    @property
    def names_players(self) -> bool:
        """Whether its target is what `cible` stands for in the rows below."""
        clause = self.clause
        own = self.aims and clause.operation is not Operation.REPEAT and clause.target != TARGET
        return own and (self.is_head or clause.target != ME)

    @property
    def means_given(self) -> bool:
        """Whether `cible` in its other cells is the player of a row above: its own would say nothing."""
        return not self.is_head and (not self.aims or self.clause.target == ME)

    @property
    def speaks_of_given(self) -> bool:
        """Whether it speaks of the player whom a row above has reached."""
        clause = self.clause
        return mentions(clause.target, Target.TARGET) or (self.means_given and clause.uses(Target.TARGET))

    @property
    def repeated(self) -> "Row | None":
        """For `répéter`: the row that it goes back to."""
        back = constant(self.clause.value)
        if self.clause.operation is not Operation.REPEAT or (back or 0) > len(self.above):
            return None
        return self.above[back - 1] if back else self.head

    @property
    def is_relayed(self) -> bool:
        """Whether it is played again for another player, who takes the place of its target."""
        return self.aims and any(other.aims and other.repeated is self for other in self.sequence)

    @property
    def is_for_me(self) -> bool:
        """Whether it only ever acts on the card's player."""
        return self.clause.target in (None, ME) and not self.is_relayed

    @cached_property
    def goes_by_target(self) -> bool:
        """Whether it is played, with the rest of its step, for each of its targets in turn."""
        if self.clause.decider is Decider.TARGET:
            return self.aims
        if not self.names_players and not (self.starts_step and self.clause.target == TARGET):
            return False
        for row in self.rest_of_step:
            if row.speaks_of_given:
                return True
            if row.names_players:
                break
        return False

    @property
    def may_hit_several(self) -> bool:
        target = self.clause.target
        single = target is None or target.word in _ONE_PLAYER or (target == TARGET and not self.starts_step)
        return not single

    @property
    def cancels_own_card(self) -> bool:
        """For `annuler`: whether it stops a card that its target plays, not a blow that they receive."""
        thing = self.clause.thing
        received = thing in (Action.SHOT, Action.ROULETTE) and self.clause.moment is not When.PLAYS
        return (isinstance(thing, Action) or thing in (Leaf.ACTION, Piece.ANY_ACTION)) and not received

    @property
    def worth(self) -> int:
        """1 if it helps its target, -1 if it harms them, 0 if that depends."""
        clause = self.clause
        if clause.operation.signed:
            return clause.operation.worth * (
                -1 if is_loss(clause.value) or constant(clause.value) == 0 else 1
            )
        if clause.operation is Operation.CANCEL and self.cancels_own_card:
            return -1
        gives_up = (
            clause.operation in (Operation.PUT, Operation.SHUFFLE) and clause.family is Piece.ANY_ACTION
        )
        if gives_up and (clause.origin is None or clause.origin.word is Zone.HAND):
            return -1
        return 1 if clause.thing is Ban.TARGETING or clause.thing is Ban.THEFT else clause.operation.worth

    @property
    def is_sited(self) -> bool:
        """Whether its card is an Effet that is laid on a Lieu, and then acts as the Lieu's own card would."""
        moved = (row.clause.destination for row in self.rows if row.clause.thing is Piece.THIS)
        return self.type is CardType.EFFECT and any(zone and zone.word is Zone.PLACE for zone in moved)

    @cached_property
    def is_about_its_place(self) -> bool:
        """For a Lieu, or an Effet on one: whether its sequence speaks of no player there in particular."""
        if not (self.type is CardType.PLACE or self.is_sited) or self.moment not in FOR_THE_TABLE:
            return False
        clauses = [row.clause for row in self.sequence]
        cells = [cell for clause in clauses for cell in clause.expressions]
        mine = sum(part == ME for cell in cells for part in cell.walk())
        dice = sum(part.word is Quantity.DIE and part.arg(0) == ME for cell in cells for part in cell.walk())
        return mine == dice and not self.is_personal and all(c.decider is not Decider.ME for c in clauses)

    @property
    def is_handed_over(self) -> bool:
        """Whether its card is an Effet that goes in front of another player as soon as it is turned."""
        moved = (
            r.clause.destination for r in self.rows if r.clause.thing is Piece.THIS and r.moment is When.NOW
        )
        return any(zone and zone.word is Zone.FRONT and zone.arg(0) != ME for zone in moved)

    @property
    def is_in_a_relay(self) -> bool:
        """Whether its sequence is repeated for another player."""
        return any(row.aims and row.clause.operation is Operation.REPEAT for row in self.sequence)

    @property
    def needs_conditions(self) -> bool:
        """Whether the row would loop for ever without them."""
        return self.clause.operation is Operation.REPEAT

    @property
    def reads_secrets(self) -> bool:
        """Whether a condition needs a die, or a look at cards that not everyone sees."""
        return any(is_secret(condition) for condition in self.clause.conditions)


def is_loss(value: Term | None) -> bool:
    """Whether a signed value is written as a loss: `-2`, `-dé`, `-2 * marqueurs`, `-1 - marqueurs`."""
    if value is None or value.word is Leaf.NUMBER:
        return (constant(value) or 0) < 0
    if value.word in (Operator.MULTIPLY, Operator.DIVIDE):
        return is_loss(value[0]) != is_loss(value[1])
    if value.word in (Operator.SUBTRACT, Operator.IF, Operator.MAX):
        return is_loss(value[value.word is Operator.IF])
    return value.word is Operator.NEGATE


def is_secret(expression: Term) -> bool:
    def hides(part: Term) -> bool:
        if part.word is Quantity.CARDS:
            return part.arg(1) is not None and not mentions(part.arg(0), Zone.DISCARDS)
        by_kind = part.word is Quantity.HAND and part.arg(1) is not None
        return by_kind or part.word in (Quantity.DIE, Quantity.SECOND_DIE, Quantity.HOLDS)

    return any(map(hides, expression.walk()))
