"""What a designer can do to the draft. Each takes the versions as they are, and gives the next draft."""

import uuid
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from experiments.cardtext.plain_form import plays_alike
from experiments.decks.editing import (
    COPIES,
    NAME,
    PLAYS_AS,
    ROWS,
    TEXT,
    TYPE,
    Cells,
    Fault,
    card_alone,
    cells_of,
    key_in,
    renamed,
)
from experiments.scenario import DeckFile
from experiments.scenario.seating import is_about_bots
from experiments.web.workshop.card_settings import Owner, carried, owners
from experiments.web.workshop.draft import Change, Draft
from experiments.web.workshop.laid_cards import cards_of, edited, lay_cards
from experiments.web.workshop.laid_settings import parsed, with_settings
from experiments.web.workshop.versions import Versions
from sim.cards.model import Card

NEW = "new"  # stands for the key of a card that is being written
_RULE = (TEXT, PLAYS_AS, ROWS)


def setting(versions: Versions, settings: Mapping[str, Any]) -> Draft:
    scenario, changes = versions.changed, dict(versions.draft.settings)
    if "bots" in settings:  # the shares of one table mean nothing at another
        scenario = with_settings(scenario, {"bots": settings["bots"]}, versions.folder)
        changes = {
            k: c for k, c in changes.items() if not k.startswith("bot.") or k in scenario.roster.defaults
        }
    for given in settings.items():
        key, value = parsed(scenario, *given, versions.folder)
        changes[key] = Change(value)
    return replace(versions.draft, settings=changes)


def keeping_table(versions: Versions, table: Mapping[str, Any] | None = None) -> Draft:
    """This table, or the one that is being tried, will play every version."""
    table = table or {"bots": versions.changed.roster.typed} | versions.of_bots
    others = {key: change for key, change in versions.draft.settings.items() if not is_about_bots(key)}
    return replace(versions.draft, settings=others, table=dict(table))


def _as_edit(versions: Versions, key: str, typed: Cells) -> tuple[str, Cells]:
    """A card may name itself. `key` is the draft's or the spreadsheet's, and the edit's is as played."""
    now, cards = versions.card_keys.get(key, NEW), cards_of(versions.as_file)
    renames = [(cells_of(cards[now]), typed)] if now in cards else []
    return now, renamed(typed, renames, map(cells_of, cards.values()))


def card_read(versions: Versions, key: str, typed: Cells) -> tuple[Card, list[Fault]]:
    return card_alone(versions.as_file.deck, *_as_edit(versions, key, typed), versions.names.starting_hp)


def card_tried(versions: Versions, key: str, typed: Cells) -> DeckFile:
    """The changed version, with these cells for a card."""
    return edited(versions.as_file, dict([_as_edit(versions, key, typed)]))


def card_played(versions: Versions, key: str) -> Card | None:
    return cards_of(versions.as_file).get(versions.card_keys.get(key, NEW))


def keeping_rows(was: Card, card: Card) -> Card:
    """A card keeps its rows under a text that says the same."""
    is_same = card.from_text and not was.from_text and was.type is card.type and plays_alike(was, card)
    return replace(card, clauses=was.clauses, from_text=False, stand_in=was.stand_in) if is_same else card


def writing_card(versions: Versions, key: str, typed: Cells) -> Draft:
    card = cards_of(card_tried(versions, key, typed))[key_in(typed)]
    if was := card_played(versions, key):
        card = keeping_rows(was, card)
    elif key not in versions.draft.cards:
        key = new_key()
    settings, change = card_changes(versions, key, cells_of(card))
    return _with_card(replace(versions, draft=replace(versions.draft, settings=settings)), key, change)


def new_key() -> str:
    return f"{NEW}.{uuid.uuid4().hex[:8]}"


def card_changes(versions: Versions, key: str, cells: Cells) -> tuple[dict[str, Change], Change]:
    """The draft's settings, and the card's change, which holds only the cells that differ."""
    draft = versions.draft
    if key not in versions.card_keys:
        return draft.settings, Change(cells)
    now, cards = versions.card_keys[key], cards_of(versions.as_file)
    shown = renamed(cells_of(cards[now]), [(cells_of(cards[now]), cells)], map(cells_of, cards.values()))
    differing = {c: cell for c, cell in cells.items() if cell != shown.get(c) or cells[TYPE] != shown[TYPE]}
    own = {k: owner for k, owner in owners(versions.changed.file.deck).items() if owner.card == now}
    if is_reruled := not differing.keys().isdisjoint(_RULE):  # its numbers are then those of these cells
        differing |= {column: cells[column] for column in _RULE}
    settings = {
        k: change
        for k, change in draft.settings.items()
        if not (k in own and (TYPE in differing or (is_reruled and own[k].is_in_rows)))
    }
    if COPIES in differing and TYPE not in differing:  # as if its slider was moved, where it has one
        settings |= {k: Change(int(differing.pop(COPIES))) for k, owner in own.items() if owner.is_count}
    earlier = draft.cards[key].value if key in draft.cards and ("cards", key) not in versions.aside else {}
    return settings, Change(earlier | differing)


def removing_card(versions: Versions, key: str) -> Draft:
    if key in versions.card_keys:
        edited(versions.as_file, {versions.card_keys[key]: None})  # refuses a card that another names
    if key not in cards_of(versions.start.file):
        return taking_back(versions, "cards", key)
    versions = versions.having(_with_card(versions, key, None))  # its settings wait under its own name
    return _with_card(versions, key, Change(None))


def taking_back(versions: Versions, field: str, key: str) -> Draft:
    draft = versions.draft
    if field == "cards" and key in draft.cards:
        now, cells = versions.card_keys.get(key), draft.cards[key].value or {}
        about = owners(versions.changed.file.deck)
        was, card = cards_of(versions.start.file).get(key), cards_of(versions.changed.file).get(now or "")
        is_reruled = cells.keys() & _RULE and not (was and card and was.clauses == card.clauses)

        def goes_too(owner: Owner | None) -> bool:
            is_played = owner and owner.card == now and (field, key) not in versions.aside
            return bool(owner and is_played and (TYPE in cells or (is_reruled and owner.is_in_rows)))

        settings = {k: change for k, change in draft.settings.items() if not goes_too(about.get(k))}
        return _with_card(replace(versions, draft=replace(draft, settings=settings)), key, None)
    if field == "settings":
        gone = is_about_bots if key == "bots" else key.__eq__
        return replace(draft, settings={k: change for k, change in draft.settings.items() if not gone(k)})
    if field == "all":
        return replace(draft, settings={}, cards={})
    return replace(draft, **{field: getattr(Draft(), field)}) if field in ("table", "keep_size") else draft


def insisting(versions: Versions, field: str, key: str) -> Draft:
    """Has a change played that was set aside."""
    draft, aside = versions.draft, versions.aside.get((field, key))
    if not aside or not aside.can_insist:
        return draft
    if field == "cards":
        return _with_card(versions, key, Change(draft.cards[key].value))
    return setting(versions, {key: draft.settings[key].value, **aside.settings})


def _with_card(versions: Versions, key: str, change: Change | None) -> Draft:
    """If that renames the card, its settings and the other changed cards follow."""
    file, now, cards = versions.start.file, versions.card_keys.get(key), cards_of(versions.changed.file)
    changes = {other: kept for other, kept in versions.draft.cards.items() if other != key}
    if now:
        saved, old = cards_of(file).get(key), cells_of(cards[now])
        new = (cells_of(saved) if saved else old) | ((change and change.value) or {})
        for other, kept in changes.items():
            if kept.value and new[NAME] != old[NAME]:
                changes[other] = replace(
                    kept, value=renamed(kept.value, [(old, new)], map(cells_of, cards.values()))
                )
    changes |= {key: change} if change else {}
    laid = lay_cards(file, changes)
    keys = {was: laid.keys[origin] for origin, was in versions.card_keys.items() if origin in laid.keys}
    settings = carried(versions.draft.settings, versions.changed.file.deck, laid.file.deck, keys)
    return replace(versions.draft, cards=changes, settings=settings)
