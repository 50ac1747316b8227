"""Tells one game turn by turn. The real core plays it, and reports each event as it happens."""

import ctypes
from collections.abc import Callable
from typing import Any

from experiments.decks.sentences import describe_card
from experiments.language import _, plural
from experiments.scenario import Scenario
from experiments.wording import card_label
from sim.cards.flat import anathema_names
from sim.cards.vocabulary import ACTION_NAMES, CardType, Thing
from sim.limits import BOARD
from sim.state.codes import NOBODY, NOWHERE, Event, Outcome, Phase
from strategies.match import Seated

_Observer = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 4)


def replay(scenario: Scenario, number: int) -> tuple[list[str], dict[str, Any]]:
    """The story's lines, and the game's outcome, winner, turns and decisions."""
    seated = Seated(scenario.checked().match)
    narrator = _Narrator(scenario, seated)
    failures: list[BaseException] = []

    def observe(event: int, seat: int, first: int, second: int) -> int:
        try:
            narrator.tell(Event(event), seat, first, second)
        except BaseException as error:  # ctypes would print it and carry on
            failures.append(error)
        return 0

    observer = _Observer(observe)
    seated.batch.game.observer = ctypes.cast(observer, ctypes.c_void_p).value or 0
    seated.play(number, 1)
    if failures:
        raise failures[0]
    result = seated.batch.game.result
    return narrator.lines, {
        "game": number,
        "outcome": Outcome(result.outcome).name.lower(),
        "winner": None if result.winner == NOBODY else result.winner,
        "turns": result.turns,
        "decisions": result.decisions,
    }


def _square(place: int) -> str:
    return f"{'ABC'[place % 3]}{place // 3 + 1}"


def _player(seat: int) -> str:
    return _("P{seat}", seat=str(seat))


def _members(mask: int) -> list[int]:
    return [bit for bit in range(BOARD) if mask >> bit & 1]


class _Narrator:
    """One method for each Event, named after it."""

    def __init__(self, scenario: Scenario, seated: Seated) -> None:
        self.lines: list[str] = []
        self._game, self._table = seated.batch.game, seated.batch.game.table
        self._cards, self._bots = scenario.variant.deck.cards, scenario.roster.labels
        self._symbols = anathema_names(scenario.variant.deck)
        self._seats = range(scenario.variant.players)
        self._told: set[tuple[int, int]] = set()  # standing clauses already mentioned this turn
        self._drawing: tuple[int, list[str]] = (NOBODY, [])
        self._begun = False

    def tell(self, event: Event, seat: int, first: int, second: int) -> None:
        if event is not Event.DRAWS:
            self._drawing = (NOBODY, [])
        handler: Callable[[int, int, int], str | None] = getattr(self, f"_{event.name.lower()}")
        if (self._begun or event is Event.DEALT) and (line := handler(seat, first, second)):
            self.lines.append(("  " if self._leads(event) else "    ") + line)

    def _leads(self, event: Event) -> bool:
        """Whether the event starts something, and is not the consequence of the line above."""
        phase = self._table.phase
        if event in (Event.MOVES, Event.APPLIES):
            return phase in (Phase.COMMIT, Phase.HAND_LIMIT, Phase.MOVES) and not self._table.depth
        if event is Event.FIRES:  # at either end of the turn
            return phase in (Phase.START, Phase.COMMIT, Phase.LATE_DEATHS) and self._table.depth == 1
        return event in (Event.RESOLVES, Event.FURY, Event.COMMITTED, Event.EXPIRES)

    def _name(self, card: int) -> str:
        return card_label(self._cards[card])

    def _explained(self, card: int) -> str:
        sentences = " ".join(describe_card(self._cards[card])) or _("It does nothing.")
        return _("{place}: {problem}", place=self._name(card), problem=sentences)

    def _place(self, place: int) -> str:
        return f"{_square(place)} ({self._name(self._table.places[place])})"

    def _map(self) -> list[str]:
        table = self._table
        squares = []
        for place in range(BOARD):
            marks = [_square(place), *["Gare"] * (table.stations >> place & 1)]
            if table.spirit_hp and table.candidates >> place & 1:
                marks.append("?" if table.lair == NOWHERE else "Esprit")
            marks += ["Prime"] * (place == table.prime_place)
            squares.append(
                " ".join(marks + [_player(s) for s in _members(table.alive) if table.position[s] == place])
            )
        width = max(map(len, squares))
        return [
            "  | " + " | ".join(s.ljust(width) for s in squares[row : row + 3]) + " |" for row in (0, 3, 6)
        ]

    def _dealt(self, *_unused: int) -> None:
        table, self._begun = self._table, True
        self.lines += [
            _("Esprit, with {hp} PV. {card}", hp=table.spirit_hp, card=self._explained(table.spirit))
        ]
        self.lines += [f"  {_square(place)} {self._explained(table.places[place])}" for place in range(BOARD)]
        for seat in self._seats:
            character = table.character[seat]
            line = _(
                "{player} ({bot}) starts on {place}.",
                player=_player(seat),
                bot=self._bots[self._game.result.bot[seat]],
                place=_square(table.position[seat]),
            )
            self.lines.append(line if character == NOBODY else f"{line} {self._explained(character)}")
        self.lines.append(_("On the map, ? marks where the Esprit may be."))

    def _turn(self, *_unused: int) -> None:
        table = self._table
        self._told.clear()
        self.lines += [
            "",
            _(
                "Turn {turn}. {player} has the Pièce damnée. Esprit: {hp} PV.",
                turn=table.turn,
                player=_player(table.coin),
                hp=table.spirit_hp,
            ),
        ]
        self.lines += self._map()
        for seat in _members(table.alive):
            hand = [
                name if n == 1 else f"{name} ×{n}"
                for name, n in zip(ACTION_NAMES, self._game.seats[seat].hand, strict=True)
                if n
            ]
            line = _(
                "{player}: {hp} PV, {points} pt. Hand: {cards}.",
                player=_player(seat),
                hp=table.hp[seat],
                points=table.points[seat],
                cards=hand,
            )
            self.lines.append(f"  {line}{' Prime.' * (seat == table.holder)}")
        if laid := [self._name(table.laid[index].card) for index in range(table.laid_count)]:
            self.lines.append("  " + _("Effets on the table: {cards}.", cards=laid))

    def _committed(self, *_unused: int) -> str:
        played = self._table.played
        cards = [
            f"{_player(s)} {_('passes') if played[s] == NOBODY else ACTION_NAMES[played[s]]}"
            for s in _members(self._table.alive)
        ]
        return _("Cards: {cards}.", cards=cards)

    def _fury(self, *_unused: int) -> str:
        return _("Furie of {spirit}.", spirit=self._name(self._table.spirit))

    def _resolves(self, seat: int, action: int, _unused: int) -> str:
        return _("{player} plays {card}.", player=_player(seat), card=ACTION_NAMES[action])

    def _no_effect(self, *_unused: int) -> str:
        return _("It does nothing.")

    def _aims(self, seat: int, target: int, _unused: int) -> str:
        return _("{player} aims at {target}.", player=_player(seat), target=_player(target))

    def _dodges(self, seat: int, from_hand: int, _unused: int) -> str:
        if from_hand:
            return _("{player} discards an Esquive and dodges.", player=_player(seat))
        return _("{player} dodges.", player=_player(seat))

    def _hp(self, seat: int, change: int, _unused: int) -> str:
        if not change:
            return _("{player} stays at {hp} PV.", player=_player(seat), hp=self._table.hp[seat])
        return _(
            "{player}: {change:+} PV, now {hp}.", player=_player(seat), change=change, hp=self._table.hp[seat]
        )

    def _points(self, seat: int, change: int, _unused: int) -> str:
        return _(
            "{player}: {change:+} pt, now {points}.",
            player=_player(seat),
            change=change,
            points=self._table.points[seat],
        )

    def _draws(self, seat: int, action: int, _unused: int) -> str:
        drawer, cards = self._drawing
        if drawer == seat:
            self.lines.pop()
        self._drawing = (seat, [*(cards if drawer == seat else []), ACTION_NAMES[action]])
        return _("{player} draws {cards}.", player=_player(seat), cards=self._drawing[1])

    def _discards(self, seat: int, action: int, _unused: int) -> str:
        return _("{player} discards {card}.", player=_player(seat), card=ACTION_NAMES[action])

    def _recovers(self, seat: int, action: int, _unused: int) -> str:
        return _("{player} takes {card} from the discards.", player=_player(seat), card=ACTION_NAMES[action])

    def _steals(self, seat: int, victim: int, action: int) -> str:
        return _(
            "{player} steals {card} from {target}.",
            player=_player(seat),
            card=ACTION_NAMES[action],
            target=_player(victim),
        )

    def _swaps(self, seat: int, other: int, thing: int) -> str:
        what = {Thing.HAND: _("hands"), Thing.PLACE: "Lieux", Thing.HP: "PV"}[Thing(thing)]
        return _(
            "{player} and {target} swap {things}.", player=_player(seat), target=_player(other), things=what
        )

    def _turns_up(self, seat: int, action: int, _unused: int) -> str:
        return _("{player} turns up {card}.", player=_player(seat), card=ACTION_NAMES[action])

    def _moves(self, seat: int, here: int, there: int) -> str:
        if here == there:
            return _("{player} stays on {place}.", player=_player(seat), place=_square(here))
        return _(
            "{player} goes from {here} to {there}.",
            player=_player(seat),
            here=_square(here),
            there=_square(there),
        )

    def _effect(self, seat: int, card: int, _unused: int) -> str:
        return _("Effet turned. {card}", card=self._explained(card))

    def _burns(self, seat: int, card: int, from_pile: int) -> str:
        if from_pile:
            return _("{card} is burnt from the top of the pile.", card=self._name(card))
        return _("{card} is burnt.", card=self._name(card))

    def _expires(self, seat: int, card: int, _unused: int) -> str:
        return _("{card} leaves the table.", card=self._name(card))

    def _fires(self, seat: int, clause: int, targets: int) -> str | None:
        card = self._table.rules.clauses[clause].card
        if targets:
            return _(
                "{card} acts on {players}.",
                card=self._name(card),
                players=[_player(s) for s in _members(targets)],
            )
        return None if self._cards[card].type is CardType.SPIRIT else _("{card} acts.", card=self._name(card))

    def _applies(self, seat: int, clause: int, _unused: int) -> str | None:
        rule = self._table.rules.clauses[clause]
        if (seat, clause) in self._told and not rule.limit:
            return None
        self._told.add((seat, clause))
        return _("{card} applies to {player}.", card=self._name(rule.card), player=_player(seat))

    def _place_drawn(self, seat: int, place: int, card: int) -> str:
        return _("{card} draws {place}.", card=self._name(card), place=_square(place))

    def _anathema(self, seat: int, symbol: int, ruled_out: int) -> str:
        name = self._symbols[symbol] if symbol < len(self._symbols) else _("(on no Lieu)")
        cards = self._table.rules.cards
        if (
            not ruled_out
            and cards[self._table.places[_members(self._table.candidates)[0]]].anathemas >> symbol & 1
        ):
            return _("Anathème {symbol}: it would rule out every Lieu left, and is set aside.", symbol=name)
        if not ruled_out:
            return _("Anathème {symbol}: it rules out nothing.", symbol=name)
        return _(
            "Anathème {symbol}: it rules out {places}.",
            symbol=name,
            places=[_square(p) for p in _members(ruled_out)],
        )

    def _found(self, seat: int, place: int, _unused: int) -> str:
        return _("The Esprit is found on {place}.", place=self._place(place))

    def _spirit_hp(self, seat: int, change: int, _unused: int) -> str:
        return _(
            "{player}: {change:+} PV, now {hp}.", player="Esprit", change=change, hp=self._table.spirit_hp
        )

    def _spirit_dies(self, *_unused: int) -> str:
        return _("The Esprit dies.")

    def _prime(self, seat: int, *_unused: int) -> str:
        return _("{player} takes the Prime.", player=_player(seat))

    def _prime_drops(self, seat: int, place: int, _unused: int) -> str:
        return (
            _("The Prime is lost.")
            if place == NOWHERE
            else _("The Prime drops on {place}.", place=_square(place))
        )

    def _dies(self, seat: int, killer: int, _unused: int) -> str:
        if killer == NOBODY:
            return _("{player} dies.", player=_player(seat))
        return _("{player} dies, killed by {killer}.", player=_player(seat), killer=_player(killer))

    def _reshuffle(self, *_unused: int) -> str:
        return _("The discards are shuffled into a new pile.")

    def _cut(self, *_unused: int) -> str:
        return _("Too many clauses trigger each other: the rest are left out.")

    def _over(self, winner: int, outcome: int, _unused: int) -> None:
        endings = {
            Outcome.ESCAPE: _("{player} escapes with the Prime and wins.", player=_player(winner)),
            Outcome.LAST_SURVIVOR: _("{player} is the last survivor and wins.", player=_player(winner)),
            Outcome.WIPE: _("The last players die together: nobody wins."),
            Outcome.TIMEOUT: _("The turn limit is reached: nobody wins."),
        }
        self.lines += [
            "",
            plural(
                "After {n} turn: {ending}",
                "After {n} turns: {ending}",
                self._table.turn,
                ending=endings[Outcome(outcome)],
            ),
        ]
