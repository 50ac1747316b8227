"""Turns a meaning into a Term, settling what its vague words stand for."""

from dataclasses import replace
from functools import reduce

from experiments.cardtext.compose.scene import SINGLE, WHO, Referent, Scene
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, parts_of, split, swapped
from sim.cards.clause import ME, TARGET, Term, constant, listed, mentions, number, term
from sim.cards.vocabulary import (
    Action,
    CardType,
    Leaf,
    Operator,
    Quantity,
    Sort,
    Target,
    When,
    Where,
    Word,
    Zone,
)
from sim.problems import Message

ALL, IT, SPIRIT = Term(Target.ALL), Term(Target.IT), Term(Target.SPIRIT)
SOURCE, SUBJECT, THIS = Term(Target.SOURCE), Term(Target.SUBJECT), Term(Where.THIS)
RIVALS, NEIGHBOURS, BESIDE_ME = (
    term(word, ME) for word in (Target.OTHERS, Target.NEIGHBOURS, Target.SAME_PLACE)
)
MY_PLACE, REACHABLE = term(Where.OF, ME), term(Operator.UNION, ME, NEIGHBOURS)
_LOCATING = {
    "Quantity.IS_ON",
    "nearest",
    "farthest",
    "most",
    "least",
    "Operator.IN",
    "Target.ATTACKERS",
    "Quantity.PRIME",
}
_IN_COMPANY = ("Quantity.IS_ON", ("place_of", ("one", "rivals")), "self")
_WHO_PICKS = Message("only the card's player can choose a player or a Lieu.")


def each_as(test: Term, who: Term) -> Term:
    """A test of `ceux`, as it holds for one player."""
    if test == IT:
        return who
    pairs = zip(test.args, test.word.takes, strict=False)
    return replace(
        test, args=tuple(arg if not arg or param.each else each_as(arg, who) for arg, param in pairs)
    )


def conjuncts(test: Term) -> list[Term]:
    return [*conjuncts(test[0]), *conjuncts(test[1])] if test.word is Operator.AND else [test]


def denied(test: Term) -> Term:
    if opposite := getattr(test.word, "opposite", ""):
        return replace(test, word=Operator[opposite])
    return test[0] if test.word is Operator.NOT else term(Operator.NOT, test)


def from_afar(who: Term) -> Term:
    return term(Operator.ABOVE, term(Quantity.DISTANCE, term(Where.OF, SOURCE), term(Where.OF, who)), 0)


def member(who: Term, group: Term) -> list[Term]:
    """The tests that one player is of a group."""
    if group.word is Target.THOSE:
        return [*member(who, group[1]), each_as(group[0], who)]
    if group.word is Target.ON or group == BESIDE_ME:
        return [term(Quantity.IS_ON, MY_PLACE if group == BESIDE_ME else group[0], who)]
    if group.word is Target.HOLDER:
        return [term(Quantity.PRIME, who)]
    return [] if group == ALL else [term(Operator.IN, who, group)]


def check_things(things: Term | None, word: Word) -> None:
    for thing in (part for part in (things.walk() if things else ()) if not isinstance(part.word, Operator)):
        is_own = thing.word is Leaf.ACTION and Action.DODGE in word.accepted
        unless(is_own or thing.word in word.accepted or not any(thing == one for one in listed(things)))


class Resolver(Scene):
    """A method `_x` settles the word `x` of the grammar."""

    def __call__(self, meaning: Meaning) -> Term:
        if isinstance(meaning, int):
            return number(meaning)
        name, args = split(meaning)
        if meaning == _IN_COMPANY and not self.is_raw:
            if self.own == ME:
                self.meet_someone()
            return term(Operator.ABOVE, term(Operator.COUNT, term(Target.SAME_PLACE, self.own)), 0)
        if name not in WORDS and hasattr(self, f"_{name}"):
            return getattr(self, f"_{name}")(*args)
        if name not in WORDS:
            unless(hasattr(self, f"known_{name}"))
            return self.term_of(self.referent(name))
        word = WORDS[name]
        if word is Leaf.PLACE and args[0] == self.context.card.name:
            return self._here()
        if isinstance(word, Leaf) and args:
            return Term(word, value=args[0])
        found = []
        for param, arg in zip(word.takes, (*args, *[None] * 3), strict=False):
            if param.sort is Sort.MARKER:
                found.append(arg and Term(Leaf.MARKER, value=arg))
                continue
            with self.about(IT if param.each else self.own):
                found.append(None if arg is None else self(arg))
            if param.sort is Sort.THINGS and word.accepts:
                check_things(found[-1], word)
        if word is Quantity.REVEALED:
            self.introduce(SPIRIT)
        if word is Operator.EXCEPT and found == [ALL, ME] and not self.is_raw:
            return RIVALS
        if word is Operator.EXCEPT and found == [term(Target.ON, MY_PLACE), ME] and not self.is_raw:
            return BESIDE_ME
        if word is Operator.UNION and not self.is_raw:
            unless(Term(Where.ALL) not in found and found[0] != found[1])
        if (
            word is Operator.UNION
            and {part.word for part in found if part} == {Where.GARES, Where.HALTS}
            and not self.is_raw
        ):
            return Term(Where.STATIONS)
        if word is Quantity.IS_ON and found[0] == Term(Where.STATIONS) and not self.is_raw:
            return term(Quantity.ON_STATION, found[1])
        if word is Quantity.CARD_IS and not self.is_raw:
            unless(self.turned_at is not None or self.when.is_event or self.is_continuing)
        if word is Quantity.HOLDS:
            self.held = found[1]
        if word is Quantity.CARDS and args[0] == "Zone.ASIDE" and not self.is_raw:
            if self.shown:
                return term(Quantity.HAND, self.own, found[1])
            unless(self.turned_at is not None)
        if word in (Quantity.CARD_IS, Quantity.DONE) or (args[:1] == ("Zone.ASIDE",)):
            self.refer(self.index - 1 if word is Quantity.DONE else self.turned_at)
        return Term(word, tuple(found))

    def maybe(self, meaning: Meaning) -> Term | None:
        return None if meaning is None else self(meaning)

    def referent(self, meaning: Meaning) -> Referent:
        """Of a verb's subject or object: one whom the text already knows, or else a new one."""
        name, args = split(meaning)
        name = split(args[0])[0] if name == "anywhere" else name
        if hasattr(self, f"known_{name}"):
            found = getattr(self, f"known_{name}")()
            self.refer(found.row)
            return found
        players = self(meaning)
        return self.me if players == ME else self.introduce(players)

    def someone(self) -> Term:
        return self._one("anyone")

    def meet_someone(self) -> None:
        """After "sur le Lieu d'un autre joueur", a pronoun stands for one of those who are there."""
        self.referents.append(Referent(term(Target.CHOSEN, BESIDE_ME)))

    def _his(self) -> Term:
        is_alone = not self.referents and self.subject is self.me
        unless(self.own != ME or self.referents or not {"=vous", "=son"} <= self.context.words, WHO)
        return self.own if self.own != ME or is_alone else self.term_of(self.known_his())

    def _self(self) -> Term:
        return self.own

    def _mover(self) -> Term:
        return self.mover

    def _you(self) -> Term:
        self.says_you = True
        return self.you

    def _shooter(self) -> Term:
        self.refer(self.index - 1)
        return SOURCE

    _killer = _shooter

    def _paren(self, inside: Meaning) -> Term:
        return self(inside)

    _whole = _truth = _within = _paren

    def _either(self, *ways: Meaning) -> Term:
        return self(self.forks.one_of(*ways))

    # Groups

    def _anyone(self) -> Term:
        return ALL

    def _rivals(self) -> Term:
        """After "un joueur de votre choix", "les autres joueurs" may or may not count you and that player."""
        picked = [
            one.term for one in self.referents if one.term.word is Target.CHOSEN and one.row != self.index
        ]
        groups = [
            one
            for one in self.referents
            if one.names and one.term.word in (Target.THOSE, Target.MOST, Target.LEAST, Target.ON)
        ]
        unless(not groups or "autre" not in self.context.words or self.is_raw, WHO)
        if self.own not in (ME, IT) and self.own != SPIRIT:
            return term(Target.OTHERS, self.own)
        mine = term(Target.OTHERS, self.you)
        if picked and "autre" in self.context.words:
            return self.forks.one_of(term(Operator.EXCEPT, mine, picked[-1]), term(Target.OTHERS, picked[-1]))
        return mine

    _the_rest = _rivals

    def _reachable(self) -> Term:
        return REACHABLE

    def _the(self, group: Meaning) -> Term:
        """In a Furie, "le joueur ayant le plus de PV" is the rulebook's, with its rule for ties."""
        found = self(group)
        is_victim = self.when is When.FURY and found == term(Target.MOST, term(Quantity.HP, IT), ALL)
        return Term(Target.VICTIMS) if is_victim else found

    def _occupants(self, places: Meaning = "there") -> Term:
        return term(Target.ON, self(places))

    def _where(self, among: Meaning, meets: Meaning) -> Term:
        group, (name, args) = self(among), split(meets)
        unless(name != "Quantity.IS_ON" or name not in parts_of(among))  # one is on one Lieu only
        is_plain = group == ALL or group.word is Target.OTHERS
        if name in ("nearest", "farthest", "in_range"):
            word = {"nearest": Target.NEAREST, "farthest": Target.FARTHEST}.get(name, Target.NEIGHBOURS)
            found = term(word, self(args[0]) if args else self.own if self.own != IT else ME)
            return (
                found if is_plain or group in (REACHABLE, NEIGHBOURS) else term(Operator.AMONG, group, found)
            )
        if name == "Quantity.IS_ON" and args[1:] == ("self",) and meets != _IN_COMPANY:
            if args[0] == ("some", "Where.ALL"):
                unless("importe" in self.context.words)
                return group
            there = term(Target.ON, self(args[0]))
            if group.word is Target.OTHERS and there[0] in (term(Where.OF, group[0]), THIS):
                return term(Target.SAME_PLACE, group[0])
            if group.word is Target.OTHERS and not (
                there[0].word is Where.AROUND and there[0][0] in (MY_PLACE, THIS)
            ):
                return term(Operator.EXCEPT, there, group[0])
            return there if is_plain or group == there else term(Operator.AMONG, group, there)
        with self.about(IT):
            if name in ("most", "least"):
                return term(Target.MOST if name == "most" else Target.LEAST, self(args[0]), group)
            test = self(meets)
        if group == ALL and test in (term(Quantity.PRIME, IT), term(Operator.IN, IT, Target.FIRST)):
            return Term(Target.HOLDER if test.word is Quantity.PRIME else Target.FIRST)
        return term(Target.THOSE, test, group)

    def _one(self, group: Meaning) -> Term:
        if self.is_testing:
            return self(group)
        unless(self.own == ME or not self.is_object, _WHO_PICKS)
        return self._chosen(group)

    def _chosen(self, group: Meaning, word: Word = Target.CHOSEN, anywhere: bool = False) -> Term:
        """Players are chosen in range, as the rulebook says, unless the text says where."""
        if not anywhere and _LOCATING.isdisjoint(parts_of(group)):
            group = swapped(swapped(group, "anyone", "reachable"), "rivals", ("Target.NEIGHBOURS", "you"))
        if group == ("where", "reachable", "in_range"):
            group = "reachable"
        with self.about(ME):
            among = self(group)
        if among.sort is Sort.PLACES:
            self.place = among if self.is_moving else term(Where.CHOSEN, among)
            return self.place
        unless(not self.is_testing or self.is_raw)
        is_second = any(one.term.word is Target.CHOSEN and one.row is not None for one in self.referents)
        unless(not any(one.term.word is Target.SECOND for one in self.referents))
        self.loose.append(term(Target.SECOND if is_second else word, among))
        return self.loose[-1]

    def _tied(self, group: Meaning) -> Term:
        return term(Target.CHOSEN, self(group))

    def _two(self, group: Meaning) -> Term:
        first = self._one(group)
        unless(first.word is Target.CHOSEN)
        self.loose.append(replace(first, word=Target.SECOND))
        return term(Operator.UNION, first, self.loose[-1])

    def _second(self, group: Meaning) -> Term:
        return self._chosen(group, Target.SECOND)

    def _anywhere(self, players: Meaning) -> Term:
        name, args = split(players)
        is_free = name in ("one", "chosen") and "in_range" not in parts_of(players)
        return self._chosen(args[0], anywhere=True) if is_free else self(players)

    def _with_you(self, players: Meaning) -> Term:
        found = self(players)
        if found in self.loose:
            self.loose.remove(found)
        group = found[0] if found.word is Target.CHOSEN else found
        is_in = group in (ALL, REACHABLE, term(Target.ON, MY_PLACE)) or group.word in (
            Target.THOSE,
            Target.MOST,
            Target.LEAST,
        )
        group = group if is_in else term(Operator.UNION, ME, group)
        return term(Target.CHOSEN, group) if found.word is Target.CHOSEN else group

    def _picked(self, word: str) -> Term:
        earlier = [*(part for one in self.referents for part in one.term.walk()), *filter(None, [self.place])]
        found = next((part for part in reversed(earlier) if part.word is WORDS[word]), None)
        if found is None:
            unless(word == "Target.CHOSEN", WHO)
            return self.term_of(self.known_victim())
        self.refer(next((one.row for one in self.referents if mentions(one.term, found.word)), None))
        return found

    # Lieux

    def _here(self) -> Term:
        if self.place and not self.is_sited:
            self.refer(self.index - 1)
            return self.place
        self.says_you = True
        return THIS if self.is_sited else term(Where.OF, self.you)

    def _there(self) -> Term:
        unless(self.place or self.is_sited)
        return self._here()

    def _present(self) -> Term:
        """On an Effet that speaks of no Lieu, "les joueurs présents" may be the whole table."""
        unless(self.type is not CardType.EFFECT or "lieu" in self.context.words)
        return self._here()

    def _own_place(self) -> Term:
        unless(self.type is CardType.PLACE)
        return self._here()

    def _place_of(self, who: Meaning) -> Term:
        is_any = self.is_testing and split(who)[0] == "one"  # no pronoun can then stand for them
        players = self(who) if is_any else self.term_of(self.referent(who))
        self.place = Term(Where.LAIR) if players == SPIRIT else term(Where.OF, players)
        return self.place

    def _some(self, places: Meaning) -> Term:
        return self(places)

    def _own_choice(self, places: Meaning) -> Term:
        return self(places) if self.is_moving else self._one(places)

    def _start(self, places: Meaning) -> Term:
        if places is not None:
            return self(places)
        return term(Where.OF, self.mover) if self.is_moving else self._here()

    def _near(self, places: Meaning = None) -> Term:
        """The word "adjacent" counts diagonals for range, and not for moves, as in the rulebook."""
        return term(Where.ADJACENT if self.is_moving else Where.AROUND, self._start(places))

    def _step(self, places: Meaning = None) -> Term:
        return term(Where.ADJACENT, self._start(places))

    def _slantwise(self, places: Meaning) -> Term:
        found = self(places)
        unless(mentions(found, Where.ADJACENT, Where.AROUND))
        return found.map(
            lambda part: replace(part, word=Where.AROUND) if part.word is Where.ADJACENT else part
        )

    def _elsewhere(self) -> Term:
        return Term(Where.ALL) if self.is_moving else term(Operator.EXCEPT, Where.ALL, self._here())

    # Tests and numbers

    def _about(self, who: Meaning, meets: Meaning) -> Term:
        name, args = split(who)
        if name in ("one", "nobody"):
            group = self._where(args[0], meets)
            self.introduce(group)
            return term(Operator.ABOVE if name == "one" else Operator.EQUAL, term(Operator.COUNT, group), 0)
        self.subject = self.referent(who)
        players = self.term_of(self.subject)
        if players.word not in SINGLE and name != "whole":
            with self.about(IT):
                failing = term(Target.THOSE, denied(self(meets)), players)
            return term(Operator.EQUAL, term(Operator.COUNT, failing), 0)
        with self.about(players):
            return self(meets)

    def _most(self, measure: Meaning, word: Word = Target.MOST) -> Term:
        with self.about(IT):
            best = term(word, self(measure), ALL)
        return term(Operator.IN, self.own, best)

    def _least(self, measure: Meaning) -> Term:
        return self._most(measure, Target.LEAST)

    def _among(self, who: Meaning, group: Meaning) -> Term:
        return reduce(lambda one, other: term(Operator.AND, one, other), member(self(who), self(group)))

    def _having(self, test: Meaning) -> Term:
        """In "un joueur avec un Tir", the Tir is the weapon."""
        found = self(test)
        unless(found.word is not Quantity.HOLDS or "=main" in self.context.words)
        return found

    def _alone(self, places: Meaning) -> Term:
        alone, there = (
            term(Operator.EQUAL, term(Operator.COUNT, term(Target.SAME_PLACE, self.own)), 0),
            self(places),
        )
        is_anywhere = there.word is Where.ALL or (there.word is Where.OF and there[0] in (self.own, TARGET))
        return alone if is_anywhere else term(Operator.AND, term(Quantity.IS_ON, there, self.own), alone)

    def _revealed(self) -> Term:
        """For "s'il est découvert", which can only be said of the Esprit."""
        unless("esprit" in self.context.words)
        return self("Quantity.REVEALED")

    def _is_rival(self) -> Term:
        return term(Operator.IN, self.own, RIVALS)

    def _is(self, who: Meaning) -> Term:
        return term(Operator.IN, self(who), self.own)

    def _in_range(self) -> Term:
        return term(Operator.IN, self.own, NEIGHBOURS)

    def _not(self, test: Meaning) -> Term:
        return denied(self(test))

    def _compare(self, sign: str, left: Meaning, right: Meaning) -> Term:
        return term(WORDS[sign], self(left), self(right))

    def _count(self, sign: str | None, measure: Meaning, size: int) -> Term:
        """A bare number of markers, or of one Action, is a least."""
        found = self(measure)
        by_kind = found.word is Quantity.HAND and found.arg(1)
        if by_kind and size < 2 and not sign:
            self.held = by_kind
            return (
                replace(found, word=Quantity.HOLDS) if size else denied(replace(found, word=Quantity.HOLDS))
            )
        is_least = by_kind or found.word in (Quantity.MARKERS, Quantity.POINTS)
        return term(
            WORDS[sign] if sign else Operator.AT_LEAST if is_least and size else Operator.EQUAL, found, size
        )

    def _than(self, sign: str, measure: Meaning, other: Meaning) -> Term:
        mine, players = self(measure), self(other)
        with self.about(players if players.word in SINGLE else IT):
            theirs = self(measure)
        if players.word in SINGLE and players not in self.loose[-1:]:
            return term(WORDS[sign], mine, theirs)
        unless(self.own != IT and players.word not in SINGLE)
        return term(
            Operator.EQUAL,
            term(Operator.COUNT, term(Target.THOSE, denied(term(WORDS[sign], mine, theirs)), players)),
            0,
        )

    def _past(self, deed: Meaning, when: Meaning = None) -> Term:
        return self((*deed, when))

    def _fallen(self, hp: int) -> Term:
        unless(hp > 0)
        now = term(Quantity.HP, self.own)
        return term(
            Operator.AND,
            term(Operator.AT_MOST, now, hp),
            term(Operator.ABOVE, term(Operator.ADD, now, Quantity.AMOUNT), hp),
        )

    def _from_afar(self) -> Term:
        return from_afar(self.own)

    def _die(self) -> Term:
        unless(self.roller or "=dé" in self.context.words)
        roller = self.roller or self.me
        self.refer(self.rolled_at)
        return term(Quantity.DIE, ME if roller.term.word in SINGLE else self.term_of(roller))

    def _markers(self) -> Term:
        zone, name = self.marker
        self.refer(self.index - 1 if zone else None)
        if zone and zone.word is Zone.FRONT:
            zone = term(
                Zone.FRONT, self.own if self.own != ME or not self.given else self.term_of(self.given)
            )
        return term(Quantity.MARKERS, zone or Zone.ON_CARD, name)

    def _as_many(self) -> Term:
        return self("Quantity.DONE" if self.is_continuing else "Quantity.AMOUNT")

    def _lost(self) -> Term:
        if self.when in (When.SUFFERS, When.INFLICTS):
            return Term(Quantity.AMOUNT)
        return self("Quantity.DONE") if self.is_continuing else term(Quantity.MISSING_HP, self.own)

    def _up_to(self, hp: int) -> Term:
        return term(Operator.SUBTRACT, hp, term(Quantity.HP, self.own))


def negated(value: Term) -> Term:
    if (whole := constant(value)) is not None:
        return number(-whole)
    if value.word is Operator.MULTIPLY and constant(value[0]):
        return term(Operator.MULTIPLY, negated(value[0]), value[1])
    return term(Operator.NEGATE, value)
