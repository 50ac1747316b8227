"""Decks stored in results of format 1, whose clauses had one word to a cell, as today's data."""

from typing import Any

_ACTIONS = ("EXORCISM", "SHOT", "ROULETTE", "DODGE", "BANDAGE", "EXTRACTION", "RITUAL", "RESUPPLY")
_TRUTHS = ("PRIME", "REVEALED", "ON_STATION", "HOLDS")
_FALSE_AT_ONE = {"EQUAL": 0, "DIFFERENT": 1}  # a yes-or-no word is denied by comparing it with this


def upgraded(deck: dict[str, Any]) -> dict[str, Any]:
    cards = [card | {"clauses": [*map(_clause, card.get("clauses", []))]} for card in deck["cards"]]
    return deck | {"cards": cards}


def _thing(name: str | None, others: str) -> list[Any] | None:
    return [f"{'Action' if name in _ACTIONS else others}.{name}"] if name else None


def _clause(old: dict[str, Any]) -> dict[str, Any]:
    when, operation, thing = old.get("when", "NOW"), old["operation"], old.get("thing")
    others = {"SWAP": "Holding", "TRIGGER": "Happening", "FORBID": "Ban" if thing == "MOVE" else "Piece"}
    what = _thing(thing, others.get(operation, "Blow"))
    about = _thing(old.get("when_thing"), "Whose" if when == "DEATH" else "Blow")
    kept = {
        key: old[key] for key in ("operation", "value", "duration", "turns", "limit", "period") if key in old
    }
    return kept | {
        "when": [f"When.{when}", *([about] if about else [])],
        "conditions": [*map(_condition, old.get("conditions", []))],
        "target": _target(old.get("target", "ME"), old.get("target_thing")),
        "what": [f"Stat.{old['stat']}", *([what] if what else [])] if "stat" in old else what,
    }


def _target(name: str, thing: str | None) -> list[Any]:
    if name == "RANDOM_PLACE":
        return ["Target.ON", ["Where.RANDOM"]]
    inside = ["Target.ON", ["Where.ALL"]] if thing == "ANYWHERE" else [f"Quantity.{thing}"]
    return [f"Target.{name}", *([inside] if thing else [])]


def _condition(old: dict[str, Any]) -> list[Any]:
    quantity, comparison, value = old["quantity"], old.get("comparison", "EQUAL"), old.get("value", 1)
    whose = [] if quantity in ("TURN", "REVEALED") else [[f"Target.{old.get('about', 'ME')}"]]
    measure = [f"Quantity.{quantity}", *whose, *filter(None, [_thing(old.get("thing"), "")])]
    if quantity == "NEIGHBOURS":
        measure = ["Operator.COUNT", ["Target.NEIGHBOURS", *whose]]
    if quantity in _TRUTHS and comparison in _FALSE_AT_ONE and value in (0, 1):
        return ["Operator.NOT", measure] if value == _FALSE_AT_ONE[comparison] else measure
    return [f"Operator.{comparison}", measure, value]
