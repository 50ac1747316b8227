"""How a screen is answered: at once, or when it has something new to show a tab that is waiting."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlencode

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from experiments.language import current
from experiments.studies.live import LiveRun
from experiments.web.desk import desk, workshop

_WAIT_SECONDS = 20
_FILE_SECONDS = 0.3  # between two looks at the spreadsheet


def screen(
    template: str,
    context: Callable[[], dict[str, Any]],
    progress: Callable[[], object] = lambda: "",
    live: Callable[[], LiveRun] | None = None,
    plays: bool = True,
) -> ResponseReturnValue:
    """`progress` gives a value that changes when the screen does, without any change to the draft.

    A screen that shows games as they are played gives their `live` run instead.
    A screen that `plays` waits for the engine, and gives way to the errors of the spreadsheet.
    """

    def stand_in() -> str | None:
        if plays and workshop().deck_errors:
            return "broken_deck.html"
        return "preparing.html" if plays and not desk().engine.ready else None

    def state() -> str:
        own = desk().engine.compiling if stand_in() else _progress_of(live()) if live else progress()
        return f"{workshop().revision}.{desk().language}.{bool(desk().jobs.running)}.{stand_in()}.{own}"

    if not _wait_for_news(state):
        return "", 204
    with workshop().lock if plays else nullcontext():  # so that knobs and figures are of one state
        seen = state()
        if other := stand_in():
            return render(other, seen=seen)
        return render(template, seen=seen, **context())


def _progress_of(run: LiveRun) -> tuple[int, bool]:
    """The answer to a change leaves the cores free to show it. The page's next question sets them going."""
    return (run.games, bool(run.failure)) if is_action() else run.progress


def is_action() -> bool:
    """Whether the user asked for this, in a screen that is already shown."""
    return "X-Action" in request.headers


def _wait_for_news(state: Callable[[], str]) -> bool:
    seen, ends = request.headers.get("X-Seen"), time.monotonic() + _WAIT_SECONDS
    while True:
        heard = workshop().news
        if state() != seen:
            return True
        if tab_has_gone() or time.monotonic() > ends or desk().closing:
            return False
        workshop().wait_for_news(heard, _FILE_SECONDS)
        workshop().read_again_if_saved()


def tab_has_gone() -> bool:
    """Or has asked for something else."""
    return bool(request.environ.get("waitress.client_disconnected", bool)())


def render(template: str, **context: Any) -> str:
    return render_template(
        template, desk=desk(), workshop=workshop(), language=current(), here=here, **context
    )


def here(**changes: object) -> str:
    """The address of this screen, with these arguments changed. None takes one away."""
    arguments = {key: value for key, value in {**request.args, **changes}.items() if value is not None}
    return f"{request.path}?{urlencode(arguments)}"


def back() -> ResponseReturnValue:
    """To the screen on which the form was."""
    came_from = request.referrer or ""
    return redirect(came_from if came_from.startswith(request.url_root) else request.url_root, 303)
