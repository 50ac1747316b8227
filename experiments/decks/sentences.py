"""Says a card back in plain sentences built from its clauses, so that a misunderstanding shows."""

from experiments.decks.phrases import conditions, moments, people
from experiments.decks.phrases.amounts import joined
from experiments.decks.phrases.deeds import deed
from experiments.decks.phrases.people import Who
from experiments.language import _, current
from sim.cards import meaning
from sim.cards.model import Card, Clause, Condition
from sim.cards.vocabulary import About, CardType, Duration, Target, When

_PLAIN_GROUPS = (Target.ALL, Target.OTHERS, Target.NEIGHBOURS, Target.SAME_PLACE)
_CONTRACTIONS = {" à le ": " au ", " de le ": " du ", " de un ": " d'un "}


def describe_card(card: Card) -> list[str]:
    """In the current language: a Lieu's symbols, then one sentence for each clause.

    "You" is the card's player: its owner, or whoever turned the Effet.
    """
    symbols = [_symbols(card)] if card.type is CardType.PLACE else []
    return symbols + [_polish(_sentence(card, index)) for index in range(len(card.clauses))]


def _symbols(card: Card) -> str:
    bears = _("Anathèmes: {symbols}.", symbols=card.anathemas) if card.anathemas else _("No Anathème.")
    return _("{symbols} It is a Gare.", symbols=bears) if card.station else bears


def _sentence(card: Card, index: int) -> str:
    clause = card.clauses[index]
    me, target = people.watched(card, clause), people.target(card, index)
    sorting = [c for c in clause.conditions if c.about is About.TARGET and target is not None]
    tested = [
        conditions.statement(c, me if c.about is About.ME else None)
        for c in clause.conditions
        if c not in sorting
    ]
    target, proviso = _narrow(clause, target, sorting)
    watched = None if me is None else _("a player")
    if meaning.guards(clause):  # its target is the player to whom the event is about to happen
        if clause.target not in (Target.SOURCE, Target.SUBJECT):
            watched = _any_of(clause, target)
        target = watched and _("that player")
    before, after = _durations(card, clause)
    parts = [
        _scope(card, clause),
        before,
        moments.moment(clause, watched),
        joined([_("if {condition}", condition=condition) for condition in tested]),
        deed(clause, target),
        after,
        proviso,
        moments.limit(clause),
    ]
    return ", ".join(filter(None, parts))


def _narrow(clause: Clause, target: Who, sorting: list[Condition]) -> tuple[Who, str]:
    """The target with the conditions that sort it: as a relative clause where that reads well, else after."""
    if not sorting:
        return target, ""
    meets = joined([conditions.predicates(condition)[1] for condition in sorting])
    if clause.target in _PLAIN_GROUPS and not meaning.guards(clause):
        return _("{who} who {meets}", who=target, meets=meets), ""
    return target, _("but only if that player {meets}", meets=meets)


def _any_of(clause: Clause, target: Who) -> Who:
    return {
        Target.ALL: _("a player"),
        Target.OTHERS: _("a rival"),
        Target.NEIGHBOURS: _("a rival in range"),
        Target.SAME_PLACE: _("a rival on your Lieu"),
    }.get(clause.target, target)


def _scope(card: Card, clause: Clause) -> str:
    if card.type is CardType.PLACE:
        return _("while you are on this Lieu")
    shared = card.type in (CardType.RULE, CardType.SPIRIT) and meaning.has_owner_each(clause)
    return _("for every player (“you”)") if shared else ""


def _durations(card: Card, clause: Clause) -> tuple[str, str]:
    """How long the clause is at work, and how long what it sets off lasts."""
    sets_off = (
        meaning.stands(clause) and clause.when not in (When.NOW, When.ALWAYS) and not meaning.guards(clause)
    )
    if card.type is not CardType.EFFECT:
        return ("", moments.span(clause)) if sets_off else (moments.opening(clause), "")
    return "" if clause.duration is Duration.INSTANT else moments.span(clause), _(
        "for that turn"
    ) if sets_off else ""


def _polish(sentence: str) -> str:
    if current() == "fr":
        for apart, together in _CONTRACTIONS.items():
            sentence = sentence.replace(apart, together)
    return f"{sentence[0].upper()}{sentence[1:]}."
