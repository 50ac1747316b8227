"""The questions about the game and its cards, answered for all cases at once."""

from collections.abc import Callable
from itertools import combinations

from experiments.language import _
from experiments.language.names import bots_name
from experiments.language.wording import POINTS, RATE, TIMES, TURNS, WHOLE, card_label, metric_name
from experiments.reports.model import Block, DataTable, Figure, Note, Section
from experiments.reports.pages.audit.maps import Rows, case_map, changes_map
from experiments.reports.pages.common import by_case, case_curves
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly, with_interval
from experiments.stats.result import HEADLINES, KEY_METRICS, STARTS
from experiments.studies.audit.evidence import FRESH, CaseResults, Evidence
from experiments.studies.audit.hp_table import suggested_hp, today_version
from experiments.studies.audit.versions import BASE, EFFECTS, WIDE
from sim.cards.vocabulary import CardType
from sim.counting import Measure


def sections(evidence: Evidence) -> list[Section]:
    questions: list[tuple[str, Callable[[Evidence], list[Block]]]] = [
        (_("How do games end, and how long do they last?"), _endings),
        (_("Which PV give the intended length? Are the Esprits comparable?"), _spirits),
        (_("What does one more or one fewer of each Action do?"), _actions),
        (_("What does each Effet do?"), _effects),
        (_("Are Personnages, seats and starting Lieux fair?"), _fairness),
        (_("Is there a chase?"), _chase),
    ]
    return [
        Section(question, answer(evidence) or [_("Nothing of this kind was played.")])
        for question, answer in questions
    ]


def _endings(evidence: Evidence) -> list[Block]:
    pace = evidence.intent.minutes_per_turn
    cases = {(s.spirit, s.id.players): {m: s[WIDE].estimate(m) for m in HEADLINES} for s in evidence.cases}
    rows = []
    for case in evidence.cases:
        lengths = [*map(case[WIDE].length_quantile, (50, 90)), case[WIDE].estimate("sits_out")]
        figures = [*map(Figure, lengths, (WHOLE, WHOLE, TURNS)), *(Figure(n * pace, WHOLE) for n in lengths)]
        rows.append([case.spirit, case.id.players, *figures])
    names = [_("Median"), _("Longest tenth, from"), _("First victim sits out")]
    columns = [*(_("{what} (turns)", what=n) for n in names), *(_("{what} (min)", what=n) for n in names)]
    return [
        *by_case(cases),
        DataTable("lengths", _("Length and waiting"), ["Esprit", _("Players"), *columns], rows),
        Note(
            _(
                "A turn is taken to last {pace:1} minutes. Time a real game, and give yours with "
                "{@minutes_per_turn}.",
                pace=pace,
            )
        ),
    ]


def _spirits(evidence: Evidence) -> list[Block]:
    second, intent = evidence.second_bots, evidence.intent
    method = _(
        "The aim is a mean of {shortest} to {longest} turns, which {@turns} sets. Length depends on"
        " how eagerly the table hunts, so there is an answer for each of two tables of bots.",
        shortest=intent.shortest,
        longest=intent.longest,
    )
    return [
        method,
        *_hp_table("spirit-hp", evidence.cases, FRESH),
        *_hp_table("spirit-hp-other-bots", [case.at(second) for case in evidence.cases], second),
        *_comparable(evidence),
    ]


def _hp_table(name: str, cases: list[CaseResults], replayed: str) -> list[Block]:
    rows, reached = [], 0
    for case in (case for case in cases if case.has(BASE)):
        hp, before = suggested_hp(case), case[today_version(case)]
        if case.at(replayed).has(version := f"spirit_hp={hp}"):
            after = case.at(replayed)[version]
            sure = case.at(replayed).confidence(CONFIDENCE, version)
            now = Figure(before.estimate("turns", case.confidence(CONFIDENCE, today_version(case))), TURNS)
            then = Figure(after.estimate("turns", sure), TURNS)
            reached += not case.evidence.intent.gap(then.estimate.value)
            escapes = Figure(after.estimate("escape", sure), RATE)
            rows.append(
                [case.spirit, case.id.players, before.scenario.variant.spirit_hp, now, hp, then, escapes]
            )
    if not rows:
        return []
    title = _(
        "With the bots {bots}, PV alone give that length in {reached} of {cases} cases",
        bots=bots_name(before.scenario.roster.typed),
        reached=reached,
        cases=len(rows),
    )
    columns = [_("PV today"), _("Turns today"), _("Best PV"), _("Turns then"), _("Escapes then")]
    return [DataTable(name, title, ["Esprit", _("Players"), *columns], rows)]


def _comparable(evidence: Evidence) -> list[Block]:
    pairs = [
        (one, other) for one, other in combinations(evidence.cases, 2) if one.id.players == other.id.players
    ]
    lines: list[Block] = []
    for metric, unit in (("escape", POINTS), ("turns", "+1")) if pairs else ():
        gaps = {
            (a, b): a.change(f"spirit={b.id.spirit}", metric, jointly(4 * len(pairs)), since=WIDE)
            for pair in pairs
            for a, b in (pair, pair[::-1])
        }
        (low, high), gap = max(gaps.items(), key=lambda item: item[1].value)
        lines.append(
            _(
                "{metric}: the widest gap between Esprits is {gap}, from {low} to {high} with {players} "
                "players.",
                metric=metric_name(metric),
                gap=with_interval(gap, unit),
                low=low.spirit,
                high=high.spirit,
                players=low.id.players,
            )
        )
    return lines


def _actions(evidence: Evidence) -> list[Block]:
    def shares(first: int) -> Rows:
        return lambda case, confidence: {
            name: case[WIDE].share(first + kind, case.confidence(confidence, WIDE))
            for kind, name in enumerate(evidence.deck.action_names)
        }

    return [
        *changes_map(evidence, "actions", ("actions.",), "escape"),
        *changes_map(evidence, "actions", ("actions.",), "turns"),
        *case_map(evidence, "map-useful", _("Does its job"), RATE, shares(Measure.USEFUL), lowest=True),
        *case_map(evidence, "map-unplayed", _("Never leaves the hand"), RATE, shares(Measure.UNPLAYED)),
    ]


def _effects(evidence: Evidence) -> list[Block]:
    maps = [chart for metric in KEY_METRICS for chart in changes_map(evidence, "effects", EFFECTS, metric)]
    method = _("Blank cards take the place of each Effet in turn, and the same deals are played again.")
    if evidence.is_format_1:
        method = _("Each Effet is taken out in turn, all its copies, and the same deals are played again.")
    return [method, *maps] if maps else []


def _fairness(evidence: Evidence) -> list[Block]:
    def cards(card_type: CardType) -> Rows:
        return lambda case, confidence: {
            card_label(card): case[WIDE].in_fair_shares(
                case[WIDE].card_wins(number, case.confidence(confidence, WIDE))
            )
            for number, card in case[WIDE].cards(card_type)
        }

    def seats(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        result = case[WIDE]
        return {
            metric_name(m): result.in_fair_shares(result.estimate(m, case.confidence(confidence, WIDE)))
            for m in (*STARTS, *result.seats)
        }

    maps = (
        ("map-characters", _("Wins by Personnage, in fair shares"), cards(CardType.CHARACTER)),
        ("map-seats", _("Wins by seat and start, in fair shares"), seats),
        ("map-places", _("Wins by starting Lieu, in fair shares"), cards(CardType.PLACE)),
    )
    return [b for name, title, rows in maps for b in case_map(evidence, name, title, TIMES, rows, 1.0)]


def _chase(evidence: Evidence) -> list[Block]:
    metrics = ("prime_moved", "leader_wins", "final_blow_denied", "final_blow_loses")

    body = [
        [case.spirit, case.id.players, *(Figure(case[WIDE].estimate(m), RATE) for m in metrics)]
        for case in evidence.cases
    ]
    moved = {
        (s.spirit, s.id.players): {"prime_moved": e}
        for s in evidence.cases
        if (e := s[WIDE].estimate("prime_moved")).known
    }
    return [
        *([case_curves("chase-by-case", moved, ["prime_moved"], "prime_moved")] if moved else []),
        DataTable(
            "chase", _("The hunt and the chase"), ["Esprit", _("Players"), *map(metric_name, metrics)], body
        ),
        Note(
            _(
                "Each share is over the games that got that far. Mid-hunt is when the Esprit falls to half "
                "its PV."
            )
        ),
    ]
