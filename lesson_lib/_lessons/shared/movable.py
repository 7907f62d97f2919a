"""A rectangle or a circle on the screen of lessons 01 to 04: its sliders and its handles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, slider
from lesson_lib.shapes import Circle, Rect

WIDTH, HEIGHT = 120, 70  # whole-number sliders on this screen feel smooth, and can touch exactly


def keep_within(live: LiveFigure, right: int, bottom: int, *prefixes: str) -> None:
    """Pull back each rectangle that sticks out. Its controls are `<prefix>x`, `<prefix>width`..."""
    for prefix in prefixes:
        x, y, width, height = (live.values[prefix + part] for part in ("x", "y", "width", "height"))
        live.set(**{f"{prefix}x": min(x, right - width), f"{prefix}y": min(y, bottom - height)})


@dataclass(frozen=True)
class MovableRect:
    """Its controls are named `<name>_x`, `<name>_y`, `<name>_width` and `<name>_height`."""

    name: str
    color: str

    def at(self, values: Mapping[str, Any]) -> Rect:
        return Rect(*(values[f"{self.name}_{part}"] for part in ("x", "y", "width", "height")))

    def values(self, x: int, y: int, width: int, height: int) -> dict[str, int]:
        parts = {"x": x, "y": y, "width": width, "height": height}
        return {f"{self.name}_{part}": value for part, value in parts.items()}

    def sliders(self, label: str, x: int, y: int, width: int, height: int) -> dict[str, Any]:
        name, color = self.name, self.color
        return {
            f"{name}_x": slider(f"{label} x", x, 0, WIDTH - 5, color=color),
            f"{name}_y": slider(f"{label} y", y, 0, HEIGHT - 5, color=color),
            f"{name}_width": slider(tr("{name} width", name=label), width, 2, 80, color=color),
            f"{name}_height": slider(tr("{name} height", name=label), height, 2, 60, color=color),
        }

    def handle(self) -> Handle:
        x, y = f"{self.name}_x", f"{self.name}_y"
        return Handle(x, y, shape=lambda **values: self.at(values), color=self.color)


@dataclass(frozen=True)
class MovableCircle:
    """Its controls are named `<name>_x`, `<name>_y` and `<name>_radius`."""

    name: str
    color: str

    def at(self, values: Mapping[str, Any]) -> Circle:
        return Circle(*(values[f"{self.name}_{part}"] for part in ("x", "y", "radius")))

    def values(self, x: int, y: int, radius: int) -> dict[str, int]:
        return {f"{self.name}_x": x, f"{self.name}_y": y, f"{self.name}_radius": radius}

    def sliders(
        self, label: str, x: int, y: int, radius: int, *, screen: tuple[int, int] = (WIDTH, HEIGHT)
    ) -> dict[str, Any]:
        name, color = self.name, self.color
        width, height = screen
        return {
            f"{name}_x": slider(f"{label} x", x, 0, width, color=color),
            f"{name}_y": slider(f"{label} y", y, 0, height, color=color),
            f"{name}_radius": slider(tr("{name} radius", name=label), radius, 1, 30, color=color),
        }

    def handle(self) -> Handle:
        x, y = f"{self.name}_x", f"{self.name}_y"
        return Handle(x, y, shape=lambda **values: self.at(values), color=self.color)
