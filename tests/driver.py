"""Work a live figure without a browser, by the same messages that a browser sends.

Each function fails if the figure shows an error afterwards.
"""

import contextlib
import io
from pathlib import Path

import nbformat

from lesson_lib._lessons.shared.map_panel import MapPanel
from lesson_lib.live import LiveFigure
from lesson_lib.live.widget import family
from lesson_tools.worked import worked_source

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))


def healthy(live):
    assert live.error is None, live.error
    return live


def send(live, *events):
    live._receive(None, {"from": "test", "events": list(events)}, [])
    healthy(live)


def shares(live, point, ax=None):
    """A point in the units of the axes, as shares of the picture from its top left."""
    ax = ax or live.figure.axes[0]
    x, y = (ax.transData - live.figure.transFigure).transform(tuple(point))
    return {"x": float(x), "y": float(1 - y)}


def drag(live, start, *points, ax=None):
    """Press at `start`, move through `points`, and let go. With no points it is a click."""
    send(live, {"type": "down", **shares(live, start, ax)})
    for point in points:
        send(live, {"type": "drag", **shares(live, point, ax)})
    send(live, {"type": "up", **shares(live, (start, *points)[-1], ax)})


def hover(live, point, ax=None):
    send(live, {"type": "hover", **shares(live, point, ax)})


def key(live, name):
    send(live, {"type": "key", "key": name})


def tick(live, count=1, seconds=1 / 60):
    for _ in range(count):
        send(live, {"type": "tick", "seconds": seconds})


def press(live, label):
    live.buttons[label].click()
    healthy(live)


def move(live, **values):
    """Move controls one at a time, as a hand would."""
    for name, value in values.items():
        live.controls[name].value = value
        healthy(live)


def picture(live):
    """What is drawn, in a form that can be compared."""
    return live._scene.record().operations


def panel_of(live):
    return next(part for part in family(live.widget) if isinstance(part, MapPanel))


def map_on_show(live):
    return panel_of(live)._current()


def figures_in(path, *, edit=None, namespace=None):
    """Run a notebook's code here, and return its live figures as (cell tags, figure).

    `edit` is some of its code, and what to put in that place.
    """
    made, found = [], []
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    if edit:
        (cell,) = [cell for cell in cells if edit[0] in cell.source]
        cell.source = cell.source.replace(*edit)
    # A task's own code, such as a game, runs on the student's functions.
    needs_answers = any("task" in cell.metadata.get("tags", []) for cell in cells)
    original = LiveFigure.__init__

    def noting(self, *args, **kwargs):
        original(self, *args, **kwargs)
        made.append(self)

    namespace = {} if namespace is None else namespace
    namespace["__name__"] = "__main__"
    LiveFigure.__init__ = noting
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in cells:
                tags = cell.metadata.get("tags", [])
                if "exercise" in tags and needs_answers:
                    exec(worked_source(cell.source).rpartition("\ncheck(")[0], namespace)
                elif "exercise" not in tags:
                    exec(cell.source, namespace)
                    found += [(tags, figure) for figure in made]
                    made.clear()
    finally:
        LiveFigure.__init__ = original
    return found
