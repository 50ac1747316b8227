"""From the form that starts a study to the question that the command line would ask."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from experiments.language import _
from experiments.scenario import DeckFile, Scenario
from experiments.scenario.axes import keys_of
from experiments.scenario.seating import is_about_bots
from experiments.studies.audit.audit import auditing
from experiments.studies.calibrate.calibrate import calibrating
from experiments.studies.cards.cards import judging_cards
from experiments.studies.compare.versions import comparing_in_order, comparing_versions
from experiments.studies.request import Request
from experiments.studies.sweep.study_file import READY, read_study, ready_studies
from experiments.studies.sweep.sweep import sweeping
from experiments.studies.train.train import training
from experiments.studies.tune.tune import tuning
from experiments.web.workshop.folder import as_named
from experiments.web.workshop.jobs import Question
from experiments.web.workshop.laid_settings import table_of
from experiments.web.workshop.real_games import real_games
from experiments.web.workshop.state import Workshop
from sim.problems import InputError, Message, unknown_word
from strategies.roster import LEARNT_SUFFIX
from strategies.tables import MIXED

Form = Mapping[str, list[str]]


def question_of(form: Form, base: Scenario, workshop: Workshop, name: str, workers: int) -> Question:
    folder = workshop.folder

    def one(field: str) -> str | None:
        return next(iter(form.get(field, ())), "") or None

    request = Request(
        deck=replace(base.file, warnings=()),  # the page has them on a screen of their own
        settings=base.options,
        keep_size=base.keep_size,
        bots=_seated(folder.safe_bots(table_of(base))),
        seed=base.seed,
        workers=workers,
        out=name,
        players=one("players"),
        spirit=one("spirit"),
        games=one("games"),
        hours=one("hours"),
    )
    request.effort()  # bad numbers are refused at the form
    targets = form.get("targets", [])
    match one("kind"):
        case "audit":
            return partial(auditing, request, targets=targets, minutes_per_turn=one("pace"))
        case "tune":
            if "only" not in form:
                raise InputError(Message("Tick at least one thing that may change."))
            if not targets:
                raise InputError(Message("Give at least one target in {@targets}."))
            return partial(tuning, request, targets=targets, only=form["only"])
        case "cards":
            return partial(judging_cards, request)
        case "train":
            return partial(training, request)
        case "calibrate":
            games = real_games(workshop.state.versions, workshop.state.memory).counted
            settings = {key: value for key, value in base.options.items() if not key.startswith("bot.")}
            return partial(calibrating, replace(request, bots=MIXED, settings=settings), log=games)
        case "sweep" if one("study") in ready_studies():  # a user's study file may name a plug-in
            study = str(READY / f"{one('study')}.toml")
            varied = {key for pattern in read_study(study).vary for key in keys_of(base, pattern)}
            settings = {key: value for key, value in base.options.items() if key not in varied}
            return partial(
                sweeping, replace(request, settings=settings), vary={}, study=study, targets=targets
            )
        case "versions":
            ticked = [deck for deck in ("", *workshop.spreadsheets()) if deck in form.get("version", ())]
            of_bots = {key: value for key, value in base.settings.items() if key.startswith("bot.")}
            seated = replace(request, deck=None, settings=of_bots, keep_size=False)
            decks = [
                (deck or _("Built-in deck"), _without_bots(folder.deck(deck)))
                for deck in _two_or_more(ticked)
            ]
            return partial(comparing_in_order, seated, versions=decks, targets=targets)
        case "runs":
            paths = list(map(folder.inside, sorted(_two_or_more(form.get("version", [])), key=as_named)))
            return partial(comparing_versions, Request(out=name), paths=paths, targets=targets)
    raise InputError(unknown_word(str(one("kind"))[:40], ("audit", "tune", "train", "sweep")))


def _without_bots(deck: DeckFile) -> DeckFile:
    """Versions are compared at one table, whichever each was saved with."""
    return replace(
        deck, settings={k: v for k, v in deck.settings.items() if not is_about_bots(k)}, warnings=()
    )


def _seated(bots: str) -> str:
    """Every study calls the bot that it trains by one name, which one that is at the table must give up."""
    return ",".join(
        f"{_('guest')}={bot}" if bot.lower().endswith(LEARNT_SUFFIX) else bot for bot in bots.split(",")
    )


def _two_or_more(names: list[str]) -> list[str]:
    if len(names) < 2:
        raise InputError(Message("Tick at least two of them."))
    return names
