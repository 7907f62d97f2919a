"""Remake the site's Chinese font: python -m tests.tools.subset_font FONT.ttc

FONT.ttc is NotoSansCJK-Regular.ttc, from Debian's fonts-noto-cjk. The subset has the 3,755
commonest characters of GB 2312, its punctuation, and every character of the catalogues.
"""

import sys

from fontTools import subset, ttLib

from lesson_lib.language import languages, translations
from lesson_tools.edition import TOOLS

FONT = TOOLS / "site/fonts" / "NotoSansCJKsc-subset.otf"


def characters() -> set[str]:
    pairs = (
        bytes([row, cell]) for row in (0xA1, 0xA3, *range(0xB0, 0xD8)) for cell in range(0xA1, 0xFF)
    )
    common = "".join(pair.decode("gb2312", errors="ignore") for pair in pairs)
    return set(common).union(
        *(text for code in languages() for text in translations(code).values())
    )


if __name__ == "__main__":
    fonts = ttLib.TTCollection(sys.argv[1], lazy=True)
    font = next(each for each in fonts if each["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"], desubroutinize=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters()))
    subsetter.subset(font)
    font.save(FONT)
