"""Say so where Python cannot reach the student's files, so that nothing seems to be saved."""

import errno
import os
import sys
from pathlib import Path

from lesson_lib.language import tr


def is_on_the_site() -> bool:
    """There a student sees My files and Load my work, and no folders."""
    return "pyodide_kernel" in sys.modules


def place_of(path: Path) -> str:
    """Where a student finds a file that has been saved."""
    if is_on_the_site():
        return tr("{name}, under More ▸ My files", name=path.name)
    return str(path.resolve())


def require_saved_files() -> None:
    """JupyterLite mounts them at /drive, if the browser lets it have a service worker."""
    if sys.platform == "emscripten" and not os.path.isdir("/drive"):
        words = tr(
            "on this page Python cannot reach saved files, which needs an address that starts "
            "with https, outside a private window"
        )
        raise OSError(errno.ENOTSUP, words)


def names_here() -> list[str]:
    """On a site, only the listing is up to date, because another tab can add or delete a file."""
    require_saved_files()
    return os.listdir()
