import contextlib
import os
import time

import pytest

from lesson_tools import cli
from tests.browser import lab, site


@pytest.fixture(scope="session")
def browser():
    if not lab.chromium_path():
        reason = "Chromium was not found: put it on PATH, or name it in CHROMIUM"
        pytest.fail(reason) if os.environ.get("REQUIRE_BROWSER") else pytest.skip(reason)
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def course_site(tmp_path_factory):
    """The folder of the whole course's site, which is slow to build. Leave it as it is."""
    if not site.distribution():
        pytest.skip(site.NO_PYODIDE)
    folder = tmp_path_factory.mktemp("site") / "class"
    assert cli.main(["site", str(folder), "--pyodide", site.distribution()]) == 0
    # A browser caches older files for longer, so a new site would behave in two ways in one run.
    for path in folder.rglob("*"):
        os.utime(path, (time.time() - 30 * 86400,) * 2)
    return folder


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with lab.Server(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def shared_page(browser, server):
    with server.empty_page(browser) as page:
        yield page


@pytest.fixture
def open_notebook(browser, server, request):
    """Open a lesson's path, or a list of code cells, in JupyterLab, and run it.

    The tests of a file that is marked `shares_a_page` take turns in one page. One that reloads
    the page or patches it for good says `own_page=True`. Options for the browser imply that.
    """

    def open_one(source, *, run=True, before=None, own_page=False, **options):
        if own_page or options or not request.node.get_closest_marker("shares_a_page"):
            opening = server.open(browser, source, run=run, before=before, **options)
        else:
            page = request.getfixturevalue("shared_page")
            opening = server.open_in(page, source, run=run, before=before)
        return stack.enter_context(opening)

    with contextlib.ExitStack() as stack:
        yield open_one
