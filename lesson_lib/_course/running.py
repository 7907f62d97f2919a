"""Run a notebook, and leave in it only what belongs in version control."""

import re
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from lesson_lib._course import CourseError
from lesson_lib._course.lessons import PACKAGE
from lesson_lib._notebook import tags

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run(notebook: NotebookNode, beside: Mapping[str, bytes] = {}) -> None:
    """Fill in the outputs. An exception, a warning or a path of this machine is an error."""
    notebook.metadata = from_dict(_METADATA)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in beside.items():
            Path(folder, name).write_bytes(content)
        client = NotebookClient(
            notebook,
            timeout=300,
            startup_timeout=180,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": folder}},
        )
        try:
            client.execute()
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CourseError(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None
        for cell in notebook.cells:
            _check_outputs(cell, local_paths=(folder, sys.prefix, str(PACKAGE.parent)))
    _tidy(notebook)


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


def _tidy(notebook: NotebookNode) -> None:
    notebook.metadata = from_dict(_METADATA)
    for cell in notebook.cells:
        cell.metadata = from_dict({"tags": sorted(tags(cell))} if tags(cell) else {})
        if cell.cell_type == "code":
            # A widget dies with its kernel. The still picture after it stands in for it.
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
