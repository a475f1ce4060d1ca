"""Spreads a long job over the cores, where processes can be forked."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 20
_WORTH_IT = 100  # items
_WORTH_IT_IF_HEAVY = 12
_HEAVY_AT_ONCE = 150
_MOST_WORKERS = 8

_job: list[Callable[[int], Any]] = []


def mapped(work: Callable[[T], R], items: Sequence[T], worth_it: int = _WORTH_IT) -> Iterator[R]:
    """``map``, in order. Only the results cross between processes, so ``work`` must change nothing in memory."""
    # Elsewhere a worker would have to start afresh and load the exam again.
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if sys.platform == "linux" else 1
    if workers == 1 or len(items) < worth_it:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start, (lambda at: work(items[at]),))
    try:
        yield from pool.map(_run, range(len(items)), chunksize=min(_BATCH, 1 + len(items) // (8 * workers)))
    finally:
        pool.shutdown(cancel_futures=True)


def mapped_heavy(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """For items as slow and as large as a whole sheet: a few are worth the cores, and not all are held at once."""
    waiting = iter(items)
    while batch := list(islice(waiting, _HEAVY_AT_ONCE)):
        yield from mapped(work, batch, _WORTH_IT_IF_HEAVY)


def _start(job: Callable[[int], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _job.append(job)


def _leave_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(at: int) -> Any:
    return _job[0](at)
