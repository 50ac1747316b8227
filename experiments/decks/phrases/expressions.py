"""Players, Lieux, zones, numbers and conditions in words, as one row of a card means them."""

from dataclasses import dataclass, field

from experiments.decks.phrases.amounts import counted
from experiments.decks.phrases.comparisons import compared, die_faces, die_shows
from experiments.decks.phrases.grammar import either, inflected
from experiments.decks.phrases.names import a_card, names_of
from experiments.language import _, number, say
from sim.cards.ability import Do
from sim.cards.clause import ME, TARGET, Term, term
from sim.cards.vocabulary import (
    CardType,
    Leaf,
    Operator,
    Quantity,
    Sort,
    Target,
    When,
    Where,
    Whose,
    Word,
    Zone,
)
from sim.compile.layout import Spot
from sim.problems import Message

_EXTREMES = {
    Quantity.HP: (Message("the most PV"), Message("the fewest PV")),
    Quantity.HAND: (Message("the most cards"), Message("the fewest cards")),
    Quantity.POINTS: (Message("the most points"), Message("the fewest points")),
}
_NEIGHBOURS = term(Target.NEIGHBOURS, ME)
_CHOICES = {
    _NEIGHBOURS: Message("a rival of your choice in range"),
    term(Target.OTHERS, ME): Message("a rival of your choice (at any distance)"),
    term(Target.SAME_PLACE, ME): Message("a rival of your choice on your Lieu"),
    Term(Target.ALL): Message("a player of your choice (you or any rival)"),
    term(Operator.UNION, ME, _NEIGHBOURS): Message("a player of your choice (you or a rival in range)"),
}
_COUNTS = {
    term(Operator.COUNT, Target.ALL): Message("the number of living players"),
    term(Operator.COUNT, Target.DEAD): Message("the number of dead players"),
    term(Operator.COUNT, term(Target.OTHERS, ME)): Message("the number of your rivals"),
    term(Operator.COUNT, _NEIGHBOURS): Message("the number of rivals in range"),
}
_THEIRS = {
    Zone.HAND.says.template: Message("from their hand"),
    Zone.HAND.into.template: Message("in their hand"),
    Zone.FRONT.says.template: Message("from in front of them"),
    Zone.FRONT.into.template: Message("in front of them"),
    Where.OF.says.template: Message("their Lieu"),
    Target.LEFT.says.template: Message("the player to their left"),
    Target.RIGHT.says.template: Message("the player to their right"),
    Quantity.HP.says.template: Message("their PV"),
    Quantity.HAND.says.template: Message("the number of {b} in their hand"),
}
_AGAIN: dict[Word, Message] = {
    Target.CHOSEN: Message("the chosen player"),
    Target.SECOND: Message("the second chosen player"),
    Target.RANDOM: Message("the player drawn"),
    Where.CHOSEN: Message("the chosen Lieu"),
    Where.RANDOM: Message("that same Lieu"),
}


def watches_everyone(row: Do) -> bool:
    """Whether the clause fires on any player's event, and `moi` is then that player."""
    is_own = row.ability.type in (CardType.CHARACTER, CardType.PLACE) and not (
        row.ability.armed_by and row.ability.watched
    )
    return (
        row.ability.moment.is_event
        and not is_own
        and not row.ability.is_personal
        and not row.ability.is_sited
    )


def _measured_from(measure: Term) -> Term | None:
    """For the steps between each player and some Lieux, those Lieux."""
    ends = [end for end in measure.args if end != term(Where.OF, Target.IT)]
    return ends[0] if measure.word is Quantity.STEPS and len(ends) == 1 else None


@dataclass(frozen=True)
class Speaker:
    row: Do
    target: str = ""  # how `cible` is said, if not as "that player"
    mentioned: set[Word] = field(default_factory=set)  # the picks that have been said; it grows
    spot: Spot = field(default_factory=Spot)
    subject: Term | None = None  # of the sentence: what is theirs is "their hand"

    def is_you(self, players: Term | None) -> bool:
        if players and players.word in (Target.SOURCE, Target.SUBJECT):
            return (
                not self.row.ability.watched and self._is_watched(players) and not watches_everyone(self.row)
            )
        row = self.row
        named = (
            next((above for above in row.above if above.names_players), row)
            if row.means_given or row.clause.target == TARGET
            else row
        )
        is_mine = (
            players == TARGET
            and not self.target
            and named.clause.target == ME
            and not any(other.is_relayed for other in row.ability.rows)
        )
        return (players == ME or is_mine) and not watches_everyone(row)

    def _is_watched(self, players: Term) -> bool:
        """Whether `source` or `concerné` is the very player whose event this is."""
        moment = self.row.ability.moment
        if moment in (When.INFLICTS, When.MISSES):
            return players.word is Target.SOURCE
        has_two = moment in (When.SUFFERS, When.AIMED_AT, When.DODGES, When.DEATH, When.DISCARDS)
        is_own = moment is not When.DEATH or self.row.ability.event_things == [Whose.ME]
        return moment.is_event and (not has_two or (players.word is Target.SUBJECT and is_own))

    def say(self, expression: Term | None) -> str:
        """Any expression but a condition, as a noun."""
        if expression is None:
            return ""
        word = expression.word
        if expression.value is not None:
            return number(expression.value) if isinstance(expression.value, int) else expression.value
        if word in _AGAIN and word in self.mentioned:
            return say(_AGAIN[word])
        self.mentioned.add(word)
        if expression.sort is Sort.TRUTH:
            return _("1 if {condition}, else 0", condition=self.condition(expression))
        if expression.sort is Sort.ZONE:
            return self.zone(expression, True)
        if word is Operator.COUNT and expression[0].word is Target.ON:
            return _("the number of players on {places}", places=self.say(expression[0][0]))
        if word is Where.CHOSEN and (among := expression.arg(0)) and among.word is not Where.ALL:
            return (
                self.say(among) if among.word is Where.OF else _("{place} (as chosen)", place=self.say(among))
            )
        if expression in _COUNTS:
            return say(_COUNTS[expression])
        return (isinstance(word, Target) and self._players(expression)) or self._declared(
            expression, word.says
        )

    def one_of(self, players: Term) -> str:
        """Any one of a group."""
        if players.word is Operator.UNION:
            return either([self.one_of(players[0]), self.one_of(players[1])])
        if players.word in (Operator.EXCEPT, Operator.AMONG):
            return inflected(players.word.says, a=self.one_of(players[0]), b=self.say(players[1]))
        if meets := self._relative(players):
            return _("{who} who {meets}", who=self.one_of(players[1]), meets=meets)
        one = isinstance(players.word, Target) and players.word.one
        return self._declared(players, one) if one else self.say(players)

    def zone(self, zone: Term, into: bool) -> str:
        assert isinstance(zone.word, Zone)
        return self._declared(zone, getattr(zone.word, "into", zone.word.says) if into else zone.word.says)

    def _declared(self, expression: Term, template: Message) -> str:
        if self.subject and expression.arg(0) == self.subject and not self.is_you(self.subject):
            template = _THEIRS.get(template.template, template)
        said: dict[str, object] = {"tied": _("(all of them if tied)")}
        focus = None
        for name, param, arg in zip("abc", expression.word.takes, expression.args, strict=False):
            if param.sort is Sort.THINGS:
                is_counted = expression.sort is Sort.NUMBER
                said[name] = counted("cards", "", names_of(arg)) if is_counted else a_card(arg)
            elif param.sort is Sort.AGO:
                said[name] = say(Leaf.LAST_TURN.says) if arg else _("this turn")
            elif param.sort is Sort.TRUTH and arg:
                said[name] = self.condition(arg)
            elif arg == Term(Where.ALL) and expression.word.pick is not None:
                said[name] = ""
            else:
                said[name] = (
                    self.one_of(arg)
                    if arg and expression.word is Target.RANDOM
                    else self._operand(expression, arg)
                )
            focus = focus or (arg if param.sort is Sort.PLAYERS else None)
        return inflected(template, self.is_you(focus), **said)  # type: ignore[arg-type]

    def _operand(self, expression: Term, arg: Term | None) -> str:
        outer, inner = (getattr(part and part.word, "level", 0) for part in (expression, arg))
        is_looser = expression.sort is Sort.NUMBER and 0 < inner <= outer - (arg is expression.arg(0))
        return f"({self.say(arg)})" if is_looser else self.say(arg)

    def _players(self, players: Term) -> str:
        """Those that their place in the sentence changes; empty for the others."""
        word, among = players.word, players.arg(0)
        if self.is_you(players):
            return say(Target.ME.says)
        if word in (Target.ME, Target.TARGET):
            return (word is Target.TARGET and self.target) or _("that player")
        if word in (Target.CHOSEN, Target.SECOND) and among:
            choice = say(_CHOICES[among]) if among in _CHOICES else self._one_chosen(among)
            return choice if word is Target.CHOSEN else _("{who}, other than the first", who=choice)
        if word in (Target.MOST, Target.LEAST) and among:
            if among.word is Quantity.CARDS and among[0].word is Zone.HAND:
                among = term(Quantity.HAND, among[0][0], among.arg(1))
            is_rival = players[1] == term(Target.OTHERS, ME) and self.is_you(ME)
            is_usual = among.word in _EXTREMES and not among.arg(1)
            among_them = _("(counting only {who})", who=self.say(players[1]))
            among_them = "" if players[1].word is Target.ALL or (is_rival and is_usual) else among_them
            if is_usual:
                extreme = _EXTREMES[among.word][word is Target.LEAST]  # type: ignore[index]
                one = _("the rival") if is_rival else _("the player")
                said = _("{who} with {extreme}", who=one, extreme=extreme)
                return f"{said} {_('(all of them if tied)')} {among_them}".strip()
            if start := _measured_from(among):
                ranked = Target.NEAREST if word is Target.LEAST else Target.FARTHEST
                said = inflected(ranked.says, a=self.say(start), tied=_("(all of them if tied)"))
                return f"{said} {among_them}".strip()
            return f"{self._declared(players, word.says)} {among_them}".strip()
        if meets := self._relative(players):
            return _("{who} who {meets}", who=self.say(players[1]), meets=meets)
        if word is Target.VICTIMS and self.row.ability.moment is When.FURY:
            return _("each victim (most PV, then most cards)")
        return self._of_event(players) if word in (Target.SOURCE, Target.SUBJECT) else ""

    def _relative(self, players: Term) -> str:
        """What follows "who" for `ceux`, if its condition can be said so."""
        if players.word is not Target.THOSE:
            return ""
        meets, it = self.condition(players[0]), self.say(Term(Target.IT))
        return meets.removeprefix(f"{it} ") if meets.startswith(f"{it} ") and meets.count(it) == 1 else ""

    def _one_chosen(self, among: Term) -> str:
        said, tied = self.one_of(among), _("(all of them if tied)")
        if tied in said:
            return said.replace(tied, _("(one is chosen if tied)"))
        return _("{who} (one of them, as chosen)", who=said)

    def _of_event(self, players: Term) -> str:
        is_source = players.word is Target.SOURCE
        other = Target.SUBJECT if is_source else Target.SOURCE
        is_a_blow = self.row.ability.moment in (When.INFLICTS, When.SUFFERS, When.AIMED_AT)
        if self._is_watched(players) and not (is_a_blow and self.row.clause.uses(other)):
            return _("that player")
        names = {
            When.REVEAL: (_("the player who found it"),) * 2,
            When.BURNT: (_("whoever had it"), _("whoever burns it")),
            When.DEATH: (_("the dead player"), _("the killer")),
            When.MISSES: (_("the player who dodges"), ""),
            When.DISCARDS: ("", _("the thief")),
            When.ALWAYS: (_("their target"), _("whoever aims")),
        }
        return names.get(self.row.ability.moment, ("", ""))[is_source]

    def condition(self, test: Term) -> str:
        """What follows "if"."""
        word = test.word
        if faces := die_faces(self, test):
            return faces
        if word in (Operator.AND, Operator.OR):
            parts = [
                f"({self.condition(p)})"
                if p.word in (Operator.AND, Operator.OR) and p.word is not word
                else self.condition(p)
                for p in (test[0], test[1])
            ]
            return inflected(word.says, a=parts[0], b=parts[1])
        inner = test[0] if word is Operator.NOT else test
        if word in (Operator.EVEN, Operator.ODD) and test[0].word is Quantity.DIE:
            return die_shows(
                self, test[0], _("an even number") if word is Operator.EVEN else _("an odd number")
            )
        if inner.word is Operator.IN:
            says = Message("{a} [are|is] not {b}") if word is Operator.NOT else Operator.IN.says
            return inflected(says, self.is_you(inner[0]), a=self.one_of(inner[0]), b=self.one_of(inner[1]))
        if word is Operator.NOT and isinstance(inner.word, Quantity):
            return self._declared(inner, inner.word.denies)
        return (
            isinstance(word, Operator) and word.opposite and compared(self, test, word)
        ) or self._declared(test, word.says)
