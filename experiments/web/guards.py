"""Keeps other sites out.

Listening on loopback is not enough. A page from elsewhere can still have the browser send requests here, or
give its own name our address (DNS rebinding). Either way the browser names it, in Host or in Origin.
"""

from flask import Flask, Request, Response, request

_OWN_PAGES = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
# A report is a file that anyone may have edited. The sandbox gives it a foreign origin, and no network.
STORED_PAGES = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'"
)


def guard(app: Flask, port: int) -> None:
    """To be called before any other hook is added. It also covers static files and unknown addresses."""
    names = ("127.0.0.1", "localhost")
    hosts = {f"{name}:{port}" for name in names} | (set(names) if port == 80 else set())

    @app.before_request
    def refuse_strangers() -> Response | None:
        return None if _is_ours(request, hosts) else Response("403 Forbidden\n", 403, mimetype="text/plain")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _OWN_PAGES)
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_ours(asked: Request, hosts: set[str]) -> bool:
    header = asked.headers.get
    if header("Host", "").lower() not in hosts:
        return False
    if header("Origin") not in (None, *(f"http://{host}" for host in hosts)):
        return False
    # An image or a script is asked for with no Origin. A link that the user follows here is harmless.
    followed = asked.method == "GET" and header("Sec-Fetch-Dest") == "document"
    return followed or header("Sec-Fetch-Site") in (None, "same-origin", "none")
