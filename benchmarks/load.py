"""A class sits an exam in the browser: everyone saves an answer every 5 s, and then hands in within 10 s."""

import csv
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import click

from benchmarks.runs import SHEET
from benchmarks.timing import QUIZGEN, peak_megabytes

_PACE = 5  # seconds
_OPENING = _HANDING_IN = 10  # seconds
_TEACHERS_PAGES = ["class/", "class/slips", "review/", "results/", "results/gradebook.xlsx"]
_STUDENTS_PAGES = ["feedback/", "practice/", "practice/topics", "practice/lessons/k-means", "practice/progress"]


class Student:
    def __init__(self, link: str) -> None:
        address = urlsplit(link)
        self._paper = f"{address.path}paper/"
        self._connection = http.client.HTTPConnection(address.netloc, timeout=60)
        self._revisions: dict[str, int] = {}
        self.typed: dict[str, str] = {}
        self.seconds: dict[str, list[float]] = {"open the paper": [], "save": [], "hand in": []}

    def sit(self, start: float, saves: int) -> None:
        _wait_until(start + random.uniform(0, _OPENING))
        labels = re.findall(r'<input type="text" name="(\w+)"', self._send("open the paper", "", None))
        first = start + _OPENING + random.uniform(0, _PACE)
        for turn in range(saves):
            _wait_until(first + turn * _PACE)
            label = random.choice(labels)
            self._save(label, [str(random.randint(1, 999) / 100) for _ in range(labels.count(label))], turn)
        _wait_until(start + _OPENING + saves * _PACE + random.uniform(0, _HANDING_IN))
        self._send("hand in", "hand-in", self._revisions)

    def _save(self, label: str, cells: list[str], turn: int) -> None:
        form = {"value": cells, "revision": self._revisions.get(label, 0), "tab": "a", "turn": turn}
        self._revisions[label] = json.loads(self._send("save", f"answers/{label}", form))["revision"]
        self.typed[label] = " ".join(cells)

    def _send(self, step: str, path: str, form: dict | None) -> str:
        if step != "save" or not self.typed:
            self._connection.close()  # it has been idle, and a browser would reconnect
        began, body = time.perf_counter(), form and urlencode(form, doseq=True)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("GET" if form is None else "POST", self._paper + path, body, headers)
        response = self._connection.getresponse()
        text = response.read().decode()
        self.seconds[step].append(time.perf_counter() - began)
        if response.status != 200:
            raise RuntimeError(f"{step}: status {response.status}")
        return text


def _wait_until(moment: float) -> None:
    time.sleep(max(moment - time.monotonic(), 0))


def _page_times(teacher: str, student: str) -> dict[str, list[float]]:
    """Once the class has handed in: each page's first opening, and its second."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for action in ("release", "open-tutor"):
        opener.open(f"{teacher}class/rules", f"action={action}".encode()).read()

    def seconds(url: str) -> float:
        began = time.perf_counter()
        opener.open(url).read()
        return time.perf_counter() - began

    links = dict.fromkeys(_TEACHERS_PAGES, teacher) | dict.fromkeys(_STUDENTS_PAGES, student)
    return {page: [seconds(link + page) for _ in range(2)] for page, link in links.items()}


def _lost(folder: Path, students: list[Student]) -> int:
    """How many answers ``grade`` does not find as they were last typed."""
    graded = json.loads(subprocess.run([*QUIZGEN, "grade", folder, "--json"], capture_output=True).stdout)["sheets"]
    found = {
        (int(sheet["student"]["id"]), part["label"]): " ".join(re.findall(r"[\d.]+", part["typed"]))
        for sheet in graded
        for part in sheet["parts"]
    }
    return sum(
        found.get((number, label)) != typed
        for number, student in enumerate(students, start=1)
        for label, typed in student.typed.items()
    )


@click.command()
@click.option("--students", "size", type=click.IntRange(2, 1500), default=300, show_default=True)
@click.option("--saves", type=click.IntRange(1, 120), default=12, show_default=True, help="For each student.")
def main(size: int, saves: int) -> None:
    os.environ |= {"PYTHONPATH": str(Path(__file__).parent.parent), "QUIZGEN_LANG": "en"}
    with tempfile.TemporaryDirectory() as scratch:
        folder, roster = Path(scratch, "exam"), Path(scratch, "roster.csv")
        roster.write_text("name,id\n" + "".join(f"Student {n},{n:05}\n" for n in range(1, size + 1)))
        setting = [*QUIZGEN, "worksheet", *SHEET, "--roster", roster, "--format", "md", "-o", folder]
        subprocess.run(setting, check=True, capture_output=True)
        with subprocess.Popen([*QUIZGEN, "serve", folder, "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
            try:
                teacher = json.loads(server.stdout.readline())["url"]
                rows = list(csv.DictReader((folder / "key" / "links.csv").read_text("utf-8-sig").splitlines()))
                students, start = [Student(row["link"]) for row in rows], time.monotonic()
                with ThreadPoolExecutor(size) as pool:
                    list(pool.map(lambda student: student.sit(start, saves), students))
                pages = _page_times(teacher, rows[0]["link"])
            finally:
                server.kill()  # with no chance to tidy up
            megabytes = peak_megabytes(os.wait4(server.pid, 0)[2])
        print(f"{size} students; {_lost(folder, students)} answers lost; the server took {megabytes:.0f} MB.\n")
    print("| Step | Requests | Median ms | 95th percentile ms |\n|---|--:|--:|--:|")
    for step in students[0].seconds:
        times = [1000 * seconds for student in students for seconds in student.seconds[step]]
        print(
            f"| {step} | {len(times)} | {statistics.median(times):.0f} | {statistics.quantiles(times, n=20)[-1]:.0f} |"
        )
    print("\n| Page | First ms | Again ms |\n|---|--:|--:|")
    for page, (first, again) in pages.items():
        print(f"| `{page}` | {1000 * first:.0f} | {1000 * again:.0f} |")


if __name__ == "__main__":
    main()
