"""What a tuning found, read from the finalists' fresh games alone. The search's own figures flatter it."""

from dataclasses import dataclass, field, replace
from typing import Any

from experiments.counts import group_of
from experiments.language import _, plural
from experiments.running.run import Run
from experiments.stats.intervals import Estimate
from experiments.tuning.targets import Target, parse_targets
from experiments.tuning.trials import price
from experiments.wording import case_name, unit_of, with_interval
from sim.cards.model import Deck
from sim.settings import SETTINGS
from sim.variant import Variant, count_keys


@dataclass(frozen=True)
class Check:
    """One target, in one case."""

    target: Target
    spirit: str
    players: int
    estimate: Estimate

    @property
    def status(self) -> str:
        return self.target.status(self.estimate)

    @property
    def miss(self) -> float:
        return self.target.miss(self.estimate)

    @property
    def text(self) -> str:
        return _(
            "{target} is at {value} with {case}",
            target=self.target.text,
            value=with_interval(self.estimate, unit_of(self.target.metric)),
            case=case_name(self.spirit, self.players),
        )


@dataclass
class Finalist:
    changes: dict[str, int]
    today: dict[str, int]
    checks: list[Check] = field(default_factory=list)
    second_checks: list[Check] = field(default_factory=list)  # with the second population

    def moved(self, *groups: str) -> int:
        return sum(
            abs(value - self.today[key]) for key, value in self.changes.items() if group_of(key) in groups
        )

    @property
    def merit(self) -> tuple[bool, float]:
        """As for a trial of the search: lower is better."""
        hp, cards = self.moved("spirit_hp"), self.moved("actions", "effects") // 2
        if not (miss := sum(check.miss for check in self.checks)):
            return False, hp + cards
        spirits, counts = (len({getattr(c, name) for c in self.checks}) for name in ("spirit", "players"))
        return True, miss / spirits + price(hp, cards, counts)

    @property
    def size(self) -> str:
        return _(
            "{hp}, {cards}",
            hp=plural("{n} PV changed", "{n} PV changed", self.moved("spirit_hp")),
            cards=plural("{n} card replaced", "{n} cards replaced", self.moved("actions", "effects") // 2),
        )


def status_of(checks: list[Check]) -> str:
    statuses = {check.status for check in checks}
    return next((status for status in ("missed", "borderline") if status in statuses), "met")


def binding(checks: list[Check]) -> Check | None:
    """The worst case of the target that is missed by most in all."""
    failing = [check for check in checks if check.status == status_of(checks) != "met"]
    target = max(
        (check.target for check in failing),
        key=lambda t: sum(c.miss for c in failing if c.target == t),
        default=None,
    )
    return max(
        (check for check in failing if check.target == target), key=lambda check: check.miss, default=None
    )


class Outcome:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.targets = parse_targets(run.spec["about"])
        self.finalists = [Finalist(changes, run.spec["today"]) for changes in run.spec["finalists"]]
        self.second_bots = ""
        for cell, result in run.results():
            finalist = self.finalists[cell.labels["finalist"]]
            checks = finalist.second_checks if cell.labels["second"] else finalist.checks
            checks += [
                Check(t, result.spirits[0].name, result.players, result.estimate(t.metric))
                for t in self.targets
            ]
            self.second_bots = cell.scenario.roster.typed if cell.labels["second"] else self.second_bots

    @property
    def proposal(self) -> Finalist:
        """The smallest change that meets the targets; failing that, the nearest miss."""
        return min(self.finalists, key=lambda finalist: finalist.merit)

    @property
    def verdict(self) -> list[str]:
        proposal = self.proposal
        worst, status = binding(proposal.checks), status_of(proposal.checks)
        if worst is None:
            lines = [
                _("The targets are met in every case: {size}.", size=proposal.size)
                if proposal.changes
                else _("Today's deck already meets the targets.")
            ]
        elif status == "borderline":
            lines = [
                _(
                    "The targets are met or too close to call: {size}. Closest: {check}.",
                    size=proposal.size,
                    check=worst.text,
                )
            ]
        else:
            lines = [
                plural(
                    "No deck that meets the targets was found in {n} trial.",
                    "No deck that meets the targets was found in {n} trials.",
                    self.run.spec["trials"],
                ),
                _("The target that binds: {check}.", check=worst.text),
                _("The nearest deck found: {size}.", size=proposal.size),
            ]
        if second := binding(proposal.second_checks):
            return [*lines, _("With other bots ({bots}), {check}.", bots=self.second_bots, check=second.text)]
        return [*lines, _("With other bots ({bots}), the targets are met.", bots=self.second_bots)]

    def proposed_deck(self) -> tuple[Deck, dict[str, Any]]:
        """The deck with its new counts, and the settings that go with it."""
        base = self.run.base
        settings = {**base.settings, **self.proposal.changes}
        counts = {key: value for key, value in settings.items() if key in count_keys(base.file.deck)}
        deck = replace(Variant(base.file.deck, counts).played, stand_in_actions=False)
        return deck, {k: v for k, v in settings.items() if k in SETTINGS and k not in ("players", "spirit")}

    def as_data(self) -> dict[str, Any]:
        """What `tune --json` prints."""

        def checks(found: list[Check]) -> list[dict[str, Any]]:
            return [
                {"target": c.target.text, "spirit": c.spirit, "players": c.players, "status": c.status}
                | c.estimate.as_data()
                for c in found
            ]

        def described(finalist: Finalist) -> dict[str, Any]:
            worst = binding(finalist.checks)
            return {
                "changes": finalist.changes,
                "status": status_of(finalist.checks),
                "binding": worst.target.text if worst else None,
                "checks": checks(finalist.checks),
                "second_population": {
                    "bots": self.second_bots,
                    "status": status_of(finalist.second_checks),
                    "checks": checks(finalist.second_checks),
                },
            }

        return {
            "targets": [target.text for target in self.targets],
            "trials": self.run.spec["trials"],
            "met": status_of(self.proposal.checks) == "met",
            "proposal": described(self.proposal),
            "finalists": [described(finalist) for finalist in self.finalists],
            "verdict": self.verdict,
        }
