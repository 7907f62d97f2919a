"""`lessons new`: a teacher's new lesson, with a figure, an exercise and its solution's file."""

import re
import tempfile
import warnings
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_lib.exercises.notebook import code_cells
from lesson_lib.language import tr
from lesson_tools import CourseError
from lesson_tools.copy import write_new
from lesson_tools.edition import to_bytes
from lesson_tools.output import say, with_progress

_EXERCISES = '''"""The exercises of this lesson. Students get this file, but need not open it."""

import math

from lesson_lib import Circle, Vec2
from lesson_lib.exercises import Mistake, ShapeExercise


def in_range(player, mine):
    return math.dist(player, mine.center) < mine.radius + 2


IN_RANGE = ShapeExercise(
    "{name}_in_range",  # its column in the marks
    in_range,
    [(Vec2(4, 5), Circle(8, 5, 3))],
    mistakes=[
        Mistake(
            {mistake!r},
            {advice!r},
            lambda player, mine: math.dist(player, mine.center) < 2,
        )
    ],
)
'''
_IMPORTS = """import math

from {name}_exercises import IN_RANGE

from lesson_lib import Circle
from lesson_lib.exercises import check
from lesson_lib.language import set_language
from lesson_lib.live import Handle, LiveFigure, Pen, colors, slider, stage, verdict

set_language("{language}")"""
_FIGURE = """fig, ax = stage(20, 12, grid=2)
pen, mine = Pen(ax), Circle(12, 6, 3)
pen.shape(mine, colors.SECOND)  # drawn once
pen.circles([mine.center], mine.radius + 2, colors.MEASURE, fill=0, dashed=True)


def draw(x, y):  # runs after every change
    gap = math.dist((x, y), mine.center) - mine.radius
    pen.line([(x, y), mine.center], colors.MEASURE)
    return [[verdict(gap < 2), f"{{gap:.1f}}"]]


LiveFigure(
    fig,
    draw,
    {{"x": slider("x", 4, 0, 20, step=0.25), "y": slider("y", 5, 0, 12, step=0.25)}},
    handles=[Handle("x", "y")],
    description={description!r},
)"""
_STUB = """def in_range(player, mine):
    ...


check(IN_RANGE, in_range)"""
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def start(path: Path, language: str) -> None:
    """Write the lesson `path`, with its pictures, and its exercises beside it."""
    stem = path.name.removesuffix(".ipynb")
    number, words = stem[:2], stem[3:]
    if not re.match(r"\d\d_.", stem):
        raise CourseError(tr("Begin a lesson's name with two digits and _, as in 20_mines."))
    name = re.sub(r"\W+", "_", words).lower()
    name = name if name.isidentifier() else f"lesson_{number}"
    names = f"{stem}.ipynb", f"{name}_exercises.py"
    for taken in filter(Path.exists, map(path.with_name, names)):
        raise CourseError(tr("{name} is there already. Choose another name.", name=taken))
    mistake, advice = tr("the radius left out"), tr("Measure from the rim, not from the centre.")
    module = _EXERCISES.format(name=name, mistake=mistake, advice=advice).encode()
    title = f"{number} · {words.replace('_', ' ').capitalize()}"
    question = tr("A mine goes off when a player comes within 2 of its rim. Drag the player.")
    task = tr("Return `True` when the mine goes off. `player` is a point, and `mine` a circle.")
    hint = tr("Measure to the mine's centre. How much of that is the mine itself?")
    fold = tr("<details><summary>Hint</summary>")
    cells = [
        (new_markdown_cell, f"# {title}\n\n{question}", []),
        (new_code_cell, _IMPORTS.format(name=name, language=language), []),
        (new_code_cell, _FIGURE.format(description=question), ["main-figure"]),
        (new_markdown_cell, f"{tr('## Write it')}\n\n{task}", ["task"]),
        (new_code_cell, _STUB, ["exercise"]),
        (new_markdown_cell, f"{fold}\n\n{hint}\n\n</details>", ["hints"]),
    ]
    made = [new(text, metadata={"tags": tags}) for new, text, tags in cells]  # type: ignore[no-untyped-call]
    notebook = new_notebook(cells=made)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, names[1]).write_bytes(module)
        for lesson in with_progress([notebook]):
            execute(lesson, folder)
    for written in write_new(path.parent, zip(names, [to_bytes(notebook), module], strict=True))[0]:
        say(tr("New: {name}", name=path.with_name(written)))


def execute(notebook: NotebookNode, folder: str) -> None:
    """Fill in the outputs. A widget dies with its kernel, so only its still picture is kept."""
    notebook.metadata = from_dict(_METADATA)
    client = NotebookClient(
        notebook,
        timeout=300,
        startup_timeout=180,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Proactor event loop")  # zmq copes, on Windows
        client.execute(cwd=folder)
    notebook.metadata = from_dict(_METADATA)  # without this machine's version of Python
    for cell in code_cells(notebook):
        for output in cell.outputs:
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
