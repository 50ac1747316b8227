"""A whole game as lines of text: a summary, then the story."""

from collections import Counter
from typing import Any

from experiments.language import _, plural
from experiments.language.wording import bot_name, card_label
from experiments.play.game import MAX_EVENTS, GameEvent, SteppedGame
from experiments.play.labels import player, square
from experiments.play.narrator import Narrator
from experiments.scenario import Scenario
from sim.state.codes import NOBODY, Event

_LONGEST_REPEAT = 60  # lines
_NAMED_EFFECTS = 5


def replay(scenario: Scenario, number: int, seat: int | None = None) -> tuple[list[str], dict[str, Any]]:
    """The lines, and the game's outcome, winner, turns and decisions."""
    game = SteppedGame(scenario, number, people=())
    narrator = Narrator(game, seat)
    for event in game.events:
        narrator.tell(event)
    *story, ending = folded(narrator.lines)
    if len(game.events) > MAX_EVENTS:
        story += [
            _(
                "The story stops at {n} events. The game was played to its end.",
                n=MAX_EVENTS,
            )
        ]
    return [*_summary(game, ending), "", *story, ending], game.ending or {}


def folded(lines: list[str]) -> list[str]:
    """Lines that come three times or more in a row are given once, with their count."""
    kept, start = [], 0
    while start < len(lines):
        size, times = 1, 1
        for tried in range(1, min(_LONGEST_REPEAT, (len(lines) - start) // 3) + 1):
            if lines[start + tried] == lines[start] and (found := _times(lines, start, tried)) > 2:
                size, times = tried, found
                break
        kept += lines[start : start + size]
        if times > 1:
            note = plural(
                "(The line above: {times} times in all.)",
                "(The {n} lines above: {times} times in all.)",
                size,
                times=times,
            )
            kept.append(f"    {note}")
        start += size * times
    return kept


def _times(lines: list[str], start: int, size: int) -> int:
    times = 1
    while lines[start + times * size : start + (times + 1) * size] == lines[start : start + size]:
        times += 1
    return times


def _summary(game: SteppedGame, ending: str) -> list[str]:
    """Ten lines at most, of what everyone saw."""
    cards, last = game.scenario.variant.deck.cards, game.events[-1].view
    lines = [ending]
    if (winner := game.state.result.winner) != NOBODY:
        facts = [bot_name(game.scenario.roster.labels[game.state.result.bot[winner]])]
        facts += [card_label(cards[card]) for card in [last.character[winner]] if card != NOBODY]
        lines.append(_("{place}: {problem}", place=player(winner), problem=", ".join(facts) + "."))
    lines.append(
        _(
            "Esprit: {name}, with {hp} PV left.",
            name=card_label(cards[last.spirit]),
            hp=max(last.spirit_hp, 0),
        )
    )
    if len(game.events) <= MAX_EVENTS:
        lines += _milestones(game)
    return [_("In short:"), *(f"  {line}" for line in lines)]


def _milestones(game: SteppedGame) -> list[str]:
    def all_of(kind: Event) -> list[GameEvent]:
        return [event for event in game.events if event.kind is kind]

    def dated(events: list[GameEvent]) -> list[str]:
        return [_("{player} (turn {turn})", player=player(e.seat), turn=e.view.turn) for e in events]

    lines = [
        _(
            "It is found on turn {turn}, on {place}.",
            turn=event.view.turn,
            place=square(event.details["place"] or 0),
        )
        for event in all_of(Event.FOUND)[:1]
    ] or [_("It is never found.")]
    for event in all_of(Event.SPIRIT_DIES)[:1]:
        lines.append(_("It dies on turn {turn}.", turn=event.view.turn))
    if takers := dated(all_of(Event.PRIME)[-8:]):
        lines.append(_("The Prime goes to {players}.", players=takers))
    deaths = dated(all_of(Event.DIES))
    lines.append(_("Deaths: {players}.", players=deaths) if deaths else _("Nobody dies."))
    cards = game.scenario.variant.deck.cards
    turned = Counter(card_label(cards[event.details["card"] or 0]) for event in all_of(Event.EFFECT))
    named = [name + f" ×{n}" * (n > 1) for name, n in turned.most_common(_NAMED_EFFECTS)]
    named += ["…"] * (len(turned) > _NAMED_EFFECTS)
    if named:
        lines.append(_("Effets turned: {cards}.", cards=", ".join(named)))
    return lines
