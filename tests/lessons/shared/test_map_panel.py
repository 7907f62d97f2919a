"""The Python end of the panel for one's own map, and the brush."""

import pytest

from lesson_lib._lessons.shared.brush import Brush
from lesson_lib._lessons.shared.map_panel import MapPanel
from lesson_lib.maps import format_map, parse_map, read_map
from lesson_lib.tilemap import TileMap

FIRST = parse_map("#.~\n...")


@pytest.fixture
def maps():
    return [FIRST]


@pytest.fixture
def panel(maps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return MapPanel(lambda: maps[-1], maps.append)


def test_a_new_map_is_used_and_its_size_shown(panel, maps):
    panel.paste("1,0,0,\n0,1,0,")
    assert "3 wide and 2 high. Walls: 2. Mud: 0." in panel.message
    panel.upload("关.txt", "～＃".encode("gbk"))
    assert [format_map(each) for each in maps[1:]] == ["#..\n.#.\n", "~#\n"]
    assert not panel.failed


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("paste", ["##\n#"], "line 2"),
        ("upload", ["level.tmx", b"<map/>"], "no tile layer"),
    ],
)
def test_a_refused_map_leaves_the_old_one(panel, maps, action, arguments, message):
    getattr(panel, action)(*arguments)
    assert panel.failed
    assert message in panel.message
    assert maps == [FIRST]


@pytest.mark.parametrize("error", [ValueError("no floor"), KeyError("no floor")])
def test_the_figure_s_own_error_is_shown(error):
    def refuse(_):
        raise error

    panel = MapPanel(lambda: FIRST, refuse)
    panel._receive(panel, {"action": "upload", "name": ""}, [b"##"])
    assert panel.failed
    assert "no floor" in panel.message


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("%%X\n% P", "%X"),
        ("%%X\n% P", " %, X"),
        ("12,12,3\n12,1,2", "12，3"),
        ("12,12,12\n12,1,2", "12"),
    ],
)
def test_a_refusal_points_to_the_box_in_which_the_walls_are_typed(panel, maps, text, walls):
    panel.paste(text)
    assert panel.failed and "walls=. Use the box" in panel.message
    panel.paste(text, walls)
    assert [format_map(each) for each in maps[1:]] == ["###\n#..\n"]


def test_a_saved_map_opens_again_and_is_replaced_only_after_asking(panel, maps, tmp_path):
    panel.save(" cave ")
    assert str(tmp_path.resolve() / "cave.txt") in panel.message
    panel.paste("..")
    panel.save("CAVE.txt")  # the same file on Windows
    assert "cave.txt already exists. Replace it" in panel.message
    panel.open_saved("cave.txt")
    assert maps[-1] == FIRST
    panel.paste("#.")
    panel.save("CAVE.txt", replace=True)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [
        ("cave.txt", b"#.\n")
    ]


def test_a_file_that_is_no_map_is_neither_replaced_nor_opened(panel, maps, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk today", "utf-8")
    panel.save("notes", replace=True)
    assert panel.failed and "not a map" in panel.message
    assert (tmp_path / "notes.txt").read_text("utf-8") == "Buy milk today"
    for name in "notes.txt", "gone.txt":
        panel.open_saved(name)
        assert panel.failed and maps == [FIRST]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((each, f"{each}.txt") for each in ["a#b", "05_tile_map", "~cave", "v1.2", "console"]),
        ("cave. ", "cave.txt"),
        ("cave.TXT", "cave.txt"),
        ("我的\u3000地图", "我的 地图.txt"),
        ("cafe\u0301", "café.txt"),
        ("🐉" * 60, "🐉" * 60 + ".txt"),
    ],
)
def test_a_name_that_works(panel, tmp_path, typed, name):
    panel.save(typed)
    assert [each.name for each in tmp_path.iterdir()] == [name]
    assert read_map(tmp_path / name) == FIRST


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((each, "up to 60 characters") for each in ["", "..", ".txt", "a\0", "a\u202e", "\ud83d"]),
        *((f"a{sign}b", sign) for sign in '/\\:*?"<>|'),
        ("100% maze", "%"),
        (".secret", "no dot at the start"),
        *((each, "Windows") for each in ["CON", "nul.txt", "Com1 .old.txt", "lpt²", "aux."]),
        ("x" * 61, "60 characters"),
        *((each, "end its name in .txt") for each in ["a.tmx", "x.ipynb", "a.json", "numpy.py"]),
    ],
)
def test_a_name_that_is_refused(panel, tmp_path, name, cause):
    panel.save(name)
    assert panel.failed and cause in panel.message
    assert not list(tmp_path.iterdir())


def stroke(tilemap, tile, *cells, **options):
    brush = Brush()
    for kind, cell in [("down", cells[0]), *(("drag", cell) for cell in cells), ("up", cells[-1])]:
        tilemap = brush.paint(tilemap, kind, cell, tile, **options)
    return tilemap


@pytest.mark.parametrize(
    ("tile", "cells", "art"),
    [
        ("wall", [(-2, 1), (9, 1)], "#.~\n###\n"),
        ("mud", [(0, 0), (1, 1)], "~.~\n.~.\n"),
        ("floor", [(2, 0), (0, 0)], "...\n...\n"),
        ("wall", [(2, 0)], "#.#\n...\n"),
        ("wall", [(0, 0), (1, 0)], "..~\n...\n"),  # begun on a wall, so it rubs out
    ],
)
def test_strokes(tile, cells, art):
    assert format_map(stroke(FIRST, tile, *cells)) == art


def test_spared_cells_get_no_wall_and_the_rest_of_the_map_is_kept():
    painted = stroke(TileMap([[0, 0, 0, 7]], tile_size=16), "wall", (0, 0), (3, 0), spare=[(1, 0)])
    assert painted == TileMap([[1, 0, 1, 7]], tile_size=16)


def test_a_stroke_that_changes_nothing_returns_the_same_map():
    assert stroke(FIRST, "wall", (-1, -1)) is FIRST
    assert Brush().paint(FIRST, "drag", (1, 1), "wall") is FIRST
