"""The pictures and levels that go with a game, made to fit its link."""

import contextlib
import io
import os
from pathlib import Path

from PIL import Image, ImageOps, features

from lesson_lib.language import tr
from lesson_lib.live.sprites import in_rgba
from lesson_tools.share.link import MOST_BYTES, CannotShare, Files, room_for
from lesson_tools.share.program import Program

_PICTURES = ".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"
_LEVELS = ".txt", ".csv", ".tsv", ".map", ".tmx", ".tmj", ".tsx", ".tsj", ".json"
_WORK = ".ipynb", ".py", ".pyc", ".zip"  # these never go as a game's files
_LONGEST, _SHORTEST = 1024, 16  # pixels, of a picture that is shrunk


def on_offer(program: Program, folder: dict[str, Path]) -> dict[str, bool]:
    """Each file that can go, and whether it goes unless the student says otherwise.

    Those of an inner folder are offered if the code mentions that folder.
    """
    code, read = program.code, {os.path.relpath(path) for path in program.files_read}
    used = read | code.files("read") | (code.strings - code.files("write"))
    text = " ".join([*program.texts.values(), *used])
    near = (n for n in folder if "/" not in n or n.partition("/")[0] in text)
    offered = (n for n in near if n in used or n.lower().endswith(_PICTURES + _LEVELS))
    return {name: name in used for name in offered if not name.lower().endswith(_WORK)}


def fitted(texts: Files, paths: dict[str, Path]) -> tuple[Files, dict[str, tuple[int, int]]]:
    """These files, and the new size of each picture that was shrunk. The largest shrinks first."""
    pictures = {name: each for name, path in paths.items() if (each := _picture(path))}
    for name in (n for n in paths if n not in pictures and paths[n].stat().st_size > MOST_BYTES):
        raise CannotShare(tr("{name} is too large for a link. Leave it out.", name=name))
    files = {name: paths[name].read_bytes() for name in paths.keys() - pictures}
    files |= {n: _saved(each) for n, each in pictures.items() if max(each.size) <= _LONGEST}
    shrunk = {name: _within(pictures[name], _LONGEST) for name in pictures.keys() - files}
    files |= {name: _rougher(each) for name, each in shrunk.items()}
    while pictures and (share := room_for(texts | files)) < 1:
        name = max(pictures, key=lambda name: len(files[name]))
        side = max(shrunk.get(name, pictures[name]).size)
        if name in shrunk and (side := int(side * max(0.5, 0.95 * share**0.5))) < _SHORTEST:
            break
        shrunk[name] = _within(pictures[name], side)
        files[name] = _rougher(shrunk[name])
    return dict(sorted(files.items())), {name: each.size for name, each in shrunk.items()}


def size_of(path: Path) -> tuple[int, int]:
    """The size to which the visitor stretches a shrunk picture, so that it can be cut as before."""
    return _within(ImageOps.exif_transpose(Image.open(path)), _LONGEST).size


def _picture(path: Path) -> Image.Image | None:
    with contextlib.suppress(OSError, ValueError, Image.DecompressionBombError):
        if path.suffix.lower() in _PICTURES:
            return ImageOps.exif_transpose(Image.open(path))
    return None


def _within(picture: Image.Image, side: int) -> Image.Image:
    (small := in_rgba(picture)).thumbnail((side, side), Image.Resampling.LANCZOS)
    return small


def _rougher(picture: Image.Image) -> bytes:
    if features.check_codec("jpg") and picture.getchannel("A").getextrema() == (255, 255):
        picture = Image.frombytes("RGB", picture.size, picture.convert("RGB").tobytes())
        picture.save(file := io.BytesIO(), "jpeg", quality=70)
        return file.getvalue()
    return _saved(picture.quantize(128, Image.Quantize.FASTOCTREE))


def _saved(picture: Image.Image) -> bytes:
    """Only its pixels. A picture's file may also say who made it, and where."""
    if picture.mode not in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"):
        picture = picture.convert("RGBA")
    picture.save(file := io.BytesIO(), "png", optimize=True, icc_profile=None)
    return file.getvalue()
