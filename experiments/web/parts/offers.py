"""What a study offers to load into the sliders: a proposal, a remedy, a fitted table or a trained bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from experiments.language import _
from experiments.language.names import setting_in_words
from experiments.reports.model import Page
from experiments.scenario import CASE_KEYS, Scenario
from experiments.studies.train.learning import LABEL
from experiments.web.parts.bot_tables import among
from experiments.web.workshop.state import Workshop
from experiments.web.workshop.versions import parsed, safe_bots
from sim.problems import Message
from strategies.roster import LEARNT_SUFFIX


@dataclass(frozen=True)
class Offer:
    title: str
    settings: dict[str, Any]
    sentences: Sequence[str] = ()  # where the study has words of its own for them
    misses: bool = False  # it is only the nearest that the search came to the targets
    trained: str = ""  # the file of a bot to seat


def offers_of(page: Page, run: str) -> dict[str, Offer]:
    """From the JSON of this run's report, by a name that the page sends back."""
    data, found = page.data, {}
    proposals = [data["proposal"], *data.get("alternatives", [])] if data.get("proposal") else []
    for number, proposal in enumerate(proposals, start=1):
        misses = proposal.get("status") == "missed"
        title = _("Nearest try, which misses your targets") if misses else _("Proposal {n}", n=number)
        found[f"proposal-{number}"] = Offer(title, proposal["changes"], proposal.get("sentences", ()), misses)
    for number, finding in enumerate(data.get("findings", [])):
        key, _equals, value = (finding.get("remedy") or {}).get("change", "").rpartition("=")
        if key:
            found[f"remedy-{number}"] = Offer(_("Remedy"), {key: value})
    if data.get("explained"):
        found["table"] = Offer(_("The table that plays like yours"), data["settings"])
    for number, reading in enumerate(data.get("readings", []) if "explained" in data else []):
        found[f"reading-{number}"] = Offer(_("A reading that would explain them"), reading["settings"])
    if (file := LABEL + LEARNT_SUFFIX) in page.files:
        how = [_("It takes about one seat in four, in the figures and in the games that you watch or play.")]
        found["bot"] = Offer(_("Seat this bot at your table"), {}, how, trained=f"{run}/{file}")
    return {name: offer for name, offer in found.items() if offer.settings or offer.trained}


def offer_in_words(base: Scenario, offer: Offer) -> Sequence[str]:
    return offer.sentences or [
        setting_in_words(key, value, base.file.deck) for key, value in parsed(base, offer.settings).items()
    ]


def draft_fields(base: Scenario, offer: Offer, workshop: Workshop) -> dict[str, Any]:
    """The draft that plays what the study played, as far as the cards of today allow."""
    now = workshop.versions.changed
    if base.file.deck != now.file.deck:
        workshop.notices[:] = [
            Message("Your cards have changed since this study, so its figures will not be quite these.")
        ]
    dealt = base.as_dealt()
    settings = {key: value for key, value in dealt.settings.items() if now.sheet.get(key) != value}
    settings = {key: value for key, value in settings.items() if key not in CASE_KEYS} | parsed(
        dealt, offer.settings
    )
    bots = safe_bots(
        among(offer.trained, base.roster) if offer.trained else base.roster.typed, workshop.folder
    )
    usual = Scenario.build(now.file).roster.typed
    return {
        "settings": settings,
        "bots": None if bots == usual else bots,
        "same_bots": not offer.trained,  # what a trained bot changes shows only beside a table without it
        "keep_size": False,
    }
