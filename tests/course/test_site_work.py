"""Download my work, and Load my work: which copy wins, and that the other is never lost."""

import json
import time

import nbformat
import pytest

from lesson_lib.exercises.notebook import code_of, parse, tags
from lesson_tools.browser import work
from lesson_tools.edition import load_edition

PATH, COPY = "en/01_rect_rect.ipynb", "en/01_rect_rect (2).ipynb"


def notebook(code, *edits):
    cells = [{"cell_type": "code", "source": code}]
    return json.dumps({"cells": cells, "metadata": {"edits": edits} if edits else {}}).encode()


def load(theirs, mine):
    return work.unpack(work.pack(theirs), mine, "en", ["en", "zh"])


@pytest.mark.parametrize(
    ("mine", "theirs", "codes"),
    [
        (notebook("a", 1), notebook("b", 1, 2), {PATH: "b", COPY: "a"}),
        (notebook("b", 1, 2), notebook("a", 1), {COPY: "a"}),
        (notebook("a", 1), notebook("a", 5), {}),
        (notebook("site", 1), notebook("laptop", 1), {PATH: "laptop", COPY: "site"}),
        (notebook("site", 1, 2), notebook("laptop", 1), {COPY: "laptop"}),
        (notebook("a", 1), notebook("never on the site"), {COPY: "never on the site"}),
    ],
)
def test_both_versions_are_kept_and_a_second_load_does_nothing(mine, theirs, codes):
    write = load({PATH: theirs}, {PATH: mine})["write"]
    assert {path: code_of(parse(content))[0] for path, content in write.items()} == codes
    assert load({PATH: theirs}, {PATH: mine} | write)["write"] == {}


def lesson(edited=0, **changes):
    """Lesson 01 as handed out. `first` and `second` are answers, and None deletes one."""
    made = parse(load_edition("en").files()["01_rect_rect.ipynb"])
    made["metadata"]["edits"] = [edited]
    exercises = [cell for cell in made["cells"] if "exercise" in tags(cell)]
    for name, cell in zip(["first", "second"], exercises, strict=True):
        if (source := changes.get(name, cell["source"])) is None:
            made["cells"].remove(cell)
        cell["source"] = source
    return made


def as_bytes(made):
    return json.dumps(made).encode()


@pytest.mark.parametrize("here", [{}, {"first": None}, {"first": " "}])
def test_a_download_fills_in_an_answer_that_is_missing_here(here):
    mine, theirs = lesson(9, second="two", **here), lesson(1, first="one")
    write = load({PATH: as_bytes(theirs)}, {PATH: as_bytes(mine)})["write"]
    assert list(write) == [PATH]
    assert code_of(parse(write[PATH])) == code_of(lesson(first="one", second="two"))


def test_restore_puts_the_lesson_back_and_keeps_every_answer():
    wrecked, newest = lesson(first=None, second="def rect_inside(a, b): 1"), lesson()
    first = next(cell["id"] for cell in newest["cells"] if "exercise" in tags(cell))
    wrecked["metadata"]["deleted"] = {first: "check('rects_overlap', mine)", "own": "x = 1"}
    wrecked["cells"][0].update(cell_type="raw", source="oops")
    del wrecked["cells"][1:4]
    wrecked["cells"].reverse()
    outcome = work.renew("restore", PATH, {PATH: as_bytes(wrecked)}, newest, time.gmtime(0))
    assert outcome["backup"] == "en/before-update/1970-01-01 000000/01_rect_rect.ipynb"
    assert outcome["write"][outcome["backup"]] == as_bytes(wrecked)
    restored = parse(outcome["write"][PATH])
    nbformat.validate(restored)
    second = "def rect_inside(a, b): 1"
    wanted = lesson(first="check('rects_overlap', mine)", second=second)
    sources = [cell["source"] for cell in restored["cells"]]
    sources.remove("x = 1")
    assert sources == [cell["source"] for cell in wanted["cells"]]
    again = work.renew("restore", PATH, outcome["write"], newest, time.gmtime(0))
    assert "backup" not in again


@pytest.mark.parametrize(
    ("student", "file"),
    [
        ("Ada Lee", "Ada Lee.zip"),
        ("李明", "李明.zip"),
        ("../a:b?", "a b.zip"),
        ("..", "my-work.zip"),
    ],
)
def test_the_name_goes_on_the_file_and_in_each_notebook(student, file):
    archive = work.pack({PATH: notebook("a")}, student)
    assert work.zip_name(student) == file
    assert work.unpack(archive, {}, "en", ["en"])["student"] == student


@pytest.mark.parametrize("name", [".secret", "100% maze.txt", "a#b?.txt", "levels/.old/a"])
def test_whatever_is_downloaded_is_loaded(name):
    assert load({f"en/{name}": b"#"}, {})["write"] == {f"en/{name}": b"#"}


def test_two_maps_of_one_name_are_both_kept():
    mine = {"en/map.txt": b"#.", "en/map (2).txt": b".."}
    outcome = load({"en/map.txt": b"##"}, mine)
    assert outcome["write"] == {"en/map (3).txt": b"##"}
    again = load({"en/map.txt": b"##"}, mine | outcome["write"])
    assert outcome["swaps"] == again["swaps"] == [("en/map.txt", "en/map (3).txt")]


def test_a_folder_that_was_zipped_again_loads_like_the_first():
    names = ["my-work/zh/我的.txt", "__MACOSX/my-work/zh/._我的.txt", "my-work/.DS_Store"]
    names += ["my-work\\en\\levels\\a.txt", "loose.txt", "../../out.txt", "/root.txt"]
    assert load(dict.fromkeys(names, b"#"), {})["loaded"] == [
        "en/out.txt",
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


def test_one_notebook_or_picture_from_a_laptop_is_loaded_without_a_zip():
    request = {"job": "unpack", "files": [], "language": "en", "languages": ["en"]}
    for name, content in ("game.ipynb", notebook("a")), ("Hero.PNG", b"pixels"), ("a.csv", b"0"):
        outcome = json.loads(work.answer(json.dumps(request | {"name": name}), content))
        assert outcome["loaded"] == [f"en/{name}"]
