"""Each proposal as sentences, and the first as a print list. A miss is only told."""

from experiments.language import _, number
from experiments.language.wording import card_label
from experiments.reports.model import Block, Command, DataTable, Note, Section
from experiments.reports.pages.standing import name_of
from experiments.reports.pages.tune.answer import edits_of
from experiments.studies.edits import sentences
from experiments.studies.edits.cost import HP_TABLE, subjects_of
from experiments.studies.edits.sentences import hp_rows, rewritten_cards
from experiments.studies.tune.conclusion import Conclusion, Finalist
from sim.cards.vocabulary import CardType
from sim.settings import PLAYER_COUNTS


def named(found: Conclusion) -> dict[str, Finalist]:
    if not found.proposal.changes:
        return {}
    if found.proposal.status == "missed":
        return {_("Nearest miss"): found.proposal}
    proposals = enumerate((found.proposal, *found.alternatives), start=1)
    return {_("Proposal {n}", n=n): finalist for n, finalist in proposals}


def headed(found: Conclusion) -> dict[str, Finalist]:
    return {
        _("{place}: {problem}", place=name, problem=edits_of(own)): own for name, own in named(found).items()
    }


def sections(found: Conclusion) -> list[Section]:
    base, made = found.run.base, []
    for (heading, finalist), workbook in zip(headed(found).items(), found.workbooks, strict=False):
        blocks: list[Block] = [*sentences(base, finalist.changes), *_cautions(found, finalist)]
        if finalist.status == "missed":
            warning = _(
                "This misses the targets, and is no proposal. {file} holds it, only to be looked into.",
                file=workbook,
            )
            made.append(Section(heading, [warning, *blocks, _command(found, finalist)]))
            continue
        if HP_TABLE in subjects_of(finalist.changes):
            blocks.append(_hp_table(found, finalist))
        blocks += [_("{file} is the whole deck with these edits.", file=workbook), _command(found, finalist)]
        blocks += [print_list(found)] if finalist is found.proposal else []
        made.append(Section(heading, blocks, unfolded=finalist is found.proposal))
    return made


def _cautions(found: Conclusion, finalist: Finalist) -> list[Block]:
    """A proposal for some cases may not suit the others, nor even be dealt to them."""
    base, said = found.run.base.as_dealt(), list[Block]()
    if undealt := [n for n in PLAYER_COUNTS if base.having({**finalist.changes, "players": n}).problems()]:
        said.append(_("It cannot be dealt to {counts} players.", counts=undealt))
    if len(finalist.standing.cases) < len(PLAYER_COUNTS) * len(hp_rows(base, {})):
        said.append(Note(_("It was tried in the cases asked for alone, and may change the others too.")))
    if any(old.stand_in for old, _new in rewritten_cards(base, finalist.changes).values()):
        said.append(Note(_("* A stand-in: ours, not the designers'.")))
    return said


def _command(found: Conclusion, finalist: Finalist) -> Command:
    """For the case that misses by most, or that did."""
    worst = (found.today if finalist.status == "met" else finalist).standing
    case = finalist.standing.cases[worst.cases.index(worst.worst[0])]
    label = _("To play its figures for {case} again:", case=name_of(case))
    return Command(label, case.scenario.command("simulate", games=case.games))


def _hp_table(found: Conclusion, finalist: Finalist) -> DataTable:
    before, after = (hp_rows(found.run.base, changes) for changes in ({}, finalist.changes))
    rows = [
        [
            n,
            *(
                new if (new := after[name][row]) == before[name][row] else f"{before[name][row]} → {new}"
                for name in after
            ),
        ]
        for row, n in enumerate(PLAYER_COUNTS)
    ]
    return DataTable(f"hp-{finalist.number}", _("The Esprit's PV"), [_("Players"), *after], rows)


def print_list(found: Conclusion) -> DataTable:
    before, after = (found.deck_of(finalist)[0] for finalist in (found.today, found.proposal))
    rows = list(zip(before.action_names, before.actions, after.actions, strict=True))
    effects = zip(before.of_type(CardType.EFFECT), after.of_type(CardType.EFFECT), strict=True)
    rows += [(card_label(old), old.copies, new.copies) for old, new in effects]
    body = [[*row, number(row[2] - row[1], "+0") if row[2] != row[1] else ""] for row in rows]
    columns = [_("Name"), _("Today"), _("Proposed"), _("Change")]
    return DataTable("print-list", _("Print list"), columns, body, folded=True)
