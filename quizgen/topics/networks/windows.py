"""How many places a sliding window has, which convolution and the size of a network share."""

from math import floor

import quizgen.authoring as q

SIZE = q.Domain(1, whole=True)
_floor = q.function(r"\left\lfloor #1 \right\rfloor", floor)


def places(side: q.Expr, size: q.Expr, stride: int, padding: int, padded_sides: int = 2) -> q.Expr:
    padded = side + padded_sides * q.Var("p", padding) if padding else side
    return _floor((padded - size) / q.Var("s", stride)) + 1


def slips(side: q.Expr, size: q.Expr, stride: int, padding: int) -> dict[str, q.Expr]:
    one_less, padded_once = places(side, size, stride, padding) - 1, places(side, size, stride, padding, 1)
    found = {"stride-ignored": places(side, size, 1, padding)} if stride > 1 else {}
    if padding and one_less.value == padded_once.value:
        return found | {"one-short": one_less}
    return found | {"plus-one-lost": one_less} | ({"padded-once": padded_once} if padding else {})
