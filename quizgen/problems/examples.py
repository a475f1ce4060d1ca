"""Small data for a topic, as they would be typed."""

import re
from typing import Any

from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request, draw
from quizgen.problems.topic import Topic
from quizgen.wording import Language


def example_inputs(topic: Topic, lang: Language, *, comma: str = ", ", row_end: str = "\n") -> dict[str, str]:
    def typed(value: Any) -> str:
        if isinstance(value, dict):  # its kind, then its settings
            (_, kind), *settings = value.items()
            return " ".join([kind, *(f"{name}={setting}" for name, setting in settings)])
        if not isinstance(value, list):
            return str(value)
        return (row_end if isinstance(value[0], list | dict) else comma).join(map(typed, value))

    given = draw(Request(topic, "easy"), Dice(0, 1, lang=lang), Dice(0, 0, lang=lang)).given_json()
    return {name: typed(value) for name, value in given.items()}


def example_command(topic: Topic, lang: Language) -> str:
    """In double quotes where needed, which every shell reads alike."""
    inputs = example_inputs(topic, lang, comma=",", row_end=";")
    assignments = [
        f"{name}={text}" if re.fullmatch(r"[\w.,/+-]+", text) else f'{name}="{text}"'
        for name, text in inputs.items()
        if text != str(topic.inputs[name].default)
    ]
    return " ".join(["quizgen solve", topic.name, *assignments])
