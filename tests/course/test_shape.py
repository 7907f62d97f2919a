"""Every lesson opens on its picture, has a core that fits a period, and sets no traps."""

import ast
import re
from collections import Counter
from itertools import pairwise

import pytest

from lesson_lib.exercises.notebook import code_cells, prose_cells, tags
from lesson_tools import markup
from lesson_tools.edition import NOTEBOOKS, lesson_files, read

pytestmark = pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
FOLD = re.compile(r"<details>(?:(?!<details>).)*?</details>", re.DOTALL)


def words_in(cells):
    """What must be read: folded answers and hints are left out, and a formula is one word."""
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    while FOLD.search(text):
        text = FOLD.sub("", text)
    text = re.sub(r"\]\([^)]*\)", "", markup.map_formulas(text, lambda *_: "x"))
    return sum(bool(re.search(r"\w", word)) for word in text.split())


def cores(path):
    """The cells of each core. One ends with its recap."""
    cells, found = read(path).cells, [[]]
    for cell in cells[: [cell.id for cell in cells].index("going-further")]:
        found[-1].append(cell)
        if cell.source.startswith("## Recap"):
            found.append([])
    assert found.pop() == []
    return found


def is_figure(cell):
    return any("image/png" in output.get("data", ()) for output in cell.get("outputs", ()))


def test_a_title_and_one_question_come_before_the_figure(path):
    title, imports, figure, things_to_try = read(path).cells[:4]
    assert title.source.count("\n\n") == 1 and title.source.count("?") == 1
    assert words_in([title]) <= 50
    assert "import math\n" in imports.source
    is_folded = figure.metadata.get("jupyter") and figure.source.startswith("# ")
    assert is_figure(figure) and (is_folded or len(figure.source.splitlines()) <= 2)
    assert "beside" in tags(things_to_try)


def test_a_core_is_short_and_ends_in_something_to_play_with(path):
    assert len(cores(path)) in ([1, 2] if path.stem[:2] in ("06", "10") else [1])
    for core in cores(path):
        assert words_in(core) <= 900
        written, used = set(), []
        for cell in core:
            if "exercise" in tags(cell):
                written |= set(re.findall(r"(?m)^def (\w+)", cell.source))
            elif is_figure(cell) and (
                written & set(re.findall(r"\w+", cell.source)) or "my_answers" in cell.source
            ):
                used.append(cell)
        assert used
    assert re.search(r"\n\n### \[Next: .+\]\(.+\)$", core[-1].source)


def test_all_else_is_folded_under_going_further(path):
    cells = prose_cells(read(path))
    place = [cell.id for cell in cells].index("going-further")
    assert cells[place].source.startswith("## Going further\n\n")
    assert cells[place].metadata["jp-MarkdownHeadingCollapsed"]
    later = markup.mask("\n".join(cell.source for cell in cells[place + 1 :]))
    assert not re.findall(r"(?m)^##? .*", later)


def test_what_stands_beside_a_figure_follows_it(path):
    cells = read(path).cells
    for before, cell in pairwise(cells):
        if "beside" in tags(cell):
            assert cell.cell_type == "markdown" and (is_figure(before) or "beside" in tags(before))


def test_no_code_has_to_be_copied_from_the_text_or_holds_translation_marks(path):
    for cell in read(path).cells:
        assert not re.search(r"\btr\(", cell.source)
        if cell.cell_type == "markdown":
            assert not re.search(r"(?s)```.*____.*```", cell.source)


def names_set(node):
    """The global names that a statement sets, with whether each is a variable."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name, False
        case ast.Name(name, ast.Store()):
            yield name, True
        case ast.Lambda() | ast.comprehension():
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from names_set(child)


def test_no_cell_leaves_a_name_that_an_answer_or_another_cell_could_meet(path):
    each = [set(names_set(ast.parse(cell.source))) for cell in code_cells(read(path))]
    counts = Counter(name for names in each for name, _ in names)
    assert [name for name, count in counts.items() if count > 1] == []
    variables = {name for names in each for name, is_variable in names if is_variable}
    assert [name for name in variables if not re.fullmatch(r"[A-Z][A-Z_\d]{2,}", name)] == []


@pytest.mark.parametrize("folder", ["docs", "docs/zh"])
def test_the_guide_has_a_short_page_whose_plans_take_35_minutes(path, folder):
    page = (NOTEBOOKS.parent / folder / f"teaching/{path.stem[:2]}.md").read_text("utf-8")
    plans = page.count("\n| 0–")
    assert sum(bool(re.search(r"\w", word)) for word in page.split()) <= 450 + 250 * plans
    spans = [tuple(map(int, span)) for span in re.findall(r"(?m)^\| (\d+)–(\d+) ", page)]
    assert spans[0][0] == 0 and spans[-1][1] == 35
    for (_, end), (start, _) in pairwise(spans):
        assert start == end or (end, start) == (35, 0)
