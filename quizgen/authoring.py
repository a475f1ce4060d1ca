"""Everything that a topic is written with: ``import quizgen.authoring as q``. See docs/adding-a-topic.md."""

from fractions import Fraction

from quizgen.answers.direction import AsDirection
from quizgen.answers.form import Option
from quizgen.answers.groups import AsGroups
from quizgen.answers.merges import AsMerges
from quizgen.answers.numbers import COUNT, NON_NEGATIVE, PROBABILITY, SIGN, AsNumbers, Domain
from quizgen.answers.ranking import AsRanking
from quizgen.answers.sets import AsSet, AsSets, in_order
from quizgen.answers.words import AsWords
from quizgen.maths.eigen import eigenvalues, eigenvectors
from quizgen.maths.expressions import Expr, Var
from quizgen.maths.functions import (
    count,
    exp,
    function,
    is_above,
    is_at_least,
    is_equal,
    largest,
    ln,
    log2,
    log10,
    mean,
    normal_density,
    place_of_largest,
    place_of_smallest,
    product,
    ratio,
    sign,
    smallest,
    sqrt,
    total,
)
from quizgen.maths.groups import Groups
from quizgen.maths.indexing import labelled, pick, renamed, stack, tied, where
from quizgen.maths.linear import dependent_columns, solution
from quizgen.maths.numbers import Number, UndefinedError, divide, in_whole_numbers, log
from quizgen.maths.procedures import counted, distinct, found
from quizgen.maths.rounding import is_neat
from quizgen.maths.tex import text, written
from quizgen.problems.dice import Dice
from quizgen.problems.inputs import Given, Numbers, OneOf, Record, Whole, WordLists, Words
from quizgen.problems.pictures import Dots, Line, Link, Network, Node, Picture, Plot, Tree, curve, grouped_dots
from quizgen.problems.topic import Level, Topic, UnsolvableError, Values
from quizgen.problems.working import Working

__all__ = [
    "COUNT",
    "NON_NEGATIVE",
    "PROBABILITY",
    "SIGN",
    "AsDirection",
    "AsGroups",
    "AsMerges",
    "AsNumbers",
    "AsRanking",
    "AsSet",
    "AsSets",
    "AsWords",
    "Dice",
    "Domain",
    "Dots",
    "Expr",
    "Fraction",
    "Given", "Groups",
    "Level",
    "Line",
    "Link",
    "Network",
    "Node",
    "Number",
    "Numbers",
    "OneOf",
    "Option",
    "Picture",
    "Plot",
    "Record",
    "Topic",
    "Tree",
    "UndefinedError",
    "UnsolvableError",
    "Values",
    "Var",
    "Whole",
    "WordLists",
    "Words",
    "Working",
    "count",
    "counted",
    "curve",
    "dependent_columns",
    "distinct",
    "divide",
    "eigenvalues",
    "eigenvectors",
    "exp",
    "found",
    "function",
    "grouped_dots",
    "in_order",
    "in_whole_numbers",
    "is_above",
    "is_at_least",
    "is_equal",
    "is_neat",
    "labelled",
    "largest",
    "ln",
    "log",
    "log2",
    "log10",
    "mean",
    "normal_density",
    "pick",
    "place_of_largest",
    "place_of_smallest",
    "product",
    "ratio",
    "renamed",
    "sign",
    "smallest",
    "solution",
    "sqrt",
    "stack",
    "text",
    "tied",
    "total",
    "where",
    "written",
]  # fmt: skip
