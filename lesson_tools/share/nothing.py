"""In a shared game, checks, figures and magics do nothing, so their code need not be fetched."""

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any

_LEFT_OUT = "IPython.", "lesson_lib.exercises.", "lesson_lib.figures."


class _Nothing:
    """Any module, function or value. It also finds and loads itself, as each of _LEFT_OUT."""

    __all__ = "check", "my_answers", "show_answer"
    version_info = 9, 0  # which matplotlib asks of IPython

    def __call__(self, *_: object, **__: object) -> Any:
        return self

    __getitem__ = create_module = exec_module = __call__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_left_out = f"{name}.".startswith(_LEFT_OUT)
        return ModuleSpec(name, NOTHING, is_package=True) if is_left_out else None


NOTHING: Any = _Nothing()
sys.meta_path.insert(0, NOTHING)
