"""Whom a text has spoken of so far, and so whom each pronoun stands for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from experiments.cardtext.context import Context, Forks, Unclear, unless
from sim.cards.clause import ME, TARGET, Term
from sim.cards.vocabulary import CardType, Target, When
from sim.problems import Message

# Players who stay the same from row to row, and then all the words for one player.
_STABLE = (
    Target.ME,
    Target.CHOSEN,
    Target.SECOND,
    Target.RANDOM,
    Target.SOURCE,
    Target.SUBJECT,
    Target.SPIRIT,
)
SINGLE = (
    *_STABLE,
    Target.TARGET,
    Target.IT,
    Target.LEFT,
    Target.RIGHT,
    Target.HOLDER,
    Target.FIRST,
    Target.OWNER,
    Target.LAST_HITTER,
)
RANKED = (Target.MOST, Target.LEAST, Target.NEAREST, Target.FARTHEST)
WHO = Message(
    "it is not clear whom this speaks of. Name the player: “vous”, “le tireur”, “un joueur de votre choix”."
)
_WITH_VICTIM = (When.INFLICTS, When.MISSES, When.SUFFERS, When.AIMED_AT, When.DEATH, When.DODGES)


@dataclass(eq=False)
class Referent:
    """Someone whom the text has spoken of."""

    term: Term
    row: int | None = None  # whose target they are, or at which they came up
    names: bool = False  # they are that row's target
    is_dead: bool = False


class Scene:
    """A method `known_x` finds the pronoun `x` of the grammar."""

    def __init__(self, context: Context, forks: Forks) -> None:
        self.context, self.forks, self.type = context, forks, context.card.type
        self.referents: list[Referent] = []
        self.me = Referent(ME)
        self.you = ME  # on a card that was handed over, whoever laid it
        self.speaks_of_me = self.type is CardType.CHARACTER and "=vous" not in context.words  # as "il"
        self.is_sited = self.type is CardType.PLACE
        self.trigger = Term(When.NOW)
        self.subject: Referent | None = None  # of the last clause
        self.place: Term | None = None  # the last that was named
        self.marker: tuple[Term | None, Term | None] = (None, None)  # the last, after its zone
        self.roller: Referent | None = None
        self.names_this = False  # the last card that was moved is this one
        self.has_seen_hand = False  # in the last row
        self.held: Term | None = None  # the kind of card that a player was last said to have
        self.shown = False  # the last cards that were revealed are a hand
        self.rolled_at: int | None = None  # the row that last rolled a die
        self.turned_at: int | None = None  # the row that last turned or moved a card
        self.loose: list[Term] = []  # picks whose candidates depend on what is done to them
        self.is_testing = False  # "un joueur" is then any of them
        self.is_raw = False  # the sentence is to be taken to the letter
        self.is_continuing = False  # a row of this ability stands above
        self.begin_row(0, None)

    def begin_row(self, index: int, given: Referent | None) -> None:
        self.index, self.given = index, given  # whom `cible` would stand for
        self.target: Referent | None = None
        self.own, self.mover = ME, ME  # `self`, and whoever is moved
        self.source: int | None = None  # the latest row above that this one speaks of
        self.is_object = False  # the verb's subject is known
        self.uses_given = self.says_you = self.is_moving = False

    @property
    def when(self) -> When:
        assert isinstance(self.trigger.word, When)
        return self.trigger.word

    def refer(self, row: int | None) -> None:
        if row is not None and row < self.index:
            self.source = max(row, self.source or 0)

    def shift_rows(self, index: int) -> None:
        """A row is put in at this place."""

        def shifted(row: int | None) -> int | None:
            return None if row is None else row + (row >= index)

        for one in {one for one in self.referents if one.names}:
            one.row = shifted(one.row)
        self.turned_at, self.rolled_at = shifted(self.turned_at), shifted(self.rolled_at)

    @contextmanager
    def about(self, who: Term) -> Iterator[None]:
        outer, self.own = self.own, who
        yield
        self.own = outer

    @contextmanager
    def testing(self) -> Iterator[None]:
        self.is_testing = True
        yield
        self.is_testing = False

    def introduce(self, players: Term) -> Referent:
        if players == TARGET:
            return Referent(TARGET)
        known = next((one for one in self.referents if one.term == players and players.word in _STABLE), None)
        self.refer(known.row if known else None)
        self.referents.append(
            known or Referent(players, None if players.word is Target.SPIRIT else self.index)
        )
        return self.referents[-1]

    def term_of(self, one: Referent) -> Term:
        self.refer(one.row)
        if one is self.target and one.term.word not in (Target.ME, Target.SPIRIT):
            return TARGET
        if one.term.word in _STABLE or not one.names:
            return one.term
        unless(one is self.given, WHO)
        self.uses_given = True
        return TARGET

    def someone(self) -> Term:
        """Of the player's choice."""
        raise NotImplementedError

    def _last(self, *, living: bool = False, but: Referent | None = None) -> Referent | None:
        others = (one for one in reversed(self.referents) if one is not but and not (living and one.is_dead))
        return next(others, None)

    def known_he(self) -> Referent:
        other = self._last(living=True, but=self.me)
        if not self.speaks_of_me or (other and "=ele" in self.context.words):
            unless(other or self.subject is self.me or self._last(), WHO)
            return other or self._last() or self.me
        is_mine = self.subject is self.me and other and other.term.word not in (Target.CHOSEN, Target.RANDOM)
        return self.me if not other or is_mine else self.forks.one_of(other, self.me)

    def known_they(self) -> Referent:
        return self.me if self.type is CardType.PLACE and not self.referents else self.known_he()

    def known_she(self) -> Referent:
        is_the_card = self.context.stays and not self.referents
        return self.me if self.speaks_of_me or is_the_card else self.known_that()

    def known_that(self) -> Referent:
        found = self._last() or (self.me if self.subject is self.me and self.is_sited else None)
        if found is None:
            raise Unclear(WHO)
        return found

    def known_other(self) -> Referent:
        """For "le" or "lui", which is not the verb's subject."""
        is_my_object = self.is_object and self.subject is self.me
        other = self._last(but=self.subject if self.is_object and not is_my_object else None)
        if self.speaks_of_me and not is_my_object:
            return self.forks.one_of(other, self.me) if other else self.me
        return other or (self.me if self.speaks_of_me else self.known_that())

    def known_same(self) -> Referent:
        return self.subject or self.me

    def known_actor(self) -> Referent:
        """For "le joueur": the last one spoken of, unless it has already meant the card's."""
        other = self._last()
        if other and self.speaks_of_me and self.type is not CardType.CHARACTER and other is not self.me:
            return self.forks.one_of(self.me, other) if other.term.word in SINGLE else self.me
        return other or self.known_owner()

    def known_owner(self) -> Referent:
        unless(self.type is not CardType.SPIRIT or self.when is When.BLESSING, WHO)
        self.speaks_of_me = True
        return self.me

    def known_own(self) -> Referent:
        is_yours = "=son" not in self.context.words or ("votre" in self.context.words and not self.referents)
        return self.me if self.speaks_of_me or is_yours else self.known_that()

    def known_his(self) -> Referent:
        return self.me if self.speaks_of_me and self.own == ME else self._last() or self.known_own()

    def known_victim(self) -> Referent:
        picked = [
            one for one in self.referents if one.term.word in (Target.CHOSEN, Target.RANDOM) or one.names
        ]
        if picked:
            return picked[-1]
        if self.when in (*_WITH_VICTIM, When.FURY):
            return self.introduce(Term(Target.VICTIMS if self.when is When.FURY else Target.SUBJECT))
        is_aimed = self.type is CardType.ACTION or "ciblé" in self.context.words
        unless(is_aimed and self.when in (When.NOW, When.ANY_TIME), WHO)
        return self.introduce(self.someone())
