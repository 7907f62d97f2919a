"""What the map panel offers for a map that was just read: its layers, its symbols, a preview."""

import base64
from typing import Any

import numpy as np
from PIL import Image

from lesson_lib._lessons.shared.tiles import palette
from lesson_lib._support.grid import Symbols, grid_of
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live._scene import png
from lesson_lib.maps._core import counts
from lesson_lib.tilemap import TileMap

_MOST_SYMBOLS, _MOST_PIXELS = 200, 256
_TINTS = "#e4e4e4", "#bfdcf2", "#f9d9a8", "#c5e8c9", "#e6c9ee", "#f7c4bb", "#f3efb0", "#bfe9e6"


def walls_in(found: Symbols, tilemap: TileMap) -> list[str]:
    """The symbols that became the map's walls."""
    return [found.names[code] for code in np.unique(found.codes[grid_of(tilemap).walls])]


def offer(found: Symbols, walls: list[str]) -> dict[str, Any]:
    """Each symbol has a tint of its own in the preview, until it is ticked."""
    counted = counts(found)
    tints = {text: _TINTS[place % len(_TINTS)] for place, (text, _) in enumerate(counted)}
    tints |= dict.fromkeys(walls, colors.WALL)
    step = -(-max(found.codes.shape) // _MOST_PIXELS)
    pixels = palette(*(tints[text] for text in found.names))[found.codes[::step, ::step]]
    symbols = [
        {"text": text, "label": text.strip()[:20] or tr("space"), "count": count}
        | {"isWall": text in walls, "tint": tints[text]}
        for text, count in counted[:_MOST_SYMBOLS]
    ]
    return {"symbols": symbols, "preview": base64.b64encode(png(Image.fromarray(pixels))).decode()}
