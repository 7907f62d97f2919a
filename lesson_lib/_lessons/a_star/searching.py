"""What the figures of lesson 06 share: a start, a goal, and searches that play between them."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from lesson_lib._lessons.a_star.replay import Replay, draw_key
from lesson_lib._lessons.shared.board import Board, far_apart
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider, verdict
from lesson_lib.pathfinding import search_steps
from lesson_lib.tilemap import Cell, TileMap, grid_of

_CHUNK = 2400  # steps of searching between two pictures
_LARGEST_CHUNK = 12_000  # a long search takes longer strides, or drawing would be most of its time
_SECONDS_TO_PLAY = 7
_SLOWEST = 2  # steps a second
_OPTIONS = "diagonal", "cut_corners", "heuristic_weight"
_END_COLORS = {"start": colors.FIRST, "goal": colors.SECOND}
_Ends = tuple[Cell, ...]  # the start and the goal


class Searching:
    """Searches again when the map or a control changes. A long search goes on tick by tick.

    The map is shown in each of `boxes`, above the key to the colours. `own` replaces `usual`.
    With `methods`, a slider steps through them. With none, a control chooses the method.
    """

    def __init__(
        self, boxes: list[Any], own: TileMap | None, usual: TileMap, ends: _Ends, *methods: str
    ) -> None:
        self._sheet = fig = sheet()
        axes = [add_stage(fig, box, (0, 1), (0, 1), numbers=len(boxes) == 1) for box in boxes]
        # Axes on the sheet's first pixel, so that an unclipped pen can write anywhere, in pixels.
        width, height = fig.bbox.size
        corner = fig.add_axes((0, 1 - 1 / height, 1 / width, 1 / height), xlim=(0, 1), ylim=(1, 0))
        corner.set_axis_off()
        self.overlay = Pen(corner, clip=False)
        draw_key(self.overlay, 376)
        self.board = board = Board(axes, usual, own)
        self._methods, self._usual_ends = methods, ends
        board.pieces = self
        self.replays: list[Replay] = []
        self.controls: dict[str, Any] = {}
        self.position = math.inf  # the step on show; infinity follows the search to its end
        self._searched: object = None
        self._on_slider = 0
        self._live: LiveFigure | None = None
        if methods:
            self.controls["step"] = slider(tr("step"), 0, 0, 1, color=colors.MEASURE)
        stride = 1 if methods else 0.25  # of a slider, in cells
        labels = (tr("start x"), tr("start y")), (tr("goal x"), tr("goal y"))
        for (name, color), words in zip(_END_COLORS.items(), labels, strict=True):
            x, y = (slider(word, 0, 0, 1, step=stride, color=color) for word in words)
            x.readout_format = y.readout_format = ".0f"  # the cell, wherever in it the grip is
            self.controls |= {f"{name}_x": x, f"{name}_y": y}
            board.pairs.append((x, y))
        self._place(board.home, None if board.home_is_own else ends)

    def figure(
        self, draw: Callable[[], Any], *, grip: tuple[float, float] = (0.5, 0.5), **options: Any
    ) -> LiveFigure:
        """`grip` is where in its cell each handle sits."""
        first_position = self.position

        def handle(name: str, ax: Any) -> Handle:
            x, y, color = f"{name}_x", f"{name}_y", _END_COLORS[name]
            return Handle(x, y, at=lambda **v: (v[x] + grip[0], v[y] + grip[1]), color=color, ax=ax)

        def reset(live: LiveFigure) -> None:
            self.board.put_painting_away()
            is_own = self.board.home_is_own
            self._place(self.board.home, None if is_own else self._usual_ends)
            self.go_to(live, math.inf if is_own else first_position)

        self._update()
        live: LiveFigure = LiveFigure(
            self._sheet,
            draw,
            self.controls,
            handles=[handle(name, ax) for ax in self.board.axes for name in _END_COLORS],
            on_change=self._changed,
            on_tick=self._tick,
            on_reset=reset,
            below=[self.board.panel(lambda: live)],
            **options,
        )
        self._live = live
        return live

    @property
    def cells(self) -> tuple[Cell, Cell]:
        start, goal = ((int(x.value + 0.5), int(y.value + 0.5)) for x, y in self.board.pairs)
        return start, goal

    @property
    def length(self) -> int:
        return max(map(len, self.replays), default=0)

    @property
    def step(self) -> int:
        return int(min(self.position, self.length))

    @property
    def finished(self) -> bool:
        return all(replay.finished for replay in self.replays)

    def put(self, live: LiveFigure, tilemap: TileMap, cells: _Ends) -> None:
        self._place(tilemap, cells)
        self.go_to(live, math.inf)

    def preset(self, tilemap: TileMap, *ends: Cell, **values: Any) -> Callable[[LiveFigure], None]:
        def visit(live: LiveFigure) -> None:
            self.board.keep_painting()
            live.set(**values)
            self.put(live, tilemap, ends)

        return visit

    def go_to(self, live: LiveFigure, position: float) -> None:
        self.position = max(0, position)
        self.refresh(live)

    def refresh(self, live: LiveFigure) -> None:
        if self._update() and not self.finished:
            live.play()

    def obstacle(self) -> list[str] | None:
        """The first line of a caption, when there is no result to report yet."""
        if not self.replays:
            is_start = self.board.tilemap.is_blocked(self.cells[0])
            words = tr("The start is in a wall.") if is_start else tr("The goal is in a wall.")
            return [verdict(True, tr("No search")), words]
        if self.finished:
            return None
        floor = int((~grid_of(self.board.tilemap).walls).sum())
        tenths = 10 * self.length // floor
        progress = tr("Searched {n} of {floor} floor cells.", n=self.length, floor=floor)
        waiting = "" if self._live and self._live.playing else tr("Press Play.")
        return ["█" * tenths + "░" * (10 - tenths), progress, waiting]

    def _place(self, tilemap: TileMap, ends: _Ends | None) -> None:
        """Switch to a map. With no `ends`, start and goal go to floor cells far apart."""
        self.board.load(tilemap)
        for (x, y), cell in zip(self.board.pairs, ends or far_apart(tilemap), strict=True):
            x.value, y.value = cell

    def _update(self) -> bool:
        """Search again if the question has changed, and say whether it had."""
        options = {name: self.controls[name].value for name in _OPTIONS if name in self.controls}
        methods = self._methods or [self.controls["method"].value]
        question = self.board.tilemap, self.cells, methods, options
        is_new = question != self._searched
        if is_new:
            self._searched, self.replays = question, []
            if not any(map(self.board.tilemap.is_blocked, self.cells)):
                search = partial(search_steps, self.board.tilemap, *self.cells, **options)
                self.replays = [Replay(search(method=method)) for method in methods]
            self._advance()
        if control := self.controls.get("step"):
            control.max = max(1, self.length)
            control.value = self._on_slider = self.step
        return is_new

    def _advance(self) -> None:
        unfinished = [replay for replay in self.replays if not replay.finished]
        chunk = min(max(_CHUNK, self.length // 3), _LARGEST_CHUNK)
        for replay in unfinished:
            replay.advance(chunk // len(unfinished))

    def _changed(self, live: LiveFigure, _names: frozenset[str]) -> None:
        control = self.controls.get("step")
        if control and control.value != self._on_slider:
            self.position = math.inf if control.value == control.max else control.value
        self.refresh(live)

    def _tick(self, live: LiveFigure, seconds: float) -> None:
        """Carry on with an unfinished search. Otherwise play the recording."""
        if not self.finished:
            self._advance()
            if self.finished:
                live.pause()
        else:
            before = self.position if self.position < self.length else 0
            self.position = before + seconds * max(_SLOWEST, self.length / _SECONDS_TO_PLAY)
            if self.position >= self.length:
                self.position = math.inf
                live.pause()
        self._update()
