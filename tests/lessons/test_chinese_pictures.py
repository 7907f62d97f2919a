"""The Chinese edition's pictures: Chinese with a font, English without, and never boxes."""

import re
import warnings

import pytest
from matplotlib.text import Text

from lesson_lib.live import fonts
from lesson_lib.live.marks import Layer, Words
from lesson_tools.edition import lesson_files
from tests.driver import figures_in, press

CHINESE = re.compile("[\u4e00-\u9fff]")


def words_drawn(lesson):
    """Every word in the lesson's pictures, at the start and at each preset."""
    words = []
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")  # how matplotlib reports a box
        for _, live in figures_in(lesson):
            for preset in [None, *live.presets]:
                if preset:
                    press(live, preset)
                live.snapshot(scale=0.5)
                marks = [mark for each in live.figure.findobj(Layer) for mark in each.marks]
                words += [mark.text for mark in marks if isinstance(mark, Words)]
                words += [text.get_text() for text in live.figure.findobj(Text)]
            live.close()
    return " ".join(words)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lesson_files("zh"), ids=lambda path: path.stem)
def test_without_a_chinese_font_pictures_are_in_english(lesson, no_chinese_font):
    words = words_drawn(lesson)
    assert not CHINESE.search(words) and "[?]" not in words


def test_with_a_chinese_font_pictures_are_in_chinese():
    if not fonts.family_with("圆"):
        pytest.skip("no Chinese font is installed")
    assert CHINESE.search(words_drawn(lesson_files("zh")[4]))
