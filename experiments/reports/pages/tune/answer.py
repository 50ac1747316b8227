"""The first screen of a tuning: what to change, or that the targets were missed."""

from collections.abc import Iterable, Sequence

from experiments.language import _, plural
from experiments.language.names import bots_name
from experiments.language.wording import RATE, figure, listed, metric_name, unit_of
from experiments.reports.model import Chart
from experiments.reports.pages.standing import met_where, name_of, versions_chart, where
from experiments.stats.intervals import with_interval
from experiments.studies.edits.sentences import in_words
from experiments.studies.judging import Standing, target_in_words, targets_in_words
from experiments.studies.targets import Target
from experiments.studies.tune.conclusion import Conclusion, Finalist, miss_of
from experiments.studies.tune.exploits import wins_of


def edits_of(finalist: Finalist) -> str:
    return plural("{n} edit", "{n} edits", finalist.edits)


def summary(found: Conclusion) -> list[str]:
    return _miss(found) if found.proposal.status == "missed" else [_success(found), *_exploited(found)]


def _success(found: Conclusion) -> str:
    proposal, today = found.proposal.standing, found.today.standing
    said = {"targets": targets_in_words(found.targets), "edits": edits_of(found.proposal)}
    said |= {
        "where": met_where(proposal),
        "today": met_where(today),
        "check": _check(proposal, proposal.worst[1]),
    }
    if found.proposal.status == "borderline":
        return _(
            "Too close to call: with {edits}, no target ({targets}) is clearly missed, but {check}.", **said
        )
    if not found.proposal.changes:
        return _("Today's deck already meets the targets ({targets}) {today}.", **said)
    if today.met == len(today.cases):
        return _(
            "With {edits}, the game is within your bounds and meets the targets ({targets}) {where}.", **said
        )
    if today.met:
        return _(
            "With {edits}, the game meets the targets ({targets}) {where}; today it does only {today}.",
            **said,
        )
    return _("With {edits}, the game meets the targets ({targets}) {where}, unlike today's.", **said)


def _exploited(found: Conclusion) -> list[str]:
    if not (known := [exploit for exploit in found.exploits if exploit.shares.known]):
        return []
    worst = max(known, key=lambda exploit: exploit.shares.value).proposed
    return [
        _(
            "A bot briefly trained on that game wins up to {wins}, for a fair share of {fair} ({case}).",
            wins=with_interval(wins_of(worst), RATE),
            fair=figure(worst.fair_share, RATE),
            case=name_of(worst),
        )
    ]


def _miss(found: Conclusion) -> list[str]:
    nearest = found.proposal
    target = nearest.binding or found.targets[0]
    said = {"target": target_in_words(target), "check": _check(nearest.standing, target)}
    return [
        plural(
            "Missed: no deck that meets the targets ({targets}) was found in {n} trial.",
            "Missed: no deck that meets the targets ({targets}) was found in {n} trials.",
            found.run.spec["trials"],
            targets=targets_in_words(found.targets),
        ),
        _("The target that binds: {target}, for {check}.", **said),
        _(
            "The nearest deck found takes {edits}, and meets the targets {where}.",
            edits=edits_of(nearest),
            where=met_where(nearest.standing),
        )
        if nearest.changes and nearest.standing.met
        else _(
            "The nearest deck found takes {edits}, and still misses in every case.", edits=edits_of(nearest)
        )
        if nearest.changes
        else _("No edit that was tried comes nearer than today's deck."),
    ]


def _check(standing: Standing, target: Target) -> str:
    case = max(standing.cases, key=lambda case: target.miss(case.estimate(target.metric)))
    return _(
        "“{what}” is at {value} for {case}",
        what=metric_name(target.metric),
        value=with_interval(case.estimate(target.metric), unit_of(target.metric)),
        case=name_of(case),
    )


def advice(found: Conclusion) -> str:
    if found.proposal.status == "missed":
        return _("Print nothing from this: ease that target, or allow more with {@within} or {@only}.")
    if found.proposal.status == "borderline":
        return _("Before printing, tune again with more {@games}.")
    if not found.proposal.changes:
        return _("Change nothing for these targets.")
    changes = _("; ").join(new for new, _old in in_words(found.run.base, found.proposal.changes))
    return _("Try this at your next playtest (it is in proposal.xlsx) — {changes}.", changes=changes)


def other_tables(finalist: Finalist) -> dict[str, Standing]:
    return finalist.tables or {finalist.second.cases[0].scenario.roster.typed: finalist.second}


def by_table(found: Conclusion) -> str:
    tables, cases = other_tables(found.proposal), len(found.proposal.standing.cases)
    missed = {table: len(standing.having("missed")) for table, standing in tables.items()}
    if not any(missed.values()):
        return _(
            "With other tables ({tables}), no target is clearly missed.",
            tables=listed([bots_name(t) for t in tables]),
        )
    if min(missed.values()) == cases and found.proposal.status == "missed":
        return _("It misses with other tables too ({tables}).", tables=listed([bots_name(t) for t in tables]))
    failing = [
        _("{table} ({n} of {all} cases)", table=bots_name(table), n=n, all=cases)
        if cases > 1
        else bots_name(table)
        for table, n in missed.items()
        if n
    ]
    said = {
        "tables": listed(failing),
        "target": target_in_words(_most_missed(tables.values(), found.targets)),
    }
    if others := [bots_name(table) for table, n in missed.items() if not n]:
        return _(
            "This depends on who plays: a target, most often “{target}”, is missed among {tables}, "
            "but not among {others}.",
            others=listed(others),
            **said,
        )
    return _("This depends on who plays: a target, most often “{target}”, is missed among {tables}.", **said)


def _most_missed(tables: Iterable[Standing], targets: Sequence[Target]) -> Target:
    cases = [case for table in tables for case in table.cases]
    return max(targets, key=lambda t: sum(t.status(case.estimate(t.metric)) == "missed" for case in cases))


def chart(found: Conclusion) -> Chart:
    """Of the target that binds, or else of the one that today's deck misses by most."""
    today = found.today.standing
    return target_chart(
        found, "answer", found.proposal.binding or max(found.targets, key=lambda t: miss_of(today, t))
    )


def target_chart(found: Conclusion, name: str, target: Target) -> Chart:
    proposal, versions = found.proposal, {_("Today"): found.today.standing.cases}
    if proposal.changes:
        label = _("Nearest miss") if proposal.status == "missed" else _("Proposed")
        versions[label] = proposal.standing.cases
    cases = proposal.standing.cases
    met = [case for case in cases if target.status(case.estimate(target.metric)) == "met"]
    title = _("{what}: on target {where}", what=metric_name(target.metric), where=where(met, cases))
    return versions_chart(name, title, target, versions)
