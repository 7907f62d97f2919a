"""Make a lesson of another edition from the English one and a catalogue."""

import copy
import re
from collections.abc import Mapping

from nbformat import NotebookNode

from lesson_lib._course import CourseError, markup
from lesson_lib._notebook import code_cells, prose_cells


def translate(english: NotebookNode, code: str, catalogue: Mapping[str, str]) -> NotebookNode:
    """The lesson for `notebooks/<code>/`. Its outputs are still the English ones."""
    notebook = copy.deepcopy(english)
    anchors = {_anchor(old): _anchor(new) for old, new in catalogue.items() if old[0] == "#"}
    for cell in prose_cells(notebook):
        text = markup.map_paragraphs(cell.source, lambda block: catalogue.get(block, block))
        cell.source = markup.map_links(text, lambda address: _from_subfolder(address, anchors))
    first = code_cells(notebook)[0]
    if first.source.count('set_language("en")') != 1:
        raise CourseError('A lesson\'s first code cell must call set_language("en"), once.')
    first.source = first.source.replace('set_language("en")', f'set_language("{code}")')
    return notebook


def _anchor(heading: str) -> str:
    """The name by which Jupyter links to a heading."""
    return re.sub(r"[`*]", "", heading.splitlines()[0].lstrip("# ")).replace(" ", "-")


def _from_subfolder(address: str, anchors: Mapping[str, str]) -> str:
    """Lessons link to their own edition; every other file is now one folder further away."""
    path = markup.local_path(address)
    if address.startswith("#") or re.fullmatch(r"[^/]+\.ipynb", path):
        page, mark, heading = address.partition("#")
        return page + mark + anchors.get(heading, heading)
    return f"../{address}" if path else address
