"""A game under a real keyboard and real fingers."""

from playwright.sync_api import expect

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
