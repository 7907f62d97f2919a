"""From an empty browser to a friend playing the student's animal, by what the cores teach."""

import pytest
from playwright.sync_api import expect

from tests.browser import lab
from tests.browser.site import NO_PYODIDE, Lesson, distribution, serving

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
SIDE = "toward(joints[i], headings[i] {} 90, widths[i] / 2)"
TYPED = {  # by lesson and function: what goes in place of each gap, or of the three dots
    "00": {"distance_between": ["return math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2)"]},
    "02": {"my_circles_overlap": ["return math.hypot(b.x - a.x, b.y - a.y) < a.radius + b.radius"]},
    "07": {
        "my_follow": [
            "new[i - 1]",
            "distance <= length",
            "length / distance * (x - ahead_x)",
            "ahead_y + length / distance * (y - ahead_y)",
        ]
    },
    "08": {
        "limit_heading": [
            "return ahead + max(-max_bend, min((wanted - ahead + 180) % 360 - 180, max_bend))"
        ]
    },
    "18": {
        "my_outline": [SIDE.format("+"), SIDE.format("-"), "left[::-1]"],
        "my_attach": ["x + ahead * cos - right * sin", "y + ahead * sin + right * cos"],
    },
    "19": {
        "my_step": [
            "return toward(home, heading, length) if math.dist(foot, home) > length else foot"
        ],
        "my_knee": [
            "(distance**2 + upper**2 - lower**2) / (2 * distance)",
            "max(-upper, min(along, upper))",
            "math.sqrt(upper**2 - along**2)",
            "side * across",
        ],
    },
}


def retype(student, words, changes):
    cell, text = student.cell(place := student.place_of(words)), student.sources()[place]
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    cell.locator(".cm-line").first.click()
    student.page.keyboard.press("Control+A")
    student.page.keyboard.insert_text(text)
    student.page.keyboard.press("Shift+Enter")
    return cell


def test_six_periods_end_in_a_link_to_the_students_own_animal(browser, course_site):
    with serving(course_site) as server, browser.new_context(viewport=lab.SCREEN) as context:
        student = Lesson(page := context.new_page()).open(server.url)
        for stop, (number, answers) in enumerate(TYPED.items()):
            if stop:
                page.locator("#course-home").click()
            page.locator("#course-front .route").first.locator("a").nth(stop).click()
            student.shows(number).ready()
            if number >= "18":  # Play is pressed too early
                game = student.cell(student.place_of("MY_ANIMAL = "))
                game.get_by_role("button", name="Play").click()
                expect(game.locator(".cf-error")).to_contain_text("and run its cell first")
            for function, typed in answers.items():
                gap = "____" if len(typed) > 1 else "..."
                cell = retype(student, f"def {function}(", [(gap, each) for each in typed])
                expect(cell.get_by_text("Correct!")).to_be_visible()
            if number >= "18":
                game.get_by_role("button", name="Play").click()
                expect(game.locator(".cf-words")).to_contain_text("Meals")
                expect(game.locator(".cf-error")).to_be_empty()
        legs = '"legs": {', '"legs": {5: (1.3, 0.3, 1), '
        game = retype(student, "MY_ANIMAL = ", [legs, ("Meals: ", "Berries: ")])
        expect(game.locator(".cf-live .cf-words")).to_contain_text("Berries: 0")
        game.get_by_role("button", name="Share").click()
        link = page.get_by_role("link", name="Try it").get_attribute("href")
        expect(game.get_by_text("docs/")).to_have_count(0)  # the lessons' own pictures
        assert student.errors == []
        with browser.new_context(viewport=lab.SCREEN) as elsewhere:
            (friend := elsewhere.new_page()).goto(link)
            friend.get_by_role("button", name="Play").first.click(timeout=lab.PATIENCE)
            expect(friend.locator(".cf-words")).to_contain_text("Berries: 1")
