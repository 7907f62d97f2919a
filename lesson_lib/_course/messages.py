"""Find every piece of English that a student sees, and judge a translation of one."""

import ast
import re
import string
from collections.abc import Callable, Collection, Iterator

from nbformat import NotebookNode

from lesson_lib._course import markup
from lesson_lib._course.lessons import PACKAGE, lesson_files, read


def extract() -> dict[str, list[str]]:
    """Each message with the files it is in: the lessons in reading order, then the library."""
    found: dict[str, list[str]] = {}
    for place, messages in _by_file():
        for message in dict.fromkeys(messages):
            found.setdefault(message, []).append(place)
    return found


def _by_file() -> Iterator[tuple[str, list[str]]]:
    for path in lesson_files():
        yield f"notebooks/{path.name}", in_notebook(read(path))
    for path in sorted(PACKAGE.rglob("*.py"), key=lambda path: path.as_posix()):
        yield path.relative_to(PACKAGE.parent).as_posix(), in_code(path.read_text(encoding="utf-8"))


def in_notebook(notebook: NotebookNode) -> list[str]:
    messages = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            messages += markup.paragraphs(cell.source)
        elif cell.cell_type == "code":
            messages += in_code(re.sub(r"(?m)^[%!].*", "", cell.source))  # IPython's magics
    return messages


def in_code(source: str) -> list[str]:
    """The literals given to `tr` and `later`, from top to bottom."""
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in ("tr", "later")
        and node.args
    ]
    calls.sort(key=lambda call: (call.lineno, call.col_offset))
    return [message for call in calls for message in _literals(call.args[0])]


def _literals(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)) if text:
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _literals(one) + _literals(other)
        case ast.JoinedStr():
            raise ValueError(f"{ast.unparse(node)} can't be translated: use tr('{{x}}', x=x)")
    return []  # a variable, marked with later where it was written


def faults(english: str, translation: str) -> list[str]:
    """What a translation has broken. Words may change; everything else must survive."""
    found = [
        f"{what} differ: {sorted(parts(english))} became {sorted(parts(translation))}"
        for what, parts in _MUST_MATCH.items()
        if sorted(parts(english)) != sorted(parts(translation))
    ]
    if _can_be_filled_in(english) and _fields(english) and not _can_be_filled_in(translation):
        found.append("a brace has no partner")
    if _bold_fails(translation) and not _bold_fails(english):
        found.append("**bold** won't show: move the punctuation outside the stars, or add a space")
    return found


def _fields(text: str) -> set[str]:
    return set(re.findall(r"\{\w+(?:[!:.\[][^{}]*)?\}", markup.map_formulas(text, lambda *_: "")))


def _formulas(text: str) -> set[str]:
    wordless = (markup.FORMULA_WORDS.sub(r"\\text{}", latex) for latex in markup.formulas(text))
    return {"".join(latex.split()) for latex in wordless}


def _can_be_filled_in(text: str) -> bool:
    try:
        list(string.Formatter().parse(text))
    except ValueError:
        return False
    return True


def _bold_fails(text: str) -> bool:
    """Markdown ignores stars with punctuation inside them and a letter outside."""
    text = markup.map_formulas(text, lambda *_: "@")  # Jupyter hides formulas behind punctuation
    for match in re.finditer(r"\*\*(\S(?:.*?\S)??)\*\*", re.sub(r"`[^`]*`", "`", text)):
        before = match.string[match.start() - 1 : match.start()]
        after = match.string[match.end() : match.end() + 1]
        edges = (before, match[1][0]), (after, match[1][-1])
        if any(outside.isalnum() and not inside.isalnum() for outside, inside in edges):
            return True
    return False


_MUST_MATCH: dict[str, Callable[[str], Collection[str]]] = {
    "{fields}": _fields,
    "links": markup.links,
    "HTML tags": lambda text: markup.HTML_TAG.findall(markup.mask(text)),
    "formulas": _formulas,
    "heading levels": lambda text: re.findall(r"(?m)^#+(?= )", markup.mask(text)),
}
