"""Keys stay in a figure, and are enough to work it."""

import re

import pytest
from playwright.sync_api import expect

from lesson_lib.language import languages
from lesson_tools.edition import find_lesson, lesson_files, read
from tests.browser.test_own_map import Panel

pytestmark = pytest.mark.shares_a_page
PLAYGROUND = "from lesson_lib.figures import a_star\nlive = a_star.playground()\nlive"
OUTLINE = "parseFloat(getComputedStyle(document.activeElement).outlineWidth)"


def test_no_letter_on_any_control_is_a_notebook_command(open_notebook):
    notebook = open_notebook([PLAYGROUND, "'below'"])
    figure, page = notebook.figure(), notebook.page
    figure.box.locator("summary").click()
    parts = figure.box.locator(
        "canvas, :enabled:is(button, select), summary, input:visible, .noUi-handle"
    )
    for part in parts.all():
        part.focus()
        page.keyboard.type("ddmxa")
        expect(part).to_be_focused()
    assert page.locator(".jp-Cell").count() == page.locator(".jp-CodeCell").count() == 2
    assert notebook.python("live.values['method']") in ("dijkstra", "a_star")


def test_arrows_move_the_shape_after_a_button_and_the_page_holds_still(open_notebook):
    cells = ["from lesson_lib.figures import tile_map\ntile_map.pixels()", "print('\\n' * 99)"]
    figure = open_notebook(cells).figure()
    place = figure.canvas.bounding_box()
    figure.press("Reset")
    for _ in range(8):
        figure.page.keyboard.press("ArrowRight")
    figure.page.keyboard.press("ArrowDown")
    expect(figure.readout("x")).to_have_text("45")
    expect(figure.readout("y")).to_have_text("25")
    assert figure.canvas.bounding_box() == place


def test_save_run_and_escape_still_reach_jupyter(open_notebook):
    notebook = open_notebook(["runs = 0", f"runs += 1\n{PLAYGROUND}", "'below'"])
    page, model = notebook.page, f"({notebook.PANEL}).context.model"
    for count, part in enumerate(["canvas", "button[title=Reset]", "select"], 1):
        figure = notebook.figure()
        figure.box.locator(part).first.focus()
        page.evaluate(f"{model}.dirty = true")
        page.keyboard.press("Control+s")
        page.wait_for_function(f"!{model}.dirty")
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text(f"[{count + 3}]:")
        assert notebook.python("runs") == count + 1
    notebook.figure().press("Reset")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(4)


def test_the_keyboard_alone_moves_each_grip_and_paints_and_the_focus_shows(open_notebook):
    notebook = open_notebook([PLAYGROUND])
    figure, page = notebook.figure(), notebook.page
    keys, ring = page.keyboard, figure.box.locator(".cf-ring")
    figure.box.evaluate("box => box.closest('.jp-Cell').focus()")
    for _ in range(20):
        if figure.canvas.evaluate("canvas => canvas === document.activeElement"):
            break
        keys.press("Tab")
    assert page.evaluate(OUTLINE) >= 2
    places = []
    for slider, value in ("start y", "6"), ("goal y", "6"):
        keys.press("ArrowDown")
        expect(figure.readout(slider)).to_have_text(value)
        expect(ring).to_be_visible()
        places.append(ring.bounding_box())
        keys.press("Tab")
    assert places[1]["x"] - places[0]["x"] > 300
    expect(figure.box.locator(".cf-hint")).to_contain_text("Space")
    keys.down(" ")
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    keys.up(" ")
    for _ in range(
        figure.box.locator("button:visible, select, [type=checkbox], .noUi-handle").count()
    ):
        keys.press("Tab")
        assert page.evaluate("!!document.activeElement.closest('.cf-side')")
        assert page.evaluate(OUTLINE) >= 2
    expect(ring).to_be_hidden()

    panel = Panel(page)
    assert re.findall("~#~", panel.map_on_show()) == 3 * ["~#~"]
    figure.press("Undo")
    panel.text.fill("")
    figure.press("Show map as text")
    expect(panel.text).to_have_value(re.compile(r"^(?![\s\S]*~#~)[\s\S]+"))


def test_in_a_small_window_tab_keeps_the_picture_in_view_and_every_formula_fits(open_notebook):
    notebook = open_notebook(find_lesson("03"), viewport={"width": 800, "height": 700})
    figure = notebook.figure()
    figure.canvas.focus()
    last = figure.box.locator(".cf-presets button").last
    while not last.evaluate("button => button === document.activeElement"):
        notebook.page.keyboard.press("Tab")
        expect(figure.canvas).to_be_in_viewport(ratio=0.99)
    expect(last).to_be_in_viewport()
    lessons = [read(path) for code in languages() for path in lesson_files(code)]
    text = "".join(cell.source for lesson in lessons for cell in lesson.cells)
    formulas = sorted(set(re.findall(r"(?s)\$\$.+?\$\$", text)))
    first = f"({notebook.PANEL}).content.widgets[0]"
    notebook.page.evaluate(
        f"text => {first}.model.sharedModel.setSource(text)", "\n\n".join(formulas)
    )
    notebook.select(0)
    shown = notebook.page.locator(".jp-MarkdownCell").first.locator("mjx-math")
    expect(shown).to_have_count(len(formulas))
    too_wide = "all => all.flatMap((m, i) => m.offsetWidth > m.closest('p').offsetWidth ? i : [])"
    assert [formulas[i] for i in shown.evaluate_all(too_wide)] == []
