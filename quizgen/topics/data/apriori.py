"""Frequent itemsets level by level, and the strength of a rule."""

from collections.abc import Sequence
from itertools import combinations, count

import quizgen.authoring as q

Itemset = frozenset[str]

_MOST_CANDIDATES = 300
_SHAPES = {"easy": ("ABCD", 2, 2), "normal": ("ABCDE", 2, 3), "hard": ("ABCDEF", 3, 3)}  # items, min_count, largest set


def solve(
    work: q.Working, transactions: list[list[str]], min_count: int, rule: list[list[str]] | None, setting: str
) -> None:
    baskets = [frozenset(basket) for basket in transactions]
    items = sorted(frozenset().union(*baskets))
    candidates = frozenset(frozenset([item]) for item in items)
    for k in count(1):
        if len(candidates) > _MOST_CANDIDATES:
            raise q.UnsolvableError("too_many", most=_MOST_CANDIDATES)
        if not (frequent := _ask_frequent(work, k, items, baskets, candidates, min_count)):
            break
        joined, pruned = _joined(frequent.value, k + 1)
        if not work.pin(f"has_candidates_{k + 1}", pruned.__len__):
            work.note("no_candidates", k=k + 1)
            break
        slips = (
            {"not-pruned": joined} if k > 1 else {"rare-items-kept": frozenset(map(frozenset, combinations(items, 2)))}
        )
        kind = q.AsSets(items, k + 1)
        candidates = work.ask(
            f"candidates_{k + 1}", f"C_{{{k + 1}}}", q.found("", pruned), kind=kind, mistakes=slips
        ).value
        if joined - pruned:
            work.note("pruned", itemsets=joined - pruned)
    if rule:
        _ask_rule(work, baskets, rule)


def _ask_frequent(
    work: q.Working, k: int, items: list[str], baskets: Sequence[Itemset], candidates: frozenset[Itemset], least: int
) -> q.Var | None:
    # The counts may come in the order in which the student listed the candidates.
    orders = q.in_order(candidates), sorted(candidates, key=sorted)
    tally = q.found("", [sum(itemset <= basket for basket in baskets) for itemset in orders[0]], "i")
    tally = q.labelled(tally, i=[" ".join(sorted(itemset)) for itemset in orders[0]])
    counts = work.ask(f"counts_{k}", r"\sigma_i", tally, kind=q.AsNumbers(q.COUNT, any_length=k > 1))

    def reaching(bar: int, order: Sequence[Itemset] = orders[0]) -> q.Expr:
        kept = frozenset(itemset for itemset, times in zip(order, counts.value, strict=False) if times >= bar)
        rule = rf"\{{X \in C_{{{k}}} : \sigma(X) \ge "
        return q.found(rule + r"\sigma_{\min}\}", kept, lines=lambda: [rf"\sigma_{{\min}} = {least}"])

    if not work.pin(f"has_frequent_{k}", reaching(least).value.__len__):
        work.note("none_frequent", k=k)
        return None
    slips, also = {"strictly-above": reaching(least + 1)}, [reaching(least, orders[1])]
    return work.ask(f"frequent_{k}", f"L_{{{k}}}", reaching(least), kind=q.AsSets(items, k), also=also, mistakes=slips)


def _joined(frequent: frozenset[Itemset], size: int) -> tuple[frozenset[Itemset], frozenset[Itemset]]:
    """The unions of sets that differ only in their last item, and those of them whose every subset is frequent."""
    rows = sorted(map(sorted, frequent))
    joined = frozenset(frozenset(a + b) for a, b in combinations(rows, 2) if a[:-1] == b[:-1] and len(a) == size - 1)
    return joined, frozenset(each for each in joined if all(each - {item} in frequent for item in each))


def _ask_rule(work: q.Working, baskets: Sequence[Itemset], rule: list[list[str]]) -> None:
    if len(rule) != 2 or set(rule[0]) & set(rule[1]):
        raise q.UnsolvableError("rule")
    n, sides = q.Var("n", len(baskets)), {"X": rule[0], "Y": rule[1], r"X \cup Y": rule[0] + rule[1]}
    left, right, both = (
        work.show(name, rf"\sigma({symbol})", sum(basket >= set(side) for basket in baskets))
        for name, (symbol, side) in zip(("left", "right", "both"), sides.items(), strict=True)
    )
    work.ask("support", r"\text{supp}", both / n, domain=q.PROBABILITY, mistakes=lambda: {"count-for-support": both})
    slips = {"rule-reversed": both / right}
    confidence = work.ask("confidence", r"\text{conf}", both / left, domain=q.PROBABILITY, mistakes=slips)
    lift, over_left = (confidence / (side / n) for side in (right, left))
    work.ask("lift", r"\text{lift}", lift, domain=q.NON_NEGATIVE, mistakes=lambda: {"over-left": over_left})


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"rows": exam.choice({"easy": [5, 6, 7], "normal": [6, 7, 8], "hard": [9, 10]}[level])}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    if baskets := fixed.get("transactions"):
        return {"min_count": dice.integer(2, max(2, len(baskets) // 2)), "setting": "none"}
    # One set that is often bought together, among baskets of chance items, and one rare item.
    (letters, least, size), rows = _SHAPES[level], fixed["rows"]
    rare, *common = dice.shuffled(letters)
    baskets = [{*common[:size], *dice.sample(common, size == 3)} for _ in range(fixed.get("min_count", least))]
    baskets += [set(dice.sample(common, dice.integer(size - 1, size))) for _ in range(rows - len(baskets))]
    dice.choice(baskets).add(rare)
    right, *left = dice.sample(common, dice.integer(2, size))
    return {
        "transactions": dice.shuffled(list(map(sorted, baskets))),
        "min_count": least,
        "rule": [sorted(left), [right]],
        "setting": dice.choice(["shop", "library", "none"]),
    }


def is_telling(values: q.Values) -> bool:
    has_right_depth = "frequent_2" in values and "candidates_4" not in values
    # If every candidate were frequent, one answer could be copied from another.
    is_copied = any(values[f"frequent_{k}"] == values[f"candidates_{k}"] for k in (2, 3) if f"frequent_{k}" in values)
    return has_right_depth and not is_copied and values["lift"] not in (0, 1)


TOPIC = q.Topic(
    "apriori",
    inputs={
        "transactions": q.WordLists(),
        "min_count": q.Whole(1, 2000),
        "rule": q.WordLists(),
        "setting": q.OneOf("none", "shop", "library"),
    },
    needs=["transactions min_count"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="frequent_* confidence lift",
    minutes=12,
)
