"""The `lessons` command."""

import argparse
import contextlib
import functools
import itertools
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

from lesson_lib.language import languages, set_language, tr
from lesson_tools import CourseError
from lesson_tools.copy import clash, is_a_selection, problems_with, write_new
from lesson_tools.edition import (
    BLANK_GAME,
    Edition,
    default_folder,
    edition_folder,
    find_lesson,
    load_edition,
)
from lesson_tools.open import start_lab
from lesson_tools.output import say, with_progress
from lesson_tools.update import Plan, update

_MOST_LISTED = 30
_OUR_OPTIONS = "-h --help --class --from --lang --preview --pyodide --solutions --version".split()  # noqa: SIM905


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parse(sys.argv[1:] if argv is None else argv)
    set_language(arguments.lang)
    try:
        arguments.run(arguments)
    except CourseError as error:
        say(error.args[0], sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _open(arguments: argparse.Namespace) -> None:
    folder = arguments.folder or default_folder(arguments.lang, solutions=arguments.solutions)
    edition = _edition(arguments)
    first = list(edition.lessons)
    if other := clash(folder, edition, solutions=arguments.solutions):
        say(other, sys.stderr)
        say(
            tr("It opens as it is. For the edition that you asked for, name another folder."),
            sys.stderr,
        )
    elif arguments.folder and is_a_selection(folder, edition):
        say(tr("This folder has its own choice of lessons, so nothing is added to it."))
        first = []
    else:
        _report(folder, *write_new(folder, _for_students(edition, arguments).items()))
    _mention_update(folder, arguments)
    if not os.access(folder, os.W_OK):
        say(tr("This folder is read-only. The lessons will run, but your work cannot be saved."))
    first += sorted(path.name for path in folder.glob("[!.]*.ipynb"))
    start_lab(folder, next((n for n in first if (folder / n).exists()), ""), arguments.jupyter)


def _copy(arguments: argparse.Namespace) -> None:
    folder, edition = arguments.folder, _edition(arguments)
    if other := clash(folder, edition, solutions=arguments.solutions):
        say(other, sys.stderr)
        raise CourseError(
            tr("Nothing was copied, as that would mix two editions. Name another folder.")
        )
    files = _for_students(edition, arguments).items()
    with contextlib.closing(with_progress(files, len(files))) as counted:
        written, kept = write_new(folder, counted)
    _report(folder, written, kept)
    _list_files(edition, arguments)
    if kept:
        _mention_update(folder, arguments)


def _for_students(edition: Edition, arguments: argparse.Namespace) -> dict[str, bytes]:
    is_whole_course = not (arguments.only or arguments.source)
    games = edition_folder(edition.language).glob(BLANK_GAME) if is_whole_course else ()
    return edition.files() | {path.name: path.read_bytes() for path in games}


def _mention_update(folder: Path, arguments: argparse.Namespace) -> None:
    with contextlib.suppress(OSError):
        if changes := Plan(folder, arguments.lang, arguments.source).changes:
            source = f' --from "{arguments.source}"' if arguments.source else ""
            say(
                tr(
                    "Lessons with a newer version: {count}. To update them and keep your work:",
                    count=len(changes),
                )
            )
            say(f'  lessons update "{folder}"{source}')


def _update(arguments: argparse.Namespace) -> None:
    update(arguments.folder or default_folder(arguments.lang), arguments.lang, arguments.source)


def _new(arguments: argparse.Namespace) -> None:
    from lesson_tools.new import start

    start(arguments.folder, arguments.lang)


def _grade(arguments: argparse.Namespace) -> None:
    from lesson_tools.grade.marks import grade
    from lesson_tools.grade.roster import Roster

    edition, course = _edition(arguments), load_edition(arguments.lang)
    places = arguments.submissions, arguments.folder
    roster = arguments.roster and Roster(arguments.roster)
    grade(*places, edition, course, roster, is_chosen=bool(arguments.only))


def _present(arguments: argparse.Namespace) -> None:
    lesson = (
        arguments.lesson and find_lesson(arguments.lesson, arguments.lang, arguments.source).name
    )
    from lesson_tools.present import present

    edition = _edition(arguments, closed=True)
    if lesson and lesson not in edition.lessons:  # one of the course's, beside a teacher's own
        arguments.only = [*edition.lessons, lesson]
        edition = _edition(arguments, closed=True)
    present(edition, edition.language, lesson, arguments.jupyter, arguments.source or Path.cwd())


def _export(arguments: argparse.Namespace) -> None:
    from lesson_tools.export import markdown_pages, pages

    edition = _edition(arguments, closed=True, with_code=False)
    linked = markdown_pages(edition) | edition.linked
    files = itertools.chain(pages(edition, edition.language), linked.items())
    total = len(edition.lessons) + 1 + len(linked)
    with contextlib.closing(with_progress(files, total)) as counted:
        written, kept = write_new(arguments.folder, counted)
    _report(arguments.folder, written, kept, problems_to=sys.stdout)  # stderr has the progress bar
    _list_files(edition, arguments)
    say(tr("Open {page} in a browser.", page=arguments.folder / "index.html"))


def _site(arguments: argparse.Namespace) -> None:
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel", "pooch", "uv"])):
        command = 'pip install ".[site]"'
        raise CourseError(tr("This needs more tools. In the course's folder: {run}", run=command))
    from lesson_tools.site.build import build, preview

    folder = arguments.folder or _folder("site")
    first = _edition(arguments, closed=True, with_game=not arguments.source)
    editions = {first.language: first}
    for code in set() if arguments.source else set(languages()) - {first.language}:
        editions[code] = _edition(
            argparse.Namespace(**vars(arguments) | {"lang": code}), closed=True, with_game=True
        )
    build(folder, editions, arguments.pyodide)
    _list_files(first, arguments)
    say(tr("The site is in {folder}. Put that folder on any web server.", folder=folder))
    if arguments.preview:
        preview(folder)


def _edition(arguments: argparse.Namespace, **options: bool) -> Edition:
    if arguments.source and arguments.folder and arguments.folder.is_relative_to(arguments.source):
        raise CourseError(tr("Name a folder outside {folder}.", folder=arguments.source))
    choice = {"only": arguments.only, "source": arguments.source, **options}
    edition = load_edition(arguments.lang, solutions=arguments.solutions, **choice)
    for line in edition.warnings:
        say(line, sys.stderr)
    return edition


def _list_files(edition: Edition, arguments: argparse.Namespace) -> None:
    """Of a teacher's folder, what went and what did not."""
    if not arguments.source:
        return
    say(tr("Handed out:"))
    say("\n".join(f"  {name}" for name in [*edition.lessons, *edition.linked]))
    if left := edition.left_behind:
        say(tr("Left behind in {folder}:", folder=arguments.source))
        say("\n".join(f"  {name}" for name in left[:_MOST_LISTED]))
        if len(left) > _MOST_LISTED:
            say("  " + tr("and {count} more", count=len(left) - _MOST_LISTED))
        say(tr("Only a notebook with a name such as 20_mines.ipynb is a lesson."))
        say(tr("To hand out another file, link to it in a lesson's text, as in [words](data.csv)."))
        if arguments.run is _export:
            say(tr("Printed pages never get a .py file, which may hold a solution."))


def _report(
    folder: Path, written: list[str], kept: dict[str, bytes], problems_to: TextIO | None = None
) -> None:
    say(tr("New files in {folder}: {count}", folder=folder, count=len(written)))
    if kept:
        say(tr("These were already there, and are kept as they are:"))
        say("\n".join(f"  {name}" for name in kept))
    for line in problems_with(folder, kept):
        say(line, problems_to or sys.stderr)


_TAKE_LESSONS = _copy, _export, _site, _grade


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    ours, jupyter = _split_options(words)
    defaults = argparse.Namespace(
        run=_open, folder=None, lang="en", solutions=False, jupyter=jupyter, only=[], source=None
    )
    arguments, more = parser.parse_known_args(ours, defaults)
    if arguments.run in _TAKE_LESSONS:  # argparse ends a list of lessons at the first option
        arguments.only = [*arguments.only, *(word for word in more if word[:1] != "-")]
        more = [word for word in more if word[:1] == "-"]
    passes_on = arguments.run in (_open, _present)
    if unknown := more + [word for word in jupyter if not passes_on or _is_mistyped(word)]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if arguments.solutions and arguments.run is _present:
        parser.error("present shows no exercises, so it has no --solutions")
    if arguments.solutions and arguments.run in (_update, _new, _grade):
        parser.error("unrecognized arguments: --solutions")
    return arguments


def _split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our words, and Jupyter's. argparse would take the 9000 of `--port 9000` for a folder."""
    ours: list[str] = []
    jupyter: list[str] = []
    for before, word in itertools.pairwise(["", *(each for each in words if each != "--")]):
        if word.startswith("-"):
            is_ours = word.partition("=")[0] in _OUR_OPTIONS
        else:
            is_ours = jupyter[-1:] != [before] or not _takes_a_value(before)
        (ours if is_ours else jupyter).append(word)
    return ours, jupyter


def _takes_a_value(option: str) -> bool:
    name = option.lstrip("-")
    return option.startswith("-") and "=" not in option and _jupyters().get(name, "." in name)


def _is_mistyped(word: str) -> bool:
    """Jupyter would only warn of it. A name with a dot is a setting of one of its classes."""
    name = word.lstrip("-").partition("=")[0]
    return word.startswith("-") and "." not in name and name not in _jupyters()


@functools.cache
def _jupyters() -> dict[str, bool]:
    """The options of JupyterLab and Voilà, and whether each takes a value."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp
    from voila.app import Voila

    found = {"y": False}
    for app in ServerApp(), LabApp(), Voila():
        found |= dict.fromkeys(app.aliases, True) | dict.fromkeys(app.flags, False)
    return found | {str(name).replace("_", "-"): takes for name, takes in found.items()}


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # Windows shells leave ~ to the program


def _parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these may come before the command or after it.
    language = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    release = f"Collide & Follow {version('collide-and-follow')}"
    language.add_argument("--version", action="version", version=release)
    language.add_argument("--lang", choices=languages(), help="the edition (default: en)")
    edition = argparse.ArgumentParser(
        add_help=False, argument_default=argparse.SUPPRESS, parents=[language]
    )
    edition.add_argument("--solutions", action="store_true", help="with the exercises worked")

    parser = argparse.ArgumentParser(
        prog="lessons",
        description="Collide & Follow. With no command, opens the course in JupyterLab.",
        epilog="open and present pass other options on to Jupyter: --port 9000, --no-browser, ...",
        parents=[edition],
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, run, options, summary in [
        ("open", _open, edition, "copy the notebooks to FOLDER and start JupyterLab there"),
        ("copy", _copy, edition, "copy the notebooks to FOLDER, overwriting nothing"),
        ("present", _present, language, "show a lesson for the projector, without its code"),
        ("export", _export, edition, "write the course to FOLDER as printable HTML pages"),
        ("site", _site, edition, "build a web site in FOLDER, where the course needs no install"),
        ("new", _new, language, "start a lesson of your own, with a figure and an exercise"),
        ("update", _update, language, "bring the newest lessons into FOLDER, and keep the work"),
        ("grade", _grade, language, "mark the notebooks in SUBMISSIONS, and report in OUT"),
    ]:
        command = commands.add_parser(name, parents=[options], help=summary, description=summary)
        command.set_defaults(run=run)
        if run is _present:
            which = "a lesson's number, such as 04; default: a list of the lessons"
            command.add_argument("lesson", metavar="NN", nargs="?", default=None, help=which)
        elif run in (_open, _update):
            where = "default: this edition's folder under ~/collide-lessons"
            command.add_argument("folder", metavar="FOLDER", type=_folder, nargs="?", help=where)
        elif run is _site:
            where, source = "default: site", "a Pyodide distribution; default: Pyodide's own"
            command.add_argument("folder", metavar="FOLDER", type=_folder, nargs="?", help=where)
            command.add_argument("--pyodide", metavar="FOLDER_OR_URL", help=source)
            command.add_argument("--preview", action="store_true", help="then open it in a browser")
        elif run is _new:
            command.add_argument(
                "folder", metavar="NOTEBOOK", type=_folder, help="as mine/20_pinball"
            )
        elif run is _grade:
            what = "a folder or a zip, with a folder, a zip or some notebooks for each student"
            command.add_argument("submissions", metavar="SUBMISSIONS", type=_folder, help=what)
            command.add_argument("folder", metavar="OUT", type=_folder)
            what = "a CSV file with a row for each student, such as your gradebook exports"
            command.add_argument("--class", dest="roster", metavar="LIST", type=_folder, help=what)
        else:
            command.add_argument("folder", metavar="FOLDER", type=_folder)
        if run in _TAKE_LESSONS:
            which = "only these lessons, such as 01 02"
            command.add_argument("only", metavar="NN", nargs="*", default=[], help=which)
        if run not in (_open, _new):
            whose = "a folder of your own notebooks, in place of the course's"
            command.add_argument(
                "--from", dest="source", metavar="FOLDER", type=_folder, help=whose
            )
    return parser


if __name__ == "__main__":
    sys.exit(main())
