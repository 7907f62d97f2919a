"""The fold-out panel under a figure: paste a map, upload one, start a blank one, save or open."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import traitlets

from lesson_lib.language import tr
from lesson_lib.live.widget import PageWidget
from lesson_lib.maps.files import file_text, format_map, map_text, parse_map, store
from lesson_lib.maps.saved_files import names_here, place_of
from lesson_lib.maps.symbols import plain
from lesson_lib.tilemap import TileMap, grid_of

_HERE = Path(__file__).parent
_UPLOAD_MB = 8  # Jupyter closes its socket on a message of 10 MB, so the browser checks first
_ENDINGS = ".txt", ".csv", ".tsv", ".map", ".tmx", ".tmj"
# A character has up to 4 bytes, and a disk allows 255. % has a meaning in web addresses.
_PLAIN_NAME = re.compile(r'(?!\.)[^/\\:*?"<>|%]{1,60}')
_DEVICES = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *")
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
        self._current, self._use, self.on_shown = current, use, on_shown
        self.message, self.failed = "", False
        self.on_msg(self._receive)

    def paste(self, text: str, walls: str = "", layer: str = "") -> None:
        """`walls` and `layer` are what was typed in their boxes, such as "%" or "12, 13"."""
        named = plain(walls).replace(",", " ").split()
        symbols = named[0] if len(named) == 1 else named or None  # one word, as in walls="%#"
        with self._on_failure(_NOT_CHANGED):
            tilemap = parse_map(text, walls=symbols, layer=layer.strip(" '") or None)
            self._use(tilemap)
            words = tr("Read a map {width} wide and {height} high. Walls: {walls}. Mud: {mud}.")
            counts = {"walls": grid_of(tilemap).walls.sum(), "mud": grid_of(tilemap).muddy.sum()}
            self._say(tr(words, width=tilemap.width, height=tilemap.height, **counts))

    def upload(self, name: str, data: bytes, **choices: str) -> None:
        """Text from the panel's own box comes this way too, with no name."""
        with self._on_failure(_NOT_CHANGED):
            self.paste(map_text(data, name) if name else data.decode(), **choices)

    def open_saved(self, name: str, **choices: str) -> None:
        with self._on_failure(tr("Cannot open {name}: {reason}"), name=name):
            if name not in _saved_maps():
                raise ValueError(tr("it is no longer in this folder"))
            self.paste(file_text(Path(name)), **choices)

    def save(self, typed: str, *, replace: bool = False) -> None:
        """Write a file in the notebook's folder. If there is a map of that name, ask first."""
        with self._on_failure(tr("Not saved: {reason}")):
            name = _name_to_save_as(typed)
            if name in _saved_maps() and not replace:
                words = tr("{name} already exists. Replace it with the map on show?", name=name)
                self._say(words, replace=name)
            else:
                store(self._current(), Path(name), "w")
                self._say(tr("Saved as {path}", path=place_of(Path(name))))
                self.list_files(name)

    def list_files(self, chosen: str | None = None) -> None:
        with contextlib.suppress(OSError):  # then there are none to offer, and Save says why
            self.send({"files": _saved_maps(), "chosen": chosen})

    def note(self, words: str, *, failed: bool = False) -> None:
        """Words beside the panel's title, which show while it is folded too."""
        self.send({"note": words, "failed": failed})

    def show_as_text(self) -> None:
        words = tr("This is the map on show. Copy it, or edit it and press Use this text.")
        self._say(words, text=format_map(self._current()))

    def close(self) -> None:
        """Let go of the figure too."""
        self._current = self._use = self.on_shown = None  # type: ignore[assignment]
        super().close()

    @contextlib.contextmanager
    def _on_failure(self, words: str, **fields: str) -> Iterator[None]:
        """Say these words, with their {reason} filled in."""
        try:
            yield
        except Exception as error:  # of any kind, or the page would wait with no word of why
            message = tr(words, reason=reason(error), **fields)
            if "walls=" in message or "layer=" in message:
                message += tr(". Use the box of that name, and load the map again.")
            self._say(message, failed=True)

    def _say(self, message: str, *, failed: bool = False, **more: str) -> None:
        self.message, self.failed = message, failed
        self.send({"message": message, "failed": failed, **more})

    def _receive(self, _widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        data = {"data": bytes(buffers[0])} if buffers else {}
        with self._on_failure(_NOT_CHANGED):
            getattr(self, request.pop("action"))(**request, **data)


def reason(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def _saved_maps() -> list[str]:
    names = (name for name in names_here() if name.lower().endswith(_ENDINGS))
    return sorted((name for name in names if not name.startswith(".")), key=str.casefold)


def _name_to_save_as(typed: str) -> str:
    """A name that works on every system, and is free or a map's. Or else a ValueError."""
    name = unicodedata.normalize("NFC", " ".join(typed.split())).rstrip(". ")
    stem = re.sub(r"(?i)\.txt$", "", name)
    if not (stem.isprintable() and _PLAIN_NAME.fullmatch(stem)):
        rule = tr("use up to 60 characters, with no dot at the start and none of {signs}")
        raise ValueError(tr(rule, signs='/ \\ : * ? " < > | %'))
    if _DEVICES.fullmatch(first := stem.partition(".")[0]):
        raise ValueError(tr("Windows does not allow a file called {name}", name=first))
    if ending := re.search(r"(?i)\.(?!txt$)[a-z]+$", name):
        cause = tr("a map is saved as text, so end its name in .txt, not {suffix}")
        raise ValueError(tr(cause, suffix=ending[0]))
    name, names = f"{stem}.txt", names_here()
    # Windows and macOS take names that differ only in capitals for the same file.
    alike = (n for n in names if unicodedata.normalize("NFC", n).casefold() == name.casefold())
    name = name if name in names else next(alike, name)
    try:
        if name in names and Path(name).stat().st_size:
            parse_map(file_text(Path(name)))
    except ValueError:  # notes, or the course's requirements.txt, may not be replaced
        raise ValueError(tr("{name} exists and is not a map", name=name)) from None
    return name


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
        "walls": tr("walls= (optional)"),
        "layer": tr("layer= (optional)"),
        "waiting": tr("Waiting for Python…"),
        "unreadable": tr("The browser could not open that file."),
        "tooLarge": tr(
            "Over {size} MB is too large to send through the page. Put the file beside the "
            'notebook, and load it in a cell with read_map("its name").',
            size=_UPLOAD_MB,
        ),
    }
    return {"words": words, "mostBytes": _UPLOAD_MB * 2**20}
