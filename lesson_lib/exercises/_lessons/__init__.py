"""One module a lesson, each with a list `EXERCISES`. Modules named `_*` are helpers."""
