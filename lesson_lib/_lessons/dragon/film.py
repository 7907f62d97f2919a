"""A run as a looping GIF."""

import contextlib
import io
import itertools
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from lesson_lib._lessons.dragon.game import FRAME
from lesson_lib._lessons.dragon.picture import Picture
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib.creature import World
from lesson_lib.live.scene import Scene
from lesson_lib.maps.saved_files import require_saved_files

_SAMPLES = 4  # frames that choose the palette


def gif(
    world: World,
    poses: Sequence[Pose],
    skin: str,
    *,
    x_ray: bool = False,
    colors: int = 128,
    progress: Callable[[float], object] = lambda share: None,
) -> bytes:
    """All frames share one palette, so each stores only the pixels that changed."""
    picture = Picture(world)
    scene = Scene(picture.figure)

    def shoot(pose: Pose) -> Image.Image:
        with scene.frame():
            picture.draw(pose, skin, x_ray=x_ray, marker=False)
        return scene.image(1, moving=True)

    palette = _palette([shoot(poses[i * len(poses) // _SAMPLES]) for i in range(_SAMPLES)], colors)
    frames = []
    for done, pose in enumerate(poses, start=1):
        frames.append(shoot(pose).quantize(palette=palette, dither=Image.Dither.NONE))
        progress(done / len(poses))
    file = io.BytesIO()
    timing = {"duration": round(1000 * FRAME), "loop": 0}
    frames[0].save(file, "gif", save_all=True, append_images=frames[1:], optimize=True, **timing)
    return file.getvalue()


def _palette(samples: list[Image.Image], colors: int) -> Image.Image:
    """The flat colours of the artwork are the commonest, and must come through exactly."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for i, sample in enumerate(samples):
        sheet.paste(sample, (0, i * height))
    chosen: list[tuple[int, ...]] = []
    counted: list[tuple[int, Any]] = sheet.getcolors(sheet.width * sheet.height) or []
    for _, color in sorted(counted, reverse=True):
        apart = 6 if len(chosen) < colors / 3 else 22  # the rarer ones should fill the gaps
        if all(math.dist(color, other) > apart for other in chosen):
            chosen.append(color)
        if len(chosen) == colors:
            break
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for color in chosen for part in color])
    return palette


def save_new(name: str, make: Callable[[], bytes]) -> Path:
    """Write name.gif, or name_2.gif and so on if that exists. A failure leaves no file behind."""
    require_saved_files()
    for number in itertools.count(1):
        path = Path(f"{name}.gif" if number == 1 else f"{name}_{number}.gif")
        with contextlib.suppress(FileExistsError):
            file = path.open("xb")  # first, so that a read-only folder is found out at once
            break
    try:
        with file:
            file.write(make())
    except BaseException:
        path.unlink()
        raise
    return path
