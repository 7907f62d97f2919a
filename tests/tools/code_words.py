"""The words for people in a notebook's code: comments, docstrings, labels and captions.

Students copy and change this code, so nothing in it marks them. They are found by their form.
"""

import ast
import io
import json
import re
import textwrap
import tokenize
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

_OPTIONS = "description", "keys", "presets"
_WORD = re.compile(r"[A-Za-z]{2}")
_PHRASE = re.compile(r"[A-Za-z]{2}[ :!?]| [A-Za-z]{2}")  # no key, colour or sprite has this form


class _Words(NamedTuple):
    start: tuple[int, int]  # line and byte, as ast counts them
    end: tuple[int, int]
    message: str
    write: Callable[[str], str]


def messages(source: str) -> list[str]:
    return [words.message for words in _found(source)]


def map_messages(source: str, change: Callable[[str], str]) -> str:
    lines = source.encode().split(b"\n")
    for (first, start), (last, end), message, write in reversed(_found(source)):
        if (changed := change(message)) != message:
            middle = write(changed).encode()
            lines[first - 1 : last] = [lines[first - 1][:start] + middle + lines[last - 1][end:]]
    return b"\n".join(lines).decode()


def _found(source: str) -> list[_Words]:
    plain = re.sub(r"(?m)^[%!].*", "", source)
    return sorted([*_comments(plain), *_strings(ast.parse(plain))], key=lambda words: words.start)


def _comments(source: str) -> Iterator[_Words]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and _WORD.search(token.string):
            line, before = token.start[0], token.line[: token.start[1]]
            start, end = (len(text.encode()) for text in (before, before + token.string))
            if "noqa" not in token.string:
                yield _Words((line, start), (line, end), token.string.lstrip("# "), "# {}".format)


def _strings(node: ast.AST, is_label: bool = False) -> Iterator[_Words]:
    match node:
        case ast.Expr(ast.Constant(str(text)) as string):
            yield _at(
                string,
                textwrap.dedent(" " * node.col_offset + text).strip(),
                partial(_docstring, indent=node.col_offset),
            )
        case ast.Constant(str(text)):
            if "\n" not in text and (_WORD if is_label else _PHRASE).search(text):
                yield _at(node, text, _quoted)
        case ast.JoinedStr(parts):
            if any(isinstance(part, ast.Constant) and _WORD.search(part.value) for part in parts):
                yield _at(node, ast.unparse(node)[2:-1], lambda text: f"f{_quoted(text)}")
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _strings(child, child in _labels_of(node, is_label))


def _labels_of(node: ast.AST, is_label: bool) -> list[ast.expr | None]:
    """The children in which even a single word is for people."""
    match node:
        case ast.keyword(name, value) if name in _OPTIONS:
            return [value]
        case ast.Call(ast.Name("slider"), [label, *_]):
            return [label]
        case ast.Dict(keys) if is_label:
            return keys
        case ast.Dict(keys, values):  # of options
            pairs = zip(keys, values, strict=True)
            return [value for key, value in pairs if getattr(key, "value", "") in _OPTIONS]
    return []


def _at(node: ast.expr, message: str, write: Callable[[str], str]) -> _Words:
    end = node.end_lineno or 0, node.end_col_offset or 0
    return _Words((node.lineno, node.col_offset), end, message, write)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _docstring(text: str, indent: int) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    ending = '\n"""' if "\n" in text else '"""'
    return textwrap.indent(f'"""{escaped}{ending}', " " * indent).lstrip()
