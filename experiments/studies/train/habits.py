"""One thing that a bot does otherwise than its table, said in a designer's words."""

from dataclasses import asdict, dataclass
from typing import Any

from experiments.language import _
from experiments.language.wording import POINTS, RATE, figure
from experiments.stats.intervals import Estimate, with_interval


@dataclass(frozen=True)
class Habit:
    """Each rate is over the occasions on which a player could do this and could do otherwise."""

    situation: str
    card: str
    conduct: str
    thing: str
    rate: Estimate
    table_rate: Estimate
    game: int  # one that shows it, and that the bot won if it won any such
    turn: int
    earns: Estimate | None = (
        None  # the wins that it loses when made to do as the table does, if that was tried
    )

    def as_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Habit":
        rates: dict[str, Any] = {
            name: Estimate(**data[name]) for name in ("rate", "table_rate", "earns") if data.get(name)
        }
        return cls(**data | rates)

    @property
    def earns_wins(self) -> bool:
        return bool(self.earns and self.earns.low > 0)

    def sentence(self) -> str:
        seen = _(
            "{when}, it {does} {rate} of the time; the other players, {usual}.",
            when=self.when(),
            does=self.does(),
            rate=with_interval(self.rate, RATE),
            usual=with_interval(self.table_rate, RATE),
        )
        return f"{seen} {self.worth()}".rstrip()

    def worth(self) -> str:
        if not self.earns:
            return ""
        change = with_interval(Estimate(-self.earns.value, -self.earns.high, -self.earns.low), POINTS)
        if self.earns_wins:
            return _("Made to do as they do, its wins change by {change}.", change=change)
        return _("Nothing shows that this earns it wins: made to do as they do, {change}.", change=change)

    def in_short(self) -> str:
        return _(
            "{when}, it {does} {rate} of the time, against {usual}",
            when=self.when()[0].lower() + self.when()[1:],
            does=self.does(),
            rate=figure(self.rate.value, RATE),
            usual=figure(self.table_rate.value, RATE),
        )

    def when(self) -> str:
        return {
            "any": _("When it has the choice"),
            "first_turn": _("On the first turn"),
            "hidden": _("While the Esprit is hidden"),
            "can_hit": _("Within reach of the Esprit"),
            "far_from_spirit": _("When the Esprit is found but out of reach"),
            "rival_in_range": _("With a rival in range"),
            "can_kill": _("When a Tir would kill a rival"),
            "wounded": _("At 1 or 2 PV"),
            "holds_prime": _("When it holds the Prime"),
            "rival_holds_prime": _("When a rival holds the Prime"),
            "duel": _("With two players left"),
            "as_character": _("With the Personnage {card}", card=self.card),
            "on_place": _("On the Lieu {card}", card=self.card),
            "asked_by": _("When the card {card} asks", card=self.card),
        }[self.situation]

    def does_otherwise(self) -> str:
        if self.rate.value > self.table_rate.value:
            return _("{does} more often", does=self.does())
        return _("{does} less often", does=self.does())

    def does(self) -> str:
        return {
            "stays": _("stays where it is"),
            "nears_spirit": _("gets as near the Esprit as it can"),
            "goes_to_station": _("ends its move on a Gare"),
            "goes_to_centre": _("ends its move in the centre"),
            "keeps_away": _("keeps out of everyone's range"),
            "picks_self": _("picks itself"),
            "picks_weakest": _("picks the rival with fewest PV"),
            "picks_leader": _("picks the rival with most points"),
            "accepts": _("says yes"),
            "plays": _("plays its {action}", action=self.thing),
            "discards": _("discards its {action}", action=self.thing),
            "goes_to": _("ends its move on {place}", place=self.thing),
            "takes_most": _("takes the highest number"),
            "chooses": _("chooses the card {action}", action=self.thing),
            "takes_row": _("chooses that card's clause {number}", number=self.thing),
        }[self.conduct]
