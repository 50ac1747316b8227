"""Card counts with a fixed total: what one card gains, the others give up."""

from collections.abc import Mapping
from typing import Any

from sim.cards.model import Deck
from sim.keys import count_keys
from sim.problems import InputError, Message
from sim.variant import Variant


def group_of(key: str) -> str:
    return key.partition(".")[0]


def counts_of(deck: Deck, settings: Mapping[str, Any], group: str) -> dict[str, int]:
    """The copies of each card of `actions`, `effects` or `characters`."""
    return {key: settings.get(key, n) for key, n in count_keys(deck).items() if group_of(key) == group}


def fewest(key: str, variant: Variant, players: int) -> int:
    """The fewest copies with which so many players can be dealt their hands."""
    group, _dot, name = key.partition(".")
    return players * variant.number(f"hand.{name}") if group == "actions" else 0


def spread(
    counts: Mapping[str, int], change: int, bounds: Mapping[str, tuple[int, int]]
) -> dict[str, int] | None:
    """Adds `change` cards in all, as near to proportionally as bounds allow. None if they do not."""
    result, step = dict(counts), 1 if change > 0 else -1
    for _ in range(abs(change)):
        free = [key for key in result if step * (bounds[key][step > 0] - result[key]) > 0]
        if not free:
            return None
        # Sainte-Laguë's rule: each card goes to, or comes from, whichever count it distorts least.
        result[max(free, key=lambda key: counts[key] / (2 * abs(result[key] - counts[key]) + 1))] += step
    return result


def keep_sizes(deck: Deck, sheet: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, int]:
    """The other counts that must change so that `options` leaves each type of card its total."""
    variant = Variant(deck, {**sheet, **options})
    changes: dict[str, int] = {}
    for group in ("actions", "effects", "characters"):
        if not any(key.startswith(f"{group}.") for key in options):
            continue
        counts = counts_of(deck, sheet, group)
        others = {key: copies for key, copies in counts.items() if key not in options}
        excess = sum(options.get(key, copies) - copies for key, copies in counts.items())
        total = sum(counts.values())
        balanced = spread(
            others, -excess, {key: (fewest(key, variant, variant.players), total) for key in others}
        )
        if balanced is None:
            said = {"group": group, "total": total}
            raise InputError(
                Message("With {@keep_size}, the other cards cannot bring {group} back to {total}.", **said)
            )
        changes |= {key: copies for key, copies in balanced.items() if copies != counts[key]}
    return changes
