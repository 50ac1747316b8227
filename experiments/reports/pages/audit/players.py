"""Whether some way of playing pays: another style, a pact, or the line that a trained bot found."""

from typing import Any

from experiments.language import _
from experiments.language.wording import POINTS, RATE, TIMES, bot_name
from experiments.reports.model import Block, Command, DataTable, Figure, Note, Section
from experiments.reports.pages.audit.maps import case_map
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly
from experiments.studies.audit.evidence import CaseId, CaseResults, Evidence
from experiments.studies.audit.faults.fault import Fault
from experiments.studies.audit.faults.styles import (
    DominantLine,
    DominantStyle,
    NoSkill,
    PactPays,
    other_styles,
)
from experiments.studies.audit.training import bot_file, habit_scenario
from experiments.studies.audit.versions import LEARNT, LONE_WINS, split
from experiments.studies.tournament import LONE
from experiments.studies.train.habits import Habit

_MOST_HABITS = 3


def sections(evidence: Evidence) -> tuple[list[Section], dict[str, Any]]:
    """With the pacts and the lines as JSON. An audit of format 1 has neither."""
    found = [Section(_("Does anything beat hunting? Does skill matter?"), _styles(evidence))]
    pacts, pacts_data = _pacts(evidence)
    lines, lines_data = _lines(evidence)
    found += [Section(_("Does a pact of two pay?"), pacts)] if pacts else []
    found += [Section(_("What does a trained bot find?"), lines)] if lines else []
    return found, {"pacts": pacts_data, "lines": lines_data}


def bot_files(evidence: Evidence) -> dict[str, bytes]:
    return {
        bot_file(case): case[LEARNT].scenario.roster.listed[0].source.encode()
        for case in evidence.cases
        if case.has(LEARNT)
    }


def _sides(evidence: Evidence, fault: Fault, fair: float = 0) -> dict[str, int]:
    gauges = (fault.measure(case, jointly(4 * len(evidence.versions))) for case in evidence.cases)
    sides = [gauge.estimate.side(fair) for gauge in gauges if gauge]
    return {"more": sides.count(1), "less": sides.count(-1), "cases": len(sides)}


def _styles(evidence: Evidence) -> list[Block]:
    def wins(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        return {
            bot_name(split(v)[1]): case[v].in_fair_shares(
                case[v].estimate(LONE_WINS, case.confidence(confidence, v))
            )
            for v in case.versions(f"{LONE}=")
            if v != LEARNT
        }

    lines: list[Block] = [
        _(
            "Compared with hunting, {style} wins clearly more in {more} of {cases} cases, and clearly less "
            "in {less}.",
            style=name,
            **_sides(evidence, DominantStyle(bot)),
        )
        for bot, name in other_styles().items()
    ]
    skill = _(
        "Compared with a beginner (casual), the best fast bot (adaptive) wins clearly more in {more} of "
        "{cases} cases, and clearly less in {less}.",
        **_sides(evidence, NoSkill()),
    )
    title = _("Wins of one bot among the others, in fair shares")
    return [*lines, skill, *case_map(evidence, "map-styles", title, TIMES, wins, 1.0)]


def _pacts(evidence: Evidence) -> tuple[list[Block], list[dict[str, Any]]]:
    pact = PactPays()

    def wins(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        gauge = pact.measure(case, confidence)
        return {_("Pact of two"): gauge.estimate} if gauge else {}

    data = [
        {**case.id._asdict(), **estimate.as_data()}
        for case in evidence.cases
        for estimate in wins(case, jointly(len(evidence.versions))).values()
    ]
    said = _(
        "Two players spare and heal each other until a Prime appears or they are the last alive. "
        "Each of them wins clearly more than the fair share in {more} of {cases} cases, and clearly"
        " less in {less}.",
        **_sides(evidence, pact, 1),
    )
    chart = case_map(evidence, "map-pacts", pact.quantity(evidence.cases[0]), TIMES, wins, 1.0)
    return [said, *chart] if data else [], data


def _lines(evidence: Evidence) -> tuple[list[Block], list[dict[str, Any]]]:
    rows, habits, data = [], [], []
    cases = {case.id: case for case in evidence.cases}
    for line in evidence.spec.get("lines", []):
        case = cases[CaseId(line["spirit"], line["players"])]
        for fault in DominantLine.suspected(case):
            wins = case[LEARNT].estimate(LONE_WINS, case.confidence(CONFIDENCE, LEARNT))
            gain = case.change(LEARNT, LONE_WINS, jointly(len(fault.versions) * 6), fault.versions[0])
            rows.append(
                [
                    case.spirit,
                    case.id.players,
                    Figure(wins, RATE),
                    bot_name(fault.rival),
                    Figure(gain, POINTS),
                ]
            )
            learnt = [Habit.from_data(habit) for habit in line["habits"][:_MOST_HABITS]]
            habits += _habits(case, learnt)
            data.append(
                {
                    **case.id._asdict(),
                    "games": line["games"],
                    "file": bot_file(case),
                    "best_style": fault.rival,
                }
                | {"wins": wins.as_data(), "gain": gain.as_data(), "habits": [h.sentence() for h in learnt]}
            )
    if not rows:
        return [], []
    columns = ["Esprit", _("Players"), _("Its wins"), _("Best style"), _("Its gain over that style")]
    note = _(
        "It trained on {games} games in each of these cases. A short training may miss a line that "
        "a long one finds: {@hours} trains for longer, and in every case.",
        games=data[0]["games"],
    )
    title = _("One trained bot among the others")
    return [DataTable("lines", title, columns, rows), *habits, Note(note)], data


def _habits(case: CaseResults, habits: list[Habit]) -> list[Block]:
    said = _("{place}: {problem}", place=case.name, problem=" ".join(habit.sentence() for habit in habits))
    replays = (habit_scenario(case).command("replay", game=habit.game) for habit in habits[:1])
    return [said, *(Command(_("A game to read:"), line) for line in replays)] if habits else []
