"""The report of a tuning: its answer, then each proposal, then the evidence."""

from dataclasses import replace
from pathlib import Path

from experiments.decks.write import deck_bytes
from experiments.judging import Status
from experiments.judging.cases import every_case
from experiments.language import _, number, plural
from experiments.language.wording import RATE, card_label, figure
from experiments.reports.model import Block, Command, DataTable, Note, Page, Section
from experiments.reports.pages import exhibits
from experiments.reports.verdict import (
    advice_sentence,
    check_in_words,
    goal_in_words,
    met_sentence,
    name_of,
    opinions_sentence,
    target_in_words,
    where_met,
)
from experiments.stats.intervals import with_interval
from experiments.studies.edits import sentences
from experiments.studies.edits.cost import HP_TABLE, subjects_of
from experiments.studies.edits.sentences import hp_rows, rewritten_cards
from experiments.studies.tune.answer import EXPLOITER_WINS, Finalist, Tuning
from sim.cards.vocabulary import CardType
from sim.settings import PLAYER_COUNTS

ANSWER = Tuning


def page(found: Tuning) -> Page:
    proposal, whole = found.proposal, found.comparison
    named = {
        _("Proposal {n}", n=n): own for n, own in enumerate(found.proposals.values(), start=1) if own.changes
    }
    named = {_("Nearest miss"): proposal} if named and proposal.version.missed else named
    headings = {_("{place}: {problem}", place=name, problem=_edits(own)): own for name, own in named.items()}
    versions = {_("Today"): whole.before} | {name: own.version for name, own in named.items()}
    judged = next(iter(named), _("Today"))
    harms = exhibits.by_measure(whole.side_effects, found.deck)
    more: list[Block] = (
        [exhibits.shifts_table("side-effects", _("What it makes worse"), harms)] if harms else []
    )
    more.append(Note(_("Every figure comes from fresh deals that the search never saw.")))
    sections = [
        *(
            Section(heading, _proposal(found, own), unfolded=own is proposal)
            for heading, own in headings.items()
        ),
        *exhibits.goal_sections(versions, more, judged),
        *(
            [Section(_("Can a player take advantage of it?"), _exploits(found, judged))]
            if found.exploits
            else []
        ),
        Section(_("How it was searched"), _search(found)),
    ]
    told = (
        [heading, *(f"  - {said}" for said in sentences(found.run.base, own.changes))]
        for heading, own in headings.items()
    )
    summary = _miss(found) if proposal.version.missed else [_success(found), *_exploited(found)]
    verdict = [
        *summary,
        advice_sentence(found.verdict),
        opinions_sentence(found.verdict.opinions, found.deck),
    ]
    target = proposal.binding or max(found.goal, key=whole.before.miss)
    return Page(
        _("Balloon Rouge: the least to change"),
        summary,
        sections,
        data=found.data() | {"again": _command(found), "verdict": verdict},
        files={name: deck_bytes(Path(name), *found.deck_of(own)) for name, own in found.proposals.items()},
        chart=exhibits.target_chart("answer", target, {_("Today"): whole.before, judged: whole.after}),
        cells_in_workbook=False,
        brief=[*(line for lines in told for line in ("", *lines)), exhibits.opinions_table(versions)],
    )


def _edits(finalist: Finalist) -> str:
    return plural("{n} edit", "{n} edits", finalist.edits)


def _success(found: Tuning) -> str:
    version = found.proposal.version
    said = {"targets": goal_in_words(found.goal, found.deck), "edits": _edits(found.proposal)}
    if version.status is Status.BORDERLINE:
        check = check_in_words(version.worst())
        return _(
            "Too close to call: with {edits}, no target ({targets}) is clearly missed, but {check}.",
            check=check,
            **said,
        )
    if not found.proposal.changes:
        return _(
            "Today's deck already meets the targets ({targets}) {today}.", today=where_met(version), **said
        )
    return _(
        "With {edits}, the game reaches the targets ({targets}): {met}.",
        met=met_sentence(found.comparison),
        **said,
    )


def _exploited(found: Tuning) -> list[str]:
    if not (played := [result for result, _today in found.exploits if result.fair_share]):
        return []
    worst = max(played, key=lambda result: result.in_fair_shares(EXPLOITER_WINS).value)
    said = {
        "wins": with_interval(worst.estimate(EXPLOITER_WINS), RATE),
        "fair": figure(worst.fair_share, RATE),
    }
    return [
        _(
            "A bot briefly trained on that game wins up to {wins}, for a fair share of {fair} ({case}).",
            case=name_of(worst),
            **said,
        )
    ]


def _miss(found: Tuning) -> list[str]:
    nearest, target = found.proposal, found.proposal.binding or found.goal.targets[0]
    said = {
        "edits": _edits(nearest),
        "where": where_met(nearest.version),
        "check": check_in_words(nearest.version.worst(target)),
    }
    return [
        plural(
            "Missed: no deck that meets the targets ({targets}) was found in {n} trial.",
            "Missed: no deck that meets the targets ({targets}) was found in {n} trials.",
            found.spec.trials,
            targets=goal_in_words(found.goal, found.deck),
        ),
        _(
            "The target that binds: {target}, for {check}.",
            target=target_in_words(target, found.deck),
            **said,
        ),
        _("The nearest deck found takes {edits}, and meets the targets {where}.", **said)
        if nearest.changes
        else _("No edit that was tried comes nearer than today's deck."),
    ]


def _proposal(found: Tuning, finalist: Finalist) -> list[Block]:
    """The first has a print list. A miss is only told."""
    base, changes, version = found.run.base.as_dealt(), finalist.changes, finalist.version
    file = next(name for name, own in found.proposals.items() if own is finalist)
    blocks: list[Block] = [*sentences(found.run.base, changes)]
    if undealt := [n for n in PLAYER_COUNTS if base.having({**changes, "players": n}).problems()]:
        blocks.append(_("It cannot be dealt to {counts} players.", counts=undealt))
    if any(old.stand_in for old, _new in rewritten_cards(base, changes).values()):
        blocks.append(Note(_("* A stand-in: ours, not the designers'.")))
    # The case that misses most, or did.
    worst = found.comparison.before if version.status is Status.MET else version
    case = version.cases[worst.cases.index(worst.worst().case)]
    again = Command(
        _("To play its figures for {case} again:", case=name_of(case)),
        case.scenario.command("simulate", games=case.games),
    )
    if version.missed:
        return [
            _(
                "This misses the targets, and is no proposal. {file} holds it, only to be looked into.",
                file=file,
            ),
            *blocks,
            again,
        ]
    blocks += [_hp_table(found, finalist)] if HP_TABLE in subjects_of(changes) else []
    blocks += [_("{file} is the whole deck with these edits.", file=file), again]
    return [*blocks, _print_list(found)] if finalist is found.proposal else blocks


def _hp_table(found: Tuning, finalist: Finalist) -> DataTable:
    before, after = (hp_rows(found.run.base, changes) for changes in ({}, finalist.changes))
    columns = [
        [new if new == old else f"{old} → {new}" for old, new in zip(before[s], after[s], strict=True)]
        for s in after
    ]
    rows = list(zip(PLAYER_COUNTS, *columns, strict=True))
    return DataTable(f"hp-{finalist.number}", _("The Esprit's PV"), [_("Players"), *after], rows)


def _print_list(found: Tuning) -> DataTable:
    before, after = (found.deck_of(finalist)[0] for finalist in (found.finalists[0], found.proposal))
    rows = list(zip(before.action_names, before.actions, after.actions, strict=True))
    effects = zip(before.of_type(CardType.EFFECT), after.of_type(CardType.EFFECT), strict=True)
    rows += [(card_label(old), old.copies, new.copies) for old, new in effects]
    body = [[*row, number(row[2] - row[1], "+0") if row[2] != row[1] else ""] for row in rows]
    columns = [_("Name"), _("Today"), _("Proposed"), _("Change")]
    return DataTable("print-list", _("Print list"), columns, body, folded=True)


def _exploits(found: Tuning, proposal: str) -> list[Block]:
    rows = [
        [name_of(result), deck, *exhibits.figures(result, [EXPLOITER_WINS]), figure(result.fair_share, RATE)]
        for proposed, today in found.exploits
        for deck, result in {_("Today"): today, proposal: proposed}.items()
        if result
    ]
    method = _(
        "One seat learnt for {games} games among your bots, then played fresh deals. Two trainings "
        "can differ by more than these intervals, and a longer one may win more: “balloon train” "
        "says how it does.",
        games=found.spec.training_games,
    )
    return [
        method,
        DataTable(
            "exploits", _("A briefly trained bot"), [_("Case"), _("Deck"), _("Wins"), _("Fair share")], rows
        ),
    ]


def _search(found: Tuning) -> list[Block]:
    tried = plural(
        "{n} deck was tried. A better one may exist: the search adds one edit at a time to the best so far.",
        "{n} decks were tried. A better one may exist: the search adds one edit at a time to the "
        "best so far.",
        found.spec.trials,
    )
    blocks: list[Block] = [
        tried,
        _("An edit is one card, count or rule to reprint or reword. The whole table of PV is one."),
    ]
    blocks += [_("{@hours} ran out before the end of the search.")] if found.spec.out_of_time else []
    return [*blocks, Command(_("To run this search again:"), line)] if (line := _command(found)) else blocks


def _command(found: Tuning) -> str | None:
    base, cases = found.run.base, found.spec.cases
    if found.spec.options is None:
        return None
    options = {
        "targets": exhibits.typed_targets(found.goal, base),
        "keep_size": base.keep_size,
        **found.spec.options,
    }
    for key in ("players", "spirit"):
        own, every = (
            sorted({getattr(case, key) for case in among}) for among in (cases, every_case(found.deck))
        )
        options |= {key: ",".join(map(str, own))} if own != every or key in base.options else {}
    return replace(base, keep_size=False).command("tune", **options, out="tuned")
