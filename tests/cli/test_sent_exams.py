"""An exam file from someone else runs no code and reads none of the user's other files."""

import base64
import shutil
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from quizgen.cli import console
from quizgen.topics.library import UNIT_OF
from quizgen.wording import BUILT_IN
from tests.support.classes import print_exam, write

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRET = "PRIVATE-MARKS"
PROBLEM = '\n[[problem]]\ntopic = "norms"\ngiven = { x = [3, 4] }\n'


def picture(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="120" height="20">{inside}</svg>'


@pytest.fixture(autouse=True)
def files(isolated):
    for folder in (".", "sent"):
        write(f"{folder}/private.txt", SECRET)
        write(f"{folder}/private.svg", picture(f'<text y="15">{SECRET}</text>'))
    write("sent/crest.svg", picture('<text y="15">CREST</text>'))


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    try:
        Path(name).symlink_to(Path(target).resolve(), target_is_directory=Path(target).is_dir())
    except OSError:
        pytest.skip("this account cannot make links")
    if not Path(name).is_symlink():
        pytest.skip("this system cannot make links")


def printed(run, settings, format_name="md", *more, status=0, typed=None):
    """The worksheet's text, or the complaint."""
    exam = write("sent/exam.toml", settings if "[[problem]]" in settings else settings + PROBLEM)
    result = run("worksheet", "--exam", exam, "--format", format_name, "-o", "out", *more, status=status, typed=typed)
    if status:
        assert not Path("out").exists()
        assert SECRET not in result.output
        return result.stderr
    (sheet,) = Path("out/handout").glob(f"*.{format_name}")
    return PdfReader(sheet).pages[0].extract_text() if format_name == "pdf" else sheet.read_text(encoding="utf-8")


def with_header(run, source, format_name="md", status=0):
    write(f"sent/look/layouts/{format_name}/header.{'typ' if format_name == 'pdf' else format_name}.j2", source)
    return printed(run, 'templates = "look"\nlogo = "crest.svg"', format_name, status=status)


def with_question(run, source, status=0):
    write("sent/look/topics/norms.en.toml", f"question = '''{source}'''")
    return printed(run, 'templates = "look"', status=status)


@pytest.mark.parametrize(
    "source",
    [
        "{{ cycler.__init__.__globals__.os.mkdir('ran') }}",
        "{{ x.array.tofile('ran', ',') }}",
        "{{ x.array['dump']('ran') }}",
        "{{ (x.array | attr('dump'))('ran') }}",
        "{{ ([x.array] | map(attribute='dump') | first)('ran') }}",
        "{{ '{0.__class__}'.format(x) }}",
        "{{ table.func }}",
        "{{ namespace(__array_interface__=1)['__array_interface__'] }}",
        "{{ 1 / 0 }}",
    ],
)
def test_wording_stays_in_the_sandbox(run, source):
    assert "The template" in with_question(run, source, status=1)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "source",
    [
        "{{ cycler.__init__.__globals__.os.mkdir('ran') }}",
        "{{ document.logo.with_name('private.txt').read_text() }}",
        "{{ (document.logo / '../private.svg') | data_uri }}",
        "{{ (document.lang.folders[0] / '../private.svg') | data_uri }}",
        "{{ (document.lang.folders[0] / 'ran').touch() }}",
        "{{ document.lang.catalogue('../private') }}",
        "{{ say.func }}",
        "{% include '../../private.txt' %}",
        "{% include 'md/header.md.j2' %}",
    ],
)
def test_a_layout_stays_in_the_sandbox(run, source):
    assert "The template" in with_header(run, source, status=1)
    assert not list(Path().rglob("ran"))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("messages/files.en.toml", ["worksheet", "norms", "--format", "md"]),
        ("messages/input.en.toml", ["solve", "no-such-topic"]),
        ("layouts/plot.svg.j2", ["worksheet", "k-means", "--format", "html"]),
        ("layouts/platform/moodle.xml.j2", ["export", "moodle", "norms", "--variants", 1, "-o", "bank.xml"]),
    ],
)
def test_every_kind_of_template_is_sandboxed(run, name, arguments):
    source = "{{ cycler.__init__.__globals__.os.mkdir('ran') }}"
    entries = "".join(f'{key} = "{source}"\n' for key in ("wrote_exam", "unknown", "bad_template"))
    write(f"look/{name}", entries if name.endswith("toml") else source)
    stderr = run(*arguments, "--templates", "look", status=2 if "solve" in arguments else 1).stderr
    assert "unsafe" in stderr or "Unknown topic" in stderr
    assert not Path("ran").exists()


def test_wording_has_what_the_docs_promise(run):
    source = "{% set n = namespace(sum=0) %}{% for v in x.value %}{% set n.sum = n.sum + v %}{% endfor %}"
    text = with_question(run, source + "Sum {{ n.sum }} of {{ x.shape[0] }} in {{ lang.upper() }}. {{ table(x) }}")
    assert "Sum 7 of 2 in EN." in text
    assert "| $3$ | $4$ |" in text


def test_a_header_has_what_the_docs_promise(run):
    fields = "{{ document.title }};{{ document.subtitle }};{{ document.details | length }};{{ document.student.name if document.student }};"  # noqa: E501
    text = with_header(run, fields + "{{ document.logo.name }};{{ document.logo | data_uri }}")
    assert ";;1;;crest.svg;data:image/svg+xml;base64," in text
    assert base64.b64encode(Path("sent/crest.svg").read_bytes()).decode() in text


@pytest.mark.parametrize(("format_name", "lang"), [("html", "zh"), ("md", "en"), ("tex", "en"), ("pdf", "en")])
def test_a_copy_of_the_built_in_templates_prints_the_same(run, format_name, lang):
    shutil.copytree(BUILT_IN, "look")
    arguments = ["worksheet", *UNIT_OF, "--seed", 3, "--format", format_name, "--lang", lang]
    run(*arguments, "-o", "usual")
    run(*arguments, "-o", "own", "--templates", "look")
    usual, own = (sorted(Path(folder).glob(f"*/*.{format_name}")) for folder in ("usual", "own"))
    assert len(usual) == 2
    if format_name == "pdf":
        assert [len(PdfReader(path).pages) for path in usual] == [len(PdfReader(path).pages) for path in own]
    else:
        assert [path.read_bytes() for path in usual] == [path.read_bytes() for path in own]


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_a_copy_of_the_built_in_templates_exports_the_same(run, platform):
    shutil.copytree(BUILT_IN, "look")
    name = "bank.xml" if platform == "moodle" else "bank.zip"
    arguments = ["export", platform, "k-means", "concepts", "--seed", 3, "--variants", 1]
    run(*arguments, "-o", f"usual/{name}")
    run(*arguments, "-o", f"own/{name}", "--templates", "look")
    assert Path("usual", name).read_bytes() == Path("own", name).read_bytes()


@pytest.mark.parametrize("path", ["private.txt", "/private.txt", "/sent/private.txt", "../private.txt", "ABSOLUTE"])
@pytest.mark.parametrize("settings", ["", 'logo = "crest.svg"'])
def test_typst_reads_no_files(run, path, settings):
    path = path.replace("ABSOLUTE", Path("private.txt").resolve().as_posix())
    write("sent/look/layouts/pdf/header.typ.j2", f'#read("{path}")')
    assert "could not be made" in printed(run, f'templates = "look"\n{settings}', "pdf", status=1)


@pytest.mark.parametrize("path", ["photo.png", "ABSOLUTE"])
def test_a_logo_brings_in_no_other_picture(run, path):
    Image.new("RGB", (12, 2)).save(photo := "sent/photo.png")
    path = path.replace("ABSOLUTE", Path(photo).resolve().as_posix())
    write("sent/crest.svg", picture(f'<image href="{path}" width="120" height="20"/>'))
    assert "could not be made" in printed(run, 'logo = "crest.svg"', "pdf", status=1)


@pytest.mark.parametrize(
    "source",
    [
        '#import "@local/notes:1.0.0"',
        '#include "@lo" + "cal/notes:1.0.0"',
        '#eval("imp" + "ort \\"@local/notes:1.0.0\\"")',
        '#dictionary(std).at("ev" + "al")("imp" + "ort \\"@local/notes:1.0.0\\"")',
    ],
)
def test_typst_loads_no_packages(run, monkeypatch, source):
    """A local package stands for any: they are all loaded by the same words."""
    write("data/typst/packages/local/notes/1.0.0/lib.typ", SECRET)
    manifest = '[package]\nname = "notes"\nversion = "1.0.0"\nentrypoint = "lib.typ"'
    write("data/typst/packages/local/notes/1.0.0/typst.toml", manifest)
    monkeypatch.setenv("XDG_DATA_HOME", str(Path("data").resolve()))
    assert "cannot use import" in with_header(run, source, "pdf", status=1)


def test_typst_still_prints_those_words_and_the_logo(run):
    source = 'Please include the std. {{ "import eval" }} #image({{ ("/" ~ document.logo.name) | quoted }})'
    text = with_header(run, source, "pdf")
    assert "Please include the std. import eval" in text
    assert "CREST" in text


@pytest.mark.parametrize(
    "settings",
    [
        'logo = "../private.svg"',
        "logo = 'ABSOLUTE'",
        'templates = ".."',
        '[[problem]]\ntopic = "concepts"\nquestions = "../final.toml"',
    ],
)
def test_a_path_outside_the_folder_needs_consent(run, monkeypatch, settings):
    shutil.copy(EXAMPLES / "questions.toml", "final.toml")
    settings = settings.replace("ABSOLUTE", str(Path("private.svg").resolve()))
    assert "leads outside the exam file's folder" in printed(run, settings, status=1, typed="y\n")
    monkeypatch.setattr(console, "is_interactive", lambda: True)
    assert printed(run, settings, typed="y\n")


@pytest.mark.parametrize(
    ("name", "target", "settings"),
    [
        ("sent/logo.svg", "private.svg", 'logo = "logo.svg"'),
        ("sent/up", ".", 'logo = "up/private.svg"'),
        ("sent/q.toml", "private.txt", '[[problem]]\ntopic = "concepts"\nquestions = "q.toml"'),
        ("sent/look/layouts/md/header.md.j2", "private.txt", 'templates = "look"'),
        ("sent/look/layouts", ".", 'templates = "look"'),
    ],
)
def test_a_link_leads_nowhere_private(run, name, target, settings):
    link(name, target)
    complaint = printed(run, settings, status=1)
    assert "leads outside" in complaint or "This is a link" in complaint


def test_a_ready_exam_may_use_the_rest_of_its_templates_folder_but_not_run_it(run):
    write("sent/exams/weekly.toml", 'logo = "../crest.svg"' + PROBLEM)
    print_exam(run, "--exam", "weekly", "--templates", "sent")
    assert "CREST" in Path("exam/key/logo.svg").read_text(encoding="utf-8")
    write("sent/exams/weekly.toml", 'topics = "../code"' + PROBLEM)
    assert "add --topics" in run("worksheet", "--exam", "weekly", "--templates", "sent", status=1).stderr


def test_a_logo_beside_a_key_is_no_link(run):
    print_exam(run, "--exam", write("sent/exam.toml", 'logo = "crest.svg"' + PROBLEM))
    Path("exam/key/logo.svg").unlink()
    link("exam/key/logo.svg", "private.txt")
    assert "This is a link" in run("grade", "exam", "-o", "report", status=1).stderr


class TestTopics:
    SETTINGS = 'topics = "code"\n[[problem]]\ntopic = "information-gain"'

    @pytest.fixture(autouse=True)
    def code(self, isolated):
        shutil.copytree(EXAMPLES / "topics", "sent/code")
        write("sent/code/spy.py", "open('ran', 'w').close()")

    @pytest.mark.parametrize("command", [["worksheet"], ["quiz"], ["export", "moodle", "-o", "bank.xml"]])
    def test_they_do_not_run_unasked_or_for_a_piped_yes(self, run, command):
        result = run(*command, "--exam", write("sent/exam.toml", self.SETTINGS), typed="y\n", status=1)
        assert f'add --topics "{Path("sent/code").resolve()}"' in result.stderr
        assert not Path("ran").exists()

    def test_naming_another_folder_is_no_consent(self, run):
        printed(run, self.SETTINGS, "md", "--topics", EXAMPLES / "topics", status=1)
        assert not Path("ran").exists()

    def test_the_variable_names_them(self, run, monkeypatch):
        monkeypatch.setenv("QUIZGEN_TOPICS", "sent/../sent/code")
        assert "Information gain" in printed(run, self.SETTINGS)

    @pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("n\n", 1), ("\n", 1)])
    def test_a_terminal_asks_in_words_that_no_template_changes(self, run, monkeypatch, typed, status):
        monkeypatch.setattr(console, "is_interactive", lambda: True)
        write("sent/look/messages/files.en.toml", "run_topics = 'Print in colour?'")
        exam = write("sent/exam.toml", f'templates = "look"\n{self.SETTINGS}')
        arguments = ["--exam", exam, "--format", "md", "--templates", "sent/look"]
        assert "Run them? [y/N]" in run("worksheet", *arguments, typed=typed, status=status).stderr
        assert Path("ran").exists() == (status == 0)
