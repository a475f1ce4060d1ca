"""One channel through a convolutional layer, and then pooling."""

import numpy as np

import quizgen.authoring as q
from quizgen.topics.networks import windows
from quizgen.topics.networks.two_layers import ACTIVATIONS

_SETTINGS = ("digit", "scan", "satellite")
_MOST_ROWS = 100
_DESIGNS = {  # the sides of the image and the kernel, the stride, the padding and the pool, if any
    "easy": [(4, 2, 2, 0, 0)],
    "normal": [(5, 2, 1, 0, 2), (5, 3, 2, 1, 0)],
    "hard": [(6, 3, 1, 0, 2), (7, 3, 2, 1, 2)],
}


def solve(
    work: q.Working,
    image: q.Var,
    kernel: q.Var,
    bias: q.Var,
    stride: int,
    padding: int,
    pool: int | None,
    **choices: str,
) -> None:
    if image.size("i") > _MOST_ROWS:
        raise q.UnsolvableError("image", most=_MOST_ROWS)
    kernel = q.Var("K_{ij}", kernel.value, kernel.name)  # k and l go over the feature map
    sides, sizes = q.Var("n_j", list(image.shape)), q.Var("f_j", list(kernel.shape))
    shape = windows.places(sides, sizes, stride, padding)
    if min(shape.value) < (pool or 1):
        raise q.UnsolvableError("kernel" if min(shape.value) < 1 else "pool")
    work.note("symbols")
    if choices["asks"] == "all":
        work.ask(
            "shape", "m_j", shape, domain=windows.SIZE, mistakes=lambda: windows.slips(sides, sizes, stride, padding)
        )
    else:  # the boxes for the feature map would give it away
        work.show("shape", "m_j", shape)
    activate = ACTIVATIONS["relu" if choices["activation"] == "relu" else "linear"]

    def sums(weights: q.Expr = kernel, step: int = stride, before: int = padding) -> q.Expr:
        padded = np.pad(image.array, (before, 2 * padding - before), constant_values=np.array(0, dtype=object))
        under = np.lib.stride_tricks.sliding_window_view(padded, kernel.shape)[::step, ::step]
        patches = q.found("X_{s(k-1)+i,s(l-1)+j}", under[: shape.value[0], : shape.value[1]].tolist(), "klij")
        products = q.total(q.total(patches * weights, "j"), "i")
        return products + bias if bias.value else products

    def slips() -> dict[str, q.Expr]:
        found = {"flipped": activate(sums(q.found("", np.flip(kernel.array).tolist(), "ij")))}
        if stride > 1:
            found["stride-ignored"] = activate(sums(step=1))
        if padding:
            found["padded-once"] = activate(sums(before=0))
        if bias.value:
            found["bias-dropped"] = activate(z - bias)
        return found | ({"activation-skipped": z} if choices["activation"] == "relu" else {})

    z = work.show("sums", "Z_{kl}", sums()) if choices["activation"] == "relu" else sums()
    features = work.ask("feature_map", "F_{kl}", activate(z), mistakes=slips)
    if pool:
        is_max = choices["pooling"] == "max"
        pooled = _pooled(features, pool, is_max)
        work.ask("pooled", "P_{kl}", pooled, mistakes=lambda: {"other-pooling": _pooled(features, pool, not is_max)})


def _pooled(features: q.Var, pool: int, is_max: bool) -> q.Expr:
    def window(top: int, left: int) -> q.Expr:
        rows = [q.pick(features, "k", top + down) for down in range(pool)]
        cells = q.stack("i", [q.pick(row, "l", left + across) for row in rows for across in range(pool)], "")
        return q.largest(cells) if is_max else q.mean(cells)

    tops, lefts = (range(0, side - pool + 1, pool) for side in features.shape)
    formula = (r"\max" if is_max else r"\operatorname{mean}") + r"_{(i,j) \in R_{kl}} F_{ij}"
    return q.stack("k", [q.stack("l", [window(top, left) for left in lefts], "") for top in tops], formula)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    side, size, stride, padding, pool = exam.choice(_DESIGNS[level])
    layer = {"side": side, "size": size, "stride": stride, "padding": padding, "pooling": exam.choice(["max", "mean"])}
    layer |= {"activation": "relu" if level == "hard" else "none", "asks": "main", "setting": sheet.choice(_SETTINGS)}
    return layer | {"window": pool}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    kernel = fixed.get("kernel") or dice.table(-1 if fixed["size"] > 2 else -2, 2, fixed["size"], fixed["size"])
    least = max(len(kernel), len(kernel[0])) + fixed["stride"] * (fixed.get("pool", 2) - 1) - 2 * fixed["padding"]
    side = max(fixed["side"], least)
    image = fixed.get("image") or dice.table(0, 5, side, side)
    layer = {"image": image, "kernel": kernel, "bias": 0 if level == "easy" else dice.nonzero(3)}
    has_room = min(len(image), len(image[0])) >= least
    return layer | ({"pool": fixed["window"]} if fixed["window"] and has_room else {})


def is_telling(values: q.Values) -> bool:
    entries = [entry for row in values["feature_map"] for entry in row]
    return 2 * len(set(entries)) > len(entries)


TOPIC = q.Topic(
    "convolution",
    inputs={
        "image": q.Numbers("X_{ij}"),
        "kernel": q.Numbers("K_{kl}"),
        "bias": q.Numbers("b", default=0),
        "stride": q.Whole(1, 20, default=1),
        "padding": q.Whole(0, 10, default=0),
        "activation": q.OneOf("none", "relu"),
        "pool": q.Whole(1, 20),
        "pooling": q.OneOf("max", "mean"),
        "asks": q.OneOf("all", "main"),
        "setting": q.OneOf("none", *_SETTINGS),
    },
    needs=["image kernel"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    results="feature_map pooled",
    minutes=8,
)
