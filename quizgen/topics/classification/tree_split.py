"""The best attribute for one split, by information gain, gain ratio, Gini impurity or misclassification error."""

import quizgen.authoring as q
from quizgen.topics.classification import impurity, word_tables
from quizgen.topics.classification.decision_trees import Examples

_SHAPES = {"easy": (10, [2, 2]), "normal": (10, [3, 2, 2]), "hard": (14, [3, 3, 2, 2])}  # rows, and values by attribute
_MOST_BRANCHES_DRAWN = 12


def solve(work: q.Working, table: q.Var, labels: q.Var, names: q.Var | None, criterion: str, setting: str) -> None:
    examples = Examples.checked(table, labels, names)
    is_entropy = criterion in ("gain", "ratio")
    symbol = "H" if is_entropy else "I"
    counts = work.show(
        "counts", "n_k", q.labelled(q.found("", examples.counts(examples.rows), "k"), k=examples.classes)
    )
    whole = impurity.impurity_of(counts / q.count(labels), criterion)
    slips = {"natural-log": whole * q.ln(2)} if is_entropy else {"purity": 1 - whole}
    before = work.ask("impurity", symbol, whole, domain=q.NON_NEGATIVE, mistakes=slips)

    splits = [impurity.split_on(examples, examples.rows, at, criterion) for at in range(len(examples.names))]
    work.note("branches", splits=impurity.described(splits), symbol=symbol)
    weighted = impurity.remainders(splits, symbol)
    wrong = {"unweighted": impurity.unweighted(splits)} | ({"natural-log": weighted * q.ln(2)} if is_entropy else {})
    after = work.ask("remainder", "R_j", weighted, domain=q.NON_NEGATIVE, mistakes=wrong)
    gain = work.ask("gain", "G_j", before - after, mistakes={"reversed": after - before})

    if criterion == "ratio":
        best, also = q.place_of_largest(_ask_ratio(work, splits, gain, before), "j"), []
    else:
        best, also = q.place_of_largest(gain, "j"), [q.place_of_smallest(after, "j")]
    worst = {"largest-remainder": q.place_of_largest(after, "j")}
    work.ask("best", "a", best, kind=q.AsWords(examples.names), also=also, mistakes=worst)


def _ask_ratio(work: q.Working, splits: list[impurity.Split], gain: q.Var, entropy: q.Var) -> q.Var:
    spreads = [impurity.impurity_of(q.renamed(split.weights, "l", "k")) for split in splits]
    formula = r"-\sum_{v} \frac{n_v}{n} \log_{2}\left(\frac{n_v}{n}\right)"
    spread = work.ask("split_info", "S_j", impurity.by_attribute(splits, spreads, formula), domain=q.NON_NEGATIVE)
    quotient = q.where(spread, q.ratio(gain, spread), 0, r"\frac{G_j}{S_j}")
    return work.ask("ratio", "r_j", quotient, mistakes={"over-class-entropy": gain / entropy})


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    criteria = {
        "easy": ["gain", "gini", "error"],
        "normal": ["gain", "gain", "gini", "ratio"],
        "hard": ["ratio", "gini"],
    }
    return {"criterion": exam.choice(criteria[level]), "setting": sheet.choice(word_tables.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if own := word_tables.completed(dice, fixed):
        return own
    count, widths = _SHAPES[level]
    sizes = dice.shuffled([fewer := dice.integer(count // 4 + 1, count // 2 - 1), count - fewer])
    widths, must_be_neat = dice.shuffled(widths), level != "hard" and fixed["criterion"] == "gini"
    columns = [_draw_column(dice, sizes, width, must_be_neat) for width in widths]
    attributes, classes = word_tables.draw_attributes(dice, fixed["setting"], widths)
    labels = [classes[0]] * sizes[0] + [classes[1]] * sizes[1]
    order = dice.shuffled(range(count))
    rows = [[column[at] for column in columns] for at in order]
    return word_tables.as_given(attributes, rows, [labels[at] for at in order])


def _draw_column(dice: q.Dice, sizes: list[int], width: int, must_be_neat: bool) -> list[int]:
    """Values for the rows of one class and then the other, in branches of unequal sizes that say something."""
    count = sum(sizes)
    while True:
        first, second = (dice.integers(0, width - 1, size) for size in sizes)
        branches = [(first.count(value), second.count(value)) for value in range(width)]
        totals = [a + b for a, b in branches]
        if min(totals) < 2 or len(set(totals)) == 1:
            continue
        gini = sum(q.Fraction(2 * a * b, (a + b) * count) for a, b in branches)
        gain = q.Fraction(2 * sizes[0] * sizes[1], count**2) - gini
        if gini and gain >= 0.01 and (not must_be_neat or (q.is_neat(gini) and q.is_neat(gain))):
            return first + second


def is_telling(values: q.Values) -> bool:
    *others, best = sorted(map(float, values.get("ratio", values["gain"])))
    return not others or best - others[-1] > 0.025


def plots(values: q.Values) -> list[q.Tree]:
    examples, column = Examples.of(values), values["best"] - 1
    branches = []
    for value, rows in examples.branches(examples.rows, column).items():
        counts = zip(examples.classes, examples.counts(rows), strict=True)
        branches.append((q.text(value), q.Node(q.text(", ".join(f"{label}: {n}" for label, n in counts if n)))))
    is_small = len(branches) * len(examples.classes) <= 2 * _MOST_BRANCHES_DRAWN
    return [q.Tree("split", q.Node(q.text(examples.names[column]), branches))] if is_small else []


TOPIC = q.Topic(
    "tree-split",
    inputs={
        **word_tables.INPUTS,
        "criterion": q.OneOf("gain", "ratio", "gini", "error"),
        "setting": word_tables.SETTING,
    },
    needs=["table labels"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="gain ratio best",
    minutes=12,
)
