"""Reads a card's text: its rows, or the words that stopped it, or its several readings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from experiments.cardtext.compose.search import cards_meant
from experiments.cardtext.context import Context, Names, Unclear
from experiments.cardtext.plain_form import plays_alike
from experiments.cardtext.read.flavour import (
    as_flavour,
    is_flavour,
    is_marked,
    may_be_a_rule,
    may_be_a_sequel,
)
from experiments.cardtext.read.lattice import deck_phrases, lattice_of, own_phrases
from experiments.cardtext.read.pieces import Sentence, cost_of, parsed
from experiments.cardtext.read.words import sentences_of
from sim.cards.model import PRINTED_VELOCITIES, Card
from sim.cards.vocabulary import Action, CardType, Operation, When
from sim.problems import Message

LONGEST = 3000  # characters
_ANSWERS = ("if_so", "otherwise", "failing", "or")


class Role(StrEnum):
    RULE = "rule"
    FLAVOUR = "flavour"
    UNREAD = "unread"


class Span(NamedTuple):
    start: int
    end: int
    role: Role


@dataclass(frozen=True)
class Reading:
    text: str
    spans: tuple[Span, ...] = ()  # in order. The words of an unread sentence that are in none did no harm.
    cards: tuple[Card, ...] = ()  # one if it is read, and several if it is a question
    problem: Message | None = None  # why it is unread, if more can be said than which words
    sentences: tuple[tuple[int, int], ...] = ()  # those that are unread, or that read several ways
    says_velocity: bool = False

    @property
    def card(self) -> Card | None:
        return self.cards[0] if len(self.cards) == 1 else None

    def words(self, role: Role) -> list[str]:
        return [" ".join(self.text[start:end].split()) for start, end, its in self.spans if its is role]

    @property
    def marked_flavour(self) -> list[str]:
        return [as_flavour(words) for words in self.words(Role.FLAVOUR)]


def read(card: Card, text: str, names: Names) -> Reading:
    """The cards of the reading are `card`, with the rows of the text."""
    if len(text) > LONGEST:
        return Reading(
            text,
            (Span(0, len(text), Role.UNREAD),),
            problem=Message("a text has at most {most} characters.", most=LONGEST),
        )
    found = read_any_length(Card(card.name, card.type), text, names)
    cards = tuple(_with_rules(card, one, found.says_velocity) for one in found.cards)
    return replace(found, cards=cards, says_velocity=found.says_velocity or any(map(_is_a_guard, cards)))


def _with_rules(card: Card, found: Card, says_velocity: bool) -> Card:
    velocity = found.velocity if says_velocity else card.velocity
    is_unsaid = not says_velocity and velocity == Card.velocity
    if _is_a_guard(found) and (is_unsaid or velocity == PRINTED_VELOCITIES[Action.DODGE]):
        velocity = (
            PRINTED_VELOCITIES[Action.SHOT] - 1
        )  # as an Esquive does, it guards from the time that it is shown
    reach = card.reach if found.reach == Card.reach else found.reach
    return replace(
        card, clauses=found.clauses, velocity=velocity, reach=reach, station=card.station or found.station
    )


def _is_a_guard(card: Card) -> bool:
    """Whether it is an Action that answers the Tirs of this turn."""
    acts = [row for row in card.rows if row.clause.operation is not Operation.NAME]
    answers = [
        row
        for row in acts
        if row.ability.head.clause.turns == 1 and Action.SHOT in (*row.ability.event_things, row.clause.thing)
    ]
    is_answer = any(
        row.ability.moment in (When.SUFFERS, When.AIMED_AT) or row.clause.operation is Operation.CANCEL
        for row in answers
    )
    return card.type is CardType.ACTION and is_answer


@lru_cache(maxsize=2048)
def read_any_length(card: Card, text: str, names: Names) -> Reading:
    rules, flavour = _sorted_out(card, text, names)
    spans = [Span(*sentence.span(), Role.FLAVOUR) for sentence in flavour]
    if stopped := [sentence for sentence in rules if not sentence.ways]:
        return _unread(text, rules, spans, stopped, None)
    if not rules and (
        card.type is not CardType.PLACE or any(may_be_a_rule(one.tokens, one.lattice) for one in flavour)
    ):
        return Reading(text, tuple(spans))
    ways = [[(cost_of(way), way) for way in sentence.ways] for sentence in rules]
    try:
        meant = cards_meant(_context(card, names, rules), ways)
    except Unclear as error:
        return _unread(text, rules, spans, rules[error.sentence :][:1], error.reason)
    cards: list[Card] = []
    for found, _ in meant:
        if not any(plays_alike(found, other) for other in cards):
            cards.append(found)
    spans += [span for sentence in rules for span in _roles(sentence)]
    return Reading(text, tuple(sorted(spans)), tuple(cards), says_velocity=meant[0][1])


def _sorted_out(card: Card, text: str, names: Names) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences that are rules, and those that are flavour."""
    phrases, units = [deck_phrases(names.actions, names.places), own_phrases(card.name)], list[str]()
    rules, flavour, follows_flavour = list[Sentence](), list[Sentence](), False
    for tokens in sentences_of(text):
        sentence = parsed(tokens, lattice_of(text, tokens, phrases, units), not rules)
        if not rules and text[tokens[-1].end :].lstrip().startswith("?"):  # "Pas de Prime ? Piochez."
            asked = [tokens[0]._replace(text="si", word="si"), *tokens]
            if (condition := parsed(asked, lattice_of(text, asked, phrases, units), False)).ways:
                sentence, tokens = condition, asked
        if is_flavour(tokens, sentence.lattice, bool(sentence.ways)) and not (
            rules and may_be_a_sequel(tokens, sentence.lattice)
        ):
            flavour.append(sentence)
            follows_flavour = not is_marked(tokens, False)
            continue
        if follows_flavour and any(way[0].get("link") in _ANSWERS for way in sentence.ways[:1]):
            rules.append(flavour.pop())  # "sinon" answers it, so it was a rule
        rules += [sentence] * any(token.word.isalnum() for token in tokens)
        follows_flavour = False
    return rules, flavour


def _context(card: Card, names: Names, rules: list[Sentence]) -> Context:
    words = {key for sentence in rules for here in sentence.lattice for key, found in here.items() if found}
    typed = {token.word for sentence in rules for token in sentence.tokens}
    words |= {f"={word}" for word in typed & {"vous", "son"}} | (
        {"=son"} if "leur" in typed and "votre" not in typed else set()
    )
    words |= {"=dé"} if "d6" in typed else set()
    pairs = (pair for sentence in rules for pair in pairwise(token.word for token in sentence.tokens))
    words |= {"=un esprit"} if ("un", "esprit") in pairs else set()
    forms = (form for sentence in rules for here in sentence.lattice for _, form in here.get("Form", ()))
    words |= {"=vous"} if "votre" in words or "vous" in forms else set()
    cheapest = (
        way for sentence in rules for way in sentence.ways if cost_of(way) == cost_of(sentence.ways[0])
    )
    pieces = (piece for way in cheapest for piece in way)
    stays = any(
        "stays" in dict(piece.get("trait", ())) or "Duration.UNTIL_BURNT" in piece.values()
        for piece in pieces
    )
    return Context(card, names, frozenset(words), stays)


def _roles(sentence: Sentence) -> Iterator[Span]:
    at = 0
    for first, last in sentence.asides:
        if first > at:
            yield Span(*sentence.span(at, first), Role.RULE)
        yield Span(*sentence.span(first, last), Role.FLAVOUR)
        at = last
    if at < len(sentence.tokens):
        yield Span(*sentence.span(at), Role.RULE)


def _unread(
    text: str, rules: list[Sentence], spans: list[Span], stopped: list[Sentence], why: Message | None
) -> Reading:
    for sentence in rules:
        if any(sentence is one for one in stopped):
            spans += [Span(*sentence.span(*stop), Role.UNREAD) for stop in sentence.stops or [(0, 0)]]
        else:
            spans += _roles(sentence)
    return Reading(
        text, tuple(sorted(spans)), problem=why, sentences=tuple(sentence.span() for sentence in stopped)
    )
