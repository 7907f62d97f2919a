import pytest
from hypothesis import HealthCheck, settings

from lesson_lib.language import set_language
from lesson_lib.live import fonts
from lesson_tools.edition import load_edition

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser's tests and the translated notebooks are slow, and slow tests get longer."""
    for item in items:
        folder = item.path.parent
        if folder.name == "browser" or folder.parent.name == "notebooks":
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(1200))


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


@pytest.fixture
def no_chinese_font(monkeypatch):
    monkeypatch.setattr("lesson_lib.live.fonts.SYSTEM_FAMILIES", ())
    fonts.family_with.cache_clear()
    yield
    fonts.family_with.cache_clear()


@pytest.fixture(scope="session")
def worked(tmp_path_factory):
    """A folder of the lessons with every exercise solved. Leave it as it is."""
    folder = tmp_path_factory.mktemp("worked")
    for name, content in load_edition("en", solutions=True).files().items():
        if name.endswith(".ipynb"):
            (folder / name).write_bytes(content)
    return folder
