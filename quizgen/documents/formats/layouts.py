"""Lays a document out as Typst, HTML, Markdown or LaTeX. A format is a folder of templates."""

from __future__ import annotations

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from quizgen import __version__
from quizgen.documents.blocks import Block, Document
from quizgen.documents.figures.drawing import Drawing
from quizgen.documents.formats import arrangement, lines, widths
from quizgen.documents.formats.notation import FORMATS, as_digits, inline, printable, typst_display
from quizgen.maths.printers import UNICODE, printed, typst_string
from quizgen.maths.prose import plain_text
from quizgen.sandbox import Sandbox, as_template_errors
from quizgen.wording import BUILT_IN, Language, Prose, QuizgenError

FONTS = (
    '("Libertinus Serif", "Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun",'
    ' "Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Zen Hei")'
)
"""In order of preference, as Typst writes a list. Typst tries any other installed font after these."""

LOGO_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".svg": "image/svg+xml"}


class _Logo:
    """What a layout gets in place of a path, from which it could make the path of any other file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.name, self.stem, self.suffix = path.name, path.stem, path.suffix

    def content(self) -> bytes:
        return self._path.read_bytes()

    def __str__(self) -> str:
        return self.name


def render(document: Document, format_name: str) -> str:
    """The document's source text; for ``pdf``, that is Typst."""
    logo: Any = document.logo and _Logo(document.logo)
    return _render(format_name, document.template, document.lang, document=replace(document, logo=logo))


def render_blocks(blocks: Sequence[Block], format_name: str, lang: Language, **fields: Any) -> str:
    """Blocks alone, for a page that something else owns."""
    return _render(format_name, "fragment", lang, blocks=blocks, **fields)


def html_blocks(blocks: Sequence[Block], lang: Language) -> str:
    """For a page that already has ``html_style``."""
    return _render("html", "content", lang, blocks=blocks)


def html_style(lang: Language) -> str:
    with _blaming(name := "html/style.css.j2", lang.folders):
        return _environment("html", lang.folders).get_template(name).render(lang=lang.code)


def render_xml(template: str, lang: Language, **fields: Any) -> str:
    """A platform's file. Plain strings are escaped for XML, so HTML in one arrives whole."""
    environment = _environment("html", lang.folders).overlay(finalize=_printable_value, cache_size=0)
    with _blaming(name := f"platform/{template}.xml.j2", lang.folders):
        return environment.get_template(name).render(fields)


def _printable_value(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def svg(drawing: Drawing, folders: tuple[Path, ...]) -> str:
    with _blaming(name := "plot.svg.j2", folders):
        return _environment("html", folders).get_template(name).render(drawing=drawing)


def _render(format_name: str, template: str, lang: Language, **fields: Any) -> str:
    layout = FORMATS[format_name]
    name = f"{layout.folder}/{template}.{layout.suffix}.j2"
    with _blaming(name, lang.folders):
        environment = _environment(format_name, lang.folders)
        return environment.get_template(name).render(fields, lang=lang.code, say=partial(_paper_word, lang))


@contextmanager
def _blaming(name: str, folders: tuple[Path, ...]) -> Iterator[None]:
    try:
        with as_template_errors() if has_own_layouts(folders) else nullcontext():
            yield
    except jinja2.TemplateError as error:
        place = f"{error.filename}:{error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else name
        raise QuizgenError("input.bad_template", name=place, cause=error) from error


@cache
def has_own_layouts(folders: tuple[Path, ...]) -> bool:
    """If so, every layout runs in the sandbox, since they include each other."""
    return any((folder / "layouts").exists() for folder in folders if folder != BUILT_IN)


def _paper_word(lang: Language, name: str) -> str:
    return lang.say(f"paper.{name}")


@cache
def _environment(format_name: str, folders: tuple[Path, ...]) -> jinja2.Environment:
    def finalize(value: object) -> object:
        """Whatever a template prints is escaped for its format, unless it is already markup."""
        return inline(value, format_name) if isinstance(value, str) and not isinstance(value, Markup) else value

    kind = Sandbox if has_own_layouts(folders) else jinja2.Environment
    environment = kind(
        loader=jinja2.FileSystemLoader([folder / "layouts" for folder in folders], encoding="utf-8-sig"),
        autoescape=True,
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=None if has_own_layouts(folders) else _compiled_layouts(format_name),
    )
    environment.globals |= {"fonts": Markup(FONTS), "page_width": widths.PAGE_WIDTH}
    environment.filters |= {
        "maths": lambda tex: Markup(FORMATS[format_name].maths(tex)),
        "display": lambda tex: Markup(typst_display(tex)),
        "unicode": lru_cache(maxsize=1024)(lambda tex: Markup.escape(printed(tex, UNICODE))),
        "digits": as_digits,
        "kind": _kind,
        "height": arrangement.height,
        "bands": arrangement.bands,
        "box_rows": lines.box_rows,
        "box_width": widths.box_width,
        "entry_rows": lines.entry_rows,
        "figure_width": widths.figure_width,
        "option_columns": lines.option_columns,
        "prompt_width": lines.prompt_width,
        "step_lines": lines.step_lines,
        "step_rest": lines.step_rest,
        "text_width": widths.text_width,
        "with_last_page": arrangement.with_last_page,
        "runs": lambda blocks: [(kind, list(run)) for kind, run in groupby(blocks, _kind)],
        "plain": lambda text: plain_text(text) if isinstance(text, Prose) else text,
        "quoted": lambda text: Markup(typst_string(printable(str(text)))),
        "svg": lambda drawing: Markup(svg(drawing, folders)),
        "data_uri": partial(_data_uri, folders=folders),
    }
    return environment


def _compiled_layouts(format_name: str) -> jinja2.BytecodeCache | None:
    """Jinja keeps the built-in layouts compiled, in a temporary folder that it checks is the user's alone."""
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"quizgen-{__version__}-{format_name}-%s.cache")
    except (OSError, RuntimeError):
        return None


def _kind(block: Block) -> str:
    return type(block).__name__


def _data_uri(picture: _Logo | Drawing, folders: tuple[Path, ...]) -> Markup:
    if isinstance(picture, Drawing):
        media_type, content = "image/svg+xml", svg(picture, folders).encode()
    else:
        media_type, content = LOGO_TYPES[picture.suffix.lower()], picture.content()
    return Markup(f"data:{media_type};base64,{base64.b64encode(content).decode()}")
