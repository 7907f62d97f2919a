"""Notebook cells that the browser tests share."""

IMPORTS = """
import time
import numpy as np
from ipywidgets import IntSlider
from matplotlib.patches import Circle, Rectangle
from lesson_lib.live import Handle, LiveFigure, Pen, stage
draws, ticks = [], {}

def ball(name="ball", *, slow=0):
    fig, ax = stage(100, 60)
    ticks[name] = 0

    def draw(x):
        draws.append(x)
        time.sleep(slow)
        ax.add_patch(Circle((x, 30), 10 / (x != 100)))
        return f"at {x}"

    def step(live, seconds):
        ticks[name] += 1
        live.set(x=ticks[name] % 90)

    controls = {"x": IntSlider(10, description="x")}
    grip = Handle("x", at=lambda x: (x, 30))
    return LiveFigure(fig, draw, controls, handles=[grip], on_tick=step)
"""

# One of everything that the recorder has to carry, each in a patch of the picture of its own.
SAMPLER = """
from lesson_lib import Rect
fig, ax = stage(100, 60)
pen = Pen(ax)

def draw():
    ax.plot([2, 10, np.nan, 12, 18], [2, 18, 0, 2, 18], "--", linewidth=4)
    ax.plot([24, 30, 36], [4, 16, 6], "^", markersize=16, color="red", alpha=0.6)
    ax.scatter([45, 54], [6, 14], s=[300, 700], c=["green", "purple"])
    ax.add_patch(Circle((70, -2), 9, facecolor="gold", edgecolor="black", linewidth=3))
    ax.add_patch(Rectangle((83, 3), 14, 14, hatch="//", fill=False))
    ax.text(2, 32, "Hit 42", size=20, weight="bold")
    ax.text(30, 30, "Spin", size=20, rotation=40, ha="center", va="center")
    ax.text(42, 33, "$x^2$", size=30, style="italic")
    ax.imshow([[0, 1], [2, 3]], extent=(62, 78, 38, 22), interpolation="nearest")
    clipped = ax.add_patch(Rectangle((82, 22), 16, 16, color="teal"))
    clipped.set_clip_path(Circle((88, 28), 7, transform=ax.transData))
    pen.label((10, 50), "g −7\\nh 3", "navy", size=18, bold=True)
    pen.circles([(26, 46), (33, 53)], [3, 5], "brown", dashed=True)
    pen.arrow((43, 56), (57, 44), "black", width=5)
    pen.image(np.uint8([[(255, 0, 0), (0, 0, 0)], [(0, 0, 255), (0, 255, 0)]]), (62, 42, 16, 16))
    pen.shape(Rect(84, 44, 12, 12), "orange", fill=0.5)
    pen.dots([(90, 50)], "blue", size=20)

live = LiveFigure(fig, draw)
live
"""

# The page stands still for longer than anywidget waits, just as it loads a widget's script.
STALL_WHILE_LOADING = """
const createObjectURL = URL.createObjectURL;
URL.createObjectURL = (blob) => {
    if (blob.type === "text/javascript" && !window.stalled) {
        window.stalled = true;
        for (const end = Date.now() + 2500; Date.now() < end; );
    }
    return createObjectURL(blob);
};
"""

# Hold back Python's messages and let them go in bunches. Gives the paints in each refresh.
BUNCHED_FRAMES = """async (canvas) => {
  const socket = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel._ws;
  const [deliver, held, painted] = [socket.onmessage, [], []];
  socket.onmessage = (message) => held.push(message);
  for (let refresh = 0; refresh < 120; refresh++) {
    const before = canvas.dataset.frame;
    if (refresh % 10 === 0) held.splice(0).forEach(deliver);
    await new Promise(requestAnimationFrame);
    if (refresh) painted.push(canvas.dataset.frame - before);
  }
  held.forEach((socket.onmessage = deliver));
  return painted;
}"""
