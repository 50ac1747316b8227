"""Who is watched, and who is acted on."""

from experiments.language import _
from sim.cards import meaning
from sim.cards.model import Card, Clause
from sim.cards.vocabulary import CardType, Operation, Target, Thing, When

# A phrase in the third person singular, or None for the card's player, who is addressed as "you".
Who = str | None


def watches_everyone(card: Card, clause: Clause) -> bool:
    """Whether the clause fires on any player's event, and not just on its owner's."""
    if clause.when not in meaning.PLAYER_EVENTS or card.type in (CardType.CHARACTER, CardType.PLACE):
        return False
    return not (
        meaning.is_personal(clause) if card.type is CardType.EFFECT else meaning.has_owner_each(clause)
    )


def watched(card: Card, clause: Clause) -> Who:
    return _("that player") if watches_everyone(card, clause) else None


def target(card: Card, index: int) -> Who:
    clause = card.clauses[index]
    event = (clause.when, clause.when_thing, clause.target)
    again = any((c.when, c.when_thing, c.target) == event for c in card.clauses[:index])
    match clause.target:
        case Target.ME:
            return None
        case Target.CHOSEN:
            return _("that same player") if again else _chosen(card, clause)
        case Target.RANDOM_PLACE:
            return _("each player on that same Lieu") if again else _("each player on a Lieu drawn at random")
        case Target.VICTIMS if clause.when is When.FURY:
            return _("each victim (most PV, then most cards)")
        case Target.MOST | Target.LEAST:
            return _extreme(clause)
        case Target.SOURCE | Target.SUBJECT:
            return _of_event(card, clause)
    return {
        Target.ALL: _("each player"),
        Target.OTHERS: _("each rival"),
        Target.NEIGHBOURS: _("each rival in range"),
        Target.SAME_PLACE: _("each rival on your Lieu"),
        Target.VICTIMS: _("each victim of the Furie (most PV, then most cards)"),
        Target.HOLDER: _("the holder of the Prime"),
        Target.SPIRIT: _("the Esprit"),
    }[clause.target]


def _chosen(card: Card, clause: Clause) -> str:
    first = next(c for c in card.clauses if c.target is Target.CHOSEN and c.when is clause.when)
    anywhere = clause.target_thing is Thing.ANYWHERE
    if meaning.worth(first) < 0 or first.operation is Operation.SWAP:
        return (
            _("a rival of your choice (at any distance)")
            if anywhere
            else _("a rival of your choice in range")
        )
    if anywhere:
        return _("a player of your choice (you or any rival)")
    return _("a player of your choice (you or a rival in range)")


def _extreme(clause: Clause) -> str:
    most, least = {
        Thing.HP: (_("the most PV"), _("the fewest PV")),
        Thing.HAND: (_("the most cards"), _("the fewest cards")),
        Thing.POINTS: (_("the most points"), _("the fewest points")),
    }[clause.target_thing]
    return _(
        "the player with {extreme} (all of them if tied)",
        extreme=most if clause.target is Target.MOST else least,
    )


def _of_event(card: Card, clause: Clause) -> Who:
    is_source = clause.target is Target.SOURCE
    match clause.when:
        case When.REVEAL:
            return _("the player who found it")
        case When.SUFFERS if is_source:
            return _("the attacker")
        case When.INFLICTS if not is_source:
            return _("the player who was hit")
        case When.DEATH if is_source:
            return _("the killer")
        case When.DEATH if clause.when_thing is Thing.RIVAL:
            return _("the dead player")
    return watched(card, clause)
