"""The questions about the game, its cards and its players, answered for all cases at once."""

from collections.abc import Callable, Mapping

from experiments.judging import Version
from experiments.language import _
from experiments.language.wording import POINTS, RATE, TIMES, WHOLE, bot_name, figure
from experiments.reports.model import Block, DataTable, Dot, Dots, Figure, HeatMap, Note, Section
from experiments.reports.pages import exhibits
from experiments.reports.pages.cards import cards_table, deck_chart, effects_chart
from experiments.reports.pages.exhibits import game_to_read
from experiments.reports.verdict import where_met
from experiments.scenario.seating import LONE, LONE_WINS
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly, with_interval
from experiments.stats.measures import KEY_MEASURES, change_unit, measure_name, subject_name
from experiments.studies.audit.answer import Audit
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.naming import answer_of, question_of, version_name
from experiments.studies.audit.open_points import WORTH_SETTLING, LargestChange
from experiments.studies.audit.training import habit_scenario
from experiments.studies.audit.versions import BASE, CHOSEN, EFFECTS, LEARNT, PACT, WIDE, split
from sim.cards.vocabulary import CardType
from sim.settings import spell

Rows = Callable[[CaseResults, float], Mapping[str, Estimate]]  # of one case, at a confidence
_MOST_ROWS, _MOST_READINGS, _MOST_QUESTIONS = 5, 10, 5


def sections(audit: Audit) -> list[Section]:
    actions = [
        *_changes(audit, "actions", ("actions.",), "escape"),
        *_changes(audit, "actions", ("actions.",), "turns"),
    ]
    cards = list(audit.evidence.worths.values())
    effects = [
        block
        for m in KEY_MEASURES
        for block in (
            effects_chart(f"effects-{m}", cards, m) if cards else _changes(audit, "effects", EFFECTS, m)
        )
    ]
    effects += [cards_table(cards, CardType.EFFECT)] if cards and effects else []
    chase = ("prime_moved", "leader_wins", "final_blow_loses")
    answers: dict[str, list[Block]] = {
        _("How do games end, and how long do they last?"): _endings(audit),
        _("Which PV should the Esprit have?"): _hp(audit),
        _("What does one more or one fewer of each Action do?"): actions,
        _("What does each Effet do?"): effects,
        _("Are Personnages, seats and starting Lieux fair?"): [
            *[deck_chart("deck", cards)] * bool(cards),
            *_fairness(audit),
        ],
        _("Is there a chase?"): [
            exhibits.cases_table("chase", _("The hunt and the chase"), audit.today.cases, chase)
        ],
        _("Does anything beat hunting? Does skill matter?"): _styles(audit),
        _("What does a trained bot find?"): _lines(audit),
        _("Which unwritten rules matter?"): _open_points(audit),
    }
    return [Section(question, blocks) for question, blocks in answers.items()]


def _map(audit: Audit, name: str, quantity: str, unit: str, rows: Rows, centre: float) -> list[Block]:
    """The few rows that stand furthest from `centre`, in every case; or a sentence, if none clearly does."""
    cases = audit.evidence.cases
    confidence = jointly(sum(len(rows(case, CONFIDENCE)) for case in cases))
    cells = {
        (case, row): estimate
        for case in cases
        for row, estimate in rows(case, confidence).items()
        if estimate.known
    }
    gaps = {place: max(estimate.low - centre, centre - estimate.high) for place, estimate in cells.items()}
    if not (clear := sorted((place for place in gaps if gaps[place] > 0), key=lambda place: -gaps[place])):
        return [_("{quantity}: nothing stands out from chance", quantity=quantity) + "."] if cells else []
    names, panels = list(dict.fromkeys(row for _case, row in clear))[:_MOST_ROWS], dict[str, dict]()
    for row, case in ((row, case) for row in names for case in cases if (case, row) in cells):
        panels.setdefault(case.spirit, {})[row, case.id.players] = cells[case, row]
    said = {"what": clear[0][1], "size": figure(cells[clear[0]].value, unit), "case": clear[0][0].name}
    title = _("{quantity}: “{what}” stands out most, at {size} ({case})", quantity=quantity, **said)
    note = _("Only those that stand out most are shown. The intervals hold for all cells together.")
    return [
        HeatMap(
            f"map-{name}", title, _("Players"), _("Name"), quantity, unit, panels, centre=centre, note=note
        )
    ]


def _changes(audit: Audit, name: str, starts: tuple[str, ...], measure: str) -> list[Block]:
    def rows(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        return {version_name(case, v): case.change(v, measure, confidence) for v in case.versions(*starts)}

    return _map(audit, f"{name}-{measure}", exhibits.change_axis(measure), change_unit(measure), rows, 0.0)


def _endings(audit: Audit) -> list[Block]:
    today, pace = audit.today, audit.spec.minutes_per_turn
    charts = [
        exhibits.target_chart(f"target-{n}", aim, {_("Today"): today})
        for n, aim in enumerate(audit.goal, start=1)
    ]
    minutes = [
        exhibits.lengths(case, pace)
        | {_("First victim sits out"): Figure(case.estimate("sits_out") * pace, WHOLE)}
        for case in today.cases
    ]
    rows = [
        [case.spirits[0].name, case.players, *own.values()]
        for case, own in zip(today.cases, minutes, strict=True)
    ]
    note = _(
        "A turn is taken to last {pace:1} minutes. Time a real game, and give yours with "
        "{@minutes_per_turn}.",
        pace=pace,
    )
    return [
        *charts[:3],
        exhibits.cases_table("cases", _("How games end"), today.cases, today.cases[0].outcomes),
        DataTable(
            "lengths",
            _("Length and waiting, in minutes"),
            ["Esprit", _("Players"), *minutes[0]],
            rows,
            folded=True,
        ),
        Note(note),
    ]


def _hp(audit: Audit) -> list[Block]:
    today, best = audit.best_hp.before, audit.best_hp.after
    if not best.results:
        return []
    rows = [
        [
            old.spirits[0].name,
            old.players,
            old.scenario.variant.spirit_hp,
            *exhibits.figures(old, ["turns"]),
            new.scenario.variant.spirit_hp,
            *exhibits.figures(new, ["turns", "escape"]),
        ]
        for old, new in zip(today.cases, best.cases, strict=True)
    ]
    columns = [
        "Esprit",
        _("Players"),
        _("PV today"),
        _("Turns today"),
        _("Best PV"),
        _("Turns then"),
        _("Escapes then"),
    ]
    title = _("With the best PV and no other change, the targets are met {where}", where=where_met(best))
    return [DataTable("spirit-hp", title, columns, rows), exhibits.opinions_table({_("Best PV"): best})]


def _fairness(audit: Audit) -> list[Block]:
    def wins(*families: str) -> Rows:
        return lambda case, confidence: {
            subject_name(measure, audit.deck): case[WIDE].in_fair_shares(
                measure, case.confidence(confidence, WIDE)
            )
            for measure in case[WIDE].measures(*families)
        }

    chosen = Version(list(filter(None, (case.find(CHOSEN) for case in audit.evidence.cases))), audit.goal)
    measures = [measure for measure in chosen.measures if measure.startswith("picked_")]
    picks = [[subject_name(measure, audit.deck), Figure(chosen.level(measure), RATE)] for measure in measures]
    title = _("Personnages, for bots who favour those that win more")
    return [
        *_map(audit, "characters", _("Wins by Personnage, in fair shares"), TIMES, wins("character_"), 1.0),
        *_map(
            audit, "seats", _("Wins by seat and start, in fair shares"), TIMES, wins("seat_", "start_"), 1.0
        ),
        *_map(audit, "places", _("Wins by starting Lieu, in fair shares"), TIMES, wins("place_"), 1.0),
        *(
            [DataTable("picks", title, [_("Name"), _("Picked, when drawn")], picks, folded=True)]
            if picks
            else []
        ),
    ]


def _styles(audit: Audit) -> list[Block]:
    def styles(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        versions = (version for version in case.versions(f"{LONE}=") if version != LEARNT)
        return {
            bot_name(split(v)[1]): case[v].in_fair_shares(LONE_WINS, case.confidence(confidence, v))
            for v in versions
        }

    def pact(case: CaseResults, confidence: float) -> dict[str, Estimate]:
        return {
            _("Pact of two"): case[v].in_fair_shares("pact", case.confidence(confidence, v))
            for v in case.versions(PACT)
        }

    return [
        *_map(audit, "styles", _("Wins of one bot among the others, in fair shares"), TIMES, styles, 1.0),
        *_map(audit, "pacts", _("Wins of an ally, in fair shares"), TIMES, pact, 1.0),
    ]


def _lines(audit: Audit) -> list[Block]:
    rows, habits = [], list[Block]()
    for case, _games, wins, rival, gain, learnt in audit.lines:
        rows.append([case.spirit, case.id.players, Figure(wins, RATE), bot_name(rival), Figure(gain, POINTS)])
        if learnt:
            habits.append(
                _("{place}: {problem}", place=case.name, problem=" ".join(h.sentence() for h in learnt))
            )
            cell, seed, habit = case[LEARNT].scenario, habit_scenario(case).seed, learnt[0]
            habits.append(
                game_to_read(_("A game to read:"), cell, habit.game, habit.sentence(), habit.turn, seed)
            )
    if not rows:
        return []
    columns = ["Esprit", _("Players"), _("Its wins"), _("Best style"), _("Its gain over that style")]
    note = _(
        "It trained on {games} games in each of these cases. A short training may miss a line that "
        "a long one finds: {@hours} trains for longer, and in every case.",
        games=audit.lines[0].games,
    )
    return [DataTable("lines", _("One trained bot among the others"), columns, rows), *habits, Note(note)]


def _open_points(audit: Audit) -> list[Block]:
    moves, first = audit.open_points, dict[str, LargestChange]()
    for move in moves:
        if move.size.low > 0 and move.size.value >= WORTH_SETTLING:
            first.setdefault(split(move.version)[0], move)
    if not first:
        return [_("No open point is shown to move the answers much.")]
    lines = [
        _(
            "{number}. {question} We play “{today}”. With “{answer}”, “{measure}” changes by "
            "{change} ({case}).",
            number=number,
            question=question_of(move.version),
            today=_("1 PV on one Lieu")
            if key == "deck"
            else answer_of(f"{key}={spell(move.case[BASE].scenario.variant[key])}"),
            answer=answer_of(move.version),
            measure=measure_name(move.measure),
            change=with_interval(move.change, change_unit(move.measure)),
            case=move.case.name,
        )
        for number, (key, move) in enumerate(list(first.items())[:_MOST_QUESTIONS], start=1)
    ]
    dots = [
        Dot(version_name(m.case, m.version), m.size, faint=m.size.low <= 0) for m in moves[:_MOST_READINGS]
    ]
    title = _("The question that matters most: {question}", question=question_of(moves[0].version))
    note = _(
        "The largest change, in any case, to escapes, games with no winner, a bot's wins or the length; 3% "
        "of the length counts as one point. A hollow dot is no clear change."
    )
    chart = Dots("open-points", title, _("Largest change, in points"), "pt", dots, note=note)
    return [_("Please settle these in the rulebook:"), *lines, chart]
