"""The browser's kernel runs this file as it starts, in the student's own namespace."""

__import__("lesson_lib._commands.site.kernel", fromlist=["prepare"]).prepare()
__import__("lesson_lib._commands.site.share", fromlist=["offer"]).offer()
