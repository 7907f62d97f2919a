"""The `lessons` command as a real process, and a browser page with no internet."""

import contextlib
import os
import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

import psutil

from tests.browser.lab import PATIENCE, SCREEN


@contextlib.contextmanager
def serving(home, *words, program=(sys.executable, "-m", "lesson_tools.cli"), browser=None):
    """Run the command with `home` as its home folder. Yields the address that it prints.

    `browser` is a command for it to open pages with. Without one it opens nothing.
    """
    log = home / "command.log"
    folders = ["HOME", "USERPROFILE", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "TMPDIR"]
    environment = os.environ | dict.fromkeys(folders, str(home)) | {"PYTHONUTF8": "1"}
    environment |= {"BROWSER": browser} if browser else {}
    with log.open("wb") as output:
        process = psutil.Popen(
            [*program, *words, *([] if browser else ["--no-browser"])],
            cwd=home,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        pattern = r"http://127\.0\.0\.1:\d+/\S*\?token=\w+(?=\s)"
        while not (address := re.search(pattern, printed := log.read_text("utf-8", "replace"))):
            assert process.poll() is None, printed
            assert time.monotonic() < deadline, printed
            time.sleep(0.2)
        yield address[0]
    finally:
        if process.poll() is None:
            family = [process, *process.children(recursive=True)]
            process.terminate()
            for survivor in psutil.wait_procs(family, timeout=15)[1]:
                survivor.kill()


@contextlib.contextmanager
def offline_page(browser):
    """Yields a page that reaches only this machine, and the list of what else it asked for."""
    refused = []

    def refuse(route):
        refused.append(route.request.url)
        route.abort()

    with browser.new_context(viewport=SCREEN) as context:
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), refuse)
        yield context.new_page(), refused
