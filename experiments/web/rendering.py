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
_FIRST_GAMES_SECONDS = 0.4
_FILE_SECONDS = 0.3  # between two looks at the spreadsheet


def screen(
    template: str,
    context: Callable[[], dict[str, Any]],
    progress: Callable[[], object] = lambda: "",
    plays: bool = True,
) -> ResponseReturnValue:
    """`progress` gives a value that changes when the screen does, without any change to the draft.

    A screen that `plays` waits for the engine, and gives way to the errors of the spreadsheet.
    """

    def stand_in() -> str | None:
        if plays and workshop().deck_errors:
            return "broken_deck.html"
        return "preparing.html" if plays and not desk().engine.ready else None

    def state() -> str:
        own = desk().engine.compiling if stand_in() else progress()
        return f"{workshop().revision}.{desk().language}.{bool(desk().jobs.running)}.{stand_in()}.{own}"

    if not _wait_for_news(state):
        return "", 204
    with workshop().lock if plays else nullcontext():  # so that knobs and figures are of one state
        seen = state()
        if other := stand_in():
            return render(other, seen=seen)
        return render(template, seen=seen, **context())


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


def wait_for_first_games(run: Callable[[], LiveRun]) -> None:
    """Briefly, so that the answer to a change brings its first figures with it."""
    heard = workshop().news
    if not run().snapshot:
        workshop().wait_for_news(heard, _FIRST_GAMES_SECONDS)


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
    return redirect(came_from if came_from.startswith(request.host_url) else "/", 303)
