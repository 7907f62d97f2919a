"""Whose work is whose, in the layouts that teachers download. No notebook is run here."""

import csv
import json
import zipfile

import pytest

from lesson_tools import cli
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
    notebook = json.loads(answered(number, solutions=False))
    notebook["cells"].append({"cell_type": "code", "source": f"# {path}"})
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

    def no_run(self, place, lessons, to_do):
        return [(path, marks.Verdict(n, "right")) for path in to_do for n in to_do[path][1]]

    def mark(self, student, really=marks._Marker.mark):
        desks[student.name] = sorted((student.files | student.beside).values())
        return really(self, student)

    monkeypatch.setattr(marks._Marker, "_verdicts", no_run)
    monkeypatch.setattr(marks._Marker, "mark", mark)

    def run(*paths, root="in", files=(), roster=None):
        made = {f"{root}/{p.partition(':')[0]}": work(p) if ".ipynb" in p else b"#" for p in paths}
        lay_out(tmp_path, packed(made | dict(files)))
        more = ["--class", str(lay_out(tmp_path, {"list.csv": roster or b""}) / "list.csv")]
        assert {*grade(tmp_path / root, *more * bool(roster))} == desks.keys()
        return desks, capsys.readouterr().out

    return run


LAYOUTS = [
    "submissions/{}/{}",
    "submissions.zip/{}/{}",
    "a.zip/Physics/b.zip/{}.zip/en/{}",
    "Week 3/{} - {}",
    "Monday/{}_{}",
    "作业/{1:.16}（{0}）.ipynb",
]
NAMES = ["Day", "Weeks En", "王芳"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("lessons", [[B], [A, B]])
def test_each_name_is_a_row_whatever_is_round_it(sort, layout, lessons):
    lessons = [each.removesuffix(".ipynb") if ":." in layout else each for each in lessons]
    desks, said = sort(*(layout.format(name, lesson) for name in NAMES for lesson in lessons))
    assert {name: len(files) for name, files in desks.items()} == dict.fromkeys(NAMES, len(lessons))
    assert "--class" not in said


@pytest.mark.parametrize(
    ("paths", "rows"),
    [
        ([f"7A/Ann/{A}", f"7A/Bob/{A}", f"late/Ida/{A}"], "Ann|Bob|late/Ida"),
        ([f"7A/Ann/{A}", f"7A/Bo/{A}", f"7B/Ann/{B}", f"7B/Cy/{B}"], "7A/Ann|Bo|7B/Ann|Cy"),
        ([f"Al_Li_{A}", f"al li - {B}"], "Al_Li"),
        ([f"Ann/{A}", "Ann/01_rect_rect-Copy1.ipynb", f"Bob/{A}"], "Ann|Bob"),
        ([f"Al.zip/en/{A}", f"Al.zip/zh/{A}", "Al.zip/en/01_rect_rect (2).ipynb"], "Al"),
        ([f"my-work.zip/en/{A}", f"my-work (1).zip/en/{B}"], "my-work|my-work (1)"),
        ([f"CS_101_HW3_{n}_{WHEN}{i}_x.ipynb" for n in ("alee", "bo") for i in "12"], "alee|bo"),
        ([f"作业_lee_尝试_2026-10-05-10-52-31_{n}.ipynb" for n in "xy"], "lee"),
        ([f"lee_42_9001_{A}", f"lee_LATE_42_9002_{A}", f"lee_43_9003_{A}"], "lee_42|lee_43"),
        ([f"anon_x7Kq2_9001_{A}", f"LATE_anon_aaaa1_9002_{B}"], "anon_x7Kq2|anon_aaaa1"),
        ([f"12-67 - Al - Oct {n}, 2026 1052 AM/{A}" for n in (5, 6)] + [f"Bo/{A}"], "Al_12|Bo"),
        ([f"Al_1_assignsubmission_file_/{n}.ipynb" for n in "xy"], "Al_1"),
        ([f"Li, Al - 77/Revision {n}/x.ipynb" for n in "12"], "Li, Al_77"),
    ],
)
def test_what_says_that_files_are_one_students(sort, paths, rows):
    assert set(sort(*paths)[0]) == set(rows.split("|"))


@pytest.mark.parametrize(
    "paths",
    [
        ["Monday/A.ipynb", "Monday/B02.ipynb"],
        ["hw 01.ipynb", "hw 02.ipynb"],
        [A, "02_circle_circle (1).ipynb"],
        [f"Week 3/{A}", "Week 3/Bob02.ipynb"],
        [f"Al - {A}", "Al - 01_rect_rect (1).ipynb"],
        [f"Copy of {A}", f"Copy of {B}"],
        ["hw_2026_1005_ann.ipynb", "hw_2026_1006_bob02.ipynb"],
        [f"in/{A}:Ann", f"in/{B}:Bob"],
        ["physics_101_2026_ann.ipynb", "physics_101_2026_bob02.ipynb"],
    ],
)
def test_anything_else_has_its_own_row_and_a_list_is_suggested(sort, paths):
    desks, said = sort(*paths)
    assert len(desks) == 2 and "--class" in said


@pytest.mark.parametrize("root", ["late/Hal.zip", "Hal"])
@pytest.mark.parametrize("paths", [[A, B, "mine/x.py"], [f"en/{A}", f"zh/{A}"]])
def test_one_students_own_zip_or_folder(sort, root, paths):
    assert sort(*paths, root=root)[0] == {"Hal": sorted(paths)}


def test_a_helper_goes_to_its_student_or_lies_beside_them_all(sort, tmp_path):
    desks, said = sort(f"Ann - {A}", "tools - Ann.py", f"Bob_{A}", "Bob_tools.py", "Cy.txt")
    assert desks == {
        "Ann": [f"Ann - {A}", "Cy.txt", "tools.py"],
        "Bob": [f"Bob_{A}", "Cy.txt", "tools.py"],
    }
    assert "not marked: Cy.txt" in said
    assert "Cy" not in page(tmp_path / "out/students/Ann-feedback.html").text


def test_whatever_is_not_read_is_named_and_a_heavy_zip_is_marked(sort, tmp_path):
    (tmp_path / "in/Ann").mkdir(parents=True)
    (tmp_path / "in/Di").symlink_to(lay_out(tmp_path / "elsewhere", {A: work(A)}))
    heavy = {f"in/Cy.zip/.venv/{n}/x.ipynb": b"" for n in range(2100)}
    heavy["in/Cy.zip/film.mp4"] = bytes(101 * 2**20)
    paths = "Bob/answers.py", f"Cy.zip/{A}", f".Ed/{A}", f"Flo/.{A}.icloud", f"Cy.zip/.old/{A}"
    desks, said = sort(*paths, files=heavy)
    assert set(desks) == {"Cy"} and ".venv" not in said
    for words in "Ann was not", "Di was not", ".Ed was not", ".old was not", "iCloud", "Bob/ans":
        assert words in said
    assert "2 of 2" in page(tmp_path / "out/students/Cy-feedback.html").text


LISTS = {
    "typed": "Ann Lee\nAnn Leeson\nJosé O'Neil\n王芳\nMo Day\n".encode(),
    "with commas": "Lee, Ann\nLeeson, Ann\nO'Neil, José\n王,芳\nDay, Mo\n".encode("gb18030"),
    "Canvas": """Student,ID,Section,Name a shape (77)
    Points Possible,,,10
"Lee, Ann",42,7A,10
"Leeson, Ann",43,7A,02
"O'Neil, José",44,7B,
王芳,45,7B,=1+1
"Day, Mo",46,7B,-1
""".encode("utf-8-sig"),
    "Blackboard": """"Last Name"\t"First Name"\t"Username"\t"Last Access"
Lee\tAnn\talee\t1\nLeeson\tAnn\taleeson\t2\nO'Neil\tJosé\tjo\t3\n王\t芳\twf\t4\nDay\tMo\tmd\t5
""".encode("utf-16"),
    "titled": "7A\n\n学号;姓名\n1;Ann Lee\n2;Ann Leeson\n3;José O'Neil\n4;王芳\n5;Mo Day".encode(),
}


def marks_in(tmp_path):
    with (tmp_path / "out/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_says_whose_each_file_is(sort, tmp_path, kind):
    paths = ["Week 3/LEE_ann hw.ipynb", "AnnLee/x02.ipynb", "AnnLee/tools.py", "annleeson.ipynb"]
    paths += ["jose\u0301 oneil/a.ipynb", "my-work.zip/en/a.ipynb:王芳", "my-work.zip/en/b.py"]
    paths += ["Week 3/Ann.ipynb", "Mo Day and Ann Lee.ipynb"]
    desks, said = sort(*paths, roster=LISTS[kind])
    headings, *rows = marks_in(tmp_path)
    total = headings.index("total")
    assert [row[total] for row in rows[-7:]] == ["4", "2", "2", "2", "", "2", "2"]
    assert {row[total + 1] for row in rows} == {"4"} and headings[total + 1] == "possible"
    assert "own row: Mo Day and Ann Lee, Week 3/Ann" in said
    assert any("my-work.zip/en/b.py" in files and "王" in name for name, files in desks.items())
    if kind == "Canvas":
        assert headings[:5] == ["Student", "ID", "Section", "Name a shape (77)", "student"]
        assert [row[3] for row in rows[:6]] == ["10", "10", "02", "", "'=1+1", "-1"]


def test_an_id_tells_namesakes_apart_and_a_small_number_alone_names_nobody(sort, tmp_path):
    roster = b"""Identifier,Full name,Email address,Grade
Participant 3,Al Li,ali@school.test,\nParticipant 4,Al Li,ali2@school.test,
Participant 5,Bo En,bo@school.test,\nParticipant 6,Cy Ng,cng@school.test,"""
    paths = [f"Al Li_4_assignsubmission_file_/{A}", "Al Li.ipynb", "Week 5/x.ipynb", f"6/{B}"]
    sort(*paths, roster=roster)
    assert [(row[0][-1:], row[4], row[5]) for row in marks_in(tmp_path)[1:]] == [
        ("3", "Al Li", ""),
        ("4", "Al Li", "2"),
        ("5", "Bo En", ""),
        ("6", "Cy Ng", "2"),
        ("", "Al Li #3", "2"),
        ("", "Week 5/x", "2"),
    ]


@pytest.mark.parametrize(
    ("paths", "rows"),
    [
        ([f"1-67 - Zed Q - May 5, 2026 1052 AM/{A}"], "Zed Q_1"),
        ([f"Mr May/{name}/{A}" for name in ("Ann", "Zed", "En")], "Ann|En|Mr May/Zed"),
        ([f"2026/Zed/{A}", f"2026/Ann/{A}"], "Ann #2|Zed"),
        ([f"Zed/en/{A}", f"CS2026/{A}"], "Zed|CS2026"),
        ([f"ann_42_2026_{A}", f"zed_43_2027_{A}"], "Ann|zed_43"),
        ([f"robert.smith/{A}"], "Robert Smith"),
        ([f"HW_robert_smith_{WHEN}1_x.ipynb"], "Robert Smith"),
        ([f"Lê Hạ/{A}", f"Robert Smith/{A}"], "Lê Hạ|Robert Smith"),
    ],
)
def test_a_part_of_a_path_that_is_not_the_students_names_nobody(sort, paths, rows):
    roster = "Name,ID,Parent name\nAnn,42,a\nMay,2026,b\nEn,7,c\nLê Hà,,\nLê Hạ,,\n"
    desks, _ = sort(*paths, roster=f"{roster}6. Robert (Bob) Smith,,".encode())
    assert {name for name, files in desks.items() if files} == set(rows.split("|"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"Name\n", "no students"),
        (b"Ann Lee, Bo Ng", "on a line"),
        (zipped({"a": b""}), "as CSV"),
        (None, "Cannot"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(tmp_path, capsys, content, words):
    lay_out(tmp_path, {f"in/{A}": work(A)} | ({"list.csv": content} if content else {}))
    places = [str(tmp_path / name) for name in ("in", "out", "list.csv")]
    assert cli.main(["grade", *places[:2], "--class", places[2]]) == 1
    assert words in capsys.readouterr().err


def test_three_facts_are_for_the_teacher_alone(sort, tmp_path):
    files = {f"in/{name}/{A}": work("same") for name in ("Anouk", "Boris")}
    files |= {f"in/{name}/{A}": answered("01") for name in ("Cyril", "Dagny")}
    paths = f"Elmer/{A}:Frida", f"Greta Lund/{A}:lund greta", f"H/{A}:untouched", f"I/{A}:untouched"
    _, said = sort(*paths, files=files)
    assert said.splitlines()[:-3] == [
        f"Cyril: Cyril/{A} is the worked edition of its lesson.",
        f"Dagny: Dagny/{A} is the worked edition of its lesson.",
        f"Elmer: Elmer/{A} was downloaded under the name Frida.",
        f"These notebooks have the same code, which is not the handout's: Anouk/{A}, Boris/{A}",
    ]
    assert "Frida" in page(tmp_path / "out/names.html").text
    assert "Boris" not in page(tmp_path / "out/students/Anouk-feedback.html").text
    index = (tmp_path / "out/index.html").read_text("utf-8")
    assert not any(name in index for name in ("Anouk", "Cyril", "Elmer", "Frida", "Greta"))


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
