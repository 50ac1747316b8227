"""When an ability is worth a bot's thought: which of a player's options set it off, and how gravely."""

from sim.cards.ability import FOR_THE_TABLE, Ability, Do
from sim.cards.clause import Term, listed
from sim.cards.vocabulary import (
    Action,
    Ban,
    Blow,
    CardType,
    Leaf,
    Operation,
    Period,
    Piece,
    Quantity,
    Sort,
    Stat,
    Target,
    When,
    Where,
    Whose,
    Word,
)
from sim.limits import ALL_KINDS
from sim.problems import fold
from sim.state.codes import Pending
from strategies.gist.benefit import is_optional, is_weighty, most, most_damage, side, wins
from strategies.gist.records import OFTEN, Occasion

HEAVY_BLOW = 3  # PV
_WINDFALL = 8  # points, or PV of the Esprit
EACH_TURN = (
    *(moment for moment in FOR_THE_TABLE if moment not in (When.SET_UP, When.REVEAL)),
    *(When.ANY_TIME, When.FURY, When.HORDE),
)
_PLACED = (
    *(Target.NEIGHBOURS, Target.SAME_PLACE, Target.NEAREST, Target.FARTHEST),
    *(Quantity.ON_STATION, Quantity.MOVED),
)
_HELD = (Quantity.HAND, Quantity.HOLDS, Quantity.PLAYED)
_CHANGING = (Quantity.TURN, Quantity.MARKERS, Quantity.HP, Quantity.MISSING_HP, Quantity.POINTS, *_HELD)
_FREQUENCIES = {When.PLAYS: 5, When.DRAWS: 7, When.ENTERS: 7, When.LEAVES: 7, When.STAYS: 8, When.HORDE: 2}
_PENDING = {
    When.PLAYS: Pending.PLAY,
    When.AIMED_AT: Pending.AIM,
    When.DODGES: Pending.DODGE,
    When.MISSES: Pending.DODGE,
    When.DEATH: Pending.DEATH,
    When.DRAWS: Pending.DRAW,
    When.TURNS_EFFECT: Pending.EFFECT,
    When.ENTERS: Pending.MOVE,
    When.LEAVES: Pending.MOVE,
    When.ESCAPES: Pending.ESCAPE,
    When.SUFFERS: Pending.LOSS,
    When.INFLICTS: Pending.LOSS,
}
_PENDING_BLOWS: dict[Word, Pending] = {
    Action.EXORCISM: Pending.EXORCISM,
    Action.BANDAGE: Pending.HEALING,
    Blow.HEALING: Pending.HEALING,
    Blow.FURY: Pending.WAVE,
    Blow.HORDE: Pending.WAVE,
}


def parts(rows: list[Do]) -> list[Term]:
    return [part for row in rows for cell in row.clause.expressions for part in cell.walk()]


def reads(rows: list[Do], *words: Word) -> bool:
    return any(part.word in words for part in parts(rows))


def reads_places(rows: list[Do]) -> bool:
    """Whether it matters where a player stands. For a Lieu drawn among them all, it does not."""
    anywhere = (Where.ALL, Where.RANDOM, Where.CHOSEN)
    return any(
        part.word in _PLACED or (part.sort is Sort.PLACES and part.word not in anywhere)
        for part in parts(rows)
    )


def kinds_named(terms: list[Term], action_ids: tuple[str, ...]) -> int:
    ids = {fold(str(term.value)) for term in terms if term.word is Leaf.ACTION}
    kinds = {int(term.word) for term in terms if isinstance(term.word, Action)}
    return sum(1 << kind for kind, name in enumerate(action_ids) if kind in kinds or name in ids)


def with_armed(ability: Ability) -> list[Do]:
    return [row for row in ability.card if ability is row.ability or ability is row.ability.armed_by]


def frequency(ability: Ability) -> int:
    if ability.moment is When.PLAYS and not ability.event_things:
        return OFTEN
    return _FREQUENCIES.get(ability.moment, OFTEN if ability.moment in EACH_TURN else 2)


def pending(ability: Ability) -> Pending:
    usual, things = _PENDING.get(ability.moment, Pending.NONE), ability.event_things
    return _PENDING_BLOWS.get(things[0], usual) if things and usual is Pending.LOSS else usual


def _flags(occasions: dict[int, object]) -> int:
    return sum(1 << occasion for occasion, holds in occasions.items() if holds)


def _of_event(ability: Ability, action_ids: tuple[str, ...]) -> int:
    rows, things = with_armed(ability), {*ability.event_things}
    weighty, heavy = any(map(is_weighty, rows)), max(map(most_damage, rows)) >= HEAVY_BLOW
    shots = not things or things & {Action.SHOT, Blow.DAMAGE}
    hunts, resupplies = (not things or action in things for action in (Action.EXORCISM, Action.RESUPPLY))
    match ability.moment:
        case When.PLAYS | When.RESOLVES:
            is_any = not things or Piece.ANY_ACTION in things
            return ALL_KINDS if is_any else kinds_named(listed(ability.trigger.arg(0)), action_ids)
        case When.INFLICTS:
            return _flags({Occasion.HITS_SPIRIT: hunts, Occasion.SHOOTS: shots})
        case When.SUFFERS | When.AIMED_AT:
            heals = things & {Action.BANDAGE, Blow.HEALING}
            strikes_back = any(is_weighty(row) and not row.alters and side(row) <= 0 for row in rows)
            return _flags({Occasion.IS_SHOT: shots and strikes_back, Action.BANDAGE: heals})
        case When.DRAWS:
            return _flags({Occasion.MISSES_SPIRIT: hunts, Action.RESUPPLY: resupplies})
        case When.TURNS_EFFECT:
            return 1 << Action.RITUAL
        case When.REVEAL:
            return heavy << Occasion.FINDS_SPIRIT
        case When.BLESSING | When.DEATH:
            return (heavy and things <= {Whose.SPIRIT}) << Occasion.KILLS_SPIRIT
        case When.ENTERS:
            is_anywhere = not _is_placed(ability)
            occasion = Occasion.LEAVES if ability.is_early else Occasion.ENTERS
            return weighty * (1 << occasion | 1 << Action.RESUPPLY) if is_anywhere else 1 << occasion
        case When.LEAVES:
            return weighty * (1 << Occasion.LEAVES | 1 << Action.RESUPPLY)
        case When.STAYS:
            return 1 << Occasion.STAYS | weighty << Action.BANDAGE
        case When.ESCAPES:
            return 1 << Occasion.ESCAPES
    return 0


def is_kept(ability: Ability) -> bool:
    return is_optional(ability) and ability.limit[1] is Period.GAME


def _is_placed(ability: Ability) -> bool:
    """A pick among those in range is no reason to move, nor is a power that is kept for its moment."""
    rows = [row for row in ability.rows if not row.clause.uses(Target.CHOSEN)]
    return ability.type is CardType.PLACE or ability.is_sited or (reads_places(rows) and not is_kept(ability))


def occasions(ability: Ability, action_ids: tuple[str, ...]) -> tuple[int, int]:
    """For a player whom it watches, and for any other."""
    head, rows = ability.head, ability.rows
    if head.stands and (ability.is_shield or ability.moment is When.ALWAYS):
        protections = (Stat.DAMAGE, Ban.TARGETING)
        guards = head.clause.operation is Operation.CANCEL or head.clause.thing in protections
        bans_hunting = head.clause.operation is Operation.FORBID and head.clause.thing is Action.EXORCISM
        return ((guards or bans_hunting) and _is_placed(ability)) << Occasion.STANDS, 0
    if ability.moment in EACH_TURN:
        holds = reads(rows, *_HELD) and any(row.clause.operation is Operation.HP or wins(row) for row in rows)
        own = _flags({Occasion.STANDS: _is_placed(ability), Occasion.HOLDS: holds})
        reaches_rivals = reads_places([row for row in rows if side(row) <= 0 and is_weighty(row)])
        return own | _gravity(ability, own), own & reaches_rivals << Occasion.STANDS
    own = _of_event(ability, action_ids)
    return own | _gravity(ability, own), own & 1 << Occasion.IS_SHOT


def may_win(row: Do) -> bool:
    """Whether it may, once or repeated, win the game for its card's player."""
    clause = row.clause
    if clause.operation is Operation.POINTS or (clause.target and clause.target.word is Target.SPIRIT):
        return clause.operation.signed and most(clause.value) >= _WINDFALL
    deadly = HEAVY_BLOW if row.may_hit_several else HEAVY_BLOW + 1
    if clause.target and clause.target.word is Target.OTHERS and row.ability.limit[1] is not Period.GAME:
        deadly = 1 if row.ability.moment is not When.NOW else deadly  # it wears them all down
    return wins(row) or (side(row) < 0 and most_damage(row) >= deadly)


def _gravity(ability: Ability, own: int) -> int:
    """A blow that one option brings at once needs no looking ahead, and a price is not paid unawares."""
    rows = with_armed(ability)
    if ability.moment is When.NOW or (ability.moment is When.DEATH and Whose.ME in ability.event_things):
        return 0
    is_slow = not own or len(rows) > len(ability.rows) or reads(rows, *_CHANGING)
    hurts = any(side(row) >= 0 and most_damage(row) >= HEAVY_BLOW for row in rows)
    is_blow = ability.moment in (When.SUFFERS, When.AIMED_AT, When.BLESSING, When.BURNT, When.SET_UP)
    peril = hurts and is_slow and not is_blow and not is_optional(ability)
    return _flags({Occasion.PERIL: peril, Occasion.CHANCE: any(map(may_win, rows)) and not is_blow})


def is_dire(ability: Ability) -> bool:
    """Of an Effet: whether it deals a heavy blow, or takes PV every turn."""
    rows = with_armed(ability)
    least = 1 if ability.moment in EACH_TURN else HEAVY_BLOW
    return any(wins(row) or most_damage(row) >= least for row in rows)
