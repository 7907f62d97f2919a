import pytest
from hypothesis import HealthCheck, settings

from lesson_lib.language import set_language
from lesson_lib.live import _fonts

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


@pytest.fixture
def no_chinese_font(monkeypatch):
    monkeypatch.setattr(_fonts, "SYSTEM_FAMILIES", ())
    _fonts.family_with.cache_clear()
    yield
    _fonts.family_with.cache_clear()
