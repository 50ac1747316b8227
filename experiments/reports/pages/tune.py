"""The report of a tuning: the proposal, its print list, and what it costs."""

from pathlib import Path

from experiments.decks.write import deck_bytes
from experiments.language import _, number
from experiments.reports.model import Block, Command, Curve, Curves, Figure, Note, Page, Section, Table
from experiments.running.run import Run
from experiments.stats.result import KEY_METRICS
from experiments.tuning.outcome import Check, Outcome, binding
from experiments.tuning.targets import Target
from experiments.wording import card_label, change_unit, metric_name, settings_text, unit_of
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.counting import Measure
from sim.settings import PLAYER_COUNTS
from sim.variant import Variant

PROPOSAL = "proposal.xlsx"


def page(run: Run) -> Page:
    title = _("Balloon Rouge: tuning for {targets}", targets=run.spec["about"])
    if not run.finished:
        return Page(
            title,
            [_("The search is not over, and its own figures would flatter it: there is no proposal yet.")],
            [],
        )
    outcome = Outcome(run)
    proposal = outcome.proposal
    sections = [
        Section(_("The proposal"), [print_list(outcome), *_how_to_play(outcome)]),
        Section(
            _("Against the targets"),
            [
                _(
                    "Every figure comes from fresh deals that the search never saw. The grey band is the "
                    "target."
                ),
                *(_chart(outcome, target) for target in outcome.targets),
            ],
        ),
        Section(_("Trade-offs"), [*_trade_offs(outcome), _side_effects(outcome)]),
    ]
    cut = sum(
        result.total(Measure.CUT) for _cell, result in run.results(finalist=outcome.finalists.index(proposal))
    )
    return Page(
        title,
        outcome.verdict,
        sections,
        cut,
        files={PROPOSAL: deck_bytes(Path(PROPOSAL), *outcome.proposed_deck())},
    )


def print_list(outcome: Outcome) -> Table:
    base = outcome.run.base
    before = Variant(base.file.deck, {k: v for k, v in base.variant.changes.items() if k != "effects"}).played
    after, settings = outcome.proposed_deck()
    rows = [
        (
            _("Esprit PV, {n} players", n=n),
            base.having({"players": n}).variant.spirit_hp,
            Variant(after, settings | {"players": n}).spirit_hp,
        )
        for n in PLAYER_COUNTS
    ]
    rows += zip(ACTION_NAMES, before.actions, after.actions, strict=True)
    effects = zip(before.of_type(CardType.EFFECT), after.of_type(CardType.EFFECT), strict=True)
    rows += [(card_label(old), old.copies, new.copies) for old, new in effects]
    columns = [_("Name"), _("Today"), _("Proposed"), _("Change")]
    return Table(
        "print-list",
        _("Print list"),
        columns,
        [[*row, number(row[2] - row[1], "+0") if row[2] != row[1] else ""] for row in rows],
    )


def _how_to_play(outcome: Outcome) -> list[Block]:
    """A proposal for some player counts may not suit the others, nor even be dealt to them."""
    deck, settings = outcome.proposed_deck()
    tuned = sorted({check.players for check in outcome.proposal.checks})
    undealt = [n for n in PLAYER_COUNTS if Variant(deck, settings | {"players": n}).problems()]
    line = f"balloon simulate --deck {PROPOSAL} --players {tuned[len(tuned) // 2]}"
    warnings = [_("It cannot be dealt to {counts} players.", counts=undealt)] if undealt else []
    return [*warnings, Command(_("To play it, from this report's folder:"), line)]


def _chart(outcome: Outcome, target: Target) -> Curves:
    proposal = outcome.proposal
    lines = [
        (_("Today"), "today", outcome.finalists[0].checks),
        (_("Proposed"), target.metric, proposal.checks),
        (_("Proposed, other bots"), "second", proposal.second_checks),
    ]
    panels = {
        spirit: [
            Curve(
                label,
                look,
                [(c.players, c.estimate) for c in checks if c.target == target and c.spirit == spirit],
            )
            for label, look, checks in lines
        ]
        for spirit in dict.fromkeys(check.spirit for check in proposal.checks)
    }
    own = [check for check in proposal.checks if check.target == target]
    title = _("{target}: met in {met} of {cases} cases", target=target.text, met=_met(own), cases=len(own))
    tallest = max(
        check.estimate.high for _label, _look, checks in lines for check in checks if check.target == target
    )
    band = (
        target.low,
        min(target.high, max(1.1 * min(tallest, 1000), target.low) if target.metric == "turns" else 1),
    )
    return Curves(
        f"target-{target.metric}",
        title,
        _("Players"),
        metric_name(target.metric),
        unit_of(target.metric),
        dict(panels),
        band,
    )


def _met(checks: list[Check]) -> int:
    return sum(check.status == "met" for check in checks)


def _trade_offs(outcome: Outcome) -> list[Block]:
    rows, notes = [], []
    for index, finalist in enumerate(outcome.finalists):
        name = _("Alternative {n}", n=index) if finalist.changes else _("Today")
        name = _("Proposed") if finalist is outcome.proposal else name
        met = [
            _("{met} of {all}", met=_met(c), all=len(c)) for c in (finalist.checks, finalist.second_checks)
        ]
        rows.append([name, finalist.size, *met, worst.text if (worst := binding(finalist.checks)) else ""])
        if finalist.changes:
            notes.append(
                Note(_("{place}: {problem}", place=name, problem=settings_text(dict(finalist.changes))))
            )
    columns = [_("Deck"), _("Size of the change"), _("Checks met"), _("With other bots"), _("Worst miss")]
    return [Table("trade-offs", _("Fewer changes, or nearer the targets"), columns, rows), *notes]


def _side_effects(outcome: Outcome) -> Block:
    today, proposed = (
        [result for _cell, result in outcome.run.results(finalist=index, second=False)]
        for index in (0, outcome.finalists.index(outcome.proposal))
    )
    rows = [
        [
            old.spirits[0].name,
            old.players,
            *(Figure((new.paired(m) - old.paired(m)).estimate(), change_unit(m)) for m in KEY_METRICS),
        ]
        for old, new in zip(today, proposed, strict=True)
    ]
    return Table(
        "side-effects",
        _("What the proposal changes, targets or not"),
        ["Esprit", _("Players"), *map(metric_name, KEY_METRICS)],
        rows,
    )
