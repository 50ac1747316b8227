"""Columns `quand`, `durée` and `limite` in words."""

from experiments.decks.phrases.amounts import one
from experiments.decks.phrases.people import Who
from experiments.language import _, plural
from sim.cards import meaning
from sim.cards.model import Clause
from sim.cards.vocabulary import Duration, Period, Thing, When


def moment(clause: Clause, who: Who) -> str:
    """Empty for a clause that acts at once or all the time. `who` is the player watched."""
    if clause.when in meaning.PLAYER_EVENTS:
        yours, theirs = _event(clause, who)
        return yours if who is None else theirs
    return {
        When.SET_UP: _("at set-up"),
        When.TURN_START: _("at the start of each turn"),
        When.TURN_END: _("at the end of each turn"),
        When.REVEAL: _("when the Esprit is found"),
        When.FURY: _("at each Furie"),
        When.BLESSING: _("when you receive the Bénédiction"),
        When.HORDE: _("at each Horde"),
    }.get(clause.when, "")


def _event(clause: Clause, who: Who) -> tuple[str, str]:
    coming = meaning.guards(clause)
    if clause.when_thing is Thing.RIVAL:
        return _("when a rival dies"), _("when {who} dies", who=who)
    if clause.when is When.DEATH and coming:
        return _("when you would die"), _("when {who} would die", who=who)
    if clause.when is When.DEATH:
        return _("when you die"), _("when {who} dies", who=who)
    what = one(clause.thing if coming and clause.when_thing is Thing.DAMAGE else clause.when_thing)
    if clause.when is When.PLAYS:
        return _("when you play {what}", what=what), _("when {who} plays {what}", who=who, what=what)
    if clause.when is When.SUFFERS and coming:
        return _("when you would suffer {what}", what=what), _(
            "when {who} would suffer {what}", who=who, what=what
        )
    if clause.when is When.SUFFERS:
        return _("when you suffer {what}", what=what), _("when {who} suffers {what}", who=who, what=what)
    if clause.when_thing is Thing.DAMAGE:
        return _("when you make a player lose PV"), _("when {who} makes another lose PV", who=who)
    return _("when you hit with {what}", what=what), _("when {who} hits with {what}", who=who, what=what)


def span(clause: Clause) -> str:
    """How long something lasts from now."""
    return {
        Duration.INSTANT: plural("for {n} turn", "for {n} turns", 1),
        Duration.TURNS: plural("for {n} turn", "for {n} turns", clause.turns),
        Duration.ROUND: _("for one round of the table"),
        Duration.UNTIL_BURNT: _("until this Effet is burnt"),
        Duration.GAME: _("for the rest of the game"),
    }[clause.duration]


def opening(clause: Clause) -> str:
    """How long a card that is there from the start works; empty if all game."""
    if clause.duration is Duration.TURNS:
        return plural("during the first turn", "during the first {n} turns", clause.turns)
    return _("during the first round of the table") if clause.duration is Duration.ROUND else ""


def limit(clause: Clause) -> str:
    if clause.period is Period.TURN:
        return plural("at most once a turn", "at most {n} times a turn", clause.limit)
    if clause.period is Period.GAME:
        return plural("at most once a game", "at most {n} times a game", clause.limit)
    return ""
