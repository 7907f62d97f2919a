"""Encodings, files that are no maps, and saving."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lesson_lib.maps import format_map, parse_map, read_map, write_map
from lesson_lib.tilemap import TileMap

LEVEL = TileMap([[1, 0, 0], [0, 0, 1]], mud=[(2, 0), (0, 1)])
SAVED = b"#.~\n~.#\n"  # People keep such files: every later release must read these bytes.


def test_the_saved_form_never_changes(tmp_path):
    write_map(LEVEL, tmp_path / "我的 map.txt")
    assert (tmp_path / "我的 map.txt").read_bytes() == SAVED
    (tmp_path / "old.txt").write_bytes(SAVED)
    assert read_map(str(tmp_path / "old.txt")) == LEVEL


@settings(derandomize=True, deadline=None)
@given(arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.integers(0, 2)))
def test_every_map_reads_back_the_same(cells):
    tilemap = TileMap((cells == 1).astype(int), mud=np.argwhere(cells.T == 2))
    assert parse_map(format_map(tilemap)) == tilemap


def test_any_number_but_zero_is_saved_as_a_wall():
    assert format_map(TileMap([[7, 0, -1]])) == "#.#\n"


def test_saving_never_replaces_a_file(tmp_path):
    (tmp_path / "mine.txt").write_text("my work")
    with pytest.raises(FileExistsError):
        write_map(LEVEL, tmp_path / "mine.txt")
    assert (tmp_path / "mine.txt").read_text() == "my work"


@pytest.mark.parametrize(("tilemap", "name"), [(LEVEL, "a.tmx"), (TileMap([[0] * 4097]), "a.txt")])
def test_what_would_not_read_back_is_not_saved(tmp_path, tilemap, name):
    with pytest.raises(ValueError, match=r"\.txt|4,096"):
        write_map(tilemap, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "level.csv").write_bytes("１，０，0\r\n0，0，1\r\n".encode(encoding))
    assert read_map(tmp_path / "level.csv").rows == LEVEL.rows


def test_a_symbol_in_a_western_code_page(tmp_path):
    (tmp_path / "level.csv").write_bytes("é..\n..é".encode("cp1252"))
    assert read_map(tmp_path / "level.csv", walls="é").rows == LEVEL.rows


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\x81\xff\x8d"])
def test_bytes_that_are_no_text_are_refused_with_nothing_logged(tmp_path, caplog, data):
    (tmp_path / "level.txt").write_bytes(data)
    with pytest.raises(ValueError, match="line 1: "):
        read_map(tmp_path / "level.txt")
    assert not caplog.records


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.xlsx", b"", "export CSV"),
        ("renamed.csv", b"PK\x03\x04\x14\0", "export CSV"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "export CSV"),
        ("a.txt", "#.\n.#".encode("utf-16-le"), "save the map as text, in UTF-8"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not a text file"),
    ],
)
def test_other_programs_files_are_refused_with_advice(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ValueError, match=message):
        read_map(tmp_path / name)


def test_a_file_past_64_mb_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(ValueError, match="64 MB"):
        read_map(tmp_path / "huge.txt")
