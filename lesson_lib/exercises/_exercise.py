"""What a teacher writes: an exercise, and the mistakes to expect in it."""

import functools
import inspect
import random
from collections.abc import Callable, Iterable
from typing import Any

from lesson_lib.exercises._calling import Case, Function, Outcome, call, wrong_kind
from lesson_lib.exercises._values import as_text, fresh, is_yes_or_no, same
from lesson_lib.language import tr


class Mistake:
    """A known wrong answer. A student who behaves like one of `functions` is told its name.

    Where one mistake has too many forms to imitate, `symptom(case, got, expected)` recognises
    it instead: it must hold on every case the student gets wrong. A `planted` mistake is the
    one in a bug hunt's given code, and its name is folded away.
    """

    def __init__(
        self,
        name: str,
        explanation: str,
        *functions: Function,
        symptom: Callable[[Case, Any, Any], object] | None = None,
        planted: bool = False,
    ) -> None:
        if not functions or not all(map(callable, functions)):
            raise TypeError(f"the mistake {name!r} needs at least one function that makes it")
        self.name, self.explanation, self.functions = name, explanation, functions
        self.symptom, self.planted = symptom, planted


class Exercise:
    """A function to write, and how to tell a right one.

    `cases(rng)` yields tuples of arguments, the smallest and roundest first, because the first
    that fails is shown. Answers are compared with the solution's, allowing for rounding and for
    the kind of container. All the hooks are optional:

    - `read(value)` tidies any answer but None before it is used, and raises if it cannot.
    - `judge(case, got, expected)` replaces the comparison. It returns True, False, or a sentence
      that says what is wrong.
    - `picture(ax, case, got, expected)` draws the counter-example. `got` is None if there is none.
    - `live(function, case)` returns a live figure. `function` is the student's, made safe: it
      returns a tidied answer, or raises an error that is fit to show.
    - `reward(function, case)` takes the place of `live` when the answer is right.

    `ready_made` lists library functions that would do the whole job. An answer that calls one,
    or the solution, still passes, but gets a remark and no mark.
    """

    def __init__(
        self,
        name: str,
        solution: Function,
        cases: Callable[[random.Random], Iterable[Case]],
        *,
        mistakes: Iterable[Mistake] = (),
        tolerance: float = 1e-6,
        read: Function | None = None,
        judge: Callable[[Case, Any, Any], object] | None = None,
        picture: Callable[[Any, Case, Any, Any], object] | None = None,
        live: Callable[[Function, Case], object] | None = None,
        reward: Callable[[Function, Case], object] | None = None,
        ready_made: Iterable[Function] = (),
    ) -> None:
        for field, value in ("solution", solution), ("cases", cases):
            if not callable(value):
                raise TypeError(f"{field} must be a function, got {as_text(value)}")
        self.name, self.solution, self.cases = name, solution, cases
        self.mistakes, self.tolerance = tuple(mistakes), tolerance
        self.read, self.judge, self.picture, self.live = read, judge, picture, live
        self.reward = reward
        self._ready_made = [inspect.unwrap(each) for each in (solution, *ready_made)]
        self._is_the_courses = False

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @functools.cached_property
    def _answer_key(self) -> list[tuple[Case, Any]]:
        """Every case with its right answer. The name is the seed, so they never change."""
        cases = list(self.cases(random.Random(self.name)))
        if not cases or not all(type(case) is tuple for case in cases):
            raise TypeError(f"the cases of {self.name!r} must be tuples of arguments, such as (3,)")
        return [(case, self._expected(case)) for case in cases]

    @functools.cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def _expected(self, case: Case) -> Any:
        value = self.solution(*fresh(case))
        return value if self.read is None or value is None else self.read(value)

    def _call(self, function: Function, case: Case) -> Outcome:
        return call(function, case, self.read)

    def _fault(self, case: Case, outcome: Outcome, expected: Any) -> str | None:
        """None for a right answer. Otherwise the reason, which may be empty."""
        if outcome.trouble:
            return outcome.trouble
        got = outcome.answer
        if isinstance(expected, bool) and not is_yes_or_no(got):
            return tr("Your function should return True or False.")
        try:
            if self.judge is None:
                return None if same(got, expected, self.tolerance) else ""
            verdict = self.judge(case, got, expected)
        except Exception:
            return "" if got is None or expected is None else wrong_kind()
        if isinstance(verdict, str):
            return verdict
        return None if verdict else ""

    def _on_edge(self, function: Function, case: Case) -> bool:
        """Whether the smallest nudge to the case changes what `function` says."""
        return False

    def _is_fair(self, function: Function, case: Case) -> bool:
        """False where rounding noise could decide what `function` says."""
        return True

    def _is_noise(self, function: Function, case: Case) -> bool:
        """Whether the function's own rounding made it wrong on a fair case."""
        return False
