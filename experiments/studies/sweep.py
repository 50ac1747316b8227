"""How does the game change over these settings?"""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from experiments.caveats import all_settings
from experiments.counts import counts_of, group_of
from experiments.language import _, plural, say
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.scenario import Scenario
from experiments.stats.result import HEADLINES, Result
from experiments.studies.axes import CASE_KEYS, MAX_CELLS, Axis, is_count, label_of, parse_axes
from experiments.studies.contrasts import CHANGED
from experiments.studies.designs import DESIGNS, points
from experiments.wording import settings_text
from sim.counting import Measure
from sim.problems import InputError, Message, at, unknown_word
from sim.settings import SETTINGS, spell, whole_number

USUAL_GAMES = 20_000
USUAL_SAMPLES = 100
_NAMED = 20  # cells left out that are named one by one


@dataclass(frozen=True)
class Sweep:
    base: Scenario
    vary: Mapping[str, Any]
    design: str | None = None
    samples: int | str | None = None


@contextmanager
def sweeping(sweep: Sweep, effort: Effort, progress: Progress) -> Iterator[Run]:
    cells, spec = _plan(sweep, progress)
    with opened("sweep", sweep.base, spec, cells, effort, progress) as session:
        spec["games"] = session.play(cells, USUAL_GAMES)
        yield session.finish()


def _plan(sweep: Sweep, progress: Progress) -> tuple[list[Cell], dict[str, Any]]:
    base, design = sweep.base, sweep.design or ("grid" if sweep.samples is None else "sample")
    if design not in DESIGNS:
        raise InputError(at("--design", unknown_word(design, DESIGNS)))
    if sweep.samples is not None and design != "sample":
        raise InputError(at("--samples", Message("this goes with --design sample only.")))
    if not sweep.vary:
        raise InputError(Message("Say what to vary, as in --vary spirit_hp=9..15, or give a --study."))
    axes = parse_axes(base, sweep.vary)
    keys = [axis.key for axis in axes]
    _refuse_masked(base, keys)
    _refuse_other_tables(base, axes)
    for file in (file for axis in axes if axis.key == "deck" for file in axis.values):
        for warning in file.warnings:
            progress.warn(_("{place}: {problem}", place=file.name, problem=warning))
    samples = whole_number(
        "--samples", USUAL_SAMPLES if sweep.samples is None else sweep.samples, 1, MAX_CELLS
    )
    cells: dict[tuple[Any, ...], Cell] = {}
    left_out = []
    for point in points(base, axes, design, samples):
        scenario = base.having(point)
        if problems := scenario.problems():
            left_out.append(
                at(settings_text({key: label_of(value) for key, value in point.items()}), problems[0])
            )
            continue
        unvaried = (
            base.having({key: point[key] for key in CASE_KEYS if key in point}) if design == "each" else base
        )
        labels = {key: label_of(point[key]) if key in point else value_in(unvaried, key) for key in keys}
        if (place := tuple(labels.values())) not in cells:
            if design == "each":  # one change may move other values: --keep-size, or another deck
                labels |= {key: value_in(scenario, key) for key in keys if key not in point}
                labels[CHANGED] = next((key for key in point if key not in CASE_KEYS), "")
            cells[place] = Cell(labels, scenario)
    _report_left_out(left_out, len(cells), progress)
    spec = {"about": keys, "design": design, "left_out": len(left_out)}
    return list(cells.values()), spec


def _refuse_masked(base: Scenario, keys: list[str]) -> None:
    """A flat curve from a setting that cannot act would pass for a finding."""
    given = {key for key in keys if key == "spirit_hp"} | {
        key for key, v in base.settings.items() if v not in ("all", None)
    }
    for key in keys:
        mask = (
            "spirit_hp"
            if key.startswith(("spirit_hp.", "spirit_hp_"))
            else group_of(key)
            if is_count(key)
            else ""
        )
        if mask in given:
            raise InputError(
                at(key, Message("varying this changes nothing while {other} is set.", other=mask))
            )


def _refuse_other_tables(base: Scenario, axes: list[Axis]) -> None:
    varied = {axis.key: axis.values for axis in axes}
    if "deck" in varied:  # each may have its own player count
        return
    for key in varied:
        group, _dot, players = key.partition(".")
        if (
            group == "spirit_hp"
            and players
            and int(players) not in varied.get("players", [base.variant.players])
        ):
            problem = Message("varying this changes nothing without --players {players}.", players=players)
            raise InputError(at(key, problem))


def _report_left_out(left_out: list[Message], kept: int, progress: Progress) -> None:
    if not kept:
        raise InputError(Message("No cell can be dealt."), *left_out[:_NAMED])
    if left_out:
        progress.warn(
            plural(
                "{n} cell cannot be dealt and is left out:",
                "{n} cells cannot be dealt and are left out:",
                len(left_out),
            )
        )
        for message in left_out[:_NAMED]:
            progress.warn(say(message))
        if len(left_out) > _NAMED:
            progress.warn(_("… and {n} more.", n=len(left_out) - _NAMED))


def value_in(scenario: Scenario, key: str) -> Any:
    """What a setting is worth in a scenario that does not vary it."""
    if key in ("seed", "deck", "bots"):
        return label_of({"seed": scenario.seed, "deck": scenario.file, "bots": scenario.roster}[key])
    settings = scenario.settings
    if key in SETTINGS:
        return scenario.variant.spirit_hp if key == "spirit_hp" else settings.get(key, SETTINGS[key].default)
    if is_count(key):
        return counts_of(scenario.file.deck, settings, group_of(key))[key]
    return all_settings(scenario)[key]


def cell_row(cell: Cell, result: Result) -> dict[str, Any]:
    """One line of cells.csv."""
    row = {key: spell(value) if isinstance(value, bool) else value for key, value in cell.labels.items()}
    row["games"] = result.games
    for metric in ("turns", *HEADLINES[:-1], *result.seats, *result.bots):
        estimate = result.estimate(metric)
        row |= {metric: estimate.value, f"{metric}_low": estimate.low, f"{metric}_high": estimate.high}
    row["games_cut_short"] = result.total(Measure.CUT)
    scenario = cell.scenario
    if scenario.keep_size:
        given = {**scenario.file.settings, **scenario.options}
        row["rebalanced"] = settings_text({k: v for k, v in scenario.settings.items() if given.get(k) != v})
    return row


def sweep_data(run: Run, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """What `sweep --json` prints."""
    cells = [{key: None if value == math.inf else value for key, value in row.items()} for row in rows]
    return {"varied": run.spec["about"], "left_out": run.spec["left_out"], "cells": cells}
