import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lesson_lib import language

FIRST = r"""# First steps

Is $a < b$? See [the rule](01_second.ipynb#The-rule) and [a guide](../docs/guide.md).

![A dragon](images/dragon.png)

$$d = \sqrt{x^2 + y^2}$$

<details><summary>Show the answer</summary>

Yes, by $2$.

<details><summary>Why?</summary>Count.</details>
</details>"""


def tagged(tag):
    return {"tags": [tag]}


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    """Two tiny lessons and an empty locale folder, in place of the real ones."""
    root = (tmp_path / "checkout").resolve()
    notebooks = root / "notebooks"
    for name, content in {"docs/guide.md": b"guide", "notebooks/images/dragon.png": b"png"}.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_bytes(content)
    picture = new_output(
        "display_data", {"image/png": "AAAA"}, metadata={"image/png": {"alt": 'Two "boxes"'}}
    )
    set_up = 'set_language = tr = print\nset_language("en")'
    cells = {
        "00_first": [
            new_markdown_cell(FIRST),
            new_code_cell(set_up, outputs=[new_output("stream", text="<b>en</b>")]),
            new_code_cell('tr("Gap {gap}")', outputs=[picture], metadata=tagged("main-figure")),
            new_markdown_cell("Your turn.", metadata=tagged("task")),
            new_code_cell("pass", metadata=tagged("hints")),
            new_code_cell("pass", metadata=tagged("source")),
        ],
        "01_second": [new_markdown_cell("# Second\n\n## The rule"), new_code_cell(set_up)],
    }
    for name, content in cells.items():
        nbformat.write(new_notebook(cells=content), notebooks / f"{name}.ipynb")
    monkeypatch.setattr("lesson_tools.edition.NOTEBOOKS", notebooks)
    monkeypatch.setattr("lesson_tools.edition.ROOT", root)
    monkeypatch.setattr("lesson_lib.language.LOCALE", root / "locale")
    language.translations.cache_clear()
    yield notebooks
    language.translations.cache_clear()
