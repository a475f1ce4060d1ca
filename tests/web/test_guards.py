"""Every page needs its link, and no other site can use it."""

import re
import stat
import sys
import urllib.error
import urllib.request

import pytest

from quizgen.practice.home import history_path
from quizgen.web import solve

READING = "/solve/norms/reading/l1?input.x=1,2"


def test_no_page_opens_with_a_wrong_secret(own):
    client, _ = own
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.endpoint != "static"]
    assert all(rule.rule.startswith("/<secret>") for rule in rules)
    for rule in rules:
        for method in rule.methods:
            assert client.open(re.sub("<[^>]+>", "1", rule.rule), method=method).status_code == 404
    assert [client.get(path).status_code for path in ("/", "/链接/")] == [404, 404]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "same-origin", "Origin": "null"}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.example"}, 403),
    ],
)
def test_only_our_own_pages_may_post(own, headers, status):
    client, link = own
    assert client.post(link + READING, data={"value": "3"}, headers=headers).status_code == status


def test_pages_are_not_kept_framed_or_referred_from(own):
    client, link = own
    headers = client.get(link, follow_redirects=True).headers
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_an_oversized_request_is_refused(own):
    client, link = own
    assert client.post(link + READING, data={"value": "1" * 300_000}).status_code == 413


def test_a_fault_is_logged_without_the_secret(own, monkeypatch, caplog):
    client, link = own
    monkeypatch.setattr(solve, "_solvable", lambda: 1 / 0)
    assert client.get(f"{link}/solve/").status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert link[1:] not in caplog.text


def test_a_link_lasts_until_it_is_reissued(serve):
    links = [serve(*options)[1] for options in ([], [], ["--reissue"])]
    first, second, third = (link.split("/")[3] for link in links)
    assert links[0].startswith("http://127.0.0.1:")
    assert first == second != third
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(links[2].replace(third, first))
    if sys.platform != "win32":
        assert stat.S_IMODE(history_path().with_name("link").stat().st_mode) == 0o600


def test_a_busy_port_is_a_clear_error(serve, run):
    port = serve()[1].split(":")[2].split("/")[0]
    assert f"port {port}" in run("serve", "--port", port, status=1).stderr
