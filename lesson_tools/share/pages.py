"""Put the page that plays a link into the site."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from lesson_lib.language import chosen, set_language, tr
from lesson_tools.edition import LIBRARY
from lesson_tools.site.distribution import LOCK, STDLIB
from lesson_tools.site.python import CHINESE_FONT, ENGINE, LOADER, WASM

# A game fetches one of these only if the pattern is in its language's code and its files.
_IF_MENTIONED = {
    **dict.fromkeys(["beautifulsoup4", "soupsieve"], "read_map|bs4"),
    CHINESE_FONT: r"^zh|[\u2e80-\u9fff\uff00-\uffef]",
}


def write(app: Path, languages: Iterable[str], always: Iterable[str]) -> None:
    """A link that names no language gets the first. Every game needs the packages in `always`."""
    folder = app / "share"
    shutil.copytree(Path(__file__).with_name("page"), folder)
    scripts = [path.read_text("utf-8") for path in sorted(LIBRARY.glob("live/js/*.js"))]
    (folder / "figure.js").write_text("\n".join([*scripts, "export { Link, View };\n"]), "utf-8")
    before, words = chosen.code, {}
    for code in languages:
        set_language(code)
        words[code] = _words()
    set_language(before)
    python = {"loader": LOADER, "engine": ENGINE, "lock": LOCK, "others": [WASM, STDLIB]}
    site = {
        "words": words,
        "python": python | {"wanted": dict.fromkeys(always, "") | _IF_MENTIONED},
    }
    (folder / "site.js").write_text(f"export default {json.dumps(site)};\n", "utf-8")


def _words() -> dict[str, str]:
    return {
        "language": tr("English"),
        "title": tr("A shared game"),
        "course": tr("Make your own"),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "restart": tr("Start again"),
        "code": tr("Code"),
        "fullScreen": tr("Full screen"),
        "mute": tr("Mute"),
        "close": tr("Close"),
        "loading": tr("Loading the game…"),
        "about": tr(
            "This game comes from whoever made the link, and not from the course. "
            "It cannot reach your saved work or the internet."
        ),
        "damaged": tr("This link is damaged, or was cut short. Ask for the whole link again."),
        "noPython": tr("Python could not be loaded. Check your connection, and start again."),
        "tooOld": tr("This browser is too old to play the game."),
        "error": tr("The game stopped with an error."),
        "endless": tr("The game stopped answering, so it was ended. Is a loop endless?"),
        "refused": tr(
            "The game sent something other than drawing, sounds and text, so it was ended."
        ),
    }
