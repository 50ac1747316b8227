"""Where a version of the game stands against the targets: sentences, a chart and a table."""

import math
from collections.abc import Iterable, Mapping, Sequence

from experiments.language import _, plural
from experiments.language.wording import case_name, listed, metric_name, unit_of
from experiments.reports.model import Block, Chart, Command, Curve, Curves, DataTable, Dot, Dots, Figure
from experiments.reports.pages.by_table import table_sentence
from experiments.scenario import CASE_KEYS, Scenario
from experiments.stats.intervals import Estimate, with_interval
from experiments.stats.result import Result
from experiments.studies.judging import Standing, level_over, target_in_words, targets_in_words
from experiments.studies.targets import DEFAULT_TARGETS, Target


def name_of(case: Result) -> str:
    return case_name(case.spirits[0].name, case.players)


def where(cases: Sequence[Result], among: Sequence[Result]) -> str:
    """By their Esprits, if that says which; else by their number."""
    spirits = list(dict.fromkeys(case.spirits[0].name for case in cases))
    whole = sum(case.spirits[0].name in spirits for case in among) == len(cases)
    if len(cases) == len(among) > len(spirits) or len(cases) == len(among) > 3:
        return _("in all {n} cases", n=len(among))
    if cases and whole and len(spirits) <= 3:
        return _("against {spirits}", spirits=listed(spirits))
    if not cases:
        return _("in no case")
    counts = sorted({case.players for case in cases})
    if sum(case.players in counts for case in among) == len(cases):
        return _("with {players} players", players=listed([str(count) for count in counts]))
    if len(cases) == 1:
        return _("against {spirit} with {players} players", spirit=spirits[0], players=counts[0])
    return plural("in {n} case of {all}", "in {n} cases of {all}", len(cases), all=len(among))


def player_counts(standing: Standing) -> list[int]:
    return sorted({case.players for case in standing.cases})


def counts_in_words(standing: Standing) -> str:
    counts = player_counts(standing)
    if len(counts) > 2 and counts[-1] - counts[0] < len(counts):
        return _("{low} to {high}", low=counts[0], high=counts[-1])
    return listed([str(count) for count in counts])


def met_where(standing: Standing) -> str:
    return where(standing.having("met"), standing.cases)


def standing_sentence(standing: Standing) -> str:
    case, target = standing.worst
    values = {
        "targets": targets_in_words(standing.targets),
        "case": name_of(case),
        "what": metric_name(target.metric),
        "value": with_interval(case.estimate(target.metric), unit_of(target.metric)),
    }
    if missed := standing.having("missed"):
        return _(
            "Today's game misses the targets ({targets}) {where}, and most with “{what}” at {value} "
            "for {case}.",
            where=where(missed, standing.cases),
            **values,
        )
    if unsure := standing.having("borderline"):
        return _(
            "Today's game is too near the edge of the targets ({targets}) to tell {where}: “{what}” is at "
            "{value} for {case}.",
            where=where(unsure, standing.cases),
            **values,
        )
    return _(
        "With {players} players, today's game meets the targets ({targets}) {where}.",
        players=counts_in_words(standing),
        where=met_where(standing),
        **values,
    )


def standing_advice(standing: Standing, tables: Iterable[Standing]) -> str:
    """For a run that tried no change. A miss that another table does not share may not be the game's."""
    missed = standing.having("missed")
    spared = {name_of(case) for table in tables for case in table.having("met")}
    if missed and all(name_of(case) in spared for case in missed):
        return _(
            "Reprint nothing yet: other tables meet the targets, so note a few real games and give them to "
            "“balloon calibrate”."
        )
    if missed := [case for case in missed if name_of(case) not in spared]:
        return _(
            "Mend the game {where} before printing: “balloon tune” looks for the smallest change that does.",
            where=where(missed, standing.cases),
        )
    if standing.having("borderline"):
        return _("There is no clear answer yet: play more games before changing anything.")
    return _("Change nothing for these targets: “balloon audit” looks for other faults.")


def worst_by_table(standing: Standing, tables: Mapping[str, Standing]) -> str:
    """How much the figure that is furthest from its target owes to the table."""
    worst, target = standing.worst
    found = {
        table: case.estimate(target.metric)
        for table, other in tables.items()
        for case in other.cases
        if name_of(case) == name_of(worst)
    }
    return table_sentence(f"{metric_name(target.metric)} ({name_of(worst)})", unit_of(target.metric), found)


def tune_command(scenario: Scenario, targets: Sequence[Target]) -> Command:
    """For every Esprit and player count."""
    options = {key: value for key, value in scenario.options.items() if key not in CASE_KEYS}
    whole = Scenario(scenario.file, scenario.roster, options, scenario.seed, scenario.keep_size)
    line = whole.command("tune", targets=typed_targets(targets), out="tuned")
    return Command(_("To look for the smallest change that meets the targets:"), line)


def typed_targets(targets: Sequence[Target]) -> list[str]:
    texts = [target.text for target in targets]
    return [] if set(texts) == set(DEFAULT_TARGETS) else texts


def band_of(target: Target, estimates: Sequence[Estimate]) -> tuple[float, float]:
    """An open range ends a little beyond all that is drawn."""
    if math.isfinite(target.high):
        return target.low, target.high
    tallest = max([target.low, *(estimate.value for estimate in estimates if estimate.known)])
    return target.low, 1.1 * tallest if target.metric == "turns" else 1


def target_title(target: Target) -> str:
    return _("The green band is the target: {target}.", target=target_in_words(target))


def versions_chart(name: str, title: str, target: Target, versions: Mapping[str, Sequence[Result]]) -> Chart:
    """One measure in every case. Of two versions, the first is drawn as today's."""
    metric, points = target.metric, {}
    for number, (label, cases) in enumerate(versions.items()):
        look = "today" if number < len(versions) - 1 else metric
        for key in dict.fromkeys((case.spirits[0].name, case.players) for case in cases):
            alike = [case for case in cases if (case.spirits[0].name, case.players) == key]
            points[*key, label, look] = level_over(alike, metric)
    what, unit, band = metric_name(metric), unit_of(metric), band_of(target, list(points.values()))
    if len({players for _spirit, players, _label, _look in points}) == 1:
        dots = [
            Dot(f"{spirit}, {label.lower()}" if len(versions) > 1 else spirit, estimate, look)
            for (spirit, _players, label, look), estimate in sorted(points.items(), key=lambda p: p[0][0])
        ]
        return Dots(name, title, what, unit, dots, note=target_title(target), band=band)
    lines: dict[str, dict[tuple[str, str], list[tuple[int, Estimate]]]] = {}
    for (spirit, players, label, look), estimate in sorted(points.items(), key=lambda p: p[0][:2]):
        lines.setdefault(spirit, {}).setdefault((label, look), []).append((players, estimate))
    panels = {spirit: [Curve(*key, own) for key, own in curves.items()] for spirit, curves in lines.items()}
    return Curves(name, title, _("Players"), what, unit, dict(panels), band, target_title(target))


def standing_chart(standing: Standing) -> Chart:
    """Of the measure that is furthest from its target."""
    target = standing.worst[1]
    met = [case for case in standing.cases if target.status(case.estimate(target.metric)) == "met"]
    title = _("{what}: on target {where}", what=metric_name(target.metric), where=where(met, standing.cases))
    title = title if met else _("{what}: never surely on target", what=metric_name(target.metric))
    return versions_chart("answer", title, target, {_("Today"): standing.cases})


def status_name(status: str) -> str:
    return {"met": _("targets met"), "missed": _("targets missed")}.get(status) or _("too near to tell")


def standing_table(name: str, title: str, column: str, versions: Mapping[str, Standing]) -> Block:
    """A row for each case of each version, which `column` names."""
    metrics = list(dict.fromkeys(t.metric for standing in versions.values() for t in standing.targets))
    rows = [
        [
            name_of(case),
            label,
            *(Figure(case.estimate(metric), unit_of(metric)) for metric in metrics),
            status_name(standing.status(case)),
        ]
        for label, standing in versions.items()
        for case in standing.cases
    ]
    rows.sort(key=lambda row: str(row[0]))
    return DataTable(name, title, [_("Case"), column, *map(metric_name, metrics), _("Verdict")], rows)


def fewer_games() -> str:
    return _("These second opinions play fewer games, so their intervals are wider.")
