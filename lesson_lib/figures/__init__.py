"""What each lesson draws: one module a lesson, one function a figure. All live in _lessons."""
