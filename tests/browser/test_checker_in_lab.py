"""The checker in a real kernel: nothing a student writes ends it."""

from playwright.sync_api import expect

SETUP = "from lesson_lib import Circle\nfrom lesson_lib.exercises import check\nalive = 42"
CHECK = '\ncheck("circles_overlap", mine)'


def test_endless_loops_floods_and_exit_leave_the_kernel_alive(open_notebook):
    bodies = [
        "while True:\n        try:\n            print(a)\n        except:\n            pass",
        "exit()",
        "display(a)\n    raise ValueError('<b id=markup>$x$</b>')",
        "while a == Circle(4.25, 5, 2):\n        pass\n    return False",
    ]
    notebook = open_notebook([SETUP, *(f"def mine(a, b):\n    {body}{CHECK}" for body in bodies)])
    messages = notebook.page.locator(".jp-OutputArea [role=status].tex2jax_ignore")
    expect(messages.nth(0)).to_contain_text("never ends")
    expect(messages.nth(1)).to_contain_text("SystemExit")
    expect(messages.nth(2)).to_contain_text("<b id=markup>$x$</b>")
    expect(messages.nth(2)).to_contain_text("line 3: raise ValueError")
    assert notebook.python("alive") == 42
    assert notebook.page.locator(".jp-OutputArea-child").count() < 10

    figure = notebook.figure()
    expect(figure.caption).to_contain_text("Wrong")
    knob = figure.slider("x").locator(".noUi-handle")
    knob.press("ArrowRight")
    expect(figure.caption).to_contain_text("never ends")
    knob.press("ArrowRight")
    expect(figure.caption).to_contain_text("says False")
    figure.slide("x", 0)
    expect(figure.caption).to_contain_text("Right")
    assert notebook.python("alive") == 42


def test_a_slip_in_any_cell_gets_its_sentence(open_notebook):
    notebook = open_notebook([SETUP, "Circle(1, 1, 1).moved(1, 0)\nalive", "if alive：\n    pass"])
    said = notebook.page.locator(".jp-OutputArea p.mathjax_ignore")
    expect(said).to_contain_text(["throws away the result of moved", "on line 1: type :"])
