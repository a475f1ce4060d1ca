"""Derivation drills. A problem shows a derivation as far as one line, which the student supplies as a formula."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import quizgen.authoring as q
from quizgen.answers.formula import AsFormula, read_symbols
from quizgen.topics.concepts.entries import (
    LONGEST_NAME,
    LONGEST_OPTION,
    LONGEST_QUESTION,
    read_table,
    read_text,
    read_texts,
)
from quizgen.topics.courses import drill_tables
from quizgen.topics.library import Library
from quizgen.wording import QuizgenError, about, check_known

Drill = dict[str, Any]
"""A file of ``derivations/``, with its name as ``id``. In a problem, its last line is the missing one."""

_MOST_ENTRIES = 30


def solve(work: q.Working, drill: Drill, name: str = "") -> None:
    line = drill["line"][-1]
    if "formula" not in line:
        raise QuizgenError("input.required", name="formula")
    slips = {f"slip_{number}": slip["formula"] for number, slip in enumerate(line["mistakes"], start=1)}
    work.derive("line", line["left"], line["formula"], _symbols_for(line, drill["symbols"]), mistakes=slips)


def _symbols_for(line: dict[str, Any], symbols: dict[str, str]) -> dict[str, str]:
    """Those that the line uses or speaks of. An answer in any other may be true, so it is not called wrong."""
    formulas = [AsFormula(symbols).parsed(each["formula"]) for each in (line, *line["mistakes"])]
    used = {name for formula in formulas for name in formula.symbols}
    return {name: tex for name, tex in symbols.items() if name in used or f"${tex}$" in line["why"]["en"]} or symbols


def read_drill(raw: Any) -> Drill:
    table = read_table(raw, ["id", "title", "topic", "setting", "symbols", "line"], required="line")
    with about("symbols"):
        symbols = read_symbols(table.get("symbols"))
    with about("line"):
        lines = [_line(line, AsFormula(symbols)) for line in _tables(table["line"], fewest=1)]
    return {
        **{key: read_text(table.get(key, ""), LONGEST_NAME) for key in ("id", "topic")},
        "title": _required_texts(table, "title", LONGEST_NAME),
        "setting": _required_texts(table, "setting", LONGEST_QUESTION),
        "symbols": symbols,
        "line": lines,
    }


def _line(raw: Any, kind: AsFormula) -> dict[str, Any]:
    """A line with a ``formula`` can be asked for. One with only TeX on its ``right`` is only ever shown."""
    table = read_table(raw, ["why", "left", "right", "formula", "mistakes"], required="left")
    line: dict[str, Any] = {"why": _required_texts(table, "why"), "left": read_text(table["left"], LONGEST_OPTION)}
    if "formula" in table:
        line["formula"] = read_text(table["formula"], LONGEST_OPTION)
        line["right"] = kind.spellings(line["formula"], 0)[0].text
        line["mistakes"] = [_slip(slip) for slip in _tables(table.get("mistakes", []))]
    else:
        line["right"] = read_text(table.get("right"), LONGEST_OPTION)
    read_texts({"right": f"${line['left']} = {line['right']}$"}, "right", LONGEST_QUESTION)  # it must print
    return line


def _slip(raw: Any) -> dict[str, Any]:
    table = read_table(raw, ["formula", "why"], required="formula")
    return {"formula": read_text(table["formula"], LONGEST_OPTION), "why": _required_texts(table, "why")}


def _required_texts(table: dict[str, Any], key: str, longest: int = LONGEST_OPTION) -> dict[str, str]:
    if not (texts := read_texts(table, key, longest)):
        raise QuizgenError("input.required", name=key)
    return texts


def _tables(raw: Any, fewest: int = 0) -> list[Any]:
    if not isinstance(raw, list) or not fewest <= len(raw) <= _MOST_ENTRIES:
        raise QuizgenError("input.wrong_type", kind="tables")
    return raw


@cache
def drills(folders: tuple[Path, ...]) -> dict[str, Drill]:
    found = {}
    for name, table in drill_tables(folders).items():
        with about(f"derivations/{name}.toml"):
            found[name] = read_drill(table | {"id": name})
    return found


def of_topics(topics: Collection[str] = ()) -> q.Topic:
    """The topic, with the drills on these topics, or on those of the default course. Any can be asked for by name."""

    def draw(dice: q.Dice, level: q.Level, fixed: q.Given) -> q.Given | None:
        pool = drills(dice.lang.folders)
        if "name" in fixed:
            check_known("value", [fixed["name"]], pool)
        chosen = [fixed["name"]] if "name" in fixed else fixed["names"]
        if not chosen or not (missing := _places(drill := pool[dice.choice(chosen)], level)):
            return None
        return {"drill": drill | {"line": drill["line"][: dice.choice(missing) + 1]}}

    def options(sheet: q.Dice, exam: q.Dice, level: q.Level) -> q.Given:
        pool, studied = drills(sheet.lang.folders), topics or Library(sheet.lang.folders).default_topics()
        return {"names": [name for name in pool if pool[name]["topic"] in ("", *studied)] or list(pool)}

    return q.Topic(
        "derivations",
        inputs={"drill": q.Record(read_drill), "name": q.Record(lambda raw: read_text(raw, LONGEST_NAME))},
        needs=["drill"],
        solve=solve,
        draw=draw,
        options=options,
        identity=lambda given: given["drill"]["id"],  # two lines of one drill on a sheet would give one away
        minutes=2,
    )


def _places(drill: Drill, level: q.Level) -> list[int]:
    """The lines that may be missing: an early one is easy, and a late one hard."""
    places = [at for at, line in enumerate(drill["line"]) if "formula" in line]
    half = (len(places) + 1) // 2
    return {"easy": places[:half], "normal": places, "hard": places[-half:]}[level]


TOPIC = of_topics()
