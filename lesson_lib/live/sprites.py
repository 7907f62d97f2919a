"""Turns whatever `pen.sprite` is given into pixels: an emoji, a file, text art and so on."""

import base64
import contextlib
import functools
import hashlib
import io
import os
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from PIL import Image, ImageDraw, ImageFont, ImageOps

from lesson_lib.language import tr
from lesson_lib.live import colors, fonts
from lesson_lib.live.errors import Advice
from lesson_lib.maps.saved_files import is_on_the_site

LONGEST = 1024  # pixels; a larger picture is scaled down before it travels
PALETTE = {
    **{"#": colors.INK, "k": colors.INK, "w": "#ffffff", "e": "#9aa3b0", "n": "#8a5a33"},
    **{"r": "#e5383b", "o": "#f48c06", "y": "#ffd23f", "g": "#38b000", "c": "#3ddcd0"},
    **{"b": "#1e78d6", "p": "#9d4edd", "s": "#f6c9a0", ".": "none", " ": "none"},
}
_EMOJI_FONTS = {"seguiemj.ttf": 96, "Apple Color Emoji.ttc": 96, "NotoColorEmoji.ttf": 109}


class Sprite:
    """A picture, named by its pixels, so that the browser needs each one only once.

    The browser draws an `emoji` by itself, so its pixels are only for the still picture.
    """

    def __init__(self, image: Image.Image, emoji: str = "", *, is_kept: bool = True) -> None:
        self.image, self.emoji, self.is_kept = in_rgba(image), emoji, is_kept
        self.image.thumbnail((LONGEST, LONGEST))

    @functools.cached_property
    def name(self) -> str:
        return hashlib.sha1(b"%d" % self.image.width + self.image.tobytes()).hexdigest()[:10]

    @functools.cached_property
    def png(self) -> str:
        self.image.save(file := io.BytesIO(), "png", compress_level=3 if self.is_kept else 1)
        return base64.b64encode(file.getvalue()).decode()


def in_rgba(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would turn nearly all of a 16-bit grey picture white."""
    if not image.mode.startswith("I;16"):
        return image.convert("RGBA")
    grey = np.asarray(image)
    alpha = 255 * (grey != image.info.get("transparency", -1))
    return Image.fromarray(np.dstack([grey >> 8] * 3 + [alpha]).astype(np.uint8))


def to_sprite(picture: Any, palette: Mapping[str, str] | None, files: dict[str, Sprite]) -> Sprite:
    """`files` holds the ones that have been read, by name."""
    if isinstance(picture, list | tuple) and all(isinstance(row, str) for row in picture):
        picture = "\n".join(picture) + "\n"
    if isinstance(picture, str) and "\n" in picture:
        return _from_art(picture, tuple(dict(palette or {}).items()))
    if isinstance(picture, str) and re.fullmatch("[\xa9\xae\u203c-\u3299]", picture):
        picture += "\ufe0f"  # a sign such as ❤ is in colour only with this mark
    if isinstance(picture, str) and fonts.EMOJI.fullmatch(picture):
        return from_emoji(picture)
    if isinstance(picture, str | os.PathLike):
        if (name := os.fspath(picture)) not in files:
            files[name] = _from_file(name)
        return files[name]
    if isinstance(picture, Image.Image):
        picture = picture if picture.mode == "RGBA" else in_rgba(picture)
        return _from_bytes((picture.height, picture.width, 4), picture.tobytes())
    return _from_array(picture)


@functools.lru_cache(maxsize=256)
def from_emoji(emoji: str) -> Sprite:
    """From this computer's emoji font. With none, as in the site's Python, it is a yellow disc."""
    image = Image.new("RGBA", (128, 128))
    draw = ImageDraw.Draw(image)
    for name, size in _EMOJI_FONTS.items():
        with contextlib.suppress(OSError, ImportError):
            font = ImageFont.truetype(name, size)
            draw.text((-4, 64), emoji, font=font, anchor="lm", embedded_color=True)
            break
    if not image.getbbox():
        draw.ellipse((16, 16, 112, 112), PALETTE["y"])
    return Sprite(image, emoji, is_kept=False)


def _from_file(name: str) -> Sprite:
    if not Path(name).is_file():
        how = tr("Put it beside the notebook.")
        if is_on_the_site():
            how = tr("Bring it in with Load my work.")
        raise Advice(f"{tr('There is no file {name}.', name=repr(name))} {how}")
    try:
        with Image.open(name) as image:
            return Sprite(ImageOps.exif_transpose(image))
    except (OSError, SyntaxError, Image.DecompressionBombError):
        words = tr("{name} cannot be read as a picture. Save it as a PNG.", name=repr(name))
        raise Advice(words) from None


@functools.lru_cache(maxsize=256)
def _from_art(art: str, palette: tuple[tuple[str, str], ...]) -> Sprite:
    inks = PALETTE | dict(palette)
    rows = textwrap.dedent(art).strip("\n").rstrip().split("\n")
    if unknown := {*"".join(rows)} - inks.keys():
        letter = repr(min(unknown))
        words = tr("The letter {letter} has no colour. Give it one: {example}")
        raise Advice(words, letter=letter, example=f"palette={{{letter}: 'red'}}")
    width = max(1, *map(len, rows))
    return _from_array([[to_rgba(inks[letter]) for letter in row.ljust(width)] for row in rows])


def _from_array(rows: Any) -> Sprite:
    """As for matplotlib's `imshow`, whole numbers run to 255 and fractions to 1."""
    array = np.asarray(rows)
    array = array[..., None] if array.ndim == 2 else array
    if array.dtype.kind not in "biuf" or array.ndim != 3 or not array.size or array.shape[2] > 4:
        words = tr(
            "A picture is a file's name, rows of text, a Pillow image or an array of pixels, "
            "not {value}."
        )
        raise Advice(words, value=f"{rows!r:.40}")
    if array.dtype == np.uint16 and array.max() > 255:
        array = array >> 8
    if array.dtype != np.uint8:
        scale = 255 if array.dtype.kind in "bf" and not array.max() > 1.5 else 1
        array = np.nan_to_num(array * float(scale)).round().clip(0, 255).astype(np.uint8)
    return _from_bytes(array.shape, array.tobytes())


def fleeting(pixels: Any) -> Sprite:
    """Rows of bytes that may change in every frame, so that neither end should hoard them."""
    return _latest(pixels.shape, pixels.astype(np.uint8).tobytes(), is_kept=False)


def _unpacked(shape: tuple[int, ...], pixels: bytes, *, is_kept: bool = True) -> Sprite:
    height, width, depth = shape
    mode = ("L", "LA", "RGB", "RGBA")[depth - 1]
    return Sprite(Image.frombytes(mode, (width, height), pixels), is_kept=is_kept)


_from_bytes, _latest = functools.lru_cache(64)(_unpacked), functools.lru_cache(4)(_unpacked)
