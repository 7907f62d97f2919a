"""What each colour means, in every lesson. The hues stay apart for colour-blind readers."""

__all__ = [
    "CLEAR",
    "FIRST",
    "GHOST",
    "GRID",
    "HIT",
    "INK",
    "MEASURE",
    "MUD",
    "PAPER",
    "SECOND",
    "WALL",
]

FIRST = "#0072b2"  # the first shape, the leader, the player: what you usually move
SECOND = "#d98200"  # the second shape, the followers, the goal
HIT = "#cc3311"  # an overlap, a refused move, a wrong answer
CLEAR = "#00897b"  # a gap, a free move, a right answer
MEASURE = "#9437a8"  # what the algorithm works out: a distance, a closest point, a route
GHOST = "#7d8795"  # an old position, a guide line
WALL = "#46505e"
MUD = "#b8986a"
INK = "#1c2330"
GRID = "#e4e8ee"
PAPER = "#ffffff"
