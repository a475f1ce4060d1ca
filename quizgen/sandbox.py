"""The Jinja environment for users' templates, which may have come with an exam file from anyone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from numbers import Integral, Number, Rational
from pathlib import PurePath
from typing import Any

from jinja2 import TemplateError, TemplateRuntimeError
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import MAX_RANGE, SandboxedEnvironment
from jinja2.utils import Cycler, Namespace

_PLAIN = (str, Number, list, tuple, dict, set, frozenset, range)
_JINJAS_OWN = (LoopContext, Namespace, Cycler, TemplateModule)
_PARTS_OF_A_PATH = ("name", "stem", "suffix")


class Sandbox(SandboxedEnvironment):
    """A template may use plain values freely, and read the data of quizgen's objects without calling their methods.

    Anything else, such as a NumPy array, can only be printed, indexed and passed on.
    """

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.globals["namespace"] = _PublicNamespace

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """Powers and repeats are held to Jinja's own limit on a range, since a few signs can ask for gigabytes."""
        if _size_of_result(operator, left, right) > MAX_RANGE:
            raise TemplateRuntimeError(f"the result of {operator} is too large")
        return super().call_binop(context, operator, left, right)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if attr.startswith("_") or isinstance(obj, type):
            return False
        if isinstance(obj, _PLAIN + _JINJAS_OWN):
            return True
        if isinstance(obj, PurePath):
            return attr in _PARTS_OF_A_PATH
        is_ours = type(obj).__module__.startswith("quizgen.") or is_dataclass(obj)
        return is_ours and (not callable(value) or getattr(value, "is_for_templates", False))


def _size_of_result(operator: str, left: Any, right: Any) -> float:
    """In bits for an exact number, and in items for a text or list."""
    if operator == "**":
        return max(_size(left) - 1, 0) * abs(int(right.numerator)) if isinstance(right, Rational) else 0
    for repeated, times in ((left, right), (right, left)):
        if isinstance(repeated, str | list | tuple) and isinstance(times, Integral):
            return len(repeated) * int(times)
    return _size(left) + _size(right)


def _size(number: Any) -> int:
    if not isinstance(number, Rational):
        return 0
    return max(int(number.numerator).bit_length(), int(number.denominator).bit_length())


class _PublicNamespace(Namespace):
    """NumPy would read any memory that an attribute named ``__array_interface__`` pointed it to."""

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__") and name != "__class__":
            raise AttributeError(name)
        return super().__getattribute__(name)


@contextmanager
def as_template_errors() -> Iterator[None]:
    """A user's template can fail in any way that Python can, and each is the template's fault."""
    try:
        yield
    except TemplateError:
        raise
    except Exception as error:
        raise TemplateRuntimeError(str(error) or type(error).__name__) from error
