"""The worked edition: each stub with its solution in its place."""

import ast
import linecache

from lesson_lib.exercises.calling import Function
from lesson_lib.exercises.needs import Needs, split, statements_in
from lesson_lib.exercises.notebook import checks_in, defines
from lesson_lib.exercises.solutions import find, solution_source


def worked_source(cell_source: str) -> str:
    """The cell with each function that it checks replaced by the course's solution."""
    for check in checks_in(cell_source):
        if check.is_quoted:
            cell_source = with_solution(cell_source, check.answer, check.key)
    return cell_source


def with_solution(cell_source: str, name: str, solution: str | Function) -> str:
    """The cell with the stub `name` worked, from an exercise's name or a teacher's function."""
    if not defines(cell_source, name):
        return cell_source
    lines = cell_source.split("\n")
    for stub in reversed(statements_in(cell_source)):
        if isinstance(stub, ast.FunctionDef) and stub.name == name:
            if isinstance(solution, str):
                worked = _in_place_of(stub, find(solution).name, cell_source)
            else:
                worked = _source_of(solution, name)
            if worked:
                lines[stub.lineno - 1 : stub.end_lineno] = [worked]
    return "\n".join(lines)


def _source_of(solution: Function, name: str) -> str:
    """The solution under this name, after all that it needs from its file. "" for a lambda."""
    code = getattr(solution, "__code__", None)
    if code is None or code.co_qualname != code.co_name or not code.co_name.isidentifier():
        return ""
    pieces = [*split("".join(linecache.getlines(code.co_filename))).values(), code.co_name]
    parts = [pieces[number] for number in Needs(pieces).of([len(pieces) - 1])[:-1]]
    alias = [] if name == code.co_name else [f"{name} = {code.co_name}"]
    return "\n\n\n".join([*parts, *alias]) if parts else ""


def _in_place_of(stub: ast.FunctionDef, name: str, cell_source: str) -> str:
    above, _, function = solution_source(name).rpartition(f"def {name}(")
    header, *body = f"def {stub.name}({function}".split("\n")
    if ast.get_docstring(stub) is not None:
        header += f"\n    {ast.get_source_segment(cell_source, stub.body[0])}"
    return above + "\n".join([header, *body])
