import signal
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen.exchange.hand_ins import parallel


def test_results_come_in_order():
    assert list(parallel.mapped(lambda number: -number, range(500))) == list(range(0, -500, -1))


@pytest.mark.skipif(sys.platform != "linux", reason="forks only on Linux")
def test_workers_end_with_a_killed_parent():
    program = (
        "import os; from quizgen.exchange.hand_ins.parallel import mapped\n"
        "for _ in mapped(abs, range(500)): os.kill(os.getpid(), 9)"
    )
    # The output ends only when every process that holds it has ended.
    command = [sys.executable, "-c", program]
    killed = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2], timeout=60, check=False)
    assert killed.returncode == -signal.SIGKILL
