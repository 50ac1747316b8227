"""`train` as a stored run: a bot learns, then it and each style take one seat of the same fresh deals."""

import base64
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from experiments.files import replace_file
from experiments.language import _
from experiments.language.wording import duration
from experiments.running.clock import now
from experiments.running.effort import MAX_GAMES, Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import Session, opened
from experiments.running.specs import TrainSpec
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.scenario.seating import LONE, alone_among
from experiments.stats.intervals import CONFIDENCE, critical
from experiments.studies.opinions import ask_other_tables
from experiments.studies.request import Request
from experiments.studies.train.learning import (
    LABEL,
    Training,
    deals_to_judge,
    entrant_of,
    in_one_seat,
    origin_of,
    pilot,
    portrait_after,
)
from sim.problems import InputError, Message, Option, at
from strategies.roster import LEARNT_SUFFIX, Entrant, learnt_label, parse_roster
from strategies.tables import STYLES, TABLES
from strategies.training.adam import SHARES

_USUAL_COST = 600_000_000  # decisions: about a minute on two cores
_SAVE_SECONDS = 20
_NOTE = "training"


def bot_file(out: str | Path | None) -> Path | None:
    """The file that `out` names, if it names a bot and not a folder."""
    return Path(out).expanduser() if str(out).lower().endswith(LEARNT_SUFFIX) and out else None


@contextmanager
def training(
    request: Request, progress: Progress, file: Path | None = None, overwrite: bool = False
) -> Iterator[Run]:
    """`games` is the number that it learns from, and `precision` that of its wins on fresh deals.

    The bot is written to `file`, or with the report if the request has a folder.
    """
    effort, base = request.effort(), request.scenario(progress).checked()
    path = file or (effort.out or Path()) / (LABEL + LEARNT_SUFFIX)
    _check_table(base, learnt_label(path))
    spec = TrainSpec(kept=bool(file or effort.out))
    with opened(base, spec, [], replace(effort, hours=None), progress) as session:
        session.runner.teach([base.match])
        spec.games = games = _budget(session, base, effort)
        if file:
            _check_file(file, base, games, overwrite)
        precise = math.ceil((critical(CONFIDENCE) / effort.precision) ** 2 / 4) if effort.precision else 0
        deals = max(deals_to_judge(games), precise)
        session.play_exactly(
            [Cell({"bot": s}, alone_among(base, Entrant(s, s)).fresh()) for s in STYLES], deals
        )
        bot = entrant_of(_trained(session, base, games).text(), str(path), base)
        if file:
            replace_file(file, bot.source.encode())
        session.play_exactly([Cell({"bot": LABEL}, in_one_seat(base, bot).fresh())], deals)
        ask_other_tables(session, {LABEL: [base]}, seat=lambda table: in_one_seat(table, bot).fresh())
        vars(spec).update(asdict(portrait_after(base, bot, games, progress)))
        yield session.finish()


def _check_table(base: Scenario, label: str) -> None:
    rivals, listed = base.variant.players - 1, base.roster.listed
    if set(listed[rivals:]) - set(listed[:rivals]):
        problem = Message(
            "it names the learner's rivals, and {players} players leave them only {rivals} seats.",
            players=rivals + 1,
            rivals=rivals,
        )
        raise InputError(at(Option("bots"), problem))
    for name in {LONE} & {label, *base.roster.labels} or {label} & {*STYLES, *TABLES}:
        raise InputError(
            Message("Another bot of this training is called “{name}”. Choose another name.", name=name)
        )


def _check_file(file: Path, base: Scenario, games: int, overwrite: bool) -> None:
    """Before the training, so that no time is lost. The very same training may replace its own file."""
    if file.is_dir():
        raise InputError(at(file, Message("this is a folder. Choose another name.")))
    if not file.exists():
        replace_file(file, b"")
        file.unlink()
    elif not overwrite and _origin_in(file) != origin_of(base, games):
        raise InputError(
            at(file, Message("this file already exists, and was left as it is. {@overwrite} replaces it."))
        )


def _origin_in(file: Path) -> object:
    try:
        return getattr(parse_roster([str(file)]).listed[0].bot, "origin", None)
    except InputError:
        return None


def _budget(session: Session, base: Scenario, effort: Effort) -> int:
    """A training cannot be made longer or shorter once begun, because its pace falls with the games left."""
    begun = (session.runner.store.note(_NOTE) or {}).get("games")
    if begun and effort.games not in (None, begun):
        problem = Message(
            "this folder holds results of {difference}. They are left as they are: choose another {@out}.",
            difference=Message("a training of {games} games", games=begun),
        )
        raise InputError(at(effort.out, problem))
    if begun or (effort.games and not effort.hours):
        return begun or effort.games or 0
    decisions, seconds = pilot(base, session.progress)
    if effort.hours:
        games = 0.9 * 3600 * effort.hours * min(Threads(effort.workers).cores, SHARES) / seconds
    else:
        games = _USUAL_COST / max(decisions, 100)
    games = min(max(int(float(f"{games:.2g}")), 1), effort.games or MAX_GAMES)
    if effort.hours:
        session.progress.inform(_("{@games} {games} gives these results again.", games=str(games)))
    return games


def _trained(session: Session, base: Scenario, games: int) -> Training:
    progress, store, training = session.progress, session.runner.store, Training(base, games)
    trainer = training.trainer
    if noted := store.note(_NOTE):
        trainer.restore(base64.b64decode(noted["state"]))
        progress.inform(_("Resuming: {games} games are already stored.", games=trainer.played))
    if trainer.played < games:
        trainer.play_round()  # which may compile, and so is not timed
    first, start = trainer.played, now()
    saved_at, announced = start, False

    def save() -> None:
        if session.effort.out:
            store.set_note(_NOTE, {"games": games, "state": base64.b64encode(trainer.saved()).decode()})
            store.commit()

    def after_round(played: int) -> None:
        nonlocal saved_at, announced
        progress.advance(played)
        time = now()
        if not announced and time > start + 3:
            announced, left = True, (time - start) * (games - trainer.played) / (trainer.played - first)
            progress.inform(
                _("Learning from {games} games: about {time} more.", games=games, time=duration(left))
            )
            session.keep_awake_for(left)
        if time > saved_at + _SAVE_SECONDS:
            saved_at = time
            save()

    progress.begin(games - first)
    try:
        training.run(session.effort.workers, progress, after_round)
    finally:
        save()
    progress.end()
    return training
