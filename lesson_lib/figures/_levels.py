"""The small maps of lessons 05 and 06."""

from lesson_lib.tilemap import TileMap


def level(art: str) -> TileMap:
    """A map from rows split by white space: # is wall, ~ is mud, anything else is floor."""
    rows = art.split()
    mud = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "~"]
    return TileMap([[int(tile == "#") for tile in row] for row in rows], mud=mud)


# The article's player starts at (2, 2). Three cells of the last column are sealed off.
ARTICLE = level("""
    ########.
    #.#.#...#
    #...#.##.
    ##.....#.
    #########
""")
