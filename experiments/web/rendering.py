"""How a screen is answered. An open tab keeps asking for its own, and is answered when there is news."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from experiments.language import current
from experiments.studies.live import LiveRun
from experiments.web.desk import desk, state, workshop
from experiments.web.workshop.errands import Errands, NotYet

T = TypeVar("T")
_FIRST_GAMES_SECONDS = 0.25  # so that the answer to a change may bring its first figures with it


def screen(
    template: str,
    context: Callable[[], dict[str, Any]],
    progress: Callable[[], object] = str,
    plays: bool = True,
) -> ResponseReturnValue:
    """`progress` gives a value that changes when the screen does, without any change to the state.

    A screen that `plays` gives way to another until the spreadsheet is read and the engine is ready.
    """
    engine = desk().engine
    waits = plays and not (state().is_playable and engine.ready)
    own = (engine.ready, engine.compiling) if waits else progress()
    seen = f"{state().revision}.{current()}.{bool(desk().jobs.running)}.{hash(str(own))}"
    pending = f"{seen}.{Errands.finished}"  # what a screen that lacks something has seen
    if request.headers.get("X-Seen") in (seen, pending):
        return "", 204
    try:
        shown = None if waits else context()
    except NotYet:
        shown = None
    if shown is None:
        template = "broken_deck.html" if plays and state().is_broken else "preparing.html"
    return render(template, seen=pending if g.get("pending") else seen, **shown or {})


def later(errands: Errands, key: Hashable, work: Callable[[], T]) -> T:
    """Raises NotYet, and then has the screen drawn again when the work is done."""
    try:
        return errands.get(key, work)
    except NotYet:
        g.pending = True
        raise


def watched(run: LiveRun) -> object:
    """The progress of a screen's games. A change leaves the cores free to show it, until its tab looks."""
    if not run.games:
        run.watch(_FIRST_GAMES_SECONDS)
    elif not is_action():
        progress = run.progress
        run.watch()
        return progress
    return run.progress


def is_action() -> bool:
    """Whether the user asked for this, in a screen that is already shown."""
    return "X-Action" in request.headers


def render(template: str, **context: Any) -> str:
    shown = {"desk": desk(), "state": state(), "folder": workshop().folder, "pending": g.get("pending")}
    return render_template(template, language=current(), here=here, **shown, **context)


def here(**changes: object) -> str:
    """The address of this screen, with these arguments changed. None takes one away."""
    arguments = {key: value for key, value in {**request.args, **changes}.items() if value is not None}
    return f"{request.script_root}{request.path}?{urlencode(arguments)}"


def back() -> ResponseReturnValue:
    """To the screen on which the form was."""
    came_from = request.referrer or ""
    return redirect(came_from if came_from.startswith(request.url_root) else request.url_root, 303)
