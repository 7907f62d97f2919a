"""The `lessons` command. It imports lesson_lib, and lesson_lib never imports it."""


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""
