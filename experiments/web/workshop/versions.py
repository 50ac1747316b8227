"""The two versions that the page shows: the spreadsheet as it is saved, and the draft laid over it."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from experiments.decks.editing import with_cards
from experiments.decks.write import deck_bytes, write_deck
from experiments.scenario import CASE_KEYS, DeckFile, Scenario
from experiments.scenario.printing import as_printed
from experiments.studies.side_by_side import Case, cases_of_both
from experiments.web.workshop.draft import Draft
from experiments.web.workshop.folder import Folder, write
from sim.problems import InputError, Message, at

# Keys that name a file, or that the page chooses by other means.
_NOT_SETTINGS = ("deck", "bots", "seed", *CASE_KEYS)


@dataclass(frozen=True)
class Versions:
    start: Scenario
    changed: Scenario
    set_aside: list[Message]  # edits that do not fit the spreadsheet as it is now

    @cached_property
    def cases(self) -> list[Case]:
        return cases_of_both(self.start, self.changed)

    def write(self, path: Path) -> list[Message]:
        """The changed version, as a workbook. Says what that could not hold."""
        saved, left_out = self.changed, []
        if any(entrant.file for entrant in saved.roster.listed):
            others = dict.fromkeys(entrant.typed for entrant in saved.roster.listed if not entrant.file)
            saved = saved.with_bots([*others] or saved.file.bots)
            left_out.append(
                Message("A workbook cannot hold a trained bot, so its table is saved without it.")
            )
        write_deck(path, *as_printed(saved))
        return left_out


def versions_of(file: DeckFile, draft: Draft, folder: Folder) -> Versions:
    start, set_aside = Scenario.build(file, seed=draft.seed), list[Message]()
    changed = replace(start, keep_size=draft.keep_size)
    for part in ("cards", "bots", *draft.settings):
        try:
            changed = _with_part(changed, part, draft, folder)
        except InputError as error:
            set_aside += error.messages
    if draft.same_bots:
        bot_settings = {key: value for key, value in changed.options.items() if key.startswith("bot.")}
        start = start.having({"bots": changed.roster, **bot_settings})
    return Versions(start, changed, set_aside)


def _with_part(scenario: Scenario, part: str, draft: Draft, folder: Folder) -> Scenario:
    if part == "cards":
        return replace(scenario, file=_edited(scenario.file, json.dumps(draft.cards), folder))
    if part == "bots":
        return scenario.with_bots(safe_bots(draft.bots, folder)) if draft.bots else scenario
    return scenario.having(parsed(scenario, {part: draft.settings[part]}))


def parsed(scenario: Scenario, settings: dict[str, Any]) -> dict[str, Any]:
    """Settings from the page, in their usual spelling. None of them can name a file."""
    keys = {scenario.key_of(key, given): given for key, given in settings.items()}
    for key in keys.keys() & _NOT_SETTINGS:
        raise InputError(at(key, Message("this is not a setting of the page.")))
    return {key: scenario.parse(key, given) for key, given in keys.items()}


def safe_bots(bots: str, folder: Folder) -> str:
    """Our own bots, and those trained in this folder, which are only numbers. A plug-in is code."""
    for word in bots.split(","):
        if re.search(r"[.:/\\]", word) and word not in folder.trained_bots():
            raise InputError(at(word[:80], Message("this is not a trained bot of the working folder.")))
    return bots


@lru_cache(maxsize=8)
def _edited(file: DeckFile, cards: str, folder: Folder) -> DeckFile:
    """It is also written out, so that a printed command can name it."""
    if not (edits := json.loads(cards)):
        return file
    loaded = with_cards(file.deck, file.settings, edits)
    content = deck_bytes(Path("draft.csv"), loaded.deck, loaded.settings)
    path = folder.own(f"drafts/{stem_of(file)}-{hashlib.sha256(content).hexdigest()[:8]}.csv")
    write(path, content)
    return DeckFile(loaded.deck, loaded.settings, folder.name_of(path), loaded.warnings)


def stem_of(file: DeckFile) -> str:
    """Without the date that a saved version ends in."""
    return re.sub(r"-\d{4}-\d\d-\d\d(-\d+)?$", "", Path(file.name).stem)[:60] or "balloon"
