"""A game under a real keyboard and real fingers."""

from playwright.sync_api import expect

from tests.browser.lab import Server

GAME = """
from lesson_lib.live import LiveFigure, stage
log, arrows = [], []
LiveFigure(
    stage(20, 6)[0],
    lambda: f"held {sorted(live.held)}" if "live" in globals() else "held []",
    keys={"←": "ArrowLeft", "Fire": " "},
    on_tick=lambda live, _: globals().update(live=live),
    on_key=lambda _, key: arrows.append(key),
    on_key_down=lambda _, key: log.append("+" + key),
    on_key_up=lambda _, key: log.append("-" + key),
)
"""


def test_play_takes_the_focus_and_no_key_sticks(open_notebook):
    notebook = open_notebook([GAME, "'below'"], has_touch=True)
    figure, page = notebook.figure(), notebook.page
    keys = page.keyboard
    figure.press("Play")
    expect(figure.canvas).to_be_focused()
    for key in "ArrowLeft", "ArrowLeft", " ", "KeyD":  # the second is a repeat
        keys.down(key)
    expect(figure.caption).to_have_text("held [' ', 'ArrowLeft', 'd']")
    keys.down("Shift")
    keys.up("KeyD")  # which now says "D"
    keys.up("Shift")
    expect(figure.caption).to_have_text("held [' ', 'ArrowLeft']")
    page.locator(".cm-content").last.click()
    expect(figure.caption).to_have_text("held []")
    assert notebook.python("live.playing") and page.locator(".jp-Cell").count() == 2
    assert notebook.python("log") == [
        *("+ArrowLeft", "+ ", "+d", "+Shift", "-d", "-Shift", "-ArrowLeft", "- ")
    ]
    assert notebook.python("arrows") == ["ArrowLeft"] * 2  # as ever: arrows only, with repeats

    boxes = [button.bounding_box() for button in figure.box.locator(".cf-pad button").all()]
    fingers = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": i} for i, box in enumerate(boxes)]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(figure.caption).to_have_text("held [' ', 'ArrowLeft']")
    touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    expect(figure.caption).to_have_text("held []")


PLAY = """
from types import SimpleNamespace
from lesson_lib import Rect
from lesson_lib.live import play, sound

def update(game, held, seconds):
    if "s" in held.pressed:
        sound("coin")
        game.score += 1
        print("<b>score</b>", game.score)
    if " " in held:
        game.scor += 1
    if "e" in held:
        return "The end"

def draw(game, pen):
    pen.camera((116, 9))
    pen.sprite(["rb", "g."], Rect(100, 0, 32, 18), flip=True)
    return f"Score {game.score}"

play(lambda: SimpleNamespace(score=0), update, draw, background="white")
"""
COUNT_TONES = """window.tones = 0;
window.OscillatorNode = class extends OscillatorNode { start() { tones++; super.start(); } }"""
QUARTERS = """canvas => [[1, 1], [3, 1], [1, 3], [3, 3]].map(([x, y]) => canvas.getContext("2d")
    .getImageData(x * canvas.width / 4, y * canvas.height / 4, 1, 1).data.slice(0, 3).join())"""


def test_play_paints_sprites_makes_sounds_and_keeps_an_error_or_an_ending(open_notebook):
    notebook = open_notebook([PLAY], before=lambda page: page.add_init_script(COUNT_TONES))
    figure, page, keys = notebook.figure(), notebook.page, notebook.page.keyboard
    assert figure.canvas.evaluate(QUARTERS) == [
        "30,120,214",
        "229,56,59",
        "255,255,255",
        "56,176,0",
    ]
    figure.canvas.click()
    page.wait_for_function("globalThis.cfSpeaker.audio?.state === 'running'")
    keys.press("s")
    expect(figure.box.locator(".cf-printed")).to_have_text("<b>score</b> 1")
    figure.press("Mute")
    keys.press("s")
    expect(figure.caption).to_have_text("Score 2")
    assert page.evaluate("tones") == 1

    keys.down(" ")
    expect(figure.error).to_contain_text("game.scor += 1")
    keys.up(" ")
    keys.press("ArrowLeft")
    figure.settle()
    expect(figure.error).to_contain_text("game.scor += 1")
    figure.press("Play")
    expect(figure.error).to_be_hidden()
    for key in "se":
        keys.press(key)
    expect(figure.box.locator(".cf-unseen")).to_have_text("The end")
    keys.press("ArrowLeft")
    figure.settle()
    expect(figure.caption).to_have_text("Score 1")
    keys.press("Enter")
    expect(figure.caption).to_have_text("Score 0")

    notebook.command("application:toggle-left-area")
    for width, height in (1366, 768), (390, 660), (760, 360):
        page.set_viewport_size({"width": width, "height": height})
        figure.show()
        room = page.locator(".jp-WindowedPanel-outer").bounding_box()
        game = figure.box.locator(".cf-picture").bounding_box()
        assert game["height"] <= room["height"] and game["width"] <= room["width"]


def test_in_notebook_7_no_key_of_a_game_is_a_command(browser, tmp_path):
    cells = ["runs = 0", f"runs += 1{PLAY}", "'below'"]
    with Server(tmp_path, app="notebook") as server, server.open(browser, cells) as notebook:
        figure, page = notebook.figure(), notebook.page
        for part in figure.canvas, figure.caption:
            part.click()
            page.keyboard.type("xddmas")
            for keys in "Shift+Enter", "Alt+Enter", "Control+Enter", "Shift+ArrowUp":
                page.keyboard.press(keys)
        expect(figure.caption).to_have_text("Score 2")
        assert page.locator(".jp-CodeCell").count() == 3 and notebook.python("runs") == 1
        page.evaluate(f"({notebook.PANEL}).context.model.dirty = true")
        page.keyboard.press("Control+s")
        page.wait_for_function(f"!({notebook.PANEL}).context.model.dirty")
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        expect(page.locator(".jp-Cell")).to_have_count(4)


TEENAGER = """
from lesson_lib.live import play

def update(game, held, seconds):
    game[:] = "".join(sorted(held)), held.mouse and round(held.mouse.x)

def draw(game, pen):
    pen.sprite("🟩", (8, 4.5), size=6, angle=20)
    pen.label((24, 4.5), "❤\\ufe0f", size=60)
    pen.label((16, 16), "Go 🚀 👍🏽 👩\\u200d🚀 🇨🇳 1\\ufe0f\\u20e3 ♥ on", size=24)
    return f"{game} ⭐"

game = play(list, update, draw, background="white")
print("after")
"""


def has_emoji_in_colour(canvas):
    square, heart = ([*map(int, each.split(","))] for each in canvas.evaluate(QUARTERS)[:2])
    return square[1] > square[0] + 30 and heart[0] > heart[1] + 100


def test_a_game_shows_once_with_its_emoji_and_knows_the_mouse_and_any_layout(open_notebook):
    cells = [TEENAGER, "play(list, update, draw)", "game", "play(list, update, draw, size=32)"]
    notebook = open_notebook(cells)
    figure, page = notebook.figure(), notebook.page
    outputs = page.locator(".jp-OutputArea")
    expect(outputs.nth(3)).to_have_text(
        "play cannot use size=32, so write it like this: size=(32, 18)"
    )
    for place in range(3):
        expect(outputs.nth(place).locator(".cf-live")).to_have_count(1)
    assert has_emoji_in_colour(figure.canvas)
    figure.press("Play")
    page.mouse.move(*figure.at(0.25, 0.5))
    expect(figure.caption).to_have_text("['', 8] ⭐")
    layouts = [("ц", "KeyW", "wц"), ("Process", "KeyD", "d"), ("Process", "Space", " ")]
    for key, code, held in [*layouts, ("z", "KeyW", "z"), (",", "KeyM", ","), ("é", "Digit2", "é")]:
        for kind, expected in ("keydown", held), ("keyup", ""):
            figure.canvas.dispatch_event(kind, {"key": key, "code": code})
            expect(figure.caption).to_have_text(f"['{expected}', 8] ⭐")
