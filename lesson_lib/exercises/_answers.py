"""A student's answers, read from the saved notebooks and checked again."""

import errno
import os
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lesson_lib._support.saved_files import is_as_shipped, require_saved_files
from lesson_lib.exercises import _registry
from lesson_lib.exercises._calling import Function
from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._grading import check, check_briefly, not_attempted
from lesson_lib.exercises._result import Result, State
from lesson_lib.exercises._sheet import Sheet, Unusable
from lesson_lib.language import tr

_BEST_LAST = "waiting", "wrong", "borrowed", "right"


def best_answer(
    sheets: Iterable[Sheet],
    exercise: Exercise,
    names: tuple[str, ...],
    judge: Callable[[Exercise, Function], Result] = check,
) -> tuple[Result, Any]:
    """The best verdict on any answer to the exercise, and that answer. `names` are its key and
    the names of its stub.
    """
    tried: list[tuple[Result, Any]] = [(not_attempted(), None)]
    for sheet, answer in ((one, each) for one in sheets for each in one.answers_to(*names)):
        try:
            if isinstance(answer, Unusable):
                raise answer
            function = sheet.value_of(*answer)
            tried.append((judge(exercise, function), function))
        except Unusable as trouble:
            why, line = trouble.args
            facts = [(tr("Stopped at"), line)] if line else []
            tried.append((Result("wrong", tr("Not yet."), why, facts), None))
        if tried[-1][0].state == "right":
            break
    best = max(reversed(tried), key=lambda each: _BEST_LAST.index(each[0].state))
    return best[0], best[1]


class Answers(Mapping[str, Function]):
    """Each exercise is checked when it is first asked for. `doubts` say what could not be read."""

    def __init__(self, folder: Path) -> None:
        self.doubts: list[str] = []
        self._sheets: list[Sheet] = []
        self._verdicts: dict[str, tuple[Result, Any]] = {}
        try:
            require_saved_files()
        except OSError as error:
            self.doubts.append(tr("Your answers cannot be read: {why}.", why=error.strerror))
        for path in sorted(folder.glob("[!.]*.ipynb")):
            try:
                self._sheets += [] if is_as_shipped(path) else [Sheet.read(path)]
            except (OSError, ValueError):
                self.doubts.append(tr("{name} is damaged, and will not open.", name=path.name))

    def state(self, name: str) -> State:
        names = name, name, f"my_{name}"
        if not any(sheet.answers_to(*names) for sheet in self._sheets):
            return "waiting"
        if name not in self._verdicts:
            exercise = _registry.find(name)
            self._verdicts[name] = best_answer(self._sheets, exercise, names, check_briefly)
        return self._verdicts[name][0].state

    def __getitem__(self, name: str) -> Function:
        if not _registry.has(name) or self.state(name) not in ("right", "borrowed"):
            raise KeyError(name)
        function: Function = self._verdicts[name][1]
        return function

    def __iter__(self) -> Iterator[str]:
        return (each.name for each in _registry.every_exercise() if each.name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __or__(self, others: Mapping[str, Function]) -> Mapping[str, Function]:
        return ChainMap[str, Function](dict(others), self)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<my answers: {', '.join(self) or 'none yet'}>"


def my_answers(folder: str | os.PathLike[str] = ".") -> Mapping[str, Function]:
    """Your functions that pass, by their exercises' names, from the notebooks saved in `folder`.

    Each comes with the helpers and imports that it uses, and nothing else is run.
    `my_answers() | {"steer": other}` puts another function in.
    """
    if not Path(folder).is_dir():
        raise FileNotFoundError(errno.ENOENT, tr("There is no such folder"), str(folder))
    answers = Answers(Path(folder))
    for doubt in answers.doubts:
        print(doubt)
    return answers
