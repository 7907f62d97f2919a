"""`lessons open`: start JupyterLab on a folder of lessons, and open a browser on it."""

import secrets
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urljoin

from tornado.httputil import url_concat
from tornado.web import Application, RequestHandler

from lesson_lib.language import tr
from lesson_tools.output import say


def with_defaults(options: list[str], defaults: dict[str, str]) -> list[str]:
    """The user's options, and each default that they leave unset. Jupyter refuses a repeat."""
    given = {_setting(option) for option in options if option.startswith("-")}
    unset = {name: value for name, value in defaults.items() if _setting(name) not in given}
    return [*(f"--{name}={value}" for name, value in unset.items()), *options]


def _setting(option: str) -> str:
    """What an option sets: --ip=::1 and --ServerApp.ip are both "ip"."""
    name = option.partition("=")[0].lstrip("-").rpartition(".")[2].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name


def start_lab(folder: Path, first_lesson: str, options: list[str]) -> None:
    """Serve until interrupted. The token, and the search for a free port, are Jupyter's own."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    class Server(ServerApp):
        def launch_browser(self) -> None:
            token = self.identity_provider.token
            open_browser(self.web_app, self.connection_url, self.default_url, token, self.browser)

    LabApp.serverapp_class = Server
    defaults = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": "True",
        "ServerApp.root_dir": str(folder),
        # Folders in the user's own Jupyter settings would stop the server, or hide the lessons.
        "ServerApp.preferred_dir": str(folder),
        "FileContentsManager.root_dir": str(folder),
        "FileContentsManager.preferred_dir": "/",
        "LabApp.default_url": f"/lab/tree/{first_lesson}",
    }
    LabApp.launch_instance(with_defaults(options, defaults))


# Open the user's browser on a server that asks for a token.


def open_browser(server: Application, root: str, page: str, token: str, browser: str) -> None:
    """Send `browser` to `page`, by way of an address under `root` that gives the token once.

    Other users can read a command line, so the token must not be in one. Jupyter's own answer is
    a private file, which a confined browser, such as Ubuntu's snaps, is not allowed to open.
    """
    unused = [{"token": token}] if token else []

    class Ticket(RequestHandler):
        def get(self) -> None:
            self.redirect(url_concat(page, unused.pop() if unused else None))

    ticket = f"open-{secrets.token_hex(16)}"
    server.add_handlers(".*$", [(f".*/{ticket}", Ticket)])
    try:
        show = webbrowser.get(browser or None).open
    except webbrowser.Error:
        say(tr("No web browser was found. Open the address that ends in a token yourself."))
        return
    threading.Thread(target=show, args=[urljoin(root, ticket), 2], daemon=True).start()
