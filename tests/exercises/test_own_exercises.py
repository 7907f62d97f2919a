"""A teacher's own exercises, and the worked form of a cell."""

import re
from pathlib import Path

import numpy as np
import pytest

from lesson_lib import Rect, Vec2
from lesson_lib.exercises import Exercise, Mistake, ShapeExercise, check
from lesson_lib.exercises.values import same
from lesson_tools.worked import worked_source

GUIDE = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")


def test_the_guides_examples_do_what_it_says(tmp_path):
    namespace, results = {}, []
    for code in re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL):
        *body, last = code.strip().split("\n")
        path = tmp_path / f"{len(results)}.py"
        path.write_text("\n".join([*body, f"result = {last}"]), "utf-8")
        exec(compile(path.read_bytes(), path, "exec"), namespace)
        results.append(namespace["result"])
    assert [result.mistake for result in results] == [
        "each radius squared on its own",
        "the radius left out",
        "the sign is kept",
    ]
    for result in results[0], results[2]:
        assert result.message in GUIDE
    assert results[1]._evidence.live().error is None
    assert results[2]._evidence.picture()


@pytest.mark.parametrize(
    ("got", "expected", "equal"),
    [
        (np.array([[1, 2.0]]), [(1, 2)], True),
        (0.1 + 0.2, 0.3, True),
        (0.30001, 0.3, False),
        (np.nan, 0.3, False),
        ([1, 2], (1, 2, 3), False),
        ([[1, 2], [0, 0]], frozenset({(0, 0), (1, 2)}), True),
        ([(2, 1)], {(1, 2)}, False),
        ((0, 0, 1, 2), Rect(0, 0, 1, 2), True),
        ({"a": [1]}, {"a": (1.0,)}, True),
        ({"a": 1, "b": 2}, {"a": 1}, False),
        ("12", (1, 2), False),
        (None, 0, False),
    ],
)
def test_the_default_comparison(got, expected, equal):
    assert same(got, expected) is equal


def factor_exercise(*mistakes):
    def judge(case, got, expected):
        return "1 does not count." if got == 1 else case[0] % got == 0

    return Exercise(
        "factor", lambda n: 2, lambda rng: [(6,), (10,)], judge=judge, mistakes=mistakes
    )


def test_a_judge_accepts_other_answers_and_may_say_why_not():
    exercise = factor_exercise()
    assert check(exercise, lambda n: n // 2).passed
    assert "1 does not count." in check(exercise, lambda n: 1).message
    assert "wrong kind" in check(exercise, lambda n: "2").message


def test_a_symptom_names_every_form_of_a_mistake():
    too_big = Mistake("too big", "…", lambda n: n + 1, symptom=lambda case, got, _: got > case[0])
    assert "too big" in check(factor_exercise(too_big), lambda n: 11).message
    assert "too big" not in check(factor_exercise(too_big), lambda n: 4 if n == 6 else 11).message


def test_two_names_that_fit_give_no_guess():
    twins = [Mistake(name, "…", lambda n: 4) for name in ("one", "other")]
    assert "known mistake" not in check(factor_exercise(*twins), lambda n: 4).message


def test_numpys_nan_is_the_same_mistake_as_dividing_by_zero():
    exercise = Exercise(
        "sign",
        lambda n: np.sign(n),
        lambda rng: [(3,), (0,)],
        mistakes=[Mistake("zero length", "…", lambda n: n / abs(n))],
    )
    with np.errstate(invalid="ignore"):
        assert "zero length" in check(exercise, lambda n: np.float64(n) / abs(n)).message


def test_a_bug_hunts_own_bug_is_folded_away():
    page = check(
        "point_in_rotated_rect",
        lambda p, r: r.rect.left < p.x < r.rect.right and r.rect.top < p.y < r.rect.bottom,
    )._html()
    assert "the rotation ignored" in page.split("</summary>")[1]


def test_a_badly_made_exercise_says_what_is_wrong():
    with pytest.raises(TypeError, match="cases must be a function"):
        Exercise("abs", abs, [(1,)])
    with pytest.raises(TypeError, match="tuples of arguments"):
        check(Exercise("abs", abs, lambda rng: [1, 2]), abs)
    with pytest.raises(TypeError, match="at least one function"):
        Mistake("name", "why")
    with pytest.raises(ValueError, match="one other shape"):
        ShapeExercise("one", abs, [(Vec2(1, 2), 3)])


def test_a_worked_cell_keeps_its_name_and_docstring_and_gains_its_helpers():
    cell = '# 你好\ndef mine(circle, rect):\n    """My words."""\n    ...\n\n\n'
    last = 'check("circle_rect_overlap", mine)'
    worked = worked_source(cell + last)
    assert worked.startswith("# 你好\ndef closest_point_on_rect(rect, point):\n")
    assert (
        'def mine(circle, rect):\n    """My words."""\n    x, y = closest_point_on_rect(' in worked
    )
    assert worked.endswith("\n\n\n" + last)
    assert "->" not in worked and "import" not in worked


@pytest.mark.parametrize("cell", ["def f():\n    ...\n", "%time f()"])
def test_other_cells_are_left_alone(cell):
    assert worked_source(cell) == cell
