"""What the course's releases have handed out, from released.json."""

import functools
import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple


class Stamp(NamedTuple):
    by: str  # "course" or "teacher"
    lesson: str  # its file's name
    cells: dict[str, list[str]]  # by id, in order. A release has a digest for each edition
    files: dict[str, str]
    chosen: bool = False  # it was handed out by its number, and not with the whole course

    @property
    def digests(self) -> set[str]:
        return {each for digests in self.cells.values() for each in digests}


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:10]


def stamp_from(saved: object) -> Stamp:
    """A stamp that an editor has garbled counts as an empty one."""
    match saved:
        case {"by": str(by), "cells": list(lines), **more}:
            cells = {name: rest for name, *rest in (str(line).split(" ") for line in lines)}
            files = listed if isinstance(listed := more.get("files"), dict) else {}
            return Stamp(by, str(more.get("lesson", "")), cells, files, bool(more.get("chosen")))
    return Stamp("", "", {}, {})


@functools.cache
def record() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def releases_of(lesson: str) -> list[Stamp]:
    """The stamp that each release gave to one of the course's lessons, oldest first."""
    return [stamp_from(each[lesson]) for each in record()["releases"].values() if lesson in each]


@functools.cache
def course_digests() -> frozenset[str]:
    """Every cell that the course has ever handed out."""
    stamps = (each for release in record()["releases"].values() for each in release.values())
    return frozenset().union(*(stamp_from(each).digests for each in stamps))


def course_lessons() -> set[str]:
    """The file names of the course's lessons."""
    return {name for release in record()["releases"].values() for name in release}


def course_stubs() -> dict[str, str]:
    """For each exercise of the course, the name of the function that the student fills in."""
    return dict(record()["stubs"])


def gaps_given(exercise: str) -> int:
    """The fewest gaps that any release has had in an exercise's skeleton, or 0 if it had none."""
    releases = record().get("gaps", {}).values()
    return min((int(each[exercise]) for each in releases if exercise in each), default=0)
