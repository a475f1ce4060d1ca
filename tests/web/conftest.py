import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen.practice.home import history_path
from quizgen.topics.library import Library
from quizgen.web.app import create_app
from quizgen.web.own_site import OwnSite

WIDTHS = {"phone": 360, "desktop": 1200}


@pytest.fixture
def own():
    """A test client of a learner's own site, and the path of their link."""
    site = OwnSite(Library(), "en", history_path())
    return create_app(site).test_client(), f"/{site.own_secret}"


@pytest.fixture
def serve(monkeypatch):
    """Starts ``quizgen serve`` on loopback, and gives its process and link."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    started = []

    def start(*arguments, port=0):
        command = [sys.executable, "-m", "quizgen", "serve", *map(str, arguments), "--port", str(port), "--json"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"))
        line = started[-1].stdout.readline()
        assert line, started[-1].stderr.read()
        return started[-1], json.loads(line)["url"]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(params=WIDTHS)
def new_tab(browser, request):
    """Opens a link as a new person, at each width. A script error or a page that scrolls sideways fails the test."""
    contexts, errors = [], []

    def open_link(link):
        size = {"width": WIDTHS[request.param], "height": 740}
        contexts.append(browser.new_context(viewport=size, has_touch=request.param == "phone"))
        contexts[-1].set_default_timeout(20_000)
        tab = contexts[-1].new_page()
        tab.on("pageerror", errors.append)
        tab.goto(link)
        return tab

    yield open_link
    for context in contexts:
        errors += [tab.title() for tab in context.pages if tab.evaluate("document.body.scrollWidth > innerWidth")]
        context.close()
    assert errors == []
