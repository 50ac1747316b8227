"""Gives a table what its bots need to appraise its cards."""

from sim.jit.compiler import address_of
from sim.state.rules import Rules
from sim.variant import Variant
from strategies.appraisal.questions import answer_card, burn_gain
from strategies.appraisal.sketch import Sketch
from strategies.appraisal.walk import walk
from strategies.gist.reading import fill_gist

APPRAISAL_ENTRY_POINTS = (walk, answer_card, burn_gain)


def equip(rules: Rules, variant: Variant) -> Sketch:
    """The caller keeps what this gives alive, and plays with these rules in one thread at a time."""
    sketch = Sketch()
    fill_gist(sketch.gist, variant)
    sketch.walk = address_of(walk)
    sketch.gist.answer_card, sketch.gist.burn_gain = address_of(answer_card), address_of(burn_gain)
    rules.gist = sketch.address
    rows = sketch.gist.rows.data[: sum(len(card.rows) for card in variant.deck.cards)]
    rules.clauses.data["is_heeded"][: len(rows)] = rows["occasions"] != 0
    return sketch
