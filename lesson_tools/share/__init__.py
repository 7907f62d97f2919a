"""Share a game as a link. docs/site.md says what a link holds, and what it may do.

In a lesson, `button` has `packing` write the game out, and `link` turn that into an address.
`page/` opens the address, and runs `player` in a sandbox. `pages` puts that page in the site.
"""

from typing import Any

from lesson_lib.live.game import on_play


def offer() -> None:
    """From now on, every game has a Share button."""

    def add_button(game: Any) -> None:
        from lesson_tools.share.button import add_to  # no other lesson waits for it

        add_to(game)

    on_play.append(add_button)
