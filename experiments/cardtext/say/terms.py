"""Turns a Term into a meaning that a grammar can say. Of `either`, it says the first that it can."""

from dataclasses import dataclass, field, replace

from experiments.cardtext.compose.scene import RANKED, SINGLE
from experiments.cardtext.compose.terms import (
    ALL,
    IT,
    MY_PLACE,
    NEIGHBOURS,
    REACHABLE,
    RIVALS,
    SOURCE,
    SPIRIT,
    SUBJECT,
    THIS,
    from_afar,
)
from experiments.cardtext.grammar.meanings import Meaning, call, name_of
from sim.cards.ability import Do
from sim.cards.clause import ME, TARGET, Term, constant, mentions, term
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

_OWNED = (
    Zone.HAND,
    Where.OF,
    Quantity.HP,
    Quantity.POINTS,
    Quantity.HAND,
    Quantity.MISSING_HP,
    Target.LEFT,
    Target.RIGHT,
)
_SITES = (
    Where.ALL,
    Where.STATIONS,
    Where.GARES,
    Where.HALTS,
    Where.CORNERS,
    Where.CANDIDATES,
    Where.ADJACENT,
    Where.AROUND,
    Where.CLOSER,
    Where.FARTHER,
)
_SELF = Term(Target.GIVEN)  # marks the player whom a predicate is about


def either(*ways: Meaning) -> Meaning:
    found = [way for way in ways if way is not None]
    return found[0] if len(found) == 1 else ("either", *found)


@dataclass
class Speaker:
    row: Do
    is_plain: bool  # no pronoun, and no word whose sense depends on the sentence
    is_bracketed: bool  # every phrase inside another is in brackets
    mentioned: list[Term] = field(default_factory=list)  # the picks that have been said; it grows
    is_subject: bool = False  # the row's target is the subject of its verb

    def __call__(self, part: Term) -> Meaning:
        if part.sort is Sort.TRUTH:
            return self.test(part)
        if part.word is Leaf.NUMBER:
            return part.value
        if part.value is not None:
            return part.value if part.word is Leaf.MARKER else (name_of(part.word), part.value)
        if part in (ME, _SELF):
            return "you" if part == ME else "self"
        if part == term(Quantity.DIE, ME) and not self.is_plain:
            return "die"
        natural = None if self.is_plain else self._natural(part)
        if part.word.pick is not None:
            self.mentioned.append(part)
        return either(natural, self._literal(part))

    def inside(self, part: Term | None, sort: Sort | None = None) -> Meaning:
        """As an argument of another."""
        if part is None:
            return None
        if part.sort is Sort.TRUTH and sort is Sort.NUMBER:
            return ("truth", self.test(part))
        is_joined = (
            getattr(part.word, "level", 0) and not getattr(part.word, "opposite", "") and len(part.args) > 1
        )
        is_joined &= part.word is not Operator.IN and part.sort is not Sort.THINGS
        is_wrapped = is_joined or (
            self.is_bracketed
            and any(arg and arg != ME for arg in part.args)
            and part.sort in (Sort.PLAYERS, Sort.PLACES, Sort.NUMBER, Sort.TRUTH)
        )
        return ("paren", self(part)) if is_wrapped else self(part)

    def _literal(self, part: Term) -> Meaning:
        word, args = part.word, list[Meaning]()
        for n, (param, arg) in enumerate(zip(word.takes, part.args, strict=False)):
            if arg == TARGET and word in _OWNED and self.is_subject and not self.is_plain:
                args.append("his")
            elif arg and word in (Where.RANDOM, Where.CHOSEN):
                args.append(self._site(arg) if word is Where.RANDOM else self.inside(arg))
            elif arg and word is Zone.PLACE and arg.word in _SITES:
                args.append(self._site(arg))
            elif arg and arg.sort is Sort.THINGS and isinstance(word, Operator):
                args.append(("paren", self(arg)) if n and isinstance(arg.word, Operator) else self(arg))
            elif arg and not n and arg.word is word is Operator.OR and not self.is_bracketed:
                args.append(self(arg))
            else:
                args.append(self.inside(arg, param.sort))
        found = call(name_of(word), *args)
        return ("some", found) if word in _SITES else found

    def _site(self, places: Term) -> Meaning:
        return self._literal(places)[1] if places.word in _SITES else ("within", self.inside(places))

    def _natural(self, part: Term) -> Meaning:
        word, first, ability = part.word, part.arg(0), self.row.ability
        if word.pick is not None and part in self.mentioned and word.takes and part.sort is not Sort.NUMBER:
            return ("picked", name_of(word))
        if part == THIS:
            return "here" if ability.type is CardType.PLACE or ability.is_sited else None
        if part in (TARGET, ALL, RIVALS):
            return "that" if part == TARGET else "anyone" if part == ALL else "rivals"
        if word in (Target.SOURCE, Target.SUBJECT):
            return self._of_event(word)
        if word in (Target.NEIGHBOURS, Target.SAME_PLACE, Target.NEAREST, Target.FARTHEST) and first == ME:
            known: dict[Word, Meaning] = {
                Target.NEIGHBOURS: "in_range",
                Target.SAME_PLACE: ("Quantity.IS_ON", ("Where.OF", "you"), "self"),
            }
            return ("where", "rivals", known.get(word, (word.name.lower(), "you")))
        if word is Where.OF and first not in (ME, TARGET, SPIRIT, _SELF) and first and first.word in SINGLE:
            return ("place_of", self(first))
        if part == term(Target.ON, term(Where.AROUND, MY_PLACE)):
            return ("where", "anyone", ("Quantity.IS_ON", ("some", "near"), "self"))
        if part == term(Target.SECOND, NEIGHBOURS):
            return ("second", ("where", "rivals", "in_range"))
        if word is Target.ON:
            return ("where", "anyone", ("Quantity.IS_ON", self.inside(first), "self"))
        if word in (Target.THOSE, Target.MOST, Target.LEAST):
            own = part[0].map(lambda inner: _SELF if inner == IT else inner)
            is_nested = mentions(part[0], Target.THOSE, Target.MOST, Target.LEAST)
            measure = replace(self, is_plain=True)
            meets = self.predicate(part[0], IT) if word is Target.THOSE else (word.name.lower(), measure(own))
            return ("where", self(part[1]), meets) if meets and not is_nested else None
        if word is Target.CHOSEN and first:
            return self._chosen(first)
        if word is Where.CHOSEN and first:
            return ("chosen", self._site(first))
        if word is Target.VICTIMS and ability.moment is When.FURY:
            return ("the", ("where", "anyone", ("most", ("Quantity.HP", "self"))))
        return None

    def _chosen(self, among: Term) -> Meaning:
        if among in (REACHABLE, NEIGHBOURS):
            near = ("chosen", ("where", "anyone" if among == REACHABLE else "rivals", "in_range"))
            return ("with_you", near) if among == REACHABLE else near
        if among in (ALL, RIVALS):
            return ("anywhere", ("chosen", self(among)))
        group = self(among)
        ways = group[1:] if group[0] == "either" else [group]
        return either(*(("tied" if among.word in RANKED else "chosen", way) for way in ways))

    def _of_event(self, word: Word) -> Meaning:
        ability = self.row.ability
        is_doer = ability.moment in (When.INFLICTS, When.MISSES, When.PLAYS, When.RESOLVES)
        is_anothers = ability.watched not in (None, ME) or (
            ability.moment is When.DEATH and not ability.event_can_change
        )
        if is_anothers and (word is Target.SOURCE) == is_doer:
            return "that"
        if word is Target.SOURCE and ability.moment is When.DEATH:
            return "killer"
        is_shot = ability.event_things == [Action.SHOT] or ability.moment in (When.DODGES, When.MISSES)
        return None if not is_shot else "shooter" if word is Target.SOURCE else "victim" if is_doer else None

    def predicate(self, test: Term, who: Term) -> Meaning:
        """What a test says of one player, if it can be said so."""
        if test.word is Operator.NOT:
            return (inner := self.predicate(test[0], who)) and ("not", inner)
        if getattr(test.word, "opposite", "") and test[0].word is test[1].word and not self.is_plain:
            mine, other = _about(test[0]), _about(test[1])
            if mine and other and mine == (who, other[1]) and other[0].word in SINGLE:
                return ("than", name_of(test.word), self._literal(mine[1]), self(other[0]))
        own = _about(test)
        if not own or own[0] != who:
            return None
        if getattr(test.word, "opposite", ""):
            return (
                "compare",
                name_of(test.word),
                replace(self, is_plain=True, is_bracketed=False)(own[1][0]),
                constant(test[1]),
            )
        if test.word is Quantity.ON_STATION and not self.is_plain:
            return ("Quantity.IS_ON", ("some", "Where.STATIONS"), "self")
        return self._literal(own[1])

    def test(self, test: Term) -> Meaning:
        word, inner = test.word, test[0] if test.word is Operator.NOT else test
        if not self.is_plain and test == from_afar(ME):
            return "from_afar"
        if (
            not self.is_plain
            and word is Operator.IN
            and test[0] in (SOURCE, SUBJECT)
            and test[1] in (ME, RIVALS)
        ):
            who = self(test[0])
            role = who[1] if who[0] == "either" and who[1] in ("killer", "shooter") else name_of(test[0].word)
            return ("about", "you", ("is", role)) if test[1] == ME else ("about", who, "is_rival")
        said = list(self.mentioned)
        literal = self._literal(test)
        if getattr(word, "opposite", ""):
            literal = ("compare", *literal)
        elif word is Operator.NOT and not isinstance(inner.word, Operator):
            literal = either(("not", self._literal(inner)) if not _about(inner) else None, literal)
        own = _about(inner)
        if not own or (own[0].word not in SINGLE and bool(getattr(inner.word, "opposite", None))):
            return literal
        self.mentioned[:] = said
        who = self.inside(own[0]) if own[0].word in SINGLE else ("whole", self.inside(own[0]))
        return either(("about", who, self.predicate(test, own[0])), literal)


def _about(test: Term) -> tuple[Term, Term] | None:
    """The player whom a test is about, and the test with a mark in their place."""
    if getattr(test.word, "opposite", ""):
        measure = test[0]
        is_inside = measure.word in (Operator.COUNT, Quantity.MARKERS) and measure[0].word in (
            Target.SAME_PLACE,
            Zone.FRONT,
        )
        found = _about(measure[0] if is_inside else measure) if measure.word is not Quantity.DIE else None
        if not found or constant(test[1]) is None:
            return None
        return found[0], term(
            test.word,
            replace(measure, args=(found[1], *measure.args[1:])) if is_inside else found[1],
            test[1],
        )
    for n, arg in enumerate(test.args if test.word is not Operator.COUNT else ()):
        if arg and arg.sort is Sort.PLAYERS:
            return arg, replace(test, args=(*test.args[:n], _SELF, *test.args[n + 1 :]))
    return None
