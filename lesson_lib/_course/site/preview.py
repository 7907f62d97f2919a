"""Serve a built site to this computer alone."""

import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from lesson_lib._course.console import say
from lesson_lib.language import tr

_PORT = 8642  # always the same if it is free, because a browser keeps work by address


class Handler(SimpleHTTPRequestHandler):
    # Some Windows registries have these wrong, and a browser then refuses to use them.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: object) -> None:
        pass


def preview(folder: Path) -> None:
    handler = partial(Handler, directory=str(folder))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", _PORT), handler)
    except OSError:
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with server:
        address = f"http://127.0.0.1:{server.server_port}/"
        say(tr("The site is at {address} until you press Ctrl+C.", address=address))
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
