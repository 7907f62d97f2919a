"""Words in pictures: find a font that has them, or fall back to words that can be drawn."""

import functools
import itertools
import logging
import os
import re
import sys

from matplotlib import font_manager, get_data_path
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from lesson_lib.language import original_of

EM = 100  # matplotlib makes outlines at this size, and they are then scaled
DEFAULT = "DejaVu Sans"  # comes with matplotlib
SYSTEM_FAMILIES = (
    *("Microsoft YaHei", "DengXian", "SimHei", "SimSun"),
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC", "STHeiti", "Arial Unicode MS"),
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP", "Droid Sans Fallback"),
)
# An emoji is a flag's two letters, or signs that are joined. A sign is a character that is always
# in colour, or any character with a mark after it: for colour, a keycap, a skin tone or a region.
_MARK = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_SIGN = "[⌚⌛⏩-⏺◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄-⛡⛩-⛿✅✊✋✨❌❎❓-❕❗➕-➗➰➿"
_SIGN += "⬛⬜⭐⭕🀄🃏\U0001f170-\U0001faff]"
EMOJI = re.compile(
    f"([\U0001f1e6-\U0001f1ff]{{2}}|(?:.{_MARK}{{1,7}}|{_SIGN})(?:\u200d.{_MARK}{{0,2}}){{0,4}})"
)
EMOJI_WIDTH = 1.25 * EM

# Many Chinese fonts come in one weight. The nearest will do, with no warning under the figure.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: "Failed to find font weight" not in str(record.msg)
)


def _list_the_sites_fonts() -> None:
    """Pyodide's matplotlib has a fixed list of fonts. The site drops some of them, and adds one."""
    manager, folder = font_manager.fontManager, f"{get_data_path()}/fonts/ttf"
    manager.ttflist[:] = [font for font in manager.ttflist if os.path.exists(font.fname)]
    for name in os.listdir(folder):
        if name.endswith(".otf"):
            manager.addfont(f"{folder}/{name}")


if sys.platform == "emscripten":
    _list_the_sites_fonts()


@functools.cache
def family_with(char: str) -> str | None:
    """The first installed family that can draw `char`."""
    if char.isascii():
        return DEFAULT
    installed = {font.name for font in font_manager.fontManager.ttflist}
    for family in (DEFAULT, *SYSTEM_FAMILIES):
        if family in installed:
            font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
            if font.get_char_index(ord(char)):
                return family
    return None


def drawable(text: str, *, emoji: bool = False) -> str:
    """`text`, or else its English, or else with each undrawable run shown as [?].

    A pen draws `emoji` too, as they need no font of ours.
    """
    kept = "".join(EMOJI.findall(text)) if emoji and not text.isascii() else ""
    if text.isascii() or all(c in kept or family_with(c) for c in text):
        return text
    runs = itertools.groupby(original_of(text), lambda c: bool(c in kept or family_with(c)))
    return "".join("".join(run) if covered else "[?]" for covered, run in runs)


def make_readable(artist: Artist) -> None:
    """Give each ordinary matplotlib text in `artist` the fonts, or the words, that it needs."""
    for axis in artist.findobj(Axis):  # an axis writes its tick labels again whenever it is drawn
        words = [label.get_text() for label in axis.get_majorticklabels()]
        if words != (readable := [drawable(word) for word in words]):
            axis.set_ticks(axis.get_majorticklocs(), readable)
    for text in artist.findobj(Text):
        _choose_fonts(text)


def _choose_fonts(artist: Text) -> None:
    if not artist.get_text().isascii():
        artist.set_text(drawable(artist.get_text()))
        own = list(artist.get_fontfamily())
        needed = {family_with(char) or DEFAULT for char in artist.get_text()} - {DEFAULT, *own}
        if needed:
            artist.set_fontfamily([*own, *sorted(needed)])


def is_plain(font: FontProperties) -> bool:
    """Whether `glyph` draws this font: the default face, upright."""
    return font.get_family()[0] in ("sans-serif", DEFAULT) and font.get_style() == "normal"


@functools.cache
def glyph(char: str, bold: bool) -> tuple[Path, float]:
    """One character's outline at size EM, and how far it moves the next one along."""
    families = list(dict.fromkeys([DEFAULT, family_with(char) or DEFAULT]))
    font = FontProperties(family=families, weight="bold" if bold else "normal", size=EM)
    points, codes = text_to_path.get_text_path(font, " " if char.isspace() else char)
    outline = Path(points, codes) if len(points) else Path([(0, 0)], [Path.MOVETO])
    # The room that it takes between two bars counts the space round its ink.
    measure = text_to_path.get_text_width_height_descent
    return outline, float(measure(f"|{char}|", font, False)[0] - measure("||", font, False)[0])


def advance(text: str, bold: bool) -> float:
    """The width of one line at size EM."""
    letters, emoji = (text, 0) if text.isascii() else EMOJI.subn("", text)
    return sum(glyph(char, bold)[1] for char in letters) + emoji * EMOJI_WIDTH


@functools.lru_cache(maxsize=512)
def outline(text: str, bold: bool) -> Path:
    """One line as a single path at size EM."""
    parts, x = [], 0.0
    for char in text:
        path, step = glyph(char, bold)
        parts.append(Path(path.vertices + Path([(x, 0)]).vertices, path.codes))  # type: ignore[operator]
        x += step
    return Path.make_compound_path(*parts)
