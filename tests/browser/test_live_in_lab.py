"""The live figure's own promises, in JupyterLab."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.browser.scenes import BUNCHED_FRAMES, IMPORTS, SAMPLER

pytestmark = pytest.mark.shares_a_page


def test_the_browser_paints_what_agg_paints_and_sharply_on_a_2x_screen(open_notebook, server):
    notebook = open_notebook([IMPORTS, SAMPLER], device_scale_factor=2)
    figure = notebook.figure()
    figure.settle()
    painted = Image.open(io.BytesIO(base64.b64decode(figure.pixels().split(",")[1])))
    assert abs(painted.width - 2 * figure.canvas.bounding_box()["width"]) <= 2
    assert notebook.python("live._canvas._scale") == painted.width / 660

    notebook.python(f"live.snapshot(scale={painted.width / 660}).save('agg.png')")
    painted.save(server.root / "browser.png")  # to look at, should this fail
    by_agg = Image.open(server.root / "agg.png").resize(painted.size)
    ours, theirs = (
        np.asarray(image.convert("RGB").filter(ImageFilter.BoxBlur(4)), float)
        for image in (painted, by_agg)
    )
    assert theirs.std() > 30  # there is something to compare
    # A missing mark gives 165 or more. Matplotlib 3.9's Agg sets a formula 2 px aside, for 120.
    assert np.abs(ours - theirs).max() < 130


def test_an_error_shows_under_the_figure_which_goes_on_working(open_notebook):
    figure = open_notebook([IMPORTS, "ball()"]).figure()
    figure.slide("x", 1.1)
    expect(figure.error).to_contain_text("ZeroDivisionError")
    expect(figure.error).to_contain_text("10 / (x != 100)")
    figure.slide("x", -0.1)
    expect(figure.caption).to_have_text("at 0")
    expect(figure.error).to_be_hidden()


def test_a_slow_figure_builds_no_backlog(open_notebook):
    notebook = open_notebook([IMPORTS, "ball(slow=0.3)"])
    figure = notebook.figure()
    figure.page.mouse.move(*figure.at(0.9, 0.5))
    figure.page.mouse.down()
    figure.canvas.evaluate("""canvas => {
        const box = canvas.getBoundingClientRect();
        for (let x = box.right - 80; x > box.left; x--) {
            const init = {clientX: x, clientY: box.top + 100, pointerId: 1};
            canvas.dispatchEvent(new PointerEvent("pointermove", init));
        }
    }""")
    expect(figure.caption).to_have_text("at 0")
    assert notebook.python("len(draws)") <= 5  # of over 500 moves


def test_a_drag_draws_each_place_once_though_its_slider_holds_fractions(open_notebook):
    cell = """
from ipywidgets import FloatSlider
x, held = FloatSlider(10, min=0, max=150, step=0.5), []
x.observe(lambda change: held.append(change.new), "value")
LiveFigure(stage(150, 60)[0], lambda x: draws.append(x), {"x": x},
           handles=[Handle("x", at=lambda x: (x, 30))])
"""
    notebook = open_notebook([IMPORTS, cell])
    figure = notebook.figure()
    notebook.python("held.clear()")
    figure.drag((0.1, 0.5), (0.9, 0.5), steps=60)
    figure.settle()
    held = notebook.python("held")
    assert len(held) > 5 and held == sorted(held) == [round(x, 1) for x in held]

    figure.box.locator(".noUi-handle").press("ArrowRight")  # the slider itself still reports
    figure.settle()
    assert notebook.python("draws[-1]") == held[-1] + 0.5


def test_the_tabs_icon_holds_still_during_a_drag_and_works_again_afterwards(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()"])
    figure, page = notebook.figure(), notebook.page
    page.evaluate("""() => {
        window.swaps = 0;
        const counter = new MutationObserver((changes) => (swaps += changes.length));
        counter.observe(document.head, {subtree: true, attributeFilter: ["rel"]});
    }""")
    figure.drag((0.1, 0.5), (0.8, 0.5), steps=60)
    figure.settle(quiet=1000)
    during = page.evaluate("swaps")
    assert during < figure.frames()  # unheld, there are four for each frame
    notebook.run_cell(0)
    assert page.evaluate("swaps") > during


def test_moving_a_slider_never_blanks_the_picture_or_moves_the_page(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()", "'the cell below'"])
    figure, page = notebook.figure(), notebook.page
    figure.slider("x").locator(".noUi-handle").focus()
    figure.box.evaluate("""box => {
        window.seen = new Set();
        (function watch() {
            const pictures = [...box.closest(".jp-Cell").querySelectorAll("canvas, img")];
            const shown = pictures.filter(picture => picture.offsetHeight);
            const opacity = shown[0].getContext("2d").getImageData(5, 5, 1, 1).data[3];
            const {top, bottom} = box.getBoundingClientRect();
            seen.add([shown.length, opacity, top, bottom].join());
            requestAnimationFrame(watch);
        })();
    }""")
    for x in range(11, 41):
        page.keyboard.press("ArrowRight")
        expect(figure.caption).to_have_text(f"at {x}")
    (only,) = page.evaluate("[...seen]")
    assert only.startswith("1,255,")


def test_keys_touch_and_a_narrow_window(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()"], has_touch=True)
    figure, page = notebook.figure(), notebook.page
    figure.canvas.click()
    page.keyboard.press("ArrowRight")
    expect(figure.readout("x")).to_have_text("11")

    finger = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0.5), ("touchMove", 0.3), ("touchMove", 0.01):
        point = dict(zip("xy", figure.at(share, 0.5), strict=True))
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(figure.readout("x")).to_have_text("0")

    page.set_viewport_size({"width": 480, "height": 768})
    figure.show()
    for part in figure.canvas, figure.slider("x"):
        box = part.bounding_box()
        assert 0 < box["x"] < box["x"] + box["width"] < 480


def is_ticking(notebook, name="ball"):
    notebook.page.wait_for_timeout(700)
    before = notebook.python(f"ticks[{name!r}]")
    notebook.page.wait_for_timeout(700)
    return notebook.python(f"ticks[{name!r}]") > before


def test_play_stops_when_the_cell_is_run_again_or_its_view_is_closed(open_notebook):
    notebook = open_notebook([IMPORTS, "live = ball()\nlive"])
    for stop in "notebook:run-cell", "notebook:clear-cell-output":
        notebook.figure().press("Play")
        assert is_ticking(notebook)
        notebook.select(1)
        notebook.command(stop)
        assert not is_ticking(notebook)
        assert not notebook.python("live.playing")


def test_play_paints_once_a_refresh_and_ends_on_the_last_frame(open_notebook):
    notebook = open_notebook([IMPORTS, "live = ball()\nlive"])
    figure = notebook.figure()
    figure.press("Play")
    expect(figure.box.locator('button[title="Pause"]')).to_be_visible()
    assert is_ticking(notebook)
    painted = figure.canvas.evaluate(BUNCHED_FRAMES)
    assert max(painted) == 1
    figure.press("Pause")
    expect(figure.box.locator('button[title="Play"]')).to_be_visible()
    expect(figure.caption).to_have_text(notebook.python("live.caption"))


def test_two_figures_play_at_once_while_other_cells_run(open_notebook):
    cells = [IMPORTS, "ball('one')", "ball('two')", "print('run', len(draws) > 9)"]
    notebook = open_notebook(cells, viewport={"width": 1366, "height": 2000})
    for index in 0, 1:
        notebook.figure(index).press("Play")
    assert is_ticking(notebook, "one") and is_ticking(notebook, "two")
    notebook.run_cell(3)
    expect(notebook.page.get_by_text("run True")).to_be_visible()
    assert is_ticking(notebook, "one") and is_ticking(notebook, "two")
