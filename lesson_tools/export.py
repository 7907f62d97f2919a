"""`lessons export`: the course as linked HTML pages that need no network, script or kernel."""

import contextlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

from lesson_lib.exercises.notebook import tags
from lesson_lib.language import tr
from lesson_lib.maps.files import text_of
from lesson_tools import markup
from lesson_tools.edition import Edition, title
from lesson_tools.output import render
from lesson_tools.worked import worked_source


def pages(edition: Edition) -> Iterator[tuple[str, bytes]]:
    """The name and content of each lesson's page, then of the index."""
    links = [(_page_name(name), title(lesson) or name) for name, lesson in edition.lessons.items()]
    page = partial(render, "handout.html", code=edition.language, links=links)
    for place, (name, lesson) in enumerate(edition.lessons.items()):
        content = _with_endnotes("\n".join(_cells(lesson.cells)))
        yield _page_name(name), page(title=title(lesson), content=content, place=place)
    yield "index.html", page(title="Collide & Follow")


def markdown_pages(edition: Edition) -> dict[str, bytes]:
    """A page beside each Markdown file, which a browser would show raw. It adds .html."""
    page = partial(render, "handout.html", code=edition.language)
    names = (name for name in edition.linked if name.endswith(".md"))
    return {_page_name(n): page(title=n, content=_markdown_page(n, edition)) for n in names}


def _markdown_page(name: str, edition: Edition) -> str:
    """Its headings get the names that GitHub gives them. A link to a missing file becomes text."""
    page = BeautifulSoup(prose(text_of(edition.linked[name])), "html.parser")
    for heading in page.select("h1, h2, h3, h4"):
        anchor = re.sub(r"[^\w -]", "", heading.text.lower()).replace(" ", "-")
        heading.insert(0, page.new_tag("a", id=anchor))
    present = {_page_name(each) for each in [*edition.lessons, *edition.linked]}
    for link in page.select("a[href]"):
        path = unquote(markup.local_path(str(link["href"])))
        if path and posixpath.normpath(posixpath.join(name, "..", path)) not in present:
            link.unwrap()
    return str(page)


def _page_name(name: str) -> str:
    return re.sub(r"(\.md)$|\.ipynb$", r"\1.html", name)


def _page_address(address: str) -> str:
    path = markup.local_path(address)
    return address.replace(path, _page_name(path), 1)


def _cells(cells: list[NotebookNode]) -> Iterator[str]:
    """On paper, an exercise stays on one page with the text above it, which sets its task."""
    held = ""
    for cell, after in zip(cells, [*cells[1:], None], strict=False):
        held += _cell(cell)
        goes_on = after and "task" in tags(cell) & tags(after) and not after.source.startswith("#")
        if cell.cell_type == "code" or not (goes_on or (after and "exercise" in tags(after))):
            yield f'<div class="whole">{held}</div>' if "exercise" in tags(cell) else held
            held = ""


def _cell(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return prose(cell.source, cell.get("attachments") or {})
    if cell.cell_type != "code":
        return ""
    code = markdown2html_mistune(f"````python\n{cell.source}\n````")
    shown = "".join(_output(output) for output in cell.outputs)
    if "exercise" in tags(cell):
        # A bug hunt starts from the checker's picture. A stub's output says only "not attempted".
        shown = shown if "<img" in shown else ""
        code = f'<div class="exercise">{_with_room(code, cell)}</div>'
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        code = f"<details><summary>{tr('Code')}</summary>{code}</details>"
    only_calls_up_its_output = tags(cell) & {"source", "hints", "main-figure"}
    return ("" if only_calls_up_its_output else code) + f'<div class="output">{shown}</div>'


def _with_room(code: str, cell: NotebookNode) -> str:
    """On paper, ruled lines before the call of `check`: enough for the answer, on one page."""
    if not cell.outputs:  # it is worked already
        return code
    more = 2
    with contextlib.suppress(ValueError):  # a teacher may have misspelt an exercise
        more = worked_source(cell.source).count("\n") - cell.source.count("\n")
    lines = min(4 + round(1.25 * more), 22) if re.search(r"(?m)^ +\.\.\.$", cell.source) else 5
    room = f'<span class="room">{"<span></span>" * lines}</span>'
    return re.sub(r'\n+(?=<span class="n">check<)', lambda gap: room + gap[0], code, count=1)


def prose(text: str, attachments: Mapping[str, Mapping[str, str]] = {}) -> str:
    """Markdown as HTML, with its formulas as MathML, which browsers draw by themselves."""
    formulas: list[str] = []

    def set_aside(latex: str, on_its_own_line: bool) -> str:
        formulas.append(_mathml(latex, on_its_own_line))
        return f"@@{len(formulas) - 1}@@"

    def pasted(found: re.Match[str]) -> str:
        for kind, data in attachments.get(unquote(found[1]), {}).items():
            return f'"{escape(f"data:{kind};base64,{data}")}"'
        return '""'

    # nbconvert would look for a pasted picture itself, and raise if it is gone.
    linked = markup.map_links(
        text, lambda to: _page_address(re.sub("^attachment:", "@pasted/", to))
    )
    html = markdown2html_mistune(markup.map_formulas(linked, set_aside))
    html = re.sub(r'<a class="anchor-link".*?</a>', "", html)
    html = re.sub(r'"@pasted/([^"]*)"', pasted, html)
    for number, formula in enumerate(formulas):
        html = html.replace(f"@@{number}@@", formula)
    return html


def _mathml(latex: str, on_its_own_line: bool) -> str:
    latex = latex.replace("{aligned}", "{align*}")  # the converter knows only the second name
    try:
        mathml = convert(latex, display="block" if on_its_own_line else "inline")
    except Exception:  # it has an error of its own for each slip, and a slip is no reason to stop
        return f"<code>{escape(latex)}</code>"
    # Browsers leave no room round a function's name: "x cos θ" would run together.
    return re.sub(r"<mi>([a-z]{2,})</mi>", r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', mathml)


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    for kind in ("image/png", "image/gif", "image/jpeg"):
        if kind in data:
            details = output.metadata | output.metadata.get(kind, {})
            width = f' width="{escape(str(details["width"]))}"' if "width" in details else ""
            alt = escape(details.get("alt") or data.get("text/plain", ""))
            return f'<img alt="{alt}"{width} src="data:{kind};base64,{data[kind].strip()}">'
    if "image/svg+xml" in data:
        return f'<img alt="" src="data:image/svg+xml,{quote(data["image/svg+xml"])}">'
    if output.get("output_type") == "error":
        return f"<pre>{escape(f'{output.ename}: {output.evalue}')}</pre>"
    if "text/html" in data:
        return markup.map_links(data["text/html"], _page_address)
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _with_endnotes(html: str) -> str:
    """Paper can't unfold. In print, what is folded moves to last pages, which may be left off."""
    page = BeautifulSoup(html, "html.parser")
    folds = [fold for fold in page.select("details") if not fold.find_parent("details")]
    notes = []
    for number, fold in enumerate(folds, 1):
        unfolded = re.sub(r"<(/?)details\b", r"<\1section", str(fold))
        unfolded = re.sub(r"<(/?)summary\b", r"<\1h4", unfolded)
        notes.append(f"<li>{unfolded}</li>")
        for summary in fold.select(":scope > summary"):
            summary["data-note"] = tr("(note {number}, at the end)", number=number)
    if not notes:
        return str(page)
    heading = tr("Answers, hints and source code")
    return f'{page}<aside class="endnotes"><h2>{heading}</h2><ol>{"".join(notes)}</ol></aside>'
