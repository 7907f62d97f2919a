"""HTML from the templates. Whatever is filled in is escaped, so users' text stays text."""

from pathlib import Path
from typing import Any

import jinja2

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)


def render(template: str, **fields: Any) -> str:
    return _TEMPLATES.get_template(template).render(fields)
