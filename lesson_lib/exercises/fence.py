"""Keep a notebook's code from the rest of the computer, with one of Python's audit hooks.

It stops accidents and pranks. It cannot stop code that is written to get round it.
"""

import contextlib
import errno
import functools
import os
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lesson_lib.language import tr

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_CHANGES = re.compile(
    r"os\.(remove|rename|mkdir|rmdir|truncate|ch(mod|own|flags)|utime|(set|remove)xattr)"
    r"|shutil\.rmtree|sqlite3\.connect"
)
_NEVER = re.compile(
    r"os\.(system|exec|spawn|posix_spawn|fork.*|startfile.*|kill.*|link|symlink)|subprocess\..*"
    r"|_posixsubprocess\..*|_winapi\..*|winreg\.(Create|Delete|Set).*|webbrowser\.open"
    r"|socket\.(connect|bind|send.*|getaddrinfo|getnameinfo|gethostby.*)|ctypes\.dl(open|sym.*)"
)


class Fence(NamedTuple):
    scratch: Path  # the one folder in which files may change
    readable: Sequence[Path] | None = None  # besides that folder. None allows any file
    thread: int | None = None  # the thread that is fenced in. None means all


_fences: list[Fence] = []


@contextlib.contextmanager
def fenced(fence: Fence) -> Iterator[None]:
    _install()
    _fences.append(fence)
    try:
        yield
    finally:
        _fences.pop()


def is_fenced() -> bool:
    return bool(_fences)


@functools.cache
def _install() -> None:
    sys.addaudithook(_audit)  # it stays, as Python has no way to remove one


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _fences or (rule := _rule_for(event)) is None:
        return
    for fence in _fences:
        if fence.thread not in (None, threading.get_ident()):
            continue
        if rule == "never":
            words = tr("A notebook that is being checked may not start a program or go online")
            raise PermissionError(errno.EACCES, words)
        for name in arguments[: 2 if event == "os.rename" else 1]:
            # Through an open folder, files can be deleted by their bare names.
            changes = rule == "change" or (
                event == "open" and (arguments[2] & _WRITING or os.path.isdir(name))
            )
            if not isinstance(name, int) and not _allows(fence, os.fsdecode(name or "."), changes):
                words = tr("A notebook that is being checked may use only its own files")
                raise PermissionError(errno.EACCES, words, name)


@functools.cache
def _rule_for(event: str) -> str | None:
    if event in ("open", "os.listdir", "os.scandir"):
        return "read"
    return "change" if _CHANGES.fullmatch(event) else "never" if _NEVER.fullmatch(event) else None


def _allows(fence: Fence, name: str, changes: bool) -> bool:
    if name in (os.devnull, ":memory:") or (fence.readable is None and not changes):
        return True
    places = [fence.scratch, *([] if changes else fence.readable or [])]
    return any(map(Path(os.path.realpath(name)).is_relative_to, places))
