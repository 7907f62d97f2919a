"""What was written against one release keeps working in the next."""

import ast

import pytest

from lesson_lib.exercises.notebook import code_cells
from lesson_tools.edition import lesson_files, read
from tests.promise.surface import broken, by_name, present, promised


@pytest.fixture(scope="module")
def today():
    return present()


def test_no_name_argument_exercise_or_command_is_lost(today):
    assert broken(promised(), today) == []


def test_nothing_becomes_public_by_accident(today):
    new = today.items() - promised().items()
    assert not new, "start it with _, or promise it for good: python -m tests.promise.surface"


@pytest.mark.parametrize(
    "changed",
    [
        "g(a, b=1, *, c=2)",
        "f",
        "f(a, *, c=2)",
        "f(x, b=1, *, c=2)",
        "f(a, b, *, c=2)",
        "f(a, b=5, *, c=2)",
        "f(a, *, b=1, c=2)",
        "f(a, /, b=1, *, c=2)",
        "f(a, new=0, b=1, *, c=2)",
        "f(a, b=1)",
        "f(a, b=1, *, c=2, new)",
    ],
)
def test_a_break_is_noticed(changed):
    assert broken(by_name(["f(a, b=1, *, c=2)"]), by_name([changed]))


@pytest.mark.parametrize(
    "changed",
    ["f(a=0, b=1, *, c=2)", "f(a, b=1, new=0, *, c=2)", "f(a, b=1, c=2)", "f(a, b=1, *, c=2, **d)"],
)
def test_an_addition_is_no_break(changed):
    assert not broken(by_name(["f(a, b=1, *, c=2)"]), by_name([changed, "g(a)"]))


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_a_lesson_uses_only_promised_names(path):
    """Students keep their copies, so whatever a lesson names can never go."""
    names = promised()
    modules = {name.rpartition(".")[0] for name in names}
    nodes = list(ast.walk(ast.parse("\n".join(cell.source for cell in code_cells(read(path))))))
    imported = {
        each.asname or each.name: f"{node.module}.{each.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lesson_lib")
        for each in node.names
    }
    used = set(imported.values())
    for node in nodes:
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_"), ast.unparse(node)
            if (owner := imported.get(ast.unparse(node.value))) in modules:
                used.add(f"{owner}.{node.attr}")
    assert used - names.keys() - modules == set()
