"""Runs a link's game inside the sandbox, for page/worker.js.

The game shares this Python and can change all of it, so nothing here protects anybody.
page/guard.js does, and describes the replies.
"""

import base64
import json
import os
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from PIL import Image

import lesson_lib.live
from lesson_lib import language
from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.live.caption import SURVIVED
from lesson_lib.live.errors import describe
from lesson_lib.live.figure import connect
from lesson_lib.live.game import Game, on_play, start_again, touch_buttons
from lesson_lib.maps import parse_map
from lesson_tools.share.link import ANSWERS, MAIN, MODULES, SETTINGS
from lesson_tools.share.nothing import NOTHING

_SECONDS_TO_START = 20


def run(entries: list[list[str]]) -> tuple[Game, dict[str, Any]]:
    """Write a link's files in the present folder, and run its cells. Gives its settings too."""
    for name, kind, content in entries:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if kind == "text" else base64.b64decode(content))
    settings = json.loads(Path(SETTINGS).read_bytes()) if Path(SETTINGS).exists() else {}
    if not settings:
        vars(lesson_lib)["parse_map"] = _map_of_an_early_link
    for name, size in settings.get("sizes", {}).items():
        Image.open(name).convert("RGBA").resize(size).save(name, "png", compress_level=1)
    sys.path = [os.path.abspath(MODULES), *sys.path, os.getcwd()]
    names = (path.stem for path in Path().glob(ANSWERS.format("*")))
    answers = {name: _run_cell(ANSWERS.format(name), _module())["answer"] for name in names}
    vars(NOTHING)["my_answers"] = lambda folder=".": dict(answers)
    games: list[Game] = []
    on_play[:] = [games.append]
    main, start, errors = _module(), 0, list[BaseException]()
    for count in settings.get("lines", [None]):
        games.clear()
        try:
            _run_cell(MAIN, main, start, count and start + count)
        except (Exception, SystemExit) as error:  # as in the notebook, it costs only this cell
            errors.append(error)
        start += count or 0
    if not games or (errors and games[-1].error):
        raise errors[0] if errors else ValueError(f"{MAIN} does not call play")
    return games[min(settings.get("game", -1), len(games) - 1)], settings


def _map_of_an_early_link(text: str, walls: Any = None) -> Any:
    """Those links left `walls` out when all but -1 was wall."""
    tiles = set(text.replace(",", " ").split())
    return parse_map(text, walls=[*tiles - {"-1"}] if walls is None and "-1" in tiles else walls)


def _module() -> dict[str, Any]:
    sys.modules["__main__"] = module = ModuleType("__main__")
    vars(module).update(display=NOTHING, get_ipython=NOTHING)
    return vars(module)


def _run_cell(file: str, names: dict[str, Any], start: int = 0, end: int | None = None) -> Any:
    lines = Path(file).read_text("utf-8").split("\n")
    exec(compile("\n" * start + "\n".join(lines[start:end]), Path(file).absolute(), "exec"), names)
    return names


class Player:
    def reply(self, request: str) -> str:
        try:
            return json.dumps(self._reply(json.loads(request)), separators=(",", ":"))
        except TooSlow:
            return json.dumps({"endless": True})
        except SURVIVED as error:
            return json.dumps({"failure": describe(error)})

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        self._answers: list[dict[str, Any]] = []
        match request.get("action"):
            case "start":
                vars(lesson_lib.live)["LiveFigure"] = vars(language)["set_language"] = NOTHING
                language.chosen.code = request["language"]
                with time_limit(_SECONDS_TO_START):
                    self._game, self._settings = run(request["files"])
                    for name, state in self._settings.get("sliders", {}).items():
                        self._game.controls[name].set_state(state)
                settings, self._receive = connect(self._game, self._collect)
                return {"settings": settings | {"keys": self._keys()}}
            case "toggle":
                self._game.pause() if self._game.playing else self._game.play()
            case "restart":
                start_again(self._game)
            case _:
                self._receive(request)
        return {"answers": self._answers, "caption": self._game.caption, "keys": self._keys()}

    def _keys(self) -> list[tuple[str, str]]:
        """The touch buttons. More come if the game asks about more keys as it is played."""
        asked = [*self._settings.get("keys", ()), *self._game.keys_asked_for]
        given = self._game.options["keys"]
        return list((touch_buttons(asked) if given is None else given).items())

    def _collect(self, answer: dict[str, Any], buffers: list[bytes]) -> None:
        for frame in buffers[:1]:
            answer["frame"] = (zlib.decompress(frame) if answer.get("zipped") else frame).decode()
        for background in buffers[1:]:
            answer["background"] = base64.b64encode(background).decode()
        self._answers.append(answer)
