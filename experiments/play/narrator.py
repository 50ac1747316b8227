"""Tells a game's events in words: all that happened, or what one seat saw."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from experiments.cardtext.say.sentences import describe_card, describe_option
from experiments.language import _, current, plural
from experiments.language.wording import bot_name, card_label
from experiments.play.game import GameEvent, SteppedGame
from experiments.play.labels import item_name, player, square, symbol_name, zone_name
from experiments.play.view import members
from sim.cards.model import Card
from sim.cards.vocabulary import Blow, CardType, Holding, Leaf, Operation, When, Zone
from sim.formulas.zones import route_ends
from sim.limits import BOARD, SIDE
from sim.problems import Message
from sim.state.codes import NOBODY, NOWHERE, Cut, Decision, Event, Outcome, Pending, Phase

# Events that are always told alike. Each of the others has a method of its name.
_SWAPPED = {
    Holding.HAND: Message("hands"),
    Holding.PLACE: Message("Lieux"),
    Holding.HP: Message("PV"),
    Holding.POINTS: Message("points"),
}
_PLAIN = {
    Event.RESOLVES: Message("{player} plays {action}."),
    Event.NO_EFFECT: Message("It does nothing."),
    Event.AIMS: Message("{player} aims at {target}."),
    Event.DISCARDS: Message("{player} discards {action}."),
    Event.RECOVERS: Message("{player} takes {action} from the discards."),
    Event.STEALS: Message("{player} steals {action} from {target}."),
    Event.TURNS_UP: Message("{player} turns up {action}."),
    Event.EXPIRES: Message("{card} leaves the table."),
    Event.PLACE_DRAWN: Message("{card} draws {place}."),
    Event.SPIRIT_DIES: Message("The Esprit dies."),
    Event.PRIME: Message("{player} takes the Prime."),
    Event.RESHUFFLE: Message("The discards are shuffled into a new pile."),
    Event.SHOWS: Message("{player} shows {action}."),
    Event.COMMITS: Message("{player} commits {action} face up."),
    Event.SPENDS: Message("{player} uses {action} for it."),
    Event.HANDS_COIN: Message("The Pièce damnée will go to {player}."),
    Event.SPIRIT_MOVES: Message("The Esprit goes to {place}."),
    Event.COPIES: Message("{player} copies {card}."),
}
_WAVES = {Blow.FURY: Message("the Furie"), Blow.HORDE: Message("a Horde")}
_ALTERED = {
    Operation.CANCEL: Message("{card} cancels {what}."),
    Operation.MODIFY: Message("{card} changes {what}."),
    Operation.REDIRECT: Message("{card} redirects {what}."),
}
_PENDING = {
    Pending.PLAY: Message("the Action of {player}"),
    Pending.AIM: Message("the Action aimed at {player}"),
    Pending.DODGE: Message("the dodge of {player}"),
    Pending.BLOW: Message("the damage to {player}"),
    Pending.EXORCISM: Message("the damage to the Esprit"),
    Pending.LOSS: Message("the loss of PV of {player}"),
    Pending.HEALING: Message("the healing of {player}"),
    Pending.DEATH: Message("the death of {player}"),
    Pending.WAVE: Message("{wave} on {player}"),
    Pending.DRAW: Message("the draw of {player}"),
    Pending.EFFECT: Message("the Effet that {player} turns"),
    Pending.MOVE: Message("the move of {player}"),
    Pending.ESCAPE: Message("the escape of {player}"),
}
_ENDINGS = {
    Outcome.ESCAPE: Message("{player} escapes with the Prime and wins."),
    Outcome.LAST_SURVIVOR: Message("{player} is the last survivor and wins."),
    Outcome.CARD_WIN: Message("{player} wins the game outright."),
    Outcome.WIPE: Message("The last players die together: nobody wins."),
    Outcome.TIMEOUT: Message("The turn limit is reached: nobody wins."),
}


@lru_cache(maxsize=1024)
def _said_row(card: Card, row: int, _language: str) -> str:
    return describe_option(card, row, 0)


class Narrator:
    """Give it a game's events in order. With a `seat`, it tells only what that seat saw."""

    def __init__(self, game: SteppedGame, seat: int | None = None) -> None:
        self.lines: list[str] = []
        self._game, self._seat, self._deck = game, seat, game.scenario.variant.deck
        self._cards = game.scenario.variant.played.cards
        self._clauses = [(card, clause) for card in self._cards for clause in card.clauses]
        self._told: set[tuple[int, int]] = set()  # rows that have applied, or been declined, this turn
        self._gathering: tuple[tuple[int, ...], list[str]] = ((), [])
        self._acting = (NOBODY, 0)  # the last row that fired, and its targets

    def tell(self, event: GameEvent) -> str | None:
        """Adds to `lines`, and gives the event's own sentence if it has one."""
        event = event if self._seat is None else event.seen_from(self._seat)
        kind, self._view = event.kind, event.view
        if not self.lines and kind is not Event.DEALT:
            return None
        if kind not in (Event.DRAWS, Event.TRANSFERS):
            self._gathering = ((), [])
        names: dict[str, Callable[[Any], str]] = {
            "action": self._action,
            "item": self._action,
            "card": self._name,
            "target": player,
            "place": square,
        }
        self._said = {key: names[key](n) for key, n in event.details.items() if key in names}
        self._said["player"] = player(event.seat)
        handler = getattr(self, f"_{kind.name.lower()}", None)
        line = handler(event.seat, *event.details.values()) if handler else _PLAIN[kind]
        line = _(line.template, **(self._said | line.values)) if isinstance(line, Message) else line
        if line:
            self.lines.append(("  " if self._leads(kind) else "    ") + line)
        return line

    def _leads(self, event: Event) -> bool:
        """Whether the event starts something, and is not the consequence of the line above."""
        phase, depth = self._view.phase, self._view.depth
        if event in (Event.MOVES, Event.APPLIES):
            return phase in (Phase.COMMIT, Phase.HAND_LIMIT, Phase.MOVES) and not depth
        if event is Event.FIRES:  # at either end of the turn
            return phase in (Phase.START, Phase.COMMIT, Phase.LATE_DEATHS) and depth == 1
        return event in (Event.RESOLVES, Event.FURY, Event.COMMITTED, Event.EXPIRES)

    def _action(self, item: int | None) -> str:
        return item_name(self._deck, item)

    def _name(self, card: int) -> str:
        return card_label(self._deck.cards[card])

    def _row(self, number: int) -> str:
        rules = self._game.state.table.rules
        first = rules.cards[rules.clauses[number].card].first_clause
        return _said_row(self._clauses[number][0], int(number - first), current())

    def _place(self, place: int) -> str:
        return f"{square(place)} ({self._name(self._view.places[place])})"

    def _explained(self, card: int, is_station: bool = False) -> str:
        sentences = " ".join(describe_card(replace(self._cards[card], station=is_station))) or _(
            "It does nothing."
        )
        return _("{place}: {problem}", place=self._name(card), problem=sentences)

    def _map(self) -> list[str]:
        view, squares = self._view, []
        for place in range(BOARD):
            marks = [square(place), *["Gare"] * (view.stations >> place & 1)]
            if view.spirit_hp and view.candidates >> place & 1:
                marks.append("?" if view.lair == NOWHERE else "Esprit")
            marks += ["Prime"] * (place == view.prime_place)
            squares.append(
                " ".join(marks + [player(s) for s in members(view.alive) if view.position[s] == place])
            )
        cells = [text.ljust(max(map(len, squares))) for text in squares]
        return ["  | " + " | ".join(cells[row : row + SIDE]) + " |" for row in range(0, BOARD, SIDE)]

    def _dealt(self, _seat: int) -> None:
        view, game = self._view, self._game
        self.lines += [
            _("Esprit, with {hp} PV. {card}", hp=view.spirit_hp, card=self._explained(view.spirit))
        ]
        for place, card in enumerate(view.places):
            self.lines.append(f"  {square(place)} {self._explained(card, bool(view.stations >> place & 1))}")
        for seat in members(view.alive):
            bot = game.scenario.roster.labels[game.state.result.bot[seat]]
            bot = _("a person") if seat in game.people else bot_name(bot)
            start, character = square(view.position[seat]), view.character[seat]
            line = _("{player} ({bot}) starts on {place}.", player=player(seat), bot=bot, place=start)
            self.lines.append(line if character == NOBODY else f"{line} {self._explained(character)}")
        self.lines.append(_("On the map, ? marks where the Esprit may be."))

    def _turn(self, _seat: int) -> None:
        view = self._view
        self._told.clear()
        facts = {"turn": view.turn, "player": player(view.coin), "hp": view.spirit_hp}
        self.lines += ["", _("Turn {turn}. {player} has the Pièce damnée. Esprit: {hp} PV.", **facts)]
        self.lines += self._map()
        for seat in members(view.alive):
            held = enumerate(view.hands[seat] or ())
            hand = [self._action(kind) + f" ×{n}" * (n > 1) for kind, n in held if n]
            hand = hand or [plural("{n} card", "{n} cards", view.hand_size[seat])] * (
                view.hands[seat] is None
            )
            facts = {"player": player(seat), "hp": view.hp[seat], "points": view.points[seat], "cards": hand}
            line = _("{player}: {hp} PV, {points} pt. Hand: {cards}.", **facts)
            self.lines.append(f"  {line}{' Prime.' * (seat == view.holder)}")
        if laid := [self._name(card) for card, *_owner in view.effects]:
            self.lines.append("  " + _("Effets on the table: {cards}.", cards=laid))

    def _committed(self, _seat: int) -> Message:
        played = {seat: self._view.played[seat] for seat in members(self._view.alive)}
        cards = [f"{player(s)} {_('passes') if n == NOBODY else self._action(n)}" for s, n in played.items()]
        return Message("Cards: {cards}.", cards=cards)

    def _cut(self, _seat: int, card: int, limit: int) -> Message:
        cause = Cut(limit).reached_by(self._deck.cards[card].name)
        return Message("{cause}: the rest is left out.", cause=cause)

    def _fury(self, _seat: int) -> Message:
        return Message("Furie of {spirit}.", spirit=self._name(self._view.spirit))

    def _dodges(self, _seat: int, from_hand: int) -> Message:
        return (
            Message("{player} discards an Esquive and dodges.") if from_hand else Message("{player} dodges.")
        )

    def _hp(self, seat: int, change: int) -> Message:
        if not change:
            return Message("{player} stays at {hp} PV.", hp=self._view.hp[seat])
        return Message("{player}: {change:+} PV, now {hp}.", change=change, hp=self._view.hp[seat])

    def _points(self, seat: int, change: int) -> Message:
        return Message(
            "{player}: {change:+} pt, now {points}.", change=change, points=self._view.points[seat]
        )

    def _gathered(self, deed: tuple[int, ...], card: str) -> list[str]:
        """Cards that go the same way one after another share a line, which replaces the last."""
        last, cards = self._gathering
        if last == deed:
            self.lines.pop()
        self._gathering = (deed, [*(cards if last == deed else []), card])
        return self._gathering[1]

    def _draws(self, seat: int, action: int | None) -> Message:
        cards = self._gathered((Event.DRAWS, seat), self._said["action"])
        if action is None and len(cards) > 1:
            cards = [plural("{n} card", "{n} cards", len(cards))]
        return Message("{player} draws {cards}.", cards=cards)

    def _swaps(self, _seat: int, _target: int, thing: int) -> Message:
        what = _SWAPPED[list(Holding)[thing]]
        return Message("{player} and {target} swap {things}.", things=what)

    def _moves(self, _seat: int, here: int, there: int) -> Message:
        if here == there:
            return Message("{player} stays on {place}.")
        return Message("{player} goes from {here} to {there}.", here=square(here), there=square(there))

    def _effect(self, _seat: int, card: int) -> str:
        return _("Effet turned. {card}", card=self._explained(card))

    def _burns(self, _seat: int, _card: int, from_pile: int) -> Message:
        return (
            Message("{card} is burnt from the top of the pile.") if from_pile else Message("{card} is burnt.")
        )

    def _fires(self, _seat: int, clause: int, targets: int) -> Message | None:
        card, players = self._clauses[clause][0], [player(seat) for seat in members(targets)]
        (last, reached), self._acting = self._acting, (clause, targets or self._acting[1])
        goes_on = self._clauses[clause][1].link and last != NOBODY and self._clauses[last][0] is card
        if goes_on and self._clauses[clause][1].moment is When.NOW and targets in (0, reached):
            return None
        if targets:
            return Message("{card} acts on {players}.", card=card_label(card), players=players)
        return None if card.type is CardType.SPIRIT else Message("{card} acts.", card=card_label(card))

    def _applies(self, seat: int, number: int) -> Message | None:
        card, clause = self._clauses[number]
        if (seat, number) in self._told and not clause.limit:
            return None
        self._told.add((seat, number))
        return Message("{card} applies to {player}: “{row}”.", card=card_label(card), row=self._row(number))

    def _rolls(self, seat: int, die: int) -> Message:
        if seat == NOBODY:
            return Message("The die shows {die}.", die=die)
        return Message("{player} rolls a {die}.", die=die)

    def _declines(self, seat: int, number: int) -> Message | None:
        if (seat, number) in self._told:
            return None
        self._told.add((seat, number))
        card = card_label(self._clauses[number][0])
        return Message("{card}: {player} declines “{row}”.", card=card, row=self._row(number))

    def _alters(self, seat: int, number: int, pending: int) -> Message | None:
        card, clause = self._clauses[number]
        if not (what := _PENDING.get(Pending(pending))):
            return None
        waves = [name for wave, name in _WAVES.items() if any(row.uses(wave) for row in card.clauses)]
        what = Message(what.template, player=player(seat), wave=waves or _WAVES[Blow.FURY])
        return Message(_ALTERED[clause.operation].template, card=card_label(card), what=what)

    def _chooses(self, _seat: int, decision: int, answer: int) -> Message:
        named = {Decision.PLACE: self._place, Decision.KIND: self._action}.get(Decision(decision), str)
        return Message("{player} chooses {answer}.", answer=named(answer))

    def _marks(self, _seat: int, count: int, change: int) -> Message:
        card, clause = self._clauses[self._view.cause]
        name = clause.what.value if clause.what and clause.what.word is Leaf.MARKER else card_label(card)
        return Message(
            "Markers of “{name}”: {change:+}, now {count}.",
            name=name,
            change=change,
            count=count,
        )

    def _transfers(self, seat: int, _item: int | None, route: int) -> Message:
        (origin, owner), (destination, receiver) = route_ends(route)
        operation = self._clauses[self._view.cause][1].operation
        giver = owner if origin is Zone.HAND and operation is Operation.GIVE else seat
        is_own = origin is Zone.HAND and owner == giver
        is_plain = is_own or (origin is Zone.ASIDE and destination is not Zone.HAND)
        said = {
            "cards": self._gathered((Event.TRANSFERS, seat, route), self._said["item"]),
            "origin": "" if is_plain else f" {zone_name(origin, owner, False)}".rstrip(),
        }
        if operation is Operation.SHUFFLE and origin in (Zone.PILE, Zone.BOTTOM):
            return Message("{player} shuffles the pile.")
        if operation is Operation.SHUFFLE:
            return Message("{player} shuffles {cards}{origin} into the pile.", **said)
        if operation is Operation.LOOK:
            return Message("{player} looks at {cards}{origin}.", **said)
        if destination is Zone.ASIDE:
            return Message("{player} turns up {cards}{origin}.", **said)
        if destination is Zone.DISCARDS:
            return Message("{player} discards {cards}{origin}.", **said)
        if destination is Zone.HAND and is_own:
            return Message(
                "{player} gives {cards} to {target}.", player=player(giver), target=player(receiver), **said
            )
        if destination is Zone.FRONT and operation.mine:
            return Message("{player} gets {cards}{origin}.", player=player(receiver), **said)
        if destination is Zone.HAND:
            return Message("{player} takes {cards}{origin}.", player=player(receiver), **said)
        return Message(
            "{player} puts {cards}{origin} {to}.", to=zone_name(destination, receiver, True), **said
        )

    def _looks(self, seat: int, _target: int) -> Message:
        if seat == NOBODY:
            return Message("{target} shows their hand.")
        return Message("{player} looks at the hand of {target}.")

    def _anathema(self, _seat: int, symbol: int, ruled_out: int) -> Message:
        name, view = symbol_name(self._deck, symbol), self._view
        if places := [square(place) for place in members(ruled_out)]:
            return Message("Anathème {symbol}: it rules out {places}.", symbol=name, places=places)
        if name in self._deck.cards[view.places[members(view.candidates)[0]]].anathemas:
            return Message(
                "Anathème {symbol}: it would rule out every Lieu left, and is set aside.", symbol=name
            )
        return Message("Anathème {symbol}: it rules out nothing.", symbol=name)

    def _found(self, _seat: int, place: int) -> str:
        return _("The Esprit is found on {place}.", place=self._place(place))

    def _spirit_hp(self, _seat: int, change: int) -> str:
        return _(
            "{player}: {change:+} PV, now {hp}.", player="Esprit", change=change, hp=self._view.spirit_hp
        )

    def _prime_drops(self, _seat: int, place: int) -> Message:
        return Message("The Prime is lost.") if place == NOWHERE else Message("The Prime drops on {place}.")

    def _dies(self, _seat: int, killer: int) -> Message:
        if killer == NOBODY:
            return Message("{player} dies.")
        return Message("{player} dies, killed by {killer}.", killer=player(killer))

    def _over(self, winner: int, outcome: int) -> None:
        how = _ENDINGS[Outcome(outcome)]
        ending, turns = _(how.template, player=player(winner)), self._view.turn
        self.lines += [
            "",
            plural("After {n} turn: {ending}", "After {n} turns: {ending}", turns, ending=ending),
        ]
