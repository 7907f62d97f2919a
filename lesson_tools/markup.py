"""The parts of a lesson's Markdown: code, formulas and links."""

import re
from collections.abc import Callable

_CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)|<(?P<tag>code|pre)\b.*?</(?P=tag)>"
_FORMULA = r"(?<!\\)(?:\$\$(?P<display>.+?)\$\$|\$(?P<inline>(?:(?!\n\n)[^$])+?)(?<!\\)\$)"
VERBATIM = re.compile(f"(?P<code>{_CODE})|{_FORMULA}", re.DOTALL)
LINK = re.compile(
    r"""(?<=\]\(<) [^>\n]+                            # [words](<a name with spaces>)
    | (?<=\]\() (?!<) (?: [^()\s] | \([^()\s]*\) )+  # [words](name)
    | (?<=\]:\ ) \S+$                                # [words]: name
    | (?: (?<=href=["']) | (?<=src=["']) ) [^"']+
    | (?: (?<=\ href=) | (?<=\ src=) ) [^"'\s>]+""",
    re.M | re.X,
)


def map_links(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to the address of each link and image."""
    return substitute(LINK, change, text)


def links(text: str) -> list[str]:
    return collect(map_links, text)


def local_path(address: str) -> str:
    """The file part of a relative address; "" for a web address or a place on the same page."""
    return "" if re.match(r"[a-zA-Z][\w+.-]*:|//", address) else re.split("[?#]", address)[0]


def map_formulas(text: str, change: Callable[[str, bool], str]) -> str:
    """Replace each formula by `change(latex, on_its_own_line)`."""
    return VERBATIM.sub(
        lambda m: m[0] if m["code"] else change(m["display"] or m["inline"], bool(m["display"])),
        text,
    )


def mask(text: str) -> str:
    """`text` at the same length, with its code and formulas blotted out."""
    return VERBATIM.sub(lambda match: "0" * len(match[0]), text)


def substitute(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """Like `pattern.sub`, but blind to what is inside code and formulas."""
    pieces, done = [], 0
    for match in pattern.finditer(mask(text)):
        pieces += [text[done : match.start()], change(text[match.start() : match.end()])]
        done = match.end()
    return "".join(pieces) + text[done:]


def collect(mapper: Callable[[str, Callable[[str], str]], str], text: str) -> list[str]:
    found: list[str] = []

    def note(piece: str) -> str:
        found.append(piece)
        return piece

    mapper(text, note)
    return found
