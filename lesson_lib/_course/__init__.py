"""The course as files: its editions, the projector view, the handouts and the translations."""


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""
