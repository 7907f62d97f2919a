"""What each cell was when it last ran, and the files and answers that it and each game used."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lesson_lib.exercises.answers import ASKED, Answers
from lesson_lib.exercises.fence import is_fenced
from lesson_lib.live.game import Game, being_played, on_play
from lesson_lib.live.widget import running_cell


@dataclass
class Used:
    source: str = ""
    files: set[str] = field(default_factory=set)
    answers: dict[str, Answers] = field(default_factory=dict)  # by the name that was asked for
    games: dict[Game, "Used"] = field(default_factory=dict)  # those that a cell made, in order


cells: dict[str, Used] = {}  # by id, the last to run last
_running: list[Used] = []


def keep(shell: Any, add_button: Callable[[Game], None]) -> None:
    """From now on, keep the history, and give every game a Share button."""

    def start(info: Any) -> None:
        if cell := info.cell_id or running_cell():
            cells.pop(cell, None)
            _running[:] = [cells.setdefault(cell, Used(info.raw_cell))]

    def note_game(game: Game) -> None:
        if _running and not is_fenced():
            _running[0].games[game] = Used()
            add_button(game)

    shell.events.register("pre_run_cell", start)
    shell.events.register("post_run_cell", lambda _: _running.clear())
    on_play.append(note_game)
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    """A fenced notebook is another one, which `my_answers` is running."""
    if (event != "open" and event != ASKED) or is_fenced():
        return
    of_games = [each.games[g] for each in cells.values() for g in being_played if g in each.games]
    for used in of_games or _running:
        if event == ASKED:
            used.answers[arguments[1]] = arguments[0]
        elif not isinstance(arguments[0], int) and not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
            used.files.add(os.path.abspath(os.fsdecode(arguments[0])))
