"""A student's answers, from the saved notebooks, checked again."""

import errno
import os
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lesson_lib._notebook import code_of, course_digests, course_stubs, digest, parse
from lesson_lib._saved_files import is_as_shipped, require_saved_files
from lesson_lib.exercises.calling import Function
from lesson_lib.exercises.checker import not_attempted
from lesson_lib.exercises.result import State
from lesson_lib.exercises.run import Attempt, Run
from lesson_lib.exercises.shell import without_writing, working_in
from lesson_lib.language import tr

_running: list[Path] = []  # a notebook that calls my_answers must not run itself again


class Answers(Mapping[str, Function]):
    """Each exercise is checked when it is first asked for. `problems` say what was not read."""

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self._notebooks: dict[Path, tuple[list[str], str]] = {}  # all code, and the student's own
        self._attempts: dict[str, Attempt] = {}
        self._stubs = course_stubs()
        try:
            require_saved_files()
        except OSError as error:
            self.problems.append(tr("Your answers cannot be read: {why}.", why=error.strerror))
        for path in sorted(folder.absolute().glob("[!.]*.ipynb")):
            try:
                if not is_as_shipped(path):
                    cells = code_of(parse(path.read_bytes()))
                    own = (each for each in cells if digest(each) not in course_digests())
                    self._notebooks[path] = cells, "\n".join(own)
            except (OSError, ValueError):
                self.problems.append(tr("{name} is damaged, and will not open.", name=path.name))

    def states(self, names: Iterable[str]) -> dict[str, State]:
        """Of many exercises, with one run of each notebook."""
        return {name: attempt.result.state for name, attempt in self._best(names).items()}

    def _best(self, names: Iterable[str]) -> dict[str, Attempt]:
        best = dict.fromkeys(names, Attempt(not_attempted()))
        for path, (cells, own_code) in self._notebooks.items():
            stubs = {
                name: self._stubs[name]
                for name, attempt in best.items()
                if attempt.result.state != "right" and self._may_answer(name, cells, own_code)
            }
            if stubs and path not in _running:
                _running.append(path)
                try:
                    with working_in(path.parent), without_writing():
                        found = Run(cells, path.name, stubs, course_digests()).run()
                finally:
                    _running.pop()
                best |= {name: each for name, each in found.items() if each.rank > best[name].rank}
        return best

    def _may_answer(self, name: str, cells: list[str], own_code: str) -> bool:
        """The student's code names the exercise, or takes names from a file into its lesson."""
        if name in own_code or self._stubs[name] in own_code:
            return True
        takes_names = re.search(r"%run|import \*", own_code)
        return bool(takes_names) and any(name in cell for cell in cells)

    def __getitem__(self, name: str) -> Function:
        if name in self._stubs and name not in self._attempts:
            self._attempts |= self._best([name])  # by itself, so the run stops at its check
        if not self._attempts[name].result.passed:
            raise KeyError(name)
        function: Function = self._attempts[name].function
        return function

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._stubs if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __or__(self, others: Mapping[str, Function]) -> Mapping[str, Function]:
        return ChainMap[str, Function](dict(others), self)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<my answers: {', '.join(self) or 'none yet'}>"


def my_answers(folder: str | os.PathLike[str] = ".") -> Mapping[str, Function]:
    """Your functions that pass, by their exercises' names, from the notebooks saved in `folder`.

    To get one, its notebook is run again, out of sight.
    `my_answers() | {"steer": other}` puts another function in.
    """
    if not Path(folder).is_dir():
        raise FileNotFoundError(errno.ENOENT, tr("There is no such folder"), str(folder))
    answers = Answers(Path(folder))
    for problem in answers.problems:
        print(problem)
    return answers
