"""The packages keep the shape that docs/code.md describes."""

import ast
import functools
import re
import sys
from collections import defaultdict

import pytest

from lesson_tools.edition import LIBRARY, ROOT, TOOLS, lesson_files
from tests.promise.surface import promised

LESSONS = [path.stem[3:] for path in lesson_files()]
FILES = {
    ".".join(path.relative_to(LIBRARY.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in [*LIBRARY.rglob("*.py"), *TOOLS.rglob("*.py")]
}
# A part may import only from its own row and those below.
LEVELS = [["lesson_tools"], ["figures"], ["_lessons"], ["exercises"], ["live"]]


@functools.cache
def nodes(module):
    return list(ast.walk(ast.parse(FILES[module].read_text("utf-8"))))


def taken(module):
    """(module, name) for each name that it imports. A whole module has no name."""
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from ((each.name, "") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                whole = f"{node.module}.{each.name}"
                yield (whole, "") if whole in FILES else (node.module, each.name)


@functools.cache
def needs_of(module):
    return {source for source, _ in taken(module) if source in FILES}


def reached(*starts):
    found, waiting = set(), list(starts)
    while waiting:
        new = needs_of(waiting.pop()) - found
        found |= new
        waiting += new
    return found


def inside(folder):
    return [module for module in FILES if f"{module}.".startswith(f"lesson_lib.{folder}.")]


def test_no_module_takes_a_private_name_or_reaches_into_another_folders_private_module():
    for module in FILES:
        for source, name in taken(module):
            if source in FILES:
                assert not name.startswith("_"), (module, name)
                assert "._" not in source.removeprefix("lesson_lib."), (module, source)


def test_a_private_attribute_stays_in_the_folder_that_defines_it():
    own, used = defaultdict(set), set()
    for module, path in FILES.items():
        for node in nodes(module):
            match node:
                case ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                    own[path.parent].add(name)
                case ast.Attribute(_, name, ast.Store()):
                    own[path.parent].add(name)
                case ast.Attribute(owner, name) if re.match("_[a-zA-Z]", name):
                    if ast.unparse(owner) not in ("self", "super()", "sys"):
                        used.add((path, name))
    assert used
    public = {"_asdict", "_exit", "_make", "_replace"}  # documented parts of the standard library
    assert {(p.name, name) for p, name in used if name not in own[p.parent] | public} == set()


def test_imports_point_one_way_and_make_no_circle():
    def level(module):
        part = module.removeprefix("lesson_lib.").split(".")[0]
        return next((row for row, parts in enumerate(LEVELS) if part in parts), len(LEVELS))

    for module in FILES:
        needed = reached(module)
        assert module not in needed
        assert [each for each in needed if level(each) < level(module)] == [], module


def test_the_algorithms_import_only_numpy_and_the_standard_library():
    top = {source for source, _ in taken("lesson_lib")} - {
        "lesson_lib.maps"
    }  # its errors translate
    algorithms = top | reached(*top, "lesson_lib.creature")
    outside = {source.split(".")[0] for each in algorithms for source, _ in taken(each)}
    assert outside - sys.stdlib_module_names == {"lesson_lib", "numpy"}


def test_each_notebook_has_a_folder_and_a_module_of_figures():
    folders = {module.split(".")[2] for module in inside("_lessons") if module.count(".") > 1}
    with_code = set(LESSONS) - {"your_game"}  # all of which is in its notebook
    assert folders == {*with_code, "shared"}
    assert {module.split(".")[-1] for module in inside("figures")} == {*with_code, "figures"}
    assert {path.parent.name for path in ROOT.glob("tests/lessons/*/*.py")} <= {*LESSONS, "shared"}


def test_lessons_share_only_through_shared_and_all_of_it_is_shared():
    needs = {lesson: reached(*inside(f"_lessons.{lesson}")) for lesson in LESSONS}
    for lesson, modules in needs.items():
        folders = {each.split(".")[2] for each in modules & set(inside("_lessons"))}
        assert folders <= {lesson, "shared"}
    for module in set(inside("_lessons.shared")) - {"lesson_lib._lessons.shared"}:
        assert sum(module in modules for modules in needs.values()) >= 2, module


@pytest.mark.parametrize("page", ["README.md", "notebooks/00_start_here.ipynb"])
def test_a_table_of_contents_links_to_every_lesson(page):
    linked = set(re.findall(r"\d\d_\w+\.ipynb", (ROOT / page).read_text("utf-8")))
    assert linked | {"00_start_here.ipynb"} == {path.name for path in lesson_files()}


@pytest.mark.parametrize("page", ["docs/teaching.md", "docs/zh/teaching.md"])
def test_the_guide_links_to_a_page_for_every_lesson(page):
    numbers = re.findall(r"(?m)^\| \[.*?\]\(teaching/(\d\d)", (ROOT / page).read_text("utf-8"))
    assert numbers == [path.name[:2] for path in lesson_files()]


def test_the_reference_lists_every_lessons_figures():
    table = (ROOT / "docs/library.md").read_text("utf-8").split("## The lessons' figures")[1]
    for name in promised():
        if name.startswith("lesson_lib.figures."):
            *_, lesson, figure = name.split(".")
            assert re.search(rf"`{lesson}`.*`{figure}\b", table), name
