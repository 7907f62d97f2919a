"""Read a notebook, and find its exercises.

Every command and `my_answers` read notebooks here. So does the site's page, which has no other
library, so this imports only the standard library.
"""

import ast
import contextlib
import json
import re
from typing import Any, NamedTuple

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]


def parse(content: bytes | str) -> Notebook:
    """A notebook's JSON, with each cell's source as one string. ValueError if it is damaged."""
    try:
        notebook: Notebook = json.loads(content)
        notebook["metadata"] = {**notebook.get("metadata", {})}
        for cell in [*notebook["cells"]]:
            cell.update(source="".join(cell["source"]), metadata={**(cell.get("metadata") or {})})
            if cell["cell_type"] == "code" and not isinstance(cell.get("outputs"), list):
                cell["outputs"] = []
            if not isinstance(cell.get("id", ""), str):
                del cell["id"]
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("this is not a notebook") from error
    return notebook


def tags(cell: NotebookCell) -> set[str]:
    found = cell["metadata"].get("tags")
    return set(map(str, found)) if isinstance(found, list) else set()


def code_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def code_of(notebook: Notebook) -> list[str]:
    return [cell["source"] for cell in code_cells(notebook)]


def prose_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def language_of(notebook: Notebook) -> str | None:
    """The language that its code sets."""
    found = re.search(r"""set_language\(["'](\w+)""", "\n".join(code_of(notebook)))
    return found and found[1]


def student_of(notebook: Notebook) -> str:
    """The name in its `student` metadata, or ""."""
    name = notebook["metadata"].get("student")
    return " ".join(name.split())[:100] if isinstance(name, str) else ""


# Finding the exercises

VERDICT = "lesson_check"  # the metadata in which `check` saves its verdict, with its output
_COMMENT_STRING_OR_CHECK = re.compile(
    r"""#.*|("{3}|'{3})[\s\S]*?\1|(["']).*?\2|\bdef +check\b|(?P<check>\bcheck *\()"""
)


class Check(NamedTuple):
    """A call of `check`, as it is written."""

    key: str  # the exercise's name, or the code that stands in its place
    is_quoted: bool  # so the exercise is one of the course's
    answer: str


def checks_in(source: str) -> list[Check]:
    """Each call is read by itself, so an error elsewhere in the cell does not hide it."""
    matches = _COMMENT_STRING_OR_CHECK.finditer(source) if "check" in source else ()
    calls = (_check_at(source[match.start() :]) for match in matches if match["check"])
    return [call for call in calls if call]


def _check_at(text: str) -> Check | None:
    for closing in re.finditer(r"\)", text[:2000]):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            call: Any = ast.parse(text[: closing.end()], mode="eval").body
            given = dict(zip(["name", "function"], call.args, strict=False))
            match given | {each.arg: each.value for each in call.keywords}:
                case {"name": ast.Constant(str(name)), "function": answer}:
                    return Check(name, True, ast.unparse(answer))
                case {"name": exercise, "function": answer}:
                    return Check(ast.unparse(exercise), False, ast.unparse(answer))
            break
    return None


def defines(source: str, name: str) -> bool:
    return re.search(rf"\bdef +{re.escape(name)}\b", source) is not None


def is_about(source: str, exercise: str, stub: str) -> bool:
    """Whether a cell defines this exercise's function, or checks it."""
    if exercise not in source and stub not in source:
        return False
    is_checked = any(each.key == exercise or each.answer == stub for each in checks_in(source))
    return is_checked or defines(source, stub)


def verdicts_in(cell: NotebookCell) -> dict[str, str]:
    """The state that a cell's saved outputs show, for each exercise that it checks."""
    found = {}
    for output in cell["outputs"]:
        match output:
            case {"metadata": {"lesson_check": {"exercise": str(name), "state": str(state)}}}:
                found[name] = state
    outputs = "" if found else json.dumps(cell["outputs"], ensure_ascii=False)
    if re.search("Correct!|答对了！", outputs):  # printed, or saved before version 1.1
        return {check.key: "right" for check in checks_in(cell["source"])[-1:]}
    return found
