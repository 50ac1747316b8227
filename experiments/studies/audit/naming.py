"""Versions and stages, in a designer's words."""

from experiments.language import _, say
from experiments.language.names import bots_name, setting_in_words
from experiments.language.wording import card_label
from experiments.studies.audit.evidence import FIRST, FRESH, NO_STAND_INS, CaseResults, Evidence, is_table
from experiments.studies.audit.versions import BASE, HORDES, split
from experiments.studies.edits.sentences import in_words
from sim.keys import HOUSE
from sim.settings import SETTINGS, spell


def version_name(case: CaseResults, version: str) -> str:
    key, value = split(version)
    group, _dot, name = key.partition(".")
    deck = case.evidence.deck
    if group == "actions":
        kind = deck.action_ids.index(name)
        step = int(value) - case.at(FIRST)[BASE].scenario.variant.actions[kind]
        return _("{step:+} {action}", step=step, action=deck.action_names[kind])
    if group == "card":
        return _("a blank for {card}", card=card_label(case.effect_of(version)))
    if group == "effects":
        return _("without {card}", card=card_label(case.effect_of(version)))
    if key == "deck":
        return _("{place}: {problem}", place="Horde *", problem=answer_of(version))
    return setting_in_words(key, value, deck)


def remedy_name(case: CaseResults, remedy: str) -> str:
    """What to print, and what is printed today unless the new text only adds to it."""
    today, (key, value) = case.at(FIRST)[BASE].scenario, split(remedy)
    [(new, old)] = in_words(today, {key: today.parse(key, value)})
    only_adds = key.startswith(f"{HOUSE}.") or (key.startswith("card.") and today.value_of(key) is None)
    return new if only_adds else _("{new} (today: {old})", new=new, old=old)


def question_of(version: str) -> str:
    """What the rulebook would have to say, for a reading or a Horde."""
    key = split(version)[0]
    return _("What does a Horde do?") if key == "deck" else say(SETTINGS[key].help)


def answer_of(version: str) -> str:
    key, value = split(version)
    if key != "deck":
        return next(say(text) for choice, text in SETTINGS[key].choices if spell(choice) == value)
    return (_("nothing"), _("2 PV on one Lieu"), _("1 PV from everyone"))[HORDES.index(value)]


def table_of(evidence: Evidence, stage: str) -> str:
    """Who plays at this stage, as it is typed."""
    return split(stage)[1] if is_table(stage) else evidence.run.base.roster.typed


def stage_name(evidence: Evidence, stage: str) -> str:
    table = bots_name(table_of(evidence, stage))
    if stage == FRESH:
        return _("{table}, on fresh deals", table=table)
    return _("Without stand-in Effets and Personnages") if stage == NO_STAND_INS else table
