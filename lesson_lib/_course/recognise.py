"""Know a lesson by what is in it, whatever its file is called."""

import json
import re
from collections.abc import Mapping

from lesson_lib._course.merge import Notebook, digest, source

_FEWEST = 3  # signs in common


def parsed(content: bytes) -> Notebook | None:
    """A notebook's JSON, or None if it is damaged."""
    try:
        notebook: Notebook = json.loads(content)
        _signs(notebook)
        return notebook if isinstance(notebook["metadata"], dict) else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _signs(notebook: Notebook) -> set[object]:
    """Its cells' ids and texts. An exercise counts three times, as it may be all that is left."""
    cells = notebook["cells"]
    code = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "code")
    keys = re.findall(r"""\bcheck\(\s*["'](\w+)""", code)
    signs: set[object] = {(key, times) for key in keys for times in range(_FEWEST)}
    signs |= {*re.findall(r"(?m)^def \w+", code), *map(digest, cells)}
    return signs | {cell["id"] for cell in cells if not cell.get("id", "cell-").startswith("cell-")}


class Recogniser:
    def __init__(self, lessons: Mapping[str, Notebook]) -> None:
        self._known = {name: _signs(lesson) for name, lesson in lessons.items()}

    def lesson_of(self, notebook: Notebook, share: float = 0) -> str | None:
        """The lesson with the most signs in common, if that is at least this share of its own."""
        signs = _signs(notebook)
        best = max(self._known, key=lambda name: len(self._known[name] & signs))
        common = len(self._known[best] & signs)
        return best if common >= max(_FEWEST, share * len(self._known[best])) else None
