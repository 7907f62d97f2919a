"""`lessons present`: a lesson's prose and live figures for the projector, served by Voilà."""

import copy
import mimetypes
import os
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado import web
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.language import tr
from lesson_tools.copy import write_new
from lesson_tools.edition import Edition, title
from lesson_tools.open import open_browser, with_defaults

_DESK_WORK = {"task", "exercise", "hints", "source"}
_JUPYTER_DATA = Path(__file__).parent / "jupyter"


def for_projector(lesson: NotebookNode, working_folder: Path) -> NotebookNode:
    """The lesson without its exercises, listings and talk of code. Voilà hides the code itself."""
    notebook = copy.deepcopy(lesson)
    # The notebook lies in a temporary folder, where a saved map or GIF would be lost.
    go_home = new_code_cell(
        f"import os, sys\nos.chdir({str(working_folder)!r})\nsys.path.append(os.getcwd())"
    )
    for cell in code_cells(notebook):
        if "code" in tags(cell):  # later cells may need its names
            cell.source = f"%%capture\n{cell.source}"
    shown = (cell for cell in notebook.cells if not tags(cell) & _DESK_WORK)
    shown = (cell for cell in shown if cell.cell_type != "markdown" or "code" not in tags(cell))
    notebook.cells = [go_home, *shown]
    notebook.metadata.update(title=title(lesson), all_lessons=tr("All lessons"))
    return notebook


def present(edition: Edition, lesson: str | None, options: list[str], home: Path) -> None:
    """Serve the whole edition, and open `lesson`, or else the list of lessons.

    The lessons run in `home`, where they find their files and save new ones.
    """
    shown = {name: for_projector(each, home) for name, each in edition.lessons.items()}
    # Some Windows registries call these text/plain, and a browser then refuses to use them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    search_path = [str(_JUPYTER_DATA), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search_path))
    defaults = {
        "Voila.ip": "127.0.0.1",
        "Voila.auto_token": "True",
        "VoilaConfiguration.template": "projector",
        "VoilaConfiguration.show_tracebacks": "True",
        # For a page that went without a word. A kernel is kept while its page is connected.
        "MappingKernelManager.cull_idle_timeout": "600",
        "MappingKernelManager.cull_interval": "60",
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_new(Path(folder), Edition(shown, edition.linked).files().items())
        words = [folder, *with_defaults(options, defaults)]
        Projector.launch_instance(words, edition=edition, lesson=lesson)


class _LessonPage(TornadoVoilaHandler):  # type: ignore[misc]
    async def prepare(self) -> None:
        await super().prepare()
        # Reading this sets the cookie that the page needs to shut its kernel down as it closes.
        _ = self.xsrf_token


class _LessonList(JupyterHandler):
    def initialize(self, **fields: Any) -> None:
        self._fields = fields

    @web.authenticated
    def get(self) -> None:
        page = self.settings["voila_jinja2_env"].get_template("lessons.html")
        self.finish(page.render(self._fields))


class Projector(Voila):  # type: ignore[misc]
    """Voilà, opening on one lesson with its token. Plain Voilà would open a login page."""

    def __init__(self, edition: Edition, lesson: str | None) -> None:
        super().__init__()
        self._language, self._lesson = edition.language, lesson
        self._titles = {name: title(each) or name for name, each in edition.lessons.items()}

    def _path_of(self, lesson: str | None) -> str:
        return f"voila/render/{quote(lesson)}" if lesson else ""

    def init_handlers(self) -> list[Any]:
        fields = {
            "lessons": [(self.base_url + self._path_of(n), t) for n, t in self._titles.items()],
            "language": self._language.replace("_", "-"),
            "dark": "dark" in self.voila_configuration.theme.lower(),
        }
        voilas = [
            (path, _LessonPage if handler is TornadoVoilaHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]
        return [(self.server_url, _LessonList, fields), *voilas]

    @property
    def display_url(self) -> str:
        token = self.identity_provider.token
        page = self.connection_url + self._path_of(self._lesson)
        return f"{page}?token={quote(token)}" if token else page

    def launch_browser(self) -> None:
        page, token = self.base_url + self._path_of(self._lesson), self.identity_provider.token
        open_browser(self.app, self.connection_url, page, token, self.browser)
