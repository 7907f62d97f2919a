"""One figure or game from a lesson's own code, which runs on the worked answers."""

from lesson_tools.edition import find_lesson
from tests.driver import figures_in


def lesson(number, description, edit=None):
    """The notebook's names, and the figure whose description begins with these words."""
    names = {}
    figures = figures_in(find_lesson(number), edit=edit, namespace=names)
    (live,) = [live for _, live in figures if live.description.startswith(description)]
    return names, live
