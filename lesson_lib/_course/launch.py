"""Open the user's browser on a server that asks for a token."""

import secrets
import threading
import webbrowser
from urllib.parse import urljoin

from tornado.httputil import url_concat
from tornado.web import Application, RequestHandler

from lesson_lib._course.console import say
from lesson_lib.language import tr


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
