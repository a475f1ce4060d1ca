"""Which columns of a data table hold which of a topic's inputs. Row numbers and ids are never taken unasked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.exchange.plain.tables import FoundTable
from quizgen.problems.inputs import Numbers, Words
from quizgen.problems.topic import Topic
from quizgen.reading.keyboards import plain_words
from quizgen.wording import QuizgenError, unknown

_ROW_NAME = re.compile(
    r"|#|i|idx|index|key|nr|no|num|number|obs|observation|row|row ?(name|number|num|index|label)s?|unnamed 0|level 0"
    r"|s n|s?l? ?no|sn|serial( number)?|sample|case|record|instance|example|subject|participant|point"
    r"|(.* )?(id|uid|uuid|identifier)|id .*|(user|customer|student|patient|passenger|sample|row|emp|employee|order)id"
    r"|(serial|sr|roll|row|sample|case|record|student|customer|patient|account|order|code|.* code) (no|number)"
    r"|.*(序号|编号|学号|工号|行号|[^ -~]id)|样本号?|索引"
)
# Headings under which 1, 2, 3, ... is a measurement.
_QUANTITY = re.compile(
    r"[a-z] ?\d*|(feature|特征) ?\d+|.*(hour|day|week|month|year|time|age|room|size|时|年|月|天|数|量).*"
)
_TARGET = ("target", "label", "目标", "标签")
_WORD = re.compile(r"(?i)(?!(n/?a|nan|null|none|inf)$)[^\W\d].*|\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{4}.*")
_SHORTEST_COUNT = 4  # rows; 1, 2, 3 is as likely to be data


@dataclass(frozen=True)
class ColumnChoice:
    """What the user said about the columns, each by its heading or its number from 1."""

    features: Sequence[str] = ()
    target: str | None = None
    exclude: Sequence[str] = ()
    positive: str | None = None
    """In a column of two classes, the word that stands for 1."""


def assign(table: FoundTable, topic: Topic, choice: ColumnChoice) -> dict[str, list[int]]:
    """The columns of each input. Those named after an input go to it; the rest go in order, with the target last."""
    header = table.header
    features, excluded = _find(header, choice.features), _find(header, choice.exclude)
    target = _find(header, [choice.target] if choice.target else [])
    by_row = [
        name for name, kind in topic.inputs.items() if isinstance(kind, Numbers | Words) and kind.axes.startswith("i")
    ]
    unclear = QuizgenError("files.columns", topic=topic.name, names=by_row, header=list(filter(None, header)))
    usable = [at for at in range(len(header)) if at not in excluded and not is_row_name(header[at])]
    if len(target) > 1 or set(target) & set(features):
        raise unclear
    if len({plain_words(header[at]) for at in usable}) < len(usable) and not features:
        raise unclear
    needs = [[name for name in need.split() if name in by_row] for need in topic.needs]
    headed = {
        name: [at]
        for name in by_row
        for at in usable
        if plain_words(header[at]) == name.lower() and not is_table(topic, name) and at not in (*features, *target)
    }

    def doubt(need: list[str]) -> tuple[bool, int]:
        """A need that is part of another would leave columns unused, so it comes last."""
        return any(set(need) < set(other) for other in needs), sum(name not in headed for name in need)

    for need in sorted(filter(None, needs), key=doubt):
        named = {name: headed[name] for name in need if name in headed and not (features and name == need[0])}
        outcome = "y" if "y" in need else need[-1]
        if need[1:] and target:
            named[outcome] = target
        elif need[1:] and outcome == need[-1] and outcome not in named:
            named |= _target(
                table, topic, outcome, [at for at in usable if at not in features and [at] not in named.values()]
            )
        taken = {*target, *(at for columns in named.values() for at in columns)}
        free = [
            at
            for at in features or usable
            if at not in taken and (features or _may_be_feature(table, at, as_words=takes_words(topic, need[0])))
        ]
        wanted = [name for name in need if name not in named]
        if (shared := _shared_out(free, wanted, topic)) is None:
            continue
        if wanted and len(free) > len(wanted) and not features and _counts_rows(table, free[0]):
            raise QuizgenError("files.counts_rows", column=header[free[0]])
        named |= shared
        _check_decimal_sign(table, [at for name in need for at in named[name]])
        return {name: named[name] for name in need}
    raise unclear


def _shared_out(columns: list[int], names: Sequence[str], topic: Topic) -> dict[str, list[int]] | None:
    """A column for each input in order, and any more for the one that is a table. None if they do not fit."""
    spare = len(columns) - len(names)
    has_table = any(is_table(topic, name) for name in names)
    if names and (spare < 0 or (spare and not has_table)):
        return None
    shared = {}
    for name in names:
        width = 1 + spare if is_table(topic, name) else 1
        shared[name], columns = columns[:width], columns[width:]
    return shared


def is_table(topic: Topic, name: str) -> bool:
    return isinstance(kind := topic.inputs[name], Numbers | Words) and len(kind.axes) == 2


def takes_words(topic: Topic, name: str) -> bool:
    return isinstance(topic.inputs[name], Words)


def is_row_name(heading: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:/\-]+", " ", heading)
    return bool(_ROW_NAME.fullmatch(words.strip().lower()))


def holds_words(table: FoundTable, at: int) -> bool:
    """Most of its filled cells are words or dates. An empty column counts too."""
    cells = [row[at] for _, row in table.rows if row[at]]
    return not cells or 2 * sum(bool(_WORD.fullmatch(cell)) for cell in cells) > len(cells)


def _may_be_feature(table: FoundTable, at: int, *, as_words: bool) -> bool:
    """Words that differ in every row, such as D1, D2, D3, name the rows instead of describing them."""
    if plain_words(table.header[at]) in _TARGET:
        return False
    if not as_words:
        return not holds_words(table, at)
    values = {row[at] for _, row in table.rows} - {""}
    return 0 < len(values) < max(len(table.rows), _SHORTEST_COUNT)


def _target(table: FoundTable, topic: Topic, name: str, columns: Sequence[int]) -> dict[str, list[int]]:
    """The column that is headed as the target, or else the last that can be it. Classes may be words."""
    is_class = takes_words(topic, name) or (isinstance(kind := topic.inputs[name], Numbers) and kind.domain.whole)
    headed = [at for at in columns if plain_words(table.header[at]) in _TARGET]
    fitting = [at for at in columns if not holds_words(table, at) or (is_class and _has_few_values(table, at))]
    if takes_words(topic, name) and not takes_words(topic, topic.needs[0].split()[0]):
        # Among measurements, a column of words is the class wherever it stands.
        fitting = [at for at in fitting if holds_words(table, at)] or fitting
    return {name: found[-1:]} if (found := headed or fitting) else {}


def _has_few_values(table: FoundTable, at: int) -> bool:
    values = {plain_words(row[at]) for _, row in table.rows} - {""}
    return 0 < len(values) <= max(2, len(table.rows) // 2)


def _counts_rows(table: FoundTable, at: int) -> bool:
    """It runs 1, 2, 3, or through long numbers one by one, under a heading that does not say what it measures."""
    cells, heading = [row[at] for _, row in table.rows], table.header[at].lower()
    if len(cells) < _SHORTEST_COUNT or not re.fullmatch(r"[01]|[0-9]{5,20}", cells[0]) or _QUANTITY.fullmatch(heading):
        return False
    if heading.isdigit() and len(cells) < 10:  # a small exercise with no header
        return False
    return cells == [str(int(cells[0]) + step) for step in range(len(cells))]


def _check_decimal_sign(table: FoundTable, columns: Sequence[int]) -> None:
    """Beside 1,5 the point in 1.160 may mark thousands."""
    cells = [(number, row[at]) for number, row in table.rows for at in columns]
    if any(re.fullmatch(r"[-−]?[\d.]+,\d+", cell) for _, cell in cells):
        for number, cell in cells:
            if re.fullmatch(r"[-−]?[1-9]\d{0,2}\.\d{3}", cell):
                raise QuizgenError(
                    "files.in_row", row=number, cause=QuizgenError("files.point_or_thousands", text=cell)
                )


def _find(header: Sequence[str], typed: Sequence[str]) -> list[int]:
    """Each text is a heading or a column's number, or several with commas between."""
    places = {str(at + 1): at for at in range(len(header))} | {plain_words(name): at for at, name in enumerate(header)}
    names = [name for text in typed for name in ([text] if plain_words(text) in places else re.split("[,，、]", text))]
    for name in names:
        if plain_words(name) not in places:
            raise unknown("column", name, list(filter(None, header)))
    return list(dict.fromkeys(places[plain_words(name)] for name in names))
