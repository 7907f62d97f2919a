"""Run a notebook, and leave in it only what belongs in version control."""

import re
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from lesson_lib.exercises.notebook import tags
from lesson_tools import CourseError
from lesson_tools.edition import LIBRARY
from lesson_tools.new import execute


def run(notebook: NotebookNode, beside: Mapping[str, bytes] = {}) -> None:
    """Fill in the outputs. An exception, a warning or a path of this machine is an error."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in beside.items():
            Path(folder, name).write_bytes(content)
        try:
            execute(notebook, folder)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CourseError(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None
    for cell in notebook.cells:
        _check_outputs(cell, local_paths=(folder, sys.prefix, str(LIBRARY.parent)))
        folds = {key: cell.metadata.get(key) for key in ("jupyter", "jp-MarkdownHeadingCollapsed")}
        kept = folds | {"tags": sorted(tags(cell))}
        cell.metadata = from_dict({key: value for key, value in kept.items() if value})


def _check_outputs(cell: NotebookNode, *, local_paths: tuple[str, ...]) -> None:
    for output in cell.get("outputs", ()):
        if output.output_type == "error" or output.get("name") == "stderr":
            complaint = output.get("text") or output.get("evalue")
            raise CourseError(f"This cell complained:\n{cell.source}\n\n{complaint}")
        words = [text for kind, text in output.get("data", {}).items() if kind.startswith("text/")]
        shown = "".join([output.get("text", ""), *words])
        for path in local_paths:
            if len(Path(path).parts) > 2 and path in shown:
                raise CourseError(f"This cell shows the path {path}:\n{cell.source}")
