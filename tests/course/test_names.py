"""Each button or control that the lessons and the guide name is on the screen under that name."""

import functools
import re
from collections import Counter

import pytest

from lesson_lib._lessons.shared.map_panel import MapPanel
from lesson_lib.exercises.notebook import prose_cells
from lesson_lib.language import languages, translations
from lesson_lib.live.widget import family
from lesson_tools import markup
from lesson_tools.edition import ROOT, lesson_files, read
from tests.driver import figures_in

NUMBERS = [path.name[:2] for path in lesson_files()]
EMPHASIS = re.compile(r"\*\*(.+?)\*\*|(?<![\\*\w])\*([a-zA-Z][^*]*?)\*|“(.+?)”")
# Emphasis that looks like a label and is none.
NO_LABELS = {
    *("Run ▸ Run All Cells", "Kernel ▸ Restart Kernel and Run All Cells", "Shift+Enter"),
    *("Finding a way", "Following the leader", "All together", "More geometry, if you like"),
    *("Over to you", "More games", "Your own animal", "Ctrl+S", "Run"),
    *("Always visit the frontier cell with the least f", "Subtract", "Wrap", "Clamp", "A dent"),
    *("Paint it", "Bring one", "The tip leads", "The base leads", "FABRIK"),
    *("a", "every edge of both", "While"),
}
COMMAND = re.compile(r"(?i)\b(?:press|set|tick|untick|slide|move|change|switch on|open|to) $")


@functools.cache
def labels(code, number):
    """All the words on the buttons and controls of one lesson's figures."""
    on_the_site = ("Share", "Load my work") if number in ("15", "16", "18", "19") else ()
    found = {translations(code).get(name, name) for name in on_the_site}
    for _, live in figures_in(lesson_files(code)[int(number)]):
        for part in family(live.widget):
            found |= {
                getattr(part, "description", ""),
                *map(str, getattr(part, "_options_labels", ())),
            }
            found |= set(part.settings["words"].values() if isinstance(part, MapPanel) else ())
        found |= set(live._play_words if live._play else ())
        live.close()
    return found


def emphasised(text):
    """Each emphasised phrase without its full stop, and the words before it."""
    for match in EMPHASIS.finditer(markup.mask(text)):
        phrase = next(filter(None, match.groups())).rstrip(".。：")
        yield phrase, match.string[: match.start()]


def named_in_english(text):
    """What is written like a label, or follows a verb such as "set"."""
    for phrase, before in emphasised(text):
        is_capitalised = phrase[0].isupper() and not phrase.endswith("?")
        if phrase not in NO_LABELS and (is_capitalised or COMMAND.search(before[-12:])):
            yield phrase


def prose(code, number):
    return [cell.source for cell in prose_cells(read(lesson_files(code)[int(number)]))]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_names_only_real_labels(number):
    named = {name for text in prose("en", number) for name in named_in_english(text)}
    assert len(named) >= 3
    assert named - labels("en", number) == set()


@pytest.mark.slow
@pytest.mark.parametrize("code", languages()[1:])
@pytest.mark.parametrize("number", NUMBERS)
def test_a_translated_lesson_names_the_same_labels(code, number):
    for english, translated in zip(prose("en", number), prose(code, number), strict=True):
        wanted = {translations(code).get(name, name) for name in named_in_english(english)}
        assert wanted <= labels(code, number)
        assert wanted - {phrase for phrase, _ in emphasised(translated)} == set()


def guide(code, number):
    """The bold words of each line of a lesson's page. In the guide, all are labels."""
    page = ROOT / "docs" / ("" if code == "en" else code) / f"teaching/{number}.md"
    lines = page.read_text("utf-8").splitlines()
    return [re.findall(r"\*\*(.+?)\*\*", markup.mask(line)) for line in lines]


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("number", NUMBERS)
def test_the_guide_names_only_real_labels_and_the_same_in_each_language(code, number):
    lines = guide(code, number)
    assert any(lines)
    assert {name for line in lines for name in line} - labels(code, number) == set()
    for english, line in zip(guide("en", number), lines, strict=True):
        assert Counter(translations(code).get(name, name) for name in english) == Counter(line)
