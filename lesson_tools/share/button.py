"""The Share button under a game. button.js is its other end."""

import json
from pathlib import Path
from typing import Any

import traitlets

from lesson_lib.language import chosen, tr
from lesson_lib.live.game import Game
from lesson_lib.live.widget import PageWidget
from lesson_tools.named_files import files_in
from lesson_tools.share.files import fitted, on_offer, size_of
from lesson_tools.share.link import SETTINGS, CannotShare, fragment
from lesson_tools.share.program import Program

_HERE = Path(__file__).parent


class _Button(PageWidget):
    _esm = traitlets.Unicode((_HERE / "button.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_HERE / "button.css").read_text("utf-8")).tag(sync=True)


def add_to(game: Game) -> None:
    words = {
        "share": tr("Share"),
        "wait": tr("One moment…"),
        "title": tr("Title"),
        "link": tr("The link to your game"),
        "copy": tr("Copy the link"),
        "copied": tr("Copied"),
        "open": tr("Try it"),
        "holds": tr("Anyone with this link can read all that it holds. You cannot take it back."),
        "code": tr("Code in the link"),
        "files": tr("Files to send"),
        "tick": tr("Tick any that the game needs later on."),
        "shrunk": tr("shrunk to fit:"),
        "changed": tr("The game has changed. Press Share for a new link."),
    }
    button = _Button(settings={"words": words, "language": chosen.code})
    button.on_msg(lambda _, asked, __: button.send(answer(game, asked) | {"n": asked["n"]}))
    for control in game.controls.values():
        control.observe(lambda _: button.send({"changed": True}), "value")
    game.widget.children = [*game.widget.children, button]


def answer(game: Game, asked: dict[str, Any]) -> dict[str, Any]:
    """`asked` has the page's "cells", the "title", and the "ticks" that the student has changed."""
    game.pause()  # the player's hands have left the keys
    if not game.error:
        game.redraw()  # a cell that has run since may have changed what it reads
    if game.error:
        return {"problem": [tr("The game stopped with an error. Fix that, and then share it.")]}
    shown: dict[str, Any] = {}
    try:
        folder = files_in(Path.cwd())
        program = Program(game, dict(asked["cells"]), folder)
        ticks = {n: asked["ticks"].get(n, tick) for n, tick in on_offer(program, folder).items()}
        shown |= {"code": [*program.texts.items()], "ticks": [*ticks.items()]}
        files, shown["shrunk"] = fitted(program.texts, {n: folder[n] for n in ticks if ticks[n]})
        sizes = {name: size_of(folder[name]) for name in shown["shrunk"]}
        settings = json.dumps(program.settings | {"title": asked["title"], "sizes": sizes})
        return shown | {"fragment": fragment(program.texts | files | {SETTINGS: settings})}
    except CannotShare as error:
        return shown | {"problem": error.args}
    except Exception as error:  # nobody sees what a widget's callback raises
        return {"problem": [f"{tr('That did not work:')} {type(error).__name__}: {error}"]}
