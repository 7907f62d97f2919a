"""The Share button under a game. button.js is its other end."""

import functools
import inspect
from pathlib import Path

import traitlets

from lesson_lib.language import chosen, tr
from lesson_lib.live.game import Game, play, sprite_files
from lesson_lib.live.widget import PageWidget
from lesson_tools.share.link import CannotShare, fragment
from lesson_tools.share.packing import Call, pack

_HERE = Path(__file__).parent


class _Button(PageWidget):
    _esm = traitlets.Unicode((_HERE / "button.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_HERE / "button.css").read_text("utf-8")).tag(sync=True)


def add_to(game: Game) -> None:
    words = {
        "share": tr("Share"),
        "wait": tr("One moment…"),
        "link": tr("The link to your game"),
        "copy": tr("Copy"),
        "copied": tr("Copied"),
        "open": tr("Try it"),
        "holds": tr(
            "The game is inside this link. Anyone who has it can play, and read the game's code. "
            "After a change, run the cell and share it again."
        ),
    }
    button = _Button(settings={"words": words, "language": chosen.code})
    button.on_msg(lambda *_: button.send(_answer(game)))
    game.widget.children = [*game.widget.children, button]


def _answer(game: Game) -> dict[str, str]:
    if game.error:
        return {"problem": tr("The game stopped with an error. Fix that, and then share it.")}
    game.pause()  # the player's hands have left the keys
    try:
        return {"fragment": fragment(pack(call_of(game), sprite_files(game)))}
    except CannotShare as error:
        return {"problem": str(error)}
    except Exception as error:  # nobody sees what a widget's callback raises
        return {"problem": f"{tr('That did not work:')} {type(error).__name__}: {error}"}


def call_of(game: Game) -> Call:
    """The call to `play` that makes this game again, with its sliders fixed where they now are."""
    new_game, *others = game.functions.values()
    wanted = inspect.signature(new_game).parameters
    takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
    if values := {
        name: value for name, value in game.values.items() if takes_all or name in wanted
    }:
        new_game = functools.partial(new_game, **values)
    defaults = inspect.signature(play).parameters
    options = {
        name: value
        for name, value in game.options.items()
        if name not in ("sliders", "presets") and value is not defaults[name].default
    }
    return Call(play, [new_game, *others], options)
