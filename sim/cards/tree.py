"""Builds a card's tree from its rows. All that the column `lien` means is here: see docs/cards.md."""

from dataclasses import dataclass
from functools import lru_cache

from sim.cards.ability import Ability, Arm, Do, Repeat
from sim.cards.clause import TARGET, Clause
from sim.cards.nodes import Choose, ForEach, If, May, Node, Seq, Try
from sim.cards.vocabulary import CardType, Decider, Link, Operation, When


@dataclass(frozen=True)
class Tree:
    abilities: tuple[Ability, ...]  # those that no other arms
    rows: tuple[Do, ...]  # every leaf, in the card's order


@lru_cache(maxsize=8192)
def tree_of(card_type: CardType, clauses: tuple[Clause, ...]) -> Tree:
    """For rows that are complete."""
    rows = leaves(card_type, clauses)
    abilities = [row.ability for row in rows if row.is_head]
    for ability in abilities:
        ability.body = _body(ability)
    return Tree(tuple(ability for ability in abilities if not ability.armed_by), tuple(rows))


def opens_ability(clause: Clause) -> bool:
    return clause.link is Link.NONE or clause.moment is not When.NOW


def leaves(card_type: CardType, clauses: tuple[Clause, ...]) -> list[Do]:
    """The rows in their abilities, which have no body yet."""
    rows: list[Do] = []
    for index, clause in enumerate(clauses):
        if opens_ability(clause) or not rows:
            ability = Ability(card_type, rows, rows[-1].ability.root if clause.link and rows else None)
        rows.append((Repeat if clause.operation is Operation.REPEAT else Do)(clause, index, ability))
        ability.rows.append(rows[-1])
    return rows


def other_options(row: Do) -> list[Do]:
    """The `ou` rows that are offered with this one."""
    return [other for other in _rest_of_step(row) if other.clause.link is Link.OR and _offer(other) is row]


def _offer(option: Do) -> Do:
    for row in option.above:
        if row.clause.link is Link.OR:
            return _offer(row)
        if row.starts_step or row.clause.optional or row.clause.decider is not Decider.UNSAID:
            break
    return row


def _rest_of_step(row: Do) -> list[Do]:
    below = [other for other in row.ability.rows if other.index > row.index]
    return below[: next((n for n, other in enumerate(below) if other.starts_step), len(below))]


def _could_fail(row: Do) -> bool:
    """An `alors` or a `sinon` answers the nearest such row."""
    return bool(row.starts_step or row.clause.link is Link.OR or row.clause.optional or row.clause.conditions)


def _linked(ability: Ability, link: Link) -> list[Do]:
    """Its rows that have this link, then the heads of the abilities that it arms so."""
    armed = [row for row in ability.card if row.is_head and row.ability.armed_by is ability]
    return [row for row in (*ability.rows[1:], *armed) if row.clause.link is link]


def _answers(row: Do, link: Link) -> list[Do]:
    return [other for other in _linked(row.ability, link) if next(filter(_could_fail, other.above)) is row]


def _goes_by_target(row: Do) -> bool:
    """Whether it is played, with the rest of its step, for each of its targets in turn."""
    if row.is_relayed or row.clause.decider is Decider.TARGET:
        return row.aims
    if not row.names_players and not (row.starts_step and row.clause.target == TARGET):
        return False
    below = (other for other in _rest_of_step(row) if other.speaks_of_given or other.names_players)
    return (first := next(below, None)) is not None and first.speaks_of_given


def _joined(nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Seq(tuple(nodes))


def _body(ability: Ability) -> Node:
    """The head's condition holds for every step, unless a `sinon` or an `ou` answers it."""
    head, later = ability.head, _linked(ability, Link.THEN)
    is_gate = bool(head.tests and later and not _answers(head, Link.OTHERWISE) and not other_options(head))
    first = _looped(head, [_offered(head, is_gate)])
    steps = [*first, *(node for row in later for node in _in_turn([row], ability))]
    return If(head.tests, Seq(tuple(steps))) if is_gate else _joined(steps)


def _in_turn(rows: list[Do], ability: Ability) -> list[Node]:
    """Rows that are played one after the other. A loop that one of them opens holds the rest."""
    if not rows:
        return []
    row, rest = rows[0], _in_turn(rows[1:], ability)
    return _looped(row, [_offered(row), *rest]) if row.ability is ability else [Arm(row.ability), *rest]


def _looped(row: Do, nodes: list[Node]) -> list[Node]:
    return [ForEach(row.clause.target or TARGET, _joined(nodes))] if _goes_by_target(row) else nodes


def _offered(row: Do, is_gate: bool = False) -> Node:
    options = [node for other in other_options(row) for node in _in_turn([other], row.ability)]
    first = _answered(row, bool(options), is_gate)
    return Choose(row.clause.decider, row.clause.optional, (first, *options)) if options else first


def _answered(row: Do, has_options: bool, is_gate: bool) -> Node:
    """The row, with its offer, its condition, and the `alors` and `sinon` that answer it."""
    clause, tests = row.clause, () if is_gate else row.tests
    then, otherwise = (_in_turn(_answers(row, link), row.ability) for link in (Link.IF_SO, Link.OTHERWISE))
    if_so, if_not = (_joined(nodes) if nodes else None for nodes in (then, otherwise))
    is_offered = has_options or clause.optional or clause.link is Link.OR
    follow_condition = (
        bool(clause.conditions and (otherwise or (then and not row.is_head))) and not is_offered
    )
    if follow_condition and not row.sorting:
        return If(tests, _joined([row, *then]), if_not)
    attempt: Node = May(clause.decider, row) if clause.optional and not has_options else row
    attempt = If(tests, attempt) if tests else attempt
    return Try(attempt, if_so, if_not, not follow_condition) if then or otherwise else attempt
