"""The solutions as a class sees them: folded in a lesson, or in place in the worked edition."""

import ast
import itertools

from lesson_lib._support.listing import show_folded
from lesson_lib.exercises._registry import find
from lesson_lib.exercises._solutions import lesson_of, solution_source
from lesson_lib.language import tr


def show_answer(name: str, *more: str) -> None:
    """Show the plainest right answer to one exercise or more, folded."""
    names = [find(each).name for each in (name, *more)]
    parts = (solution_source(*of_one) for _, of_one in itertools.groupby(names, lesson_of))
    show_folded(tr("Show a plain answer"), "\n\n\n".join(parts))


def worked_source(cell_source: str) -> str:
    """The cell with each function it checks replaced by the solution and all that needs.

    The stub's name and docstring stay. A cell that checks nothing comes back unchanged.
    """
    try:
        body = ast.parse(cell_source).body
    except SyntaxError:  # a magic, so no exercise
        return cell_source
    checked = _checked_functions(body)
    lines = cell_source.split("\n")
    for stub in reversed(body):
        if isinstance(stub, ast.FunctionDef) and stub.name in checked:
            worked = _in_place_of(stub, find(checked[stub.name]).name, cell_source)
            lines[stub.lineno - 1 : stub.end_lineno] = [worked]
    return "\n".join(lines)


def _checked_functions(body: list[ast.stmt]) -> dict[str, str]:
    """The exercise that each `check("exercise", function)` names, by function."""
    found = {}
    for statement in body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), ast.Name(used)])):
                found[used] = name
    return found


def _in_place_of(stub: ast.FunctionDef, name: str, cell_source: str) -> str:
    above, _, function = solution_source(name).rpartition(f"def {name}(")
    header, *body = f"def {stub.name}({function}".split("\n")
    if ast.get_docstring(stub) is not None:
        header += f"\n    {ast.get_source_segment(cell_source, stub.body[0])}"
    return above + "\n".join([header, *body])
