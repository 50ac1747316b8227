"""Says a card back in plain sentences built from its rows, so that a misunderstanding shows."""

from dataclasses import replace
from itertools import takewhile

from experiments.decks.phrases.comparisons import with_spans
from experiments.decks.phrases.expressions import Speaker, watches_everyone
from experiments.decks.phrases.grammar import inflected, joined, sentence
from experiments.decks.phrases.names import a_card
from experiments.decks.phrases.operations import as_an_option, what_it_does
from experiments.decks.spelling.spell import spell_velocity
from experiments.language import _, plural, say
from sim.cards.ability import FOR_THE_TABLE, Do
from sim.cards.clause import ME, Term, mentions
from sim.cards.model import PRINTED_VELOCITIES, Card
from sim.cards.nodes import Choose, May
from sim.cards.vocabulary import (
    Action,
    Blow,
    CardType,
    Decider,
    Duration,
    Link,
    Operation,
    Operator,
    Period,
    Piece,
    Quantity,
    Target,
    When,
    Whose,
    Word,
    Zone,
)
from sim.compile.layout import Spot, spots_of
from sim.compile.rows import last_chance
from sim.problems import Message
from sim.state.codes import Phase

_PLAIN_GROUPS = (Target.ALL, Target.OTHERS, Target.NEIGHBOURS, Target.SAME_PLACE)
_ADDED_UP = (
    Quantity.HP,
    Quantity.MISSING_HP,
    Quantity.HAND,
    Quantity.POINTS,
    Quantity.LOST_HP,
    Quantity.DEALT,
)
# Events whose verb depends on what they are about: as they happen, and just before.
_VERBS: dict[tuple[Word, ...], tuple[Message, Message]] = {
    (When.SUFFERS, Action.BANDAGE): (Message("[receive|receives] {a}"), Message("would receive {a}")),
    (When.SUFFERS, Blow.HEALING): (Message("[gain|gains] PV"), Message("would gain PV")),
    (When.SUFFERS, Blow.DAMAGE): (Message("[lose|loses] PV"), Message("would lose PV")),
    (When.INFLICTS, Action.BANDAGE): (
        Message("[heal|heals] another player with {a}"),
        Message("would heal another player with {a}"),
    ),
    (When.INFLICTS, Blow.DAMAGE): (Message("[hurt|hurts] a rival"), Message("would hurt a rival")),
    (When.INFLICTS, Action.EXORCISM): (
        Message("[hurt|hurts] the Esprit with {a}"),
        Message("would hurt the Esprit with {a}"),
    ),
    (When.INFLICTS, Action.SHOT): (Message("[hit|hits] with {a}"), Message("would hit with {a}")),
}
_SUBJECT = "\0"  # stands for the target in a condition that may become a relative clause


def describe_card(card: Card) -> list[str]:
    """In the current language: what a Lieu or a new Action has of its own, then one sentence for each row.

    "You" is the card's player: its owner, or whoever turned the Effet.
    """
    return [*_printed(card), *describe_rows(card)]


def describe_rows(card: Card) -> list[str]:
    mentioned: dict[Term, set[Word]] = {}
    spots = spots_of(card.tree)
    return [
        sentence(
            _row(
                Speaker(row, "", mentioned.setdefault(row.ability.root.trigger, set()), spots[row.index]),
                spots,
            )
        )
        for row in card.rows
    ]


def describe_option(card: Card, asking: int, option: int) -> str:
    """As a button says it, without its moment, conditions and limit. Options count from the row that asks."""
    row = card.rows[asking + option]
    speaker = Speaker(row, "", set(), spots_of(card.tree)[row.index])
    text = as_an_option(speaker, card.rows[asking].clause.decider)
    return sentence(text or what_it_does(speaker, _target(speaker, [])[0])).removesuffix(".")


def _printed(card: Card) -> list[str]:
    if card.type is CardType.ACTION and not card.is_printed_action:
        reach = (_("the same Lieu"), _("your Lieu and those around it"), _("the whole board"))[card.reach]
        velocity = spell_velocity(card.velocity)
        if card.velocity % 2 and {card.velocity - 1, card.velocity + 1} <= {*PRINTED_VELOCITIES}:
            first, last = spell_velocity(card.velocity - 1), spell_velocity(card.velocity + 1)
            velocity = _("between {low} and {high}", low=first, high=last)
        return [_("Vélocité: {velocity}. Range: {reach}.", velocity=velocity, reach=reach)]
    if card.type is not CardType.PLACE:
        return []
    bears = _("Anathèmes: {symbols}.", symbols=card.anathemas) if card.anathemas else _("No Anathème.")
    if card.station and card.is_halt:
        return [_("{symbols} It is a Station.", symbols=bears)]
    return [_("{symbols} It is a Gare.", symbols=bears) if card.station else bears]


def _row(speaker: Speaker, spots: dict[int, Spot]) -> str:
    row, clause = speaker.row, speaker.row.clause
    sorts = row.aims and not row.means_given and not speaker.is_you(clause.target)
    tests = with_spans(clause.conditions)
    sorting = [test for test in tests if sorts and mentions(test, Target.TARGET)]
    before, after = _durations(row)
    moment = _moment(speaker) if row.is_head else ""
    tested = [_("if {condition}", condition=speaker.condition(c)) for c in tests if c not in sorting]
    target, proviso = _target(speaker, sorting)
    choice, target = _choice(speaker, target)
    parts = [
        _scope(row),
        before,
        moment,
        joined(tested),
        choice + what_it_does(speaker, target),
        after,
        proviso,
        _limit(row),
        _("for the whole card") if clause.pooled else "",
    ]
    return " ".join(filter(None, (_link(row, spots), ", ".join(filter(None, parts)), _total(row))))


def _total(row: Do) -> str:
    """ "The PV of each rival" are those of them all together."""
    parts = (part for cell in row.clause.expressions for part in cell.walk())
    measured = (part[0].word for part in parts if part.word in _ADDED_UP)
    is_total = any(word is Operator.UNION or getattr(word, "one", None) for word in measured)
    return _("(adding up these players' numbers)") if is_total else ""


def _link(row: Do, spots: dict[int, Spot]) -> str:
    """A row that follows one further up says which."""
    link, tested = row.clause.link, spots[row.index].follows
    if link is Link.THEN and not row.clause.conditions:
        step = takewhile(lambda above: above.index >= _step_start(row), row.above)
        if any(above.clause.conditions and not spots[above.index].is_gate for above in step):
            return _("then, in any case,")
    if not tested:
        return say(link.says) if link else ""
    spot = spots[tested.index]
    if row.above[0] is not tested and row.above[0].clause.link is link:
        return _("Also,")
    if row.above[0] is not tested and link is Link.IF_SO:
        is_offered = isinstance(spot.offer, May) and not tested.clause.conditions
        return _("If instead it is accepted,") if is_offered else _("In the first case,")
    if spot.in_full and not (spot.offer or spot.link is Link.OR or tested.clause.operation is Operation.NAME):
        return _("if that is done,") if link is Link.IF_SO else _("if that cannot be done,")
    return say(link.says)


def _step_start(row: Do) -> int:
    """Of the step before this row's."""
    return next(above.index for above in row.above if above.starts_step)


def _choice(speaker: Speaker, target: str) -> tuple[str, str]:
    """How a choice between rows opens, and how its target is said after that."""
    row = speaker.row
    if not isinstance(speaker.spot.offer, Choose):
        return "", target
    if row.clause.decider is Decider.ME and speaker.is_you(ME):
        return _("as you choose") + ", ", target
    if row.clause.decider is Decider.TARGET and row.names_players and row.clause.target != ME:
        return _("{who} chooses:", who=target) + " ", _("that player")
    return _("as the player concerned chooses") + ", ", target


def _target(speaker: Speaker, sorting: list[Term]) -> tuple[str, str]:
    """The target with the conditions that sort it: as a relative clause where that reads well, else after."""
    row, target = speaker.row, speaker.row.clause.target
    is_another = row.ability.is_shield and target and not speaker.is_you(target)
    who = _("that player") if is_another else speaker.say(target if row.aims else None)
    said = [replace(speaker, target=_SUBJECT).condition(test) for test in sorting]
    is_relative = all(text.startswith(_SUBJECT) and text.count(_SUBJECT) == 1 for text in said)
    is_sorted = target and (
        target.word in _PLAIN_GROUPS or (target.word is Target.CHOSEN and not row.reads_secrets)
    )
    if said and is_relative and is_sorted and not row.ability.is_shield:
        return _("{who} who {meets}", who=who, meets=joined([text[2:] for text in said])), ""
    meets = joined(said).replace(_SUBJECT, _("that player"))
    return who, _("but only if {condition}", condition=meets) if said else ""


def _moment(speaker: Speaker) -> str:
    row, moment = speaker.row, speaker.row.ability.moment
    if not moment.is_event:
        return say(moment.says) if moment.says else ""
    target, things = row.clause.target, row.clause.when.arg(0)
    watched = row.ability.watched or (
        target
        if row.ability.is_shield and target and target.word not in (Target.SOURCE, Target.SUBJECT)
        else ME
    )
    who = _("a player") if watched == ME and watches_everyone(row) else speaker.one_of(watched)
    you = speaker.is_you(watched)
    if moment is When.DEATH and things and things.word is not Whose.ME and not row.ability.watched:
        who, you = (who if things.word is Whose.RIVAL and not you else say(things.word.says)), False
    if row.ability.is_shield and things and things.word is Blow.DAMAGE:
        things = row.clause.what
    is_coming = row.ability.is_early or row.ability.is_shield
    says = moment.about_to if is_coming and moment.about_to else moment.says
    if things and (verbs := _VERBS.get((moment, things.word))):
        says = verbs[is_coming]
    place = _("this Lieu") if row.ability.type is CardType.PLACE or row.ability.is_sited else _("a Lieu")
    named = "" if moment is When.DEATH or (moment is When.DRAWS and not things) else a_card(things)
    event = f"{who} {inflected(says, you, a=named, place=place)}"
    return _("the next time that {event}", event=event) if _is_once(row) else _("when {event}", event=event)


def _is_once(row: Do) -> bool:
    return row.is_armed and (row.clause.limit, row.clause.period) == (1, Period.GAME)


def _scope(row: Do) -> str:
    """Who "you" is, where it is not simply the card's player."""
    if (
        bool(row.clause.link)
        or row.ability.moment in (When.NOW, When.BURNT)
        or (row.ability.is_sited and row.ability.is_about_its_place)
    ):
        return ""
    if (row.ability.type is CardType.PLACE or row.ability.is_sited) and row.ability.moment not in (
        When.ENTERS,
        When.LEAVES,
        When.STAYS,
    ):
        if row.ability.moment in FOR_THE_TABLE and row.clause.target != ME:
            return _("for each player on this Lieu (“you”)")
        return (
            _("for whoever is on this Lieu (“you”)")
            if row.ability.is_sited
            else _("while you are on this Lieu")
        )
    if _is_handed_over(row) and row.ability.is_personal and not row.ability.is_sited:
        return _("for whoever has this card (“you”)")
    return _("for every player (“you”)") if row.ability.is_for_each or row.ability.is_sited else ""


def _is_handed_over(row: Do) -> bool:
    """Whether its card is an Effet that goes in front of another player as soon as it is turned."""
    at_once = (other.clause for other in row.ability.card if other.ability.moment is When.NOW)
    zones = (clause.destination for clause in at_once if clause.thing is Piece.THIS)
    return any(zone and zone.word is Zone.FRONT and zone.arg(0) != ME for zone in zones)


def _durations(row: Do) -> tuple[str, str]:
    """How long the row is at work, and how long what it sets off lasts."""
    clause = row.clause
    sets_off = row.stands and row.ability.moment not in (When.NOW, When.ALWAYS) and not row.ability.is_shield
    if row.ability.moment is When.BURNT and clause.duration is Duration.UNTIL_BURNT and not sets_off:
        return "", ""
    if row.is_armed:
        is_open = _is_once(row) and clause.duration in (Duration.GAME, Duration.UNTIL_BURNT)
        return "" if is_open else _span(row), _("for that turn") if sets_off else ""
    if clause.operation is Operation.COPY or (
        sets_off and (row.ability.type is not CardType.EFFECT or not row.is_head)
    ):
        return "", _span(row)
    if row.ability.type is CardType.EFFECT or row.ability.moment is When.NOW:
        return _span(row) if clause.duration else "", _("for that turn") if sets_off else ""
    if clause.duration is Duration.TURNS:
        return plural("during the first turn", "during the first {n} turns", clause.turns), ""
    opening = {
        Duration.ROUND: _("during the first round of the table"),
        Duration.NEXT_TURN: plural("during the first turn", "during the first {n} turns", 1),
    }
    return opening.get(clause.duration, ""), ""


def _span(row: Do) -> str:
    """How long something lasts from now. A card that is played says whether its own turn counts."""
    clause = row.clause
    is_played = (
        row.ability.type is CardType.EFFECT and not row.clause.link
    ) or row.ability.root.moment is When.NOW
    if clause.duration is Duration.TURNS and is_played and clause.operation is not Operation.COPY:
        if last_chance(row) < Phase.ACT:
            return plural("during the coming turn", "during the next {n} turns", clause.turns)
        return plural("until the end of this turn", "for {n} turns, this one included", clause.turns)
    return (
        say(clause.duration.says)
        if clause.duration.says
        else plural("for {n} turn", "for {n} turns", clause.turns or 1)
    )


def _limit(row: Do) -> str:
    clause = row.clause
    if _is_once(row):
        return "" if row.ability.moment.is_event else _("once only")
    if clause.period is Period.TURN:
        return plural("at most once a turn", "at most {n} times a turn", clause.limit)
    return plural("at most once a game", "at most {n} times a game", clause.limit) if clause.period else ""
