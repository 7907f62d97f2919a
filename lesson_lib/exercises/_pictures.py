"""Show a function at work: the exercise's picture, then its live figure."""

import base64
import contextlib
import io
from dataclasses import dataclass
from typing import Any

from lesson_lib._support.watchdog import TooSlow, time_limit
from lesson_lib.exercises._calling import Case, Function, Outcome
from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._naming import Trial
from lesson_lib.exercises._values import same, shorten
from lesson_lib.language import tr

_SECONDS_TO_DRAW = 20.0
_WIDTH, _HEIGHT = 660, 360  # pixels on the page


def _description() -> str:
    return tr("A picture of your answer and the right one.")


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

        still = {"raw": True, "metadata": {"image/png": {"width": _WIDTH, "alt": _description()}}}
        for make, options in (self.picture, still), (self.live, {}):
            try:
                with time_limit(_SECONDS_TO_DRAW):
                    made = make()
                if made is not None:
                    display(made, **options)
            except (Exception, TooSlow) as error:  # an answer can be too strange to draw
                why = shorten(str(error)) or type(error).__name__
                print(tr("This answer could not be drawn: {why}", why=why))

    def still(self) -> bytes | None:
        """The picture, or else the live figure as it opens."""
        from lesson_lib.live._display import small_png

        with contextlib.suppress(Exception, TooSlow), time_limit(_SECONDS_TO_DRAW):
            if picture := self.picture():
                return base64.b64decode(picture["image/png"])
            if figure := self.live():
                return small_png(figure.snapshot(scale=1.5))
        return None

    def picture(self) -> dict[str, str] | None:
        """The still picture, as the data of a notebook output."""
        if self.exercise.picture is None or (self._is_right and self.exercise.live):
            return None
        from matplotlib.figure import Figure

        from lesson_lib.live._fonts import make_readable

        figure = Figure(figsize=(_WIDTH / 100, _HEIGHT / 100), dpi=100, layout="constrained")
        case, expected, outcome, _ = self.trial
        self.exercise.picture(figure.add_subplot(), case, outcome.answer, expected)
        make_readable(figure)
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=200, facecolor="white")  # sharp on a 2× screen
        return {
            "image/png": base64.b64encode(png.getvalue()).decode("ascii"),
            "text/plain": _description(),
        }

    def live(self) -> Any:
        make = (self._is_right and self.exercise.reward) or self.exercise.live
        if make is None:
            return None
        function = SafeFunction(self.exercise, self.function, self.trial.case, self._is_right)
        figure: Any = make(function, self.trial.case)
        is_in_doubt = self.exercise._is_the_courses and not self._is_right
        if figure and is_in_doubt and not function.has_met_the_case:
            return figure.close()  # its sliders end short of the case, so it would disagree
        return figure

    @property
    def _is_right(self) -> bool:
        return self.trial.fault is None


class SafeFunction:
    """The student's function for a figure: it returns a tidied answer, or raises `NoAnswer`."""

    def __init__(self, exercise: Exercise, function: Function, case: Case, passed: bool) -> None:
        self._exercise, self._function, self._case = exercise, function, case
        self.passed, self.has_met_the_case = passed, False

    def __call__(self, *case: Any) -> Any:
        outcome = self.outcome(case)
        if outcome.trouble:
            raise NoAnswer(f"{outcome.trouble}\n{outcome.line}".strip())
        return outcome.answer

    def outcome(self, case: Case) -> Outcome:
        if same(case, self._case, 1e-9):  # a slider turns 3 into 3.0, which can matter
            case, self.has_met_the_case = self._case, True
        return self._exercise._call(self._function, case)
