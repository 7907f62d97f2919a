"""The `lessons` command."""

import contextlib
import functools
import itertools
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lesson_lib.language import languages, set_language, tr
from lesson_tools import CourseError
from lesson_tools.copy import clash, is_a_selection, problems_with, write_new
from lesson_tools.edition import Edition, blank_game, default_folder, find_lesson, load_edition
from lesson_tools.open import start_lab
from lesson_tools.output import say, warn, with_progress
from lesson_tools.update import Plan, update

_MOST_LISTED = 30
_VERSION = f"Collide & Follow {version('collide-and-follow')}"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    asked = _parse(sys.argv[1:] if argv is None else argv)
    set_language(asked.lang)
    try:
        asked.run(asked)
    except CourseError as error:
        warn(error.args[0])
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _open(asked: Namespace) -> None:
    """copy the notebooks to FOLDER and start JupyterLab there"""
    folder = asked.folder or default_folder(asked.lang, solutions=asked.solutions)
    edition = _edition(asked)
    first = list(edition.lessons)
    if other := clash(folder, edition, solutions=asked.solutions):
        warn(other)
        warn(tr("It opens as it is. For the edition that you asked for, name another folder."))
    elif asked.folder and is_a_selection(folder, edition):
        say(tr("This folder has its own choice of lessons, so nothing is added to it."))
        first = []
    else:
        _hand_out(folder, edition, asked)
    _mention_update(folder, asked)
    if not os.access(folder, os.W_OK):
        say(tr("This folder is read-only. The lessons will run, but your work cannot be saved."))
    first += sorted(path.name for path in folder.glob("[!.]*.ipynb"))
    start_lab(folder, next((n for n in first if (folder / n).exists()), ""), asked.jupyter)


def _copy(asked: Namespace) -> None:
    """copy the notebooks to FOLDER, overwriting nothing"""
    edition = _edition(asked)
    if other := clash(asked.folder, edition, solutions=asked.solutions):
        warn(other)
        words = tr("Nothing was copied, as that would mix two editions. Name another folder.")
        raise CourseError(words)
    kept = _hand_out(asked.folder, edition, asked)
    _list_files(edition, asked)
    if kept:
        _mention_update(asked.folder, asked)


def _present(asked: Namespace) -> None:
    """show a lesson for the projector, without its code"""
    lesson = asked.lesson and find_lesson(asked.lesson, asked.lang, asked.source).name
    from lesson_tools.present import present

    edition = _edition(asked, closed=True)
    if lesson and lesson not in edition.lessons:  # one of the course's, beside a teacher's own
        edition = _edition(asked, closed=True, only=[*edition.lessons, lesson])
    present(edition, lesson, asked.jupyter, asked.source or Path.cwd())


def _export(asked: Namespace) -> None:
    """write the course to FOLDER as printable HTML pages"""
    from lesson_tools.export import markdown_pages, pages

    edition = _edition(asked, closed=True, with_code=False)
    linked = markdown_pages(edition) | edition.linked
    files = itertools.chain(pages(edition), linked.items())
    _write(asked.folder, with_progress(files, len(edition.lessons) + 1 + len(linked)))
    _list_files(edition, asked)
    say(tr("Open {page} in a browser.", page=asked.folder / "index.html"))


def _site(asked: Namespace) -> None:
    """build a web site in FOLDER (default: site), where the course needs no install"""
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel", "pooch", "uv"])):
        command = 'pip install ".[site]"'
        raise CourseError(tr("This needs more tools. In the course's folder: {run}", run=command))
    from lesson_tools.site.build import build, preview

    folder = asked.folder or _folder("site")
    codes = dict.fromkeys([asked.lang, *([] if asked.source else languages())])
    editions = [_edition(asked, language=c, closed=True, with_game=not asked.source) for c in codes]
    build(folder, {each.language: each for each in editions}, asked.pyodide)
    _list_files(editions[0], asked)
    say(tr("The site is in {folder}. Put that folder on any web server.", folder=folder))
    if asked.preview:
        preview(folder)


def _new(asked: Namespace) -> None:
    """start a lesson of your own, with a figure and an exercise"""
    from lesson_tools.new import start

    start(asked.folder, asked.lang)


def _update(asked: Namespace) -> None:
    """bring the newest lessons into FOLDER, and keep the work"""
    update(asked.folder or default_folder(asked.lang), asked.lang, asked.source)


def _grade(asked: Namespace) -> None:
    """mark the notebooks in SUBMISSIONS (a folder or a zip), and report in OUT"""
    from lesson_tools.grade.marks import grade
    from lesson_tools.grade.roster import Roster

    edition, roster = _edition(asked), asked.roster and Roster(asked.roster)
    grade(asked.submissions, asked.folder, edition, roster, is_chosen=bool(asked.only))


def _edition(asked: Namespace, **options: Any) -> Edition:
    if asked.source and asked.folder and asked.folder.is_relative_to(asked.source):
        raise CourseError(tr("Name a folder outside {folder}.", folder=asked.source))
    options = {"language": asked.lang, "only": asked.only} | options
    edition = load_edition(solutions=asked.solutions, source=asked.source, **options)
    warn(*edition.warnings)
    return edition


def _hand_out(folder: Path, edition: Edition, asked: Namespace) -> dict[str, bytes]:
    games = () if asked.only or asked.source else blank_game(edition.language)
    files = edition.files() | {path.name: path.read_bytes() for path in games}
    return _write(folder, with_progress(files.items()))


def _write(folder: Path, files: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Returns the files that it did not write, as the folder has its own."""
    written, kept = write_new(folder, files)
    say(tr("New files in {folder}: {count}", folder=folder, count=len(written)))
    if kept:
        say(tr("These were already there, and are kept as they are:"), listing=kept)
    warn(*problems_with(folder, kept))
    return kept


def _mention_update(folder: Path, asked: Namespace) -> None:
    with contextlib.suppress(OSError):
        if changes := Plan(folder, asked.lang, asked.source).changes:
            source = f' --from "{asked.source}"' if asked.source else ""
            words = tr("Lessons with a newer version: {count}. To update them and keep your work:")
            say(tr(words, count=len(changes)), listing=[f'lessons update "{folder}"{source}'])


def _list_files(edition: Edition, asked: Namespace) -> None:
    """Of a teacher's folder, what went and what did not."""
    if asked.source:
        say(tr("Handed out:"), listing=[*edition.lessons, *edition.linked])
    if left := edition.left_behind:
        if len(left) > _MOST_LISTED:
            left = [*left[:_MOST_LISTED], tr("and {count} more", count=len(left) - _MOST_LISTED)]
        say(tr("Left behind in {folder}:", folder=asked.source), listing=left)
        say(tr("Only a notebook with a name such as 20_mines.ipynb is a lesson."))
        say(tr("To hand out another file, link to it in a lesson's text, as in [words](data.csv)."))
        if asked.run is _export:
            say(tr("Printed pages never get a .py file, which may hold a solution."))


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # Windows shells leave ~ to the program


_COMMANDS = {  # what each takes, besides --lang and --version. Its docstring is its help
    _open: "[FOLDER] --solutions",
    _copy: "FOLDER [NN...] --solutions --from",
    _present: "[NN] --from",
    _export: "FOLDER [NN...] --solutions --from",
    _site: "[FOLDER] [NN...] --solutions --from --pyodide --preview",
    _new: "NOTEBOOK",
    _update: "[FOLDER] --from",
    _grade: "SUBMISSIONS OUT [NN...] --from --class",
}
_FOLDER = {"dest": "folder", "metavar": "FOLDER", "type": _folder}
_LESSONS = {"dest": "only", "metavar": "NN", "nargs": "*", "default": []}
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "FOLDER": _FOLDER,
    "[FOLDER]": _FOLDER | {"nargs": "?"},
    "NOTEBOOK": _FOLDER | {"metavar": "NOTEBOOK", "help": "as mine/20_pinball"},
    "SUBMISSIONS": _FOLDER | {"dest": "submissions", "metavar": "SUBMISSIONS"},
    "OUT": _FOLDER | {"metavar": "OUT"},
    "[NN]": {"dest": "lesson", "metavar": "NN", "nargs": "?", "help": "a lesson, such as 04"},
    "[NN...]": _LESSONS | {"help": "only these lessons, such as 01 02"},
    "--solutions": {"action": "store_true", "help": "with the exercises worked"},
    "--from": _FOLDER | {"dest": "source", "help": "your own notebooks, in place of the course's"},
    "--class": _FOLDER | {"dest": "roster", "metavar": "LIST", "help": "a CSV file of the class"},
    "--pyodide": {"metavar": "FOLDER_OR_URL", "help": "a Pyodide to use, not the official one"},
    "--preview": {"action": "store_true", "help": "then open it in a browser"},
}


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="lessons",
        description="Collide & Follow. With no command, opens the course in JupyterLab. "
        "The FOLDER of open and update is under ~/collide-lessons, unless you name one.",
        epilog="open and present pass other options on to Jupyter: --port 9000, --no-browser, ...",
    )
    _add_arguments(parser, "--solutions")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for run, takes in _COMMANDS.items():
        command = commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        _add_arguments(command, takes)
    return parser


def _add_arguments(parser: ArgumentParser, takes: str) -> None:
    parser.allow_abbrev = False
    parser.add_argument("--version", action="version", version=_VERSION)
    parser.add_argument("--lang", choices=languages(), default=SUPPRESS, help="default: en")
    for name in takes.split():
        if name.startswith("-"):  # with no default of its own, it may come before the command too
            parser.add_argument(name, default=SUPPRESS, **_ARGUMENTS[name])
        else:
            parser.add_argument(**_ARGUMENTS[name])


def _parse(words: Sequence[str]) -> Namespace:
    ours, jupyter = _split_options(words)
    asked = Namespace(
        run=_open, lang="en", solutions=False, preview=False, only=[], jupyter=jupyter
    )
    asked.folder = asked.source = asked.roster = asked.pyodide = None
    _, unknown = (parser := _parser()).parse_known_args(ours, asked)
    if "[NN...]" in _COMMANDS[asked.run]:  # argparse ends a list of lessons at the first option
        asked.only = [*asked.only, *(word for word in unknown if word[:1] != "-")]
        unknown = [word for word in unknown if word[:1] == "-"]
    if asked.solutions and "--solutions" not in _COMMANDS[asked.run]:
        unknown.append("--solutions")
    if unknown := unknown + ([] if asked.run in (_open, _present) else jupyter):
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return asked


def _split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our words, and Jupyter's. argparse would take the 9000 of `--port 9000` for a folder.

    A mistyped option counts as ours, as Jupyter would only warn of it.
    """
    ours, jupyter = list[str](), list[str]()
    known = "-h", "--help", "--version", "--lang", *_ARGUMENTS
    rest = (word for word in words if word != "--")
    for word in rest:
        flag, equals, _ = word.partition("=")
        name, is_foreign = flag.lstrip("-"), flag.startswith("-") and flag not in known
        if is_foreign and ("." in name or name in _jupyters()):  # a dot follows a class's name
            jupyter += [word, *itertools.islice(rest, 0 if equals else _jupyters().get(name, 1))]
        else:
            ours.append(word)
    return ours, jupyter


@functools.cache
def _jupyters() -> dict[str, int]:
    """The options of JupyterLab and Voilà, and how many values each takes."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp
    from voila.app import Voila

    found = {"y": 0}
    for app in ServerApp(), LabApp(), Voila():
        found |= dict.fromkeys(app.aliases, 1) | dict.fromkeys(app.flags, 0)
    return found | {str(name).replace("_", "-"): takes for name, takes in found.items()}


if __name__ == "__main__":
    sys.exit(main())
