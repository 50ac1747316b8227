"""Changes, said as a designer would note them: one sentence for each edit."""

from experiments.cardtext.say.sentences import describe_card
from experiments.language import _, current
from experiments.language.names import setting_name, value_name
from experiments.language.wording import card_label
from experiments.scenario import Scenario
from experiments.studies.edits.cost import HP_TABLE, Changes, subject_of
from sim.cards.levers import card_keys, with_levers
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.keys import house_keys
from sim.settings import PLAYER_COUNTS


def sentences(base: Scenario, changes: Changes) -> list[str]:
    """Each says what to print, and what is printed today."""
    return [_("{new} (today: {old}).", new=new, old=old) for new, old in in_words(base, changes)]


def in_words(base: Scenario, changes: Changes) -> list[tuple[str, str]]:
    """For each edit, the new wording with what it is about, and the old one. Neither ends in a full stop."""
    deck, said = base.file.deck, []
    for subject in dict.fromkeys(map(subject_of, changes)):
        own = {key: value for key, value in changes.items() if subject_of(key) == subject}
        [key, *others] = own
        if subject.startswith("card."):
            name, new, old = _card(*rewritten_cards(base, own)[subject])
        elif own[key] and (rule := house_keys(deck).get(key)):
            name, old = setting_name(key, deck), value_name(key, False, deck)
            new = _("“{text}”", text=rule_in_words(rule).rstrip("."))
        elif subject == HP_TABLE and (others or "offset" in key):
            name, new, old = _hp_table(base, own)
        else:
            name = setting_name(key, deck)
            new, old = (value_name(key, value, deck) for value in (own[key], base.value_of(key)))
        said.append((_("{place}: {problem}", place=name, problem=new), old))
    return said


def rule_in_words(rule: Card) -> str:
    """Our house rules are written in French."""
    return rule.text if current() == "fr" else " ".join(describe_card(rule))


def rewritten_cards(base: Scenario, changes: Changes) -> dict[str, tuple[Card, Card]]:
    """Before and after, by the start of their keys."""
    before, after = (with_levers(base.file.deck, {**base.settings, **more}) for more in ({}, changes))
    cards = zip(card_keys(before), before.cards, after.cards, strict=True)
    return {key: (old, new) for key, old, new in cards if key in map(subject_of, changes)}


def hp_rows(base: Scenario, changes: Changes) -> dict[str, list[int]]:
    """Each Esprit's PV, from the fewest players to the most."""
    tables = [base.having({**changes, "players": n}).variant for n in PLAYER_COUNTS]
    spirits = (card for card in base.file.deck.of_type(CardType.SPIRIT) if card.copies)
    return {spirit.name: [variant.hp_of(spirit.id) for variant in tables] for spirit in spirits}


def _card(old: Card, new: Card) -> tuple[str, str, str]:
    said = describe_card(new), describe_card(old)
    after, before = (
        _("; ").join(line.rstrip(".") for line in own if line not in other)
        for own, other in (said, said[::-1])
    )
    if not before:
        return card_label(old), _("add “{text}”", text=after), _("no such rule")
    return card_label(old), _("“{text}”", text=after), _("“{text}”", text=before)


def _hp_table(base: Scenario, changes: Changes) -> tuple[str, str, str]:
    before, after = hp_rows(base, {}), hp_rows(base, changes)
    moved = [name for name in after if after[name] != before[name]]
    places = [
        n for n in range(len(PLAYER_COUNTS)) if any(after[name][n] != before[name][n] for name in moved)
    ]

    def said(rows: dict[str, list[int]], named: bool) -> str:
        lines = {name: "/".join(str(rows[name][n]) for n in places) for name in moved}
        if len({*lines.values()}) == 1 and (len(moved) == len(rows) or not named):
            return lines[moved[0]]
        return ", ".join(f"{name} {line}" for name, line in lines.items())

    name = _("The Esprit's PV with {n} players", n="/".join(str(PLAYER_COUNTS[n]) for n in places))
    return name, said(after, named=True), said(before, named=False)
