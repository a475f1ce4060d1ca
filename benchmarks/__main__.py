"""Prints the figures of docs/speed.md as Markdown."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

import click

from benchmarks.jobs import Job, jobs
from benchmarks.timing import PYTHON, median, unit

_SECONDS, _SECONDS_WITH_TARGET = 0.8, 5.0  # after which a job is not run again


@click.command()
@click.option("--only", default="", help="Run the jobs whose names hold this text.")
@click.option("--quick", is_flag=True, help="Leave out the large sizes.")
@click.option("--repeats", default=5, show_default=True, help="At most; long jobs are run less often.")
@click.option(
    "--peers",
    type=click.Path(exists=True, path_type=Path),
    metavar="PYTHON",
    help="Also time math-verify and QuizGenerator, installed for this Python.",
)
def main(only: str, quick: bool, repeats: int, peers: Path | None) -> None:
    os.environ |= {"PYTHONPATH": str(Path(__file__).parent.parent), "QUIZGEN_LANG": "en"}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled, as those in U are
    peers = peers and peers.absolute()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["QUIZGEN_HOME"] = str(Path(folder, "home"))
        u = median(unit, 2 * repeats, _SECONDS_WITH_TARGET).seconds
        print(f"U = {u:.3f} s\n\n| Job | Seconds | U | Target | MB |\n|---|--:|--:|--:|--:|")
        chosen = list(jobs())
        if peers:
            from benchmarks.peers import peer_jobs

            chosen += peer_jobs(peers)
        for job in chosen:
            if only in job.name and not (quick and job.is_large):
                print(_row(job, repeats, u), flush=True)
        if only in "each topic":
            _each_topic(20 if quick else 100)


def _row(job: Job, repeats: int, u: float) -> str:
    seconds, megabytes = median(job.measure, repeats, _SECONDS_WITH_TARGET if job.target else _SECONDS)
    target = f"{job.target:g}{' **missed**' * (seconds > job.target * u)}" if job.target else ""
    if job.most_megabytes:
        target += f", {job.most_megabytes} MB{' **missed**' * (megabytes > job.most_megabytes)}"
    memory = f"{megabytes:.0f}" if megabytes else ""
    return f"| {job.name} | {seconds:.3f} | {seconds / u:.2f} | {target} | {memory} |"


def _each_topic(count: int) -> None:
    times = json.loads(subprocess.check_output([*PYTHON, "-m", "benchmarks.in_process", str(count)]))
    print("\n| Topic (ms, 99th percentile) | Draw easy | Draw normal | Draw hard | Mark hard |\n|---|--:|--:|--:|--:|")
    for topic, figures in times.items():
        print(f"| {topic} | " + " | ".join(f"{1000 * seconds:.1f}" for seconds in figures.values()) + " |")


main()
