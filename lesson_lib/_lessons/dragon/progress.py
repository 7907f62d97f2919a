"""How far a student has come: a dragon that gains a part for each function, and a list."""

import base64
import os
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display
from markupsafe import Markup

from lesson_lib._lessons.dragon import skins
from lesson_lib._lessons.dragon.paint import Paint, canvas
from lesson_lib._lessons.dragon.pose import Pose, evenly
from lesson_lib.exercises.answers import saved_notebooks
from lesson_lib.exercises.notebook import code_cells, verdicts_in
from lesson_lib.exercises.released import course_lessons
from lesson_lib.exercises.result import LOOKS
from lesson_lib.exercises.run import WORST_FIRST
from lesson_lib.exercises.solutions import exercises_of
from lesson_lib.exercises.solutions import lessons as folders
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.pen import figure_of
from lesson_lib.live.scene import Scene, png

PARTS = {  # by exercise: the part, its name, and where its label goes
    "circles_overlap": ("frills", tr("whiskers"), (12.95, 4.1)),
    "find_path": ("wings", tr("wings"), (9.1, 4.6)),
    "follow": ("tail", tr("tail fin"), (1.4, 3.75)),
    "limit_heading": ("scales", tr("scales"), (7.4, 1.3)),
    "circles_contact": ("legs", tr("legs"), (5.0, 3.7)),
    "steer": ("horns", tr("horns"), (12.7, 1.1)),
}
_WIDTH, _HEIGHT, _TILE = 760, 290, 54  # pixels
_STATES = {  # the sign, the words, and whose colour it takes
    "right": ("✓", tr("passed"), "right"),
    "borrowed": ("✎", tr("tried"), "borrowed"),
    "wrong": ("✎", tr("tried"), "borrowed"),
    "waiting": ("○", tr("not begun"), "waiting"),
}


def progress(folder: str | os.PathLike[str] = ".") -> None:
    """Show each exercise as passed, tried or not begun, by the verdicts saved in `folder`."""
    notebooks, problems = saved_notebooks(Path(folder))
    cells = (cell for notebook in notebooks.values() for cell in code_cells(notebook))
    saved = {verdict for cell in cells for verdict in verdicts_in(cell).items()}
    stems = sorted(Path(name).stem for name in course_lessons())
    lessons = {n: [each.name for each in exercises_of(n[3:])] for n in stems if n[3:] in folders()}
    states = {name: "waiting" for names in lessons.values() for name in names}
    states |= {name: state for state in WORST_FIRST for name in states if (name, state) in saved}
    passed = list(states.values()).count("right")
    summary = tr("{n} of {all} exercises passed.", n=passed, all=len(states))
    words = tr("Your dragon, with a part or a jewel for each exercise that you have passed.")
    picture = {"image/png": base64.b64encode(_portrait(states)).decode(), "text/plain": words}
    display(picture, metadata={"image/png": {"width": _WIDTH, "alt": words}}, raw=True)
    # A class may have only some lessons. Over plain http Python sees no file, yet the links work.
    present = {path.stem for path in Path(folder).glob("*.ipynb")} or set(lessons)
    page = _list(lessons, states, present, " ".join([summary, *problems]))
    display({"text/html": str(page)}, raw=True)


def _portrait(states: dict[str, Any]) -> bytes:
    ax = canvas(_WIDTH, _HEIGHT, "#f4f9ec")
    ax.set(xlim=(0, _WIDTH / _TILE), ylim=(_HEIGHT / _TILE, 0))
    paint, x = Paint(ax), np.linspace(12.3, 1.7, 200)
    paint.start(_TILE)
    joints = np.column_stack([x, 2.5 + 0.45 * np.sin((11.2 - x) * 0.8) * (x < 11.2)]).tolist()
    missing = {part for name, (part, *_) in PARTS.items() if states[name] != "right"}
    skins.draw_dragon(paint, Pose(joints, [0.33] * len(joints), 0, (20, 2.5)), missing)
    jewels = evenly(joints, 0.01)[100:-90]  # from the neck to the fin
    jewels = jewels[np.linspace(0, len(jewels) - 1, len(states), dtype=int)]
    earned = np.array(list(states.values())) == "right"
    paint.discs(jewels[~earned], 0.04, "#0d5a96")
    paint.discs(jewels[earned], 0.09, "#ff5d8f", "#ffffff", 0.03)
    for name, (part, words, place) in PARTS.items():
        color = colors.GHOST if part in missing else colors.INK
        paint.label(place, tr(words), color, size=11, bold=True, offset=(0, -7))
        paint.label(place, name, color, size=10, offset=(0, 7))
    return png(Scene(figure_of(paint)).image(2, moving=True))


def _list(
    lessons: dict[str, list[str]], states: dict[str, Any], present: set[str], summary: str
) -> Markup:
    def chip(state: str, name: str = "") -> Markup:
        sign, words, look = _STATES[state]
        tint = "00" if state == "waiting" else "30"
        return Markup(
            '<span title="{}" style="display:inline-block;margin:1px 4px 1px 0;padding:0 .5em;'
            'border-radius:.7em;border:1px solid {color};background:{color}{}">{} {}</span>'
        ).format(tr(words), tint, sign, name or tr(words), color=LOOKS[look][1])

    def row(notebook: str) -> Markup:
        chips = Markup().join(chip(states[name], name) for name in lessons[notebook])
        line = Markup("<b>{}</b> {}").format(notebook[:2], chips)
        if notebook in present:
            line = Markup('<a href="{}.ipynb" style="color:inherit">{}</a>').format(notebook, line)
        return Markup('<div style="break-inside:avoid">{}</div>').format(line)

    key = [chip(state) for state in ("right", "wrong", "waiting")]
    page = Markup(
        '<div style="margin-bottom:.5em"><b>{}</b> {}</div><div style="columns:30em 2">{}</div>'
    )
    return page.format(summary, Markup().join(key), Markup().join(map(row, lessons)))
