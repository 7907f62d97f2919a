"""A matplotlib renderer that writes down what it is asked to draw, for js/paint.js to paint.

Each operation is a JSON array. Lengths are whole quarter pixels, with y up, and a list of
points holds each point's difference from the one before.

    ["s", stroke, fill, width, dashes, cap, join, clip box, clip path]   style for what follows
    ["p", codes, points]                     a path; codes are matplotlib's, "" for a plain line
    ["m", codes, points, places]             one marker path, stamped at each place
    ["c", centres, radii]                    circles
    ["t", text, bold, x, y, size, degrees]   a line of text, stroked first and then filled
    ["g", name, across, down, centres]       a sprite at each centre; its sides are two (x, y)
    ["e", emoji, across, down, centres]      the same for an emoji, in the browser's own font
    ["i", png, across, down, centres]        the same for a picture that the browser does not keep
"""

import functools
import json
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform, TransformedPath
from numpy.typing import ArrayLike, NDArray

from lesson_lib.live import fonts
from lesson_lib.live.sprites import Sprite, fleeting

SUBPIXELS = 4
_DIGITS = bytes.maketrans(bytes([0, 1, 2, 3, 4, Path.CLOSEPOLY]), b"012345")
_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def _steps(points: ArrayLike) -> list[int]:
    scaled = np.asarray(points, dtype=float) * SUBPIXELS
    whole = np.rint(np.minimum(np.maximum(scaled, -1e8), 1e8)).astype(np.int64).ravel()
    whole[2:] = whole[2:] - whole[:-2]
    return whole.tolist()  # type: ignore[no-any-return]


def encode_path(path: Any, transform: Transform) -> tuple[str, list[int]]:
    points, codes = transform.transform(path.vertices), path.codes
    if not math.isfinite(points.sum()):  # matplotlib breaks a line at a NaN
        cleaned = Path(points, codes).cleaned(remove_nans=True, curves=True)
        points, codes = np.nan_to_num(cleaned.vertices), cleaned.codes
    digits = b"" if codes is None else np.asarray(codes, np.uint8).tobytes().translate(_DIGITS)
    return digits.decode(), _steps(points)


@functools.lru_cache(maxsize=512)
def _css(red: float, green: float, blue: float, alpha: float = 1) -> str:
    return "#" + bytes(round(255 * part) for part in (red, green, blue, alpha)).hex()


class Recorder(RendererBase):
    """Collects one frame. `operations` is the frame, and `glyphs` the characters it uses."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self.operations: list[str] = []
        self.glyphs: set[tuple[str, bool]] = set()
        self.sprites: dict[str, Sprite] = {}
        self.held_style = ""  # while there is one, it stands in for the drawing state
        self._style = ""

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return 1.5

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def _add(self, gc: GraphicsContextBase, face: Any, *operation: object) -> None:
        self._use(self.held_style or self.style_of(gc, face))
        self.operations.append(_to_json(operation))

    def _use(self, style: str) -> None:
        if style != self._style:
            self._style = style
            self.operations.append(style)

    def style_of(self, gc: GraphicsContextBase, face: Any) -> str:
        per_point = SUBPIXELS * self.dpi / 72
        width = round(gc.get_linewidth() * per_point, 1)
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        offset, pattern = gc.get_dashes()
        dashes = 0 if pattern is None else [round(d * per_point, 1) for d in (offset, *pattern)]  # type: ignore[misc]
        box = gc.get_clip_rectangle()
        clip_path, clip_transform = gc.get_clip_path()
        style = [
            "s",
            _css(*gc.get_rgb()) if width else 0,
            0 if face is None else _css(*face),
            width,
            dashes,
            gc.get_capstyle()[0],
            gc.get_joinstyle()[0],
            [round(v * SUBPIXELS) for v in box.get_points().ravel().tolist()] if box else 0,
            encode_path(clip_path, clip_transform) if clip_path and clip_transform else 0,
        ]
        return _to_json(style)

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        self._add(gc, rgbFace, "p", *encode_path(path, transform))
        if gc.get_hatch():
            self._hatch(gc, path, transform)

    def _hatch(self, gc: GraphicsContextBase, path: Path, transform: Transform) -> None:
        """Tile the one-inch hatch pattern over the picture, clipped to the path."""
        lines = self.new_gc()
        lines.set_clip_rectangle(gc.get_clip_rectangle())
        lines.set_clip_path(TransformedPath(path, transform))
        lines.set_foreground(gc.get_hatch_color())
        lines.set_linewidth(gc.get_hatch_linewidth())
        tiles = np.mgrid[0 : self.width : self.dpi, self.height - self.dpi : -self.dpi : -self.dpi]
        pattern = encode_path(gc.get_hatch_path(), Affine2D().scale(self.dpi))
        self._add(lines, None, "m", *pattern, _steps(tiles.reshape(2, -1).T))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        places = _steps(points[np.isfinite(points).all(axis=1)])
        self._add(gc, rgbFace, "m", *encode_path(marker_path, marker_trans), places)

    def draw_circles(
        self, gc: GraphicsContextBase, centers: NDArray[Any], radii: NDArray[Any], face: Any
    ) -> None:
        """A short cut for round shapes: three numbers each, where a path takes fifty."""
        quarters = np.rint(radii * SUBPIXELS).astype(np.int64).tolist()
        self._add(gc, face, "c", _steps(centers), quarters)

    def draw_arcs(self, points: NDArray[Any], runs: Iterable[tuple[int, int, str]]) -> None:
        """A short cut for many paths of Bézier arcs: each is its two ends and its style."""
        steps, starts = _steps(points), np.rint(points * SUBPIXELS).clip(-1e8, 1e8).astype(int)
        for first, last, style in runs:
            if style != self._style:
                self._style = style
                self.operations.append(style)
            line = starts[first].tolist() + steps[2 * first + 2 : 2 * last + 2]
            self.operations.append(f'["p","1{"4" * (last - first)}",{line}]'.replace(" ", ""))

    def draw_sprites(
        self, gc: Any, sprite: Sprite, across: complex, down: complex, centers: Iterable[complex]
    ) -> None:
        """A point (x, y) comes as x + yj."""
        steps, x, y = [], 0, 0
        for center in centers:
            steps += [round(center.real * SUBPIXELS) - x, round(center.imag * SUBPIXELS) - y]
            x, y = x + steps[-2], y + steps[-1]
        sides = [[round(z.real * SUBPIXELS), round(z.imag * SUBPIXELS)] for z in (across, down)]
        if sprite.is_kept:
            self.sprites[sprite.name] = sprite
            start = f'"g","{sprite.name}"'
        else:
            start = f'"e",{_to_json(sprite.emoji)}' if sprite.emoji else f'"i","{sprite.png}"'
        self._use(self.held_style or self.style_of(gc, None))  # for its clip box
        self.operations.append(f"[{start},{sides[0]},{sides[1]},{steps}]")

    def draw_words(
        self,
        gc: GraphicsContextBase,
        face: Any,
        text: str,
        bold: bool,
        place: tuple[float, float],
        points: float,
        degrees: float = 0,
    ) -> None:
        """A short cut for text: the browser keeps each character's outline once it has it."""
        self.glyphs.update((char, bold) for char in text)
        x, y = (round(part * SUBPIXELS) for part in place)
        size = round(self.points_to_pixels(points) * SUBPIXELS, 1)
        self._add(gc, face, "t", text, int(bold), x, y, size, float(degrees))

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        weight = prop.get_weight()
        bold = (weight_dict[weight] if isinstance(weight, str) else weight) >= 600
        if ismath or not fonts.is_plain(prop):
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # comes back as a path
            return
        gc.set_linewidth(0)
        self.draw_words(gc, gc.get_rgb(), s, bold, (x, y), prop.get_size_in_points(), angle)

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = np.divide(im.shape[:2], self.get_image_magnification())
        center = complex(x + width / 2, y + height / 2)
        self.draw_sprites(gc, fleeting(im), width, height * 1j, [center])
