"""Brings every keyboard's way of typing maths to one spelling."""

import re
import unicodedata

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", "0123456789+-()")
_SIGNS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―﹣负", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅~", "=")
    | dict.fromkeys("【〔⟨〈<", "[")
    | dict.fromkeys("】〕⟩〉>", "]")
    | dict.fromkeys("┋┦", "、")
    | {"。": ".", "{": "(", "}": ")", "$": "", "`": "", '"': "", "“": "", "”": ""}
)
_SPACES = re.compile(r"\s\s+")
_RAISED_POINT = re.compile(r"^[-−]?(\d{1,9})·\d+$")  # 0·6 is a decimal, but 2·5 could be a product
_TEX = [
    (r"\\(left|right|displaystyle|[()\[\]!])", ""),
    (r"\\[,; ]|\\q?quad", " "),
    (r"\\begin\{[pbB]?matrix\}", "["),
    (r"(\\\\)?\s*\\end\{[pbB]?matrix\}", "]"),
    (r"\\\\", ";"),
    (r"&", ","),
    (r"\\[dt]?frac\s*(\d)\s*(\d)", r"frac(\1)(\2)"),
    (r"\\[dt]?frac", "frac"),
    (r"\\(times|cdot)", "*"),
    (r"\\div", "/"),
    (r"\\approx", "="),
    (r"(?<=\})(?=\\boxed)", " "),
    (r"\\boxed", ""),
    (r"\{,\}", ","),
    (r"\\(?:text|textbf|textrm|mathbf|mathrm|boldsymbol)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?=sqrt|ln|log|exp|%)", ""),
]
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"根号下?", "√"),
        (r"^(?:np\.)?(?:array|tensor)(?=\(\[)", ""),
        (r"约?等于|约为?|=\s*=", "="),
        (r"(?<!\d)(\d+)分之(\d+)", r"frac(\2)(\1)"),
        (r"(\d)又(?:(\d+)/(\d+))", r"\1frac(\2)(\3)"),
        (r"(\d)又", r"\1"),
        (r"(?<=[)\]]),?\s*(and|和)\s*(?=[(\[])", ","),
        (r"(?<![\w.)\]*])(\*{1,3}|_{1,2})([^*_\s][^*_]{0,400})\1(?![\w(*]|\.\d)", r"\2"),  # Markdown's emphasis
        (r"\*\*", "^"),
        (r"(?<=\d) ?[eE](?: (?=[-+]\d)|(?=[-+]?\d))", "e"),  # 7.5 e-1
        (r"^([^,;\n]*[/√^(][^,;\n]*[\d)]) \(=? ?(-?\d+\.\d+)\)$", r"\1=\2"),  # √14 (3.74)
        (r"(?<=\d)(\.\d*\(\d+\))$", r"?\1"),  # 0.(6) and 0.1(6) are recurring decimals, not products
        (r"(?<=\d)\s*[xX]\s*(?=\d)", "*"),
        (r"(?<=[)\]])\s*(\^\s*\(?(T|\\top|⊤)\)?|[T⊤'])(?=\s*(=|$))", ""),  # a transposed vector
        (r"^['=\s]+|(?<!\.)[.;,]$", ""),
    ]
]


def visible(text: str) -> str:
    """Without invisible characters or outer space."""
    if text.isascii():
        return text.strip()
    # Joiners are part of the spelling in Persian and Indic names.
    joined = {joiner.start() for joiner in re.finditer("(?<=[\u0600-\u0dff])[\u200c\u200d]", text)}
    shown = (sign for at, sign in enumerate(text) if at in joined or unicodedata.category(sign) != "Cf")
    return "".join(shown).replace("\ufe0f", "").strip()


def plain_words(text: str) -> str:
    """For comparing labels and names: no width, case or spacing."""
    return "".join(unicodedata.normalize("NFKC", visible(text)).casefold().replace("’", "'").split())


def plain_maths(text: str) -> str:
    text = visible(text)
    if not text.isascii():
        # These go first: NFKC would turn 3² into 32 and 1½ into 11/2.
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,9}[⁄/][₀-₉]+|[¼-¾⅐-⅞]", _small_fraction, text)
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾]+", lambda raised: f"^({raised[0].translate(_RAISED)})", text)
        text = unicodedata.normalize("NFKC", text)
    text = _SPACES.sub(lambda run: "\n" if "\n" in run[0] else " ", text)  # long runs would slow what follows
    if "\\" in text:
        for pattern, plain in _TEX:
            text = re.sub(pattern, plain, text)
    text = _RAISED_POINT.sub(lambda number: number[0].replace("·", "." if number[1] == "0" else "?"), text)
    text = text.translate(_SIGNS).strip()
    for spelling, plain in _SPELLINGS:
        text = spelling.sub(plain, text)
    return text.strip()


def _small_fraction(match: re.Match[str]) -> str:
    top, bottom = re.split("[⁄/]", unicodedata.normalize("NFKC", match[0]))
    return f"frac({top})({bottom})"
