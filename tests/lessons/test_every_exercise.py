"""What must hold for every exercise of the course. Ids start with the lesson's folder."""

import functools
import json
import random
import re
from pathlib import Path

import pytest

from lesson_lib._watchdog import TooSlow
from lesson_lib.exercises import ShapeExercise, check
from lesson_lib.exercises.exercise import Trial
from lesson_lib.exercises.placing import anchor, random_like
from lesson_lib.exercises.result import Evidence
from lesson_lib.exercises.solutions import every_exercise, exercises_of, lessons, solution_source
from lesson_lib.live.marks import Layer
from lesson_lib.shapes import Shape
from lesson_tools.worked import worked_source
from tests.exercises.known_mistakes import WRITTEN
from tests.lessons.mutants import mutants

LESSONS = {lesson: exercises_of(lesson) for lesson in lessons()}
EXERCISES = [
    pytest.param(exercise, id=f"{lesson}:{exercise.name}")
    for lesson, exercises in LESSONS.items()
    for exercise in exercises
]
MISTAKES = [  # the quick run has each exercise's first mistake, and the planted ones
    pytest.param(
        each.values[0],
        mistake,
        id=f"{each.id}:{mistake.name}",
        marks=[pytest.mark.slow] if place and not mistake.planted else [],
    )
    for each in EXERCISES
    for place, mistake in enumerate(each.values[0].mistakes)
]
NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb"))
LESSON_NOTEBOOKS = [pytest.param(path, id=path.stem) for path in NOTEBOOKS if path.name[:2] != "15"]


result_of = functools.cache(check)


def define(source, name):
    namespace = {}
    exec(source, namespace)
    return namespace[name]


def test_no_two_exercises_share_a_name():
    names = [exercise.name for exercise in every_exercise()]
    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_solution_passes_when_written_out_alone(exercise):
    result = check(exercise.name, define(solution_source(exercise.name), exercise.name))
    assert result.state == "right", result.message


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_cases_are_the_same_every_time(exercise):
    again = exercise.cases(random.Random(exercise.name))
    assert [repr(case) for case in again] == [repr(case) for case, _ in exercise._answer_key]


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_a_known_mistake_fails_under_its_own_name(exercise, mistake):
    """As a student writes it, and in each of the checker's own forms, which none may confuse."""
    students = [f for *names, f in WRITTEN if names == [exercise.name, mistake.name]]
    assert students, "write this mistake out in tests/exercises/known_mistakes.py"
    for function in *students, *mistake.functions:
        result = result_of(exercise, function)
        assert not result.passed
        assert result.mistake == mistake.name, result.message


def cropped(live):
    """The points of arrows, ghosts and circles that lie outside the view."""
    ax = live.figure.axes[0]
    points = [point for layer in ax.findobj(Layer) for rows in layer.points() for point in rows]
    return [tuple(p) for p in points if not ax.bbox.contains(*ax.transData.transform(p))]


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_known_mistake_is_drawn(exercise, monkeypatch):
    monkeypatch.setattr(
        "lesson_lib.exercises.shading._HALVINGS", 0
    )  # a coarse shading is enough here
    for mistake in exercise.mistakes:
        if evidence := result_of(exercise, mistake.functions[0])._evidence:
            assert bool(evidence.picture()) == bool(exercise.picture)
            if live := evidence.live():
                assert live.error is None or evidence.trial.outcome.trouble, live.error
                assert not isinstance(exercise, ShapeExercise) or live.caption.startswith("Wrong")
                if isinstance(exercise, ShapeExercise):
                    assert cropped(live) == [], mistake.name
                if mistake is exercise.mistakes[-1]:
                    live.snapshot()
                live.close()


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_farthest_cases_can_be_drawn_or_are_left_to_the_message(exercise, monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.shading._SECONDS", 0)
    for case, expected in exercise._answer_key[-6::2]:
        outcome = exercise._call(lambda *_: 1 / 0, case)
        evidence = Evidence(exercise, lambda *_: 1 / 0, Trial(case, expected, outcome, ""))
        evidence.picture()
        if live := evidence.live():
            assert "ZeroDivisionError" in live.caption
            live.snapshot()
            live.close()


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_right_answer_is_shown_at_work(exercise):
    reward = check(exercise, define(solution_source(exercise.name), exercise.name))._evidence
    live = reward.live()
    assert bool(live) != bool(reward.picture())
    if live:
        for name, control in live.controls.items():
            live.set(**{name: (control.min + control.max) / 2})
            assert live.error is None and "Wrong" not in live.caption
        live.close()


def wider_cases(exercise):
    """Cases the checker never uses: other seeds, and for shapes a scatter of our own."""
    if not isinstance(exercise, ShapeExercise):
        return [case for seed in range(5) for case in exercise.cases(random.Random(seed))]
    rng, cases = random.Random(0), []
    for _ in range(2500):
        scale, decimals = rng.choice([(4, 0), (6, 0), (15, 0), (2, 3), (40, 1), (5000, 0)])
        case = tuple(
            random_like(each, rng, scale, decimals) if isinstance(each, Shape) else each
            for each in rng.choice(exercise.scenes)
        )
        x, y = anchor(case[exercise.moving])
        cases.append(exercise._moved(case, x * rng.choice([1, 1, 5]), y * rng.choice([1, 1, 5])))
    return cases


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_mutants_that_change_behaviour_are_caught(exercise, monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 0.25)

    def first_failure(function, key):
        for case, expected in key:
            outcome = exercise._call(function, case)
            wrong = exercise._fault(case, outcome, expected) is not None
            if outcome.error is TooSlow or (wrong and exercise._is_fair(exercise.solution, case)):
                return case
        return None

    changed = list(mutants(solution_source(exercise.name)))
    survivors = [
        (line, define(source, exercise.name))
        for line, source in changed
        if first_failure(define(source, exercise.name), exercise._answer_key) is None
    ]
    assert len(survivors) < len(changed) or not changed
    monkeypatch.undo()  # from here on, a pause to collect garbage must not look like a loop
    if survivors:
        wider = [(case, exercise._expected(case)) for case in wider_cases(exercise)]
        missed = {line: first_failure(function, wider) for line, function in survivors}
        assert {line: case for line, case in missed.items() if case is not None} == {}


def cells_of(notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in cells]


@pytest.mark.parametrize("notebook", LESSON_NOTEBOOKS)
def test_a_lesson_has_exercises_with_hints(notebook):
    cells = cells_of(notebook)
    places = [place for place, (_, tags) in enumerate(cells) if "exercise" in tags]
    assert len(places) >= 1 + (notebook.name > "01")
    for place in places:
        assert cells[place][0].splitlines()[-1].startswith('check("')
        hints, tags = cells[place + 1]
        assert "hints" in tags
        assert "<details" in hints.split("</details>")[0].split("</summary>", 1)[1]  # nested


@pytest.mark.parametrize("notebook", LESSON_NOTEBOOKS)
def test_only_the_worked_cells_pass(notebook):
    results = []

    def record(name, function):
        results.append(check(name, function))

    for source in (source for source, tags in cells_of(notebook) if "exercise" in tags):
        worked = worked_source(source).replace("from lesson_lib.exercises import check", "")
        exec(worked, {"check": record})
        assert results[-1].passed, results[-1].message
        assert worked_source(source) != source
        stub = re.search(r"(?m)^def .*", source)[0]
        assert stub in worked_source(source).splitlines()  # the same name and parameters
