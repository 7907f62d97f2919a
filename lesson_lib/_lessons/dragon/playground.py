"""The finale's figure: it joins the game to the pointer, the sliders and the buttons."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ipywidgets import Checkbox, Dropdown, FloatProgress

from lesson_lib._checks import Point
from lesson_lib._lessons.dragon import film, levels
from lesson_lib._lessons.dragon.game import Game
from lesson_lib._lessons.dragon.levels import Level
from lesson_lib._lessons.dragon.own_rules import StudentRules
from lesson_lib._lessons.dragon.picture import Picture, legend
from lesson_lib._lessons.shared.brush import Brush
from lesson_lib._lessons.shared.history import History
from lesson_lib.collision import clamp
from lesson_lib.creature import World
from lesson_lib.creature.creature import TOP_SPEED
from lesson_lib.exercises.calling import Function, quietly
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pointer, colors, slider, verdict
from lesson_lib.live.figure import one_frame
from lesson_lib.live.handles import ARROWS
from lesson_lib.maps.saved_files import place_of
from lesson_lib.tilemap import TileMap, grid_of

_NEAR_ENOUGH = 0.9  # tiles from its target, for a resting creature to have arrived


class _Saved(NamedTuple):
    world: World
    home: Callable[[], Level]
    visiting: bool


class Playground:
    """`home` makes the level that Reset returns to. A map of the user's own takes its place.

    Once there is such a map, paint on a preset's level does not replace it.
    """

    def __init__(
        self,
        home: Callable[[], Level],
        *,
        pointer: str,
        answers: Mapping[str, Function] | None = None,
    ) -> None:
        self._rules = StudentRules({} if answers is None else answers)
        self._home, self.game = home, Game(home(), rules=self._rules)
        self._visiting, self._history = False, History(self._save_level, self._restore_level)
        self._picture, self._brush = Picture(self.game.world), Brush()
        self._note = ""
        self._progress = FloatProgress(max=1, description=tr("Saving…"), layout={"display": "none"})
        controls = self._controls(pointer) | self._rules.switches
        switches = [] if answers is None else [self._rules.row]
        self._sliders = controls["x"].value, controls["y"].value  # as this class last set them
        self.live = LiveFigure(
            self._picture.figure,
            self._draw,
            controls,
            buttons={**self._history.buttons("dragon"), tr("Save as GIF"): self._save},
            presets=self._presets(),
            below=[*switches, self._progress, self._history.panel(self._use_map, self._resume)],
            hover=True,
            on_change=self._on_change,
            on_pointer=self._on_pointer,
            on_key=self._on_key,
            on_tick=self._on_tick,
            on_reset=self._go_home,
            description=tr(
                "A winged dragon among walls, bushes, logs and apples, seen from above. "
                "It heads for the pointer or the leader sliders, and grows when it eats."
            ),
        )

    @property
    def _tilemap(self) -> TileMap:
        return self.game.world.tilemap

    def _controls(self, pointer: str) -> dict[str, Any]:
        x, y = (round(part * 8) / 8 for part in self.game.target)
        leader: dict[str, Any] = {"step": 0.125, "color": colors.MEASURE}
        skins = [(tr("Dragon"), "dragon"), (tr("Snake"), "snake")]
        jobs = [
            (tr("leads the way"), "chase"),
            (tr("clicks a target"), "click"),
            (tr("paints walls"), "wall"),
            (tr("paints mud"), "mud"),
        ]
        return {
            "x": slider(tr("leader x"), x, 0, self._tilemap.width, **leader),
            "y": slider(tr("leader y"), y, 0, self._tilemap.height, **leader),
            "speed": slider(tr("speed"), 6, 1, TOP_SPEED),
            "turn_rate": slider(tr("turn rate"), 360, 90, 720, step=15),
            "skin": Dropdown(options=skins, description=tr("creature")),
            "pointer": Dropdown(options=jobs, value=pointer, description=tr("the pointer")),
            "x_ray": Checkbox(description=tr("X-ray"), indent=False),
        }

    def _presets(self) -> dict[str, Any]:
        def preset(level: Callable[[], Level], target: Point, **values: Any) -> Any:
            def load(live: LiveFigure) -> None:
                live.set(**values)
                self._visiting = True
                self._start(level())
                self._lead(target)

            return load

        garden = functools.partial(preset, levels.garden, pointer="chase")
        maze = functools.partial(preset, levels.maze, pointer="click")
        return {
            tr("Dragon"): garden((14.5, 4.5)),
            tr("Snake"): garden((1.5, 1.5), skin="snake"),
            tr("Maze"): maze((15.5, 3.5)),
            tr("Dead end"): maze(levels.DEAD_END, speed=TOP_SPEED, x_ray=True),
            tr("No way in"): maze(levels.SEALED_ROOM),
            tr("Wide turns"): garden((10.5, 6), turn_rate=90),
        }

    # ---- Changing the level ----

    def _go_home(self, _live: LiveFigure) -> None:
        self._history.before_leaving()
        self._rules.trouble = []
        self._visiting = False
        self._start(self._home())

    def _start(self, level: Level) -> None:
        self.game = Game(level, rules=self._rules)
        self._show_level()
        controls = self.live.controls
        controls["x"].max, controls["y"].max = self._tilemap.width, self._tilemap.height
        self._show_target()

    def _show_level(self) -> None:
        self._note = ""
        self._picture.show(self.game.world)
        self.live.redraw(background=True)

    def _use_map(self, tilemap: TileMap) -> None:
        level = levels.own(World(tilemap))
        self._history.before_loading(level.world.tilemap)
        self._home, self._visiting = lambda: level, False
        with one_frame(self.live):
            self.live.pause()
            self._start(level)
            if self.live.values["pointer"] == "chase":
                self.live.set(pointer="click")

    def _resume(self, painting: TileMap) -> None:
        """A file has no bushes or logs, so they come from the level that is of its size."""
        size, worlds = grid_of(painting).walls.shape, (self._home().world, levels.garden().world)
        fitting = (each.obstacles for each in worlds if grid_of(each.tilemap).walls.shape == size)
        level = levels.own(World(painting, next(fitting, ())))
        self._home, self._visiting = lambda: level, False
        with one_frame(self.live):
            self._start(level)

    def _paint(self, kind: str, place: Point, tile: str) -> None:
        cell, taken = self._tilemap.cell_at(place), self.game.cells_taken()
        painted = self._brush.paint(self._tilemap, kind, cell, tile, spare=taken)
        if painted is not self._tilemap:
            self._history.before_paint(painted, same_stroke=self._brush.changes > 1)
            self.game.edit(painted)
            if not self._visiting or self._home is levels.garden:
                self._home = functools.partial(levels.own, self.game.world)
                self._visiting = False
            self._show_level()
        if kind == "up":
            self._history.write_painting()
            self.game.grow_fruit()

    def _save_level(self) -> tuple[TileMap, _Saved]:
        return self._tilemap, _Saved(self.game.world, self._home, self._visiting)

    def _restore_level(self, live: LiveFigure, tilemap: TileMap, saved: _Saved) -> None:
        """The creature stays where it is, if only paint has changed and none lands on it."""
        world, self._home, self._visiting = saved
        same_place = (grid_of(tilemap).walls.shape, world.obstacles) == (
            grid_of(self._tilemap).walls.shape,
            self.game.world.obstacles,
        )
        walled_in = (
            tilemap.is_blocked(cell) and not self._tilemap.is_blocked(cell)
            for cell in self.game.cells_taken()
        )
        if same_place and not any(walled_in):
            self.game.edit(tilemap)
            self.game.grow_fruit()
            self._show_level()
        else:
            live.pause()
            self._start(levels.own(world))

    # ---- Leading the creature ----

    def _lead(self, target: Point) -> None:
        x, y = target
        with quietly():  # a student's function may print
            self.game.go_to((clamp(x, 0, self._tilemap.width), clamp(y, 0, self._tilemap.height)))
        self._note = ""
        self._show_target()
        self.live.play()

    def _show_target(self) -> None:
        self.live.set(x=self.game.target.x, y=self.game.target.y)
        self._sliders = self.live.values["x"], self.live.values["y"]

    def _on_change(self, live: LiveFigure, _names: frozenset[str]) -> None:
        if (target := (live.values["x"], live.values["y"])) != self._sliders:
            self._lead(target)

    def _on_pointer(self, live: LiveFigure, pointer: Pointer) -> None:
        job = live.values["pointer"]
        place = self._picture.place_at(pointer.point)
        if job in ("wall", "mud"):
            self._paint(pointer.kind, place, job)
        elif pointer.kind in ("down", "drag") or (pointer.kind, job) == ("hover", "chase"):
            self._lead(place)

    def _on_key(self, _live: LiveFigure, key: str) -> None:
        self._lead(self.game.target + ARROWS[key])

    def _on_tick(self, live: LiveFigure, seconds: float) -> None:
        self.game.speed, self.game.turn_rate = live.values["speed"], live.values["turn_rate"]
        if self.game.idle:
            with quietly():
                self.game.hunt()
            self._note = ""
            self._show_target()
        with quietly():
            self.game.advance(seconds)
        if self.game.still:
            live.pause()

    # ---- Showing and saving ----

    def _draw(self, skin: str, pointer: str, x_ray: bool, speed: int, turn_rate: int) -> list[Any]:
        self._picture.draw(self.game.pose(), skin, x_ray=x_ray)
        if self._rules.trouble:
            why, *line = self._rules.trouble
            return [*filter(None, [self._note]), [verdict(True, tr("Error")), why], *line]
        if x_ray:
            return [self._note or self._status(), *legend()]
        hints = {
            "chase": tr("Move the pointer over the picture, or press Play to let it hunt."),
            "click": tr("Click where it should go, or press Play to let it hunt."),
        }
        limits = tr("Up to {speed} tiles and {turn}° a second.", speed=speed, turn=turn_rate)
        hint = hints.get(pointer, tr("Drag to paint. Start on your own paint to rub it out."))
        return [self._note or self._status(), limits, hint]

    def _status(self) -> list[str]:
        if not self.game.resting:
            state = verdict(False, tr("On its way"))
        elif math.dist(self.game.head, self.game.target) > _NEAR_ENOUGH:
            state = verdict(True, tr("As near as it can get"))
        else:
            state = verdict(False, tr("At rest"))
        counts = {"apples": self.game.eaten, "joints": len(self.game.joints)}
        return [state, tr("Apples eaten: {apples}. Joints: {joints}.", **counts)]

    def _save(self, live: LiveFigure) -> None:
        live.pause()
        if len(self.game.film) < 2:
            self._note = tr("Nothing to save yet. Take it for a run first.")
            return
        world, poses, values = self.game.world, list(self.game.film), live.values
        report = functools.partial(setattr, self._progress, "value")
        options = {"x_ray": values["x_ray"], "progress": report}
        self._progress.value, self._progress.layout.display = 0, None
        try:
            skin = values["skin"]
            path = film.save_new(skin, lambda: film.gif(world, poses, skin, **options))
            self._note = tr("Saved as {path}", path=place_of(path))
        except OSError as error:
            self._note = tr("Cannot save in this folder: {reason}.", reason=error.strerror or error)
        except Exception:  # such as too little memory, or a Pillow that was built without GIF
            self._note = tr("The GIF could not be made here, so nothing was saved.")
        finally:
            self._progress.layout.display = "none"
