"""The `lessons` commands, one module or folder each, and what they share."""


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""
