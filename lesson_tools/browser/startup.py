"""The browser's kernel runs this file as it starts, in the student's own namespace."""

__import__("lesson_tools.browser.kernel", fromlist=["prepare"]).prepare()
