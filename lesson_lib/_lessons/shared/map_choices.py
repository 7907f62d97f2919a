"""What the map panel offers for a map that was just read: its layers, its symbols, a preview."""

import base64
from typing import Any

import numpy as np
from PIL import Image

from lesson_lib._lessons.shared.tiles import palette
from lesson_lib._support.grid import grid_of
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live._scene import png
from lesson_lib.maps._reading import Reading
from lesson_lib.tilemap import TileMap

_MOST_SYMBOLS, _MOST_PIXELS = 200, 256
_TINTS = "#e4e4e4", "#bfdcf2", "#f9d9a8", "#c5e8c9", "#e6c9ee", "#f7c4bb", "#f3efb0", "#bfe9e6"


def walls_in(found: Reading, tilemap: TileMap) -> list[str]:
    """The symbols that this reading of the same text took for walls."""
    walls = grid_of(tilemap).walls
    if walls.shape != found.codes.shape:
        return []
    return [found.symbols[code] for code in np.unique(found.codes[walls])]


def offer(found: Reading, walls: list[str]) -> dict[str, Any]:
    """Each symbol has a tint of its own in the preview, until it is ticked."""
    counts = found.counts()
    tints = {text: _TINTS[place % len(_TINTS)] for place, (text, _) in enumerate(counts)}
    tints |= dict.fromkeys(walls, colors.WALL)
    step = -(-max(found.codes.shape) // _MOST_PIXELS)
    pixels = palette(*(tints[text] for text in found.symbols))[found.codes[::step, ::step]]
    symbols = [
        {"text": text, "label": text.strip()[:20] or tr("space"), "count": count}
        | {"isWall": text in walls, "tint": tints[text]}
        for text, count in counts[:_MOST_SYMBOLS]
    ]
    return {"symbols": symbols, "preview": base64.b64encode(png(Image.fromarray(pixels))).decode()}
