"""Tiled's .tmx and .tmj. Only one layer's tile numbers are read, so no other file is opened."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from lesson_lib.language import tr
from lesson_lib.maps.core import Legend, Reading, Row, check_side, problem, shown
from lesson_lib.maps.symbols import spelling
from lesson_lib.tilemap import TileMap

_ANY_TILE = Legend("", "0", is_numeric=True)  # no number, not even 1, is known to mean a wall
_XML = re.compile(r"(?:<![^>]*+>\s*+)*+<(?:map|tileset)\b|<\?xml")
_JSON = re.compile(r'\{(?:(?=.*"tiledversion")|(?=.*"layers")(?=.*"tilewidth"))', re.S)
_LUA = re.compile(r"\b(?:lua|tiled)version\s*+=\s*+\"")
_OTHER_EDITORS = {'"ogmoVersion"': "Ogmo", '"jsonVersion"': "LDtk", '"layerInstances"': "LDtk"}


def read_tiled(text: str, reading: Reading) -> TileMap | None:
    """None if this is not an editor's own file."""
    text = text.lstrip("\ufeff \t\r\n")
    if not (_XML.match(text) or _JSON.match(text)):
        _refuse_other_exports(text)
        return None
    with _damage_explained():
        if "<!ENTITY" in text:  # Tiled writes none, and one can swell to any size
            raise ValueError("ENTITY")
        root = json.loads(text) if text[0] == "{" else ElementTree.fromstring(text)
        layers = list(_tile_layers(root))
    _check_kind(root)
    if not layers:
        raise problem(1, tr("this Tiled file has no tile layer; open the map, not its tileset"))
    tiles = _tiles(layers[reading.choose_layer([str(each.get("name", "")) for each in layers])])
    names = {tile: spelling(str(tile)) for tile in np.unique(tiles).tolist()}
    rows = [Row(1, [names[tile] for tile in row.tolist()]) for row in tiles]
    return reading.tilemap(rows, _ANY_TILE)


def _refuse_other_exports(text: str) -> None:
    if _LUA.search(text, 0, 500):
        raise problem(1, tr("this is Tiled's export for Lua; use the map's .tmx file"))
    for mark, editor in _OTHER_EDITORS.items():
        if text[:1] == "{" and mark in text:
            cause = tr("this is a level from {editor}; export a layer as CSV", editor=editor)
            raise problem(1, cause)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # whatever the first missing or mangled field leads to
        why = shown(str(error))
        cause = tr("this Tiled file is damaged ({why}); save it from Tiled again", why=why)
        raise problem(1, cause) from None


def _check_kind(root: Any) -> None:
    if root.get("infinite") in ("1", True):
        raise problem(1, tr("this map is endless; in Tiled, untick Infinite in Map Properties"))
    width, height = (root.get(name, 1) for name in ("tilewidth", "tileheight"))
    if root.get("orientation", "orthogonal") != "orthogonal" or width != height:
        cause = tr(
            "this map's cells are not square; in Map Properties, make it Orthogonal, "
            "with tiles as wide as they are high"
        )
        raise problem(1, cause)


def _tile_layers(group: Any) -> Iterator[Any]:
    for layer in group.get("layers", ()) if isinstance(group, dict) else group:
        kind = layer.get("type") if isinstance(layer, dict) else layer.tag
        if kind == "group":
            yield from _tile_layers(layer)
        elif kind in ("layer", "tilelayer"):
            yield layer


def _tiles(layer: Any) -> NDArray[np.int64]:
    with _damage_explained():
        width, height = int(layer.get("width")), int(layer.get("height"))
        data = layer if isinstance(layer, dict) else layer.find("data")
        packing = data.get("compression") or ""
    check_side(1, max(width, height))
    if packing not in ("", "zlib", "gzip"):
        cause = tr(
            "this layer is packed with {kind}; in Map Properties, set Tile Layer Format to CSV",
            kind=shown(str(packing)),
        )
        raise problem(1, cause)
    with _damage_explained():
        return np.array(_numbers(data, max(width * height, 0)), np.int64).reshape(height, width)


def _numbers(data: Any, count: int) -> Any:
    """A layer's tiles, row after row, from a list, from CSV, from base64 or from <tile> tags."""
    content = data["data"] if isinstance(data, dict) else data.text
    if isinstance(content, list):
        return content
    if data.get("encoding") == "csv":
        return list(map(int, content.split(",")))
    if data.get("encoding") is None and not isinstance(data, dict):
        return [int(tile.get("gid", 0)) for tile in data]
    raw = base64.b64decode(content)
    if data.get("compression"):
        unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS)  # takes zlib and gzip alike
        raw = unpacker.decompress(raw, 4 * count + 1)  # no further than the layer's stated size
        if not unpacker.eof or unpacker.unused_data:
            raise ValueError("wrong size")
    return np.frombuffer(raw, "<u4")
