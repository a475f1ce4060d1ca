import pytest
from bs4 import BeautifulSoup

from quizgen.topics.library import UNIT_OF

LINE = {"input.x": "1, 2, 3, 4, 5", "input.y": "2 4 5 4 5"}  # w = 0.6 and b = 2.2


def opened(own, topic, **query):
    client, link = own
    return BeautifulSoup(client.get(f"{link}/solve/{topic}", query_string=query).text, "lxml")


@pytest.mark.parametrize("topic", [name for name, unit in UNIT_OF.items() if unit != "concepts"])
def test_each_example_can_be_solved_and_checked(own, topic):
    form = opened(own, topic, action="example")
    typed = {box["name"]: box.text for box in form.select("textarea")}
    typed |= {option.parent["name"]: option.text for option in form.select("option[selected]")}
    for action, wanted in (("solve", "#result details"), ("check", "#result .field")):
        shown = opened(own, topic, action=action, **typed)
        assert shown.select("[role=alert]") == []
        assert shown.select(wanted)


def test_a_pasted_table_is_solved_and_its_columns_named(own):
    shown = opened(own, "least-squares", action="solve", table="面积\t价格\n1\t2\n3\t8\n4\t11\n").text
    assert "面积" in shown
    assert "3x−1" in "".join(shown.split())


def test_typed_text_stays_text(own):
    shown = opened(own, "norms", action="solve", **{"input.x": "</textarea><script>1</script>"})
    assert shown.select("[role=alert]")
    assert shown.select("main script") == []


@pytest.mark.parametrize(
    ("values", "is_readable", "text"), [(["1/3"], True, "Read as 13≈0.333"), (["2 or 3"], False, ""), ([""], True, "")]
)
def test_a_field_says_how_it_was_read(own, values, is_readable, text):
    client, link = own
    reading = client.post(f"{link}/solve/least-squares/reading/w", query_string=LINE, data={"value": values}).json
    assert reading["is_readable"] == is_readable
    assert BeautifulSoup(reading["html"], "lxml").text.startswith(text)


def test_checking_in_a_browser_hides_the_solution(serve, new_tab):
    tab = new_tab(serve()[1] + "solve/least-squares")
    for name, text in LINE.items():
        tab.fill(f"[name='{name}']", text)
    tab.click("text=Check my answers")
    tab.get_by_role("textbox", name="Slope").fill("5/3")
    tab.wait_for_selector(".reading:has-text('Read as')")
    tab.keyboard.press("Enter")
    tab.wait_for_selector(".outcome.wrong")
    tab.reload()
    assert tab.get_by_role("textbox", name="Slope").input_value() == "5/3"
    assert "0.6" not in tab.inner_text("main")


def test_inputs_go_by_their_printed_names(own):
    shown = opened(own, "f1", action="solve", **{"input.TP": "40", "input.FP": "10", "input.假反例数": "20"})
    assert (shown.select("[role=alert]"), shown.find(id="input.fn").text) == ([], "20")
    assert "learning rate" in opened(own, "perceptron").find("label", {"for": "input.alpha"}).text
