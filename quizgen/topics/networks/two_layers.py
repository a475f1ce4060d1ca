"""The network with one hidden layer that the forward pass and backpropagation share."""

from collections.abc import Callable, Sequence

import quizgen.authoring as q
from quizgen.topics.sizes import length_of

Rows = Sequence[Sequence[q.Number]]
SETTINGS = ("loans", "fruit", "machines")
INPUTS: dict[str, q.Numbers | q.OneOf] = {
    "x": q.Numbers("x_j"),
    "W": q.Numbers("W_{kj}"),
    "V": q.Numbers("V_{lk}"),
    "b": q.Numbers("b_k", default=0),
    "c": q.Numbers("c_l", default=0),
    "hidden": q.OneOf("relu", "sigmoid", "tanh", "linear"),
    "output": q.OneOf("linear", "sigmoid", "softmax"),
    "setting": q.OneOf("none", *SETTINGS),
}
_MOST_DRAWN = 4  # units in a layer


def _tanh(z: q.Number) -> q.Number:
    return 1 - q.divide(2, q.exp(2 * z).value + 1)


ACTIVATIONS: dict[str, Callable[[q.Expr], q.Expr]] = {
    "linear": lambda z: z,
    "relu": q.function(r"\max\left(0, #1\right)", lambda z: max(0, z)),
    "sigmoid": lambda z: 1 / (1 + q.exp(-z)),
    "tanh": q.function(r"\tanh\left(#1\right)", _tanh),
    "softmax": lambda o: q.exp(o) / q.total(q.exp(o), "l"),
}


def weighted_sum(weights: q.Expr, inputs: q.Expr, bias: q.Var | None = None) -> q.Expr:
    total = q.total(weights * inputs, inputs.axes)
    return total + bias if bias and any(bias.value) else total


def sum_slips(weights: q.Var, inputs: q.Var, bias: q.Var) -> dict[str, q.Expr]:
    slips = {"bias-dropped": weighted_sum(weights, inputs)} if any(bias.value) else {}
    if weights.shape[0] == weights.shape[1] > 1:
        transposed = q.found("", weights.array.T.tolist(), weights.axes)
        slips["transposed"] = weighted_sum(transposed, inputs, bias)
    return slips


def draw_network(dice: q.Dice, fixed: q.Given, sizes: tuple[int, int, int], unit: q.Fraction) -> q.Given | None:
    """Weights are multiples of ``unit``. No unit is saturated, and among ReLUs exactly one is off."""
    inputs = length_of(fixed, "x") or len(fixed.get("W", [[]])[0]) or sizes[0]
    units = length_of(fixed, "W", "b") or len(fixed.get("V", [[]])[0]) or sizes[1]
    outputs = length_of(fixed, "V", "c", "y") or sizes[2]

    def weights(count: int) -> list[q.Number]:
        return [q.divide(dice.nonzero(3) * unit.numerator, unit.denominator) for _ in range(count)]

    x, W, b = [dice.nonzero(2) for _ in range(inputs)], [weights(inputs) for _ in range(units)], weights(units)
    z = [sum(weight * entry for weight, entry in zip(row, x, strict=True)) + b[k] for k, row in enumerate(W)]
    is_relu = fixed["hidden"] == "relu"
    is_good = sum(entry < 0 for entry in z) == 1 and max(z) <= 4 if is_relu else max(map(abs, z)) <= 2
    if sizes[:2] == (inputs, units) and not (is_good and all(z) and len(set(z)) == units):
        return None
    return {"x": x, "W": W, "b": b, "V": [weights(units) for _ in range(outputs)], "c": weights(outputs)}


def picture(name: str, W: Rows, V: Rows, outputs: Rows = (), *, on_sheet: bool = False) -> list[q.Network]:
    """The network with its weights, if it is small enough to read. Units show their outputs, or else their names."""
    sizes = {"x": len(W[0]), "h": len(W), r"\hat{y}": len(V)}
    if max(sizes.values()) > _MOST_DRAWN:
        return []
    links = [
        q.Link(layer, source, target, q.written(weight))
        for layer, table in enumerate((W, V))
        for target, row in enumerate(table)
        for source, weight in enumerate(row)
    ]
    if outputs:
        return [q.Network(name, [list(map(q.written, layer)) for layer in outputs], links, list(sizes))]
    layers = [[f"{symbol}_{at + 1}" for at in range(size)] for symbol, size in sizes.items()]
    return [q.Network(name, layers, links, on_sheet=on_sheet)]
