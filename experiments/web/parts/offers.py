"""What a study offers to load into the sliders: a proposal, a remedy, a fitted table or a trained bot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from experiments.decks.editing import cards_by_key
from experiments.language import _
from experiments.language.names import setting_in_words, setting_name
from experiments.reports.model import Page
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.seating import is_about_bots
from experiments.studies.train.learning import LABEL
from experiments.web.parts.bot_tables import among
from experiments.web.workshop import changing
from experiments.web.workshop.card_settings import carried, owners
from experiments.web.workshop.draft import Change, Draft
from experiments.web.workshop.laid_settings import table_of
from experiments.web.workshop.versions import Versions
from sim.problems import Message
from strategies.roster import LEARNT_SUFFIX


@dataclass(frozen=True)
class Loadable:
    title: str
    settings: Mapping[str, Any]
    sentences: Sequence[str] = ()  # where the study has words of its own for them
    trained: str = ""  # the file of a bot to seat
    is_fitted: bool = False  # its bots are the designers' own table


def offers_of(page: Page, run: str) -> dict[str, Loadable]:
    """By a name that the page sends back."""
    found = {}
    for offer in page.offers:
        title = {
            "proposal": _("Proposal {n}", n=offer.number),
            "miss": _("Nearest try, which misses your targets"),
            "values": _("Best values"),
            "remedy": _("Remedy"),
            "table": _("The table that plays like yours"),
            "reading": _("A reading that would explain them"),
        }[offer.kind]
        is_fitted = offer.kind in ("table", "reading")
        found[f"{offer.kind}-{offer.number}"] = Loadable(
            title, offer.settings, offer.sentences, is_fitted=is_fitted
        )
    if (file := LABEL + LEARNT_SUFFIX) in page.files:
        how = [_("It takes about one seat in four, in the figures and in the games that you watch or play.")]
        found["bot"] = Loadable(_("Seat this bot at your table"), {}, how, trained=f"{run}/{file}")
    return found


def offer_in_words(base: Scenario, offer: Loadable) -> Sequence[str]:
    return offer.sentences or [setting_in_words(*it, base.file.deck) for it in _settings(base, offer).items()]


def _settings(base: Scenario, offer: Loadable) -> dict[str, Any]:
    keys = {base.key_of(key, given): given for key, given in offer.settings.items()}
    return {key: base.as_dealt().parse(key, given) for key, given in keys.items()}


def as_played(base: Scenario, offer: Loadable) -> Scenario:
    """By the study."""
    return base.as_dealt().having(_settings(base, offer))


def loading(versions: Versions, base: Scenario, offer: Loadable) -> Draft:
    """The offer joins the other changes. `base` is what the study played."""
    now, settings = versions.changed, _settings(base, offer)
    if offer.trained:
        return changing.setting(versions, {"bots": among(offer.trained, now.roster)})
    if offer.is_fitted:
        table = {key: settings.pop(key) for key in list(settings) if is_about_bots(key)}
        versions = versions.having(changing.keeping_table(versions, {"bots": base.roster.typed} | table))
    cards, changes = cards_by_key(base.file.deck), {}
    for key, value in settings.items():
        if key.startswith("spirit_hp."):  # the PV that it played, whatever has been added to them since
            value += sum(_offset(base, k) - _offset(now, k) for k in _offsets_on(key) if k not in settings)
        owner = owners(base.file.deck).get(key)
        changes[key] = Change(value, name=cards[owner.card].name if owner else "")
    renamed = {was: key for was, key in versions.card_keys.items() if was not in versions.origins}
    draft, changes = versions.draft, carried(changes, base.file.deck, now.file.deck, renamed)
    if draft.keep_size and any(owner.is_count for k, owner in owners(now.file.deck).items() if k in changes):
        following = {key: Change(now.options[key]) for key in versions.following}  # it has its own totals
        draft = replace(draft, keep_size=False, settings=draft.settings | following)
    return replace(draft, settings=draft.settings | changes)


def _offsets_on(key: str) -> list[str]:
    spirit = key.removeprefix("spirit_hp.").rpartition(".")[0]
    return ["spirit_hp_offset", *[f"spirit_hp_offset.{spirit}"] * bool(spirit)]


def _offset(scenario: Scenario, key: str) -> int:
    return scenario.settings.get(key, 0)


def differences(now: Scenario, base: Scenario, offer: Loadable) -> list[Message]:
    """Once the offer is loaded, why the figures will not be those of the study."""
    studied = as_played(base, offer)
    keys = {*now.settings, *studied.settings} - {*CASE_KEYS, *_settings(base, offer)}
    changed = [key for key in sorted(keys) if now.settings.get(key) != studied.settings.get(key)]
    names = [
        setting_name(k, (now if k in now.settings else base).file.deck)
        for k in changed
        if not k.startswith("bot.")
    ]
    names += [_("the table of bots")] * (len(names) < len(changed) or table_of(base) != table_of(now))
    names += [_("the cards")] * (base.file.deck != now.file.deck)
    if offer.trained or not names:
        return []
    return [
        Message(
            "The figures will not be quite the study's, since these differ: {names}.",
            names=names,
        )
    ]
