"""Puts the screens together, in the user's language, and turns whatever stops one into a message."""

import mimetypes
from collections.abc import Iterable, Sequence
from typing import Any

from flask import Flask, Response, get_template_attribute, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.local import LocalProxy

from experiments.language import speaking
from experiments.web.desk import Desk
from experiments.web.guards import guard, has_key, stored_address
from experiments.web.parts.links import linked
from experiments.web.parts.reading import pieces_of
from experiments.web.rendering import is_action, render
from experiments.web.screens import (
    balance,
    cards,
    deck,
    editor,
    edits,
    game,
    playtests,
    printing,
    seat,
    studies,
    texts,
)
from experiments.web.wording import add_wording, option_label
from sim.problems import InputError, Message, system_reason


def new_app(desk: Desk, port: int, key: str) -> Flask:
    # Windows' registry may call these plain text, and a browser would then refuse them.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.extensions["desk"] = desk
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    add_wording(app.jinja_env)
    app.jinja_env.filters.update(linked=linked)
    app.jinja_env.globals.update(
        root=LocalProxy(lambda: request.script_root), stored_address=stored_address, pieces_of=pieces_of
    )
    guard(app, port, key)
    app.before_request(desk.workshop.refresh)
    for module in (balance, cards, editor, texts, game, seat, studies, playtests, deck, printing, edits):
        app.register_blueprint(module.routes)
    answer = app.wsgi_app

    def answer_in_language(environ: Any, start_response: Any) -> Iterable[bytes]:
        with speaking(desk.language, option_label):
            return answer(environ, start_response)

    app.wsgi_app = answer_in_language  # type: ignore[method-assign]

    @app.after_request
    def keep_changes(response: Response) -> Response:
        if request.method == "POST" and has_key():
            desk.workshop.refresh()
        return response

    @app.errorhandler(OSError)
    def refused_by_the_system(error: OSError) -> ResponseReturnValue:
        return _refusal([Message("This could not be done: {reason}.", reason=system_reason(error))], 400)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> ResponseReturnValue:
        return _refusal(error.messages, 400)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        problems = {
            404: Message("There is nothing at this address."),
            500: Message("The workshop met a fault of its own. The details are in its window."),
        }
        unclear = Message("The page sent something that the workshop does not understand. Reload it.")
        return _refusal([problems.get(error.code or 500, unclear)], error.code or 500)

    return app


def _refusal(problems: Sequence[Message], status: int) -> ResponseReturnValue:
    if not has_key():
        return "", status
    if is_action():  # shown over the screen that the user is on
        return str(get_template_attribute("parts.html", "problem_list")(problems)), status
    return render("refused.html", seen="", problems=problems), status
