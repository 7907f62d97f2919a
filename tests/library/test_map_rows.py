"""Every line is a row. A level reads back as it was drawn, or is refused with its line."""

import json

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lesson_lib import format_map, parse_map

QUICK = settings(derandomize=True, deadline=None, max_examples=150)


def art(text, walls=None):
    return "/".join(format_map(parse_map(text, walls=walls)).split())


@st.composite
def levels(draw):
    """Rows of equal length, where some are all sky. The ground has two walls at its left end."""
    width = draw(st.integers(2, 12))
    row = st.text("####    PoKEYLevl@$12=-?墙", min_size=width, max_size=width)
    rows = draw(st.lists(row | st.just(" " * width), max_size=6))
    return [*rows, "##" + draw(row)[2:]]


def assert_reads_as(text, rows):
    level = parse_map(text, walls="#")
    width = max(map(len, rows))
    assert (level.width, level.height) == (width, len(rows))
    drawn = np.array([list(row.ljust(width)) for row in rows])
    assert np.array_equal(level.rows, drawn == "#")
    for symbol in np.unique(drawn).tolist():
        assert level.find(symbol) == tuple((x, y) for y, x in np.argwhere(drawn == symbol))


def trimmed(rows):
    """As an editor leaves them, so that a row of sky is an empty line."""
    return [row.rstrip() for row in rows]


ROWS = levels() | levels().map(trimmed)
INDENTS = st.sampled_from(["", "    ", "        ", "\t"])


@QUICK
@given(ROWS, st.sampled_from(["\n", "\r\n"]), st.integers(0, 2))
def test_plain_text_reads_back(rows, end, ends):
    assume(rows[0])  # an empty first line opens a long string
    assert_reads_as(end.join(rows) + end * ends, rows)


@QUICK
@given(ROWS, INDENTS, st.booleans(), st.booleans())
def test_a_long_string_reads_back(rows, closing, is_deeper, is_pasted_with_its_code):
    indent = closing + "    " * (is_deeper and bool(closing or is_pasted_with_its_code))
    text = "".join(f"\n{indent}{row}" if row else "\n" for row in rows) + f"\n{closing}"
    assert_reads_as(f'level = """{text}"""\n' if is_pasted_with_its_code else text, rows)


@QUICK
@given(ROWS, st.sampled_from([repr, json.dumps]), st.sampled_from([", ", ",  # a row\n    "]))
def test_a_list_of_strings_reads_back(rows, quote, gap):
    quoted = gap.join(quote(row).replace("\\u5899", "墙") for row in rows)
    assert_reads_as(f"L = [{quoted}]", rows)


@QUICK
@given(levels(), st.integers(0, 3), st.integers(0, 2))
def test_blank_columns_and_rows_at_the_edges_are_kept(rows, left, below):
    rows = [" " * left + row for row in rows]
    rows += [" " * len(rows[0])] * below
    assert_reads_as("\n".join(rows), rows)
    assert_reads_as("".join(f"\n    {row}" for row in rows) + "\n    ", rows)
    assert_reads_as("".join(f"\n{row}" for row in rows) + "\n", rows)  # as a shared game has it


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ("KEY\n  ###\nP   #\n#####", "#", "...../..###/....#/#####"),
        ("   o  o\n\nP\n#######", "#", "......./......./......./#######"),
        ("L = [' P      ',\n'XXXX   ']", "X", "......../####...."),
        ("m = '''\n     \n     \nP\n###\n'''", "#", "...../...../...../###.."),
        ("Cave\n###\n#.#", "#", "..../###./#.#."),
        ("+--+\n|  |\n+--+", "+-|", "####/#..#/####"),
        ("1      1\n1 1 2  1\n1 1 1111", "1", "#......#/#.#....#/#.#.####"),
        ("#,,#\n#..#\n#,.#", "#", "#..#/#..#/#..#"),
        ("W   W\nW W W", "W", "#...#/#.#.#"),
        ("['W W W', 'W P W']", "W", "#.#.#/#...#"),
        ("'X X ',\n' XX ',", "X", "#.#./.##."),
        # Spaces that are no cells
        ("\n    ###\n    #P#\n    # #\n", "#", "###/#.#/#.#"),
        ("\n      o\n    P\n    ####\n", "#", "..../..../####"),
        ("  #P. \n  ###\n\n", "#", "#../###"),
        (" W W W\n W . W", "W", "###/#.#"),
        ("0 0 0\n0 E W\n0 1 0", "W", ".../..#/..."),
        # Shared games hold these
        ("\n     X\n    XP\n", "X", ".....#/....#."),
        ("\n    \n#..#\n", "#", "..../#..#"),
        ("\n10, ,7\n7,7,10\n", [10], "#../..#"),
        ("\n-1,0,395\n", None, ".##"),
    ],
)
def test_what_is_drawn_is_read(text, walls, expected):
    assert art(text, walls) == expected


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ('String[] m = {\n  "WWW",\n  "W W",\n  "WWW"\n};', "W", "###/#.#/###"),
        ("#define N 3\nint m[2][N] = {\n {1, 1, 1}, // top\n {1, 0, 1}\n};", None, "###/#.#"),
        ("class A { int[][] m = new int[][]{{1,1,1},{1,0,1}}; }", None, "###/#.#"),
        ("char m[2][3] = {{'#','#','#'},\n{'#',' ','#'}};", "#", "###/#.#"),
        ("bool m[2][2] = {{true, true}, {true, false}};", "true", "##/#."),
        ("let m: [[u8; 3]; 2] = [[1, 1, 1], [1, 0, 1]];", None, "###/#.#"),
        ("int width = 3;\nint m[] = {1,1,1,\n1,0,1};", None, "###/#.#"),
        ('m = ("###\\n"\n     "#.#\\n")', None, "###/#.#"),
        ("const m = `\n###\n#@#`;", "#", "###/#.#"),
        ('m = ["W W W", "W . W"]', "W", "###/#.#"),
    ],
)
def test_code_round_the_rows_is_no_part_of_the_map(text, walls, expected):
    assert art(text, walls) == expected


@pytest.mark.parametrize(
    ("text", "walls", "message"),
    [
        ("Cave\n####\n#..#", None, "line 1: unknown symbol 'C'.*such as a title"),
        ("####\n#..#\n; 1", None, "line 3: .*such as a title"),
        ("第1关\n1,0,1\n1,1,1", [1], "line 1: .*ragged.*such as a title"),
        ("3 2\n1 1 1\n1 0 1", [1], "line 1: .*ragged"),
        ("####\n#..#\n\n####\n#.##", None, "line 3: this row is empty.*only one map"),
        ("1,1\n1,0\n\n1,1\n0,1", [1], "line 3: this row is empty"),
        ("    \n####", None, "line 1: unknown symbol ' '.*walls="),
        (" ##\n##", None, "line 1: unknown symbol ' '.*walls="),
        ("0,0,1\n0,-1,1\n1,0,0", None, "line 2: the floor may be 0, or -1.*walls="),
        ("0,1,2\n1,0,1\n1,1,1", [1], "line 1: the first row counts upward"),
        ("y,0,1,2\n0,1,0,1\n1,1,1,1\n2,0,0,0", [1], "line 1: the first row counts upward"),
        ("W W W\nW P W", "W", "line 1: these spaces may be floor"),
        ("11 1\n1 11", "1", "line 1: these spaces may be floor"),
        ("#\t#\n####\n####", "#", "line 1: a tab"),
        ('m = @"\nWWW\nW W";', "W", "line 3: .*looks like code"),
        ('"###\\n" +\n"# #\\n" +\n"###\\n";', "#", "line 3: .*looks like code"),
        ('rows.add("###");\nrows.add("# #");', "#", "line 2: .*check its brackets"),
        ("{1,1,1},\n{1,0,1},", [1], "line 1: .*check its brackets"),
        ("{{1,1,1},\n{1,0,1}", [1], "line 2: the array is broken"),
        ("c = [(255, 0, 0), (0, 9, 0)]\nm = ['###', '#.#']", None, "line 2: a second array"),
        ('a = """\n###\n"""\nb = """\n#.#\n"""', "#", "line 4: a second array"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, walls, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text, walls=walls)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("walls", [None, [1]])
def test_a_flat_list_is_refused_until_its_width_is_given(indent, walls):
    flat = json.dumps([1, 0, 0, 1] * 16, indent=indent)
    for text in flat, flat[1:-1], f'"intGridCsv": {flat},':
        with pytest.raises(ValueError, match=r"line \d: this is a flat list.*width = 9"):
            parse_map(text, walls=walls)
    assert art(f"width = 8\n{flat}", walls) == "/".join(["#..##..#"] * 8)
