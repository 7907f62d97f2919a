"""A game as text: its cell and the cells that it needs, with its modules and its answers."""

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from lesson_lib.exercises.needs import Needs
from lesson_lib.exercises.shell import as_python
from lesson_lib.language import tr
from lesson_lib.live.game import Game, touch_buttons
from lesson_tools.named_files import Code, with_modules
from lesson_tools.share import history
from lesson_tools.share.link import ANSWERS, MAIN, MODULES, CannotShare

_SETTING = {"value", "index"}  # a list to choose from has only the second


class Program:
    """`page` has the text that each code cell now shows, by id, from the top of the notebook."""

    def __init__(self, game: Game, page: dict[str, str], folder: dict[str, Path]) -> None:
        home = next(cell for cell, used in history.cells.items() if game in used.games)
        order = _in_order(home, list(page))
        by_time = [*(cell for cell in history.cells if cell in order[:-1]), home]
        ran = _needed(min(order, by_time, key=_names_used_too_early), page)
        cells = [f"# %%\n{_python(each.source)}\n" for each in ran]
        uses = [*ran, ran[-1].games[game]]
        answers = dict(_answers(uses, Code(with_modules(cells, folder)[0])))
        sources, modules = with_modules([*cells, *answers.values()], folder)
        self.code, self.files_read = Code(sources), {f for each in uses for f in each.files}
        self.texts = {MAIN: "\n".join(cells)} | answers
        for name in (name for name in modules if name.endswith(".py")):
            place = f"{MODULES}/{name}" if name == MAIN else name
            self.texts[place] = decode_source(folder[name].read_bytes())
        self.settings: dict[str, Any] = {
            "lines": [cell.count("\n") + 1 for cell in cells],
            "game": list(ran[-1].games).index(game),
            "sliders": {
                n: each.get_state(_SETTING & {*each.keys}) for n, each in game.controls.items()
            },
            "keys": [*touch_buttons([*game.keys_asked_for, *_keys_in(self.code, game)]).values()],
        }


def _in_order(home: str, page: list[str]) -> list[str]:
    """The cells above the game's, and then that. One below counts if it ran before them."""
    times = list(history.cells)
    order = [cell for cell in page[: page.index(home) + 1] if cell in times]
    for below in (cell for cell in times[: times.index(home)] if cell in page[page.index(home) :]):
        order.insert(min(map(order.index, {*times[times.index(below) :]} & {*order})), below)
    return order


def _names_used_too_early(order: list[str]) -> int:
    """Cells may work only in the order in which the student ran them."""
    needs = Needs([_python(history.cells[cell].source) for cell in order])
    return sum(len(needs.unmet[place] & needs.made) for place in needs.of([len(order) - 1]))


def _needed(order: list[str], page: dict[str, str]) -> list[history.Used]:
    then = [_python(history.cells[cell].source) for cell in order]
    now = [_python(page[cell]) for cell in order]
    needs, last = Needs(then), len(order) - 1
    found = needs.of([last])
    for place in sorted({*found, *Needs(now).of([last])}):
        if now[place] != then[place]:
            words = tr("This cell has been edited, and not run. Run it, and then share the game:")
            raise CannotShare(words, order[place])
        if place in found and _waits(then[place]):
            words = tr("A shared game cannot wait for input() or await. Take it out of this cell:")
            raise CannotShare(words, order[place])
    shell: Any = get_ipython()
    made = shell.user_ns.keys() - shell.user_ns_hidden.keys() | {"_", "In", "Out"}
    if lost := made & set().union(*(needs.unmet[place] for place in found)) - needs.made:
        words = tr(
            "The game uses {name}, which no earlier cell makes. Write or import it in a cell, "
            "run that cell, and then run the game's cell again."
        )
        raise CannotShare(tr(words, name=min(lost)))
    return [history.cells[order[place]] for place in found]


def _python(cell: str) -> str:
    """The site's kernel has rewritten each %pip line before it records the cell."""
    return as_python(re.sub(r"(?m)^(%pip\b|await .*piplite).*", "", cell)).strip()


def _waits(cell: str) -> bool:
    calls = (node.func for node in Code([cell]).nodes if isinstance(node, ast.Call))
    return "input" in map(ast.unparse, calls) or bool(re.search(r"(?m)^await ", cell))


def _answers(uses: list[history.Used], code: Code) -> Iterator[tuple[str, str]]:
    """Those that it has asked for, and those that its code looks up by name."""
    asked = {name: answers for each in uses for name, answers in each.answers.items()}
    for node in code.nodes if asked else ():
        match node:
            case ast.Subscript(_, key) | ast.Call(ast.Attribute(_, "get"), [key, *_]):
                asked = dict.fromkeys(code.strings_in(key), [*asked.values()][-1]) | asked
    for name, answers in sorted(asked.items()):
        if text := answers.program(name):
            yield ANSWERS.format(name), text


def _keys_in(code: Code, game: Game) -> Iterator[str]:
    """The strings that it compares with `held`, though it may not have come to them yet."""
    update = getattr(game.functions["update"], "__code__", None)
    names = {"held", *(update.co_varnames[: update.co_argcount][-2:-1] if update else ())}

    def is_held(node: ast.AST) -> bool:
        return ast.unparse(node).removesuffix(".pressed") in names

    loops = (each for each in code.nodes if isinstance(each, ast.For | ast.comprehension))
    names |= {ast.unparse(loop.target) for loop in loops if is_held(loop.iter)}
    for node in code.nodes:
        parts = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Compare | ast.BinOp | ast.Subscript) and any(map(is_held, parts)):
            yield from sorted(code.strings_in(*(part for part in parts if not is_held(part))))
