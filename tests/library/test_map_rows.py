"""Which lines of a level file are its rows. A doubtful line is refused, and never swallowed."""

import pytest

from lesson_lib import format_map, parse_map

ROOM = "#####\n#@$.#\n#####"
CAVE = "  ####\n###  #\n#@$ .#\n######"
LETTERS = "WWWWW\nWP gW\nWWWWW"
MAPS = [
    (ROOM, "#", "#####/#...#/#####"),
    (CAVE, "#", "..####/###..#/#....#/######"),
    (LETTERS, "W", "#####/#...#/#####"),
    ("#####\n#...#\n#####", None, "#####/#...#/#####"),
    ("11111\n10001\n11111", None, "#####/#...#/#####"),
    ("11111\n12031\n11111", "1", "#####/#...#/#####"),
    ("1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1", None, "#####/#...#/#####"),
    ("1,1,1,1,1\n1,2,0,0,1\n1,1,1,1,1", [1], "#####/#...#/#####"),
    ("W W W W W\nW P . . W\nW W W W W", "W", "#####/#...#/#####"),
    ("#\t#\t#\t#\t#\n#\t.\t.\t.\t#\n#\t#\t#\t#\t#", None, "#####/#...#/#####"),
]
CAPTIONS = [
    "Title: first steps",
    "; 1",
    ";   12",
    "; Level #1",
    "// my maze",
    "World 1",
    "by me",
    "LEVEL 12",
    "第3关",
    "'Down the well'",
    "Title: Wet Walk\nAuthor: W. Wu\nComment:\nPush it left, then up.\nComment-End:",
    "coins=12\n---",
    "Level 1\n=======",
]


def art(text, walls=None):
    return "/".join(format_map(parse_map(text, walls=walls)).split())


@pytest.mark.parametrize(("text", "walls", "expected"), MAPS)
def test_captions_above_and_below_are_left_out(text, walls, expected):
    for caption in CAPTIONS:
        for form in "{0}\n{1}", "{1}\n{0}\n", "{0}\n\n{1}\n\n{0}":
            assert art(form.format(caption, text), walls) == expected, (caption, form)


@pytest.mark.parametrize(("text", "walls", "expected"), MAPS)
def test_a_header_that_gives_the_size_is_left_out(text, walls, expected):
    w, h = expected.index("/"), expected.count("/") + 1
    sizes = [f"{w} {h}", f"{h},{w}", f"{h}", f"{w}\n{h}", f"{w} x {h}", f"{h} {w}\n1 1\n3 1"]
    for size in [*sizes, f"Cave 2\n{w} {h}\n", f"width {w}\nheight {h}"]:
        assert art(f"{size}\n{text}", walls) == expected, size


@pytest.mark.parametrize(("text", "walls", "expected"), MAPS)
def test_other_numbers_are_refused_with_their_line(text, walls, expected):
    for numbers in "7 9", "7", "7,9":
        with pytest.raises(ValueError, match="line 1: "):
            art(f"{numbers}\n{text}", walls)
        with pytest.raises(ValueError, match=f"line {expected.count('/') + 2}: "):
            art(f"{text}\n{numbers}", walls)


@pytest.mark.parametrize(("text", "walls", "expected"), MAPS)
@pytest.mark.parametrize(
    "parting",
    [
        "; 1",
        "Level 2",
        "## Level 2 ##",
        "#2",
        "2",
        "---",
        "-" * 20,
        "Maze2",
        "# LEVEL 2 #",
        "# 第2关 #",
    ],
)
def test_several_levels_are_refused_at_the_line_between_them(text, walls, expected, parting):
    for gap in "", "\n":
        with pytest.raises(ValueError, match=f"line {expected.count('/') + 2}: "):
            art(f"{text}\n{parting}\n{gap}{text}\n", walls)


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ("3,3\n###\n#.#\n###", "#", "###/#.#/###"),
        ("3 3\n###\n#.#\n###", "#", "###/#.#/###"),
        ("3\n###\n#.#\n###", "#", "###/#.#/###"),
        ("3 3\n111\n101\n111", None, "###/#.#/###"),
        ("3 3\n# P #\n# . .\nC . #", "#", "#.#/#../..#"),
        ("WPWW\nW W ", "W", "#.##/#.#."),
        ("SFFF\nFHFH\nHFFG", "H", "..../.#.#/#..."),
        ("GOOXO\nXXOXO\nOXOSX", "X", "...#./##.#./.#..#"),
        ("abcd\nbcda\ncdab", "a", "#.../...#/..#."),
        ("#abc#\n#...#\n#####", "#", "#...#/#...#/#####"),
        ("#####\n#abc  #\n#####", "#", "#####../#.....#/#####.."),
        ("墙墙墙\n墙人墙\n墙墙墙", "墙", "###/#.#/###"),
        ("+--+\n|  |\n+--+", "+-|", "####/#..#/####"),
        ("----\n|  |\n----", "-|", "####/#..#/####"),
        ("....\n.P..\n1111", "1", "..../..../####"),
        ("1111\n1  1\n1111", "1", "####/#..#/####"),
        ("  P\n\n   2\nXXXXX", "X", "...../...../...../#####"),
        ("XXXXXXXX\nX XCXP X\nXXXXXXXX", "X", "########/#.#.#..#/########"),
        (" XX X \n  P   \n XCXP ", "X", ".##.#./....../.#.#.."),
        ("1      1\n1 1 2  1\n1 1 1111", "1", "#......#/#.#....#/#.#.####"),
        ("3\t2\t\n#\t.\t#\n.\t.\t#", None, "#.#/..#"),
        ("  ##   \n#@ # \n####  ", "#", "..##/#..#/####"),
        ("#,,#\n#..#\n#,.#", "#", "#..#/#..#/#..#"),
        ("    ###\n    #P#\n    # #", "#", "###/#.#/#.#"),
        (" W W W\n W . W", "W", "###/#.#"),
        ("W  W  W\nW  .  P", "W", "###/#.."),
        ("0 0 0\n0 E W\n0 1 0", "W", ".../..#/..."),
        ("rock sand\nsand sand", "rock", "#./.."),
        ("S,W,G\n0,0,1", "W1", ".#./..#"),
        ("3,3,3\n3,0,3\n3,0,3\n3,3,3", None, "###/#.#/#.#/###"),
    ],
)
def test_rows_that_look_like_something_else_are_kept(text, walls, expected):
    assert art(text, walls) == expected


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ('String[] m = {\n  "WWW",\n  "W W",\n  "WWW"\n};', "W", "###/#.#/###"),
        ("{1,1,1},\n{1,0,1},", [1], "###/#.#"),
        ("#define N 3\nint m[2][N] = {\n {1, 1, 1}, // top\n {1, 0, 1}\n};", None, "###/#.#"),
        ("class A { int[][] m = new int[][]{{1,1,1},{1,0,1}}; }", None, "###/#.#"),
        ("char m[2][3] = {{'#','#','#'},\n{'#',' ','#'}};", "#", "###/#.#"),
        ("bool m[2][2] = {{true, true}, {true, false}};", "true", "##/#."),
        ("let m: [[u8; 3]; 2] = [[1, 1, 1], [1, 0, 1]];", None, "###/#.#"),
        ("int width = 3;\nint m[] = {1,1,1,\n1,0,1};", None, "###/#.#"),
        ('m = ("###\\n"\n     "#.#\\n")', None, "###/#.#"),
        ("const m = `\n###\n#@#`;", "#", "###/#.#"),
        ('m = ["W W W", "W . W"]', "W", "###/#.#"),
        ('m = ["Cave", "WWWW"]', "W", "..../####"),
    ],
)
def test_code_round_the_rows_is_no_part_of_the_map(text, walls, expected):
    assert art(text, walls) == expected


@pytest.mark.parametrize(
    ("text", "walls", "message"),
    [
        ("2 2\n1 1\n1 0", None, "line 1: '2 2' may or may not be a row"),
        ("2 2\n1 1\n1 0", [1], "line 1: '2 2' may or may not be a row"),
        ("3,2,\n1,1,1\n1,0,1", [1], "line 1: '3,2,' may or may not"),
        ("3 4\n###\n#.#\n###", "#", "line 1: '3 4' may or may not"),
        (f"World\n{LETTERS}", "W", "line 1: 'World' may or may not"),
        (f"{ROOM}\n#abc##", "#", "line 4: '#abc##' may or may not"),
        (f"{ROOM}\n}}", "#", "line 4: '}' may or may not"),
        (f"{CAVE}\n\n{ROOM}", "#", "line 5: this line may part two maps"),
        (f"{ROOM}\n; 1\n\n{CAVE}\n; 2", "#", "line 4: '; 1' is not a row.*only one map"),
        ("# my maze\n#\n#####\n#@ .#\n#####", "#", "line 2: '#' may or may not"),
        ("////\n#..#\n####", "#/", "line 1: '////' may or may not"),
        (f"W=5 H=3\n{ROOM}", "#", "line 1: 'W=5 H=3' may or may not"),
        (f"[5,3]\n{ROOM}", "#", "line 1: .*may or may not"),
        (f"{ROOM}\nP 1 1\nE 3 1", "#", "line 4: 'P 1 1' may or may not"),
        (f"{ROOM}\n1.5 2.25 90", "#", "line 4: .*may or may not"),
        ('m = @"\nWWW\nW W";', "W", "line 3: .*looks like code"),
        ("c = [(255, 0, 0), (0, 9, 0)]\nm = ['###', '#.#']", None, "line 2: a second array"),
        ("Dear Sam,\nhere is my maze.\nBye", "a", "line 1: .*no map"),
        ("2 2\nrock,sand\nsand,sand", "rock", "line 2: .*may or may not"),
        ("W1 G G\nG W1 G\nG G W1", "W1", "line 1: these spaces may be floor"),
        ('rows.add("###");\nrows.add("# #");', "#", "line 2: .*looks like code"),
        ('"###\\n" +\n"# #\\n" +\n"###\\n";', "#", "line 3: .*looks like code"),
        ("{1,1,1},", [1], "line 1: .*check its brackets"),
        ("{{1,1,1},\n{1,0,1}", [1], "line 2: the array is broken"),
        ('d = {{0,1},{1,0}};\nm = {"###", "#.#"};', "#", "line 2: a second array"),
        ('a = """\n###\n"""\nb = """\n#.#\n"""', "#", "line 4: a second array"),
        ("d = [[0, 1], [1, 0], [0, -1], [-1, 0]]", None, "line 1: .*list of coordinates"),
    ],
)
def test_a_doubtful_line_is_named(text, walls, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text, walls=walls)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"01234\n{ROOM}", 1),
        (f"{ROOM}\n12345", 4),
        ("0123456789012\n#############\n#...........#", 1),
        ("  01234\n0 #####\n1 #...#\n2 #####", 1),
        ("1: #####\n2: #...#\n3: #####", 1),
        ("##### 0\n#...# 1\n##### 2", 1),
        ("\n".join(f"{n:2} #.#" for n in range(12)), 1),
    ],
)
def test_numbering_round_a_drawing_is_not_read_as_floor(text, line):
    with pytest.raises(ValueError, match=f"line {line}: .*may count the rows or columns"):
        parse_map(text, walls="#")


@pytest.mark.parametrize(
    "text",
    [
        "5#\n#@$.#\n5#",
        *(f"{n}#\n#@$.#\n{n}#" for n in (10, 20, 21)),
        "6#|#@2-.#|6#",
        "#####|#@$.#|#####",
        "| # | # | # |\n|---|:-:|---|\n| # | . | # |",
        "# | # | #\n--- | --- | ---\n# | . | #",
        "|#|#|#|\n|#|.|#|",
    ],
)
def test_shorthand_and_ruled_tables_are_not_read_as_floor(text):
    with pytest.raises(ValueError, match=r"line 1: .*may not be a plain row"):
        parse_map(text, walls="#")


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ("['123', '#.#']", "#", ".../#.#"),
        ("123\n100", "1", "#../#.."),
        ("#2#\n#.#", "#", "#.#/#.#"),
        ("|.|\n|P|", "|", "#.#/#.#"),
        ("#####\n#|.|#\n#####", "#", "#####/#...#/#####"),
    ],
)
def test_digits_and_bars_may_still_be_tiles(text, walls, expected):
    assert art(text, walls) == expected
