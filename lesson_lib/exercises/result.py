"""The checker's verdict, and how it looks in a notebook."""

import base64
import contextlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from lesson_lib._slips import Slip
from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.exercises.calling import Case, Function, Outcome
from lesson_lib.exercises.exercise import Exercise, Mistake, Trial
from lesson_lib.exercises.notebook import VERDICT
from lesson_lib.exercises.values import same, shorten
from lesson_lib.language import in_english, tr

State = Literal["right", "borrowed", "wrong", "waiting"]
# The tint is translucent and the text keeps the page's colour, so both themes work.
LOOKS = {
    "right": ("✓", "#00897b"),
    "borrowed": ("≈", "#c77700"),
    "wrong": ("✗", "#cc3311"),
    "waiting": ("✎", "#7d8795"),
}
_CELL = "text-align:left;vertical-align:top;padding:1px 1em 1px 0"
_SECONDS_TO_DRAW = 20.0
_WIDTH, _HEIGHT = 660, 360  # pixels on the page


class NoAnswer(Exception):
    """The student's function gave nothing that a figure could draw. The text says why."""


@dataclass(frozen=True)
class Evidence:
    """A function, and the case that it failed. For a right one, that is just the first case."""

    exercise: Exercise
    function: Function
    trial: Trial

    def show(self) -> None:
        from IPython.display import display

        words = tr("A picture of your answer and the right one.")
        metadata = {"image/png": {"width": _WIDTH, "alt": words}}
        for make in self.picture, self.live:
            try:
                with time_limit(_SECONDS_TO_DRAW):
                    made = make()
                if isinstance(made, bytes):
                    data = {"image/png": base64.b64encode(made).decode(), "text/plain": words}
                    display(data, metadata=metadata, raw=True)
                elif made is not None:
                    display(made)
            except (Exception, TooSlow) as error:  # an answer can be too strange to draw
                why = shorten(str(error)) or type(error).__name__
                print(tr("This answer could not be drawn: {why}", why=why))

    def still(self) -> bytes | None:
        """The picture, or else the live figure as it opens."""
        from lesson_lib.live.widget import small_png

        with contextlib.suppress(Exception, TooSlow), time_limit(_SECONDS_TO_DRAW):
            if picture := self.picture():
                return picture
            if figure := self.live():
                return small_png(figure.snapshot(scale=1.5))
        return None

    def picture(self) -> bytes | None:
        """The still picture, as a PNG."""
        if self.exercise.picture is None or (self._is_right and self.exercise.live):
            return None
        from matplotlib.figure import Figure

        from lesson_lib.live.fonts import make_readable

        figure = Figure(figsize=(_WIDTH / 100, _HEIGHT / 100), dpi=100, layout="constrained")
        case, expected, outcome, _ = self.trial
        self.exercise.picture(figure.add_subplot(), case, outcome.answer, expected)
        make_readable(figure)
        figure.savefig(
            png := io.BytesIO(), format="png", dpi=200, facecolor="white"
        )  # for a 2× screen
        return png.getvalue()

    def live(self) -> Any:
        make = (self._is_right and self.exercise.reward) or self.exercise.live
        if make is None:
            return None
        function = SafeFunction(self.exercise, self.function, self.trial.case, self._is_right)
        figure: Any = make(function, self.trial.case)
        is_in_doubt = self.exercise._is_the_courses and not self._is_right
        if figure and is_in_doubt and not function.has_met_the_case:
            return figure.close()  # its sliders cannot reach the failing case
        return figure

    @property
    def _is_right(self) -> bool:
        return self.trial.fault is None


class SafeFunction:
    """The student's function for a figure: it returns a tidied answer, or raises `NoAnswer`."""

    def __init__(self, exercise: Exercise, function: Function, case: Case, passed: bool) -> None:
        self.exercise, self._function, self._case = exercise, function, case
        self.passed, self.has_met_the_case = passed, False

    def __call__(self, *case: Any) -> Any:
        outcome = self.outcome(case)
        if outcome.trouble:
            raise NoAnswer(f"{outcome.trouble}\n{outcome.line}".strip())
        return outcome.answer

    def first_wrong(self, cases: list[Case]) -> Case:
        """The first of these that it gets wrong, or else the first."""
        exercise = self.exercise
        faults = (exercise._fault(c, self.outcome(c), exercise._expected(c)) for c in cases)
        return next(
            (c for c, fault in zip(cases, faults, strict=True) if fault is not None), cases[0]
        )

    def outcome(self, case: Case) -> Outcome:
        if same(case, self._case, 1e-9):  # a slider turns 3 into 3.0, which can matter
            case, self.has_met_the_case = self._case, True
        return self.exercise._call(self._function, case)


@dataclass(frozen=True, repr=False)
class Result:
    """What `check` found. `.passed` is the verdict and `.message` says why, in plain text.

    `.state` is "right", "wrong", "waiting" for an exercise that has not been attempted, or
    "borrowed" for a right answer in which a ready-made function does the work. Only "right" passes.
    """

    state: State
    _headline: str
    _reason: str
    _facts: Sequence[tuple[str, str]] = ()
    _mistake: Mistake | None = None
    _evidence: Evidence | None = None
    _remarks: Sequence[str] = ()
    _kind: str = ""  # of failure, for one that is no known mistake
    _working: Sequence[tuple[str, str]] = ()
    _slip: Slip | None = None
    _exercise: str = ""

    @property
    def passed(self) -> bool:
        return self.state == "right"

    @property
    def mistake(self) -> str | None:
        """The name of the known mistake that was recognised, in English in every edition."""
        named = self._mistake or self._slip
        return (in_english(named.name) or None) if named else None

    @property
    def message(self) -> str:
        lines = [f"{self._headline} {self._reason}"]
        lines += [f"  {label}: {value}" for label, value in self._facts]
        lines += [f"  {label}: {value}".replace("\n", "\n    ") for label, value in self._working]
        lines += [self._slip.words] if self._slip else []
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
        if self.state == "wrong":  # keep its picture in sight. A handout's bug hunt prints whole
            grid += ";max-height:14em;overflow:auto"
        slip = escape(self._slip.words) if self._slip else ""
        # The classes stop MathJax from reading a student's $ signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" role="status" style="font-size:1.1em;'
            f"line-height:1.45;max-width:52em;padding:.6em 1em;border-left:6px solid {color};"
            f'background:{color}18"><b>{sign} {escape(self._headline)}</b> {escape(self._reason)}'
            + (f'<p style="margin:.5em 0 0"><b>{slip}</b></p>' if slip else "")
            + (_mistake_html(self._mistake) if self._mistake else "")
            + (f'<div style="{grid}">{rows}</div>' if rows else "")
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
    return result.mistake or in_english(result._kind)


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
