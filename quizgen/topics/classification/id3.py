"""A whole decision tree by ID3. A student's run grows the tree that their own splits lead to."""

from collections.abc import Callable
from itertools import product

import quizgen.authoring as q
from quizgen.topics.classification import impurity, word_tables
from quizgen.topics.classification.decision_trees import Examples, Family, Rows, TreeNode, grow, pictured

_SIZES = {"easy": (8, 2), "normal": (10, 3), "hard": (14, 4)}  # rows, and nodes that split
_MOST_NODES, _MOST_LEAVES_DRAWN = 60, 24
_CLOSE = 0.03  # between gains


def solve(work: q.Working, table: q.Var, labels: q.Var, names: q.Var | None, query: q.Var | None, **how: str) -> None:
    examples = Examples.checked(table, labels, names)
    written: dict[Rows, list[int]] = {}

    def choose(node: TreeNode) -> int:
        if node.number > _MOST_NODES:
            raise q.UnsolvableError("nodes", most=_MOST_NODES)
        split = _ask_split(work, examples, node)
        if (column := int(split.value) - 1) not in examples.candidates(node.rows):
            return examples.best_columns(node.rows)[0]  # that split leads nowhere, so go on as it should have
        if split.name in work.carried:
            written[node.rows] = [column]
        return column

    root = grow(examples, choose)[0]
    # Wherever no split was written, each way of breaking a tie is as right.
    family = Family(examples, lambda rows: written.get(rows) or examples.best_columns(rows))
    _ask_size(work, root, family, how["asks"])
    if query:
        _ask_class(work, root, family, query.value)
    work.note("rules", leaves=list(root.leaves()), examples=examples)  # last, since it gives every answer away


def _ask_split(work: q.Working, examples: Examples, node: TreeNode) -> q.Var:
    k, columns = node.number, list(range(len(examples.names)))
    unused = [column for column in columns if column not in node.path]
    entropy = work.show(f"entropy_{k}", "H", impurity.entropy_of(examples, node.rows))
    splits = [impurity.split_on(examples, node.rows, column) for column in unused]
    work.note("node", node=node, examples=examples, splits=impurity.described(splits))
    after = work.show(f"remainder_{k}", "R_j", impurity.remainders(splits))
    gains = entropy - after
    slips = {"unweighted": entropy - impurity.unweighted(splits), "natural-log": gains * q.ln(2)}
    if node.path:
        slips["root-entropy"] = impurity.entropy_of(examples, examples.rows) - after
        slips["root-gains"] = q.pick(work.parts["gains_1"].var, "j", unused)
    # Below the root, the form would give the splits above away if it named or counted the attributes.
    kind, scores = q.AsNumbers(any_length=k > 1), dict(zip(unused, gains.value, strict=True))
    with_used = [[scores.get(column, 0) for column in columns]] if node.path else []  # whose gains are 0
    own = work.ask(f"gains_{k}", "G_j", gains, kind=kind, mistakes=slips, ties=with_used.copy, optional=k > 1)
    for listed in (unused, columns):
        scores = dict(zip(listed, own.value, strict=True)) if len(listed) == own.size("j") else scores
    candidates = examples.candidates(node.rows)
    most = max(scores[column] for column in candidates)
    first, *others = [column + 1 for column in candidates if scores[column] == most]
    best = q.found(r"\operatorname{argmax}_{j} G_j", first)
    split = work.ask(f"split_{k}", "a", best, kind=q.AsWords(examples.names), ties=others.copy, optional=k > 1)
    if others:
        work.note("tie", tied=[examples.names[place - 1] for place in others])
    return split


def _ask_size(work: q.Working, root: TreeNode, family: Family, asks: str) -> None:
    leaves = list(root.leaves())
    count, filled, depth = len(leaves), sum(bool(leaf.rows) for leaf in leaves), max(len(leaf.path) for leaf in leaves)
    slips = {"stopped-early": len(root.children) or None, "empty-branch-omitted": filled if filled < count else None}

    def tied(measure: int) -> Callable[[], set[int]]:
        return lambda: {size[measure] for size in family.sizes(root.rows)} - {(count, depth)[measure]}

    work.ask("leaves", "L", q.found("", count), domain=q.COUNT, mistakes=slips, ties=tied(0))
    if asks == "all":  # on a sheet, the number of splits all but gives the depth away
        depths = q.Domain(0, len(family.examples.names) + 1, whole=True)
        work.ask("depth", "d", q.found("", depth), domain=depths, mistakes={"nodes-counted": depth + 1}, ties=tied(1))


def _ask_class(work: q.Working, root: TreeNode, family: Family, query: list[str]) -> None:
    node, examples = root, family.examples
    while node.children:
        if (value := query[node.column]) not in node.children:
            raise q.UnsolvableError("query", attribute=q.text(examples.names[node.column]), value=q.text(value))
        node = node.children[value]
    label, kind = node.majorities[0], q.AsWords(examples.classes)
    work.ask("class", r"\hat{y}", q.found("", label), kind=kind, ties=lambda: family.classes(query) - {label})
    work.note("route", leaf=node, examples=examples)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"width": exam.integer(2, 3), "asks": "main", "setting": sheet.choice(word_tables.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if own := word_tables.completed(dice, fixed):
        return own
    count, inner = _SIZES[level]
    widths = dice.shuffled([3, 3, 2, 2] if level == "hard" else [3, fixed["width"], 2])
    *rows, query = dice.sample(list(product(*map(range, widths))), count + 1)
    sides, groups = dict.fromkeys(rows, 0), [rows]
    for _ in range(inner):  # the classes come from a tree of the right size, though ID3 may find another
        group = groups.pop(groups.index(max(groups, key=len)))
        column = dice.choice([at for at in range(len(widths)) if len({row[at] for row in group}) > 1])
        for side, value in enumerate(dice.shuffled(range(widths[column]))):
            groups.append([row for row in group if row[column] == value])
            sides |= dict.fromkeys(groups[-1], side % 2)
    attributes, classes = word_tables.draw_attributes(dice, fixed["setting"], widths)
    classes = dice.shuffled(classes)
    given = word_tables.as_given(attributes, rows, [classes[sides[row]] for row in rows])
    words = [each.values[at] for each, at in zip(attributes, query, strict=True)]
    return given | {"query": words} if _grows_clearly(Examples(**given), inner, words) else None


def _grows_clearly(examples: Examples, inner: int, query: list[str]) -> bool:
    """No close calls, a query that passes two tests, and a node for every part whichever root is chosen."""

    def size_from(root: int) -> int:
        nodes = grow(examples, lambda node: examples.best_columns(node.rows)[0] if node.path else root)
        return max(node.number for node in nodes)

    nodes = grow(examples, lambda node: examples.best_columns(node.rows)[0])
    if max(node.number for node in nodes) != inner or any(leaf.majorities[1:] for leaf in nodes[0].leaves()):
        return False
    if not any(node.children for node in nodes if node.path == {nodes[0].column: query[nodes[0].column]}):
        return False
    has_close_call = any(examples.best_columns(node.rows, _CLOSE)[1:] for node in nodes)
    return not has_close_call and min(map(size_from, examples.candidates(examples.rows))) == inner


def plots(values: q.Values) -> list[q.Tree]:
    examples = Examples.of(values)
    root = grow(examples, lambda node: values[f"split_{node.number}"] - 1)[0]
    return [q.Tree("tree", pictured(examples, root))] if values["leaves"] <= _MOST_LEAVES_DRAWN else []


TOPIC = q.Topic(
    "id3",
    inputs={
        **word_tables.INPUTS,
        "query": q.Words("q_j"),
        "asks": q.OneOf("all", "main"),
        "setting": word_tables.SETTING,
    },
    needs=["table labels"],
    solve=solve,
    options=options,
    draw=draw,
    plots=plots,
    results="split_* leaves class",
    minutes=20,
)
