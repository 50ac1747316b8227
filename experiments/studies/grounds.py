"""What a result rests on: stand-in cards, cards not simulated, readings, bots, seed and version."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, cast

from experiments.judging import Advice, Verdict
from experiments.language import _, plural, say
from experiments.language.names import bots_name, setting_name, settings_in_words
from experiments.play.course import not_calibrated
from experiments.running.run import Run
from experiments.scenario import CASE_KEYS, Scenario
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.measures import OF_CHANCES
from sim.problems import Message
from sim.settings import READINGS
from sim.variant import TYPE_NAMES, Variant


def _played(variant: Variant) -> list[tuple[Card, int]]:
    return [(card, n) for card, n in zip(variant.deck.cards, variant.copies, strict=True) if n]


def stand_ins(scenarios: Iterable[Scenario]) -> dict[str, int]:
    """How many stand-in cards of each type are played, where first met. The stand-in Règle is the Horde."""
    found: dict[str, int] = {}
    for variant in (scenario.variant for scenario in scenarios):
        counts = Counter(
            {CardType.ACTION.value: sum(variant.actions)} if variant.deck.stand_in_actions else {}
        )
        for card, copies in _played(variant):
            if card.stand_in:
                counts[card.type.value] += copies
        found |= {kind: n for kind, n in counts.items() if kind not in found}
    return found


def not_simulated(scenarios: Iterable[Scenario]) -> list[str]:
    played = (card for scenario in scenarios for card, _copies in _played(scenario.variant))
    return list(dict.fromkeys(card.name for card in played if not card.simulated))


def from_text(scenarios: Iterable[Scenario]) -> list[str]:
    played = (card for scenario in scenarios for card, _copies in _played(scenario.variant))
    return list(dict.fromkeys(card.name for card in played if card.from_text))


def approximate(scenarios: Iterable[Scenario]) -> list[dict[str, str]]:
    """The cards played whose rows only come near their text, with the designers' notes."""
    played = (card for scenario in scenarios for card, _copies in _played(scenario.variant))
    noted = dict.fromkeys((card.name, card.approximation) for card in played if card.approximation)
    return [{"name": name, "note": note} for name, note in noted]


def caveats(scenarios: Sequence[Scenario]) -> list[str]:
    """What a reader must know before trusting the numbers."""
    lines = []
    if found := stand_ins(scenarios):
        names = {"action": _("the split of the Actions"), "rule": _("the Horde")}
        cards = [names.get(kind) or f"{n} {TYPE_NAMES[CardType(kind)]}" for kind, n in found.items()]
        lines.append(
            _("These results rest on stand-ins (*), not the designers' cards: {cards}.", cards=cards)
        )
    if read := len(from_text(scenarios)):
        lines.append(
            plural(
                "{n} card is played from its text: check what was understood.",
                "{n} cards are played from their text: check what was understood.",
                read,
            )
        )
    if idle := not_simulated(scenarios):
        lines.append(_("Not simulated (dealt, and do nothing): {cards}.", cards=idle))
    if rough := [f"{card['name']} ({card['note']})" for card in approximate(scenarios)]:
        lines.append(_("Approximate cards (≈), which may play otherwise at a table: {cards}.", cards=rough))
    if any(entrant.is_expert for scenario in scenarios for entrant in scenario.roster.listed):
        lines.append(
            _(
                "The experts have learnt this game from each other, and each figure spans three trainings. "
                "Nothing shows that people play so."
            )
        )
    return lines + _doubts(scenarios)


def other_versions() -> str:
    return _("The runs come from different versions of the rules or bots, which may explain a difference.")


def run_caveats(run: Run) -> list[str]:
    lines = caveats(_scenarios(run))
    if not run.plays_as_today:
        lines.append(
            _(
                "Another version of the rules or the bots played these games. "
                "For today's figures, start a new study."
            )
        )
    followed = (run.result(cell) for cell in run.cells if cell.scenario.followed)
    if any(result and not result.measures(*OF_CHANCES) for result in followed):
        lines.append(not_calibrated())
    if run.spec.withheld == Advice.OTHER_VERSIONS:
        lines.append(other_versions())
    if run.finished:
        return lines
    return [_("Partial run: only the games stored so far are shown."), *lines]


def grounds_data(run: Run, verdict: Verdict) -> dict[str, Any]:
    """What every command's JSON says of what its numbers rest on."""
    return {
        "seed": run.base.seed,
        "stand_ins": stand_ins(_scenarios(run)),
        "not_simulated": not_simulated(_scenarios(run)),
        "from_text": from_text(_scenarios(run)),
        "approximate": approximate(_scenarios(run)),
        "not_played": [case._asdict() for case in verdict.not_played],
        "games_cut_short": verdict.cuts.games,
        "cut_by": [{"card": card, "limit": limit.name.lower()} for card, limit in verdict.cuts.causes],
        "versions": run.versions,
    }


def _scenarios(run: Run) -> list[Scenario]:
    """Until a run has cells, those that it was asked about."""
    asked = (run.base.having(case._asdict()) for case in run.spec.cases)
    return [cell.scenario for cell in run.cells] or list(asked) or [run.base]


def run_basis(run: Run) -> list[str]:
    """The basis of the run; in a comparison, of each side."""
    if run.kind == "compare":
        before, after = (
            [c.scenario for c in run.cells if c.labels["side"] == s] for s in ("base", "changed")
        )
        return [
            _("Before. {basis}", basis=basis(before[0], before)),
            _("After. {basis}", basis=basis(after[0], after)),
        ]
    keys = run.spec.question if run.kind == "sweep" else []
    varied = [setting_name(key, run.base.file.deck) for key in keys if key not in CASE_KEYS]
    own = [_("Varied from cell to cell: {keys}.", keys=varied)] if varied else []
    return [basis(run.base, _scenarios(run)), *own]


def basis(scenario: Scenario, cases: Sequence[Scenario] = ()) -> str:
    """The player counts, Esprits, deck, readings, bots and seed, in one line."""
    variants = [case.variant for case in cases or [scenario]]
    changed = {key: value for key, value in scenario.settings.items() if key not in CASE_KEYS}
    in_words = settings_in_words(changed, scenario.file.deck)
    return _(
        "Players: {players}. Esprit: {spirits}. Deck: {deck}. Rules: the default reading of each open "
        "point{changes}. Bots: {bots}. Seed: {seed}.",
        players=sorted({variant.players for variant in variants}),
        spirits=sorted({spirit.name for variant in variants for spirit in variant.spirits}),
        deck=scenario.file.name or _("built-in"),
        changes=_(". Changed: {settings}", settings=in_words) if changed else "",
        bots=bots_name(scenario.roster.typed, ","),
        seed=str(scenario.seed),
    )


def readings_text(variant: Variant) -> str:
    return settings_in_words({reading.key: variant[reading.key] for reading in READINGS}, variant.deck)


def _doubts(scenarios: Sequence[Scenario]) -> list[str]:
    """Why a trained bot may play badly here. Each reason is told once, with all the settings concerned."""
    told: dict[tuple[str, str], Message] = {}
    for scenario in scenarios:
        for entrant in (entrant for entrant in scenario.roster.entrants if entrant.is_learnt):
            for doubt in entrant.bot.doubts(entrant.label, scenario.variant):
                earlier = _keys(told.get(reason := (doubt.template, entrant.label)))
                names = [*earlier, *(setting_name(key, scenario.variant.deck) for key in _keys(doubt))]
                told[reason] = Message(doubt.template, bot=entrant.label, keys=list(dict.fromkeys(names)))
    return [say(doubt) for doubt in told.values()]


def _keys(doubt: Message | None) -> list[str]:
    return cast(list[str], doubt.values.get("keys", [])) if doubt else []
