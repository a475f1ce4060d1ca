"""A learner's day, in Chromium."""

from urllib.parse import urlsplit

from tests.support.served_class import start_class
from tests.support.shelved import CARD, NORMS, answers, shelve

CENTRES = {
    "topic": "k-means",
    "given": {"points": [[0, 0], [0, -1], [9, 9]], "centers": [[0, 0], [9, 9]], "iterations": 1},
}


def send(tab, typed, awaited):
    tab.fill("#move input[type=text]", typed)
    tab.keyboard.press("Enter")
    tab.wait_for_selector(awaited)


def test_a_session_outlives_a_reload_and_the_server(serve, new_tab):
    server, link = serve()
    shelve(NORMS, CARD)
    tab = new_tab(link)
    tab.click("text=Continue")
    send(tab, "7", "legend:has-text('1b')")
    assert "correct" in tab.inner_text("#announced")
    assert tab.evaluate("document.activeElement.name") == "value"
    tab.keyboard.type("10/")
    tab.reload()
    assert tab.input_value("#move input[type=text]") == "10/"
    server.kill()
    server.wait()
    send(tab, "5", "#trouble:has-text('did not answer')")
    serve(port=urlsplit(link).port)
    tab.dblclick("#move .primary")
    tab.wait_for_selector("#latest:focus:has-text('Worked solution')")
    tab.click("text=Next problem")
    tab.click("text=Show the marking points")
    tab.get_by_label("Sparsity").check()
    tab.click("#move .primary")
    tab.wait_for_selector("#summary:has-text('Score: 3/4')")
    assert answers() == [(1, 1), (1, 1), (1, 0.5)]
    tab.click("text=Your progress")
    assert "2 problems on 1 day" in tab.inner_text("main")


def test_a_grid_is_filled_with_the_strip_of_signs_on_a_touch_screen(serve, new_tab):
    tab = new_tab(serve()[1].rstrip("/") + shelve(CENTRES, is_mock=True, minutes=30))
    assert tab.inner_text("#countdown")[:3] in ("30:", "29:")
    tab.click(".places button >> nth=1")
    cells = tab.locator("#move .grid input")
    for at, typed in enumerate(["0", "", "9", "9"]):
        cells.nth(at).fill(typed)
    cells.nth(1).focus()
    is_phone = tab.viewport_size["width"] < 500
    assert tab.is_visible(".signs") == is_phone
    for face, key in zip("−1/2", "-1/2", strict=True):
        if is_phone and not key.isdigit():
            tab.tap(f".signs button:text-is('{face}')")
        else:
            tab.keyboard.type(key)
    assert cells.nth(1).input_value() == "-1/2"
    tab.wait_for_selector("#move .reading:has-text('Read as')")
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.click("text=Hand in")
    tab.wait_for_selector("#summary:has-text('Score: 1/')")


def test_what_is_typed_is_sent_just_before_time_is_up(serve, new_tab):
    tab = new_tab(serve()[1].rstrip("/") + shelve(NORMS, is_mock=True, minutes=5))
    tab.clock.install()
    tab.reload()
    tab.fill("#move input[type=text]", "7")
    tab.clock.fast_forward(int(1000 * float(tab.get_attribute("#countdown", "data-seconds"))) - 1500)
    tab.wait_for_selector("legend:has-text('1b')")
    assert answers() == [(1, 1)]


def test_a_student_practises_at_their_own_link(run, serve, new_tab):
    _, teacher, links = start_class(run, serve)
    overview = new_tab(teacher)
    overview.click("[value=open-tutor]")
    overview.wait_for_selector("[value=close-tutor]")
    tab = new_tab(links[0])
    tab.click("nav >> text=Today")
    tab.click("text=Start 5 problems")
    tab.click("button:text-is('Solution')")
    tab.wait_for_selector("text=Next problem")
    tab.go_back()
    tab.wait_for_selector("text=1 to put right")
    assert "Solve" not in tab.inner_text("nav")
    assert "nothing to put right" in new_tab(links[1].rstrip("/") + "/practice/").inner_text("main")
    assert answers() == []  # the history of whoever runs the server
