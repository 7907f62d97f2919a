"""A slow laptop gets its figures, and a browser that cannot show them is told so."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import IMPORTS
from tests.browser.test_own_map import Panel
from tests.driver import NOTEBOOKS

pytestmark = pytest.mark.shares_a_page
WATCH_FOR_COMPLAINTS = """
window.complaints = new Set();
setInterval(() => document.querySelectorAll(".cf-error:not(:empty)").forEach(
    (error) => complaints.add(error.textContent)), 50);
"""
# Each widget's script takes three seconds to load, which is one more than anywidget waits.
SLOW_SCRIPTS = """() => {
    window.gaveUp = 0;
    addEventListener("unhandledrejection", ({reason}) => {
        gaveUp += /Failed to initialize model/.test(reason);
    });
    const createObjectURL = URL.createObjectURL;
    const wait = "await new Promise((done) => setTimeout(done, 3000));";
    URL.createObjectURL = (blob) =>
        createObjectURL(blob.type === "text/javascript" ? new Blob([wait, blob], blob) : blob);
}"""
# A figure's first words to Python go astray for as long as `holding` is true.
HOLD_HELLO = """() => {
    Object.assign(window, {held: [], holding: true});
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        holding && text.includes('"type":"hello"') ? held.push(data) : send.call(this, data);
    };
}"""


def stills(page):
    return page.locator(".jp-OutputArea img:visible")


def test_every_figure_of_lesson_08_comes_alive_at_a_quarter_of_the_speed(open_notebook):
    notebook = open_notebook(NOTEBOOKS / "08_bend_and_torque.ipynb", run=False, own_page=True)
    page = notebook.page
    page.evaluate(WATCH_FOR_COMPLAINTS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    notebook.run_all()
    notebook.unfold()
    count = (NOTEBOOKS / "08_bend_and_torque.ipynb").read_text("utf-8").count('"cf-still')
    expect(page.locator(".cf-live")).to_have_count(count)
    *_, figure = map(notebook.figure, range(count))  # which waits for each one's first frame
    before = figure.frames()
    figure.press("Reset")
    expect(figure.canvas).not_to_have_attribute("data-frame", str(before))
    assert page.evaluate("[...complaints]") == []


def test_a_figure_and_its_panel_work_though_anywidget_has_given_up_on_them(open_notebook):
    notebook = open_notebook(
        ["from lesson_lib.figures import tile_map\ntile_map.walk()"], run=False, own_page=True
    )
    notebook.page.evaluate(SLOW_SCRIPTS)
    notebook.run_all()
    panel = Panel(notebook.page)
    panel.paste("..#")
    expect(panel.status).to_contain_text("3 wide")
    expect(panel.figure.caption).to_contain_text("(0, 0)")
    assert notebook.page.evaluate("gaveUp") == 2


def test_a_stall_of_the_page_is_not_blamed_on_python(open_notebook):
    figure = open_notebook([IMPORTS, "ball(slow=0.3)"]).figure()
    figure.settle()
    figure.page.evaluate(WATCH_FOR_COMPLAINTS)
    figure.canvas.evaluate("""canvas => {
        canvas.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
        new MutationObserver(() => complaints.add("said")).observe(
            canvas.parentElement.querySelector(".cf-error"), {childList: true});
        for (const end = Date.now() + 4000; Date.now() < end; );
    }""")
    expect(figure.caption).to_have_text("at 11")
    assert figure.page.evaluate("[...complaints]") == []


def test_the_still_stays_until_the_first_frame(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()"], run=False)
    page = notebook.page
    page.evaluate(HOLD_HELLO)
    notebook.run_all()
    page.wait_for_function("held.length > 1")  # it has run out of patience, and asked again
    expect(stills(page)).to_have_count(1)
    expect(
        page.locator(".cf-live canvas, .cf-live button, .cf-error").locator("visible=true")
    ).to_have_count(0)
    page.evaluate("holding = false")
    expect(notebook.figure().caption).to_have_text("at 10")
    expect(stills(page)).to_have_count(0)


def test_the_still_goes_in_a_front_end_without_jupyterlabs_class_names(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()", "display(ball().widget)"], run=False)
    page = notebook.page
    page.evaluate(HOLD_HELLO)
    notebook.run_all()
    expect(page.locator(".cf-live")).to_have_count(2)
    page.evaluate("""() => {
        for (const part of document.querySelectorAll(".jp-OutputArea *")) {
            part.classList.remove(...[...part.classList].filter((name) => /^(jp|lm)-/.test(name)));
        }
        holding = false;
    }""")
    for index in 0, 1:
        expect(notebook.figure(index).canvas).to_be_visible()
    expect(stills(page)).to_have_count(0)
    expect(page.get_by_text("at 10").locator("visible=true")).to_have_count(2)


@pytest.mark.parametrize("missing", ["window.DecompressionStream", "AbortSignal.any"])
def test_a_browser_that_is_too_old_is_told_so_once_and_keeps_the_stills(open_notebook, missing):
    notebook = open_notebook([IMPORTS, "ball()", "ball()"], run=False, own_page=True)
    page = notebook.page
    page.evaluate(f"delete {missing}")
    notebook.run_all()
    expect(page.get_by_role("alert").filter(has_text="too old")).to_contain_text("Firefox 124")
    expect(page.locator(".cf-live")).to_have_count(2)
    expect(stills(page)).to_have_count(2)
    expect(page.locator(".cf-live *:visible")).to_have_count(0)
