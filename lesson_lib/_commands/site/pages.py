"""The site's own pages: a front page for each language, the licences, and a lesson's frame."""

import base64
import io
import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from PIL import Image

from lesson_lib._commands.copy import write_new
from lesson_lib._commands.edition import PACKAGE, ROOT, Edition, title
from lesson_lib._commands.export import markdown_pages
from lesson_lib._commands.output import render
from lesson_lib._notebook import code_cells, tags
from lesson_lib.language import set_language, tr

_HERE = Path(__file__).parent


def names(editions: Iterable[str]) -> list[str]:
    return ["index.html", "licences.html", *(f"{code}.html" for code in editions)]


def write(site: Path, editions: Mapping[str, Edition], licences: Mapping[str, bytes]) -> None:
    course = site / "app/course"
    shutil.copytree(_HERE / "page", course)
    for script in _HERE / "work.py", PACKAGE / "_notebook.py", PACKAGE / "released.json":
        shutil.copyfile(script, course / script.name)
    shutil.copyfile(ROOT / "docs/dragon.gif", course / "dragon.gif")
    words = {}
    for code in reversed(list(editions)):  # so it ends on the language of the command
        set_language(code)
        words[code] = _words()
    for code, edition in editions.items():
        cards = [_card(site, code, *lesson) for lesson in edition.lessons.items()]
        _render("front.html", site / f"{code}.html", code=code, cards=cards, words=words)
        write_new(site / "app/files" / code, markdown_pages(edition).items())
    shutil.copyfile(site / f"{next(iter(editions))}.html", site / "index.html")
    _write_licences(site, licences)
    (course / "words.js").write_text(f"export default {json.dumps(words)};\n", encoding="utf-8")
    frame = site / "app/notebooks/index.html"
    ours = '<link rel="icon" href="favicon.ico">'
    ours += '<link rel="stylesheet" href="../course/lesson.css">'
    ours += '<script type="module" src="../course/lesson.js"></script>'
    frame.write_bytes(frame.read_bytes().replace(b"</head>", f"{ours}</head>".encode()))


def _render(template: str, target: Path, **fields: Any) -> None:
    target.write_text(render(template, **fields), encoding="utf-8")


def _card(site: Path, code: str, name: str, lesson: NotebookNode) -> dict[str, str]:
    """A lesson's title, and a small copy of its main figure."""
    cells = sorted(code_cells(lesson), key=lambda cell: "main-figure" not in tags(cell))
    outputs = (output.get("data", {}) for cell in cells for output in cell.outputs)
    still = next(
        (base64.b64decode(data["image/png"]) for data in outputs if "image/png" in data), b""
    )
    picture = Image.open(io.BytesIO(still) if still else ROOT / "docs/dragon.gif").convert("RGB")
    picture.thumbnail((600, 360), Image.Resampling.LANCZOS)
    path = f"app/course/{code}-{Path(name).stem}.png"
    picture.quantize(128, dither=Image.Dither.NONE).save(site / path, optimize=True)
    number, _, heading = (title(lesson) or Path(name).stem).rpartition(" · ")
    return {
        "address": f"app/notebooks/index.html?path={code}/{quote(name)}",
        "number": number,
        "title": heading.replace("\\", ""),
        "picture": quote(path),
    }


def _write_licences(site: Path, of_packages: Mapping[str, bytes]) -> None:
    for name, text in of_packages.items():
        target = site / "app/licences" / f"{name}.txt"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text)
    lists = site.glob("app/**/third-party-licenses.json")
    paths = [*sorted(site.glob("app/licences/**/*.txt")), *sorted(lists)]
    files = [path.relative_to(site).as_posix() for path in paths if path.is_file()]
    _render("licences.html", site / "licences.html", files=files)


def _words() -> dict[str, str]:
    return {
        "language": tr("English"),
        "pitch": tr(
            "How does a game know that two things have hit? How does a tail follow a head?"
        ),
        "plan": tr(
            "Drag a figure until the rule is plain, write it in a few lines of Python, and watch "
            "the checker draw any mistake. The lessons add up to this dragon."
        ),
        "start": tr("Start the course"),
        "play": tr("Play with the dragon"),
        "needs": tr("Nothing to install, and no account. You need basic Python and Pythagoras."),
        "dragon": tr("A dragon flies round a garden and eats fruit."),
        "lessons": tr("All lessons"),
        "kept": tr(
            "Your work is kept in this browser only. A private window forgets it, and a shared "
            "computer may. To take it with you, press Download my work in any lesson."
        ),
        "licences": tr("Licences"),
        "loading": tr("Python is loading. You can start reading."),
        "slow": tr("Python is still loading. If nothing changes, reload the page."),
        "running": tr("Running the lesson…"),
        "ready": tr("Ready"),
        "busy": tr("A cell is still running."),
        "stop": tr("Stop it"),
        "skipped": tr("One cell did not finish last time, so it was not run. It is marked in red."),
        "saved": tr("Saved in this browser"),
        "notSaved": tr(
            "This browser cannot keep your work. Press Download my work before you leave the page."
        ),
        "leave": tr("Your work is not saved. Leave the page anyway?"),
        "download": tr("Download my work"),
        "load": tr("Load my work"),
        "wait": tr("One moment…"),
        "nothing": tr("You have not changed anything yet, so there is nothing to download."),
        "file": tr("Your file is ready:"),
        "loaded": tr("Loaded:"),
        "same": tr("Nothing in that file is newer than your work here."),
        "beside": tr("These differ, so the older one is kept too:"),
        "damaged": tr("These are damaged, and were left out:"),
        "notZip": tr(
            "That is not a file from Download my work, or it is damaged. Nothing changed."
        ),
        "tooLarge": tr("That file holds too much to load. Nothing changed."),
        "failed": tr("That did not work:"),
        "newer": tr("This lesson has been corrected since you began it."),
        "update": tr("Update it, and keep my work"),
        "updated": tr("The lesson is up to date. Your earlier copy is kept:"),
        "clashes": tr(
            "You and the lesson both changed these cells. Yours are kept, and the lesson's now say:"
        ),
        "close": tr("Close"),
    }
