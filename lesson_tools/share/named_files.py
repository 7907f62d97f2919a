"""The levels and pictures that a game's code names."""

import ast
import glob
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageOps

from lesson_lib.language import tr
from lesson_tools.share.link import MOST_BYTES, CannotShare, Files, too_large

_PICTURES = ".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"
_WORK = ".ipynb", ".py", ".zip"  # these never go whole


def named_in(trees: Iterable[ast.AST], words: set[str]) -> Files:
    """A string may be a file's name, or that of a file in a folder that another string names."""
    short = sorted(word for word in words if 0 < len(word) < 200 and word.isprintable())
    listed = set(os.listdir())  # each look at the student's folder is slow, so there are few
    folders = [word for word in short if word.strip("./") in listed and os.path.isdir(word)]
    files = [glob.escape(word) for word in short if Path(word).suffix]
    patterns = [*files, *(each for tree in trees for each in _patterns(tree))]
    patterns += [f"{glob.escape(folder)}/{each}" for folder in folders for each in patterns]
    names = sorted({os.path.normpath(name) for each in patterns for name in glob.glob(each)})
    return {Path(name).as_posix(): _content(Path(name)) for name in names if os.path.isfile(name)}


def _patterns(tree: ast.AST) -> Iterator[str]:
    """`f"walk{n}.png"` and `"walk" + n + ".png"` stand for all the files that they could name."""
    inner: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr | ast.BinOp) and node not in inner:
            inner.update(ast.walk(node))
            pattern = _pattern(node)
            ending = Path(pattern).suffix.lower()
            # "*.txt" might be anything of the student's. A picture, or "level*.txt", is the game's.
            if ending in _PICTURES or (ending[1:].isalnum() and not pattern.startswith("*")):
                yield pattern


def _pattern(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)) if text.isprintable():
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"


def _content(path: Path) -> bytes:
    if path.suffix.lower() in _WORK or path.is_absolute() or ".." in path.parts:
        words = tr(
            "The game names {name}. A link takes only levels and pictures beside the lesson."
        )
        raise CannotShare(tr(words, name=path.as_posix()))
    if path.stat().st_size > MOST_BYTES:
        raise too_large(path.name)
    content = path.read_bytes()
    try:
        picture = Image.open(io.BytesIO(content))
        return (
            as_png(ImageOps.exif_transpose(picture))
            if path.suffix.lower() in _PICTURES
            else content
        )
    except (OSError, ValueError):
        return content


def as_png(picture: Image.Image) -> bytes:
    """Only its pixels. A picture's file may also say who made it, and where."""
    if picture.mode not in ("1", "L", "LA", "P", "RGB", "RGBA"):
        picture = picture.convert("RGBA")
    picture.save(file := io.BytesIO(), "png", optimize=True, icc_profile=None)
    return file.getvalue()
