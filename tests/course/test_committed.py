"""What must hold for the notebooks and catalogues as they are committed."""

import ast
import json
import re
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest

from lesson_lib.exercises.notebook import code_cells, prose_cells, tags
from lesson_lib.language import languages, translations
from lesson_tools import markup
from lesson_tools.edition import edition_folder, lesson_files, read
from lesson_tools.present import for_projector
from tests.tools import catalogue
from tests.tools.catalogue import extract
from tests.tools.refresh import RELEASED, _anchor, record, translate

TRANSLATED = languages()[1:]
REFRESH = "run: python -m tests.tools.refresh"
every_notebook = pytest.mark.parametrize(
    "path",
    [edition_folder(code) / path.name for code in languages() for path in lesson_files()],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)


def kinds(cell):
    return [set(output.get("data", ())) for output in cell.outputs]


def figure_cells(cells):
    """The cells that end on a LiveFigure, on a call into lesson_lib.figures, or on its result."""
    makers, modules = {"LiveFigure"}, set()
    for cell in cells:
        statements = ast.parse(cell.source).body
        for statement in statements:
            match statement:
                case ast.ImportFrom(module="lesson_lib.figures", names=names):
                    modules |= {name.asname or name.name for name in names}
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("LiveFigure"))):
                    makers.add(name)
        match statements[-1:]:
            case [ast.Expr(ast.Name(name) | ast.Call(ast.Name(name)))] if name in makers:
                yield cell
            case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))] if name in modules:
                yield cell


@every_notebook
def test_every_figure_has_a_described_picture(path):
    cells = code_cells(read(path))
    assert any("main-figure" in tags(cell) for cell in cells)
    figures = list(figure_cells(cells))
    for cell in cells:
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", ())]
        if "main-figure" in tags(cell) or cell in figures:
            assert pictures, cell.source
        for picture in pictures:
            assert (picture.metadata | picture.metadata.get("image/png", {})).get("alt"), (
                cell.source
            )


@every_notebook
def test_nothing_is_left_of_the_kernel_or_the_machine(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}, REFRESH
    assert notebook.metadata.kernelspec.name == "python3"
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1)), REFRESH
    kept = {"tags", "jupyter", "jp-MarkdownHeadingCollapsed"}
    assert all(set(cell.metadata) <= kept for cell in notebook.cells), REFRESH
    assert cells[0].metadata.jupyter == {"source_hidden": True}  # the imports are folded
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        assert all(kind.startswith(("text/", "image/")) for kind in data)
        if set(data) == {"text/plain"}:  # what a bare widget leaves behind
            assert not re.match(r"\w+\((children|value|description)=", data["text/plain"])
        data.pop("image/png", None)
    text = json.dumps(notebook)
    assert not re.findall(r"(?<![\w.])/(?:home|Users|root|tmp|work)/|site-packages| at 0x", text)


@every_notebook
def test_every_link_leads_somewhere(path):
    for address in (link for c in prose_cells(read(path)) for link in markup.links(c.source)):
        if address.startswith(("https://", "http://")):
            continue
        page, _, heading = unquote(address).partition("#")
        target = path.parent / page if page else path
        assert target.is_file(), address
        if heading and target.suffix == ".ipynb":
            text = "\n".join(cell.source for cell in prose_cells(read(target)))
            assert heading in map(_anchor, re.findall(r"(?m)^#+ .+", text)), address


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_the_projector_would_hide_every_exercise_and_listing(path):
    for cell in read(path).cells:
        assert tags(cell) <= {
            "exercise",
            "hints",
            "task",
            "source",
            "main-figure",
            "code",
            "beside",
        }
        if cell.cell_type == "code" and re.search(r"(?m)^(check|hints|show_source)\(", cell.source):
            assert tags(cell) - {"main-figure"}, cell.source


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_the_projector_shows_no_printed_output_and_no_talk_of_its_hidden_code(path):
    shown = for_projector(read(path), path.parent)
    for cell in code_cells(shown):
        prints = any(output.output_type == "stream" for output in cell.outputs)
        assert not prints or cell.source.startswith("%%capture\n"), cell.source
    talk = r"(?i)\b(?:run (?:the|that|a|all) (?:cell|code)|(?:the|this) code|matplotlib|`draw`)"
    assert re.findall(talk, "\n".join(cell.source for cell in prose_cells(shown))) == []


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_the_projector_needs_no_name_from_a_cell_that_it_leaves_out(path):
    code = "\n".join(cell.source for cell in code_cells(for_projector(read(path), path.parent)))
    undefined_names = ["check", "--isolated", "--select=F821", "--target-version=py311", "-"]
    result = subprocess.run(
        [sys.executable, "-m", "ruff", *undefined_names],
        input=f"from IPython.display import display\n{code}".replace("%%capture", ""),
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_package_has_todays_stamps():
    assert RELEASED.read_text("utf-8") == record(), REFRESH


def test_every_message_can_be_translated():
    found = extract()
    assert {f"notebooks/{path.name}" for path in lesson_files()} <= {
        place for places in found.values() for place in places
    }
    for path in lesson_files():
        assert 'set_language("xx")' in code_cells(translate(read(path), "xx", {}))[0].source


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_missing_stale_or_broken(code):
    problems = catalogue.problems(catalogue.load(code), extract())
    assert not problems, f"run: python -m tests.tools.catalogue {code}"


@pytest.mark.parametrize("code", TRANSLATED)
def test_an_edition_is_the_english_one_put_through_its_catalogue(code):
    assert [path.name for path in lesson_files(code)] == [path.name for path in lesson_files()]
    for source, path in zip(lesson_files(), lesson_files(code), strict=True):
        english, committed = read(source), read(path)
        expected = translate(english, code, translations(code))
        assert [(cell.source, tags(cell)) for cell in committed.cells] == [
            (cell.source, tags(cell)) for cell in expected.cells
        ], f"{REFRESH} {path.stem[:2]}"
        assert list(map(kinds, code_cells(committed))) == list(map(kinds, code_cells(english)))
