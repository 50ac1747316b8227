"""Cuts one sentence into the pieces that the grammar knows, or finds the words at which it cannot."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from experiments.cardtext.grammar.meanings import WORDS, Slots
from experiments.cardtext.grammar.parse import Chart, Lattice, Tangled
from experiments.cardtext.read.flavour import Run, asides_of
from experiments.cardtext.read.lattice import french, is_known
from experiments.cardtext.read.words import Token

Way = list[Slots]  # pieces that hold every word
_MOST_WAYS = 24
_PIECE, _WEAK = 100, 30  # their costs. A mark of punctuation costs 1.
_TO_THE_LETTER = ["le", "letre", ")"]


@dataclass
class Sentence:
    tokens: list[Token]
    lattice: Lattice
    ways: list[Way] = field(default_factory=list)  # the cheapest first
    asides: list[Run] = field(default_factory=list)  # flavour inside it
    stops: list[Run] = field(default_factory=list)  # the words that no piece holds

    def span(self, first: int = 0, last: int = 0) -> tuple[int, int]:
        """In the text, of a run of its words, or of them all."""
        return self.tokens[first].start, self.tokens[last - 1].end


def _cost(piece: Slots) -> int:
    if "pause" in piece and "weak" not in piece:
        return 1
    return _PIECE + _WEAK * (("weak", 1) in (*piece.items(), *piece.get("act", ()), *piece.get("moment", ())))


def cost_of(way: Way) -> int:
    """Of two ways through a sentence, the one with fewer pieces is meant, and then with fewer weak ones."""
    return sum(cost for cost in map(_cost, way) if cost > 1)


def parsed(tokens: list[Token], lattice: Lattice, is_first: bool) -> Sentence:
    sentence, end = Sentence(tokens, lattice), len(tokens)
    chart = Chart(french(), lattice, only_said=[token.word for token in tokens[-3:]] == _TO_THE_LETTER)
    try:
        sentence.ways = _ways(chart, end, []) or list(_with_an_inset(lattice, chart.farthest))
        asides = [] if sentence.ways else list(asides_of(tokens, lattice))
        for tried in [*([aside] for aside in asides), asides] if asides else ():
            if ways := [
                way for way in _ways(chart, end, tried) if tried[0][0] or _stands_alone(way, is_first)
            ]:
                sentence.ways, sentence.asides = ways, sorted(tried)
                break
        if not sentence.ways:
            sentence.stops = _stops(
                chart, sentence, max((last for first, last in asides if not first), default=0)
            )
    except Tangled:
        sentence.ways = []
    return sentence


def _ways(chart: Chart, end: int, asides: list[Run], inset: tuple[int, Slots] = (-1, {})) -> list[Way]:
    """With the fewest pieces, or one more. An `inset` goes before the act inside which it stood."""
    skips = dict(asides)
    reached: dict[int, list[tuple[int, Way]]] = {0: [(0, [])]}
    for at in range(end):
        ways = sorted(reached.pop(at, []), key=lambda way: way[0])[:_MOST_WAYS]
        if ways and at in skips:
            reached.setdefault(skips[at], []).extend(ways)
        for stop, piece in chart.phrases("Piece", at) if ways and at not in skips else ():
            added = [inset[1], {"pause": "comma"}, piece] if at < inset[0] < stop else [piece]
            if stop > at and inset[0] != at and (len(added) == 1 or "act" in piece):
                reached.setdefault(stop, []).extend(
                    (cost + _cost(piece), [*way, *added]) for cost, way in ways
                )
    ways = sorted(reached.get(end, []), key=lambda way: way[0])[:_MOST_WAYS]
    return [way for _, way in ways if cost_of(way) < cost_of(ways[0][1]) + 2 * _PIECE]


def _with_an_inset(lattice: Lattice, reached: int) -> Iterator[Way]:
    """A moment, a duration or a limit may stand in the middle of a clause."""
    end, chart = len(lattice) - 1, Chart(french(), lattice)
    for first in range(max(1, reached - 3), min(reached + 1, end)):
        for last, inset in chart.phrases("Inset", first):
            if first < last < end:
                bridged = [*lattice[:first], lattice[last], *lattice[first + 1 :]]
                yield from _ways(Chart(french(), bridged), end, [], (first, inset))


def _stands_alone(way: Way, is_first: bool) -> bool:
    """If not, the words before its colon may be its subject, or the case in which it holds."""
    act = dict(way[0].get("act", ())) if way else {}
    if not act:
        return bool(way)
    is_a_deed = not getattr(WORDS.get(act["op"]), "stands", True)
    is_addressed = "who" in act or act.get("form") == "vous"
    return (is_addressed and (is_first or not is_a_deed)) or (is_first and "opening" in act)


def _stops(chart: Chart, sentence: Sentence, start: int) -> list[Run]:
    """The unknown words or, if there are none, those from the farthest place reached until pieces resume."""
    tokens, lattice = sentence.tokens, sentence.lattice
    named: set[int] = set()
    for n, here in enumerate(lattice):
        follows_marker = any("marqueur" in before for before in lattice[max(n - 2, 0) : n])
        for key in ("ActionName", "PlaceName", "OwnName", *["MarkerName"] * follows_marker):
            named.update(*(range(n, stop) for stop, _ in here.get(key, ())))
    words = (
        (n, token) for n, token in enumerate(tokens) if n >= start and n not in named and token.word.isalpha()
    )
    left_out = [n for n, token in words if not is_known(token)]
    if not left_out:
        chart.phrases("Piece", start)
        first, resumes = min(chart.farthest, len(tokens) - 1), {len(tokens)}
        for at in range(len(tokens) - 1, first, -1):
            if not tokens[at].word.isalnum() or any(
                stop in resumes for stop, _ in chart.phrases("Piece", at)
            ):
                resumes.add(at)
        left_out = list(range(first, min(resumes)))
    runs: list[Run] = []
    for n in left_out:
        runs.append((runs.pop()[0] if runs and runs[-1][1] >= n - 1 else n, n + 1))
    return runs
