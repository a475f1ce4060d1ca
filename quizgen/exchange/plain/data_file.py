"""The user's own data for ``solve``: a JSON file of inputs, or a table with a column for each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from quizgen.answers.numbers import SIGN
from quizgen.exchange.plain.data_columns import ColumnChoice, assign, holds_words, is_table, takes_words
from quizgen.exchange.plain.files import decode, parse_json, read_bytes
from quizgen.exchange.plain.tables import NUMERIC, FoundTable, find_tables
from quizgen.exchange.plain.word_data import has_no_header, read_lists, word_tables
from quizgen.maths.numbers import Number
from quizgen.problems.inputs import MOST_ROWS, Numbers, WordLists, read_value
from quizgen.problems.names import read_inputs
from quizgen.problems.topic import Topic
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError, about

_YES_AND_NO = (("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f"), ("positive", "negative"), ("是", "否"))


def read_given_file(path: Path, topic: Topic) -> dict[str, Any]:
    """Inputs by name, or a whole problem as ``solve --json`` prints it."""
    with about(path):
        content = parse_json(decode(read_bytes(path)), parse_float=str, object_pairs_hook=_without_repeats)
        if isinstance(content, dict) and isinstance(content.get("given"), dict):
            content = content["given"]
        if not isinstance(content, dict):
            raise QuizgenError("input.wrong_type", kind="table")
        return read_inputs(topic, content)


def read_data(content: bytes, topic: Topic, choice: ColumnChoice) -> tuple[dict[str, Any], list[QuizgenError]]:
    """The inputs that have a value for each row, and remarks on which columns were taken for what."""
    first = topic.needs[0].split()[0]
    if isinstance(topic.inputs[first], WordLists):
        lists = read_lists(content)
        return {first: lists}, [QuizgenError("files.took_lists", rows=len(lists), name=first, first=lists[0])]
    table = _data_table(content, of_words=takes_words(topic, first))
    assigned = assign(table, topic, choice)
    used = [at for columns in assigned.values() for at in columns]
    remarks = [
        QuizgenError(
            "files.took_columns",
            rows=len(table.rows),
            inputs={name: [table.header[at] for at in columns] for name, columns in assigned.items()},
            left_out=[heading for at, heading in enumerate(table.header) if heading and at not in used],
        )
    ]
    given: dict[str, Any] = {}
    for name, columns in assigned.items():
        values: list[list[Any]]
        if takes_words(topic, name):
            values = [_words(table, at) for at in columns]
        else:
            kind = topic.inputs[name]
            other = -1 if isinstance(kind, Numbers) and kind.domain == SIGN else 0
            values = [_column(table, at, choice.positive, other, remarks) for at in columns]
        if is_table(topic, name) and "names" in topic.inputs and table.header[columns[0]] != str(columns[0] + 1):
            given["names"] = [table.header[at] for at in columns]
        given[name] = list(map(list, zip(*values, strict=True))) if is_table(topic, name) else values[0]
    return given, remarks


def _data_table(content: bytes, *, of_words: bool) -> FoundTable:
    """Columns with no header are headed by their numbers."""
    tables = word_tables(content) if of_words else find_tables(content, _header_score)
    if not tables:
        raise QuizgenError("input.empty")
    table = tables[0]
    if table.faults:
        raise table.faults[0]
    if has_no_header(table) if of_words else _is_data(table.header):
        table.rows.insert(0, (table.header_row, table.header))
        table.header = [str(at + 1) if any(row[at] for _, row in table.rows) else "" for at in range(len(table.header))]
    if not table.rows:
        raise QuizgenError("input.empty")
    if len(table.rows) > MOST_ROWS:
        raise QuizgenError("input.too_many", count=len(table.rows), most=MOST_ROWS)
    return table


def _column(table: FoundTable, at: int, positive: str | None, other: int, remarks: list[QuizgenError]) -> list[Number]:
    """Its numbers, or 1 and ``other`` for the words of two classes."""
    words = [plain_words(cells[at]) for _, cells in table.rows]
    if not holds_words(table, at) or not all(words):
        return [_number(table, row, cells, at) for row, cells in table.rows]
    classes = list(dict.fromkeys(words))
    yes = next((pair[0] for pair in _YES_AND_NO if set(classes) <= set(pair)), None)
    one = plain_words(positive) if positive and plain_words(positive) in classes else yes
    if one is None or len(classes) > 2:
        raise QuizgenError("files.words", column=table.header[at], words=classes[:5], two=len(classes) == 2)
    remarks.append(QuizgenError("files.classes", column=table.header[at], one=one, other=other))
    return [1 if word == one else other for word in words]


def _words(table: FoundTable, at: int) -> list[str]:
    for row, cells in table.rows:
        if not cells[at]:
            raise QuizgenError("files.in_row", row=row, cause=QuizgenError("files.empty_cell").at(table.header[at]))
    return [cells[at] for _, cells in table.rows]


def _number(table: FoundTable, row: int, cells: Sequence[str], at: int) -> Number:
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
