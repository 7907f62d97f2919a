"""One folder for each lesson, named as its notebook is. docs/code.md has the recipe."""
