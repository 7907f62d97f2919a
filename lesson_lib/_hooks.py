"""What the web site adds to the library. It imports nothing, so that a kernel starts quickly."""

from collections.abc import Callable
from typing import Any

on_play: list[Callable[[Any], object]] = []  # each is given every game that `play` makes
