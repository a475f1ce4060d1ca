"""Everything that a topic is written with. See docs/adding-a-topic.md."""

from fractions import Fraction

from quizgen.maths.expressions import Expr, Var
from quizgen.maths.functions import (
    count,
    exp,
    function,
    largest,
    ln,
    log2,
    log10,
    mean,
    place_of_smallest,
    smallest,
    sqrt,
    total,
)
from quizgen.maths.indexing import pick, renamed, stack
from quizgen.maths.linear import dependent_columns, solution
from quizgen.maths.numbers import Number, UndefinedError, divide, log
from quizgen.problems.dice import Dice
from quizgen.problems.inputs import Given, Numbers, OneOf, Record, Whole
from quizgen.problems.plot import Dots, Line, Plot, curve
from quizgen.problems.topic import Level, Topic, UnsolvableError, Values
from quizgen.problems.working import COUNT, NON_NEGATIVE, PROBABILITY, Domain, Option, Working

__all__ = [
    "COUNT", "NON_NEGATIVE", "PROBABILITY", "Dice", "Domain", "Dots", "Expr", "Fraction", "Given", "Level", "Line",
    "Number", "Numbers", "OneOf", "Option", "Plot", "Record", "Topic", "UndefinedError", "UnsolvableError", "Values",
    "Var", "Whole", "Working", "count", "curve", "dependent_columns", "divide", "exp", "function", "largest", "ln",
    "log", "log2", "log10", "mean", "pick", "place_of_smallest", "renamed", "smallest", "solution", "sqrt", "stack",
    "total",
]  # fmt: skip
