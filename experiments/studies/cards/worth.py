"""What each card is worth, and its verdict. docs/card-study.md gives the thresholds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

import numpy as np

from experiments.judging import Goal, Version
from experiments.judging.goal import STRONG, WEAK
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.measures import KEY_MEASURES, card_of, wins_with
from experiments.stats.paired import Paired
from experiments.stats.result import Result
from experiments.studies.survey import CHANGES, QUANTITIES, SURVEYED, offers_of
from sim.cards.levers import card_keys
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType, Operation
from sim.limits import GROUPS
from strategies.gist.benefit import can_only_help, only_informs

FIGURES = ("wins", "gain", "swing", "overturns", "acts", "useful")  # as JSON gives them
TODAY = "none"  # the change of a count that is no change
EFFECT_GAIN = 0.5  # of a fair share, either way
SWING = 0.1  # of an Effet's games, beyond those whose winner a placebo changes
ENDING = 0.2  # of the games in which an Effet is turned
DULL = 0.02  # of a card's games; or for an Action, the copies that do their job in a game
_PLACEBOS = [QUANTITIES.index("placebos"), QUANTITIES.index("placebo swing")]
_INFORMING = (Operation.LOOK, Operation.SHOW)
_MISPLAYED = -0.02  # of a fair share
_KNOWN = 0.1  # a figure on the right side of a line is believed if its interval is no wider on each side


class CardVerdict(StrEnum):
    """The first that clearly holds."""

    MISPLAYED = auto()
    INFORMATION = auto()
    STRONG = auto()
    WEAK = auto()
    SWINGY = auto()
    DULL = auto()
    FINE = auto()
    UNCLEAR = auto()


BEYOND_BOTS = (CardVerdict.MISPLAYED, CardVerdict.INFORMATION)
FAULTS = (CardVerdict.STRONG, CardVerdict.WEAK, CardVerdict.SWINGY, CardVerdict.DULL)


@dataclass(frozen=True)
class Worth:
    """Each type of card has the figures that make sense for it: `wins`, `gain`, `swing`, `overturns`,
    `acts`, `useful`, `jobs`, `taken <row>`, and under a measure's name, what it or one more copy changes.
    """

    card: Card
    figures: Mapping[str, Paired]
    verdict: CardVerdict = CardVerdict.UNCLEAR
    players: Sequence[int] = field(default=())  # the counts at which the verdict holds, if not overall

    def __getitem__(self, name: str) -> Estimate | None:
        if name not in self.figures:
            return None
        found = self.figures[name].estimate()
        least = -math.inf if name in ("gain", "overturns", *CHANGES) else 0
        most = 1 if name.startswith(("swing", "acts", "useful", "taken")) else math.inf
        return Estimate(found.value, max(found.low, least), min(found.high, most))

    def is_clear(self, change: str, among: int) -> bool:
        """Whether luck cannot explain it, among so many that are shown together."""
        return bool(self.figures[change].estimate(jointly(among)).side())

    @property
    def is_unfair(self) -> bool:
        return self.verdict in (CardVerdict.STRONG, CardVerdict.WEAK)

    @property
    def strength(self) -> Estimate | None:
        """In fair shares: wins, or for an Effet a fair share and its gain."""
        if self.card.type is CardType.EFFECT and (gain := self["gain"]):
            return Estimate(1 + gain.value, 1 + gain.low, 1 + gain.high)
        return self["wins"]

    @property
    def changes(self) -> dict[str, Estimate]:
        return {measure: change for measure in CHANGES if (change := self[measure])}

    @property
    def choices(self) -> dict[int, Estimate]:
        """By row: of the games in which it is offered, those in which bots take it."""
        rows = (row for offer in offers_of(self.card) for row in offer)
        return {row: taken for row in sorted(rows) if (taken := self[f"taken {row}"])}

    def as_data(self) -> dict[str, Any]:
        figures = {name: self[name] for name in FIGURES}
        return {
            "verdict": self.verdict,
            **{name: figure and figure.as_data() for name, figure in figures.items()},
            "changes": {measure: change.as_data() for measure, change in self.changes.items()},
            "choices": [{"row": row + 1, **taken.as_data()} for row, taken in self.choices.items()],
        }


def average(parts: Any, count: float) -> Paired:
    """Of independent games, from a survey's three sums. It allows for a kind of game that was never seen."""
    above, below, squares, count = map(float, (*parts, count))
    mean = (above - below) / count
    doubt = (max(squares - count * mean**2, 0) + 3) / count**2
    return Paired(mean, np.zeros(GROUPS), doubt, max(min(int(count), GROUPS), 2))


def worths(
    results: Sequence[Result], copies: Mapping[str, Sequence[Result]] | None = None, among: int = 1
) -> list[Worth]:
    """Over these surveys together, the furthest from a fair share first.

    `copies` has the games of TODAY, and of one more of each Action.
    `among` is how many such lists are looked at together.
    """
    each, spirits = list(map(_figures, results)), [spirit for result in results for spirit in result.spirits]
    found = []
    for card in dict.fromkeys(card for figures in each for card in figures):
        seen = [figures[card] for figures in each if card in figures]
        names = dict.fromkeys(name for own in seen for name in own)
        figures = {name: _mean([own[name] for own in seen if name in own]) for name in names}
        if card.type is CardType.ACTION and copies and copies.get(key := f"actions.{card.id}"):
            today, more = (Version(copies[side], Goal(())) for side in (TODAY, key))
            figures |= {measure: more.paired(measure) - today.paired(measure) for measure in KEY_MEASURES}
        found.append(Worth(card, figures))
    found.sort(key=lambda worth: -abs(worth.strength.value - 1) if worth.strength else 0)
    return [
        replace(w, verdict=_verdict(w, can_only_help(w.card, spirits), among * len(found))) for w in found
    ]


def _mean(figures: Sequence[Paired]) -> Paired:
    return sum(figures[1:], figures[0]) * (1 / len(figures))


def _figures(result: Result) -> dict[Card, dict[str, Paired]]:
    deck, fair, found = result.scenario.variant.played, result.fair_share, {}
    shares = result.shares(result.measures("character_", "place_"))
    for action in (name for name, copies in zip(deck.action_ids, deck.actions, strict=True) if copies):
        useful, played = f"useful.{action}", result.paired(f"played.{action}")
        jobs = result.paired(useful) * played.value if played.value else played
        found[card_of(useful, deck)] = {"useful": result.paired(useful), "jobs": jobs}
    for number, (card, key) in enumerate(zip(deck.cards, card_keys(deck), strict=True)):
        if card.copies and card.type in SURVEYED:
            own = found[card] = _against_blank(result, number, card, fair) if result.tally.blanks.size else {}
            own |= {"wins": shares[wins_with(card)]} if wins_with(card) in shares else {}
            own["acts"] = result.paired(key.replace("card.", "acts.", 1))
    return {c: {n: f for n, f in own.items() if not math.isnan(f.value)} for c, own in found.items() if c}


def _against_blank(result: Result, number: int, card: Card, fair: float) -> dict[str, Paired]:
    sums = dict(zip(QUANTITIES, result.tally.blanks[:, number].sum(axis=0, dtype=np.int64), strict=True))
    games, seats = sums["games"][0], sums["seats"][0]
    found = {name: average(sums[name], games) for name in ("swing", *CHANGES) if games}
    found |= {name: average(sums[name], seats) * (1 / fair) for name in ("wins", "gain") if seats and fair}
    for row in (row for offer in offers_of(card) for row in offer if sums[f"offered {row}"][0]):
        found[f"taken {row}"] = average(sums[f"taken {row}"], sums[f"offered {row}"][0])
    placebos = result.tally.blanks[..., _PLACEBOS, :].sum(axis=(0, 1), dtype=np.int64)  # of all Effets
    if card.type is CardType.EFFECT and games and placebos[0, 0]:
        found["overturns"] = found["swing"] - average(placebos[1], placebos[0, 0])
    if not card.clauses:  # it is its own blank
        return {name: figure * (name == "wins") for name, figure in found.items()}
    cut = 2 * result.count("cut") / max(games, 1)  # each could have gone any way, with the card or without
    scales = {"wins": 1 / (fair or 1), "gain": 1 / (fair or 1), "turns": result.paired("turns").value}
    return {name: replace(figure, slack=cut * scales.get(name, 1)) for name, figure in found.items()}


def _verdict(worth: Worth, helps: bool, among: int) -> CardVerdict:
    card, is_effect = worth.card, worth.card.type is CardType.EFFECT
    if not card.simulated:
        return CardVerdict.UNCLEAR
    # Each verdict's figures, with the line to pass, and the value that a card with no such fault would show.
    lines: dict[CardVerdict, list[tuple[str, float, float]]] = {verdict: [] for verdict in CardVerdict}
    if helps and card.type in (CardType.CHARACTER, CardType.EFFECT):
        lines[CardVerdict.MISPLAYED] = [("gain", _MISPLAYED, 0)]
    if wins_with(card):
        lines |= {CardVerdict.STRONG: [("wins", STRONG, 1)], CardVerdict.WEAK: [("wins", WEAK, 1)]}
    if is_effect:
        lines |= {
            CardVerdict.STRONG: [("gain", EFFECT_GAIN, 0)],
            CardVerdict.WEAK: [("gain", -EFFECT_GAIN, 0)],
        }
        endings = [(m, sign * ENDING, 0.0) for m in CHANGES if m != "turns" for sign in (1, -1)]
        lines[CardVerdict.SWINGY] = [*[("overturns", SWING, 0.0)] * bool(card.clauses), *endings]
    if card.type is CardType.ACTION:
        lines[CardVerdict.DULL] = [("jobs", DULL, 1)]
    elif is_effect or (card.clauses and card.id != HORDE_ID):  # which waits for a card to call it
        lines[CardVerdict.DULL] = [("swing", DULL, 1)]
    in_doubt = False
    for verdict, own in lines.items():
        if verdict is CardVerdict.INFORMATION and only_informs(card):
            return verdict
        for name, line, healthy in own:
            if not (figure := worth[name]):
                in_doubt = True
                continue
            way = 1 if line > healthy else -1
            if figure.side(line) == way == worth.figures[name].estimate(jointly(among)).side(healthy):
                is_unseen = verdict is CardVerdict.DULL and any(
                    row.operation in _INFORMING for row in card.clauses
                )
                return CardVerdict.INFORMATION if is_unseen else verdict
            is_short = (figure.value - line) * way < 0 and figure.half_width <= _KNOWN
            in_doubt |= not (figure.side(line) == -way or is_short or verdict is CardVerdict.MISPLAYED)
    return CardVerdict.UNCLEAR if in_doubt else CardVerdict.FINE
