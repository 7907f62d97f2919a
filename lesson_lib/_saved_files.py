"""Say so where Python cannot reach the student's files, so that nothing seems to be saved."""

import errno
import os
import sys
from pathlib import Path

from lesson_lib.language import tr

SHIPPED_AT = 10**9  # the time that a site gives its own copies of the lessons


def require_saved_files() -> None:
    """JupyterLite mounts them at /drive, if the browser lets it have a service worker."""
    if sys.platform == "emscripten" and not os.path.isdir("/drive"):
        words = tr(
            "on this page Python cannot reach saved files, which needs an address that starts "
            "with https, outside a private window"
        )
        raise OSError(errno.ENOTSUP, words)


def is_as_shipped(path: Path) -> bool:
    """On a site, a lesson that was never edited holds no work, and reading it is a download."""
    return sys.platform == "emscripten" and path.stat().st_mtime <= SHIPPED_AT + 86_400
