"""Did my change do anything? Two versions on the same deals, or two stored runs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from experiments.language import _, plural
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run, same_games
from experiments.running.session import opened
from experiments.running.store import reading
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.paired import Average, Paired
from experiments.stats.result import HEADLINES, Result, difference, level
from experiments.studies.axes import label_of
from experiments.wording import (
    change_unit,
    figure,
    measure_name,
    settings_text,
    unit_of,
    with_interval,
)
from sim.problems import InputError, Message

USUAL_GAMES = 100_000
_TOLD = 12


@dataclass(frozen=True)
class Change:
    """One measure, before and after. `scope` is empty for all games, else an Esprit or a cell."""

    scope: str
    metric: str
    before: Estimate
    after: Estimate
    difference: Estimate


@dataclass(frozen=True)
class Comparison:
    """The intervals hold all together, so that unrelated noise shows a difference 5% of the time at most."""

    changes: list[Change]
    games: tuple[int, int]
    same_deals: bool

    @property
    def overall(self) -> list[Change]:
        return [change for change in self.changes if not change.scope]

    @property
    def clear(self) -> list[Change]:
        return [change for change in self.changes if change.difference.side()]


@contextmanager
def comparing(
    base: Scenario, against: Mapping[str, Any], effort: Effort, progress: Progress
) -> Iterator[Run]:
    changed = base.checked().changed(against).checked()
    if changed.file is not base.file:
        for warning in changed.file.warnings:
            progress.warn(_("{place}: {problem}", place=changed.file.name, problem=warning))
    cells = [Cell({"side": "base"}, base), Cell({"side": "changed"}, changed)]
    if cells[0].key == cells[1].key:
        progress.warn(_("Both sides are the same game: what --against gives is already so."))
    described = settings_text(dict(sorted((key, label_of(value)) for key, value in against.items())))
    with opened("compare", base, {"about": [described]}, cells, effort, progress) as session:
        session.play(cells, USUAL_GAMES)
        yield session.finish()


@contextmanager
def stored_comparison(old: Path, new: Path, out: Path | None, progress: Progress) -> Iterator[Run]:
    """A comparison made of the cells that two stored runs both have. It plays nothing."""
    with reading(old) as before, reading(new) as after:
        cells = _shared_cells(before, after, progress)
        spec = {"about": [f"{old.resolve().name} → {new.resolve().name}"]}
        with opened("compare", before.base, spec, list(cells), Effort(out=out), progress) as session:
            for cell, result in cells.items():
                session.runner.store.put(cell.key, result.games, result.tally.to_bytes(), True, 0)
            yield session.finish()


def _shared_cells(old: Run, new: Run, progress: Progress) -> dict[Cell, Result]:
    for run in (old, new):
        if run.kind not in ("simulate", "sweep"):
            raise InputError(
                Message(
                    "Only runs of simulate or sweep can be compared, not one of {command}.", command=run.kind
                )
            )
    if not (old.finished and new.finished):
        progress.warn(_("A run is unfinished: only its stored games are compared."))
    if not same_games(old.versions, new.versions):
        progress.warn(
            _("The runs come from different versions of the rules or bots, which may explain a difference.")
        )
    earlier, later = (
        {settings_text(c.labels): (c, found) for c, found in run.results()} for run in (old, new)
    )
    scopes = [scope for scope in earlier if scope in later]
    if not scopes:
        raise InputError(Message("The two runs have no cell in common."))
    if alone := len(old.cells) + len(new.cells) - 2 * len(scopes):
        progress.warn(
            plural(
                "{n} cell is in one run only, and is left out.",
                "{n} cells are in one run only, and are left out.",
                alone,
            )
        )
    cells = {}
    for side, run, found in (("base", old, earlier), ("changed", new, later)):
        for scope in scopes:
            cell, result = found[scope]
            key = f"{run.versions['rules']}.{run.versions['bots']}/{cell.key}"
            cells[Cell({"side": side, "scope": scope}, cell.scenario, games=result.games, key=key)] = result
    return cells


def comparison_of(run: Run) -> Comparison:
    """With no change in it while a side has no game yet."""
    before = {cell.labels.get("scope", ""): result for cell, result in run.results(side="base")}
    after = {cell.labels.get("scope", ""): result for cell, result in run.results(side="changed")}
    return compare_results([(scope, before[scope], after[scope]) for scope in before if scope in after])


def compare_results(pairs: Sequence[tuple[str, Result, Result]]) -> Comparison:
    sides: dict[tuple[str, str], tuple[Average, Average]] = defaultdict(lambda: (Average(), Average()))

    def add(scope: str, metrics: Sequence[str], before: Result, after: Result) -> None:
        for metric in metrics:
            for average, result in zip(sides[scope, metric], (before, after), strict=True):
                average.add(result.paired(metric))

    for scope, before, after in pairs:
        seats = before.seats if before.players == after.players else []
        add("", [*HEADLINES, *seats, *(bot for bot in before.bots if bot in after.bots)], before, after)
        if len(pairs) > 1:
            add(scope, HEADLINES, before, after)
        if len(before.spirits) > 1:
            later = {spirit.id: part for spirit, part in after.by_spirit()}
            for spirit, part in before.by_spirit():
                if spirit.id in later:
                    add(spirit.name, HEADLINES, part, later[spirit.id])
    confidence = jointly(len(sides))

    def change(scope: str, metric: str, before: Paired, after: Paired) -> Change:
        return Change(
            scope,
            metric,
            level(before, metric),
            level(after, metric),
            difference(before, after, metric, confidence),
        )

    return Comparison(
        [change(*key, before.paired(), after.paired()) for key, (before, after) in sides.items()],
        (sum(pair[1].games for pair in pairs), sum(pair[2].games for pair in pairs)),
        all(before.scenario.seed == after.scenario.seed for _scope, before, after in pairs),
    )


def verdict(comparison: Comparison) -> list[str]:
    """What changed in plain words, or how large a change could have gone unseen."""
    ranked = sorted(
        comparison.clear, key=lambda c: (bool(c.scope), -abs(c.difference.value) / c.difference.half_width)
    )
    lines = [_sentence(change) for change in ranked[:_TOLD]]
    if len(ranked) > _TOLD:
        lines.append(_("… and {n} more.", n=len(ranked) - _TOLD))
    if lines:
        return lines
    reach = {c.metric: max(-c.difference.low, c.difference.high) for c in comparison.overall}
    if not math.isfinite(reach["turns"]):
        return [_("There are too few games to tell.")]
    return [
        _(
            "No difference shows. One could still be there, "
            "of up to {rate} in how games end and {turns} turns in length.",
            rate=figure(max(reach[metric] for metric in HEADLINES if metric != "turns"), "pt"),
            turns=figure(reach["turns"], "2"),
        )
    ]


def _sentence(change: Change) -> str:
    name = measure_name(change.metric)
    values = {
        "name": f"{name} ({change.scope})" if change.scope else name,
        "before": figure(change.before.value, unit_of(change.metric)),
        "after": figure(change.after.value, unit_of(change.metric)),
        "change": with_interval(change.difference, change_unit(change.metric)),
    }
    if change.difference.value > 0:
        return _("{name}: up from {before} to {after}, a change of {change}.", **values)
    return _("{name}: down from {before} to {after}, a change of {change}.", **values)


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    """What `compare --json` prints."""
    scopes: dict[str, dict[str, Any]] = defaultdict(dict)
    for c in comparison.changes:
        described = {"base": c.before.value, "changed": c.after.value, "clear": bool(c.difference.side())}
        scopes[c.scope][c.metric] = c.difference.as_data() | described
    return {
        "differences": scopes.pop(""),
        "breakdown": dict(scopes),
        "any_difference": bool(comparison.clear),
        "games": {"base": comparison.games[0], "changed": comparison.games[1]},
        "same_deals": comparison.same_deals,
        "verdict": verdict(comparison),
    }
