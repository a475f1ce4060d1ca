"""The forward pass through a network with one hidden layer."""

import quizgen.authoring as q
from quizgen.topics.networks import two_layers
from quizgen.topics.networks.two_layers import ACTIVATIONS, sum_slips, weighted_sum

_DESIGNS = {  # the activations, and the size of each layer
    "easy": [("relu", "sigmoid", (2, 2, 1))],
    "normal": [("relu", "softmax", (2, 3, 2)), ("sigmoid", "sigmoid", (2, 2, 1))],
    "hard": [("tanh", "softmax", (3, 3, 2)), ("sigmoid", "softmax", (3, 2, 3))],
}


def solve(
    work: q.Working, x: q.Var, W: q.Var, V: q.Var, b: q.Var, c: q.Var, hidden: str, output: str, setting: str
) -> None:
    z = work.ask("z", "z_k", weighted_sum(W, x, b), mistakes=lambda: sum_slips(W, x, b))
    h = work.ask("h", "h_k", ACTIVATIONS[hidden](z), mistakes=lambda: _activation_slips(hidden, z))
    o = work.ask("o", "o_l", weighted_sum(V, h, c), mistakes=lambda: sum_slips(V, h, c))
    work.ask("y_hat", r"\hat{y}_l", ACTIVATIONS[output](o), mistakes=lambda: _activation_slips(output, o))


def _activation_slips(activation: str, sums: q.Var) -> dict[str, q.Expr]:
    slips: dict[str, q.Expr] = {} if activation == "linear" else {"activation-skipped": sums}
    if activation == "sigmoid":
        slips["sigmoid-sign"] = 1 / (1 + q.exp(sums))
    if activation == "softmax":
        slips["no-exp"] = sums / q.total(sums, "l")
    return slips


def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
    hidden, output, sizes = exam.choice(_DESIGNS[level])
    return {"hidden": hidden, "output": output, "sizes": sizes, "setting": sheet.choice(two_layers.SETTINGS)}


def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
    inputs, units, outputs = fixed["sizes"]
    outputs = max(outputs, 2) if fixed["output"] == "softmax" else outputs
    return two_layers.draw_network(dice, fixed, (inputs, units, outputs), q.Fraction(1, 1 if level == "easy" else 2))


def is_telling(values: q.Values) -> bool:
    o = values["o"]
    return all(o) and len(set(o)) == len(o) and (values["output"] == "linear" or max(map(abs, o)) <= 3)


def plots(values: q.Values) -> list[q.Network]:
    weights, outputs = (values["W"], values["V"]), [values[name] for name in ("x", "h", "y_hat")]
    return two_layers.picture("network", *weights, on_sheet=True) + two_layers.picture("outputs", *weights, outputs)


TOPIC = q.Topic(
    "forward-pass",
    inputs=two_layers.INPUTS,
    needs=["x W V"],
    solve=solve,
    options=options,
    draw=draw,
    is_telling=is_telling,
    plots=plots,
    results="h y_hat",
    minutes=6,
)
