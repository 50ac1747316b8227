"""How does the game change over these settings?"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from experiments.decks.typed_settings import is_several
from experiments.judging import Goal
from experiments.language import _, plural, say
from experiments.language.names import settings_in_words
from experiments.language.typed import VALUES
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.running.specs import SweepSpec
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.axes import MAX_CELLS, Axis, is_count, label_of, parse_axes, with_players
from experiments.scenario.counts import group_of
from experiments.scenario.values import value_in
from experiments.studies.hunting import try_without_hunting
from experiments.studies.opinions import OWN_SHARE
from experiments.studies.request import Request, warned_of
from experiments.studies.sweep.choice import choose, games_aside
from experiments.studies.sweep.designs import DESIGNS, points
from experiments.studies.sweep.effects import CHANGED
from experiments.studies.sweep.study_file import StudyFile, read_study
from sim.keys import COUNTED
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number

USUAL_GAMES = 20_000
USUAL_SAMPLES = 100
_NAMED = 20  # cells left out that are named one by one


@contextmanager
def sweeping(
    request: Request,
    progress: Progress,
    vary: Mapping[str, Any],
    design: str | None = None,
    samples: int | str | None = None,
    study: str | None = None,
    targets: Sequence[str] = (),
) -> Iterator[Run]:
    """`study` names a file of options, which all else that is given overrides."""
    file = read_study(study) if study else StudyFile()
    if is_several(request.players):
        request, vary = replace(request, players=None), with_players(vary, request.players)
    given = [name for name, value in vars(request).items() if value is not None and value is not False]
    request = replace(request, **file.options_besides(given)).aiming_at(targets or file.targets)
    effort, base = request.effort(), request.scenario(progress, file.settings)
    samples = file.samples if samples is None and not design else samples
    design = design or file.design or ("grid" if samples is None else "sample")
    cells, spec = _plan(base, file.vary_with(base, vary, request.changes), design, samples, progress)
    spec.targets = Goal.parse(targets or file.targets, [cells[0].scenario, cells[-1].scenario]).texts
    with opened(base, spec, cells, effort, progress) as session:
        session.play(cells, USUAL_GAMES, OWN_SHARE, partial(games_aside, session.run))
        choose(session)
        try_without_hunting(session)
        yield session.finish()


def _plan(
    base: Scenario, vary: Mapping[str, Any], design: str, samples: Any, progress: Progress
) -> tuple[list[Cell], SweepSpec]:
    design = VALUES.parse(Option("design"), design, DESIGNS)
    if samples is not None and design != "sample":
        raise InputError(at(Option("samples"), Message("this goes with {@design} sample only.")))
    if not vary:
        raise InputError(Message("Say what to vary, as in {@vary} spirit_hp=9..15, or give a {@study}."))
    axes = parse_axes(base, vary)
    keys = [axis.key for axis in axes]
    _refuse_masked(base, keys)
    _refuse_other_tables(base, axes)
    for file in (file for axis in axes if axis.key == "deck" for file in axis.values):
        warned_of(replace(base, file=file), progress)
    samples = whole_number(Option("samples"), USUAL_SAMPLES if samples is None else samples, 1, MAX_CELLS)
    cells: dict[tuple[Any, ...], Cell] = {}
    left_out = []
    for point in points(base, axes, design, samples):
        scenario = base.having(point)
        if problems := scenario.problems():
            labels = {key: label_of(value) for key, value in point.items()}
            left_out.append(at(settings_in_words(labels, scenario.file.deck), problems[0]))
            continue
        unvaried = (
            base.having({key: point[key] for key in CASE_KEYS if key in point}) if design == "each" else base
        )
        labels = {key: label_of(point[key]) if key in point else value_in(unvaried, key) for key in keys}
        if (place := tuple(labels.values())) not in cells:
            if design == "each":  # one change may move other values: `keep_size`, or another deck
                labels |= {key: value_in(scenario, key) for key in keys if key not in point}
                labels[CHANGED] = next((key for key in point if key not in CASE_KEYS), "")
            cells[place] = Cell(labels, scenario)
    _report_left_out(left_out, len(cells), progress)
    return list(cells.values()), SweepSpec(question=keys, design=design, left_out=len(left_out))


def _refuse_masked(base: Scenario, keys: list[str]) -> None:
    """A flat curve from a setting that cannot act would pass for a finding."""
    given = {key for key in keys if key == "spirit_hp"} | {
        key for key, v in base.settings.items() if v not in ("all", None)
    }
    for key in keys:
        mask = group_of(key) if is_count(key) else ""
        mask = "spirit_hp" if key.startswith(("spirit_hp.", "spirit_hp_")) else mask
        if mask in given:
            raise InputError(
                at(key, Message("varying this changes nothing while {other} is set.", other=mask))
            )


def _refuse_other_tables(base: Scenario, axes: list[Axis]) -> None:
    varied = {axis.key: axis.values for axis in axes}
    if "deck" in varied:  # each may have its own player count
        return
    for key in varied:
        players = key.rpartition(".")[2]
        if key.startswith("spirit_hp.") and int(players) not in varied.get("players", [base.variant.players]):
            problem = Message("varying this changes nothing without {@players} {players}.", players=players)
            raise InputError(at(key, problem))
    if any(group_of(key) in COUNTED for key in varied):  # they may bring a card out of the box
        return
    cases = [base.having(case) for case in points(base, [a for a in axes if a.key in CASE_KEYS], "grid", 0)]
    for key, values in varied.items():
        if group_of(key) in ("card", "spirit_hp", "spirit_hp_offset") and len(values) > 1:
            ends = [[case.having({key: value}).match.key for case in cases] for value in values[:2]]
            if ends[0] == ends[1]:
                problem = Message(
                    "varying this changes nothing: it is overridden, or its card is not played."
                )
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
