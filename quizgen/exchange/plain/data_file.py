"""The user's own numbers for ``solve``: a JSON file of inputs, or a table with a column for each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from quizgen.exchange.plain.files import decode, parse_json, read_bytes
from quizgen.exchange.plain.tables import NUMERIC, Table, find_tables
from quizgen.maths.numbers import Number
from quizgen.problems.inputs import MOST_ROWS, Numbers, read_given, read_value
from quizgen.problems.topic import Topic
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError, about

_ROW_NAMES = ("", "id", "i", "index", "row", "no", "no.", "#", "unnamed:0", "序号", "编号")


def read_given_file(path: Path, topic: Topic) -> dict[str, Any]:
    """Inputs by name, or a whole problem as ``solve --json`` prints it."""
    with about(path):
        content = parse_json(decode(read_bytes(path)), parse_float=str, object_pairs_hook=_without_repeats)
        if isinstance(content, dict) and isinstance(content.get("given"), dict):
            content = content["given"]
        if not isinstance(content, dict):
            raise QuizgenError("input.wrong_type", kind="table")
        return read_given(topic.inputs, content)


def read_data_file(path: Path, topic: Topic) -> dict[str, Any]:
    """Columns go to the inputs they are named after; the rest go in order, with the target last."""
    with about(path):
        tables = find_tables(read_bytes(path), _header_score)
        if not tables:
            raise QuizgenError("input.empty")
        table = tables[0]
        if table.problems:
            raise table.problems[0]
        if _is_data(table.header):
            table.rows.insert(0, (table.header_row, table.header))
            table.header = [
                str(at + 1) if any(row[at] for _, row in table.rows) else "" for at in range(len(table.header))
            ]
        if not table.rows:
            raise QuizgenError("input.empty")
        if len(table.rows) > MOST_ROWS:
            raise QuizgenError("input.too_many", count=len(table.rows), most=MOST_ROWS)
        given: dict[str, Any] = {}
        for name, columns in _assign(table.header, topic).items():
            rows = [[_number(table, number, cells, at) for at in columns] for number, cells in table.rows]
            given[name] = rows if _is_table(topic, name) else [row[0] for row in rows]
    return given


def _assign(header: Sequence[str], topic: Topic) -> dict[str, list[int]]:
    by_row = [name for name, kind in topic.inputs.items() if isinstance(kind, Numbers) and kind.axes.startswith("i")]
    free = [at for at, heading in enumerate(header) if plain_words(heading) not in _ROW_NAMES]
    named = {
        name: [at]
        for name in by_row
        for at in free
        if plain_words(header[at]) == name.lower() and not _is_table(topic, name)
    }
    if len({plain_words(header[at]) for at in free}) < len(free):
        raise QuizgenError("files.columns", topic=topic.name, names=by_row, header=header)
    free = [at for at in free if [at] not in named.values()]
    needs = [[name for name in need.split() if name in by_row] for need in topic.needs]
    for need in sorted(filter(None, needs), key=lambda need: sum(name not in named for name in need)):
        wanted = [name for name in need if name not in named]
        spare = len(free) - len(wanted)
        if not wanted or spare == 0 or (spare > 0 and any(_is_table(topic, name) for name in wanted)):
            for name in wanted:
                width = 1 + spare if _is_table(topic, name) else 1
                named[name], free = free[:width], free[width:]
            return {name: named[name] for name in need}
    raise QuizgenError("files.columns", topic=topic.name, names=by_row, header=header)


def _is_table(topic: Topic, name: str) -> bool:
    return isinstance(kind := topic.inputs[name], Numbers) and len(kind.axes) == 2


def _number(table: Table, row: int, cells: Sequence[str], at: int) -> Number:
    try:
        if not cells[at]:
            raise QuizgenError("files.empty_cell").at(table.header[at])
        if cells[at].startswith("("):  # in a spreadsheet that may be a negative number
            raise QuizgenError("files.bracketed", text=cells[at][:30]).at(table.header[at])
        number: Number = read_value(Numbers("v"), cells[at], table.header[at])
    except QuizgenError as error:
        raise QuizgenError("files.in_row", row=row, cause=error) from None
    return number


def _header_score(cells: Sequence[str]) -> int:
    """The widest row of words is the header. Failing that the numbers start at once, below any one-cell title."""
    if any(sign in cell for cell in cells for sign in ";\t"):
        return 0  # split at the wrong separator
    return 3 if _is_data(cells) else 2 * sum(map(bool, cells))


def _is_data(cells: Sequence[str]) -> bool:
    is_numbered_by_pandas = list(cells) == ["", *map(str, range(len(cells) - 1))]
    return any(map(NUMERIC.fullmatch, cells)) and not is_numbered_by_pandas


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError("a name is given twice")
    return table
