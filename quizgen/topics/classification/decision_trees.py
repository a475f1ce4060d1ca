"""Decision trees on a table of words: dividing the rows, and growing a tree by any rule for choosing splits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import log2

import quizgen.authoring as q
from quizgen.topics.classification import word_tables

Rows = tuple[int, ...]

_MOST_VALUES = 100


class Examples:
    """Classes, and each attribute's values, go in order of first appearance in the whole table."""

    def __init__(self, table: Sequence[Sequence[str]], labels: Sequence[str], names: Sequence[str]) -> None:
        self.table, self.labels, self.names = table, labels, names
        self.rows = tuple(range(len(table)))
        self.classes = q.distinct(labels)
        self.values = [q.distinct(column) for column in zip(*table, strict=True)]

    @classmethod
    def checked(cls, table: q.Var, labels: q.Var, names: q.Var | None) -> Examples:
        word_tables.classes_of(labels)
        examples = cls(table.value, labels.value, word_tables.names_of(table, names))
        for name, values in zip(examples.names, examples.values, strict=True):
            if len(values) > _MOST_VALUES:
                raise q.UnsolvableError("values", attribute=q.text(name), most=_MOST_VALUES)
        return examples

    @classmethod
    def of(cls, values: q.Values) -> Examples:
        names = q.Var("a_j", values["names"]) if "names" in values else None
        return cls.checked(q.Var("x_{ij}", values["table"]), q.Var("y_i", values["labels"]), names)

    def counts(self, rows: Rows) -> list[int]:
        labels = [self.labels[row] for row in rows]
        return [labels.count(label) for label in self.classes]

    def majorities(self, rows: Rows) -> list[int]:
        """The places, from 1, of the commonest classes."""
        counts = self.counts(rows)
        return [place for place, count in enumerate(counts, start=1) if count == max(counts)]

    def branches(self, rows: Rows, column: int) -> dict[str, Rows]:
        branches: dict[str, list[int]] = {value: [] for value in self.values[column]}
        for row in rows:
            branches[self.table[row][column]].append(row)
        return {value: tuple(branch) for value, branch in branches.items()}

    def candidates(self, rows: Rows) -> list[int]:
        """The columns that these rows could be split on; none at a leaf."""
        if len({self.labels[row] for row in rows}) < 2:
            return []
        return [column for column in range(len(self.values)) if len({self.table[row][column] for row in rows}) > 1]

    def best_columns(self, rows: Rows, within: float = 1e-12) -> list[int]:
        """Those with the most information gain, or nearly. In floats, to be quick on trees that are not shown."""

        def bits(part: Rows) -> float:
            return sum(count * log2(len(part) / count) for count in self.counts(part) if count)

        left = {at: sum(map(bits, self.branches(rows, at).values())) / len(rows) for at in self.candidates(rows)}
        return [column for column, entropy in left.items() if entropy <= min(left.values()) + within]


@dataclass
class TreeNode:
    rows: Rows
    majorities: list[int]  # its parent's, if it has no rows
    path: dict[int, str] = field(default_factory=dict)  # the value of each column tested above it
    number: int = 0  # of an inner node
    column: int = 0
    children: dict[str, TreeNode] = field(default_factory=dict)

    def leaves(self) -> Iterator[TreeNode]:
        if not self.children:
            yield self
        for child in self.children.values():
            yield from child.leaves()


def grow(examples: Examples, choose: Callable[[TreeNode], int]) -> list[TreeNode]:
    """Every node, breadth first. ``choose`` gives an inner node's column."""
    nodes, inner = [TreeNode(examples.rows, examples.majorities(examples.rows))], 0
    for node in nodes:
        if examples.candidates(node.rows):
            node.number = inner = inner + 1
            node.column = choose(node)
            for value, rows in examples.branches(node.rows, node.column).items():
                majorities = examples.majorities(rows or node.rows)
                node.children[value] = TreeNode(rows, majorities, node.path | {node.column: value})
            nodes += node.children.values()
    return nodes


@dataclass
class Family:
    """All the trees that can grow where ``choices`` gives several columns for a node's rows."""

    examples: Examples
    choices: Callable[[Rows], Sequence[int]]
    _sizes: dict[Rows, set[tuple[int, int]]] = field(default_factory=dict)

    def sizes(self, rows: Rows) -> set[tuple[int, int]]:
        """Each possible number of leaves, with the depth."""
        if rows not in self._sizes:
            self._sizes[rows] = set() if self.examples.candidates(rows) else {(1, 0)}
            for column in () if self._sizes[rows] else self.choices(rows):
                so_far = {(0, 0)}
                for below in map(self.sizes, self.examples.branches(rows, column).values()):
                    so_far = {(n + m, max(depth, own + 1)) for n, depth in so_far for m, own in below}
                self._sizes[rows] |= so_far
        return self._sizes[rows]

    def classes(self, query: Sequence[str]) -> set[int]:
        """Each class that a new example may be given."""
        found: set[int] = set()
        waiting = {self.examples.rows}
        while waiting:
            rows = max(waiting, key=len)  # so that no set of rows comes up twice
            waiting.remove(rows)
            columns = self.choices(rows) if self.examples.candidates(rows) else []
            branches = {self.examples.branches(rows, column).get(query[column], ()) for column in columns}
            if not branches or () in branches:
                found.update(self.examples.majorities(rows))
            waiting |= branches - {()}
        return found


def pictured(examples: Examples, node: TreeNode) -> q.Node:
    if not node.children:
        return q.Node(q.text(examples.classes[node.majorities[0] - 1]))
    branches = [(q.text(value), pictured(examples, child)) for value, child in node.children.items()]
    return q.Node(q.text(f"{node.number}. {examples.names[node.column]}"), branches)
