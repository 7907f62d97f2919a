"""`walls=`, `layer=` and Tiled's own files."""

import base64
import gzip
import json
import tracemalloc
import zlib

import numpy as np
import pytest

from lesson_lib import format_map, parse_map, read_map
from tests.library.test_map_formats import CSV, FORMS, HABITS, ROWS


def art(text, **options):
    return "/".join(format_map(parse_map(text, **options)).split())


@pytest.mark.parametrize(
    ("text", "walls", "expected"),
    [
        ("%%%\n% %\n%%%", "%", "###/#.#/###"),
        ("1111\n1.P1\n1111", "1", "####/#..#/####"),
        ("111\n1 1\n111", [1], "###/#.#/###"),
        ("  WW\nW PW\nWW\n", "W", "..##/#..#/##.."),
        ("    \nXX X\n\nXXXX", "X", "..../##.#/..../####"),
        ("Ｘ。\r\n。Ｘ", "Ｘ", "#./.#"),
        ("L = [\n'   ',\n'X  ',  # ground\n'XB ']", "XB", ".../#../##."),
        ('const m = ["#/*", "*/#"];', "#*", "#.#/#.#"),
        ('m = """\n    WW\n    W.\n    """', "W", "##/#."),
        ("[['#', '.'], ['.', 'x']]", "#x", "#./.#"),
        ("5,7\n7,12", [5, 12], "#./.#"),
        ("1,2\n2,12", "12", "../.#"),
        ("1 1 0\n0 1.0 1", 0, "..#/#.."),
        ("[[1, 0], [2, 1]]", range(1, 2), "#./.#"),
        ("2,-2147483646\n-1,3", [2], "##/.."),
        ("wall,wall,wall\n-1,4,-1\n4,4,4", ["wall", 4], "###/.#./###"),
        ("rock,grass\ngrass,sand", "rock", "#./.."),
        ("0,1,2,3,4\n-1,-1,9,-1,-1\n9,9,9,9,9", range(10), "#####/..#../#####"),
        ("[(3, 1), (3, 2), (0, 4)]", [3], "#./#./.."),
        ("type octile\nheight 1\nwidth 3\nmap\n@T.", "@", "#.."),
    ],
)
def test_the_user_says_what_is_a_wall(text, walls, expected):
    assert art(text, walls=walls) == expected


@pytest.mark.parametrize("form", [form for form in FORMS if "tiled" not in form])
def test_naming_the_usual_walls_changes_nothing(form):
    for habit in HABITS[:3]:
        tilemap = parse_map(habit(FORMS[form]), walls=[1, 37, *"#@OTW"])
        assert np.array_equal(tilemap.rows, ROWS)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("XX\nX.", {"walls": "x"}, "none of those.*'X' \\(3\\)"),
        ("X" * 5000, {"walls": "X"}, "4,096 cells"),
        ("X\n" * 5000, {"walls": "X"}, "4,096 cells"),
        (CSV, {"layer": "a"}, "no layers"),
    ],
)
def test_what_stays_in_doubt_is_refused(text, options, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text, **options)


def test_a_flat_layer_is_chosen_by_its_number():
    assert (
        art("m = {cols: 3, rows: 2, layers: [[1,1,1,\n1,1,1],[0,5,0,\n0,0,0]]}", layer=2)
        == ".#./..."
    )


TILES = [5, 0, 2**31 + 5, 0, 7, 7]
RAW = np.array(TILES, "<u4").tobytes()
PACKED = {"": RAW, "zlib": zlib.compress(RAW), "gzip": gzip.compress(RAW, mtime=0)}


def tmx(*layers, head='orientation="orthogonal"', size='width="3" height="2"'):
    inside = "".join(f'<layer name="{name}" {size}>{data}</layer>' for name, data in layers)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head} tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1" source="../gone.tsx"/><group>{inside}</group>'
        '<objectgroup><object template="/gone.tx"/></objectgroup></map>'
    )


def packed(kind, data=None):
    text = base64.b64encode(data or PACKED[kind]).decode()
    return f'<data encoding="base64" compression="{kind}">\n {text}\n</data>'


def tmj(**layer):
    layer = {"type": "tilelayer", "name": "“地面”", "width": 3, "height": 2} | layer
    layers = [{"type": "group", "layers": [layer]}, {"type": "objectgroup"}]
    return json.dumps({"tilewidth": 8, "tileheight": 8, "layers": layers}, ensure_ascii=False)


AS_CSV = f'<data encoding="csv">\n{str(TILES)[1:-1]}\n</data>'


@pytest.mark.parametrize(
    "text",
    [
        tmx(("a", AS_CSV)),
        tmx(("a", "<data>" + "".join(f'<tile gid="{n}"/>' for n in TILES) + "</data>")),
        *(tmx(("a", packed(kind))) for kind in PACKED),
        tmj(data=TILES),
        tmj(data=base64.b64encode(PACKED["zlib"]).decode(), encoding="base64", compression="zlib"),
    ],
)
def test_tiled_s_files_load_and_no_other_file_is_opened(text, tmp_path, monkeypatch):
    (tmp_path / "level.tmx").write_text(text, "utf-8-sig")
    assert format_map(read_map(tmp_path / "level.tmx")) == "#.#\n.##\n"
    monkeypatch.setattr("builtins.open", None)
    assert art(text, walls=[5]) == "#.#/..."
    assert parse_map(text).find(5) == ((0, 0), (2, 0))  # the second is mirrored


def test_one_of_several_layers_is_chosen_by_name():
    text = tmx(("Ground", '<data encoding="csv">1,1,2,1,1,1</data>'), ("Walls", AS_CSV))
    assert art(text, layer="Walls") == "#.#/.##"
    assert art(text, layer="Ground", walls=[2]) == "..#/..."
    for layer in None, "walls":
        with pytest.raises(ValueError, match="'Ground', 'Walls'; choose one, with layer="):
            parse_map(text, layer=layer)
    with pytest.raises(ValueError, match=r"no cell is empty.*'1' \(5\), '2' \(1\)"):
        parse_map(text, layer="Ground")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx(head='infinite="1"'), "endless.*untick Infinite"),
        (tmx(head='orientation="hexagonal"'), "not square.*Orthogonal"),
        (tmx(("a", '<data encoding="csv">1,1,1,1,1,1</data>')), "no cell is empty.*walls="),
        (tmj(data=[9] * 6), "no cell is empty.*walls="),
        ("9,9\n9,9", "no cell is empty.*walls="),
        (
            'return {\n  version = "1.5",\n  luaversion = "5.1",\n  layers = {{data = {1}}}}',
            r"\.tmx",
        ),
        (tmx(), "no tile layer"),
        ('<?xml version="1.0"?><tileset name="a"/>', "not its tileset"),
        (tmx(("a", AS_CSV))[:-9], "damaged"),
        (tmj(data=[1, 2]), "damaged"),
        (tmx(("a", packed("zstd", RAW))), "zstd.*CSV"),
        (tmx(("a", AS_CSV), size='width="5000" height="2"'), "4,096"),
        (
            '<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a SYSTEM "gone">]><map>&a;</map>',
            "damaged",
        ),
        ('{"ogmoVersion": "3.4", "layers": [{"tileset": "a", "data": [1, -1]}]}', "from Ogmo.*CSV"),
    ],
)
def test_a_file_that_cannot_be_read_says_why_and_what_to_do(text, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text)


@pytest.mark.parametrize("start", [b"", PACKED["gzip"]])
def test_a_packed_layer_cannot_swell_past_its_size(start):
    text = tmx(("a", packed("gzip", start + gzip.compress(bytes(2**25), 1))))
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"damaged.*wrong size"):
        parse_map(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24
