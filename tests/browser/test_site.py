"""The built site, from a plain file server under a sub-path, on a tablet's screen."""

import re
import shutil
import zipfile

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from lesson_lib import parse_map
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_tools import cli
from lesson_tools.edition import load_edition, read
from tests.browser import lab
from tests.browser.site import (
    NO_PYODIDE,
    PHONE,
    PLAIN_HOST,
    TABLET,
    Lesson,
    address,
    distribution,
    holds_at_every_width,
    serving,
)
from tests.browser.test_own_map import ART, Panel
from tests.course.homework import answered
from tests.driver import LESSONS
from tests.library.test_map_choices import AS_CSV, tmx

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
COMPLAINTS = "[data-mime-type$='.stderr'], [data-mime-type$='.error'], .cf-error:not(:empty)"
ANSWER = "def my_rects_overlap(a, b):\n    return '{}'"
GRIP = """(lambda live, grip: (grip.ax.transData - live.figure.transFigure).transform(
    tuple(grip.place(live.values))).tolist() if grip else [0.8, 0.8])(
    *next((live, (live._dragging.grips or [None])[0])
        for live in __import__("gc").get_objects()
        if ".LiveFigure'" in str(type(live).__mro__) and live.description == {!r}))"""
# A test distribution's Pillow may lack the C module for the one sum that saving a GIF needs.
IMAGE_MATH = """import functools, importlib.util, sys, PIL.ImageChops
if not importlib.util.find_spec("PIL._imagingmath"):
    PIL.ImageMath = sys.modules["PIL.ImageMath"] = type(sys)("ImageMath")
    PIL.ImageMath.lambda_eval = lambda _, **bands: functools.reduce(
        PIL.ImageChops.lighter, bands.values()).point(lambda v: 255 * bool(v)).convert("1")"""


@pytest.fixture(scope="module")
def host(course_site, tmp_path_factory):
    """Two sites on one host: the course, and its worked edition."""
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(course_site, root / "class/7b")
    shutil.copytree(root / "class/7b", root / "worked")
    for code in "en", "zh":
        for name, content in load_edition(code, solutions=True, with_game=True).files().items():
            (root / "worked/app/files" / code / name).write_bytes(content)
    with serving(root) as server:
        server.site, server.worked = f"{server.url}/class/7b", f"{server.url}/worked"
        yield server


def student_in(context):
    """A lesson's page. Its `elsewhere` lists what it asks of any other host."""
    lesson = Lesson(context.new_page())
    lesson.elsewhere = []
    ours = re.compile(rf"(blob:)?http://(127\.0\.0\.1|{PLAIN_HOST}):|data:")
    context.on("request", lambda r: ours.match(r.url) or lesson.elsewhere.append(r.url))
    return lesson


@pytest.fixture
def student(browser):
    with browser.new_context(**TABLET) as context:
        yield (lesson := student_in(context))
        assert (lesson.elsewhere, lesson.errors) == ([], [])


@pytest.fixture(scope="module")
def reader(browser):
    """One tab for the whole course."""
    with browser.new_context(**TABLET) as context:
        yield student_in(context)


def touch_drag(figure, start, end):
    session = figure.page.context.new_cdp_session(figure.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
        x, y = figure.at(*(a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)))
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def changes(figure, action):
    before = figure.pixels()
    action()
    script = "([canvas, before]) => canvas.toDataURL() !== before"
    figure.page.wait_for_function(script, arg=[figure.canvas.element_handle(), before], polling=100)


def opens_on_its_picture(lesson):
    """On a laptop and on a phone. The first exercise is within four screens."""
    title, picture = (lesson.page.locator(f".jp-Notebook {tag}").first for tag in ("h1", "canvas"))
    expect(picture).to_have_attribute("data-frame", re.compile("."))
    for size in PHONE, lab.SCREEN:
        lesson.resize(size)
        box = picture.bounding_box()
        assert box["y"] + box["height"] <= size["height"]
        assert box["x"] + box["width"] <= size["width"]
    assert box["y"] - title.bounding_box()["y"] <= 330
    expect(lesson.page.locator(".cf-side").first).to_be_in_viewport(ratio=1)
    expect(lesson.page.locator("[data-layout=with-figure]").first).to_be_in_viewport()
    for exercise in lesson.page.locator(".course-exercise:visible").all()[:1]:
        assert exercise.bounding_box()["y"] <= 4 * size["height"]
    lesson.resize(TABLET["viewport"])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_lesson_runs_itself_passes_its_answers_and_answers_a_drag(host, reader, path):
    page, cells = reader.page, read(path).cells
    onward = page.locator(f".jp-RenderedMarkdown h3 a[href*='{path.name}']")
    if onward.count():  # as a student comes to it, from the lesson before
        page.evaluate("window.isSamePage = true")
        onward.click()
        reader.shows(path.name[:2]).ready()
        assert page.evaluate("window.isSamePage")
    else:
        reader.open(address(host.worked, path.name))
    assert page.url == address(host.worked, path.name)
    assert page.title().startswith(path.name[:2])
    expect(page.locator(".jp-Dialog, .jp-FileBrowser:visible, .lm-MenuBar:visible")).to_have_count(
        0
    )
    opens_on_its_picture(reader)
    reader.unfold().ready()
    expect(page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)")).to_have_count(0)
    expect(page.locator(".course-mark:visible:not([data-state=passed])")).to_have_count(0)
    for index, cell in enumerate(cells):
        if "exercise" in tags(cell):
            expect(reader.cell(index)).to_contain_text("✓ Correct!")
    for index in range(page.locator(".cf-still").count()):
        box = reader.figure(index).box.bounding_box()
        assert box["x"] + box["width"] <= 1024 and box["height"] <= 650
    main = next(i for i, cell in enumerate(cells) if "main-figure" in tags(cell))
    figure = lab.Figure(reader.cell(main).locator(".cf-live"))
    for drag, end in (lab.Figure.drag, (0.3, 0.4)), (touch_drag, (0.2, 0.72)):
        x, y = reader.python(GRIP.format(figure.canvas.get_attribute("aria-label")))
        changes(figure, lambda: drag(figure, (x, 1 - y), end))  # noqa: B023
        figure.press("Reset")
        figure.settle()
    assert page.locator(COMPLAINTS).all_inner_texts() == []
    assert (reader.errors, reader.elsewhere) == ([], [])
    assert (len(page.context.pages), len(page.workers)) == (1, 1)
    for picture in page.locator(".jp-RenderedMarkdown img").all():
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    early = "/app/notebooks/docs/"  # the browser asks for a picture before Jupyter has found it
    assert [path for path, status in host.asked if status >= 400 and early not in path] == []


def test_the_front_page_leads_to_a_lesson_that_reads_before_python_comes(host, student):
    page = student.page
    page.goto(f"{host.site}/")
    expect(page.locator("#course-front li a img")).to_have_count(len(LESSONS) + 1)  # my_game
    page.get_by_role("link", name="中文").click()
    page.get_by_role("link", name="03").last.click()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()
    expect(student.bar).to_contain_text("Python 正在加载")
    student.ready().figure()
    family = "__import__('lesson_lib.live.fonts', fromlist=['_']).family_with('圆')"
    assert student.python(family) == "Noto Sans CJK SC"
    assert page.locator(COMPLAINTS).all_inner_texts() == []


def test_one_python_serves_every_lesson_and_each_begins_clean(host, student):
    page = student.page
    page.goto(host.site)
    page.locator("#course-bar").wait_for()
    page.evaluate("window.isSamePage = true")
    student.ready()  # Python has loaded behind the front page
    assert page.evaluate("window.isSamePage")  # the new service worker has left it alone
    student.go("02").ready()
    student.python("setattr(__import__('math'), 'mark', 1)")
    student.run("left_over = 1; __import__('matplotlib').rc('lines', lw=9); print('set')")
    widgets = "len(__import__('ipywidgets').widgets.widget._instances)"
    expect(student.cell(student.place_of("left_over"))).to_contain_text(re.compile("set\\s*$"))
    at_first = student.python(widgets)
    for number in "03", "04", "15":  # without waiting for any of them to run
        student.go(number)
    student.unfold()
    with page.expect_popup() as opened:
        page.locator(".jp-Notebook a[href*='#from-the-notebook']").first.click()
    expect(opened.value.locator("body")).to_contain_text("pygame")
    for _ in range(4):
        page.go_back()
    student.shows("03").ready()
    assert page.title().startswith("03")
    assert not student.python("'left_over' in globals()")
    assert student.python("__import__('matplotlib').rcParams['lines.linewidth']") != 9
    assert student.python("__import__('math').mark") == 1
    page.go_forward()
    assert student.go("02").ready().python(widgets) == at_first

    student.python("setattr(__import__('math'), 'sqrt', None)")
    student.choose("Restart Python")
    expect(student.bar).to_have_attribute("data-state", "loading")
    figure = student.ready().figure()
    changes(figure, lambda: figure.press("Touching"))
    assert student.python("__import__('math').sqrt(4)") == 2
    assert page.locator(COMPLAINTS).all_inner_texts() == []


def test_a_hasty_student_answers_by_keyboard_before_python_has_come(host, student):
    page = student.page
    page.goto(address(host.site, "02"))
    place = student.shows("02").place_of("def my_circles_overlap")
    page.keyboard.type("xdd00m")  # each is a command in Jupyter
    box = student.cell(place).locator(".cm-content")
    student.cell(student.place_of("print(circles_overlap")).locator(".course-run").focus()
    for _ in range(4):
        if not box.evaluate("box => box === document.activeElement"):
            page.keyboard.press("Tab")
    expect(box).to_be_focused()
    expect(student.cell(place).get_by_text("Esc leaves the box")).to_be_visible()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text("check('circles_overlap', lambda a, b: True)")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(student.bar).to_have_attribute("data-state", "loading")
    student.ready()
    expect(student.cell(place).get_by_text("Not yet")).to_be_in_viewport()
    expect(student.bar.locator(".course-mark").first).to_have_attribute("data-state", "tried")
    assert len(student.sources()) == len(read(LESSONS[2]).cells)
    assert page.locator(COMPLAINTS).all_inner_texts() == []

    page.keyboard.press("Escape")
    expect(student.cell(place).locator(".course-run")).to_be_focused()
    student.write(place, nbformat.reads(answered("02").decode(), 4).cells[place].source)
    page.keyboard.press("Enter")
    expect(student.cell(place).get_by_text("Correct!")).to_be_in_viewport()
    page.locator("#course-home").click()
    page.reload()
    marks = page.locator("#course-front [data-path*='/02'] .course-mark")
    expect(marks.first).to_have_attribute("data-state", "passed")
    expect(marks.last).to_have_attribute("data-state", "notBegun")
    expect(student.bar).to_have_attribute("data-state", "loading")
    page.get_by_role("link", name="中文").click()
    expect(
        page.locator("#course-front [data-path='zh/02_circle_circle.ipynb'] small")
    ).to_be_visible()
    student.go("02")
    student.note.get_by_role("link", name="Circle meets circle").click()
    expect(student.bar).to_contain_text("All lessons")
    page.locator("#course-home").click()
    page.get_by_role("link", name="Continue: 02").click()
    student.shows("02")


def test_endless_loops_are_stopped_and_wrong_answers_are_drawn(host, student):
    student.open(address(host.site, "01"))
    spin = "def spin(*_):\n    while True:\n        try:\n            while True: pass\n"
    spin += "        except: pass\n"
    expect(student.run(spin + "check('rects_overlap', spin)")).to_contain_text("never ends")
    forks = "def f(a, b, n=99): return n and f(a, b, n - 1) + f(a, b, n - 1)\n"
    expect(student.run(forks + "check('rect_inside', f)")).to_contain_text("never ends")
    output = student.run(spin + "LiveFigure(stage(2, 2)[0], lambda: spin())")
    expect(output).to_contain_text("Is a loop endless?")
    helped = "def step():\n    for _ in range(999): pass\ndef go(*_):\n    while True: step()\n"
    expect(student.run(helped + "check('rects_overlap', go)")).to_contain_text("line 4: while")
    expect(student.run("sqrt(2)")).to_contain_text("from math import sqrt")
    expect(student.run("if 1 < 2：\n    pass")).to_contain_text("on line 1: type :")
    output = student.run(
        "check('rects_overlap', lambda a, b: a.left < b.right and b.left < a.right)"
    )
    expect(output).to_contain_text("only one axis")
    expect(output).to_contain_text(re.compile(r"Your variables.*a.left = .*→ True", re.S))
    figure = lab.Figure(output.locator(".cf-live"))
    changes(figure, lambda: figure.slide("y", 0.6))
    figures = (
        "sum(map(len, __import__('lesson_lib.live.widget', fromlist=['_'])._figures.values()))"
    )
    assert student.python(figures) == 2  # the earlier runs of that cell have been closed


def test_a_slow_reply_to_input_is_no_endless_loop(host, student):
    student.open(address(host.site, "01"))
    place = student.place_of("def my_rects_overlap")
    student.write(place, "for letter in input('Name? '):\n    print(letter, end='-')")
    student.cell(place).locator(".course-run").click()
    box = student.cell(place).locator(".jp-Stdin-input")
    box.fill("Lee")
    expect(student.bar).to_have_attribute("data-state", "busy")  # which comes after the limit
    box.press("Enter")
    expect(student.cell(place)).to_contain_text("L-e-e-")
    output = student.run("import time\ntime.sleep(11)\nimport math\nprint('all', 'in')")
    expect(output).to_contain_text("all in")  # as a slow machine's imports are
    student.cell(place).locator(".course-run").click()
    expect(box).to_be_visible()
    student.go("02").ready().figure()  # the question is left unanswered


def test_a_saved_cell_that_never_ends_locks_nobody_out(host, student):
    student.open(address(host.site, "01"))
    place = student.place_of("def my_rects_overlap")
    student.write(place, "import itertools\nsum(itertools.count())  # no loop that can be stopped")
    student.saved()
    student.page.reload()
    stop = student.bar.get_by_role("button", name="Stop it")
    expect(stop).to_be_visible()
    holds_at_every_width(student)
    stop.press("Enter")
    expect(student.ready().bar).to_contain_text("did not finish")
    assert "itertools.count" in student.sources()[place]
    expect(student.unfold().cell(student.place_of("def rect_inside"))).to_contain_text(
        "not attempted"
    )
    progress = student.go("00").ready().cell(student.place_of("dragon.progress"))
    expect(progress).to_contain_text("0 of ")  # which must not run that cell


def test_a_lesson_that_leaves_python_dead_does_not_stop_the_next(host, student):
    """Pyodide's stack overflows when it clears a very long linked list away."""
    student.open(address(host.site, "01"))
    chain = "class Link: ...\nhead = None\nfor _ in range(10**5):\n"
    chain += "    link = Link(); link.next = head; head = link\nprint('ma' + 'de')"
    expect(student.run(chain)).to_contain_text("made")
    figure = student.go("02").ready().figure()
    changes(figure, lambda: figure.press("Touching"))
    student.errors.clear()


def edit_lesson_01(student, words):
    place = student.place_of("def my_rects_overlap")
    student.write(place, ANSWER.format(words))
    student.saved()
    return place


def test_work_survives_a_closed_browser_and_stays_with_its_site(browser, host, tmp_path):
    def visit(site):
        options = {"executable_path": lab.chromium_path(), "args": lab.ARGUMENTS, **TABLET}
        context = browser.browser_type.launch_persistent_context(tmp_path, **options)
        student = student_in(context)
        student.page.goto(address(site, "01"))
        return student.shows("01")

    student = visit(host.site)
    place = student.place_of("def my_rects_overlap")
    student.cell(place).locator(".cm-content").click()
    student.page.keyboard.press("Control+End")
    student.page.keyboard.type("  # 我的")
    student.saved()
    student.page.context.close()
    for site, is_there in (host.site, True), (host.worked, False):
        student = visit(site)
        assert student.sources()[place].endswith("# 我的") == is_there
        student.page.context.close()


def test_maps_and_a_gif_are_saved_and_the_zip_loads_without_replacing_newer_work(
    browser, host, student, tmp_path
):
    student.open(address(host.site, "10"))
    student.python(f"exec({IMAGE_MATH!r}, {{}})")
    panel = Panel(student.page)
    panel.paste(ART)
    expect(panel.status).to_contain_text("9 wide and 7 high")
    panel.save("我的 map")
    expect(panel.status).to_contain_text("我的 map.txt")
    panel.figure.show()
    touch_drag(panel.figure, (0.6, 0.7), (0.6, 0.7))
    student.page.wait_for_timeout(600)
    panel.figure.press("Save as GIF")
    with student.page.expect_download() as gif:
        student.note.get_by_role("link", name="dragon.gif").click()
    assert Image.open(gif.value.path()).n_frames > 1
    place = edit_lesson_01(student.go("01"), "first")
    with zipfile.ZipFile(student.download(tmp_path / "first.zip")) as packed:
        assert packed.namelist() == ["en/01_rect_rect.ipynb", "en/dragon.gif", "en/我的 map.txt"]
        assert parse_map(packed.read("en/我的 map.txt").decode()) == parse_map(ART)
        notebook = nbformat.reads(packed.read("en/01_rect_rect.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert ANSWER.format("first") in [cell.source for cell in code_cells(notebook)]

    with browser.new_context(**TABLET) as another_machine:
        other = student_in(another_machine).open(address(host.site, "01"))
        other.load(tmp_path / "first.zip")
        expect(other.note).to_contain_text("en/我的 map.txt")
        other.ready()
        assert other.sources()[place] == ANSWER.format("first")
        assert other.python("__import__('lesson_lib').read_map('我的 map.txt').width") == 9
        edit_lesson_01(other, "second")
        other.load(tmp_path / "first.zip")
        expect(other.note).to_contain_text("01_rect_rect (2).ipynb")
        assert other.sources()[place] == ANSWER.format("second")


def test_over_plain_http_lessons_run_and_what_needs_files_says_so(host, student, tmp_path):
    student.open(address(host.site.replace("127.0.0.1", PLAIN_HOST), "05"))
    panel = Panel(student.page)
    panel.paste(ART)
    expect(panel.status).to_contain_text("9 wide and 7 high")
    panel.save("map")
    expect(panel.status).to_contain_text("Python cannot reach saved files")
    output = student.run("from lesson_lib import read_map\nread_map('map.txt')")
    expect(output).to_contain_text("Python cannot reach saved files")
    student.saved()
    with zipfile.ZipFile(student.download(tmp_path / "work.zip")) as packed:
        assert b"read_map('map.txt')" in packed.read("en/05_tile_map.ipynb")


def test_a_browser_that_cannot_keep_work_says_so_and_still_hands_it_over(host, student, tmp_path):
    student.page.add_init_script("Object.defineProperty(window, 'indexedDB', {value: undefined})")
    student.open(address(host.site, "01"))
    expect(student.page.get_by_role("alert").first).to_contain_text("cannot keep your work")
    student.write(student.place_of("def my_rects_overlap"), ANSWER.format("unsaved"))
    with zipfile.ZipFile(student.download(tmp_path / "work.zip")) as packed:
        assert b"unsaved" in packed.read("en/01_rect_rect.ipynb")
    expect(student.page.locator("#course-saved")).to_be_empty()


def test_a_saved_answer_reaches_another_lesson_and_a_tiled_map_loads(host, student, tmp_path):
    student.open(address(host.site, "02"))
    place = student.place_of("def my_circles_overlap")
    worked = nbformat.reads(answered("02").decode(), 4).cells[place].source
    student.write(place, worked)
    student.cell(place).locator(".course-run").click()
    expect(student.bar.locator(".course-mark").first).to_have_attribute("data-state", "passed")
    student.go("10").ready()
    assert student.python("list(MINE)") == ["circles_overlap"]
    expect(student.cell(student.place_of("dragon.progress"))).to_contain_text("1 of ")
    panel = Panel(student.page)
    (tmp_path / "level.tmx").write_text(tmx(("Walls", AS_CSV)), "utf-8")
    panel.upload(tmp_path / "level.tmx")
    expect(panel.status).to_contain_text("3 wide and 2 high")


def test_a_teachers_lesson_runs_and_its_correction_keeps_the_students_work(student, tmp_path):
    source, site = tmp_path / "mine/20_mines.ipynb", tmp_path / "site"
    build = ["site", str(site), "--from", str(source.parent), "--pyodide", distribution()]
    assert cli.main(["new", str(source)]) == cli.main(build) == 0
    with serving(site) as server:
        student.page.goto(server.url)
        student.page.locator("#course-front li a").click()
        student.page.locator(".jp-Notebook h1").wait_for()
        student.ready().figure()
        place = student.place_of("...")
        answer = student.sources()[place].replace("...", "return True  # mine")
        student.write(place, answer)
        student.saved()
        corrected = source.read_bytes().replace(b"Drag the player.", b"Drag the hero.")
        source.write_bytes(corrected.replace(b"    ...", b"    ...  # <b>a new hint</b>"))
        (source.parent / "marks.csv").write_text("private")
        assert cli.main(build) == 0
        student.page.reload()
        student.ready()
        student.page.get_by_role("button", name="Update it, and keep my work").click()
        expect(student.note).to_contain_text("before-update")
        student.ready()
        expect(student.note.locator("pre")).to_contain_text("# <b>a new hint</b>")
        assert not list(site.rglob("marks.csv"))
        assert student.place_of("Drag the hero.") < place and student.sources()[place] == answer
        expect(student.cell(place)).to_contain_text("Not yet")
        student.page.reload()
        expect(student.ready().note).not_to_contain_text("corrected")
