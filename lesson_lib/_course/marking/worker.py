"""Check one student's answers, in a process of their own: `python -m … JOB.json`.

Each exercise adds two lines to the job's results: its name as it begins, and then its verdict.
So when this process dies, `marks` knows which exercise to blame, and starts another for the rest.
"""

import contextlib
import faulthandler
import functools
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from lesson_lib._course.tasks import tasks
from lesson_lib.exercises._answers import best_answer
from lesson_lib.exercises._result import Result, explanation, still_of
from lesson_lib.exercises._sheet import Sheet
from lesson_lib.language import set_language

MOST_MEMORY = 2 * 2**30  # bytes


def work(job: dict[str, Any]) -> None:
    set_language(job["language"])
    course = Path(job["course"])
    to_do = [  # the teacher's code is loaded before any of the student's
        (task, lesson["copies"])
        for name, lesson in job["lessons"].items()
        for task in tasks(name, lesson["code"], course)
        if task.exercise.name not in job["done"]
    ]
    sys.path += [os.getcwd(), str(course)]  # last, so that no file of theirs hides a library
    _limit_memory()
    read = functools.cache(lambda name: Sheet.read(Path(name)))
    with open(job["results"], "a", encoding="utf-8", buffering=1) as results:
        for (exercise, key, stub), copies in to_do:
            # This clock runs outside Python, so it ends even one long call into C.
            faulthandler.dump_traceback_later(job["seconds"], exit=True)
            print(json.dumps({"name": exercise.name}), file=results)
            result, _ = best_answer(map(read, copies), exercise, (key, stub))
            picture = _picture_name(exercise.name, result)
            verdict = {"state": result.state, "mistake": result.mistake, "message": result.message}
            verdict |= {"advice": explanation(result), "picture": picture}
            print(json.dumps({"name": exercise.name, **verdict}), file=results)
            if "MemoryError" in result.message:  # it may be holding on to all that there is
                return
            if result.state == "wrong":
                _draw(result, Path(job["pictures"], picture))


def _limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def _picture_name(exercise: str, result: Result) -> str:
    """Students who make one known mistake in one case share its picture."""
    whose = "" if result.mistake else os.getcwd()
    return hashlib.sha256(ascii([exercise, result.message, whose]).encode()).hexdigest()[:16]


def _draw(result: Result, path: Path) -> None:
    if not path.exists() and (png := still_of(result)):
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(png)
        draft.replace(path)


if __name__ == "__main__":
    work(json.loads(Path(sys.argv[1]).read_bytes()))
    os._exit(0)  # without waiting for any thread that a student started
