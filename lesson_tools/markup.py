"""The parts of a lesson's Markdown: paragraphs, code, formulas and links."""

import re
from collections.abc import Callable

_CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)|<(?P<tag>code|pre)\b.*?</(?P=tag)>"
_FORMULA = r"(?<!\\)(?:\$\$(?P<display>.+?)\$\$|\$(?P<inline>(?:(?!\n\n)[^$])+?)(?<!\\)\$)"
_VERBATIM = re.compile(f"(?P<code>{_CODE})|{_FORMULA}", re.DOTALL)
_LINK = re.compile(
    r"""(?<=\]\(<) [^>\n]+                            # [words](<a name with spaces>)
    | (?<=\]\() (?!<) (?: [^()\s] | \([^()\s]*\) )+  # [words](name)
    | (?<=\]:\ ) \S+$                                # [words]: name
    | (?: (?<=href=["']) | (?<=src=["']) ) [^"']+
    | (?: (?<=\ href=) | (?<=\ src=) ) [^"'\s>]+""",
    re.M | re.X,
)
HTML_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")
FORMULA_WORDS = re.compile(r"\\text\{([^{}]*)\}")


def map_paragraphs(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each paragraph that has words in it, and leave the rest as it is."""
    # A paragraph runs to a blank line, but not to one inside code or a formula.
    return _substitute(
        re.compile(r"\S(?:.*?\S)??(?=[ \t]*\n[ \t]*\n|\s*\Z)", re.DOTALL),
        lambda block: change(block) if _has_words(block) else block,
        text,
    )


def paragraphs(text: str) -> list[str]:
    return _collect(map_paragraphs, text)


def map_links(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to the address of each link and image."""
    return _substitute(_LINK, change, text)


def links(text: str) -> list[str]:
    return _collect(map_links, text)


def local_path(address: str) -> str:
    """The file part of a relative address; "" for a web address or a place on the same page."""
    return "" if re.match(r"[a-zA-Z][\w+.-]*:|//", address) else re.split("[?#]", address)[0]


def map_formulas(text: str, change: Callable[[str, bool], str]) -> str:
    """Replace each formula by `change(latex, on_its_own_line)`."""
    return _VERBATIM.sub(
        lambda m: m[0] if m["code"] else change(m["display"] or m["inline"], bool(m["display"])),
        text,
    )


def formulas(text: str) -> list[str]:
    return [m["display"] or m["inline"] for m in _VERBATIM.finditer(text) if not m["code"]]


def mask(text: str) -> str:
    """`text` at the same length, with its code and formulas blotted out."""
    return _VERBATIM.sub(lambda match: "0" * len(match[0]), text)


def _has_words(block: str) -> bool:
    captions = re.findall(r"""alt=["']([^"']*)""", block)
    in_formulas = FORMULA_WORDS.findall(" ".join(formulas(block)))
    prose = re.sub(r"&\w+;", "", HTML_TAG.sub("", _LINK.sub("", mask(block))))
    return re.search(r"[^\W\d_]{2}", " ".join([prose, *captions, *in_formulas])) is not None


def _substitute(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """Like `pattern.sub`, but blind to what is inside code and formulas."""
    pieces, done = [], 0
    for match in pattern.finditer(mask(text)):
        pieces += [text[done : match.start()], change(text[match.start() : match.end()])]
        done = match.end()
    return "".join(pieces) + text[done:]


def _collect(mapper: Callable[[str, Callable[[str], str]], str], text: str) -> list[str]:
    found: list[str] = []

    def note(piece: str) -> str:
        found.append(piece)
        return piece

    mapper(text, note)
    return found
