"""Download my work, and Load my work: which copy wins, and that the other is never lost."""

import json

import pytest

from lesson_lib._commands.site import work

PATH, COPY = "en/01_rect_rect.ipynb", "en/01_rect_rect (2).ipynb"


def notebook(code, *edits):
    cells = [{"cell_type": "code", "source": code}]
    return json.dumps({"cells": cells, "metadata": {"edits": edits} if edits else {}}).encode()


def load(theirs, mine):
    return work.unpack(work.pack(theirs), mine, "en", ["en", "zh"])


@pytest.mark.parametrize(
    ("mine", "theirs", "written"),
    [
        (notebook("a", 1), notebook("b", 1, 2), {PATH: "theirs"}),
        (notebook("b", 1, 2), notebook("a", 1), {}),
        (notebook("a", 1), notebook("a", 5), {}),
        (notebook("a", 1, 2), notebook("b", 1, 3), {PATH: "theirs", COPY: "mine"}),
        (notebook("a", 1, 3), notebook("b", 1, 2), {COPY: "theirs"}),
        (notebook("a", 1), notebook("edited on a laptop", 1), {COPY: "theirs"}),
        (notebook("a", 1), notebook("never on the site"), {COPY: "theirs"}),
    ],
)
def test_newer_work_keeps_its_name_and_a_second_load_does_nothing(mine, theirs, written):
    write = load({PATH: theirs}, {PATH: mine})["write"]
    assert write == {path: {"mine": mine, "theirs": theirs}[who] for path, who in written.items()}
    assert load({PATH: theirs}, {PATH: mine} | write)["write"] == {}


def test_two_maps_of_one_name_are_both_kept():
    mine = {"en/map.txt": b"#.", "en/map (2).txt": b".."}
    assert load({"en/map.txt": b"##"}, mine)["write"] == {"en/map (3).txt": b"##"}


def test_a_folder_that_was_zipped_again_loads_like_the_first():
    names = ["my-work/zh/我的.txt", "__MACOSX/my-work/zh/._我的.txt", "my-work/.DS_Store"]
    names += ["my-work\\en\\levels\\a.txt", "loose.txt", "../../out.txt", "/root.txt"]
    assert load(dict.fromkeys(names, b"#"), {})["loaded"] == [
        "en/root.txt",
        "en/loose.txt",
        "zh/我的.txt",
        "en/levels/a.txt",
    ]


def test_a_damaged_notebook_is_named_and_the_rest_load():
    outcome = load({PATH: notebook("b", 9)[:-5], "en/map.txt": b"#"}, {PATH: notebook("a", 1)})
    assert (outcome["damaged"], outcome["write"]) == ([PATH], {"en/map.txt": b"#"})


def test_a_cut_or_huge_zip_changes_nothing(monkeypatch):
    archive = work.pack({PATH: notebook("a")})
    for bad in archive[:-30], b"", notebook("a"), archive.replace(archive[60:64], b"oops", 1):
        outcome = work.unpack(bad, {}, "en", ["en"])
        assert (outcome["refused"], outcome["write"]) == ("notZip", {})
    monkeypatch.setattr(work, "_MOST_BYTES", 10)
    assert work.unpack(archive, {}, "en", ["en"])["refused"] == "tooLarge"
