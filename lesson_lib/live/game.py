"""`play`: a game made of three functions, on a live figure. docs/games.md is the guide."""

import contextlib
import difflib
import inspect
import io
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType
from typing import Any, Self

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from lesson_lib import _checks
from lesson_lib._watchdog import time_limit
from lesson_lib.language import tr
from lesson_lib.live import colors, fonts
from lesson_lib.live.axes import add_stage, sheet
from lesson_lib.live.caption import Caption
from lesson_lib.live.errors import SECONDS_A_FRAME, Advice
from lesson_lib.live.figure import LiveFigure
from lesson_lib.live.handles import Pointer, taking_named
from lesson_lib.live.marks import rgba
from lesson_lib.live.pen import Pen, last_camera
from lesson_lib.shapes import Rect
from lesson_lib.vector import Vec2

STEP = 1 / 60  # seconds that each call of `update` stands for
SOUNDS = ("coin", "jump", "bounce", "shoot", "hit", "win", "lose")  # js/sounds.js makes them
PRINTED_LINES, PRINTED_WIDTH = 5, 200
_SECONDS_TO_READ = 0.6  # an ending. A tap that comes sooner was meant for the game
_ARROWS = {"←": "ArrowLeft", "↑": "ArrowUp", "↓": "ArrowDown", "→": "ArrowRight"}
_PLAIN_NAMES = {" ": "space"} | {key: key[5:].lower() for key in _ARROWS.values()}
_KEY_NAME = re.compile(
    r"(?i)[^←↑↓→]|(arrow)?(left|up|down|right)|space|click|enter|shift|backspace|delete|insert"
    r"|alt|altgraph|home|end|page(up|down)|(caps|num)lock|f\d+|escape|control|tab|meta"
)
_MEANT = {name.lower(): name for name in (*_ARROWS.values(), "Enter", "Shift", "Click")}
_MEANT |= _ARROWS | {plain: key for key, plain in _PLAIN_NAMES.items()}
_MEANT |= {"return": "Enter", "mouse": "Click", "leftclick": "Click"}
_OPTIONS: dict[str, tuple[Callable[[Any], object], str]] = {  # a test for each, and an example
    "keys": (lambda it: _is_dict_of(it, str), '{"Left": "a", "Right": "d"}'),
    "sliders": (lambda it: _is_dict_of(it, Widget), '{"speed": slider("speed", 8, 3, 16)}'),
    "presets": (lambda it: _is_dict_of(it, Mapping | Callable), '{"Fast": {"speed": 16}}'),
    "size": (lambda it: min(_checks.pair("size", it)) > 0, "(32, 18)"),
    "background": (lambda it: callable(it) or rgba(it), '"navy"'),
}
on_play: list[Callable[["Game"], object]] = []  # the site adds its Share button through this
being_played: list["Game"] = []  # the game whose function is running


class Keys(frozenset[str]):
    """A key that is asked for by a likely name, as "A", "left" or "space", is found too."""

    def __contains__(self, key: object) -> bool:
        name = str(key).lower()
        for game in being_played[-1:]:
            if name not in game.keys_asked_for:
                game.keys_asked_for[name] = None
                game._check_key(key)
        return super().__contains__(key) or any(
            name in (each.lower(), _PLAIN_NAMES.get(each)) for each in self
        )

    def __eq__(self, other: object) -> bool:
        for game in being_played[-1:] if isinstance(other, str | list | tuple) else ():
            key = _quoted(other if isinstance(other, str) else "ArrowLeft")
            words = tr("Several keys can be down at once, so use in and not ==: {example}")
            game._advice = tr(words, example=f"if {key} in held:")
        return super().__eq__(other)

    __hash__ = frozenset.__hash__


class Held(Keys):
    """The keys that are down. `pressed` has those that went down since the last step.
    `mouse` is where in the world the mouse or a finger last was, and `pointer` is the same while
    it is held down. Each may be None."""

    pressed: frozenset[str]
    pointer: Vec2 | None
    mouse: Vec2 | None

    def __new__(
        cls,
        down: Iterable[str] = (),
        pressed: Iterable[str] = (),
        pointer: Vec2 | None = None,
        mouse: Vec2 | None = None,
    ) -> Self:
        held = super().__new__(cls, {*down, *(pressed := Keys(pressed))})
        held.pressed, held.pointer, held.mouse = pressed, pointer, mouse or pointer
        return held


def sound(name: str) -> None:
    """Make a sound in the game that is being played. Outside `play` it is silent."""
    if name not in SOUNDS:
        words = tr("There is no sound called {name}. Choose from {names}.")
        raise Advice(words, name=repr(name), names=", ".join(SOUNDS))
    for game in being_played[-1:]:
        game._sounds.add(name)


def play(
    new_game: Callable[..., Any],
    update: Callable[[Any, Held, float], object],
    draw: Callable[[Any, Pen], Caption],
    *,
    size: tuple[float, float] = (32, 18),
    background: str | Callable[[Pen], object] = "#f1f5fa",
    keys: Mapping[str, str] | None = None,
    sliders: Mapping[str, Any] | None = None,
    presets: Mapping[str, Mapping[str, Any]] | None = None,
    description: str = "",
) -> "Game":
    """Run `new_game()`, then `update(game, held, seconds)` and `draw(game, pen)` over and over.

    `update` ends the game by returning the words to show. `draw` returns the caption.
    In a notebook, the game shows at once.
    """
    options = {"size": size, "background": background, "keys": keys, "sliders": sliders}
    options |= {"presets": presets, "description": description}
    figure = Game({"new_game": new_game, "update": update, "draw": draw}, options)
    for hook in on_play:
        hook(figure)
    if get_ipython():
        display(figure)
    return figure


class _WrongOption(Advice, TypeError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


class _LastLines(io.TextIOBase):
    """Stands in for the screen, and keeps only the end of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        lines = (self.text + text).split("\n")[-PRINTED_LINES - 1 :]
        self.text = "\n".join(line[:PRINTED_WIDTH] for line in lines)
        return len(text)


class Game(LiveFigure):
    """What `play` returns. `functions` and `options` are its arguments, by name.

    `game` is what `new_game` made, and `ending` the words that `update` ended it with, if it has.
    """

    _has_sound = True

    def __init__(self, functions: dict[str, Any], options: dict[str, Any]) -> None:
        self.functions, self.options = functions, options
        for name in _OPTIONS:
            _check_option(name, options[name])
        self.game: Any = None
        self.ending = ""
        width, height = self._size = _checks.pair("size", options["size"])
        scale = min(660 / width, 390 / height)
        pixels = max(round(width * scale), 1), max(round(height * scale), 1)
        figure = sheet(*pixels)
        ax = add_stage(figure, (0, 0, *pixels), (0, width), (0, height), numbers=False)
        ax.set_axis_off()
        if callable(background := options["background"]):
            background(Pen(ax, clip=False))
        else:
            figure.set_facecolor(rgba(background))
        self._pen, self._notices = Pen(ax, clip=False), Pen(ax, clip=False, zorder=3)
        self._sounds: set[str] = set()
        self.keys_asked_for: dict[str, None] = {}  # in the order of asking
        self._ended_at = 0.0
        self._advice = ""  # on a slip that does no harm to the rest of the game
        self._shown_in: object = None  # the run of a cell
        self._printed = _LastLines()
        self._finger: Vec2 | None = None  # where it last was, on the screen
        self._forget()
        super().__init__(
            figure,
            self._paint,
            options["sliders"],
            description=options["description"] or tr("A game"),
            presets=options["presets"],
            hover=True,
            keys=_ARROWS | {tr("Space"): " "} if options["keys"] is None else options["keys"],
            on_tick=lambda _, seconds: self._advance(seconds),
            on_key_down=lambda _, key: self._key_down(key),
            on_pointer=lambda _, pointer: self._touch(pointer),
            on_change=lambda *_: self._forget(),
            on_reset=lambda _: self._forget(),
        )

    @property
    def printed(self) -> str:
        """The last few lines that the game's functions have printed, and any advice."""
        lines = self._printed.text.splitlines()[-PRINTED_LINES:]
        return "\n".join(lines + self._advice.splitlines())

    def _ipython_display_(self) -> None:
        """`play` has shown it, and so does Jupyter if `play` is on a cell's last line."""
        run = getattr(get_ipython(), "execution_count", object())
        if run != self._shown_in:
            self._shown_in = run
            super()._ipython_display_()

    def _check_key(self, key: object) -> None:
        buttons = [*(self.options["keys"] or {}).values()]
        if not (_KEY_NAME.fullmatch(str(key)) or key in buttons):
            name = re.sub(r"^(key|digit|k_)(?=.)", "", str(key).lower())  # other libraries' names
            near = [_MEANT[each] for each in difflib.get_close_matches(name, _MEANT, 1)]
            near = near or ([name] if len(name) == 1 else ["a", " ", "ArrowLeft", "Click"])
            words = tr("There is no key called {name}, so try {keys}.")
            self._advice = tr(words, name=_quoted(key), keys=", ".join(map(_quoted, near)))

    def _forget(self) -> None:
        """The next frame begins a new game."""
        self.game, self.ending, self._printed.text = None, "", ""
        self._presses: set[str] = set()
        self._uses_enter = self._has_started = False
        self._owed = STEP / 2  # so that frames of about one step each take exactly one

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        being_played.append(self)
        try:
            with contextlib.redirect_stdout(self._printed), time_limit(SECONDS_A_FRAME):
                return function(*arguments)
        finally:
            being_played.pop()

    def _begin(self) -> None:
        new_game = self.functions["new_game"]
        if self.game is None:
            _check(self.functions, self.values)
            start = (taking_named(new_game), self.values) if self.values else (new_game,)
            self.game = self._call(*start)
        if self.game is None:
            words = tr("{name} gave None. End it with a line such as: return game")
            raise Advice(words, name=_name(new_game))

    def _advance(self, seconds: float) -> None:
        self._begin()
        if words := self._to_write("update") or self._to_write("draw"):
            raise Advice(words)
        self._has_started = True
        steps, self._owed = divmod(self._owed + seconds, STEP)
        self._call(self._take_steps, int(steps))

    def _to_write(self, function: str) -> str:
        name = "" if self._has_started else next(_unwritten(self.functions[function]), "")
        return name and tr("Write {name} and run its cell first, and then press Play.", name=name)

    def _take_steps(self, steps: int) -> None:
        update = self.functions["update"]
        for _ in range(steps):
            is_down = "Click" in self._down | self._presses
            mouse = self._finger and self._finger + last_camera(self._pen)
            held = Held(self._down, self._presses, mouse if is_down else None, mouse)
            self._presses = set()
            result = update(self.game, held, STEP)
            if result is self.game or not result:
                continue
            if not isinstance(result, str | bool):
                words = tr(
                    "{name} gave {value}. It should change the game and return nothing, "
                    'or end the game with words: return "Game over"'
                )
                raise Advice(words, name=_name(update), value=f"{result!r:.40}")
            self.ending = result if isinstance(result, str) else tr("Game over")
            self._ended_at = time.monotonic()
            self.pause()
            return

    def _paint(self) -> Caption:
        self._begin()
        draw = self.functions["draw"]
        caption: Caption = self._to_write("draw") or self._call(draw, self.game, self._pen)
        if not self.playing:
            self._show_ending() if self.ending else self._show_invitation()
        return caption

    def _show_invitation(self) -> None:
        """Above the middle, as a game often starts with its hero at the middle or the bottom."""
        (width, height), words = self._size, tr("Click here or press Play")
        size, length = self._fitted(words, 14)
        middle, radius = Vec2(width / 2, 0.36 * height), 1.15 * size * self._point_size()
        pill = [
            middle + Vec2(side * length / 2, 0) + Vec2(0, -side * radius).rotated(angle)
            for side in (1, -1)
            for angle in range(0, 181, 15)
        ]
        self._notices.polygon(pill, colors.INK, fill=0.8, width=1, outline=colors.PAPER)
        self._notices.label(middle, words, colors.PAPER, size=size, halo=False)

    def _show_ending(self) -> None:
        (width, height), pen = self._size, self._notices
        words = tr("Click or tap to play again")
        if not self._uses_enter:
            words = tr("Click, tap or press Enter to play again")
        middle, band = (width / 2, height / 2), 80 * self._point_size()
        pen.shape(Rect(0, (height - band) / 2, width, band), colors.INK, fill=0.8, width=0)
        for text, most, down in (self.ending, 28, -10), (words, 13, 22):
            size, _ = self._fitted(text, most)
            pen.label(middle, text, colors.PAPER, size=size, offset=(0, down), halo=False)

    def _point_size(self) -> float:
        """A point, which measures letters, in the game's own units."""
        return float(self._size[0] / self.figure.get_figwidth() / 72)

    def _fitted(self, text: str, size: float) -> tuple[float, float]:
        """The size, or a smaller one at which the text fits; and then its length in the game."""
        ems = (1 + fonts.advance(fonts.drawable(text, emoji=True), False)) / fonts.EM
        length = ems * self._point_size()
        size = min(size, 0.82 * self._size[0] / length)
        return size, size * length

    def _key_down(self, key: str) -> None:
        """No key that steers may wipe an ending, or the error of a game that had started."""
        if not self._has_started:
            self.error = None  # it may only have been waiting for an exercise
        if self.playing:
            self._presses.add(key)
            self._uses_enter |= key == "Enter"
        elif not self.error and not (self.ending and (key != "Enter" or self._uses_enter)):
            self.play()
            self._presses = {key} - {"Enter"}

    def _point(self, pointer: Pointer | None) -> None:
        self._finger = pointer.point if pointer else self._finger
        if pointer and pointer.kind != "hover":  # which starts nothing, and needs no new picture
            super()._point(pointer)

    def _touch(self, pointer: Pointer) -> None:
        if pointer.kind != "drag":
            self._hold("Click", False)
        if pointer.kind != "up":
            self._hold("Click", True)
            is_read = time.monotonic() > self._ended_at + _SECONDS_TO_READ
            if not self.error and (not self.ending or (is_read and pointer.kind == "down")):
                self.play()

    def _set_playing(self, playing: bool) -> None:
        with self._batch():
            if playing and not self.playing and (self.ending or self.error):
                self._forget()
            self._dirty |= playing != self.playing and not self.error  # the notice comes or goes
            super()._set_playing(playing)

    def _refresh(self, answer: dict[str, Any]) -> list[bytes]:
        self._dirty &= not (self.error and self._keep_error)  # a broken game is not run again
        return super()._refresh(answer)

    def _news(self) -> dict[str, Any]:
        news = {"sounds": sorted(self._sounds), "printed": self.printed, "ending": self.ending}
        self._sounds.clear()
        return {name: value for name, value in news.items() if value}


def start_again(figure: Game) -> None:
    """Play a new game, with the sliders where they are."""
    figure.pause()
    figure._forget()
    figure.play()
    figure.redraw()


def touch_buttons(asked: Iterable[str]) -> dict[str, str]:
    """A label and a key for each of these words that names a key. Arrows come first."""
    names = dict.fromkeys(map(str.lower, asked))
    known = _ARROWS | {tr("Space"): " "} | {key: key for key in ("Enter", "Shift", "Backspace")}
    named = {n: key for n, key in known.items() if {key.lower(), _PLAIN_NAMES.get(key)} & {*names}}
    return named | {name.upper(): name for name in names if len(name) == 1 and name != " "}


def _check_option(name: str, value: Any) -> None:
    is_usable, example = _OPTIONS[name]
    with contextlib.suppress(TypeError, ValueError):
        if is_usable(value):
            return
    words = tr("play cannot use {given}, so write it like this: {example}")
    raise _WrongOption(words, given=f"{name}={value!r:.40}", example=f"{name}={example}")


def _is_dict_of(given: object, kind: Any) -> bool:
    is_dict = isinstance(given, Mapping) and all(isinstance(v, kind) for v in given.values())
    return is_dict or given is None


def _unwritten(update: Any) -> Iterator[str]:
    """The names of the exercises that `update` uses, or its helpers do, and that are not begun."""
    names = getattr(update, "__globals__", {})
    codes: list[Any] = [update.__code__] if names else []
    for code in codes:  # which grows
        inner = [each for each in code.co_consts if isinstance(each, CodeType)]
        for function in map(names.get, code.co_names):
            if inspect.isfunction(function) and function.__globals__ is names:
                inner.append(function.__code__)
                if _checks.gaps(function) or _is_a_stub(function):
                    yield function.__name__
        codes += [each for each in inner if each not in codes]


def _is_a_stub(function: Callable[..., object]) -> bool:
    """A docstring and three dots. Any other empty function is taken to be empty on purpose."""
    if not (function.__doc__ and _checks.is_unwritten(function)):
        return False
    with contextlib.suppress(OSError):
        return bool(re.search(r"(?m)^\s*\.\.\.", inspect.getsource(function)))
    return True


def _check(functions: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    for name, function in functions.items():
        if not callable(function):
            words = tr("Give play the function itself, with no brackets after it: {name}")
            raise Advice(words, name=name)
    wanted = {"update": ["game", "held", "seconds"], "draw": ["game", "pen"]}
    for name, parameters in (wanted if values else {"new_game": [], **wanted}).items():
        try:
            inspect.signature(functions[name]).bind(*parameters)
        except ValueError:  # a built-in, such as dict, which tells nobody its parameters
            continue
        except TypeError:
            if _name(functions[name]) in functions.keys() - {name}:
                words = tr("Give play its functions in this order: {line}")
                raise Advice(words, line="play(new_game, update, draw)") from None
            line = f"def {name}({', '.join(parameters)}):"
            raise Advice(tr("The function must begin like this: {line}", line=line)) from None


def _quoted(key: object) -> str:
    return f'"{key:.40}"' if isinstance(key, str) else f"{key!r:.40}"


def _name(function: Any) -> str:
    return str(getattr(function, "__name__", function))
