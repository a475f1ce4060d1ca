"""One step of backpropagation, on one example, through a network with one hidden layer."""

import quizgen.authoring as q
from quizgen.topics.networks import two_layers
from quizgen.topics.networks.two_layers import ACTIVATIONS, sum_slips, weighted_sum

_DESIGNS = {  # the activations, and the size of each layer
    "easy": [("relu", "linear", (2, 2, 1))],
    "normal": [("relu", "sigmoid", (2, 3, 1)), ("sigmoid", "linear", (2, 2, 1))],
    "hard": [("sigmoid", "sigmoid", (2, 2, 2)), ("tanh", "softmax", (2, 2, 2))],
}
# A term with no weight is 0, even where its probability is.
_ln_if_weighted = q.function(r"\ln\left(#1\right)", lambda p, weight: q.ln(p).value if weight else 0)


def solve(
    work: q.Working, y: q.Var, alpha: q.Var, hidden: str, output: str, loss: str, asks: str, setting: str, **net: q.Var
) -> None:
    x, W, V, b, c = (net[name] for name in "xWVbc")
    if loss == "cross-entropy" and (output == "linear" or not q.PROBABILITY.holds(y.value)):
        raise q.UnsolvableError("loss")
    inner, outer = ACTIVATIONS[hidden], ACTIVATIONS[output]
    z = work.show("z", "z_k", weighted_sum(W, x, b))
    h = work.ask("h", "h_k", inner(z), mistakes=lambda: {name: inner(s) for name, s in sum_slips(W, x, b).items()})
    o = work.show("o", "o_l", weighted_sum(V, h, c))
    y_hat = work.ask("y_hat", r"\hat{y}_l", outer(o))
    cost = _cost(y_hat, y, output, loss)
    doubled = {"half-lost": 2 * cost} if loss == "squared" else {}
    work.ask("cost", "E", cost, domain=q.NON_NEGATIVE, mistakes=lambda: doubled)
    at_output, slips = _output_delta(y_hat, y, output, loss)
    delta_o = work.ask("delta_o", r"\delta^{(2)}_l", at_output, mistakes=lambda: slips)
    dV = work.ask("dV", r"\nabla V_{lk}", delta_o * h)

    def delta_slips() -> dict[str, q.Expr]:
        lost = {} if hidden == "linear" else {"derivative-lost": sent_back}
        return lost | {"new-weights": _times_slope(weighted_sum(V - alpha * dV, delta_o), h, hidden)}

    sent_back = weighted_sum(V, delta_o)
    delta_z = work.ask("delta_z", r"\delta^{(1)}_k", _times_slope(sent_back, h, hidden), mistakes=delta_slips)
    work.note("slope")
    dW = work.ask("dW", r"\nabla W_{kj}", delta_z * x)
    for name, old, gradient in (("V", V, dV), ("c", c, delta_o), ("W", W, dW), ("b", b, delta_z)):
        if asks == "all" or name in ("V", "W"):
            _ask_update(work, name, old, alpha * gradient)


def _ask_update(work: q.Working, name: str, old: q.Var, step: q.Expr) -> None:
    work.ask(f"{name}_1", f"{name}'_{{{old.axes}}}", old - step, mistakes=lambda: {"uphill": old + step})


def _cost(y_hat: q.Var, y: q.Var, output: str, loss: str) -> q.Expr:
    if loss == "squared":
        return q.total((y_hat - y) ** 2, "l") / 2
    terms = y * _ln_if_weighted(y_hat, y)
    return -q.total(terms if output == "softmax" else terms + (1 - y) * _ln_if_weighted(1 - y_hat, 1 - y), "l")


def _output_delta(y_hat: q.Var, y: q.Var, output: str, loss: str) -> tuple[q.Expr, dict[str, q.Expr]]:
    """The derivative of the cost by each output's sum, and the usual mistakes in it."""
    error = y_hat - y
    if loss == "cross-entropy":
        delta = y_hat * q.total(y, "l") - y if output == "softmax" and sum(y.value) != 1 else error
        return delta, {"sign": -delta, "derivative-twice": _times_slope(error, y_hat, "sigmoid")}
    delta = _times_slope(error, y_hat, output)
    return delta, {"sign": -delta, "factor-2": 2 * delta} | ({} if output == "linear" else {"derivative-lost": error})


def _times_slope(error: q.Expr, out: q.Expr, activation: str) -> q.Expr:
    """An activation's derivative is written in terms of its output."""
    if activation == "linear":
        return error
    if activation == "softmax":
        return out * (error - q.total(error * out, "l"))
    if activation == "sigmoid":
        return error * out * (1 - out)
    return error * (q.is_above(out, 0) if activation == "relu" else 1 - out**2)


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    hidden, output, sizes = exam.choice(_DESIGNS[level])
    design = {"hidden": hidden, "output": output, "sizes": sizes, "asks": "all" if level == "hard" else "main"}
    return design | {"setting": sheet.choice(two_layers.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    output, (inputs, units, outputs) = fixed["output"], fixed["sizes"]
    if output == "linear" and fixed.get("loss") == "cross-entropy":
        output = "sigmoid"
    if not q.PROBABILITY.holds(fixed.get("y", [])):
        output = "linear"
    sizes = (inputs, units, max(outputs, 2) if output == "softmax" else outputs)
    if not (net := two_layers.draw_network(dice, fixed, sizes, q.Fraction(1, 1 if level == "easy" else 2))):
        return None
    # Targets on the far side of a rough guess at the outputs keep the gradients from being tiny.
    guesses = [sum(row) / 2 + bias for row, bias in zip(net["V"], net["c"], strict=True)]
    if output == "linear":
        y, alpha = dice.integers(-3, 5, len(guesses)), q.Fraction(dice.choice([1, 2]), 10)
    elif output == "sigmoid":
        y, alpha = [int(guess < 0) for guess in guesses], q.Fraction(1, 1 if level == "hard" else 2)
    else:
        y, alpha = [int(at == guesses.index(min(guesses))) for at in range(len(guesses))], q.Fraction(1, 2)
    is_squared = output == "linear" or output == fixed["hidden"]
    return net | {"y": y, "alpha": alpha, "output": output, "loss": "squared" if is_squared else "cross-entropy"}


def is_telling(values: q.Values) -> bool:
    if values["delta_z"].count(0) > (values["hidden"] == "relu"):
        return False
    return all(values["o"]) and all(0 < abs(delta) <= 6 and abs(delta) != 1 for delta in values["delta_o"])


def plots(values: q.Values) -> list[q.Network]:
    before = two_layers.picture("network", values["W"], values["V"], on_sheet=True)
    return before + two_layers.picture("updated", values["W_1"], values["V_1"])


TOPIC = q.Topic(
    "backprop",
    inputs={
        **two_layers.INPUTS,
        "y": q.Numbers("y_l"),
        "alpha": q.Numbers(r"\alpha", domain=q.Domain(0, nonzero=True)),
        "loss": q.OneOf("squared", "cross-entropy"),
        "asks": q.OneOf("all", "main"),
    },
    needs=["x W V y alpha"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="cost V_1 c_1 W_1 b_1",
    minutes=15,
)
