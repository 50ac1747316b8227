"""A card's abilities, and the leaves of their trees: one `Do` for each row. `tree.py` puts them together.

An ability starts at a row with a moment of its own, its *head*, and holds the linked rows under it. If its
head is linked too, it is *armed* by the ability above, and waits for its moment from then on.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from sim.cards.clause import ME, TARGET, Clause, Term, constant, is_loss, is_secret, listed, mentions
from sim.cards.nodes import Node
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
    Period,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Whose,
    Word,
    Zone,
)

CALLED = (When.FURY, When.BLESSING, When.HORDE)
FOR_THE_TABLE = (When.SET_UP, When.TURN_START, When.TURN_END, When.REVEAL, When.CARDS_SHOWN, When.MOVES_START)
SHARED = (CardType.RULE, CardType.SPIRIT, CardType.ACTION)
_ONE_PLAYER = (
    *(Target.ME, Target.CHOSEN, Target.SECOND, Target.RANDOM, Target.LEFT, Target.RIGHT, Target.SOURCE),
    *(Target.SUBJECT, Target.HOLDER, Target.FIRST, Target.OWNER, Target.SPIRIT, Target.LAST_HITTER),
)
_SHIELDED = (Action.SHOT, Action.ROULETTE, Blow.FURY, Blow.HORDE, Blow.DAMAGE)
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


class Owner(Enum):
    """Whose an ability is while it is in play."""

    PLAYER = auto()  # the card's player: it watches them, and ends with them
    EACH = auto()  # every player has it; on a Lieu, while they stand there
    TABLE = auto()  # it acts once for all. At an event, `moi` is the player whose event it is.


@dataclass(eq=False)
class Ability:
    """Two are equal if they have the same trigger and body."""

    type: CardType
    card: list["Do"] = field(repr=False)  # all the rows of its card
    armed_by: "Ability | None" = field(repr=False)
    rows: list["Do"] = field(default_factory=list, repr=False)
    body: Node = field(init=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ability) and (self.trigger, self.body) == (other.trigger, other.body)

    def __hash__(self) -> int:
        return hash((self.trigger, self.body))

    @property
    def head(self) -> "Do":
        return self.rows[0]

    @property
    def root(self) -> "Ability":
        """The one that is in play from the start."""
        return self.armed_by or self

    @property
    def trigger(self) -> Term:
        return self.head.clause.when

    @property
    def lifetime(self) -> tuple[Duration, int]:
        return self.head.clause.duration, self.head.clause.turns

    @property
    def limit(self) -> tuple[int, Period]:
        return self.head.clause.limit, self.head.clause.period

    @property
    def owner(self) -> Owner:
        on_effect = self.type is CardType.EFFECT
        is_here = self.type is CardType.PLACE or (self.is_sited and self.moment not in (When.NOW, When.BURNT))
        if self.is_for_each or (
            is_here and not self.armed_by and not (on_effect and self.is_about_its_place)
        ):
            return Owner.EACH
        is_own = self.type is CardType.CHARACTER and not (self.armed_by and self.watched)
        return Owner.PLAYER if is_own or (self.is_personal and (on_effect or self.armed_by)) else Owner.TABLE

    @property
    def moment(self) -> When:
        return self.head.clause.moment

    @property
    def event_things(self) -> list[Word]:
        return [thing.word for thing in listed(self.trigger.arg(0))]

    @property
    def watched(self) -> Term | None:
        """Whose events it waits for, where its head says so."""
        return self.trigger.arg(1)

    @property
    def is_shield(self) -> bool:
        """Whether it is a plain `annuler` of its own event, which the rules can look up without a pause."""
        clause = self.head.clause
        is_plain = len(self.rows) == 1 and not (self.armed_by or clause.optional or self.watched)
        if clause.operation is not Operation.CANCEL or not is_plain or len(things := self.event_things) != 1:
            return False
        if any(part.word.pick is not None for test in clause.conditions for part in test.walk()):
            return False
        if self.moment is When.DEATH:
            return things == [Whose.ME] and (clause.value is None or constant(clause.value) is not None)
        if self.moment is When.PLAYS:
            return isinstance(things[0], Action)
        return self.moment is When.SUFFERS and things[0] in _SHIELDED

    @property
    def event_can_change(self) -> bool:
        is_own_death = self.moment is not When.DEATH or self.event_things == [Whose.ME]
        return (self.moment.can_change or self.moment.is_early) and is_own_death

    @property
    def is_early(self) -> bool:
        """Whether it is played before its event."""
        always = self.moment.is_early and self.moment is not When.PLAYS
        return (always and not self.is_shield) or any(row.alters for row in self.rows)

    @property
    def is_personal(self) -> bool:
        """Whether it is seen from one player, and so is watched for that player alone."""
        chooses = any(mentions(row.clause.target, Target.CHOSEN) for row in self.rows)
        return chooses or mentions(self.watched, Target.ME) or any(row.needs_me for row in self.rows)

    @property
    def is_for_each(self) -> bool:
        """For a card of no player: whether every player gets it, as if it were on their Personnage."""
        if self.type not in SHARED or self.armed_by or self.moment in (*CALLED, When.NOW):
            return False
        triggers = self.head.clause.operation is Operation.TRIGGER and len(self.rows) == 1
        return self.is_personal and (not triggers or self.head.clause.optional)

    @property
    def has_me(self) -> bool:
        if self.armed_by:
            return self.armed_by.has_me or (self.moment.is_event and not self.is_personal)
        if self.moment in (When.FURY, When.HORDE):
            return False
        if self.type not in SHARED or self.moment in (When.BLESSING, When.NOW):
            return True
        return self.moment.is_event or self.is_for_each

    @property
    def is_sited(self) -> bool:
        """Whether its card is an Effet that is laid on a Lieu, and then acts as the Lieu's own card would."""
        moved = (row.clause.destination for row in self.card if row.clause.thing is Piece.THIS)
        return self.type is CardType.EFFECT and any(zone and zone.word is Zone.PLACE for zone in moved)

    @property
    def is_about_its_place(self) -> bool:
        """For a Lieu, or an Effet on one: whether it speaks of no player there in particular."""
        if self.moment not in FOR_THE_TABLE or not (self.type is CardType.PLACE or self.is_sited):
            return False
        parts = [part for row in self.rows for cell in row.clause.expressions for part in cell.walk()]
        dice = sum(part.word is Quantity.DIE and part.arg(0) == ME for part in parts)
        asks_me = any(row.clause.decider is Decider.ME for row in self.rows)
        return parts.count(ME) == dice and not self.is_personal and not asks_me


@dataclass(eq=False)
class Do(Node):
    """What one row does to its targets. Its link, its offer and its `tests` are the nodes above it."""

    clause: Clause
    index: int  # on its card
    ability: Ability = field(repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Do) and self._effect == other._effect

    def __hash__(self) -> int:
        return hash(self._effect)

    @property
    def _effect(self) -> Clause:
        return replace(
            self.clause, conditions=self.sorting, link=Link.NONE, optional=False, decider=Decider.UNSAID
        )

    @property
    def is_head(self) -> bool:
        return self.ability.head is self

    @property
    def is_armed(self) -> bool:
        """Whether it is the head of an ability that another arms."""
        return self.is_head and self.ability.armed_by is not None

    @property
    def starts_step(self) -> bool:
        return self.is_head or self.clause.link is Link.THEN

    @property
    def above(self) -> list["Do"]:
        """The rows that are played before it, nearest first."""
        rows = (self.ability.root if self.is_head else self.ability).rows
        return [row for row in reversed(rows) if row.index < self.index]

    @property
    def sorting(self) -> tuple[Term, ...]:
        """The conditions that keep only some of its targets."""
        about_them = (test for test in self.clause.conditions if mentions(test, Target.TARGET))
        return () if self.means_given else tuple(about_them)

    @property
    def tests(self) -> tuple[Term, ...]:
        """Its other conditions."""
        return tuple(test for test in self.clause.conditions if test not in self.sorting)

    @property
    def names_its_event(self) -> bool:
        """For `annuler`: whether `what` is empty, or means the event of `quand`."""
        moment, things, thing = self.ability.moment, self.ability.event_things, self.clause.thing
        if thing is None or thing in _EVENT_NAMES.get(moment, ()) or thing in things:
            return True
        is_blow = moment in (When.SUFFERS, When.INFLICTS, When.AIMED_AT)
        return is_blow and thing in _SHIELDED and Blow.DAMAGE in (thing, *things)

    @property
    def alters(self) -> bool:
        """Whether it cancels, redirects or resizes the event of its ability, which then waits for it."""
        clause, ability = self.clause, self.ability
        if clause.operation is not Operation.CANCEL:
            return clause.operation is Operation.REDIRECT or clause.thing is Stat.AMOUNT
        if not ability.event_can_change or ability.is_shield or not self.names_its_event:
            return False
        # On hitting with a Tir, "ignore Tirs" alone is a shield for the rest of the turn.
        return not (ability.moment is When.INFLICTS and len(ability.rows) == 1 and clause.what)

    @property
    def stands(self) -> bool:
        """Whether it is a state of affairs (a bonus, a ban, a shield) and not an event."""
        return self.clause.operation.stands and not self.alters

    @property
    def keeps_card_in_play(self) -> bool:
        """Whether it is a reason for an Effet to stay on the table."""
        duration, ability = self.clause.duration, self.ability
        is_its_own = not self.clause.link or (ability.root if self.is_head else ability).moment is When.NOW
        lasts = bool(duration) and (is_its_own or duration is Duration.UNTIL_BURNT)
        return ability.type is CardType.EFFECT and lasts

    @property
    def aims(self) -> bool:
        clause = self.clause
        if clause.operation is Operation.MARK:
            is_theirs = not clause.destination or mentions(clause.destination, Target.TARGET) or clause.target
            return bool(clause.what and is_theirs)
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

    @property
    def needs_me(self) -> bool:
        cells = (self.clause.target, self.clause.origin, self.clause.destination)
        return self.is_mine or any(mentions(cell, Target.ME) for cell in cells)

    @property
    def names_players(self) -> bool:
        """Whether its target is what `cible` stands for in the rows below."""
        clause = self.clause
        own = self.aims and clause.operation is not Operation.REPEAT and clause.target != TARGET
        return own and (self.is_head or clause.target != ME)

    @property
    def naming_row(self) -> "Do | None":
        """The row above whose target `cible` stands for."""
        return next((above for above in self.above if above.names_players), None)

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
    def is_relayed(self) -> bool:
        """Whether it is played again for another player, who takes the place of its target."""
        repeats = (row for row in self.ability.rows if isinstance(row, Repeat))
        return any(row.aims and row.back_to is self for row in repeats) and self.aims

    @property
    def is_for_me(self) -> bool:
        """Whether it only ever acts on the card's player."""
        return self.clause.target in (None, ME) and not self.is_relayed

    @property
    def may_hit_several(self) -> bool:
        target = self.clause.target
        return not (
            target is None or target.word in _ONE_PLAYER or (target == TARGET and not self.starts_step)
        )

    @property
    def cancels_own_card(self) -> bool:
        """For `annuler`: whether it stops a card that its target plays, not a blow that they receive."""
        thing = self.clause.thing
        received = thing in (Action.SHOT, Action.ROULETTE) and self.clause.moment is not When.PLAYS
        return (isinstance(thing, Action) or thing in (Leaf.ACTION, Piece.ANY_ACTION)) and not received

    @property
    def worth(self) -> int:
        """1 if it helps its target, -1 if it harms them, 0 if that depends."""
        clause, operation = self.clause, self.clause.operation
        if operation.signed:
            return (
                -operation.worth if is_loss(clause.value) or constant(clause.value) == 0 else operation.worth
            )
        if operation is Operation.CANCEL and self.cancels_own_card:
            return -1
        gives_up = operation in (Operation.PUT, Operation.SHUFFLE) and clause.family is Piece.ANY_ACTION
        if gives_up and (clause.origin is None or clause.origin.word is Zone.HAND):
            return -1
        return 1 if clause.thing is Ban.TARGETING or clause.thing is Ban.THEFT else operation.worth

    @property
    def reads_secrets(self) -> bool:
        """Whether a condition needs a die, or a look at cards that not everyone sees."""
        return any(map(is_secret, self.clause.conditions))


class Repeat(Do):
    """Plays its ability again from a row above. Its target, if it has one, takes the place of that row's."""

    @property
    def back_to(self) -> Do | None:
        """None if there is no such row."""
        back = constant(self.clause.value) or 0
        if self.is_head or back > len(self.above):
            return None
        return self.above[back - 1] if back else self.ability.head


@dataclass(frozen=True)
class Arm(Node):
    """From here on, this ability waits for its moment. Its rows are not among this node's children."""

    ability: Ability


def first_row(node: Node) -> Do:
    return next(node.find(Do))
