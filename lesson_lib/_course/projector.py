"""The projector view: a lesson's prose and live figures, served by Voilà."""

import copy
import os
import tempfile
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from voila.app import Voila

from lesson_lib._course.editions import Edition, write_new
from lesson_lib._course.lab import with_defaults
from lesson_lib._course.lessons import tags, title
from lesson_lib._course.running import name_cells

_DESK_WORK = {"task", "exercise", "hints", "source"}
_JUPYTER_DATA = Path(__file__).parent / "share"


def for_projector(lesson: NotebookNode, working_folder: Path) -> NotebookNode:
    """The lesson without its exercises and source listings. Voilà hides the remaining code."""
    notebook = copy.deepcopy(lesson)
    # The notebook lies in a temporary folder, where a saved map or GIF would be lost.
    go_home = new_code_cell(f"import os\nos.chdir({str(working_folder)!r})")
    notebook.cells = [go_home, *(cell for cell in notebook.cells if not tags(cell) & _DESK_WORK)]
    name_cells(notebook)
    notebook.metadata.title = title(lesson)
    return notebook


def present(edition: Edition, lesson: str, options: list[str]) -> None:
    """Serve the whole edition, so that links between lessons work, and open `lesson`."""
    shown = {name: for_projector(each, Path.cwd()) for name, each in edition.lessons.items()}
    search_path = [str(_JUPYTER_DATA), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search_path))
    defaults = {
        "Voila.ip": "127.0.0.1",
        "Voila.auto_token": "True",
        "VoilaConfiguration.template": "projector",
        "VoilaConfiguration.show_tracebacks": "True",
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_new(Path(folder), Edition(shown, edition.linked).files().items())
        Projector.launch_instance([folder, *with_defaults(options, defaults)], lesson=lesson)


class Projector(Voila):  # type: ignore[misc]
    """Voilà, opening on one lesson with its token. Plain Voilà would open a login page."""

    def __init__(self, lesson: str) -> None:
        super().__init__()
        self._lesson = lesson

    @property
    def display_url(self) -> str:
        token = self.identity_provider.token
        page = f"{self.connection_url}voila/render/{quote(self._lesson)}"
        return f"{page}?token={quote(token)}" if token else page

    def launch_browser(self) -> None:
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser found: open the address above in one.")
            return
        # Go through a private file, as Jupyter does: other users can read a command line.
        page = Path(self.connection_dir) / "open.html"
        forward = f'<meta http-equiv="refresh" content="0;url={self.display_url}">'
        page.write_text(forward, encoding="utf-8")
        threading.Thread(target=browser.open, args=[page.as_uri()], daemon=True).start()
