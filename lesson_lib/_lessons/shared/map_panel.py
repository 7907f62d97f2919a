"""The fold-out panel under a figure: paste a map, upload one, start a blank one, save or open."""

import base64
import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from PIL import Image

from lesson_lib._lessons.shared.map_files import file_name, names_here, same_name, saved_maps, store
from lesson_lib._lessons.shared.tiles import palette
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.scene import png
from lesson_lib.live.widget import PageWidget
from lesson_lib.maps import format_map
from lesson_lib.maps.core import Reading, counts
from lesson_lib.maps.files import file_text, map_text, read_text
from lesson_lib.maps.saved_files import place_of
from lesson_lib.tilemap import Symbols, TileMap, grid_of

_HERE = Path(__file__).parent
_UPLOAD_MB = 8  # Jupyter closes its socket on a message of 10 MB, so the browser checks first
_LARGEST_BLANK = 128


class MapPanel(PageWidget):
    """`current()` gives the map on show, and `use(tilemap)` puts another in its place.

    `use` may refuse a map by raising ValueError, before it has changed anything. `on_shown` is
    called whenever a browser puts the panel on its page.
    """

    _esm = traitlets.Unicode((_HERE / "map_panel.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_HERE / "map_panel.css").read_text("utf-8")).tag(sync=True)

    def __init__(
        self,
        current: Callable[[], TileMap],
        use: Callable[[TileMap], object],
        on_shown: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(settings=_settings())
        self._current, self._use, self._on_shown = current, use, on_shown
        self.message, self.failed = "", False
        self.choices: dict[str, Any] = {}  # the layers and symbols on offer
        self._text = ""
        self._layer: str | None = None
        self._found: Symbols | None = None
        self.on_msg(self._receive)

    def paste(self, text: str, layer: str | None = None) -> None:
        """Use the map if it reads as it is. Either way, offer its layers and its symbols."""
        self._text, self._layer = text, layer
        reading, self.choices = Reading(layer=layer), {}
        tilemap = self._load(lambda: read_text(text, reading), reading.notes)
        self._found = reading.symbols
        self.choices = {"layers": reading.layers, "layer": layer} if reading.layers[1:] else {}
        if self._found and not (tilemap and set(self._found.names) <= set("#.~")):
            self.tick(walls_in(self._found, tilemap) if tilemap else [])
        if "walls=" in self.message or "layer=" in self.message:
            self.message += tr(". Here, you can choose below.")
        self._say(self.message, failed=self.failed)

    def tick(self, walls: list[str]) -> None:
        if self._found:
            self.choices |= offer(self._found, walls)

    def use_walls(self, walls: list[str]) -> None:
        reading = Reading(walls, self._layer)
        self._load(lambda: read_text(self._text, reading), reading.notes)

    def upload(self, name: str, data: bytes) -> None:
        try:
            text = map_text(data, name)
        except ValueError as error:
            self.choices = {}
            self._fail(tr("The map was not changed: {reason}", reason=error))
        else:
            self.paste(text)

    def blank(self, width: object, height: object) -> None:
        self.choices = {}
        sides = [n for n in (height, width) if isinstance(n, int) and 2 <= n <= _LARGEST_BLANK]
        if len(sides) == 2:
            self._load(lambda: TileMap(np.zeros(sides, int)))
        else:
            self._fail(tr("A blank map is 2 to {most} cells wide and high.", most=_LARGEST_BLANK))

    def save(self, typed: str, *, replace: bool = False) -> None:
        """Write a file in the notebook's folder. If there is a map of that name, ask first."""
        try:
            name = file_name(typed)
            taken = same_name(name, names_here())
            if taken and not _is_a_map(taken):
                raise ValueError(tr("{name} exists and is not a map", name=taken))
            if taken and not replace:
                words = tr("{name} already exists. Replace it with the map on show?", name=taken)
                self._say(words, replace=name)
                return
            path = Path(taken or name)
            store(self._current(), path)
        except (OSError, ValueError) as error:
            self._fail(tr("Not saved: {reason}", reason=reason(error)))
        else:
            self._say(tr("Saved as {path}", path=place_of(path)))
            self.list_files(path.name)

    def open_saved(self, name: str) -> None:
        try:
            if name not in saved_maps():
                raise ValueError(tr("it is no longer in this folder"))
            text = file_text(Path(name))
        except (OSError, ValueError) as error:
            self.choices = {}
            self._fail(tr("Cannot open {name}: {reason}", name=name, reason=reason(error)))
        else:
            self.paste(text)

    def list_files(self, chosen: str | None = None) -> None:
        with contextlib.suppress(OSError):  # then there are none to offer, and Save says why
            self.send({"files": saved_maps(), "chosen": chosen})

    def note(self, words: str, *, failed: bool = False) -> None:
        """Words beside the panel's title, which show while it is folded too."""
        self.send({"note": words, "failed": failed})

    def show_as_text(self) -> None:
        words = tr("This is the map on show. Copy it, or edit it and press Use this text.")
        self._say(words, text=format_map(self._current()))

    def close(self) -> None:
        # Let go of the figure.
        self._current = self._use = self._on_shown = None  # type: ignore[assignment]
        super().close()

    def _load(self, read: Callable[[], TileMap], notes: Sequence[str] = ()) -> TileMap | None:
        try:
            tilemap = read()
            self._use(tilemap)
        except ValueError as error:
            self._fail(tr("The map was not changed: {reason}", reason=error))
            return None
        size = {"width": tilemap.width, "height": tilemap.height}
        counts = {"walls": grid_of(tilemap).walls.sum(), "mud": grid_of(tilemap).muddy.sum()}
        words = tr(
            "Read a map {width} wide and {height} high. Walls: {walls}. Mud: {mud}.",
            **size,
            **counts,
        )
        self._say(" ".join([words, *notes]))
        return tilemap

    def _fail(self, message: str) -> None:
        self._say(message, failed=True)

    def _say(self, message: str, *, failed: bool = False, **more: str) -> None:
        self.message, self.failed = message, failed
        self.send({"message": message, "failed": failed, "choices": self.choices, **more})

    def _receive(self, _widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        try:
            match request["action"]:
                case "paste":
                    self.paste(bytes(buffers[0]).decode())
                case "upload":
                    self.upload(request["name"], bytes(buffers[0]))
                case "layer":
                    self.paste(self._text, request["layer"])
                case "tick":
                    self.tick(request["walls"])
                    self._say(tr("Press Use these walls when the preview looks right."))
                case "walls":
                    self.tick(request["walls"])
                    self.use_walls(request["walls"])
                case "blank":
                    self.blank(request["width"], request["height"])
                case "save":
                    self.save(request["name"])
                case "replace":
                    self.save(request["name"], replace=True)
                case "open":
                    self.open_saved(request["name"])
                case "list":
                    self.list_files()
                case "hello":
                    self._on_shown()
                case "show":
                    self.show_as_text()
        except Exception as error:  # or the page would go on waiting, with no word of why
            self._fail(f"{type(error).__name__}: {error}")


def reason(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def _is_a_map(name: str) -> bool:
    """Such a file may be replaced. Notes, or the course's requirements.txt, may not."""
    try:
        read_text(file_text(Path(name)), Reading())
    except ValueError:
        return not Path(name).stat().st_size
    return True


def _settings() -> dict[str, Any]:
    words = {
        "title": tr("Your own map"),
        "hint": tr("Paste a map: rows of 0 and 1, or of # for wall, . for floor and ~ for mud"),
        "paste": tr("Use this text"),
        "show": tr("Show map as text"),
        "upload": tr("Upload a file"),
        "blank": tr("Blank map"),
        "width": tr("Width"),
        "height": tr("Height"),
        "save": tr("Save"),
        "name": tr("File name"),
        "replace": tr("Replace"),
        "cancel": tr("Cancel"),
        "open": tr("Open"),
        "files": tr("Saved maps"),
        "noFiles": tr("No saved maps"),
        "layer": tr("Layer"),
        "which": tr("Which are walls?"),
        "preview": tr("A preview of the map"),
        "walls": tr("Use these walls"),
        "waiting": tr("Waiting for Python…"),
        "unreadable": tr("The browser could not open that file."),
        "tooLarge": tr(
            "Over {size} MB is too large to send through the page. Put the file beside the "
            'notebook, and load it in a cell with read_map("its name").',
            size=_UPLOAD_MB,
        ),
    }
    return {"words": words, "mostBytes": _UPLOAD_MB * 2**20, "largestBlank": _LARGEST_BLANK}


# What the map panel offers for a map that was just read: its layers, its symbols, a preview.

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
