"""How much data to draw, so that it fits whatever a teacher has fixed."""

import quizgen.authoring as q


def length_of(fixed: q.Given, *names: str) -> int:
    """Of the first of these inputs that is fixed as a list; 0 if none is."""
    return next((len(fixed[name]) for name in names if isinstance(fixed.get(name), list)), 0)


def size_of(fixed: q.Given, rows: int, features: int = 2) -> tuple[int, int]:
    """The rows and features to draw: these, unless the teacher's own data decide."""
    if "X" in fixed:
        return len(fixed["X"]), len(fixed["X"][0])
    return length_of(fixed, "x", "y", "labels", "scores") or rows, length_of(fixed, "query", "names", "w") or features
