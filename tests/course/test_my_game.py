"""my_game.ipynb is handed out with the course, and is no lesson."""

import json

import pytest

from lesson_lib.exercises.notebook import code_cells
from lesson_lib.language import languages, translations
from lesson_tools import cli
from lesson_tools.edition import BLANK_GAME, NOTEBOOKS, edition_folder, read
from tests.course.homework import answered, lay_out, snapshot
from tests.driver import figures_in, press, send, tick
from tests.tools.refresh import translate

BLANK = NOTEBOOKS / BLANK_GAME


def with_a_lesson_pasted_in():
    game = json.loads(BLANK.read_bytes())
    game["cells"] += json.loads(answered("02"))["cells"][:-1]
    return json.dumps(game).encode()


@pytest.mark.parametrize("code", languages())
def test_each_edition_is_marked_as_a_game_and_shows_it_once(code):
    game, expected = (
        read(edition_folder(code) / BLANK_GAME),
        translate(read(BLANK), code, translations(code)),
    )
    assert game.metadata.game is True
    assert [cell.source for cell in game.cells] == [cell.source for cell in expected.cells]
    (cell,) = code_cells(game)
    assert sum("image/png" in output.data for output in cell.outputs) == 1


def test_the_starter_can_be_won_and_lost():
    ((_, live),) = figures_in(BLANK)
    press(live, "Play")
    tick(live, 20, 0.1)
    assert live.game.score >= 1 and live.playing
    press(live, "Reset")
    send(live, {"type": "key_down", "key": "ArrowRight"})
    tick(live, 6)
    send(live, {"type": "key_up", "key": "ArrowRight"})
    tick(live, 20, 0.1)
    assert live.ending.startswith("You crashed")


def test_homework_comes_without_it_and_update_leaves_a_game_alone(tmp_path):
    cli.main(["copy", str(tmp_path), "02"])
    assert not (tmp_path / BLANK_GAME).exists()
    lay_out(tmp_path, {BLANK_GAME: BLANK.read_bytes(), "pool.ipynb": with_a_lesson_pasted_in()})
    before = snapshot(tmp_path)
    assert cli.main(["update", str(tmp_path)]) == 0
    assert snapshot(tmp_path) == before


def test_grade_passes_over_games_under_any_name(tmp_path, capsys):
    files = {"ada/01_rect_rect.ipynb": answered("01"), "ada/pool.ipynb": with_a_lesson_pasted_in()}
    lay_out(tmp_path / "in", files | {BLANK_GAME: BLANK.read_bytes()})
    assert cli.main(["grade", str(tmp_path / "in"), str(tmp_path / "out")]) == 0
    pages = [path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.html")]
    report = "".join([*capsys.readouterr(), *pages])
    assert "01_rect_rect" in report
    assert [word for word in ("pool.ipynb", "my_game", "circles_overlap") if word in report] == []
