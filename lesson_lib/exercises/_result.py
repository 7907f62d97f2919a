"""The checker's verdict, and how it looks in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from lesson_lib._notebook import VERDICT
from lesson_lib.exercises._exercise import Mistake
from lesson_lib.exercises._pictures import Evidence
from lesson_lib.language import tr

State = Literal["right", "borrowed", "wrong", "waiting"]
# The tint is translucent and the text keeps the page's colour, so both themes work.
LOOKS = {
    "right": ("✓", "#00897b"),
    "borrowed": ("✓", "#c77700"),
    "wrong": ("✗", "#cc3311"),
    "waiting": ("✎", "#7d8795"),
}
_CELL = "text-align:left;vertical-align:top;padding:1px 1em 1px 0"


@dataclass(frozen=True, repr=False)
class Result:
    """What `check` found. `.passed` is the verdict and `.message` says why, in plain text.

    `.state` is "right", "wrong", "waiting" for an exercise that has not been attempted, or
    "borrowed" for a right answer in which a ready-made function does the work.
    """

    state: State
    _headline: str
    _reason: str
    _facts: Sequence[tuple[str, str]] = ()
    _mistake: Mistake | None = None
    _evidence: Evidence | None = None
    _remarks: Sequence[str] = ()
    _kind: str = ""  # of failure, in English, for one that is no known mistake
    _working: Sequence[tuple[str, str]] = ()
    _exercise: str = ""

    @property
    def passed(self) -> bool:
        return self.state in ("right", "borrowed")

    @property
    def mistake(self) -> str | None:
        """The name of the known mistake that was recognised, in English in every edition."""
        return self._mistake.name if self._mistake else None

    @property
    def message(self) -> str:
        lines = [f"{self._headline} {self._reason}"]
        lines += [f"  {label}: {value}" for label, value in self._facts]
        lines += [f"  {label}: {value}".replace("\n", "\n    ") for label, value in self._working]
        if self._mistake:
            lines += [_diagnosis(self._mistake), tr(self._mistake.explanation)]
        return "\n".join([*lines, *self._remarks])

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _ipython_display_(self) -> None:
        from IPython.display import display

        saved = {VERDICT: {"exercise": self._exercise, "state": self.state}}
        display({"text/plain": self.message, "text/html": self._html()}, metadata=saved, raw=True)
        if self._evidence:
            self._evidence.show()

    def _html(self) -> str:
        sign, color = LOOKS[self.state]
        rows = "".join(
            f'<div style="{_CELL};opacity:.8">{escape(label)}</div>'
            f'<div style="{_CELL};font-family:monospace;white-space:pre-wrap;'
            f'overflow-wrap:anywhere">{escape(value)}</div>'
            for label, value in [*self._facts, *self._working]
        )
        grid = "display:grid;grid-template-columns:max-content 1fr;margin:.5em 0 0 1.2em"
        # The classes stop MathJax from reading a student's $ signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" role="status" style="font-size:1.1em;'
            f"line-height:1.45;max-width:52em;padding:.6em 1em;border-left:6px solid {color};"
            f'background:{color}18"><b>{sign} {escape(self._headline)}</b> {escape(self._reason)}'
            + (f'<div style="{grid}">{rows}</div>' if rows else "")
            + (_mistake_html(self._mistake) if self._mistake else "")
            + "".join(f'<div style="margin-top:.5em">{escape(r)}</div>' for r in self._remarks)
            + "</div>"
        )


def not_yet(kind: str, reason: str, facts: Sequence[tuple[str, str]] = ()) -> Result:
    return Result("wrong", tr("Not yet."), reason, facts, _kind=kind)


def case_of(result: Result) -> object:
    """All that the picture of a known mistake depends on."""
    return result._exercise, result._facts


def why(result: Result) -> str:
    return " ".join([result._reason, *(value for _, value in result._facts)])


def explanation(result: Result) -> str:
    return tr(result._mistake.explanation) if result._mistake else ""


def kind_of(result: Result) -> str:
    return result.mistake or result._kind


def still_of(result: Result) -> bytes | None:
    """The counter-example as one PNG, for a page with no kernel."""
    return result._evidence.still() if result._evidence else None


def _diagnosis(mistake: Mistake) -> str:
    return tr("It behaves like a known mistake: {name}.", name=tr(mistake.name))


def _mistake_html(mistake: Mistake) -> str:
    words = f"<b>{escape(_diagnosis(mistake))}</b><br>{escape(tr(mistake.explanation))}"
    if mistake.planted:
        summary = escape(tr("Hunt for the bug first. Unfold this to be told what it is."))
        words = f'<details><summary style="cursor:pointer">{summary}</summary>{words}</details>'
    return f'<div style="margin-top:.5em">{words}</div>'
