"""Remake docs/pond.png, garden.png and animals.gif: `python -m tests.tools.animal_pictures`."""

from PIL import Image

from lesson_lib.exercises.notebook import code_cells, tags
from lesson_tools.edition import ROOT, load_edition


def worked_game(number):
    """The names of the lesson's notebook, once its worked cells have run, and its game."""
    (lesson,) = load_edition("en", only=[number], solutions=True).lessons.values()
    names = {}
    for cell in code_cells(lesson):
        if cell.id == "set-up" or tags(cell) & {"task", "exercise"}:
            exec(cell.source.replace("\nplay(", "\ngame = play(").split("\ncheck(")[0], names)
    return names, names["game"]


def run_for(game, seconds):
    game.play()
    for _ in range(round(60 * seconds)):
        game._advance(1 / 60)
    game.redraw()
    assert not game.error, game.error


def portraits(number):
    """Four animals in a row, each on its way to the right."""
    names, game = worked_game(number)
    looks = [names["MY_ANIMAL"], *names["ZOO"]][:4]
    places = [(11.5, 9.4), (21, 8.4), (13.5, 13), (19, 4.5)]
    game.game.animals = [names["hatch"](*each, 0.85) for each in zip(looks, places, strict=True)]
    for animal in game.game.animals:
        animal.food = 60, animal.joints[0][1]
    run_for(game, 0.4)
    return game.snapshot()


def film(number):
    _, game = worked_game(number)
    game.set(count=5)
    run_for(game, 2)
    frames = []
    for _ in range(56):
        run_for(game, 1 / 20)
        frames.append(game.snapshot().convert("RGB"))
    palette = frames[0].quantize(128, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


if __name__ == "__main__":
    for name, number in ("pond", "18"), ("garden", "19"):
        portraits(number).convert("RGB").save(ROOT / f"docs/{name}.png", optimize=True)
    first, *rest = film("18") + film("19")
    first.save(ROOT / "docs/animals.gif", save_all=True, append_images=rest, duration=50, loop=0)
