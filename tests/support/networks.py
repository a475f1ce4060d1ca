"""A two-layer network in NumPy, and the example that tests of networks share."""

import numpy as np
from scipy.special import expit, softmax

ACTIVATIONS = {
    "relu": lambda z: np.maximum(z, 0),
    "sigmoid": expit,
    "tanh": np.tanh,
    "linear": lambda z: z,
    "softmax": softmax,
}
# Mazur, A Step by Step Backpropagation Example.
MAZUR = {
    "x": [0.05, 0.1],
    "W": [[0.15, 0.2], [0.25, 0.3]],
    "V": [[0.4, 0.45], [0.5, 0.55]],
    "b": 0.35,
    "c": 0.6,
    "hidden": "sigmoid",
    "output": "sigmoid",
}


def random_network(inputs, units, outputs):
    shapes = {"x": inputs, "W": (units, inputs), "V": (outputs, units), "b": units, "c": outputs}
    random = np.random.default_rng(3)
    return {name: random.normal(0, 0.7, shape).round(3) for name, shape in shapes.items()}
