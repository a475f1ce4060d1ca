import signal
import subprocess
import sys
from operator import length_hint
from pathlib import Path

import pytest

from quizgen.exchange import parallel


def test_results_come_in_order():
    assert list(parallel.mapped(lambda number: -number, range(500))) == list(range(0, -500, -1))


@pytest.mark.skipif(sys.platform != "linux", reason="forks only on Linux")
def test_workers_end_with_a_killed_parent():
    program = (
        "import os; from quizgen.exchange.parallel import mapped\n"
        "for _ in mapped(abs, range(500)): os.kill(os.getpid(), 9)"
    )
    # The output ends only when every process that holds it has ended.
    command = [sys.executable, "-c", program]
    killed = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2], timeout=60, check=False)
    assert killed.returncode == -signal.SIGKILL


def test_heavy_items_come_in_order_and_are_not_all_taken_at_once():
    numbers = iter(range(400))
    results = parallel.mapped_heavy(lambda number: -number, numbers)
    assert next(results) == 0
    assert length_hint(numbers) > 0
    assert list(results) == list(range(-1, -400, -1))
