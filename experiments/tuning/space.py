"""What the tuner may change, and the small steps by which it does. Totals and dealability always hold."""

from collections.abc import Sequence
from random import Random

from experiments.counts import counts_of, fewest, group_of
from experiments.scenario import Scenario
from sim.problems import InputError, Message, at, fold, unknown_word

LEVERS = ("spirit_hp", "actions", "effects")
MAX_HP = 999
Design = dict[str, int]  # every tunable setting, with its value


class Space:
    """A setting that the user gave with --set stays as it is."""

    def __init__(self, base: Scenario, players: Sequence[int], levers: Sequence[str]) -> None:
        for lever in (levers := [fold(lever) for lever in levers]):
            if lever not in LEVERS:
                raise InputError(at("--only", unknown_word(lever, LEVERS)))
        self.today: Design = {}
        self._fewest: dict[str, int] = {}
        if "spirit_hp" in levers and not base.variant["spirit_hp"]:
            for count in players:
                self.today[f"spirit_hp.{count}"] = base.variant.number(f"spirit_hp.{count}")
                self._fewest[f"spirit_hp.{count}"] = max(1, 1 - base.variant.number("spirit_hp_offset"))
        for group in ("actions", "effects"):
            if group in levers and base.settings.get(group) != "none":
                self.today |= counts_of(base.file.deck, base.settings, group)
        self.today = {key: value for key, value in self.today.items() if key not in base.options}
        self._fewest = {key: fewest(key, max(players)) for key in self.today} | self._fewest
        groups = {lever: [key for key in self.today if group_of(key) == lever] for lever in LEVERS}
        self.groups = {
            lever: keys
            for lever, keys in groups.items()
            if (
                keys
                if lever == "spirit_hp"
                else len(keys) > 1 and any(self._spare(self.today, k) for k in keys)
            )
        }
        if not self.groups:
            raise InputError(Message("Nothing is left to tune: every lever is fixed or cannot move."))

    def _spare(self, design: Design, key: str) -> int:
        return design[key] - self._fewest[key]

    def moved(self, design: Design) -> tuple[int, int]:
        """PV changed, and cards replaced."""
        away = {
            lever: sum(abs(design[k] - self.today[k]) for k in keys) for lever, keys in self.groups.items()
        }
        return away.pop("spirit_hp", 0), sum(away.values()) // 2

    def scaled(self, factor: float) -> Design:
        """Today's deck with all its PV multiplied."""
        return self.today | {
            key: min(max(round(self.today[key] * factor), self._fewest[key]), MAX_HP)
            for key in self.groups["spirit_hp"]
        }

    def beyond(self, start: Design, end: Design) -> Design | None:
        """As far again in the same direction, if that can be dealt."""
        design = {key: 2 * end[key] - start[key] for key in end}
        return design if all(self._fewest[key] <= n <= MAX_HP for key, n in design.items()) else None

    def changes(self, design: Design) -> Design:
        return {key: value for key, value in design.items() if value != self.today[key]}

    def step(self, design: Design, random: Random, homeward: bool) -> Design:
        """A neighbour of `design`. A `homeward` one is nearer to today's deck, if it can be."""
        moved = [
            lever for lever, keys in self.groups.items() if any(design[k] != self.today[k] for k in keys)
        ]
        homeward = homeward and bool(moved)
        lever = random.choice(moved if homeward else list(self.groups))
        keys, design = self.groups[lever], dict(design)
        if lever == "spirit_hp":
            for key in keys:
                away = design[key] - self.today[key]
                size = max(
                    1, round(random.random() ** 2 * (abs(away) if homeward else 0.7 * design[key] + 2))
                )
                sign = (away < 0) - (away > 0) if homeward else random.choice((-1, 1))
                design[key] = min(max(design[key] + sign * size, self._fewest[key]), MAX_HP)
            return design
        giver = random.choice(
            [k for k in keys if (design[k] > self.today[k] if homeward else self._spare(design, k))]
        )
        taker = random.choice([k for k in keys if (design[k] < self.today[k] if homeward else k != giver)])
        cards = 1 if homeward else min(random.choice((1, 2, 3, 5)), self._spare(design, giver))
        design[giver] -= cards
        design[taker] += cards
        return design
