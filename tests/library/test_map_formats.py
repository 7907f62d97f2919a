"""Each format, the ways people really write it, and what is refused."""

import io
import json

import numpy as np
import pytest

from lesson_lib.maps import parse_map

ROWS = [[1, 1, 1, 1, 0], [1, 0, 0, 1, 0], [0, 1, 0, 0, 1], [1, 0, 1, 1, 1]]


def rows_of(text):
    return [list(row) for row in parse_map(text).rows]


def table(separator, wall="1", floor="0", end=""):
    return "".join(separator.join(wall if n else floor for n in row) + end + "\n" for row in ROWS)


def numbered(text, separator=",", start=0):
    return "".join(f"{y}{separator}{row}\n" for y, row in enumerate(text.splitlines(), start))


def savetxt(**options):
    file = io.StringIO()
    np.savetxt(file, ROWS, **options)
    return file.getvalue()


CSV, ART = table(","), table("", "#", ".")
SNIPPET = """//0是地板，1是墙 [[9]]
    var map=[
        [1,1,1,1,0],
        [1,0,0,1,0], /* the hero's
        room */
        [0,1,0,0,1],
        [1,0,1,1,1],
    ]
    //起点
    hero={ left:1,top:1}
    ......
"""
LINE_FORMS = {
    "commas": CSV,
    "semicolons": table(";"),
    "tabs": table("\t"),
    "spaces": table(" "),
    "aligned": table("   "),
    "bits": table(""),
    "art": ART,
    "comma and space": table(", "),
    "comma and tab": table(",\t"),
    "blank floor": table(",", floor=""),
    "blank floor, tabs": table("\t", floor=""),
    "blank floor, semicolons": table(";", floor=""),
    "points": table(",", "1.0", "0.0"),
    "decimal commas": table(";", "1,0", "0,0"),
    "other numbers": table(",", "37"),
    "quoted": table(",", '"1"', '"0"'),
    "quoted blanks": table(",", '"1"', '""'),
    "quoted rows": "".join(f'"{row}"\n' for row in CSV.split()),
    "quoted art": "".join(f'"{row}"\n' for row in ART.split()),
    "closing commas": table(",", end=","),
    "closing commas but the last": table(",", end=",").rstrip(",\n"),
    "closing semicolons": table(",", end=";"),
    "closing commas, blank floor": table(",", floor="", end=","),
    "full width": table("，", "１", "０"),
    "list commas": table("、"),
    "full-width art": table("", "＃", "。"),
    "savetxt": savetxt(),
    "tiled": table(",", "395", "-1"),
    "tiled, flipped": table(",", "-2147483646", "-1"),
    "tiled through pandas": ",0,1,2,3,4\n" + numbered(table(",", "7.0", "-1.0")),
    "pandas": ",0,1,2,3,4\n" + numbered(CSV),
    "pandas, tabs": "\t0\t1\t2\t3\t4\n" + numbered(table("\t"), "\t"),
    "pandas, blank floor": ",0,1,2,3,4\n" + numbered(table(",", "1.0", "")),
    "numbered from 1": ",1,2,3,4,5\n" + numbered(CSV, start=1),
    "moving ai": "type octile\nheight 4\nwidth\t5\nmap\n@OTW.\n@GS@.\n.@..@\n@.@@@\n",
}
ARRAY_FORMS = {
    "json": json.dumps(ROWS),
    "indented json": json.dumps(ROWS, indent=2),
    "json object": json.dumps({"from": "http://a#b", "map": ROWS, "start": [1, 1]}),
    "python": f"level = {ROWS}  # [[0]]\nprint(len(level), (1, 2))",
    "tuples": repr(tuple(map(tuple, ROWS))),
    "list of tuples": repr(list(map(tuple, ROWS))),
    "numpy repr": repr(np.array(ROWS, dtype=np.uint8)),
    "numpy print": str(np.array(ROWS, dtype=float)),
    "typescript": f"const map: number[][] = {ROWS};",
    "javascript": SNIPPET,
    "strings": "L = [" + "".join(f"\n    '{row}'," for row in ART.split()) + "  # the end\n]",
    "strings in javascript": f"const level = {json.dumps(table('').split())};",
    "flat, with its size": f"m = {{cols: 5, rows: 4, tiles: {sum(ROWS, [])}}}",  # noqa: RUF017
    "chinese brackets": str(ROWS).translate(str.maketrans("[],", "【】，")),
}
FORMS = LINE_FORMS | ARRAY_FORMS
HABITS = [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: "\n\n" + text.replace("\n", "  \n") + "\n",
    lambda text: text.replace("\n", "\r\r\n"),
    lambda text: text.rstrip("\n"),
    lambda text: f"```text\n{text}\n```\n",
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_map_however_it_was_saved(form):
    for habit in HABITS:
        assert rows_of(habit(FORMS[form])) == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0", [[0]]),
        (".", [[0]]),
        ("[[7]]", [[1]]),
        ("1\n0\n2", [[1], [0], [1]]),
        ("10", [[1, 0]]),
        ("395\n-1\n10", [[1], [0], [1]]),
        ("0.5,-0,1e-9,-2", [[1, 0, 1, 1]]),
        ("[[-1, 0]]", [[1, 0]]),  # only a table can be Tiled's export
        ("0,1\n1,0", [[0, 1], [1, 0]]),  # too short to be numbering
        ("1,2,3\n0,0,0", [[1, 1, 1], [0, 0, 0]]),
        (",0,1\n0,1,0\n1,0,0", [[1, 0], [0, 0]]),
        (",1\n1,0", [[0, 1], [1, 0]]),
        ("1,1\n,\n1,0", [[1, 1], [0, 0], [1, 0]]),
        (",,,\n,1,0,\n,0,1,\n,,,", [[1, 0], [0, 1]]),  # floor is written, so blanks are margin
        (",,\n1,,1\n,,", [[0, 0, 0], [1, 0, 1], [0, 0, 0]]),  # blanks are the floor
        ("\t1 0\n\t0 1", [[1, 0], [0, 1]]),
    ],
)
def test_the_documented_readings(text, rows):
    assert rows_of(text) == rows


def test_mud_is_floor_and_keeps_its_x_and_y():
    tilemap = parse_map("#.~\n~..")
    assert tilemap.rows == ((1, 0, 0), (0, 0, 0))
    assert tilemap.mud == {(2, 0), (0, 1)}


HEADER = "type octile\nheight 2\nwidth 3\nmap\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: .*empty"),
        (" \n\t\n", "line 1: .*empty"),
        (",,\n,,", "line 1: .*empty"),
        ("[[]]", "line 1: .*empty"),
        ("\nhello there", "line 2: .*'h'"),
        ("1,0,1\n1,0\n1,1,1", "line 2: .*ragged.* 2, .*line 1 .* 3"),
        ("1,0\n1,0,1\n1,1,1", "line 1: .*ragged"),
        ("###\r\n#.\r\n###", "line 2: .*ragged"),
        ("101\n1\n101", "line 2: .*ragged"),
        ("/* a\nb */ [\n[1,0],\n[1],\n[0,0]]", "line 4: .*ragged"),
        ("1,l,1\n1,0,1", "line 1: unknown symbol 'l' in column 2"),
        ("1,wall,1\n1,0,1", "line 1: unknown symbol 'wall'"),
        ("wall,1,1\n1,0,1", "line 1: unknown symbol 'wall'"),
        ("x,x,x\n1,0,1", "line 1: unknown symbol 'x'"),
        (",l,\n1,,1", "line 1: unknown symbol 'l'"),
        ("NaN,0,1\n0,0,1\n1,1,0", "line 1: unknown symbol 'NaN'"),
        ("1 0 1\n1,0,1\n1,0,1", "line 1: .*ragged"),
        ("1,0\nnan,1", "line 2: unknown symbol 'nan'"),
        ("#SE#\n#..#", "line 1: .*'S' in column 2"),
        ("XXXX\n#..#", "line 1: .*'X'"),
        ("####\n#  #\n####", "line 2: .*' ' in column 2.* \\. for floor"),
        ("1O1\n101\n111", "line 1: .*'O'"),
        ("120\n012", "line 1: .*'2' in column 2.*walls="),
        ("0,1,2\n7,0,3", "line 1: .*numbering or tiles"),
        ("0,1,2\n-1,-1,-1", "line 1: .*numbering or tiles"),
        ("a = [[1]]\nb = [[0]]", "line 2: .*ambiguous"),
        ("[[1,0],\n[0,1]", "line 2: .*broken"),
        ("[[1,0],\n[0,1]],\n[1,1]]", "line 3: .*brackets"),
        ("[[1,0],\n0,1],\n[1,1]]", "line 2: .*broken"),
        ("[[1,,0]]", "line 1: cell 2"),
        ("[[1,\n0 1]]", "line 1: unknown symbol '0 1'"),
        ("[[0, 0]] * 3", "line 1: .*write out every row"),
        ("[[0] * 3]", "line 1: .*broken"),
        ("[[1 + 1]]", "line 1: unknown symbol '\\+' in column 2"),
        ("[[[1]]]", "line 1: .*nested deeper"),
        (HEADER + "...\n..", "line 6: .*width is 3"),
        (HEADER + "...", "line 5: .*height is 2"),
        (HEADER + "...\n.x.", "line 6: .*'x'"),
        ("type octile\nheight 2\nmap\n...", "line 1: .*'width N'"),
        ("m = {cols: 3, rows: 2, layers: [[1,1,1,\n1,1,1],[0,5,0,\n0,0,0]]}", "'1', '2'.*layer="),
        ("m = {layers: [[1,1,1,\n1,1,1],[0,5,0,\n0,0,0]]}", "flat list"),
        ("tiles = [1,1,1,\n1,0,1]", "flat list.*width = 9"),
        ("walls = [(3, 1), (3, 2), (2, 4)]", "walls="),
        ("0,1,2,3,4\n-1,-1,9,-1,-1\n9,9,9,9,9", "first row.*numbering or tiles.*delete.*walls="),
        ("0,-1\n1,9\n2,9\n3,-1\n4,9", "first column.*numbering or tiles.*delete.*walls="),
        ("%%%\n% %\n%%%", r"unknown symbol '%'.*'%' \(8\), ' ' \(1\).*walls="),
        ("1111\n1.P1\n1111", r"'1' \(10\), '\.' \(1\), 'P' \(1\).*walls="),
        ("['WWW', 'W W']", r"'W' \(5\).*walls="),
        ("['PE.', '#.#', '###']", "walls="),
        ("5,7\n7,7", r"no cell is empty.*'7' \(3\).*walls="),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text)


@pytest.mark.parametrize(
    "write",
    [
        lambda w, h: ("#" * w + "\n") * h,
        lambda w, h: (",".join("1" * w) + "\n") * h,
        lambda w, h: str([[1] * w] * h),
        lambda w, h: f"type octile\nheight {h}\nwidth {w}\nmap\n" + ("@" * w + "\n") * h,
        lambda w, h: (
            f",{','.join(map(str, range(w)))}\n" + numbered((",".join("1" * w) + "\n") * h)
        ),
    ],
)
def test_the_limit_is_4096_cells_a_side(write):
    assert parse_map(write(4096, 2)).width == 4096
    assert parse_map(write(2, 4096)).height == 4096
    for width, height in [(4097, 2), (2, 4097), (9000, 2), (2, 9000)]:
        with pytest.raises(ValueError, match=r"line \d+: .*4,096"):
            parse_map(write(width, height))


def test_very_deep_and_very_large_input_is_refused():
    with pytest.raises(ValueError, match="nested deeper"):
        parse_map("[" * 100_000)
    with pytest.raises(ValueError, match="4,096"):
        parse_map("[" + "#\n" * 150_000)
    with pytest.raises(ValueError, match="64 MB"):
        parse_map("#" + " " * 2**26)


def test_only_text_is_taken():
    with pytest.raises(TypeError, match="text must be a str"):
        parse_map(b"#.")
