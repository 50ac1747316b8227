"""Scenes: a game dealt by the real core, arranged by hand, and played turn by turn with scripted answers."""

import ctypes
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from experiments.decks.load import load_deck
from sim.batch import deal, new_batch
from sim.cards.vocabulary import Action, Zone
from sim.formulas.zones import route_ends
from sim.keys import parse_setting
from sim.limits import KINDS
from sim.rules.turn import play_on
from sim.settings import SETTINGS
from sim.state.codes import NOBODY, Decision, Event, Outcome, Phase
from sim.variant import Variant

EXORCISM, SHOT, ROULETTE, DODGE, BANDAGE, EXTRACTION, RITUAL, RESUPPLY = Action
OWN = len(Action)
STATION = 8  # the only Gare of a scene

_HEADER = "nom;type;exemplaires;quand;si;cible;opération;quoi;valeur;durée;limite;anathèmes;gare"
_HEADER += ";lien;de;vers;vélocité;portée"
_CALM = "Calme;Esprit;1;;;;;;;;;;"


def _rows(name, card_type, copies, clauses, printed=";"):
    """A clause is `[lien|]quand;si;cible;opération;quoi;valeur;durée;limite;de;vers;vélocité;portée`.

    Empty last cells may be left out.
    """
    lines = []
    for clause in clauses or [""]:
        link, _, cells = clause.rpartition("|")
        cells = (cells.split(";") + [""] * 12)[:12]
        head, own = (";;", ";") if lines else (f"{name};{card_type};{copies}", printed)
        lines.append(";".join([head, *cells[:8], own, link, *cells[8:]]))
    return "\n".join(lines)


def action(*clauses, name="Geste", copies=9):
    """The first of a deck's own kinds is OWN."""
    return _rows(name, "Action", copies, clauses)


def effect(*clauses, name="Sort", copies=1):
    return _rows(name, "Effet", copies, clauses)


def character(*clauses, copies=1):
    """Seat 0 gets it."""
    return _rows("Héros", "Personnage", copies, clauses)


def rule(*clauses, name="Maison"):
    return _rows(name, "Règle", 1, clauses)


def spirit(*clauses):
    return _rows("Calme", "Esprit", 1, clauses)


def place(*clauses):
    """It lies in the centre. All nine Lieux bear the same symbols."""
    others = _rows("Ailleurs", "Lieu", 8, (), "A, B, C;oui")
    return _rows("Ici", "Lieu", 1, clauses, "A, B, C;non") + "\n" + others


@cache
def deck_of(*cards):
    """The built-in deck under these cards, with one more Esprit, Calme, that does nothing."""
    calm = [] if any(card.startswith("Calme;") for card in cards) else [_CALM]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.csv")
        path.write_text("\n".join([_HEADER, *calm, *cards]) + "\n", encoding="utf-8")
        return load_deck(path).deck


def variant_of(deck, settings):
    """Keys may leave out `rules.`."""
    keys = {key: f"rules.{key}" if f"rules.{key}" in SETTINGS else key for key in settings}
    return Variant(deck, dict(parse_setting(deck, keys[key], value) for key, value in settings.items()))


def options_of(me):
    return [n for n in range(KINDS) if me.options >> n & 1] or list(range(me.option_count))


class Callback:
    """A Python function that the core can call by address. `check` raises what it raised."""

    def __init__(self, function: Callable[..., int | None], arguments: int):
        self._errors = []

        def guarded(*values):
            try:
                return function(*values) or 0
            except BaseException as error:  # ctypes would print it and carry on
                self._errors.append(error)
                return -1

        self._function = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)(guarded)
        self.address = ctypes.cast(self._function, ctypes.c_void_p).value

    def check(self):
        if self._errors:
            raise self._errors[0]


def python_bot(game, choose):
    """Seats `choose(me)` everywhere in this game. Keep the Callback for as long as the game plays."""
    seats = {game.seats[seat].address: game.seats[seat] for seat in range(game.table.rules.players)}
    bot = Callback(lambda _table, me: choose(seats[me]), 2)
    for me in seats.values():
        me.player.choose = bot.address
    return bot


class Question(NamedTuple):
    seat: int
    decision: Decision
    options: list[int]


class Scene:
    """Unless told otherwise: three players, seat n on Lieu n, a calm Esprit, and only the cards given.

    0 1 2
    3 4 5
    6 7 8
    """

    def __init__(self, *cards, at=None, hp=None, lair=None, number=0, arranged=True, **settings):
        kinds = {card.split(";")[1] for card in cards}
        defaults = {
            "players": len(at or hp or range(3)),
            "spirit": "calme",
            "effects": "all" if "Effet" in kinds else "none",
            "characters": "all" if "Personnage" in kinds else "none",
        }
        self.variant = variant_of(deck_of(*cards), defaults | settings)
        self.batch = new_batch(self.variant, 0)
        self.batch.lineup.ring_size = 1
        self.game, self.table = self.batch.game, self.batch.game.table
        self.seats = range(self.variant.players)
        self.questions, self.events, self._stack = [], [], []
        for attempt in range(1000 * number, 1000 * number + 1000):
            assert deal(self.batch, attempt)
            seated = "Personnage" not in kinds or self.table.character[0] != NOBODY
            if not arranged or (seated and ("Lieu" not in kinds or self.name(self.table.places[4]) == "Ici")):
                break
        if arranged:
            self.table.position[: len(self.seats)] = at or self.seats
            self.table.stations = 1 << STATION
        if hp:
            self.table.hp[: len(hp)] = hp
        if lair is not None:
            self.table.lair, self.table.candidates = lair, 1 << lair

    def name(self, card):
        return self.variant.deck.cards[card].name

    def having(self, **fields):
        """Sets fields of the Table; a list fills the first seats."""
        for name, value in fields.items():
            if isinstance(value, list):
                getattr(self.table, name)[: len(value)] = value
            else:
                self.table.data[name] = value
        return self

    def holding(self, seat, *cards):
        self.game.seats[seat].hand = self.table.known[seat] = _counts(cards)
        self.table.hand_size[seat] = len(cards)
        return self

    def piles(self, pile=(), discards=()):
        """The pile is drawn in this order."""
        self._stack = list(pile)
        self.table.pile_size, self.table.discards = len(pile), _counts(discards)
        self._put_on_top()
        return self

    def _put_on_top(self):
        self.game.secrets.pile = _counts(self._stack[:1] * len(self._stack))

    def turn(self, cards=None, **answers):
        """Plays one turn. `cards` is by seat: one who lacks the card is given it, one left out passes.

        An answer is named after its Decision, and is an option, a list of them in order, or a dict by seat.
        With none, a player stays where they are or takes the first option.
        """
        cards = cards or {}
        for seat, card in cards.items():
            if not self.game.seats[seat].hand[card]:
                self.holding(seat, *self.hand(seat), card)
        self.questions, self.events = [], []
        bot = python_bot(self.game, lambda me: self._answer(me, {"play": cards, **answers}))
        observer = Callback(lambda *event: self._observe(cards, *event), 4)
        self.game.observer = observer.address
        assert play_on(self.game, self.table.turn + 1)
        self.game.observer = 0
        bot.check()
        observer.check()
        assert not self.game.illegal.happened, f"illegal answer among {self.questions}"
        return self

    def _answer(self, me, answers):
        decision, options = Decision(me.decision), options_of(me)
        self.questions.append(Question(me.seat, decision, options))
        usual = int(self.table.position[me.seat]) if decision is Decision.MOVE else options[0]
        answer = answers.get(decision.name.lower(), usual)
        if isinstance(answer, dict):
            return answer.get(me.seat, usual)
        return answer.pop(0) if isinstance(answer, list) else answer

    def _observe(self, cards, event, seat, first, second):
        self.events.append((Event(event), seat, first, second))
        if event == Event.TURN:
            for idle in set(self.seats) - set(cards):
                self.table.waiting &= ~(1 << idle)
                self.game.seats[idle].committed = NOBODY
        from_pile = event == Event.TRANSFERS and route_ends(second)[0][0] is Zone.PILE and first < KINDS
        if (from_pile or event in (Event.DRAWS, Event.TURNS_UP)) and self._stack:
            self._stack.pop(0)
            self._put_on_top()

    def over(self, turns, look, cards=None, **answers):
        """What `look(scene)` gives after each of several like turns."""
        return [look(self.turn(cards, **answers)) for _ in range(turns)]

    def asked(self, decision):
        """The last turn's questions of this kind, as (seat, options)."""
        return [(q.seat, q.options) for q in self.questions if q.decision is decision]

    def seats_asked(self, decision):
        return [seat for seat, _ in self.asked(decision)]

    def told(self, event):
        """The last turn's events of this kind, as (seat, first number)."""
        return [(seat, first) for kind, seat, first, _ in self.events if kind is event]

    def order(self, *kinds):
        """The last turn's events of these kinds, as they came."""
        return [kind for kind, *_ in self.events if kind in kinds]

    def hand(self, seat):
        return _cards(self.game.seats[seat].hand)

    def _by_seat(self, name):
        return getattr(self.table, name)[: len(self.seats)].tolist()

    hp = property(lambda self: self._by_seat("hp"))
    points = property(lambda self: self._by_seat("points"))
    at = property(lambda self: self._by_seat("position"))
    hand_sizes = property(lambda self: self._by_seat("hand_size"))
    living = property(lambda self: [seat for seat in self.seats if self.table.alive >> seat & 1])
    discards = property(lambda self: _cards(self.table.discards))
    laid = property(lambda self: [self.name(self.table.laid[n].card) for n in range(self.table.laid_count)])

    @property
    def ending(self):
        """(outcome, winner, turn), or None while the game goes on."""
        result = self.game.result
        return (
            (Outcome(result.outcome), result.winner, result.turns) if self.table.phase == Phase.OVER else None
        )


def _counts(cards):
    return [list(cards).count(kind) for kind in range(KINDS)]


def _cards(counts):
    return [kind for kind in range(KINDS) for _ in range(counts[kind])]
