"""The site's page on a laptop: what stands side by side, what is folded, and New game."""

import json
import re
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from lesson_lib.exercises.notebook import code_of, parse
from tests.browser import lab
from tests.browser.site import (
    NO_PYODIDE,
    PHONE,
    Lesson,
    address,
    distribution,
    holds_at_every_width,
    serving,
)
from tests.course.homework import answered

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
CORE, FURTHER = "def my_circles_overlap", "def circle_inside"
# Every place and size that the first figure's output and picture have had, once they have any.
WATCH = """window.places = new Set();
setInterval(() => {
    const output = document.querySelector("[data-layout=figure] .jp-Cell-outputWrapper");
    const picture = [...(output?.querySelectorAll("img, .cf-ready canvas") ?? [])].pop();
    const { x, y, width, height } = picture?.getBoundingClientRect() ?? {};
    if (height > 100 && document.querySelector(".course-tools") && document.querySelector("h1"))
        places.add([x, y, width, height, output.offsetHeight]);
}, 30)"""


@pytest.fixture
def student(browser, course_site):
    with (
        serving(course_site) as server,
        browser.new_context(viewport=lab.SCREEN, has_touch=True) as context,
    ):
        lesson = Lesson(context.new_page())
        lesson.site = server.url
        yield lesson
        assert lesson.errors == []


def is_beside(left, right):
    a, b = left.bounding_box(), right.bounding_box()
    return a["x"] + a["width"] <= b["x"] and a["y"] < b["y"] + b["height"]


def test_a_figure_a_verdict_and_a_game_stay_in_view_beside_their_cells(student):
    page = student.page
    page.goto(address(student.site, "02"))
    expect(student.shows("02").cell(2).locator(".course-run")).to_be_visible()
    page.evaluate(WATCH)
    student.ready()
    picture, questions = student.cell(2).locator("canvas[data-frame]"), student.cell(3)
    expect(picture).to_be_visible()
    for measures in zip(*page.evaluate("[...places]"), strict=True):
        assert max(measures) - min(measures) <= 2  # the still became live, and nothing moved
    questions.evaluate("cell => cell.querySelectorAll('details').forEach(d => (d.open = true))")
    questions.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    expect(picture).to_be_in_viewport(ratio=1)
    assert is_beside(picture, questions)

    exercise = student.cell(place := student.place_of(CORE))
    student.write(place, student.sources()[place].replace("...", "return True"))
    exercise.locator(".course-run").click()
    expect(exercise.locator("canvas[data-frame]")).to_be_visible()
    code, hints = exercise.locator(".cm-content"), student.cell(place + 1)
    assert is_beside(code, exercise.get_by_text("Not yet"))
    assert hints.bounding_box()["y"] - code.bounding_box()["y"] < 250  # however tall the verdict
    verdict, below = exercise.locator(".jp-OutputArea").bounding_box(), student.cell(place + 4)
    assert 0 <= below.bounding_box()["y"] - verdict["y"] - verdict["height"] < 40
    hints.locator("summary").first.click()

    page.locator("#course-add").click()  # a game of one's own, in a long cell
    game = student.cell(len(student.sources()) - 1)
    expect(game.locator(".cm-content")).to_be_focused()
    page.keyboard.insert_text("#\n" * 90 + "play(list, lambda *_: None, lambda *_: 'one')")
    page.keyboard.press("Shift+Enter")
    expect(game.locator(".cf-picture .cf-words")).to_have_text("one")
    for block in "start", "center", "end":
        game.evaluate("(cell, block) => cell.scrollIntoView({block})", block)
        expect(game.locator("canvas")).to_be_in_viewport(ratio=1)
        expect(game.locator(".course-run")).to_be_in_viewport()
    assert is_beside(game.locator(".cm-content"), game.locator("canvas"))

    student.resize(PHONE)
    assert not is_beside(picture, questions)
    assert not is_beside(game.locator(".cm-content"), game.locator("canvas"))


def test_going_further_waits_opens_in_every_way_and_keeps_its_work(student):
    page, keys = student.open(address(student.site, "02")).page, student.page.keyboard
    fold, further = page.locator(".course-fold"), student.cell(student.place_of(FURTHER))
    assert not student.python("'circle_inside' in globals()")
    onward = page.get_by_role("link", name="Next: 03")
    assert onward.bounding_box()["height"] >= 44
    onward.focus()
    keys.press("Tab")
    expect(fold).to_be_focused()
    card = page.locator(".jp-Cell:has(.course-fold)")
    for press in lambda: keys.press("Enter"), lambda: keys.press("Space"), card.tap, card.click:
        was_open = further.is_visible()
        press()
        expect(further).to_be_visible(visible=not was_open)
        expect(fold).to_have_attribute("aria-expanded", json.dumps(not was_open))
    student.bar.locator("#course-exercises button").last.press("Enter")
    expect(further).to_be_in_viewport()
    assert student.ready().python("'circle_inside' in globals()")
    canvas = lab.Figure(page.locator(".cf-live").last).canvas
    assert canvas.evaluate("canvas => canvas.width === canvas.clientWidth && canvas.width") > 500
    student.choose("My files")
    expect(page.locator("dialog")).to_contain_text("Nothing is saved yet")
    student.agree("Close")

    further.locator(".cm-content").click()
    keys.press("Control+End")
    keys.type("  # mine")
    fold.click()
    student.write(
        place := student.place_of(CORE),
        nbformat.reads(answered("02").decode(), 4).cells[place].source,
    )
    student.cell(place).locator(".cm-content").press("Shift+Enter")
    expect(student.cell(place)).to_contain_text("Correct!")
    expect(student.cell(place).locator(".cm-content")).to_be_focused()
    student.write(0, "# 02 [Down](#A-variation:-stay-in-the-ring)")
    student.saved()
    page.reload()
    expect(student.shows("02").cell(student.place_of("# mine"))).to_be_hidden()
    page.get_by_role("link", name="Down", exact=True).click()
    expect(page.get_by_role("heading", name="stay in the ring")).to_be_in_viewport()
    expect(further).to_contain_text("# mine")
    page.locator("#course-home").click()
    finished = page.locator("#course-front [data-finished]")
    expect(finished).to_have_text([re.compile("02.*Finished.*circles.*Going further", re.S)])


def test_folded_code_opens_by_keyboard_and_a_game_then_stands_beside_it(student):
    student.page.goto(address(student.site, "15"))
    game = student.shows("15").cell(2)
    expect(game).to_have_attribute("data-layout", "figure")
    game.get_by_role("button", name="Click to see").press("Enter")
    expect(game.locator(".cm-content")).to_be_focused()
    expect(game).to_have_attribute("data-layout", "split")


def test_every_exercise_is_named_in_words_and_each_core_is_told_from_the_rest(course_site):
    for path, lesson in json.loads((course_site / "app/course/course.json").read_bytes())[
        "lessons"
    ].items():
        labels = [each["label"] for each in lesson["exercises"]]
        assert len(set(labels)) == len(labels), path
        for exercise in lesson["exercises"]:
            assert exercise["label"] != exercise["name"], path
        assert not any(each["isFurther"] for each in lesson["exercises"][:1]), path


def test_new_game_takes_any_name_overwrites_nothing_and_its_games_travel(
    student, browser, tmp_path
):
    page, keys = student.page, student.page.keyboard
    page.goto(student.site)
    names = [
        "a/b",
        "a/b",
        "A?B",
        "<b>x</b>",
        "我的 游戏 🚀",
        "长" * 70,
        "../my_game",
        "100% (2)",
        "***",
    ]
    titles = ["a/b", "a/b 2", "A?B 3", *names[3:5], "长" * 60, *names[6:]]
    for name, title in zip(names, titles, strict=True):
        page.get_by_role("button", name="New game").press("Enter")
        keys.type("  ")
        keys.press("Enter")  # which is refused
        keys.press("Control+A")
        keys.insert_text(name)
        keys.press("Enter")
        expect(student.bar.locator("strong")).to_have_text(title)
        expect(page).to_have_title(title)
        if name == names[5]:
            holds_at_every_width(student)
        student.write(1, f"{student.sources()[1]}\n# {title}")
        page.go_back()
    page.get_by_role("button", name="New game").click()
    keys.press("Escape")
    page.reload()
    games = page.locator("#course-front .games a")
    expect(games).to_have_count(len(names))
    assert sorted(games.all_text_contents()) == sorted(titles)
    expect(page.get_by_role("link", name="Continue")).to_have_text("Continue: ***")
    with zipfile.ZipFile(archive := student.download(tmp_path / "games.zip")) as packed:
        assert all(re.fullmatch(r"en/game\w*\.ipynb", name) for name in packed.namelist())
        saved = [parse(packed.read(name)) for name in packed.namelist()]
    assert sorted(code_of(each)[0].split("\n# ")[-1] for each in saved) == sorted(titles)

    with browser.new_context(viewport=lab.SCREEN) as another_machine:
        other = Lesson(another_machine.new_page())
        other.page.goto(student.site)
        other.load(archive)
        other.page.locator("#course-front").get_by_role("link", name="<b>x</b>", exact=True).click()
        other.shows("My game").ready().cell(1).get_by_role("button", name="Share").click()
        expect(other.page.get_by_role("link", name="Try it")).to_be_visible()
        other.write(0, "")
        other.choose("Restore this lesson")
        other.agree("Restore")
        assert other.shows("My game").sources()[1].endswith("# <b>x</b>")
        other.cell(1).get_by_role("button", name="Start again").click()
        expect(other.cell(1)).not_to_contain_text("<b>x")
        other.page.locator("#course-home").click()
        expect(other.page.locator("#course-front .games a")).to_have_count(len(names))
