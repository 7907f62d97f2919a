"""The `lessons` commands, one module or folder each, and what they share."""

BACKUPS = "before-update"  # the folder in which `update` keeps what it replaces


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""
