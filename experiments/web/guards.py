"""Lets in only whoever started the workshop.

Other accounts on this computer can reach the port, so every address starts with a key. A cookie would not do:
the browser sends it to every port of the host, whoever listens there.

Other sites can have the browser send requests here, or give their own name our address (DNS rebinding).
Either way the browser names them, in Host or in Origin.
"""

import hashlib
import hmac
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from flask import Flask, Request, Response, current_app, render_template, request

_OWN_PAGES = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_DOOR = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'"
# A report is a file that anyone may have edited. The sandbox gives it a foreign origin, and no network.
_STORED_PAGES = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'"
)
_STORED = "reports/"


def guard(app: Flask, port: int, key: str) -> None:
    """To be called before any other hook is added. It also covers static files and unknown addresses."""
    names = ("127.0.0.1", "localhost")
    hosts = {f"{name}:{port}" for name in names} | (set(names) if port == 80 else set())
    app.config["KEY"], answer = key, app.wsgi_app

    def answer_under_the_key(environ: Any, start_response: Any) -> Iterable[bytes]:
        given, _slash, path = environ["PATH_INFO"][1:].partition("/")
        if hmac.compare_digest(given.encode("latin-1"), _key_of(key, path.encode("latin-1")).encode()):
            environ["SCRIPT_NAME"], environ["PATH_INFO"] = f"/{given}", f"/{path}"
        return answer(environ, start_response)

    app.wsgi_app = answer_under_the_key  # type: ignore[method-assign]

    @app.before_request
    def refuse_strangers() -> Response | None:
        if not _is_ours(request, hosts):
            return Response("403 Forbidden\n", 403, mimetype="text/plain")
        if request.script_root:
            return None
        if request.path == "/proof":  # a tab asks before it sends the key to a port that it had lost sight of
            proof = hashlib.sha256(f"{key} ".encode() + request.query_string).hexdigest()
            return Response(proof, mimetype="text/plain")
        return Response(render_template("door.html"), 403, {"Content-Security-Policy": _DOOR})

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _OWN_PAGES if has_key() else _STORED_PAGES)
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "strict-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def has_key() -> bool:
    """False for the request of a stored file."""
    return request.script_root == f"/{current_app.config['KEY']}"


def stored_address(name: str) -> str:
    """Of a report, or a file beside it."""
    path = _STORED + name
    return f"/{_key_of(current_app.config['KEY'], path.encode())}/{quote(path)}"


def _key_of(key: str, path: bytes) -> str:
    """A report's script can read its own address, so its folder has a key that opens nothing else."""
    is_stored = path.lstrip(b"/").startswith(_STORED.encode())
    return (
        hmac.new(key.encode(), path.rpartition(b"/")[0], "sha256").hexdigest()[: len(key)]
        if is_stored
        else key
    )


def _is_ours(asked: Request, hosts: set[str]) -> bool:
    header = asked.headers.get
    if header("Host", "").lower() not in hosts:
        return False
    if header("Origin") not in (None, *(f"http://{host}" for host in hosts)):
        return False
    # An image or a script is asked for with no Origin. A link that the user follows here is harmless.
    followed = asked.method == "GET" and header("Sec-Fetch-Dest") == "document"
    return followed or header("Sec-Fetch-Site") in (None, "same-origin", "none")
