"""Tiled's .tmx and .tmj. Only one tile layer goes to pytiled-parser, so it opens no other file."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import problem, shown
from lesson_lib.maps._reading import Reading, with_floor
from lesson_lib.tilemap import TileMap

_XML = re.compile(r"(?:<\?xml[^>]*>\s*+)?(?:<![^>]*>\s*+)*+<(map|tileset)\b|<\?xml")
_TILED = re.compile(r'"(?:tiledversion|tilewidth)"')
_OTHERS = {'"ogmoVersion"': "Ogmo", '"jsonVersion"': "LDtk", '"layerInstances"': "LDtk"}


class _Refused(Exception):
    pass


def read(text: str, reading: Reading) -> TileMap | None:
    """None if this is not an editor's own file."""
    text = text.lstrip("\ufeff \t\r\n")
    is_json = (
        text[:1] == "{" and ('"layers"' in text or '"tiledversion"' in text) and _TILED.search(text)
    )
    if not is_json and not _XML.match(text):
        for mark, editor in _OTHERS.items():
            if (
                text[:1] == "{"
                and mark in text
                and ('"tile' in text or not re.search(r"\[\s*\[", text))
            ):
                words = tr(
                    "this is a level from {editor}; export a layer as CSV, or paste its rows",
                    editor=editor,
                )
                raise problem(1, words)
        return None
    try:
        root = json.loads(text) if is_json else _parse_xml(text)
        _check_kind(root)
        layers = list(_tile_layers(root))
        names = [str(layer.get("name", "")) for layer in layers]
    except _Refused as error:
        raise problem(1, str(error)) from None
    except (ValueError, SyntaxError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(error) from None
    if not layers:
        raise problem(1, tr("this Tiled file has no tile layer; open the map, not its tileset"))
    rows = _rows(layers[reading.choose_layer(names)])
    if tileset := re.search(r"""source"?\s*[=:]\s*"([^"]+\.(?:tsx|tsj|json))""", text):
        words = tr(
            "The tileset {name} is not read, as walls need only the tiles' numbers.",
            name=shown(tileset[1]),
        )
        reading.notes.append(words)
    if reading.is_told:
        return reading.as_told((1, list(map(str, row))) for row in rows.tolist())
    return with_floor(rows != 0, map(str, np.unique(rows).tolist()))


def _damaged(error: Exception) -> ValueError:
    why = shown(str(error))
    return problem(1, tr("this Tiled file is damaged ({why}); save it from Tiled again", why=why))


def _parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:  # Tiled writes none, and one can swell to any size
        raise ValueError("ENTITY")
    return ElementTree.fromstring(text)


def _check_kind(root: Any) -> None:
    if root.get("infinite") in ("1", True):
        raise _Refused(tr("this map is endless; in Tiled, untick Infinite in Map Properties"))
    width, height = (root.get(name, 1) for name in ("tilewidth", "tileheight"))
    if root.get("orientation", "orthogonal") != "orthogonal" or width != height:
        words = tr(
            "this map's cells are not square; in Map Properties, make it Orthogonal, "
            "with tiles as wide as they are high"
        )
        raise _Refused(words)


def _tile_layers(group: Any) -> Iterator[Any]:
    for layer in group.get("layers", ()) if isinstance(group, dict) else group:
        kind = layer.get("type") if isinstance(layer, dict) else layer.tag
        if kind == "group":
            yield from _tile_layers(layer)
        elif kind in ("layer", "tilelayer"):
            yield layer


def _rows(layer: Any) -> Any:
    from pytiled_parser.parsers.json.layer import parse as parse_json
    from pytiled_parser.parsers.tmx.layer import parse as parse_tmx

    is_json = isinstance(layer, dict)
    data = layer if is_json else layer.find("data")
    try:
        width, height = int(layer.get("width")), int(layer.get("height"))
        if max(width, height) > _grid.MAX_SIDE:
            raise _Refused(
                tr("the map has more than {n:,} cells a side, which is the limit", n=_grid.MAX_SIDE)
            )
        if data.get("compression"):
            _check_packed(
                data["data"] if is_json else data.text, data.get("compression"), width * height
            )
        if is_json:
            encoding = "base64" if isinstance(layer["data"], str) else None
            known: Any = {"type": "tilelayer", "name": "", "opacity": 1, "visible": True}
            known |= {"width": width, "height": height, "data": layer["data"], "encoding": encoding}
            tiles: Any = parse_json(known | {"compression": layer.get("compression", "")}, "utf-8")
            rows = tiles.data
        elif data.get("encoding") is None:  # the oldest form, which the library does not read
            rows = np.reshape([int(tile.get("gid", 0)) for tile in data], (height, width))
        else:
            bare = ElementTree.Element("layer", width=str(width), height=str(height))
            ElementTree.SubElement(bare, "data", data.attrib).text = data.text
            tiles = parse_tmx(bare, "utf-8")
            rows = tiles.data
        return np.array(rows, np.int64).reshape(height, width)
    except _Refused as error:
        raise problem(1, str(error)) from None
    except Exception as error:  # the library raises whatever its first missing field leads to
        raise _damaged(error) from None


def _check_packed(packed: str, compression: str, cells: int) -> None:
    """The library would unpack it all, however much that turned out to be."""
    if compression not in ("zlib", "gzip"):
        words = tr(
            "this layer is packed with {kind}; in Map Properties, set Tile Layer Format to CSV",
            kind=shown(compression),
        )
        raise _Refused(words)
    unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS)
    size = len(unpacker.decompress(base64.b64decode(packed), 4 * max(cells, 0) + 1))
    if size != 4 * cells or not unpacker.eof or unpacker.unused_data:
        raise _Refused(tr("this layer does not unpack to the size that it states"))
