"""The shape of each layer's output, and the number of parameters."""

import json
from contextlib import suppress
from typing import Any

import quizgen.authoring as q
from quizgen.topics.networks import windows

Layer = dict[str, Any]
_MOST_LAYERS, _LARGEST = 50, 10**6
_SMALL = 32  # a side that might not last without padding
_FIELDS = {  # required, then optional
    "conv": ({"size", "filters"}, {"stride", "padding"}),
    "pool": ({"size"}, {"stride"}),
    "dense": ({"units"}, set[str]()),
}
_SETTINGS = ("signs", "birds", "crops")
_TYPES = {"easy": "conv dense", "normal": "conv pool conv dense", "hard": "conv pool conv pool dense dense"}
_PARAMETERS = q.Domain(0, whole=True)


def solve(work: q.Working, shape: q.Var, layers: Any, asks: str, setting: str) -> None:
    if shape.size("j") not in (1, 3) or not isinstance(layers, list) or not 0 < len(layers) <= _MOST_LAYERS:
        raise q.UnsolvableError("layers" if shape.size("j") in (1, 3) else "shape", most=_MOST_LAYERS)
    work.note("symbols")
    counts = []
    for n, layer in enumerate(layers, start=1):
        if not _is_layer(layer):
            raise q.UnsolvableError("layer", n=n, most=_LARGEST)
        after = _ask_shape(work, n, layer, shape, asks)
        counts.append(_ask_parameters(work, n, layer, shape, asks))
        shape = after
    work.ask("total", "P", q.total(q.stack("i", counts, "P^{(i)}")), domain=_PARAMETERS)


def _ask_shape(work: q.Working, n: int, layer: Layer, before: q.Var, asks: str) -> q.Var:
    name, symbol = f"shape_{n}", f"d^{{({n})}}_j"
    if layer["type"] == "dense":
        units = q.found("", [layer["units"]], "j")
        return work.ask(name, symbol, units, domain=windows.SIZE) if asks == "all" else work.show(name, symbol, units)
    if before.size("j") == 1:
        raise q.UnsolvableError("flat", n=n)
    is_conv, sides = layer["type"] == "conv", q.pick(before, "j", [0, 1])
    usual_stride: int = 1 if is_conv else layer["size"]
    stride: int = layer.get("stride", usual_stride)
    window = q.Var("f", layer["size"]), stride, layer.get("padding", 0)
    channels = q.Var("K", layer["filters"]) if is_conv else q.pick(before, "j", 2)

    def with_channels(sides: q.Expr) -> q.Expr:
        side = rf"\left\lfloor \frac{{d^{{({n - 1})}}_j + 2p - f}}{{s}} \right\rfloor + 1"
        return q.stack("j", [q.pick(sides, "j", 0), q.pick(sides, "j", 1), channels], rf"{side}\quad (j \le 2)")

    def slips() -> dict[str, q.Expr]:
        return {slip: with_channels(wrong) for slip, wrong in windows.slips(sides, *window).items()}

    after = with_channels(windows.places(sides, *window))
    if work.pin(f"is_empty_{n}", lambda: min(after.value) < 1):
        raise q.UnsolvableError("window", n=n)
    return work.ask(name, symbol, after, domain=windows.SIZE, mistakes=slips)


def _ask_parameters(work: q.Working, n: int, layer: Layer, before: q.Var, asks: str) -> q.Var:
    name, symbol = f"params_{n}", f"P^{{({n})}}"
    if layer["type"] == "pool":
        return work.ask(name, symbol, 0, domain=_PARAMETERS) if asks == "all" else work.show(name, symbol, 0)
    if layer["type"] == "dense":
        units, weights = q.Var("u", layer["units"]), q.product(before, "j")
        slips = {}
    else:
        units, area = q.Var("K", layer["filters"]), q.Var("f", layer["size"]) ** 2
        weights, outputs = area * q.pick(before, "j", 2), q.product(work.parts[f"shape_{n}"].var, "j")
        slips = {"channels-forgotten": (area + 1) * units, "not-shared": (weights + 1) * outputs}
    slips["no-biases"] = weights * units
    return work.ask(name, symbol, (1 + weights) * units, domain=_PARAMETERS, mistakes=lambda: slips)


def _is_layer(layer: Any) -> bool:
    if not isinstance(layer, dict) or str(layer.get("type")) not in _FIELDS:
        return False
    (required, optional), names = _FIELDS[layer["type"]], set(layer) - {"type"}
    return required <= names <= required | optional and all(
        type(layer[name]) is int and (name != "padding") <= layer[name] <= _LARGEST for name in names
    )


def read_layers(raw: Any) -> Any:
    """A list, its JSON, or ``conv size=5 filters=6; pool size=2``. Solving explains whatever is amiss."""
    with suppress(ValueError, RecursionError):
        if isinstance(raw, str) and raw.lstrip().startswith("["):
            return json.loads(raw)
        if isinstance(raw, str):
            text = raw.lower().replace(",", " ").replace(";", "\n")
            lines = [line.split() for line in text.splitlines() if line.strip()]
            fields = [(kind, dict(word.split("=") for word in words)) for kind, *words in lines]
            return [{"type": kind} | {name: int(size) for name, size in sizes.items()} for kind, sizes in fields]
    return list(raw) if isinstance(raw, tuple) else raw


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    return {"asks": "main", "setting": sheet.choice(_SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given:
    layers: list[Layer] = []
    is_flat = len(fixed.get("shape", [])) == 1
    for n, kind in enumerate(["dense", "dense"] if is_flat else _TYPES[level].split(), start=1):
        if kind == "conv":
            size = dice.choice([3, 5])
            is_padded = (level != "easy" and n == 1) or min(fixed.get("shape", [99])[:2]) < _SMALL
            stride, padding = 1 + (level == "hard" and n == 1), size // 2 * is_padded
            sizes = {"size": size, "filters": 2 * n * dice.integer(2, 5), "stride": stride, "padding": padding}
        elif kind == "pool":
            sizes = {"size": 2, "stride": 2}
        else:
            sizes = {"units": 10 * dice.integer(2, 10) if n == 5 else dice.integer(3, 10)}
        layers.append({"type": kind, **sizes})
    side = {"easy": dice.integer(8, 24), "normal": 2 * dice.integer(8, 16), "hard": dice.integer(48, 99)}[level]
    if "layers" in fixed:
        side *= dice.choice([1, 2, 4, 8, 16])  # a teacher's layers may need more room
    return {"shape": [side, side + 16 * (level == "hard"), 3], "layers": layers}


TOPIC = q.Topic(
    "network-size",
    inputs={
        "shape": q.Numbers("d^{(0)}_j", domain=q.Domain(1, _LARGEST, whole=True)),
        "layers": q.Record(read_layers),
        "asks": q.OneOf("all", "main"),
        "setting": q.OneOf("none", *_SETTINGS),
    },
    needs=["shape layers"],
    solve=solve,
    options=options,
    draw=draw,
    results="total",
    minutes=7,
)
