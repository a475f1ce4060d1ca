"""Works out printed TeX with mpmath, sharing no code with quizgen, to see whether its equalities are true."""

import re
from itertools import pairwise

import mpmath
import numpy as np

mpmath.mp.dps = 50

_NAMES = {
    "N": mpmath.mpf,
    "E": mpmath.e,
    "frac": lambda top: lambda bottom: top / bottom,
    "sqrt": mpmath.sqrt,
    "ln": mpmath.ln,
    "logtwo": lambda x: mpmath.log(x, 2),
    "abs": abs,
    "min": min,
    "max": max,
    "sign": mpmath.sign,
    "argmin": lambda *values: values.index(min(values)) + 1,
    "argmax": lambda *values: values.index(max(values)) + 1,
    "tanh": mpmath.tanh,
    "soft": lambda value, by: mpmath.sign(value) * max(abs(value) - by, 0),
}
_REWRITES = [
    (r"\\left\|", " abs("),
    (r"\\right\|", ")"),
    (r"\\left|\\right|\\,", " "),
    (r"\\log_\{2\}", " logtwo"),
    (r"\\operatorname\{(\w+)\}", r" \1"),
    (r"\\begin\{bmatrix\}", "(("),
    (r"\\end\{bmatrix\}", ",),)"),
    (r"\\\\", ",),("),
    (r"&", ","),
    (r"\\times|\\cdot(?!s)", "*"),
    (r"\\(frac|sqrt|ln|min|max|tanh)", r" \1"),
    (r"\be\^", "E^"),
    (r"\^", "**"),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"\d+(\.\d+)?", r"N('\g<0>')"),
    (r"\) +(?=[(A-Za-z])", ")*"),
]


def value_of(tex):
    """The numbers that some TeX comes to, or None if it has symbols or is shortened."""
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    if re.search(r"[\\_<>:|]|'(?<!\(')(?!\))", tex) or not set(re.findall(r"[A-Za-z]+", tex)) <= set(_NAMES):
        return None
    return np.array(eval(tex, {"__builtins__": {}}, _NAMES), dtype=object).ravel() if "N(" in tex else None


def claims(line):
    """Each pair of neighbouring sides that are both numbers: (left, relation, right)."""
    for equation in line.split(r",\quad "):
        pieces = _split_outside_braces(equation)
        for (left, _), (right, relation) in pairwise(pieces):
            values = value_of(left), value_of(right)
            if values[0] is not None and values[1] is not None:
                yield values[0], relation, values[1]


def is_true(left, relation, right):
    """= must hold to 30 digits, and ≈ as well as numbers rounded to four places allow."""
    gaps = [abs(a - b) / max(1, abs(b)) for a, b in zip(left, right, strict=True)]
    return max(gaps) < (1e-30 if relation == "=" else 5e-3)


def _split_outside_braces(equation):
    pieces, start, relation = [], 0, None
    for match in re.finditer(r" (=|\\approx) ", equation):
        if equation.count("{", 0, match.start()) == equation.count("}", 0, match.start()):
            pieces.append((equation[start : match.start()], relation))
            start, relation = match.end(), match[1]
    return [*pieces, (equation[start:], relation)]
