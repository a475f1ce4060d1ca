"""What every request must pass, and the headers on every response."""

from __future__ import annotations

from typing import Any
from urllib.parse import urlsplit

from flask import Response, abort, current_app, g, request

from quizgen.web.sites import current_site, current_visitor

LARGEST_REQUEST = 256 * 1024  # bytes

_HEADERS = {
    # Styles may be inline because a block sets its own width. No inline script ever runs.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def take_secret(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Views never see the secret, and ``url_for`` puts it back."""
    if values and "secret" in values:
        g.secret = values.pop("secret")


def put_secret(endpoint: str, values: dict[str, Any]) -> None:
    if "secret" in g and current_app.url_map.is_endpoint_expecting(endpoint, "secret"):
        values.setdefault("secret", g.secret)


def admit() -> None:
    if request.endpoint == "static":
        return
    visitor = current_site().admit(g.secret) if "secret" in g else None
    if not visitor:
        abort(404)
    g.visitor = visitor
    if request.blueprint and request.blueprint not in current_visitor().blueprints:
        abort(403)
    if request.method not in ("GET", "HEAD") and _is_from_another_site():
        abort(403)


def _is_from_another_site() -> bool:
    """Browsers send Sec-Fetch-Site only over HTTPS and to loopback. With no referrer, our forms' origin is "null"."""
    if relation := request.headers.get("Sec-Fetch-Site"):
        return relation != "same-origin"
    return request.origin not in (None, "null") and urlsplit(request.origin).netloc != request.host


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
