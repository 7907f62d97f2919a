import pytest
from hypothesis import HealthCheck, settings

from lesson_lib.language import set_language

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
