"""A figure through a long day: many moves, many runs, interrupts, reloads and restarts."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import IMPORTS

pytestmark = pytest.mark.shares_a_page
RUNS = 100 if os.environ.get("ENDURANCE") else 12
FIGURE = "live = circle_rotated_rect.two_frames()\nlive"
GAUGES = """
import gc, psutil, threading
from ipywidgets import Widget
from matplotlib.figure import Figure
from lesson_lib.figures import circle_rotated_rect

def gauges():
    gc.collect()
    objects = gc.get_objects()
    return {
        "MB": psutil.Process().memory_info().rss / 1e6,
        "objects": len(objects),
        "figures": sum(type(each) is Figure for each in objects),
        "widgets": sum(issubclass(type(each), Widget) for each in objects),
        "threads": threading.active_count(),
    }
"""
# Real messages through the real socket, each sent as soon as a frame has come back.
MOVES = """(canvas, count) => new Promise(done => {
    const box = canvas.getBoundingClientRect();
    const move = () => {
        const angle = count * 1.1;
        const clientX = box.left + box.width * (0.27 + 0.18 * Math.cos(angle));
        const clientY = box.top + box.height * (0.55 + 0.3 * Math.sin(angle * 0.77));
        canvas.dispatchEvent(new PointerEvent("pointermove", {clientX, clientY, pointerId: 1}));
    };
    const timer = setInterval(() => { count--; move(); }, 500);  // in case a move changes nothing
    const observer = new MutationObserver(() => {
        if (--count > 0) return move();
        observer.disconnect(); clearInterval(timer); done();
    });
    observer.observe(canvas, {attributeFilter: ["data-frame"]});
    for (const _ of [1, 2, 3]) { count--; move(); }
})"""


def test_thousands_of_moves_leave_memory_flat(open_notebook):
    notebook = open_notebook([GAUGES, FIGURE])
    figure = notebook.figure()
    figure.page.mouse.move(*figure.at(0.26, 0.8))
    figure.page.mouse.down()
    figure.canvas.evaluate(MOVES, 700)  # fills the caches
    before = notebook.python("gauges()")
    figure.canvas.evaluate(MOVES, 100 * RUNS)
    after = notebook.python("gauges()")
    assert figure.frames() > 100 * RUNS
    assert after["MB"] - before["MB"] < 1 + 0.07 * RUNS
    assert after["objects"] - before["objects"] < 20 * RUNS


def test_many_runs_of_a_cell_leave_memory_flat(open_notebook):
    notebook = open_notebook([GAUGES, FIGURE])

    def after_runs(count):
        for _ in range(count):
            notebook.run_cell(1)
        notebook.figure()
        return notebook.python("gauges()")

    before, after = after_runs(6), after_runs(RUNS)
    assert (after["figures"], after["widgets"]) == (1, before["widgets"])
    assert after["threads"] <= before["threads"]
    assert after["MB"] - before["MB"] < 25  # a figure that is left behind costs 3


def test_after_three_runs_a_move_draws_once(open_notebook):
    notebook = open_notebook([IMPORTS, "ball()"])
    for _ in range(3):
        notebook.run_cell(1)
    figure = notebook.figure()
    notebook.python("draws.clear()")
    figure.slider("x").locator(".noUi-handle").press("ArrowRight")
    expect(figure.caption).to_have_text("at 11")
    assert notebook.python("draws") == [11]


def still_works(notebook):
    figure = notebook.figure()
    figure.press("Reset")
    expect(figure.caption).to_have_text("at 10")
    figure.drag((0.5, 0.5), (0.01, 0.5))
    expect(figure.caption).to_have_text("at 0")
    expect(figure.readout("x")).to_have_text("0")
    expect(figure.error).to_be_hidden()


def test_a_figure_recovers_from_an_interrupt_a_reload_and_a_restart(open_notebook):
    notebook = open_notebook(
        [IMPORTS, "ball()", "if len(draws) > 1: time.sleep(600)"], own_page=True
    )
    page, kernel = notebook.page, f"{notebook.PANEL}.sessionContext"
    still_works(notebook)

    notebook.select(2)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    notebook.figure().drag((0.2, 0.5), (0.6, 0.5))
    page.wait_for_timeout(1000)
    notebook.command("notebook:interrupt-kernel")
    expect(page.get_by_text("KeyboardInterrupt").first).to_be_visible()
    still_works(notebook)

    notebook.figure().press("Play")
    notebook.command("notebook:interrupt-kernel")
    still_works(notebook)

    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    still_works(notebook)

    page.evaluate(f"{kernel}.restartKernel()")
    notebook.figure().drag((0.2, 0.5), (0.6, 0.5))
    expect(notebook.figure().error).to_contain_text("run this one again")
    notebook.run_cell(0)
    notebook.select(2)
    notebook.command("notebook:delete-cell")
    notebook.run_all()
    still_works(notebook)
