"""Paste, upload, paint and save a map, in each figure that offers it."""

import pytest
from playwright.sync_api import expect

from lesson_lib import read_map
from tests.browser.lab import SCREEN, Figure
from tests.library.test_map_choices import AS_CSV, tmx

pytestmark = pytest.mark.shares_a_page
each_figure = pytest.mark.parametrize(
    "make", ["tile_map.walk", "a_star.playground", "dragon.playground"]
)
IMPORT = "from lesson_lib.figures import a_star, dragon, tile_map"
ART = "".join(f"{row}\n" for row in ["#########", "#.......#"] + ["#.~.....#"] * 4 + ["#" * 9])


class Panel:
    def __init__(self, page):
        self.figure = Figure(page.locator(".cf-live:has(.cf-map)").last)
        self.box = self.figure.box.locator(".cf-map")
        self.status, self.text = self.box.get_by_role("status"), self.box.locator("textarea")
        self.note = self.box.locator(".cf-map-note")
        self.box.locator("summary").click()

    def paste(self, text):
        self.text.fill(text)
        self.figure.press("Use this text")

    def upload(self, path):
        with self.box.page.expect_file_chooser() as chooser:
            self.figure.press("Upload a file")
        chooser.value.set_files(path)

    def map_on_show(self):
        self.figure.press("Show map as text")
        expect(self.status).to_contain_text("This is the map on show")
        return self.text.input_value()

    def save(self, name):
        self.box.get_by_label("File name").fill(name)
        self.figure.press("Save")

    def open(self, name):
        self.box.get_by_label("Saved maps").select_option(name)
        self.figure.press("Open")

    def paint_mud(self):
        """Gives the map, once it is in a file."""
        brush = self.figure.box.locator("select:has(option:text-is('paints mud'))")
        brush.select_option("paints mud")
        self.figure.settle()
        self.figure.drag((0.6, 0.2), (0.8, 0.2))
        expect(self.note).to_contain_text("Your painting is kept in")
        return self.map_on_show()


@each_figure
def test_paste_paint_save_and_read_back(open_notebook, server, make):
    panel = Panel(open_notebook([f"{IMPORT}\n{make}()"]).page)
    assert panel.figure.box.bounding_box()["height"] < SCREEN["height"]
    before = panel.figure.pixels()
    panel.paste(ART)
    expect(panel.status).to_contain_text("9 wide and 7 high")
    panel.figure.settle()
    assert panel.figure.pixels() != before

    panel.paste("1,0\n1,<b>x</b>")
    expect(panel.status).to_contain_text("line 2: unknown symbol '<b>x</b>'")
    assert panel.map_on_show() == ART

    panel.figure.box.locator("select:has(option:text-is('paints mud'))").select_option("paints mud")
    panel.figure.show()
    panel.figure.drag((0.56, 0.3), (0.56, 0.38), steps=2)
    panel.figure.settle()
    painted = panel.map_on_show()
    assert painted.count("~") > ART.count("~")

    saved = server.root / f"我的 map {make}.txt"
    panel.save(saved.name)
    expect(panel.status).to_contain_text("Saved as")
    panel.figure.press("Blank map")
    expect(panel.status).to_contain_text("20 wide and 12 high. Walls: 0")
    panel.save(saved.name)
    expect(panel.status).to_contain_text("already exists")
    panel.figure.press("Cancel")
    assert len(read_map(saved).mud) == painted.count("~")

    panel.open(saved.name)
    expect(panel.status).to_contain_text("9 wide and 7 high")
    assert panel.map_on_show() == painted
    panel.paste("#.")
    expect(panel.status).to_contain_text("2 wide")
    panel.save(saved.name)
    panel.figure.press("Replace")
    expect(panel.status).to_contain_text("Saved as")
    assert saved.read_bytes() == b"#.\n"
    expect(panel.figure.error).to_be_empty()


@each_figure
def test_a_painting_comes_back_by_undo_in_a_second_run_and_by_itself_in_a_new_kernel(
    open_notebook, make
):
    notebook = open_notebook([f"{IMPORT}\n{make}()"])
    panel = Panel(notebook.page)
    clean = panel.map_on_show()
    panel.status.evaluate("status => status.replaceChildren()")
    painted = panel.paint_mud()
    assert painted != clean
    for _ in range(2):
        notebook.run_cell(0)
    panel = Panel(notebook.page)
    assert panel.map_on_show() == clean
    panel.figure.press("Undo")
    panel.figure.press("Show map as text")
    expect(panel.text).to_have_value(painted)

    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.run_cell(0)
    panel = Panel(notebook.page)
    expect(panel.note).to_contain_text("Your painting is back")
    assert panel.map_on_show() == painted


def test_uploads_up_to_the_limit_and_past_it(open_notebook, tmp_path):
    notebook = open_notebook(["from lesson_lib.figures import tile_map\ntile_map.walk()"])
    panel, file = Panel(notebook.page), tmp_path / "level.csv"
    file.write_bytes("１，０，０\r\n0，0，1".encode("gbk"))
    panel.upload(file)
    expect(panel.status).to_contain_text("3 wide and 2 high")

    file.write_bytes(b"#.".ljust(8 * 2**20))
    panel.upload(file)
    expect(panel.status).to_contain_text("2 wide and 1 high")

    file.write_bytes(b"#..".ljust(12 * 2**20))
    panel.upload(file)
    expect(panel.status).to_contain_text("read_map")
    assert panel.map_on_show() == "#.\n"

    panel.text.fill("")
    panel.text.press_sequentially("10\n01\n11")  # JupyterLab wants these keys for itself
    panel.figure.press("Use this text")
    expect(panel.status).to_contain_text("2 wide and 3 high")
    assert notebook.page.locator(".jp-CodeCell").count() == 1


def test_a_layer_and_its_walls_are_typed_for_one_map(open_notebook, tmp_path):
    panel = Panel(
        open_notebook(["from lesson_lib.figures import a_star\na_star.playground()"]).page
    )
    ground = '<data encoding="csv">1,1,2,1,1,1</data>'
    (tmp_path / "level.tmx").write_text(tmx(("&lt;b>Ground", ground), ("Walls", AS_CSV)), "utf-8")
    panel.upload(tmp_path / "level.tmx")
    expect(panel.status).to_contain_text("'<b>Ground', 'Walls'; choose one, with layer=")
    panel.box.get_by_label("layer=").fill("<b>Ground")
    panel.upload(tmp_path / "level.tmx")
    expect(panel.status).to_contain_text("no cell is empty")
    panel.box.get_by_label("walls=").fill("2")
    panel.upload(tmp_path / "level.tmx")
    expect(panel.status).to_contain_text("3 wide and 2 high")
    assert panel.map_on_show() == "..#\n...\n"
    panel.figure.press("Use this text")
    expect(panel.status).to_contain_text("Walls: 1.")
