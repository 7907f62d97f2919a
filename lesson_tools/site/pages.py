"""The site's own pages: a front page for each language, the licences, and a lesson's frame."""

import base64
import io
import json
import re
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from PIL import Image

from lesson_lib.exercises.notebook import checks_in, code_cells, tags
from lesson_lib.exercises.released import digest
from lesson_lib.language import languages, tr
from lesson_tools import markup
from lesson_tools.copy import write_new
from lesson_tools.edition import BLANK_GAME, LIBRARY, ROOT, Edition, title
from lesson_tools.export import markdown_pages
from lesson_tools.merge import BACKUPS
from lesson_tools.output import render
from lesson_tools.share import pages as share_pages
from lesson_tools.site.distribution import LOCK
from lesson_tools.site.python import Python
from lesson_tools.site.words import WORDS, translator

BLANK = "page.ipynb"  # the notebook that Jupyter opens, and that the page puts each lesson into
_HERE = Path(__file__).parent
_ROUTES = [  # each one's name, lessons and picture
    (tr("Make your own animal"), "00 02 07 08 18 19", "animals.gif"),
    (tr("Make a platform game"), "00 01 05 15 16", "{code}-16_jumping.png"),
    (tr("From collisions to chains"), "00 01 02 03 04 05 06 07 08", "{code}-07_chain.png"),
]
_FOR_WORK = [  # what page/worker.js runs. With no __init__.py, none of it needs numpy
    "lesson_lib/exercises/released.json",
    *(f"lesson_lib/exercises/{name}.py" for name in ("names", "needs", "notebook", "released")),
    *(f"lesson_tools/{name}.py" for name in ("browser/work", "merge", "stamps")),
]


def write(site: Path, editions: Mapping[str, Edition], python: Python) -> None:
    course = site / "app/course"
    shutil.copytree(_HERE / "page", course)
    with zipfile.ZipFile(course / "work.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in _FOR_WORK:
            archive.writestr(zipfile.ZipInfo(name), (LIBRARY.parent / name).read_bytes())
    for name in "dragon.gif", "animals.gif":
        shutil.copyfile(ROOT / "docs" / name, course / name)
    translators = {code: translator(code) for code in languages()}  # work may be in any of them
    words = {
        code: {n: each(text) for n, text in WORDS.items()} for code, each in translators.items()
    }
    fronts, lessons = list(editions), {}
    for code, edition in editions.items():
        cards = [_card(site, code, *lesson) for lesson in edition.lessons.items()]
        fields = {"code": code, "tr": translators[code], "words": words, "fronts": fronts}
        front = render("front.html", cards=cards, routes=_ROUTES, **fields)
        (site / f"{code}.html").write_bytes(front)
        write_new(site / "app/files" / code, markdown_pages(edition).items())
        for name, each in edition.lessons.items():
            lessons[f"{code}/{name}"] = {"title": _title(name, each), "exercises": _exercises(each)}
    shutil.copyfile(site / f"{fronts[0]}.html", site / "index.html")
    licences = [*site.glob("app/licences/**/*.txt"), *site.glob("app/**/third-party-licenses.json")]
    files = sorted(path.relative_to(site).as_posix() for path in licences if path.is_file())
    (site / "licences.html").write_bytes(render("licences.html", code="en", files=files))
    share_pages.write(site / "app", {code: words[code] for code in editions}, python.for_games)
    version = _version(site)
    about = {"version": version, "first": fronts[0], "fronts": fronts, "lessons": lessons}
    constants = {"blank": BLANK, "game": BLANK_GAME, "backups": BACKUPS, "words": words}
    (course / "course.json").write_text(json.dumps(about | constants), encoding="utf-8")
    frame = site / "app/notebooks/index.html"
    ours = render("lesson_head.html", version=version, words=words[fronts[0]])
    frame.write_bytes(frame.read_bytes().replace(b"</head>", ours + b"</head>"))


def _version(site: Path) -> str:
    """Put a digest of the page and its Python into the scripts' addresses, so that no browser
    keeps an old one."""
    files = [site / "app/course" / path.name for path in sorted((_HERE / "page").iterdir())]
    others = site / "app/notebooks/index.html", site / "app/python" / LOCK
    version = digest(b"".join(path.read_bytes() for path in [*files, *others]))
    for path in [*files, *site.glob("app/share/*")]:
        own_file = rb'"(\./\w+\.js|play\.js|play\.css)"'
        path.write_bytes(re.sub(own_file, f'"\\1?v={version}"'.encode(), path.read_bytes()))
    return version


def _title(name: str, lesson: NotebookNode) -> str:
    return (title(lesson) or Path(name).stem).replace("\\", "")


def _exercises(lesson: NotebookNode) -> list[dict[str, object]]:
    """Each exercise's name, as its verdict gives it, and its cell as it is handed out."""
    found: list[dict[str, object]] = []
    task, is_further = "", False
    for cell in lesson.cells:
        is_further |= cell.id == "going-further"
        if cell.cell_type == "markdown":
            for heading in re.finditer(r"(?m)^##+ .+", markup.mask(cell.source)):
                task = cell.source[heading.start() : heading.end()]
        for check in checks_in(cell.source) if cell.cell_type == "code" else ():
            name = check.key if check.is_quoted else ""  # a teacher's own is known by its cell
            about = {"label": _label(task, cell.source, check.answer), "isFurther": is_further}
            found.append({"name": name, "cell": cell.id, "stub": cell.source, **about})
            task = ""  # a second exercise under one heading needs other words
    return found


def _label(heading: str, stub: str, function: str) -> str:
    """What follows the colon in "A variation: ice", or else the docstring's first sentence."""
    if headed := re.search(r"[:：] *(.)(.*)", re.sub(r"[\\`]", "", heading)):
        return headed[1].upper() + headed[2]
    sentence = r'(.+?)(\. |\.?"""|\.?\n|。|(?<=[?？]))'
    told = re.search(rf'def {re.escape(function)}\(.*\n +"""{sentence}', stub)
    return told[1].replace("`", "") if told else function.replace("_", " ")


def _card(site: Path, code: str, name: str, lesson: NotebookNode) -> dict[str, str]:
    """A lesson's title, and a small copy of its main figure."""
    cells = sorted(code_cells(lesson), key=lambda cell: "main-figure" not in tags(cell))
    outputs = (output.get("data", {}) for cell in cells for output in cell.outputs)
    stills = (
        io.BytesIO(base64.b64decode(out["image/png"])) for out in outputs if "image/png" in out
    )
    picture = Image.open(next(stills, ROOT / "docs/dragon.gif")).convert("RGB")
    picture.thumbnail((600, 360), Image.Resampling.LANCZOS)
    path = f"app/course/{code}-{Path(name).stem}.png"
    picture.quantize(128, dither=Image.Dither.NONE).save(site / path, optimize=True)
    number, _, heading = _title(name, lesson).rpartition(" · ")
    card = {"number": number, "title": heading, "path": f"{code}/{name}", "picture": quote(path)}
    return card | {"address": f"app/notebooks/index.html?path={code}/{quote(name)}"}
