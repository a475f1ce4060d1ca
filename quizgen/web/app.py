"""The Flask application."""

from __future__ import annotations

import traceback
from typing import Any, cast

from flask import Blueprint, Flask, Response, abort, jsonify, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from quizgen import __version__
from quizgen.documents.formats.layouts import html_style
from quizgen.web import feedback, guards, overview, paper, results, review, scans, solve, tutor
from quizgen.web.pages import language, menu, page, set_up_templates
from quizgen.web.sites import Site, current_visitor
from quizgen.wording import QuizgenError

BLUEPRINTS: list[Blueprint] = [
    tutor.blueprint,
    solve.blueprint,
    paper.blueprint,
    overview.blueprint,
    review.blueprint,
    results.blueprint,
    scans.blueprint,
    feedback.blueprint,
]
"""A visitor enters only those that their link names."""

_WORDED_STATUSES = (403, 404, 413, 500)
_DAY = 24 * 60 * 60


class _Application(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask's own message has the path in it, and so the secret."""
        self.logger.error("%s failed\n%s", request.endpoint, "".join(traceback.format_exception(*exc_info)))


def create_app(site: Site) -> Flask:
    app = _Application(__name__)
    app.config.update(SITE=site, MAX_CONTENT_LENGTH=guards.LARGEST_REQUEST, SEND_FILE_MAX_AGE_DEFAULT=_DAY)
    set_up_templates(app)
    app.url_value_preprocessor(guards.take_secret)
    app.url_defaults(guards.put_secret)
    app.url_defaults(_version_static_files)
    app.before_request(guards.admit)
    app.after_request(guards.add_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(QuizgenError, _bad_input)
    app.add_url_rule("/<secret>/", "home", _home, strict_slashes=False)
    app.add_url_rule("/<secret>/blocks.css", "block_style", _block_style)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint, url_prefix=f"/<secret>{blueprint.url_prefix or ''}")
    return app


def _version_static_files(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = __version__


def _home() -> ResponseReturnValue:
    if not (items := menu()):
        abort(403)
    return redirect(url_for(items[0].endpoint))


def _block_style() -> Response:
    return Response(html_style(language()), mimetype="text/css")


def _refusal(error: HTTPException) -> Response:
    status = error.code or 500
    return _error_page(language().say(f"web.errors.{status if status in _WORDED_STATUSES else 400}"), status)


def _bad_input(error: QuizgenError) -> Response:
    if current_visitor().seat and error.key == "input.at":  # a student is not told the server's paths
        error = cast(QuizgenError, error.fields["cause"])
    return _error_page(error.text(language()), 400)


def _error_page(message: str, status: int) -> Response:
    wants_json = request.accept_mimetypes.best == "application/json"
    return make_response(jsonify(error=message) if wants_json else page("error", message=message), status)
