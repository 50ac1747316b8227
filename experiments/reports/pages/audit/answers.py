"""The first seven questions, answered for all cases at once."""

from collections.abc import Callable, Sequence
from itertools import combinations

from experiments.auditing.evidence import FRESH, Evidence, Seen
from experiments.auditing.faults.players import DominantStyle, NoSkill, style_name
from experiments.auditing.hp_table import suggested_hp, today
from experiments.auditing.versions import BASE, WIDE, split
from experiments.language import _
from experiments.reports.model import Block, Figure, Note, Section, Table
from experiments.reports.pages.audit.maps import Rows, case_map, changes_map
from experiments.reports.pages.common import by_case, case_curves
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.result import HEADLINES, KEY_METRICS, STARTS
from experiments.studies.tournament import LONE
from experiments.wording import POINTS, RATE, TIMES, TURNS, WHOLE, card_label, metric_name, with_interval
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.counting import Measure


def sections(evidence: Evidence) -> list[Section]:
    questions: list[tuple[str, Callable[[Evidence], list[Block]]]] = [
        (_("How do games end, and how long do they last?"), _endings),
        (_("Which PV give the intended length? Are the Esprits comparable?"), _spirits),
        (_("What does one more or one fewer of each Action do?"), _actions),
        (_("What does each Effet do?"), _effects),
        (_("Are Personnages, seats and starting Lieux fair?"), _fairness),
        (_("Does anything beat hunting? Does skill matter?"), _styles),
        (_("Is there a chase?"), _chase),
    ]
    return [
        Section(question, answer(evidence) or [_("Nothing of this kind was played.")])
        for question, answer in questions
    ]


def _endings(evidence: Evidence) -> list[Block]:
    pace = evidence.intent.minutes_per_turn
    cases = {(s.spirit, s.case.players): {m: s[WIDE].estimate(m) for m in HEADLINES} for s in evidence.cases}
    rows = []
    for seen in evidence.cases:
        lengths = [*map(seen[WIDE].length_quantile, (50, 90)), seen[WIDE].estimate("sits_out")]
        figures = [*map(Figure, lengths, (WHOLE, WHOLE, TURNS)), *(Figure(n * pace, WHOLE) for n in lengths)]
        rows.append([seen.spirit, seen.case.players, *figures])
    names = [_("Median"), _("Longest tenth, from"), _("First victim sits out")]
    columns = [
        *(_("{what} (turns)", what=name) for name in names),
        *(_("{what} (min)", what=name) for name in names),
    ]
    return [
        *by_case(cases),
        Note(
            _(
                "Where few players hunt, a game lasts until the bots lose patience and shoot, after 20 to "
                "50 turns. People may not wait so long."
            )
        ),
        Table("lengths", _("Length and waiting"), ["Esprit", _("Players"), *columns], rows),
        Note(
            _(
                "A turn is taken to last {pace:1} minutes. Time a real game, and give yours with "
                "--minutes-per-turn.",
                pace=pace,
            )
        ),
    ]


def _spirits(evidence: Evidence) -> list[Block]:
    second, intent = evidence.second_bots, evidence.intent
    method = _(
        "The aim is a mean of {shortest} to {longest} turns, which --turns sets. Values from 1 PV to twice "
        "today's were tried. Length depends on how eagerly the table hunts, so there is an answer for each "
        "of two tables of bots.",
        shortest=intent.shortest,
        longest=intent.longest,
    )
    return [
        method,
        *_hp_table("spirit-hp", evidence.cases, FRESH),
        *_hp_table("spirit-hp-other-bots", [seen.at(second) for seen in evidence.cases], second),
        *_comparable(evidence),
    ]


def _hp_table(name: str, cases: list[Seen], replayed: str) -> list[Block]:
    rows, reached = [], 0
    for seen in (seen for seen in cases if seen.has(BASE)):
        hp, before = suggested_hp(seen), today(seen)
        if seen.at(replayed).has(version := f"spirit_hp={hp}"):
            after = seen.at(replayed)[version]
            now, then = (Figure(result.estimate("turns"), TURNS) for result in (before, after))
            reached += not seen.evidence.intent.gap(then.estimate.value)
            escapes = Figure(after.estimate("escape"), RATE)
            rows.append(
                [seen.spirit, seen.case.players, before.scenario.variant.spirit_hp, now, hp, then, escapes]
            )
    if not rows:
        return []
    title = _(
        "With the bots {bots}, PV alone give that length in {reached} of {cases} cases",
        bots=before.scenario.roster.typed,
        reached=reached,
        cases=len(rows),
    )
    columns = [_("PV today"), _("Turns today"), _("Best PV"), _("Turns then"), _("Escapes then")]
    return [Table(name, title, ["Esprit", _("Players"), *columns], rows)]


def _comparable(evidence: Evidence) -> list[Block]:
    pairs = [
        (one, other)
        for one, other in combinations(evidence.cases, 2)
        if one.case.players == other.case.players
    ]
    lines: list[Block] = []
    for metric, unit in (("escape", POINTS), ("turns", "+1")) if pairs else ():
        gaps = {
            (a, b): (b[WIDE].paired(metric) - a[WIDE].paired(metric)).estimate(jointly(4 * len(pairs)))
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
                players=low.case.players,
            )
        )
    return lines


def _actions(evidence: Evidence) -> list[Block]:
    def shares(first: int) -> Rows:
        return lambda seen, confidence: {
            name: seen[WIDE].share(first + kind, confidence) for kind, name in enumerate(ACTION_NAMES)
        }

    return [
        *changes_map(evidence, "actions", "escape"),
        *changes_map(evidence, "actions", "turns"),
        *case_map(evidence, "map-useful", _("Does its job"), RATE, shares(Measure.USEFUL), lowest=True),
        *case_map(evidence, "map-unplayed", _("Never leaves the hand"), RATE, shares(Measure.UNPLAYED)),
    ]


def _effects(evidence: Evidence) -> list[Block]:
    maps = [chart for metric in KEY_METRICS for chart in changes_map(evidence, "effects", metric)]
    return (
        [_("Each Effet is taken out in turn, all its copies, and the same deals are played again."), *maps]
        if maps
        else []
    )


def _fairness(evidence: Evidence) -> list[Block]:
    def cards(card_type: CardType) -> Rows:
        return lambda seen, confidence: {
            card_label(card): seen[WIDE].in_fair_shares(seen[WIDE].card_wins(number, confidence))
            for number, card in seen[WIDE].cards(card_type)
        }

    def seats(seen: Seen, confidence: float) -> dict[str, Estimate]:
        result = seen[WIDE]
        return {
            metric_name(m): result.in_fair_shares(result.estimate(m, confidence))
            for m in (*STARTS, *result.seats)
        }

    return [
        *case_map(
            evidence,
            "map-characters",
            _("Wins by Personnage, in fair shares"),
            TIMES,
            cards(CardType.CHARACTER),
            1.0,
        ),
        *case_map(evidence, "map-seats", _("Wins by seat and start, in fair shares"), TIMES, seats, 1.0),
        *case_map(
            evidence,
            "map-places",
            _("Wins by starting Lieu, in fair shares"),
            TIMES,
            cards(CardType.PLACE),
            1.0,
        ),
    ]


def _styles(evidence: Evidence) -> list[Block]:
    def wins(seen: Seen, confidence: float) -> dict[str, Estimate]:
        return {
            split(v)[1]: seen[v].in_fair_shares(seen[v].estimate(f"bot_{LONE}", confidence))
            for v in seen.versions(f"{LONE}=")
        }

    def tally(versions: Sequence[str]) -> dict[str, int]:
        confidence = jointly(4 * len(evidence.cases))
        cases = [seen for seen in evidence.cases if seen.has(*versions)]
        sides = [seen.change(versions[1], f"bot_{LONE}", confidence, versions[0]).side() for seen in cases]
        return {"more": sides.count(1), "less": sides.count(-1), "cases": len(sides)}

    lines: list[Block] = [
        _(
            "Compared with hunting, {style} wins clearly more in {more} of {cases} cases, and clearly less "
            "in {less}.",
            style=style_name(fault.bot),
            **tally(fault.versions),
        )
        for fault in DominantStyle.suspected(evidence.cases[0])
    ]
    skill = _(
        "Compared with a beginner (casual), the best fast bot (adaptive) wins clearly more in {more} of "
        "{cases} cases, and clearly less in {less}.",
        **tally(NoSkill().versions),
    )
    return [
        *lines,
        skill,
        *case_map(
            evidence, "map-styles", _("Wins of one bot among the others, in fair shares"), TIMES, wins, 1.0
        ),
    ]


def _chase(evidence: Evidence) -> list[Block]:
    metrics = ("prime_moved", "leader_wins", "final_blow_denied", "final_blow_loses")

    body = [
        [seen.spirit, seen.case.players, *(Figure(seen[WIDE].estimate(m), RATE) for m in metrics)]
        for seen in evidence.cases
    ]
    moved = {
        (s.spirit, s.case.players): {"prime_moved": e}
        for s in evidence.cases
        if (e := s[WIDE].estimate("prime_moved")).known
    }
    return [
        *([case_curves("chase-by-case", moved, ["prime_moved"], "prime_moved")] if moved else []),
        Table(
            "chase", _("The hunt and the chase"), ["Esprit", _("Players"), *map(metric_name, metrics)], body
        ),
        Note(
            _(
                "Each share is over the games that got that far. Mid-hunt is when the Esprit falls to half "
                "its PV."
            )
        ),
    ]
