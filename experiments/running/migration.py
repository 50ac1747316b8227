"""Runs of formats 1 and 2, as today's. Nothing else knows that there were such formats.

They are converted as they are read, and their file is never changed: other rules played their games, so
none can be added.
"""

import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from experiments.judging import Advice, Goal, Version
from experiments.judging.cases import cases_in
from experiments.judging.goal import DEFAULT_TARGETS
from experiments.running.run import Run
from experiments.scenario import Scenario
from experiments.stats.measures import OUTCOMES
from sim.limits import GROUPS
from sim.measures import declared
from sim.state.codes import Cut
from sim.tally import Tally, read_arrays, subjects_of

# Measures were stored by number: the first in `measures`, as totals, and the last in `groups`.
_TOTALS = (
    *("decisions", "cut", "found_on", "sits_out", "prime_changes", "prime_moved", "first_holder_wins"),
    *("leader_wins", "final_blow_denied", "final_blow_loses"),
    *("start_corner", "start_edge", "start_centre", "start_station"),
)
_BY_ACTION = ("played.", "useful.", "unplayed.")
_COLUMNS = {name: [1 + n] if n < 4 else [] for n, name in enumerate(OUTCOMES)}
_COLUMNS |= {"no_winner": [3, 4], "fair_share": [1, 2], "spirit_killed": [5], "turns": [6], "seat_": [7]}
_FIRST_BOT = 15
# By kind of fault, what now comes before the rest of its key.
_FAULT_MEASURES = {
    "no_winner": "no_winner",
    "spirit_survives": "spirit_killed",
    "long_wait": "sits_out",
    "no_chase": "prime_moved",
    "runaway_leader": "leader_wins",
    "thankless_final_blow": "final_blow_loses",
    "uneven_spirits": "escape ",
    "dominant_style": "bot_lone ",
    "unfair_place": "place_",
    "idle_action": "useful.",
    "rotting_action": "unplayed.",
    **dict.fromkeys(("too_long", "too_short"), "turns"),
    **dict.fromkeys(("rarely_fires", "never_fires"), "acts."),
    **dict.fromkeys(("dominant_character", "weak_character"), "character_"),
}


def migrated(run: Run, old: dict[str, Any], stored: Callable[[str, int | None], bytes | None]) -> Run:
    """`run` has its cells and an empty spec. `old` is the spec that was stored."""
    scenarios = {cell.key: cell.scenario for cell in (*run.cells, *run.aside)}

    def tally_of(key: str, within: int | None) -> Tally | None:
        return _tally(found, scenarios[key]) if (found := stored(key, within)) else None

    run = replace(run, tally_of=tally_of)
    old = old | {"question": old.get("about", []), "cases": cases_in(cell.scenario for cell in run.cells)}
    old |= {"sweep": _sweep, "compare": _compare, "tune": _tune, "audit": _audit}.get(run.kind, _same)(
        old, run
    )
    run.spec = replace(run.spec, **{name: value for name, value in old.items() if name in vars(run.spec)})
    return run


def _same(old: dict[str, Any], run: Run) -> dict[str, Any]:
    return {}


def _sweep(old: dict[str, Any], run: Run) -> dict[str, Any]:
    """Format 1 chose no values."""
    choice = old.get("choice")
    return choice | {"chosen": choice["cells"]} if choice else {}


def _compare(old: dict[str, Any], run: Run) -> dict[str, Any]:
    return {"withheld": Advice.OTHER_VERSIONS} if old.get("other_versions") else {}


def _tune(old: dict[str, Any], run: Run) -> dict[str, Any]:
    """The finalists were also played with one other table of bots, which becomes a second opinion."""
    for cell in run.cells:
        if cell.labels["second"]:
            cell.labels |= {"version": str(cell.labels.pop("finalist")), "table": cell.scenario.roster.typed}
    numbers = list(range(len(old["finalists"])))
    eligible = numbers[old.get("today_is_barred", 0) :]
    if "today" in old and run.finished:  # format 1, which proposed the one that moved the fewest PV and cards
        eligible = [min(numbers, key=lambda number: _rank_in_format_1(old, run, number))]
    return {
        "targets": old["about"],
        "options": None if old.get("cut_short") else old.get("asked"),
        "eligible": eligible,
        "mends_outlier": [number for number, mends in enumerate(old.get("mends_outlier", ())) if mends],
        "out_of_time": old.get("cut_short", False),
    }


def _rank_in_format_1(old: dict[str, Any], run: Run, number: int) -> tuple[float, ...]:
    moved = {key: abs(value - old["today"][key]) for key, value in old["finalists"][number].items()}
    hp = sum(n for key, n in moved.items() if key.startswith("spirit_hp"))
    cards, counts = (sum(moved.values()) - hp) // 2, len({case.players for case in old["cases"]})
    miss = Version(run.labelled(finalist=number), Goal.parse(old["about"])).miss()
    return (1, miss * counts + 0.001 * (hp + cards * counts)) if miss else (0, hp + cards)


def _audit(old: dict[str, Any], run: Run) -> dict[str, Any]:
    """Format 1 took an Effet out to measure it, and its remedies had no bounds: its advice is withheld."""
    labels, intent = [cell.labels for cell in run.cells], old["intent"]
    fresh = [label for label in labels if label["stage"] == "fresh" and "&" not in label["version"]]
    hps = (label for label in fresh if label["version"].startswith("spirit_hp="))
    tables = (label["stage"].removeprefix("bots=") for label in labels if label["stage"].startswith("bots="))
    remedies = {_fault_key(key, run): remedy for key, remedy in old.get("remedies", {}).items()}
    if "format" not in old:
        edits = (label["version"] for label in fresh)
        remedies = {
            edit: edit for edit in edits if edit.startswith(("spirit_hp=", "actions.", "effects.", "rules."))
        }
    return {
        "targets": [*DEFAULT_TARGETS[:2], f"turns={intent['shortest']}..{intent['longest']}"],
        "minutes_per_turn": intent["minutes_per_turn"],
        "tables": [table for table in dict.fromkeys(tables) if table != "search"],
        "table_games": old.get("test_games", 0),
        "hp": {f"{hp['spirit']} {hp['players']}": int(hp["version"].partition("=")[2]) for hp in hps},
        "remedies": remedies,
        "withheld": "" if "format" in old else Advice.PLAY_AGAIN,
    }


def _fault_key(key: str, run: Run) -> str:
    """A fault is now known by its kind, then its measure."""
    kind, *rest = key.split(" ")
    if kind.endswith("_action"):
        rest = [run.base.file.deck.action_ids[int(rest[0])]]
    if kind.endswith("_effect"):
        return " ".join([kind, rest[-2], *rest[:-2], rest[-1]])
    return f"{kind} {_FAULT_MEASURES.get(kind, '')}{' '.join(rest[kind.endswith('_fires') :])}"


def _tally(stored: bytes, scenario: Scenario) -> Tally:
    """What was not kept by group goes in the first, so that its differences are taken as unpaired."""
    old = {name: array.astype(np.int64) for name, array in read_arrays(zlib.decompress(stored)).items()}
    kinds = 24 if "card_picks" in old else 8  # format 1 had no picks, and room for fewer Actions
    bots, pact = len(scenario.roster.labels), bool(scenario.variant["pact"])
    subjects = subjects_of(scenario.variant, scenario.roster.labels)
    spirits, games = len(old["groups"]), old["groups"][..., 0]
    groups = np.zeros((spirits, len(subjects), 2, GROUPS), np.int64)
    squares, examples = np.zeros((spirits, len(subjects), 3), np.int64), np.zeros_like(groups[..., 0, 0])
    first_rows = {name: row for row, name in enumerate(_TOTALS)}
    first_rows |= {name: len(_TOTALS) + n * kinds for n, name in enumerate((*_BY_ACTION, "bot_"))}
    for row, (name, number) in enumerate(subjects.items()):
        family = declared(name)[0].name
        family, number = ("bot_", bots) if family == "pact" and pact else (family, number)
        sums = _totals(old, first_rows, family, number)
        if sums is not None:
            groups[:, row, :, 0], squares[:, row] = sums[:, :2], sums[:, 2:]
        if family == "bot_":
            groups[:, row] = old["groups"][..., _FIRST_BOT + 2 * number :][..., :2].transpose(0, 2, 1)
        elif family in _COLUMNS:
            x = old["groups"][..., [column + number for column in _COLUMNS[family]]].sum(axis=2)
            y = scenario.variant.players if family == "fair_share" else 1
            xx = old["lengths"] @ np.arange(old["lengths"].shape[1]) ** 2 if name == "turns" else x.sum(1)
            groups[:, row, 0], groups[:, row, 1] = x, y * games
            squares[:, row] = np.column_stack([xx, y * y * games.sum(1), y * x.sum(1)])
        if family == "character_" or (
            family == "acts." and name.replace(family, "character_") not in subjects
        ):
            examples[:, row] = old["card_examples"][:, number]
        elif name in OUTCOMES[:4]:
            examples[:, row] = old["examples"][:, OUTCOMES.index(name)]
    cuts = np.zeros((*old["card_seen"].shape, len(Cut)), np.int64)
    return Tally(tuple(subjects), groups, squares, examples, old["lengths"], cuts)


def _totals(
    old: dict[str, np.ndarray], first_rows: dict[str, int], family: str, number: int
) -> np.ndarray | None:
    """Σx, Σy, Σx², Σy² and Σxy, for each Esprit."""
    if family in first_rows:
        return old["measures"][:, first_rows[family] + number]
    if family == "acts.":
        fired, seen = old["card_fired"][:, number], old["card_seen"][:, number]
        return np.column_stack([fired, seen, fired, seen, fired])
    array = {"character_": "card_wins", "place_": "card_wins", "picked_": "card_picks"}.get(family, "")
    return old[array][:, number] if array in old else None
