"""Measures that count things, said as those things: "2 markers on this card", "1 card per dead player"."""

from experiments.decks.phrases.amounts import counted, uncounted
from experiments.decks.phrases.names import names_of
from experiments.decks.phrases.voice import Voice
from experiments.language import _, plural
from sim.cards.clause import Term, constant, term
from sim.cards.vocabulary import Operator, Quantity, Target, Zone


def tally(speaker: Voice, measure: Term, n: int) -> str:
    """`n` of what the measure counts; empty if it counts nothing that has a name."""
    word, first, second = measure.word, measure.arg(0), measure.arg(1)
    if word is Operator.COUNT:
        return _players(speaker, measure[0], n)
    if word is Quantity.HAND:
        word, first = Quantity.CARDS, term(Zone.HAND, first)
    units = {Quantity.CARDS: "cards", Quantity.MARKERS: "markers", Quantity.EFFECTS: "effects"}
    if isinstance(word, Quantity) and word in units and first:
        kind = speaker.say(second) if word is Quantity.MARKERS else names_of(second)
        return f"{counted(units[word], n, kind)} {speaker.zone(first, True)}"
    if word is Quantity.ANATHEMAS:
        return plural("{n} Anathème turned", "{n} Anathèmes turned", n)
    if word is Quantity.MISSING_HP and (speaker.is_you(first) or first == speaker.subject):
        return plural("{n} missing PV", "{n} missing PV", n)
    if word is Quantity.DONE and speaker.row.above and speaker.row.above[0].clause.operation.route:
        return plural("{n} such card", "{n} such cards", n)
    return ""


def _players(speaker: Voice, players: Term, n: int) -> str:
    word, is_yours = players.word, speaker.is_you(players.arg(0))
    if word is Target.ALL:
        return plural("{n} living player", "{n} living players", n)
    if word is Target.DEAD:
        return plural("{n} dead player", "{n} dead players", n)
    if word is Target.ON:
        return plural("{n} player on {a}", "{n} players on {a}", n, a=speaker.say(players[0]))
    if word is Target.OTHERS and is_yours:
        return plural("{n} rival", "{n} rivals", n)
    if word is Target.SAME_PLACE and is_yours:
        return plural("{n} rival on your Lieu", "{n} rivals on your Lieu", n)
    return counted("neighbours", n) if word is Target.NEIGHBOURS and is_yours else ""


def formula(speaker: Voice, size: Term, unit: str, kind: str = "") -> str:
    """So many things as a card would print it; empty if only algebra can say it."""
    word, left, right = size.word, size.arg(0), size.arg(1)
    if (whole := constant(size)) is not None:
        return counted(unit, whole, kind) if whole >= 0 else ""
    if each := tally(speaker, size, 1):
        return _("{things} per {one}", things=counted(unit, 1, kind), one=uncounted(each))
    if word is Quantity.DIE:
        return _("as many {things} as a die shows", things=counted(unit, "", kind))
    if word is Operator.IF and left and right:
        usual, other = (formula(speaker, part, unit, kind) for part in (size[2], right))
        return usual and other and _("{a} ({b} if {c})", a=usual, b=other, c=speaker.condition(left))
    if not isinstance(word, Operator) or not left or not right:
        return ""
    if constant(left) is not None and word in (Operator.ADD, Operator.MULTIPLY, Operator.MIN, Operator.MAX):
        left, right = right, left
    n = constant(right)
    if n is None or n <= 0:
        return ""
    if word is Operator.MULTIPLY and (each := tally(speaker, left, 1)):
        return _("{things} per {one}", things=counted(unit, n, kind), one=uncounted(each))
    if word is Operator.DIVIDE and (several := tally(speaker, left, n)):
        return _("{things} for every {several}", things=counted(unit, 1, kind), several=several)
    inner = formula(speaker, left, unit, kind)
    said = {
        Operator.ADD: _("{a}, plus {b}", a=counted(unit, n, kind), b=inner),
        Operator.MIN: _("{things} ({n} at most)", things=inner, n=n),
        Operator.MAX: _("{things} ({n} at least)", things=inner, n=n),
    }
    return inner and said.get(word, "")
