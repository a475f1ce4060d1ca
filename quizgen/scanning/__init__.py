"""Answer sheets as pictures: where their boxes are, and what is written in them. It knows no keys or marks.

``layout`` and ``codes`` serve printing and always work. The rest needs the extra ``[scan]``; start at ``scanner``.
"""

from importlib.util import find_spec

_EXTRA = ("cv2", "onnxruntime", "pypdfium2", "rapidocr", "zxingcpp")


def missing_library() -> str | None:
    """One that the extra brings, if it is not installed."""
    return next((name for name in _EXTRA if not find_spec(name)), None)
