"""Writes many documents, on every core."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from quizgen.documents.blocks import Document
from quizgen.documents.formats.layouts import render
from quizgen.documents.formats.pdf import Press
from quizgen.exchange import parallel

T = TypeVar("T")
R = TypeVar("R")

_WORKERS = min(os.cpu_count() or 1, 8)


class PrintQueue:
    """Every file is complete once the ``with`` block ends."""

    def __init__(self, format_name: str) -> None:
        self._format = format_name
        self._stack = ExitStack()
        self._press = self._stack.enter_context(Press()) if format_name == "pdf" else None
        self._pool = ThreadPoolExecutor(_WORKERS)
        self._pending: deque[tuple[Path, Future[bytes]]] = deque()

    @property
    def notices(self) -> list[str]:
        return self._press.notices if self._press else []

    def mapped(self, work: Callable[[T], R], sheets: Iterable[T]) -> Iterator[R]:
        """``map``, for work that calls ``write``. Text is shared among processes; PDFs keep the cores busy anyway."""
        return map(work, sheets) if self._press else parallel.mapped_heavy(work, sheets)

    def write(self, document: Document, path: Path) -> None:
        if not (press := self._press):
            path.write_bytes(render(document, self._format).encode())
            return
        self._pending.append((path, self._pool.submit(press.finish, press.prepare(document))))
        self.wait(leaving=4 * _WORKERS)

    def wait(self, leaving: int = 0) -> None:
        """Until every file so far is complete, but for the last few."""
        while len(self._pending) > leaving:
            path, pdf = self._pending.popleft()
            # Not in a worker, which would queue for the GIL after each system call.
            path.write_bytes(pdf.result())

    def __enter__(self) -> PrintQueue:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._stack:
            self._pool.shutdown(cancel_futures=failure is not None)
        if failure is None:
            self.wait()
