"""The fold-out panel under a figure: paste a map, upload one, start a blank one, save or open."""

import base64
import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from PIL import Image

from lesson_lib._lessons.shared.map_files import file_name, names_here, same_name, saved_maps
from lesson_lib._lessons.shared.tiles import palette
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.scene import png
from lesson_lib.live.widget import PageWidget
from lesson_lib.maps import format_map
from lesson_lib.maps.core import Reading, counts
from lesson_lib.maps.files import file_text, map_text, read_text, store
from lesson_lib.maps.saved_files import place_of
from lesson_lib.tilemap import TileMap, grid_of

_HERE = Path(__file__).parent
_UPLOAD_MB = 8  # Jupyter closes its socket on a message of 10 MB, so the browser checks first
_LARGEST_BLANK = 128
_MOST_SYMBOLS, _MOST_PIXELS = 200, 256
_TINTS = "#e4e4e4", "#bfdcf2", "#f9d9a8", "#c5e8c9", "#e6c9ee", "#f7c4bb", "#f3efb0", "#bfe9e6"
_NOT_CHANGED = tr("The map was not changed: {reason}")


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
        self._text, self._reading = "", Reading()  # of the map that was pasted last
        self.on_msg(self._receive)

    def paste(self, text: str, layer: str | None = None) -> None:
        """Use the map if it reads as it is. Either way, offer its layers and its symbols."""
        self._text, self.choices = text, {}
        self._reading = reading = Reading(layer=layer)
        tilemap = self._load(lambda: read_text(text, reading), reading.notes)
        self.choices = {"layers": reading.layers, "layer": layer} if reading.layers[1:] else {}
        if (found := reading.symbols) and not (tilemap and set(found.names) <= set("#.~")):
            codes = np.unique(found.codes[grid_of(tilemap).walls]).tolist() if tilemap else []
            self._offer([found.names[code] for code in codes])
        if "walls=" in self.message or "layer=" in self.message:
            self.message += tr(". Here, you can choose below.")
        self._say(self.message, failed=self.failed)

    def tick(self, walls: list[str]) -> None:
        self._offer(walls)
        self._say(tr("Press Use these walls when the preview looks right."))

    def use_walls(self, walls: list[str]) -> None:
        self._offer(walls)
        reading = Reading(walls, self._reading.layer)
        self._load(lambda: read_text(self._text, reading), reading.notes)

    def upload(self, name: str, data: bytes) -> None:
        self.choices = {}
        with self._on_failure(_NOT_CHANGED):
            self.paste(map_text(data, name))

    def blank(self, width: object, height: object) -> None:
        self.choices = {}
        sides = [n for n in (height, width) if isinstance(n, int) and 2 <= n <= _LARGEST_BLANK]
        if len(sides) == 2:
            self._load(lambda: TileMap(np.zeros(sides, int)))
        else:
            words = tr("A blank map is 2 to {most} cells wide and high.", most=_LARGEST_BLANK)
            self._say(words, failed=True)

    def save(self, typed: str, *, replace: bool = False) -> None:
        """Write a file in the notebook's folder. If there is a map of that name, ask first."""
        with self._on_failure(tr("Not saved: {reason}")):
            name = file_name(typed)
            taken = same_name(name, names_here())
            if taken and not _is_a_map(taken):
                raise ValueError(tr("{name} exists and is not a map", name=taken))
            if taken and not replace:
                words = tr("{name} already exists. Replace it with the map on show?", name=taken)
                self._say(words, replace=name)
                return
            path = Path(taken or name)
            store(self._current(), path, "w")
            self._say(tr("Saved as {path}", path=place_of(path)))
            self.list_files(path.name)

    def open_saved(self, name: str) -> None:
        self.choices = {}
        with self._on_failure(tr("Cannot open {name}: {reason}"), name=name):
            if name not in saved_maps():
                raise ValueError(tr("it is no longer in this folder"))
            self.paste(file_text(Path(name)))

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
        with self._on_failure(_NOT_CHANGED):
            tilemap = read()
            self._use(tilemap)
            self._say(" ".join([_summary(tilemap), *notes]))
            return tilemap
        return None

    def _offer(self, walls: list[str]) -> None:
        """The symbols, and a preview in which each has a tint of its own until it is ticked."""
        if not (found := self._reading.symbols):
            return
        counted = counts(found)
        tints = {text: _TINTS[place % len(_TINTS)] for place, (text, _) in enumerate(counted)}
        tints |= dict.fromkeys(walls, colors.WALL)
        step = -(-max(found.codes.shape) // _MOST_PIXELS)
        pixels = palette(*(tints[text] for text in found.names))[found.codes[::step, ::step]]
        self.choices["preview"] = base64.b64encode(png(Image.fromarray(pixels))).decode()
        self.choices["symbols"] = [
            {"text": text, "label": text.strip()[:20] or tr("space"), "count": count}
            | {"isWall": text in walls, "tint": tints[text]}
            for text, count in counted[:_MOST_SYMBOLS]
        ]

    @contextlib.contextmanager
    def _on_failure(self, words: str, **fields: str) -> Iterator[None]:
        """Say these words, with their {reason} filled in."""
        try:
            yield
        except (OSError, ValueError) as error:
            self._say(tr(words, reason=reason(error), **fields), failed=True)

    def _say(self, message: str, *, failed: bool = False, **more: str) -> None:
        self.message, self.failed = message, failed
        self.send({"message": message, "failed": failed, "choices": self.choices, **more})

    def _receive(self, _widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        """A request has an action, and that action's arguments by name. A buffer is its `data`."""
        actions: dict[str, Callable[..., object]] = {
            "paste": lambda data: self.paste(data.decode()),
            "upload": self.upload,
            "layer": lambda layer: self.paste(self._text, layer),
            "tick": self.tick,
            "walls": self.use_walls,
            "blank": self.blank,
            "save": self.save,
            "open": self.open_saved,
            "list": self.list_files,
            "hello": self._on_shown,
            "show": self.show_as_text,
        }
        data = {"data": bytes(buffers[0])} if buffers else {}
        try:
            actions[request.pop("action")](**request, **data)
        except Exception as error:  # or the page would go on waiting, with no word of why
            self._say(f"{type(error).__name__}: {error}", failed=True)


def _summary(tilemap: TileMap) -> str:
    words = tr("Read a map {width} wide and {height} high. Walls: {walls}. Mud: {mud}.")
    walls, mud = grid_of(tilemap).walls.sum(), grid_of(tilemap).muddy.sum()
    return tr(words, width=tilemap.width, height=tilemap.height, walls=walls, mud=mud)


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
