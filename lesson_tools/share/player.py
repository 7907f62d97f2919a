"""Runs a link's game inside the sandbox, for page/worker.js.

The game shares this Python and can change all of it, so nothing here protects anybody.
page/guard.js does, and describes the replies.
"""

import base64
import json
import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.language import set_language
from lesson_lib.live.caption import SURVIVED
from lesson_lib.live.errors import describe
from lesson_lib.live.figure import connect
from lesson_lib.live.game import Game, on_play
from lesson_tools.share.link import MAIN

_SECONDS_TO_START = 10


def run(entries: list[list[str]]) -> Game:
    """Write a link's files in the present folder, and run its program."""
    for name, kind, content in entries:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if kind == "text" else base64.b64decode(content))
    games: list[Game] = []
    on_play.append(games.append)
    sys.path.append(str(Path.cwd()))
    main = sys.modules["__main__"] = ModuleType("__main__")
    with time_limit(_SECONDS_TO_START):
        exec(compile(Path(MAIN).read_bytes(), Path(MAIN).absolute(), "exec"), vars(main))
    if not games:
        raise ValueError(f"{MAIN} does not call play")
    return games[-1]


class Player:
    def __init__(self) -> None:
        self._answers: list[dict[str, Any]] = []

    def reply(self, request: str) -> str:
        try:
            return json.dumps(self._reply(json.loads(request)), separators=(",", ":"))
        except TooSlow:
            return json.dumps({"endless": True})
        except SURVIVED as error:
            return json.dumps({"failure": describe(error)})

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        self._answers = []
        match request.get("action"):
            case "start":
                set_language(request["language"])
                self._game = run(request["files"])
                settings, self._receive = connect(self._game, self._collect)
                return {"settings": settings}
            case "toggle":
                self._game.pause() if self._game.playing else self._game.play()
            case "restart":
                self._game.reset()
                self._game.play()
            case _:
                self._receive(request)
        return {"answers": self._answers, "caption": self._game.caption}

    def _collect(self, answer: dict[str, Any], buffers: list[bytes]) -> None:
        for frame in buffers[:1]:
            answer["frame"] = (zlib.decompress(frame) if answer.get("zipped") else frame).decode()
        for background in buffers[1:]:
            answer["background"] = base64.b64encode(background).decode()
        self._answers.append(answer)
