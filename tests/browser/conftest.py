import contextlib
import os

import pytest

from tests.browser import lab


@pytest.fixture(scope="session")
def browser():
    if not lab.chromium_path():
        reason = "Chromium was not found: put it on PATH, or name it in CHROMIUM"
        pytest.fail(reason) if os.environ.get("REQUIRE_BROWSER") else pytest.skip(reason)
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with lab.Server(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def open_notebook(browser, server):
    """Open a lesson's path, or a list of code cells, in JupyterLab, and run it."""
    with contextlib.ExitStack() as stack:
        yield lambda source, **options: stack.enter_context(server.open(browser, source, **options))
