"""What lets the site work on any web server, and tell which file a server holds back."""

import json
import mimetypes
from pathlib import Path
from urllib.parse import quote

from lesson_tools.output import render
from lesson_tools.site.words import translator

FOR_SERVERS = "404.html", "web.config"
SIGNATURE = "Written by the command: lessons site"
# Where a server says nothing of caching, a browser guesses, and keeps a corrected lesson for days.
# Jupyter fetches its settings, listings and lessons, so each fetch is made to ask the server.
_SCRIPT = """<script>{
const plain = fetch;
window.fetch = (address, options) => plain(address, { cache: "no-cache", ...options });
const name = `checks its version ${location.href}`; // for fresh_pages.js
navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {}));
performance.setResourceTimingBufferSize(2000); // for missing.js
}</script>"""
_FRESH_PAGES = Path(__file__).with_name("fresh_pages.js")
_NEEDED = [
    "index.html",
    "config-utils.js",
    "jupyter-lite.json",
    "notebooks/jupyter-lite.json",
    "python/*",
    "build/schemas/all*.json",
    "api/contents/**/all.json",
    "extensions/@jupyterlite/*/static/*.worker.*.js",
]
_BINARY = ".wasm", ".whl", ".zip"  # Git or FTP may change the line endings of the others
_TYPES = {".ipynb": "application/json", ".js": "text/javascript", ".md": "text/markdown"}
_TYPES |= {".wasm": "application/wasm", ".woff": "font/woff", ".woff2": "font/woff2"}


def prepare(site: Path, languages: list[str]) -> None:
    """Do this last, because it describes the files that `site` holds."""
    app = site / "app"
    frame = app / "notebooks/index.html"
    frame.write_bytes(frame.read_bytes().replace(b"<head>", f"<head>{_SCRIPT}".encode(), 1))
    worker = app / "service-worker.js"
    worker.write_bytes(_FRESH_PAGES.read_bytes() + worker.read_bytes())
    needed = {}
    for path in (path for pattern in _NEEDED for path in sorted(app.glob(pattern))):
        size = path.stat().st_size if path.suffix in _BINARY else None
        needed[quote(path.relative_to(app).as_posix(), "/@")] = size
    (app / "needed.json").write_text(json.dumps(needed), encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages drops names that start with _
    fields = {"signature": SIGNATURE, "types": _types(site), "code": languages[0]}
    for name in FOR_SERVERS:
        (site / name).write_bytes(
            render(name, languages=languages, translator=translator, **fields)
        )


def _types(site: Path) -> dict[str, str]:
    """Each ending in the site, with its type. IIS serves no file whose ending it does not know."""
    known = mimetypes.MimeTypes().types_map[True] | _TYPES  # Python's own, not this machine's
    endings = {path.suffix.lower() or "." for path in site.rglob("*") if path.is_file()}
    return {ending: known.get(ending, "application/octet-stream") for ending in sorted(endings)}
