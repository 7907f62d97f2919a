"""Put the page that plays a link into the site."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from lesson_tools.edition import LIBRARY
from lesson_tools.site.distribution import LOCK, STDLIB
from lesson_tools.site.python import CHINESE_FONT, ENGINE, LOADER, WASM

# A game fetches one of these only if the pattern is in its language's code and its files.
_IF_MENTIONED = {
    **dict.fromkeys(["beautifulsoup4", "soupsieve"], "read_map|bs4"),
    CHINESE_FONT: r"^zh|[\u2e80-\u9fff\uff00-\uffef]",
}


def write(app: Path, words: Mapping[str, object], always: Iterable[str]) -> None:
    """A link that names no language gets the first. Every game needs the packages in `always`."""
    folder = app / "share"
    shutil.copytree(Path(__file__).with_name("page"), folder)
    scripts = [path.read_text("utf-8") for path in sorted(LIBRARY.glob("live/js/*.js"))]
    (folder / "figure.js").write_text("\n".join([*scripts, "export { Link, View };\n"]), "utf-8")
    python = {"loader": LOADER, "engine": ENGINE, "lock": LOCK, "others": [WASM, STDLIB]}
    site = {
        "words": words,
        "python": python | {"wanted": dict.fromkeys(always, "") | _IF_MENTIONED},
    }
    (folder / "site.js").write_text(f"export default {json.dumps(site)};\n", "utf-8")
