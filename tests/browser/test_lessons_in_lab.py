"""The lessons themselves, under a real mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import CROPPED_WORDS, Server
from tests.driver import NOTEBOOKS

pytestmark = pytest.mark.shares_a_page


def begins_at_its_first_figure(notebook):
    """After Run All, with Going further as it is handed out, and after it has been opened."""
    page, folded = notebook.page, None
    for _ in range(2):
        page.wait_for_function(f"({notebook.PANEL}).content.activeCellIndex === 2")
        expect(page.locator(".cf-live canvas[data-frame]").first).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".jp-Notebook h1")).to_be_in_viewport()
        assert notebook.folded() == (folded or notebook.folded()) > 0
        if not folded:
            folded = notebook.folded()
            notebook.unfold().run_all()


def test_run_all_ends_at_the_first_figure_and_running_one_cell_moves_nothing(open_notebook):
    begins_at_its_first_figure(notebook := open_notebook(NOTEBOOKS / "02_circle_circle.ipynb"))
    notebook.unfold().run_cell(2)
    notebook.figure()
    assert notebook.folded() == 0


def test_a_slider_changes_the_picture_and_verdict_and_a_drag_moves_the_slider(open_notebook):
    figure = open_notebook(NOTEBOOKS / "01_rect_rect.ipynb").figure()
    expect(figure.caption).to_contain_text("No hit")
    before = figure.pixels()
    figure.slide("a y", 0.5)
    expect(figure.caption).to_contain_text("All four are lit")
    assert figure.pixels() != before

    figure.press("Reset")
    expect(figure.readout("a y")).to_have_text("10")
    figure.drag((0.4, 0.4), (0.0, 0.4))
    expect(figure.readout("a x")).to_have_text("0")
    expect(figure.caption).to_contain_text("a.left 0")


def test_the_chain_follows_the_mouse(open_notebook):
    cells = ["from lesson_lib.figures import chain", "live = chain.snake()\nlive"]
    notebook = open_notebook(cells)
    figure = notebook.figure()
    pictures = {figure.pixels()}
    for x in 0.2, 0.85:
        figure.page.mouse.move(*figure.at(x, 0.3), steps=25)
        figure.settle()
        leader = "(live.values['x'], live.values['y'])"
        to_shares = "(live.figure.axes[0].transData - live.figure.transFigure).transform"
        assert notebook.python(f"{to_shares}({leader}).tolist()") == pytest.approx(
            [x, 0.7], abs=0.01
        )
        pictures.add(figure.pixels())
    assert len(pictures) == 3


def test_the_checkers_readout_has_room_for_a_long_number(open_notebook):
    wrong = "lambda ahead, wanted, most: ahead + max(-most, min(wanted - ahead, most))"
    cell = f"from lesson_lib.exercises import check\ncheck('steer', {wrong})"
    figure = open_notebook([cell]).figure()
    figure.slide("wanted", -0.1)
    expect(figure.readout("wanted")).to_have_text(re.compile("[-−]180.00"))
    assert figure.box.evaluate(CROPPED_WORDS) == []


def test_a_lesson_shows_its_pictures_before_it_is_run_and_after_it_is_reopened(open_notebook):
    notebook = open_notebook(NOTEBOOKS / "01_rect_rect.ipynb", run=False, own_page=True)
    page, stills = notebook.page, notebook.page.locator(".jp-OutputArea img:visible")
    expect(stills).to_have_count(2)
    notebook.run_all()
    for index in 0, 1:
        notebook.figure(index)
    expect(stills).to_have_count(0)
    notebook.command("docmanager:save")
    page.evaluate(f"{notebook.PANEL}.sessionContext.shutdown()")
    page.reload()
    expect(stills).to_have_count(2)
    expect(page.get_by_text("Not all four are lit")).to_be_visible()
    expect(page.get_by_text("model not found").first).to_be_attached()  # JupyterLab has given up
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    notebook.wait_for_kernel()
    notebook.run_all()
    for index in 0, 1:
        notebook.figure(index)
    expect(stills).to_have_count(0)


def test_a_lesson_works_in_notebook_7(browser, tmp_path):
    lesson = NOTEBOOKS / "04_circle_rotated_rect.ipynb"
    with Server(tmp_path, app="notebook") as server, server.open(browser, lesson) as notebook:
        begins_at_its_first_figure(notebook)
        figure = notebook.figure()
        before = figure.pixels(), figure.caption.inner_text()
        figure.drag((0.3, 0.5), (0.15, 0.3))
        expect(figure.caption).not_to_have_text(before[1], use_inner_text=True)
        assert figure.pixels() != before[0]
        expect(notebook.page.locator(".jp-OutputArea img:visible")).to_have_count(0)
