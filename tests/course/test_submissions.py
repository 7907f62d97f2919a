"""Whose work is whose, in the layouts that teachers download. No notebook is run here."""

import json
import zipfile

import pytest

from lesson_tools.grade import marks
from tests.course.homework import answered, lay_out, zipped
from tests.course.test_grade import grade, page

A, B = "01_rect_rect.ipynb", "02_circle_circle.ipynb"
WHEN = "attempt_2026-10-05-10-52-3"


def work(path):
    """A notebook unlike any other. After a colon comes its `student`, or "untouched"."""
    name, _, student = path.partition(":")
    number = "02" if "02" in name.replace("2026", "").rpartition("/")[2] else "01"
    if student == "untouched":
        return answered(number, solutions=False)
    notebook = json.loads(answered(number))
    notebook["cells"].append({"cell_type": "markdown", "source": path})
    notebook["metadata"] |= {"student": student} if student else {}
    return json.dumps(notebook).encode()


def packed(files):
    """Each folder whose name ends in .zip becomes a zip."""
    inside, plain = {}, {}
    for path, content in files.items():
        outer, is_zip, rest = path.partition(".zip/")
        (inside.setdefault(f"{outer}.zip", {}) if is_zip else plain)[rest or path] = content
    return plain | {name: zipped(packed(each)) for name, each in inside.items()}


@pytest.fixture
def sort(tmp_path, monkeypatch, capsys):
    """Each student's files, as they lie on their desk, and what the teacher is told."""
    desks = {}

    def no_run(self, desk, lessons, to_do):
        return [marks.Verdict(name, "right") for _, stubs in to_do.values() for name in stubs]

    def mark(self, student, really=marks._Marker.mark):
        desks[student.name] = sorted(path for path, _ in student.files if path)
        return really(self, student)

    monkeypatch.setattr(marks._Marker, "_verdicts", no_run)
    monkeypatch.setattr(marks._Marker, "mark", mark)

    def run(*paths, root="in", files=()):
        made = {f"{root}/{p.partition(':')[0]}": work(p) if ".ipynb" in p else b"#" for p in paths}
        lay_out(tmp_path, packed(made | dict(files)))
        assert list(grade(tmp_path / root)) == sorted(desks, key=str.casefold)
        return desks, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "layout",
    [
        "submissions/{}/{}",
        "submissions.zip/{}/{}",
        "a.zip/Physics/b.zip/{}.zip/en/{}",
        "Physics/Blue/{}/{}",
        "Submitted files/{}/Week 3/Version 1/{}",
        "Week 3/{} - {}",
        "Physics/{}_{}",
        "{}/Desktop/{}",
        "Copy of {1:.16} - {0}.ipynb",
        "hw_{1:.16}_{0}.ipynb",
        "作业/{}的副本_{}",
    ],
)
@pytest.mark.parametrize("lessons", [[B, B, B], [A, B, B], [A, B]])
def test_each_name_is_a_row_whatever_is_round_it(sort, layout, lessons):
    names = ["Ann", "Bob Lee", "王芳"][: len(lessons)]
    lessons = [each.removesuffix(".ipynb") if ":." in layout else each for each in lessons]
    desks, said = sort(*map(layout.format, names, lessons))
    assert {name: len(files) for name, files in desks.items()} == dict.fromkeys(names, 1)
    assert "each has a row" not in said


@pytest.mark.parametrize(
    ("paths", "rows"),
    [
        ([f"7A/Ann/{A}", f"7A/Bob/{A}", f"7B/Cy/{A}", f"late/Ida/{A}"], "Ann Bob Cy Ida"),
        ([f"Blue/Ann/{A}", f"Blue/Bob/{B}", f"Red/Ida/{A}"], "Ann Bob Red/Ida"),
        ([f"Week 3/{B}:untouched", f"Week 3/Ann - {B}", f"Week 3/Bob - {B}"], "Ann Bob"),
        ([f"Ann - {A}", f"Ann - {B}", "Bob 01.ipynb", "Bob 02.ipynb"], "Ann Bob"),
        ([f"Ann/Version 1/{A}", f"Ann/Version 2/{A}", f"Bob/{A}"], "Ann Bob"),
        ([f"Ann/{A}", "Ann/01_rect_rect-Copy1.ipynb", "Ann/foo02.ipynb", f"Bob/{A}"], "Ann Bob"),
        ([f"2024001/{A}", f"2024002/{B}", f"2024003_{A}"], "2024001 2024002 2024003"),
        ([f"CS_101_HW3_{n}_{WHEN}{i}_x.ipynb" for n in ("alee", "bo") for i in "12"], "alee bo"),
        ([f"HW3_a_lee_{WHEN}1_x.ipynb", f"HW3_b_lee_{WHEN}1_x.ipynb"], "a_lee b_lee"),
        ([f"lee_42_9001_{A}", f"lee_LATE_42_9002_{A}", f"lee_43_9003_{A}"], "lee_42 lee_43"),
        (
            [f"lee_4471_{A}", "lee_4471_homework.ipynb", f"bo_4472_my-work.zip/{A}"],
            "bo_4472 lee_4471",
        ),
        ([f"12-67 - Al - Oct {n}, 2026 1052 AM/{A}" for n in (5, 6)] + [f"Bo/{A}"], "Al_12 Bo"),
        (["张三-作业1.ipynb", "张三-作业02.ipynb", "01_rect_rect（李四）.ipynb"], "张三 李四"),
        (
            [f"Al_Li_{A}", f"al li - {B}", "Blue/ann.ipynb", "Blue/bo.ipynb", "Red/cy.ipynb"],
            "Al_Li ann bo Red/cy",
        ),
        ([f"Al_1_assignsubmission_file_/{n}.ipynb" for n in "xy"], "Al_1"),
        (["physics_101_ann.ipynb", "physics_101_bob02.ipynb"], "physics_101_ann physics_101_bob"),
        ([f"my-work.zip/en/{A}:Ann", f"my-work (1).zip/en/{A}:Bob", f"Cy.zip/{A}:X"], "Ann Bob Cy"),
        ([f"Blue/my-work.zip/{A}:Ann", f"Blue/my-work (1).zip/{B}:Bob", f"Cy/{A}"], "Ann Bob Cy"),
    ],
)
def test_what_says_that_files_are_one_students(sort, paths, rows):
    assert list(sort(*paths)[0].keys() ^ set(rows.split())) == []


@pytest.mark.parametrize(
    ("paths", "rows"),
    [
        (["homework.ipynb", "homework (1).ipynb"], {"homework", "homework (1)"}),
        (["Physics/hw.ipynb", "Physics/hw (1).ipynb"], {"hw", "hw (1)"}),
        ([f"my-work.zip/en/{A}", f"my-work (1).zip/en/{B}"], {"my-work", "my-work (1)"}),
        ([f"7A/Ann/{A}", f"7B/Ann/{B}"], {"7A/Ann", "7B/Ann"}),
        ([f"Ann.zip/{A}", f"Ann (1).zip/{A}"], {"Ann", "Ann (1)"}),
        (["from email/hw.ipynb", "from email/hw (1).ipynb", f"Al/{A}"], {"hw", "hw (1)", "Al"}),
        (["a_101_hw.ipynb", "a_101_hw (1).ipynb"], {"a_101_hw", "a_101_hw (1)"}),
        (["hw.ipynb:Al", "hw (1).ipynb:Al"], {"Al (hw)", "Al (hw (1))"}),
    ],
)
def test_in_doubt_they_are_kept_apart_with_a_note(sort, paths, rows):
    desks, said = sort(*paths)
    assert set(desks) == rows and "each has a row" in said


@pytest.mark.parametrize("root", ["late/Hal.zip", "Hal"])
@pytest.mark.parametrize(
    "paths",
    [[A, B], [f"en/{A}", f"zh/{A}"], ["Hal 01.ipynb", "Hal 02.ipynb", "mine/x.py"], [f"hw/{A}"]],
)
def test_one_students_own_zip_or_folder(sort, root, paths):
    assert sort(*paths, root=root)[0] == {"Hal": sorted(paths)}


def test_a_helper_goes_to_its_student_and_to_nobody_else(sort):
    desks, said = sort(f"Ann - {A}", "tools - Ann.py", f"Bob_{A}", "Bob_tools.py", "stray.py")
    assert desks == {"Ann": [f"Ann - {A}", "tools.py"], "Bob": [f"Bob_{A}", "tools.py"]}
    assert "not marked: stray.py" in said


def test_no_notebook_is_named_and_a_heavy_zip_is_marked(sort, tmp_path):
    (tmp_path / "in/Ann").mkdir(parents=True)
    heavy = {f"in/Cy.zip/.venv/{n}/x.ipynb": b"" for n in range(2100)}
    heavy["in/Cy.zip/film.mp4"] = bytes(101 * 2**20)
    desks, said = sort("Bob/answers.py", f"Cy.zip/{A}", files=heavy)
    assert set(desks) == {"Ann", "Bob", "Cy"}
    assert "Ann: No notebook" in said and "Bob: No notebook" in said and "film.mp4" in said
    assert "2 of 2" in page(tmp_path / "out/students/Cy-feedback.html").text


@pytest.mark.parametrize("encoding", ["cp437", "gbk", "utf-8"])
def test_names_that_are_not_utf_8_are_never_garbled_without_a_word(sort, monkeypatch, encoding):
    names = ["Müller", "Möller"] if encoding == "cp437" else ["钱平", "王芳"]
    with monkeypatch.context() as patch:  # as a Mac or an old Windows writes a zip
        patch.setattr(
            zipfile.ZipInfo, "_encodeFilenameFlags", lambda e: (e.filename.encode(encoding), 0)
        )
        archive = zipped({f"{name}/{A}": work(name) for name in names})
    desks, said = sort(root="all.zip", files={"all.zip": archive})
    assert len(desks) == 2
    assert (
        (set(desks) == set(names)) == (encoding == "utf-8") != ("unzip the files by hand" in said)
    )


@pytest.mark.parametrize(("root", "path"), [("in", "Hal/foo.ipynb"), ("Hal.zip", "foo.ipynb")])
def test_a_class_of_one_is_named_by_its_folder(sort, root, path):
    assert list(sort(path, root=root)[0]) == ["Hal"]
