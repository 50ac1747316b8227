"""Steps with no act, which say something of the card or of the rows above."""

from experiments.cardtext.compose.acts import velocity_of
from experiments.cardtext.compose.draft import Draft, Mark
from experiments.cardtext.compose.scene import RANKED, SINGLE
from experiments.cardtext.compose.steps import NO_DEED
from experiments.cardtext.compose.terms import IT, SPIRIT, negated
from experiments.cardtext.context import unless
from experiments.cardtext.grammar.meanings import WORDS, Meaning, Slots, split
from sim.cards.clause import ME, TARGET, Term, constant, is_loss, mentions, term
from sim.cards.vocabulary import CardType, Link, Operation, Operator, Quantity, Target, When


def add_remark(draft: Draft, step: Slots) -> None:
    step.pop("pause", None)
    if trait := step.pop("trait", None):
        _add_trait(draft, dict(trait))
    elif ties := step.pop("ties", None):
        _break_ties(draft, ties)
    elif step.keys() <= {"lasts", "span"}:
        unless("lasts" not in draft.traits)
        draft.traits["lasts"] = step.get("lasts") or step["span"]
    elif draft.rows and step.keys() <= {"limit", "period", "pooled"}:
        _limit(draft, step)
    elif draft.rows and step.keys() == {"but"}:
        row = draft.rows[0]
        unless(len(draft.rows) == 1 and row.clause.target and row.clause.target.word not in SINGLE)
        row.change(target=term(Operator.EXCEPT, row.clause.target, draft.scene(step["but"])))
    elif draft.rows and step.keys() == {"before"}:
        only_if(draft, *step["before"])
    else:
        unless("link" not in step and not draft.waiting, NO_DEED)
        draft.waiting = step


def only_if(draft: Draft, *meanings: Meaning) -> None:
    """As in "Sans effet si…"."""
    roots = [row for row in draft.rows if not row.clause.link]
    has_cases = any(row.clause.link in (Link.OR, Link.OTHERWISE) for row in draft.rows)
    unless(len({row.clause.when for row in roots}) == 1 and not has_cases, NO_DEED)
    unless(all(split(test)[0] == "not" for test in meanings), NO_DEED)
    draft.scene.begin_row(len(draft.rows), None)
    tests = draft.tests(meanings)
    may_change = len(roots) > 1 and any(mentions(test, Quantity.HP, Quantity.HAND) for test in tests)
    unless(not draft.scene.uses_given and not may_change, NO_DEED)
    for row in roots:
        row.change(conditions=(*tests, *row.clause.conditions))


def _add_trait(draft: Draft, said: Slots) -> None:
    if said.keys() & {"cap", "floor"}:
        _bound(draft, said)
        return
    unless(draft.type is CardType.ACTION or not said.keys() & {"speed", "reach", "dodged"})
    unless((draft.is_played or "stays" not in said) and said.get("reach", 0) <= 2)
    draft.scene.speaks_of_me |= "third" in said
    draft.traits |= said | ({"speed": velocity_of(said["speed"])} if "speed" in said else {})


def _limit(draft: Draft, step: Slots) -> None:
    heads = [row for row in draft.rows if row.has(Mark.HEAD) and row.clause.moment is not When.NOW]
    unless(heads)
    if heads[-1].clause.period:  # it is only said again
        unless((heads[-1].clause.limit, heads[-1].clause.period) == (step["limit"], WORDS[step["period"]]))
        return
    is_pooled = "pooled" in step or (len(heads) > 1 and draft.forks.one_of(False, True))
    for row in heads if is_pooled else heads[-1:]:
        row.change(limit=step["limit"], period=WORDS[step["period"]], pooled=is_pooled)


def _bound(draft: Draft, said: Slots) -> None:
    """Words such as "maximum 4" and "sans tomber sous 1 PV" bound the last amount."""
    rows = [row for row in draft.rows if row.clause.value]
    if "floor" in said:
        rows = [row for row in rows if row.clause.operation is Operation.HP and is_loss(row.clause.value)]
    unless(len(rows) == 1 or (rows and "cap" in said))
    clause, value = rows[-1].clause, rows[-1].clause.value
    assert value
    size = unsigned(value)
    if "floor" in said:
        hp = term(Quantity.HP, clause.target if clause.target in (ME, SPIRIT) else TARGET)
        size = term(Operator.MAX, 0, term(Operator.MIN, size, term(Operator.SUBTRACT, hp, said["floor"])))
    elif constant(size) is not None:  # it can only recall that PV have a maximum
        unless(clause.operation is Operation.HP and said["cap"] == draft.context.names.starting_hp)
        return
    elif size.word is Quantity.CHOSEN:
        size = term(Quantity.CHOSEN, said["cap"])
    else:
        size = term(Operator.MIN, size, said["cap"])
    rows[-1].change(value=term(Operator.NEGATE, size) if is_loss(value) else size)


def unsigned(value: Term) -> Term:
    if not is_loss(value):
        return value
    return value[0] if value.word is Operator.NEGATE else negated(value)


def _break_ties(draft: Draft, ties: Meaning) -> None:
    rows = [row for row in draft.rows if row.clause.target and row.clause.target.word in RANKED]
    unless(len(rows) == 1)
    best, conditions = rows[0].clause.target, rows[0].clause.conditions
    if isinstance(ties, tuple):  # by another measure
        with draft.scene.about(IT):
            rows[0].change(target=term(Target[ties[0].upper()], draft.scene(ties[1]), best))
    elif ties == "nobody":
        rows[0].change(conditions=(*conditions, term(Operator.EQUAL, term(Operator.COUNT, best), 1)))
    elif ties != "all":
        rows[0].change(target=term(Target.CHOSEN if ties == "chosen" else Target.RANDOM, best))
