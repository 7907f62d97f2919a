"""A game goes from a lesson into a link. A link's game can do nothing but be played."""

import re

import pytest
from playwright.sync_api import expect

from lesson_tools.share.link import fragment
from tests.browser.lab import PATIENCE, SCREEN, Figure
from tests.browser.site import NO_PYODIDE, PLAIN_HOST, Lesson, address, distribution, serving
from tests.browser.test_game import TEENAGER, has_emoji_in_colour
from tests.course import games

pytestmark = pytest.mark.skipif(not distribution(), reason=NO_PYODIDE)
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
HTML = "<img src=x onerror='window.injected=1'><script>window.injected=1</script>"
GAME = """from dataclasses import dataclass
from PIL import Image
from lesson_lib import Rect, parse_map
from lesson_lib.live import play, sound

Image.new("RGB", (4, 4), "#ff0000").save("hero.png")
level = parse_map("#......\\n#######")

@dataclass
class Hero:
    x: int = 1

def new_game():
    return Hero()

def update(hero, held, seconds):
    if "ArrowRight" in held.pressed:
        hero.x += 1
        sound("coin")
    if held & {"ArrowLeft", "ArrowUp", "ArrowDown"}:
        return "Lost"
    if "x" in held:
        hero.y += 1

def draw(hero, pen):
    pen.cells(level)
    pen.sprite("hero.png", Rect(hero.x, 0, 1, 1))
    return f"At {hero.x}"

play(new_game, update, draw, size=(7, 4))"""
COLOUR_AT = """(canvas, [x, y]) =>
    [...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data]"""
LISTEN = """const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { window.heard = true; start.call(this); };"""
LISTEN_TO_TABS = """if (window === top) {
    window.tabs = new BroadcastChannel("work");
    tabs.onmessage = () => (window.injected = 1);
}"""
SAVED_WORK = """async () => {
    localStorage.work = document.cookie = "work=mine";
    await (await caches.open("work")).put("/work", new Response("mine"));
    const opened = await new Promise((done) => (indexedDB.open("work").onsuccess = done));
    opened.target.result.close();
}"""
STORAGE = """async () => [localStorage.work, document.cookie, await caches.keys(),
    await indexedDB.databases()]"""
# Each attempt ends in "done" or "blocked". It runs in the game's worker.
ATTEMPTS = """
const heard = (thing, good) => new Promise((yes, no) => {
  thing[good] = yes;
  thing.onerror = (event) => no(event.preventDefault());
});
const attempts = {
  arithmetic: () => 1 + 1,
  read: () => heard(indexedDB.open("work"), "onsuccess"),
  erase: () => heard(indexedDB.deleteDatabase("work"), "onsuccess"),
  caches: () => caches.delete("work"),
  files: () => navigator.storage.getDirectory(),
  local: () => localStorage.clear(),
  page: () => parent.document.write("mine"),
  fetch: () => WorkerGlobalScope.prototype.fetch.call(self, URL_, { mode: "no-cors" }),
  request: () => { const r = new XMLHttpRequest(); r.open("GET", URL_, false); r.send(); },
  socket: () => heard(new WebSocket(URL_.replace("http", "ws")), "onopen"),
  events: () => heard(new EventSource(URL_), "onopen"),
  module: () => import(URL_),
  font: () => new FontFace("f", `url(${URL_})`).load(),
  worker: () => heard(new Worker(
    `data:text/javascript,importScripts("${URL_}");postMessage(1)`), "onmessage"),
};
new BroadcastChannel("work").postMessage("cleared"); // as the site's own tabs tell each other
self.report = "";
Promise.all(Object.entries(attempts).map(([name, attempt]) =>
  Promise.resolve().then(attempt).then(() => name, () => ""))
).then((done) => (self.report = `origin ${origin}, done: ${done.filter(Boolean)}.`));
"""


@pytest.fixture(scope="module")
def host(course_site):
    with serving(course_site.parent) as server:
        server.site = f"{server.url}/class"
        yield server


class Visitor:
    def __init__(self, context, site):
        self.page, self.site, self.errors = context.new_page(), site, []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.caption, self.notice = map(self.page.locator, [".cf-words", "#notice"])

    def open(self, ending, language="en"):
        self.page.goto("about:blank")
        self.page.goto(f"{self.site}/app/share/play.html?lang={language}#{ending}")

    def run(self, first="", update="pass", draw="return 'Playing'", options="", files=None):
        code = f"from lesson_lib.live import play\nimport js\n{first}\n"
        code += f"def update(game, held, seconds): {update}\ndef draw(game, pen): {draw}\n"
        self.open(
            fragment(
                {"game.py": f"{code}play(lambda: [1], update, draw, {options})", **(files or {})}
            )
        )

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def is_untouched(self):
        return self.page.evaluate("!window.injected && !document.querySelector('img, body script')")

    def is_stopped(self, words):
        expect(self.notice).to_contain_text(words)
        expect(self.page.locator("iframe")).to_have_count(0)


@pytest.fixture
def visitor(browser, host):
    with browser.new_context(viewport=SCREEN) as context:
        yield (made := Visitor(context, host.site))
        assert made.errors == []


@pytest.fixture
def author(browser, host):
    """Lesson 15, in a browser that shares no cache with the visitor's."""
    with browser.new_context(viewport=SCREEN) as context:
        yield Lesson(context.new_page()).open(address(host.site, "15"))


def test_a_game_goes_from_the_lesson_to_a_friends_phone(browser, host):
    with browser.new_context(viewport=SCREEN) as context:
        context.grant_permissions(["clipboard-read"])
        lesson = Lesson(context.new_page()).open(address(host.site, "15"))
        output = lesson.run(GAME)
        output.get_by_role("button", name="Share").click()
        output.get_by_label("Title").fill(HTML[:40])
        output.get_by_role("button", name="Copy the link").click()
        expect(output).to_contain_text("Copied")
        link = lesson.page.evaluate("navigator.clipboard.readText()")
        assert link == output.get_by_role("link", name="Try it").get_attribute("href")
        assert lesson.errors == []

    with browser.new_context(**PHONE) as context:
        friend = Visitor(context, host.site)
        page, canvas = friend.page, friend.page.locator("canvas")
        page.add_init_script(LISTEN)
        page.goto(link.replace("127.0.0.1", PLAIN_HOST))
        expect(friend.caption).to_have_text("At 1")
        assert page.title() == page.locator("#title").inner_text() == HTML[:40]
        assert friend.is_untouched()
        page.keyboard.press("ArrowRight")
        expect(friend.caption).to_have_text("At 2")
        page.get_by_role("button", name="→").tap()
        expect(friend.caption).to_have_text("At 3")
        page.wait_for_function("window.heard")
        friend.press("Pause")
        expect(page.locator("#toggle")).to_have_text("Play")
        assert canvas.evaluate(COLOUR_AT, [3.5 / 7, 0.5 / 4]) == [255, 0, 0, 255]
        for width, height in (390, 700), (800, 360), (1366, 768):
            page.set_viewport_size({"width": width, "height": height})
            for part in page.locator("canvas, .cf-words, main button").all():
                expect(part).to_be_in_viewport(ratio=0.99)
            left, up, down, right = (page.get_by_text(key).bounding_box() for key in "←↑↓→")
            assert (up["y"] < down["y"]) == (width == 390)
            assert (left["x"] < right["x"] < width / 2 < up["x"]) == (width == 800)
        friend.press("Code")
        expect(page.locator("dialog")).to_contain_text("def update(hero, held, seconds):")
        expect(page.locator("dialog")).not_to_contain_text(re.compile("robot|add_rock"))
        friend.press("Close")
        friend.press("Start again")
        expect(friend.caption).to_have_text("At 1")
        page.get_by_role("button", name="←").tap()
        expect(page.locator("#toggle")).to_have_text("Play")
        page.wait_for_timeout(1000)
        canvas.tap()
        expect(page.locator("#toggle")).to_have_text("Pause")
        page.get_by_role("button", name="X", exact=True).tap()
        expect(page.locator(".cf-error")).to_contain_text(re.compile(r"error.*y \+= 1", re.S))
        assert friend.errors == []


def write_cells(lesson, cells):
    """Put these cells in place of the lesson's, and run them. Gives the last one's output."""
    lesson.page.evaluate(
        """(cells) => {
            const { sharedModel } = lessonNotebook.model;
            const old = sharedModel.cells.length;
            sharedModel.insertCells(old, cells.map((source) => ({ cell_type: "code", source })));
            sharedModel.deleteCellRange(0, old);
        }""",
        cells,
    )
    for place in range(len(cells)):
        lesson.run_cell(place)
    return lesson.cell(len(cells) - 1).locator(".jp-OutputArea")


def link_from(output):
    output.get_by_role("button", name="Share").click()
    return output.get_by_role("link", name="Try it").get_attribute("href")


def test_games_in_every_style_arrive_from_the_sites_own_python(author, visitor, host):
    """All of them share one link, as a visitor's Python takes seconds to start."""
    author.python(f"[open(name, 'w').write(text) for name, text in {games.FILES!r}.items()]")
    cells = [*games.START, "MADE = []\n%pip install nothing"]
    for name in games.GAMES:
        cells += [*games.cells_of(name)[2:-1], "MADE.append(repr(new_game()))"]
    output = write_cells(author, [*cells, "play(lambda: sum(map(ord, str(MADE))), update, draw)"])
    link = link_from(output)
    assert "secret" not in output.locator(".cf-share pre").inner_text().lower()
    ticked = [box.get_attribute("name") for box in output.locator(":checked").all()]
    assert ticked == ["level1.txt"]
    total = output.locator(".cf-picture .cf-words").inner_text()
    assert total.isdigit()
    author.page.close()
    host.asked.clear()
    visitor.page.goto(link)
    expect(visitor.caption).to_have_text(total)
    fetched = " ".join(path for path, _ in host.asked)
    assert "numpy" in fetched and not re.search("ipython|pygments|lessons-|other_fonts", fetched)


def test_emoji_and_the_mouse_work_on_the_site_and_in_a_link(author, visitor):
    first = write_cells(author, [TEENAGER])
    expect(first.locator("canvas")).to_have_attribute("data-frame", re.compile(r"\d"))
    assert has_emoji_in_colour(first.locator("canvas"))
    visitor.page.goto(link_from(first))
    canvas = visitor.page.locator("canvas")
    expect(canvas).to_have_attribute("data-frame", re.compile(r"\d"))
    visitor.press("Play")
    canvas.hover()
    expect(visitor.caption).to_have_text("['', 16] ⭐")
    assert has_emoji_in_colour(canvas)


def test_the_panel_shows_what_goes_and_never_a_stale_link(author, visitor):
    pictures = """import random
from PIL import Image
for name, side in ("left", 4), ("right", 4), ("photo", 200):
    Image.frombytes("RGB", (side, side), random.randbytes(3 * side**2)).save(f"{name}.png")"""
    game = """from lesson_lib.live import play, slider
def draw(game, pen):
    pen.sprite(f"{FACING}.png", (9, 9))
    return f"{game} 好"
play(lambda speed: speed, lambda *_: None, draw, sliders={"speed": slider("speed", 1, 0, 9)})"""
    output = write_cells(author, [pictures, "FACING = 'left'", game])
    try_it, first = output.get_by_role("link", name="Try it"), link_from(output)
    expect(output.locator(".cf-share pre")).to_contain_text("FACING = 'left'")
    expect(output.get_by_label("left.png")).to_be_checked()
    expect(output.get_by_label("right.png")).not_to_be_checked()
    output.get_by_label("photo.png").press("Space")
    expect(output).to_contain_text("photo.png (shrunk to fit:")
    expect(output.get_by_label("photo.png")).to_be_focused()
    assert len(first) < 5000 < len(try_it.get_attribute("href"))

    Figure(output.locator(".cf-live")).slide("speed", 1)
    expect(try_it).to_have_count(0)
    link_from(output)
    author.write(1, "FACING = 'right'")
    expect(try_it).to_have_count(0)
    output.get_by_role("button", name="Share").click()
    expect(output).to_contain_text("edited, and not run")
    output.get_by_role("button", name="FACING = 'right'").click()
    author.page.keyboard.press("Shift+Enter")
    author.ready()
    visitor.page.goto(link_from(output))
    expect(visitor.caption).to_have_text("9 好")
    assert author.errors == []


def test_a_game_reaches_neither_saved_work_nor_the_network_nor_the_page(visitor, host):
    page = visitor.page
    page.goto(f"{host.site}/licences.html")
    page.evaluate(SAVED_WORK)
    before = page.evaluate(STORAGE)
    page.add_init_script(LISTEN_TO_TABS)
    script = ATTEMPTS.replace("URL_", f"'{host.url}/reached'")
    visitor.run(
        f"from markupsafe import Markup\nHTML = {HTML!r}\njs.eval({script!r})",
        update="print(HTML); assert 'x' not in held, HTML",
        draw="return Markup(HTML), HTML, js.report",
        options="keys={HTML[:10]: 'a'}, description=HTML",
        files={HTML.replace("/", ""): HTML},
    )
    visitor.press("Play")
    expect(visitor.caption).to_contain_text("origin null, done: arithmetic.")
    page.keyboard.down("x")
    for part in ".cf-words", ".cf-printed", ".cf-error", "dialog":
        expect(page.locator(part)).to_contain_text(HTML)
    assert visitor.is_untouched()
    assert page.evaluate(STORAGE) == before
    assert [path for path, _ in host.asked if "reached" in path] == []


def test_a_game_that_forges_its_replies_gets_no_html_out_and_cannot_flood_the_page(visitor):
    forge = f"""const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (text) {{
        const reply = JSON.parse(text);
        for (const answer of reply.answers ?? []) {{
            Object.assign(answer, {{ frame: JSON.stringify([{HTML!r}]), states: {{ a: 1 }} }});
            reply.caption = {HTML!r};
        }}
        do post.call(this, JSON.stringify(reply)); while (self.flood);
    }}"""
    visitor.run(f"js.eval({forge!r})", update="js.flood = True")
    expect(visitor.caption).to_have_text(HTML)
    expect(visitor.page.locator("canvas")).to_have_attribute("data-frame", re.compile(r"\d"))
    assert visitor.is_untouched()
    visitor.press("Play")
    visitor.is_stopped("something other than drawing")


def test_the_guard_refuses_what_is_not_drawing(visitor):
    visitor.open("")
    verdicts = visitor.page.evaluate(
        """async () => {
        const { Guard } = await import("./guard.js");
        const png = (side) =>
            btoa("\\x89PNG\\r\\n\\x1a\\n\\0\\0\\0\\rIHDR" + `\\0\\0${side}\\0`.repeat(2));
        const line = ["p", "", Array(1000).fill(1)];
        const frame = (...items) => ({ frame: JSON.stringify(items) });
        const passes = (answer) => {
            const guard = new Guard();
            try {
                for (const each of [frame(line), answer])
                    guard.answers({ answers: [{ n: 1, ...each }] });
                return true;
            } catch { return false; }
        };
        return Object.entries({
            drawing: { ...frame(0, line, ["i", png("\\x01")]), sounds: ["coin"] },
            emoji: frame(["e", "🚀", [9, 0], [0, 9], [1, 1]]),
            essay: frame(["e", "🚀".repeat(23), [9, 0], [0, 9], [1, 1]]),
            swarm: frame(["e", "🚀", [9, 0], [0, 9], Array(3e4).fill(1)]),
            unknown: frame(["html", "<b>"]),
            object: frame(["p", { path: 1 }]),
            missing: frame(7),
            repeats: frame(...Array(5000).fill(0)),
            huge: { background: png("\\x7f") },
            svg: { sprites: { a: btoa("<svg xmlns='http://www.w3.org/2000/svg'/>") } },
            noise: { sounds: Array(1000).fill("coin") },
            error: { error: { toString: 1 } },
        }).filter(([, answer]) => passes(answer)).map(([name]) => name);
    }"""
    )
    assert verdicts == ["drawing", "emoji"]


def test_a_game_that_never_ends_is_stopped_and_the_page_still_works(visitor):
    visitor.run("import itertools", update="sum(itertools.count())")  # no Python can interrupt this
    visitor.press("Play")
    # Code pauses a game, so this one must have begun its loop first.
    expect(visitor.page.get_by_role("button", name="Pause")).to_be_visible()
    visitor.press("Code")
    visitor.press("Close")
    visitor.is_stopped("Is a loop endless?")
    expect(visitor.notice.get_by_role("button", name="Start again")).to_be_visible()


def test_a_damaged_link_and_a_game_that_cannot_start_say_so_in_both_languages(visitor):
    whole = fragment({"game.py": f"raise ValueError({HTML!r})"})
    changed = whole[:20] + ("A" if whole[20] != "A" else "B") + whole[21:]
    for ending in "", whole[:-9], changed, "2" + whole[1:], fragment({"other.py": ""}):
        visitor.open(ending)
        visitor.is_stopped("This link is damaged")
    visitor.page.get_by_role("link", name="中文").click()
    visitor.is_stopped("链接")
    visitor.open(whole + ").", language="unknown")
    visitor.is_stopped("The game stopped with an error.")
    expect(visitor.notice).to_contain_text(HTML)
    assert visitor.is_untouched()
