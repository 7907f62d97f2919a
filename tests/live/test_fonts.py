import pytest

from lesson_lib import language
from lesson_lib.language import set_language, tr
from lesson_lib.live import LiveFigure, Pen, fonts, stage

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib warns of every box that it draws


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setattr(language, "languages", lambda: ["en", "zh"])
    monkeypatch.setattr(language, "translations", {"zh": {"gap {n}": "间隙 {n}"}, "en": {}}.get)
    set_language("zh")


def labelled(text):
    fig, ax = stage(10, 10)
    ax.set_xlabel(text)
    pen = Pen(ax)

    def draw():
        pen.label((5, 2), text)
        ax.text(5, 7, text)

    return LiveFigure(fig, draw).snapshot().tobytes()


def test_with_no_chinese_font_a_translation_falls_back_to_english(chinese, no_chinese_font):
    assert tr("gap {n}", n="−3") == "间隙 −3"
    assert labelled(tr("gap {n}", n="−3")) == labelled("gap −3")


def test_with_no_chinese_font_a_teachers_own_label_has_no_boxes(no_chinese_font):
    assert labelled("x 坐标 = 3") == labelled("x [?] = 3")


def test_with_a_chinese_font_the_translation_is_drawn(chinese):
    if not fonts.family_with("间"):
        pytest.skip("no Chinese font is installed")
    assert labelled(tr("gap {n}", n="−3")) not in (labelled("gap −3"), labelled("[?] −3"))


def test_text_that_has_no_translation_is_left_alone(chinese):
    assert [tr("mine {n}", n=1), tr("a {brace")] == ["mine 1", "a {brace"]


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="no language 'xx'; choose from en"):
        set_language("xx")
