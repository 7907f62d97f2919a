"""Say so where Python cannot reach the student's files, so that nothing seems to be saved."""

import errno
import os
import sys

from lesson_lib.language import tr


def require_saved_files() -> None:
    """JupyterLite mounts them at /drive, if the browser lets it have a service worker."""
    if sys.platform == "emscripten" and not os.path.isdir("/drive"):
        words = tr(
            "on this page Python cannot reach saved files, which needs an address that starts "
            "with https, outside a private window"
        )
        raise OSError(errno.ENOTSUP, words)
