"""Machine-learning exam practice: problems drawn, solved exactly and marked fairly."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quizgen.api import MarkedPart, Part, Problem, Result, generate, solve, topic_names
    from quizgen.wording import QuizgenError

__all__ = ["MarkedPart", "Part", "Problem", "QuizgenError", "Result", "generate", "solve", "topic_names"]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'quizgen' has no attribute {name!r}")
    from quizgen import api

    return getattr(api, name)
