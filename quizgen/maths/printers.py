"""The printers of maths: Typst, MathML, LaTeX and Unicode."""

import re
import unicodedata
from html import escape

from quizgen.maths.parser import SYMBOLS, Piece, Printer, Role, translate


def typst_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Typst:
    def symbol(self, role: Role, character: str) -> str:
        if role == Role.NAME:
            return f"op({typst_string(character)})"
        if role == Role.SPACE:
            return {"\N{THIN SPACE}": "thin", "\N{EN SPACE}": "thick"}.get(character, "quad")
        if character == ":":
            return 'class("punctuation", :)'
        # Unescaped, these would pair up, split arguments or make a fraction.
        return f"\\{character}" if character in "()[]{}|‖⌊⌋,;/." else character

    def text(self, words: str) -> str:
        return f'class("normal", upright({typst_string(words)}))'

    def row(self, pieces: list[Piece]) -> str:
        # Typst prints the spaces round a bar or after a word, and an escaped sign needs none.
        texts = [text if text[0] == "\\" else f" {text}" for _, text in pieces]
        return "".join(texts).replace("| ", "|").replace("‖ ", "‖").replace("/ ", "/").lstrip() or '""'

    def fraction(self, top: str, bottom: str) -> str:
        return f"frac({top}, {bottom})"

    def root(self, body: str) -> str:
        return f"sqrt({body})"

    def large(self, body: str) -> str:
        return f"display({body})"

    def accent(self, name: str, body: str) -> str:
        function = {"bar": "macron", "mathbf": "bold"}.get(name, name)
        return f"{body}'" if name == "prime" else f"{function}({body})"

    def scripts(self, base: Piece, below: str | None, above: str | None) -> str:
        return base.text + (f"_({below})" if below else "") + (f"^({above})" if above else "")

    def fence(self, opening: str, body: str, closing: str) -> str:
        if opening == closing:
            return f"{'abs' if opening == '|' else 'norm'}({body})"
        return f"lr(\\{opening} {body} \\{closing})"

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        line = "augment: #(-1), " if augmented else ""
        return f'display(mat(delim: "[", {line}{"; ".join(", ".join(row) for row in rows)}))'


class MathML:
    def symbol(self, role: Role, character: str) -> str:
        text = escape(character)
        if role == Role.SPACE:
            return f'<mspace width="{1 if character == chr(0x2003) else 0.17}em"/>'
        if role == Role.NAME:
            return f'<mo lspace="0" rspace="0.17em">{text}</mo>'
        if role in (Role.OPEN, Role.CLOSE, Role.OTHER, Role.PREFIX):
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        if role in (Role.BINARY, Role.RELATION):
            return f'<mo form="infix" stretchy="false">{text}</mo>'
        tag = {Role.NUMBER: "mn", Role.LETTER: "mi"}.get(role, "mo")
        return f"<{tag}>{text}</{tag}>"

    def text(self, words: str) -> str:
        return f"<mtext>{escape(words).replace(' ', chr(0xA0))}</mtext>"

    def row(self, pieces: list[Piece]) -> str:
        return pieces[0].text if len(pieces) == 1 else f"<mrow>{''.join([piece.text for piece in pieces])}</mrow>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def root(self, body: str) -> str:
        return f"<msqrt>{body}</msqrt>"

    def large(self, body: str) -> str:
        return f'<mstyle displaystyle="true">{body}</mstyle>'

    def accent(self, name: str, body: str) -> str:
        if name == "mathbf":
            return f'<mrow style="font-weight:bold">{body}</mrow>'
        if name == "prime":
            return f"<msup>{body}<mo>′</mo></msup>"
        mark = {"bar": "‾", "hat": "ˆ", "tilde": "˜"}[name]
        lift = ' style="padding-bottom:0.15em"' if name == "bar" else ""  # some fonts draw it on the letter
        return f'<mover accent="true">{body}<mo stretchy="false"{lift}>{mark}</mo></mover>'

    def scripts(self, base: Piece, below: str | None, above: str | None) -> str:
        names = ("under", "over") if base.role == Role.LARGE else ("sub", "sup")
        tag = "m" + (names[0] if below else "") + (names[1] if above else "")
        return f"<{tag}>{base.text}{below or ''}{above or ''}</{tag}>"

    def fence(self, opening: str, body: str, closing: str) -> str:
        return f"<mrow><mo>{opening}</mo>{body}<mo>{closing}</mo></mrow>"

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        lines = "".join("<mtr>" + "".join(f"<mtd>{cell}</mtd>" for cell in row) + "</mtr>" for row in rows)
        return f'<mtable class="matrix{" augmented" if augmented else ""}">{lines}</mtable>'


_COMMANDS = {character: token for token, (_, character) in reversed(SYMBOLS.items())}
_SPACED = {Role.BINARY: " {} ", Role.RELATION: " {} ", Role.COMMA: "{} "}


class Latex:
    """Writes TeX back from what was understood, so that no other command can reach a compiler."""

    def symbol(self, role: Role, character: str) -> str:
        if role == Role.NAME and character not in _COMMANDS:
            return rf"\operatorname{{{self.text(character)[6:-1]}}}"
        token = _COMMANDS.get(character, character)
        return f"{token} " if token[0] == "\\" and token[-1].isalpha() else token

    def text(self, words: str) -> str:
        return r"\text{" + re.sub(r"[#$%&_^~]", lambda sign: rf"\{sign[0]}{{}}", words) + "}"

    def row(self, pieces: list[Piece]) -> str:
        texts = [_SPACED[role].format(text) if role in _SPACED else text for role, text in pieces]
        return "".join(texts).replace("  ", " ").strip()

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def root(self, body: str) -> str:
        return rf"\sqrt{{{body}}}"

    def large(self, body: str) -> str:
        return rf"\displaystyle {body}"

    def accent(self, name: str, body: str) -> str:
        return f"{body}'" if name == "prime" else rf"\{name}{{{body}}}"

    def scripts(self, base: Piece, below: str | None, above: str | None) -> str:
        return base.text + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")

    def fence(self, opening: str, body: str, closing: str) -> str:
        # A line can break inside fixed-size brackets, but not between \left and \right.
        left, right = (r"\biggl", r"\biggr") if len(body) > 100 else (r"\left", r"\right")
        return f"{left}{self.symbol(Role.OPEN, opening)}{body}{right}{self.symbol(Role.CLOSE, closing)}"

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        columns = "r" * (len(rows[0]) - 1) + ("|r" if augmented else "r")
        body = r" \\ ".join(" & ".join(row) for row in rows)
        return rf"\left[\begin{{array}}{{{columns}}}{body}\end{{array}}\right]"


_BELOW = dict(zip("0123456789ijkl,+−", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗ,₊₋", strict=True))
_ABOVE = dict(zip("0123456789()−⊤int", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁻ᵀⁱⁿᵗ", strict=True))
_OPERANDS = {Role.NUMBER, Role.LETTER, Role.NAME, Role.LARGE, Role.GROUP, Role.FRACTION}


class Unicode:
    """Plain text. With ``tall``, a matrix takes a line a row."""

    def __init__(self, *, tall: bool = False) -> None:
        self.tall = tall

    def symbol(self, role: Role, character: str) -> str:
        if role == Role.SPACE:
            return {"\N{THIN SPACE}": "", "\N{EN SPACE}": " "}.get(character, " ")
        return {"∑": "Σ", "⋯": "…", "⋅": "·"}.get(character, character)

    def text(self, words: str) -> str:
        return words

    def row(self, pieces: list[Piece]) -> str:
        solid = [piece for piece in pieces if piece.text]
        texts = []
        for at, (role, text) in enumerate(solid):
            before = solid[at - 1] if at else Piece(Role.SPACE, "")
            after = solid[at + 1] if at + 1 < len(solid) else Piece(Role.SPACE, "")
            if role == Role.FRACTION and (
                before.role in {*_OPERANDS, Role.CLOSE} - {Role.LARGE} or after.role in {*_OPERANDS, Role.OPEN}
            ):
                texts.append(f"({text})")
            elif role in (Role.BINARY, Role.RELATION):
                texts.append(f" {text} ")
            elif role in (Role.LARGE, Role.NAME):
                gap = " " if before.role in _OPERANDS else ""
                texts.append(gap + text + ("" if after.text.startswith("(") else " "))
            else:
                texts.append(f"{text} " if role == Role.COMMA else text)
        return "".join(texts).strip(" ")

    def fraction(self, top: str, bottom: str) -> str:
        return f"{_grouped(top, ' /')}/{_grouped(bottom, ' /−', products=True)}"

    def root(self, body: str) -> str:
        return "√" + _grouped(body, " /−²", products=True)

    def large(self, body: str) -> str:
        return body

    def accent(self, name: str, body: str) -> str:
        mark = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303", "prime": "′", "mathbf": ""}[name]
        return unicodedata.normalize("NFC", body + mark)

    def scripts(self, base: Piece, below: str | None, above: str | None) -> str:
        return base.text + _script(below, _BELOW, "_") + _script(above, _ABOVE, "^")

    def fence(self, opening: str, body: str, closing: str) -> str:
        return opening + body + closing

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        if augmented:
            rows = [[*row[:-1], "|", row[-1]] for row in rows]
        if not self.tall or len(rows) == 1:
            return "[" + "; ".join(" ".join(row) for row in rows) + "]"
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "".join("\n[ " + "  ".join(map(str.rjust, row, widths)) + " ]" for row in rows) + "\n"


def _grouped(text: str, loose: str, *, products: bool = False) -> str:
    """Bracketed if, outside its own brackets, it has a ``loose`` character or is a product."""
    outside = text
    while (peeled := re.sub(r"\([^()]*\)|\|[^|]*\|", "#", outside)) != outside:
        outside = peeled
    one_thing = re.fullmatch(
        r"[0-9.]+[⁰-⁹²³¹]*|[A-Z]+|√?[^\d](?:_\w+|[^a-zA-Zα-ω0-9#√])*|√[0-9]+|[a-z]+[₀-₉]*#", outside
    )
    return f"({text})" if any(sign in outside for sign in loose) or (products and not one_thing) else text


def _script(text: str | None, small: dict[str, str], mark: str) -> str:
    if not text:
        return ""
    text = text.replace(" ", "")
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if text.isalnum() and (mark == "_" or len(text) == 1) else f"({text})")


TYPST, MATHML, LATEX, UNICODE, UNICODE_TALL = Typst(), MathML(), Latex(), Unicode(), Unicode(tall=True)


def printed(tex: str, printer: Printer) -> str:
    return printer.row(translate(tex, printer))
