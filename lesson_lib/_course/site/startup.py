"""The browser's kernel runs this file as it starts, in the student's own namespace."""

__import__("lesson_lib._course.site.kernel", fromlist=["prepare"]).prepare()
