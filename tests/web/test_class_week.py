"""A class's week, in Chromium."""

from tests.support.classes import csv_rows, scores, write
from tests.support.served_class import LINE, start_class


def answer(tab, answers):
    for label, typed in answers.items():
        tab.fill(f"[name='{label}']", typed)
    tab.wait_for_selector("#state:has-text('All answers saved')")


def test_answers_outlive_the_server_and_are_marked(run, run_json, serve, new_tab):
    server, teacher, links = start_class(run, serve)
    tab = new_tab(links[0])
    answer(tab, LINE)
    server.kill()
    server.wait()
    tab.fill("textarea", "<script>L1 and L2</script>")
    tab.wait_for_selector("#state:has-text('no connection')")
    serve("exam", port=teacher.split(":")[2].split("/")[0])
    tab.wait_for_selector("#state:has-text('All answers saved')")
    tab.click("#hand-in")
    tab.click("text=Yes, hand in")
    tab.wait_for_selector("text=Handed in.")
    assert tab.input_value("textarea") == "<script>L1 and L2</script>"
    assert "1 of 2 handed in" in new_tab(teacher).inner_text("#students")
    (marked,) = run_json("grade", "exam")["sheets"]
    assert (marked["student"]["id"], marked["score"], marked["provisional"]) == ("0012", 6, True)


def test_a_stale_tab_must_choose(run, run_json, serve, new_tab):
    _, _, links = start_class(run, serve)
    first, second = new_tab(links[0]), new_tab(links[0])
    answer(first, {"1a": "3"})
    second.fill("[name='1a']", "7")
    second.wait_for_selector("text=Keep this one")
    assert run_json("grade", "exam")["sheets"][0]["parts"][0]["typed"] == "3"
    second.click("text=Keep this one")
    second.wait_for_selector("#state:has-text('All answers saved')")
    first.click("#hand-in")
    first.click("text=Yes, hand in")
    first.wait_for_selector("#state:has-text('changed in another tab')")
    assert run_json("grade", "exam")["sheets"][0]["parts"][0]["typed"] == "7"


def test_the_whole_week(run, run_json, serve, new_tab):
    _, teacher_link, links = start_class(run, serve)
    first, second, teacher = new_tab(links[0]), new_tab(links[1]), new_tab(teacher_link)
    asked = []
    teacher.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.accept())
    answer(first, LINE | {"1a": "three or so", "2a": "<b>L1</b> and L2"})
    teacher.click("[value=close]")
    second.reload()
    assert second.locator("#hand-in").count() == 0
    teacher.click("text=Student B")
    teacher.fill("[type=datetime-local]", "2099-01-01T09:00")
    teacher.click("[value=extend]")
    teacher.wait_for_selector(".badge:has-text('Extension')")
    second.reload()
    answer(second, LINE | {"1a": "three or so", "2a": "Lasso is sparse."})
    second.click("#hand-in")
    second.click("text=Yes, hand in")
    second.wait_for_selector("text=Handed in.")

    teacher.goto(teacher_link)
    teacher.click("text=4 items are open")
    teacher.click("text=Start reviewing")
    teacher.wait_for_selector(".case:focus:has-text('2 students with the same answer')")
    teacher.keyboard.type("nur3\n\n")  # no marks, undo, read it as 3, and on to the next question
    teacher.wait_for_selector(".case:focus:has-text('<b>L1</b> and L2')")
    teacher.keyboard.type("fu1cSay what L1 does.\nf\n")
    teacher.wait_for_selector("text=Nothing is open")

    teacher.click("nav >> text=Results")
    teacher.click("#scripts >> text=Student B")
    teacher.click("#change-total summary")
    teacher.fill("#change-total [name=marks]", "-1")
    teacher.keyboard.press("Enter")
    teacher.wait_for_selector("#total:has-text('8/10')")
    teacher.goto(teacher_link)
    teacher.wait_for_selector("text=Nothing is open")
    teacher.click("[value=release]")
    teacher.wait_for_selector("[value=withdraw]")
    assert asked[-1].startswith("Nothing is open for review.")

    first.goto(links[0])
    assert first.inner_text("#total") == "Total: 8/10"
    assert "Met: Names both penalties (2 marks)\n\nFrom your teacher: Say what L1 does." in first.inner_text("main")
    teacher.click("nav >> text=Results")
    with teacher.expect_download() as download:
        teacher.click("a:has-text('gradebook.csv')")
    assert scores(run_json("grade", "exam", "-o", "report")) == {"0012": 8, "0013": 8}
    assert csv_rows(download.value.path()) == csv_rows("report/gradebook.csv")


def test_a_decision_that_was_not_saved_says_so_and_can_be_sent_again(run, run_json, serve, new_tab):
    _, teacher_link, _ = start_class(run, serve)
    write("exam/answers/a.txt", "id: 0012\n2a: They use L1 and L2.\n")
    teacher = new_tab(f"{teacher_link}review/question")
    teacher.wait_for_selector(".case:focus")
    teacher.context.set_offline(True)
    teacher.keyboard.type("2\n")
    teacher.wait_for_selector(".badge:has-text('Not saved')")
    teacher.context.set_offline(False)
    teacher.click("#alerts a")
    teacher.keyboard.press("Enter")
    teacher.wait_for_selector(".badge:has-text('Decided 1/3')")
    assert scores(run_json("grade", "exam")) == {"0012": 1}


def test_a_table_wider_than_the_page_is_a_tab_stop(run, serve, new_tab):
    wide = list(range(1001, 1041))
    write(
        "wide.toml",
        f'[[problem]]\ntopic = "least-squares"\ngiven = {{ x = [1, 2, 3], y = [2, 4, 5] }}\n'
        f'[[problem]]\ntext = """| {" | ".join(map(str, wide))} |"""\nanswer = 1\n',
    )
    write("roster.csv", "name,id\nStudent A,0012\n")
    run("worksheet", "--exam", "wide.toml", "--roster", "roster.csv", "-o", "exam", "--format", "md")
    serve("exam")
    tab = new_tab(csv_rows("exam/key/links.csv")[1][-1])
    assert tab.locator(".scroll").count() == 2
    assert "1040" in tab.inner_text(".scroll[tabindex='0']")
    assert tab.locator(".scroll[tabindex]").count() == 1


def test_a_late_reply_does_not_bring_back_what_was_undone(run, run_json, serve, new_tab):
    _, teacher_link, _ = start_class(run, serve)
    write("exam/answers/a.txt", "id: 0012\n2a: They use L1 and L2.\n")
    teacher = new_tab(f"{teacher_link}review/question")
    teacher.wait_for_selector(".case:focus")
    held = []

    def sent(count):
        while len(held) < count:
            teacher.wait_for_timeout(20)
        return held[count - 1]

    teacher.route("**/decisions", lambda route: held.append(route))
    teacher.keyboard.type("fu")  # full marks, and undo
    sent(1).continue_()
    undoing = sent(2)  # it is sent only once the first reply has been shown
    teacher.keyboard.type("1\n")  # the rubric's first line, which is worth 2
    undoing.continue_()
    sent(3).continue_()
    teacher.wait_for_selector(".case:not([aria-busy]) .badge.good")
    assert scores(run_json("grade", "exam")) == {"0012": 2}
