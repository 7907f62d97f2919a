"""The dragon, the worm and the progress picture, on a student's functions."""

import shutil

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from lesson_lib import Circle, Vec2, contact, overlaps
from lesson_lib._lessons.dragon import levels, own_rules, progress
from lesson_lib._lessons.dragon.playground import Playground
from lesson_lib.exercises import my_answers
from lesson_lib.figures import dragon
from lesson_tools.edition import lesson_files
from tests.driver import NOTEBOOKS, figures_in, move, press, tick
from tests.exercises import outside
from tests.exercises.test_my_answers import save
from tests.tools.running import run

outside.load()


def with_answers(answers):
    return Playground(levels.garden, pointer="chase", answers=answers)


@pytest.mark.parametrize("style", range(3))
def test_right_answers_in_any_style_do_every_job_and_keep_it_out_of_walls(style):
    used = set()

    def noted(name):
        function = [each for exercise, each in outside.RIGHT if exercise == name][style]
        return lambda *case: used.add(name) or function(*case)

    play = with_answers({name: noted(name) for name in own_rules.JOBS})
    for preset in "Snake", "Maze":
        press(play.live, preset)
        while play.live.playing:
            tick(play.live, seconds=0.1)
            body = play.game._body
            for joint, radius in zip(body.joints, body.radii, strict=True):
                solids = body.world._near(joint, radius)
                assert not any(overlaps(each, Circle(*joint, radius - 1e-6)) for each in solids)
        assert "At rest Apples eaten: 1" in play.live.caption
    assert used == set(own_rules.JOBS)


def labels(play):
    return [box.description for box in play._rules.row.children]


def test_each_switch_says_whose_function_runs():
    play = with_answers({"steer": lambda heading, *_: heading})
    assert [label for label in labels(play) if "yours" in label] == ["steer: yours"]
    assert [box.disabled for box in play._rules.row.children] == [True] * 5 + [False]
    headings = []
    for is_on in True, False:
        move(play.live, steer=is_on, x=11, y=9 + is_on)
        tick(play.live, 10)
        headings.append(round(play.game.heading))
    assert headings[0] < 10 < 40 < headings[1]
    assert labels(play)[-1] == "steer: library's"
    with pytest.raises(ValueError, match="nearest names are: steer"):
        dragon.playground(answers=my_answers() | {"stear": abs})


def test_running_the_figure_again_uses_the_newest_saved_answer(tmp_path):
    mine, seen = my_answers(tmp_path), []
    for body in [
        "...",
        "return wanted",
        "return steer(heading, wanted, most)",
        "return heading + max(-most, min((wanted - heading + 180) % 360 - 180, most))",
    ]:
        save(
            tmp_path / "mine.ipynb",
            "from lesson_lib.creature import steer\nfrom lesson_lib.exercises import check",
            f"def my_steer(heading, wanted, most):\n    {body}\ncheck('steer', my_steer)",
        )
        seen.append(labels(with_answers(mine | {"follow": abs}))[-1])
        assert labels(with_answers(mine))[-1] == seen[-1]
    assert seen == [
        "steer: library's",
        "steer: library's (your answer does not pass yet)",
        "steer: library's (your answer only calls it)",
        "steer: yours",
    ]


@pytest.mark.parametrize("is_on", [True, False])
def test_with_no_contacts_the_body_is_pulled_through_the_bush(is_on, tmp_path):
    play = with_answers(my_answers(tmp_path) | {"circles_contact": lambda a, b: None})
    assert "push-out: yours" in labels(play)
    move(play.live, circles_contact=is_on)
    creature, deepest = play.game, 0
    bush = creature.world.obstacles[0]
    for angle in [0] * 30 + list(range(0, 900, 10)):
        creature.go_to(bush.center + Vec2(1.7, 0).rotated(angle))
        creature.advance(5 / 60)
        for joint, radius in zip(creature._body.joints, creature._body.radii, strict=True):
            way = contact(bush, Circle(*joint, radius))
            deepest = max(deepest, way.depth if way else 0)
    assert (deepest > 0.5) if is_on else (deepest < 1e-6)


def test_a_head_that_was_let_into_a_bush_can_be_led_out():
    creature = with_answers({"circles_contact": lambda a, b: None}).game
    while (way := Vec2(4.5, 3.5) - creature.head).length > 0.01:
        creature._body.move_head(creature.head + way)
    creature.go_to((9, 7))
    creature.advance(5)
    assert (creature.head - (9, 7)).length < 0.4


def test_an_error_does_not_hide_where_the_gif_went(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    live = with_answers({"steer": raises}).live
    press(live, "Dragon")
    tick(live, 3, seconds=0.06)
    press(live, "Save as GIF")
    assert "Saved as" in live.caption and "Your steer failed" in live.caption


def raises(*case):
    return len(case) / 0


def spins(*_):
    while True:
        pass


@pytest.mark.parametrize("name", own_rules.JOBS)
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (raises, "return len(case) / 0"),
        (spins, "never ends"),
        (lambda *_: np.full((3, 2), np.nan), "wrong kind"),
    ],
)
def test_a_failure_names_the_part_and_the_figure_goes_on(name, function, words, monkeypatch):
    monkeypatch.setattr("lesson_lib._lessons.dragon.own_rules.SECONDS_A_CALL", 0.1)
    play = with_answers({name: function})
    press(play.live, "Maze")
    tick(play.live, 12, seconds=0.1)
    assert f"Your {own_rules.JOBS[name]} failed" in play.live.caption and words in play.live.caption
    assert play.live.playing and play.live.values[name] is False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "function"),
    [
        *(each for each in outside.WRONG if each[0] in own_rules.JOBS),
        ("circles_contact", lambda a, b: ((1e6, 0), 5)),
        ("follow", lambda joints, *_: joints),
        ("find_path", lambda *_: [(-500, 10**9)]),
        ("circles_overlap", lambda a, b: True),
    ],
)
def test_a_wrong_function_breaks_the_dragon_and_not_the_figure(name, function):
    live = with_answers({name: function}).live
    press(live, "Snake")
    tick(live, 15, seconds=0.1)
    live.snapshot()


def test_the_worm_eats_on_the_worked_answers(worked, monkeypatch):
    monkeypatch.chdir(worked)
    lesson = {}
    main, _, worm, *_ = (
        live for _, live in figures_in(NOTEBOOKS / "10_dragon.ipynb", namespace=lesson)
    )
    assert all(main.values[name] is True for name in own_rules.JOBS)
    press(worm, "Play")
    tick(worm, 25, seconds=0.1)
    assert worm.caption == "Joints: 16"
    assert lesson["pushed_out"]((4, 2)) == pytest.approx((4.1, 2))


def shown(folder, monkeypatch):
    outputs = []
    monkeypatch.setattr(progress, "display", lambda data, **_: outputs.append(data))
    dragon.progress(folder)
    page = BeautifulSoup(outputs[1]["text/html"], "html.parser")
    states = {chip.text[2:]: chip["title"] for chip in page.select("div > div span")}
    return outputs[0]["image/png"], states, [link["href"] for link in page.select("a")]


def test_progress_shows_each_state_with_a_link_and_the_dragon_grows(worked, tmp_path, monkeypatch):
    bare, states, links = shown(NOTEBOOKS, monkeypatch)
    assert set(states.values()) == {"not begun"}
    assert links == [
        path.name for path in lesson_files() if '"exercise"' in path.read_text("utf-8")
    ]
    text = (worked / "02_circle_circle.ipynb").read_text("utf-8")
    run(notebook := nbformat.reads(text.replace("<= outer", ">= outer"), 4))
    notebook.cells.insert(0, nbformat.v4.new_code_cell("sum(__import__('itertools').count())"))
    nbformat.write(notebook, tmp_path / "02.ipynb")  # which would never end, if it were run
    shutil.copy(NOTEBOOKS / "07_chain.ipynb", tmp_path)
    grown, states, links = shown(tmp_path, monkeypatch)
    assert links == ["07_chain.ipynb"]  # no link leads to a file that is not there
    begun = {name: state for name, state in states.items() if state != "not begun"}
    assert begun == {"circles_overlap": "passed", "circle_inside": "tried"}
    assert grown != bare
