"""Whether a command may go on with the run that a folder already holds."""

from pathlib import Path

from experiments.running.run import Run
from experiments.scenario import Scenario
from sim.problems import InputError, Message, at


def check_resumes(stored: Run, asked: Run, folder: Path) -> None:
    """More games or other cells may join a run. Anything else would mix two studies, or erase one."""
    if difference := _difference(stored, asked):
        problem = Message(
            "this folder holds results of {difference}. They are left as they are: choose another {@out}.",
            difference=difference,
        )
        raise InputError(at(folder, problem))


def cells_dropped(stored: Run, asked: Run) -> int:
    """How many cells of a sweep are no longer asked for. Other commands choose their own cells."""
    keys = {cell.key for cell in asked.cells}
    return sum(cell.key not in keys for cell in stored.cells) if asked.kind == "sweep" else 0


def _difference(stored: Run, asked: Run) -> Message | None:
    old, new = stored.base, asked.base
    if stored.kind != asked.kind:
        return Message("another command, {command}", command=stored.kind)
    if not stored.plays_as_today:
        return Message("another version of the rules or the bots")
    old_files, new_files = _files(stored), _files(asked)
    changed = {key[0] for key in old_files.keys() & new_files if old_files[key] != new_files[key]}
    if old.file.deck.fingerprint != new.file.deck.fingerprint or "deck" in changed:
        return Message("a different deck")
    if old.roster.fingerprint != new.roster.fingerprint or "bots" in changed:
        return Message("different bots, or a plug-in that has since changed")
    if old.seed != new.seed:
        return Message("another seed, {seed}", seed=str(old.seed))
    before, after = _settings(old), _settings(new)
    if keys := [key for key in sorted(before | after) if before.get(key) != after.get(key)]:
        return Message("other settings ({keys})", keys=keys)
    if lost := [name for name in stored.spec.question if name not in asked.spec.question]:
        return Message("another question ({keys})", keys=lost)
    return None


def _settings(scenario: Scenario) -> dict[str, object]:
    return {**scenario.file.settings, **scenario.options, "keep_size": scenario.keep_size}


def _files(run: Run) -> dict[tuple[str, str], object]:
    """What stood behind each name of a deck or of bots."""
    files: dict[tuple[str, str], object] = {}
    for cell in run.cells:
        file, roster = cell.scenario.file, cell.scenario.roster
        files["deck", file.path] = (file.deck.fingerprint, file.settings)
        files["bots", roster.typed] = roster.fingerprint
    return files
