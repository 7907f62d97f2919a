"""Mistakes that turn up in several lessons. Call one with the functions that make it."""

from functools import partial

from lesson_lib._support.catalogues import later
from lesson_lib.exercises._exercise import Mistake

touching_counts = partial(
    Mistake,
    later("touching counted as a hit"),
    later(
        "It counts shapes that exactly touch as a hit. Ask what each comparison gives when its "
        "two sides are equal: a test for a hit must then say no, and a test for a gap must say yes."
    ),
)

touching_is_outside = partial(
    Mistake,
    later("touching counted as outside"),
    later(
        "It says False where the inner shape touches the outline, which still counts as inside. "
        "Ask what each comparison gives when its two sides are equal: a test for fitting must then "
        "say yes, and a test for sticking out must say no."
    ),
)

or_for_and = partial(
    Mistake,
    later("“and” and “or” mixed up"),
    later(
        "It says True when only some of the conditions hold, though one that fails is enough for "
        "False. Look at how they are joined: reasons to say True take “and”, and reasons to say "
        "False take “or”."
    ),
)

corner_for_center = partial(
    Mistake,
    later("a corner taken for the centre"),
    later(
        "A rectangle's (x, y) is its top-left corner, and a circle's (x, y) is its centre. "
        "A rectangle runs from x to x + width, so its centre is half a width further on."
    ),
)

width_and_height_swapped = partial(
    Mistake,
    later("x and y swapped"),
    later("The width belongs with x and the height with y. They have changed places."),
)

circle_as_box = partial(
    Mistake,
    later("the circle taken as a box"),
    later(
        "Testing x and y separately tests the square round the circle, and its corners stick "
        "out. Put dx and dy together into one distance."
    ),
)

square_against_length = partial(
    Mistake,
    later("a square compared with a length"),
    later(
        "One side of the comparison is squared and the other is not. "
        "Compare the distance with a length, or d² with that whole length squared."
    ),
)

inside_missed = partial(
    Mistake,
    later("a shape wholly inside is missed"),
    later(
        "It notices outlines that cross. When one shape lies wholly inside the other, "
        "no outlines cross, and yet they overlap."
    ),
)

overlap_for_inside = partial(
    Mistake,
    later("overlapping taken for inside"),
    later("It says True for a shape that is partly in. Inside means that no part sticks out."),
)

roles_swapped = partial(
    Mistake,
    later("inner and outer swapped"),
    later("It says True when the outer shape lies inside the inner one. The order matters."),
)

back_to_front = partial(
    Mistake,
    later("True and False the wrong way round"),
    later("It gives the opposite of the right answer. Look at the direction of the test."),
)
