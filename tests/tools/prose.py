"""The paragraphs of a lesson's Markdown, each of which is translated by itself."""

import re
from collections.abc import Callable

from lesson_tools.markup import LINK, VERBATIM, collect, mask, substitute

HTML_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")


FORMULA_WORDS = re.compile(r"\\text\{([^{}]*)\}")


def map_paragraphs(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each paragraph that has words in it, and leave the rest as it is."""
    # A paragraph runs to a blank line, but not to one inside code or a formula.
    return substitute(
        re.compile(r"\S(?:.*?\S)??(?=[ \t]*\n[ \t]*\n|\s*\Z)", re.DOTALL),
        lambda block: change(block) if _has_words(block) else block,
        text,
    )


def paragraphs(text: str) -> list[str]:
    return collect(map_paragraphs, text)


def formulas(text: str) -> list[str]:
    return [m["display"] or m["inline"] for m in VERBATIM.finditer(text) if not m["code"]]


def _has_words(block: str) -> bool:
    captions = re.findall(r"""alt=["']([^"']*)""", block)
    in_formulas = FORMULA_WORDS.findall(" ".join(formulas(block)))
    prose = re.sub(r"&\w+;", "", HTML_TAG.sub("", LINK.sub("", mask(block))))
    return re.search(r"[^\W\d_]{2}", " ".join([prose, *captions, *in_formulas])) is not None
