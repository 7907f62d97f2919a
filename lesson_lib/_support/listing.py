"""Show source as a beginner writes it: folded, lightly coloured, and without types."""

import ast
import keyword
import re

# Strict nbval compares this HTML, so it must not change with a highlighter's version.
_TOKENS = re.compile(rf"""(#.*|"{{3}}[\s\S]*?"{{3}}|"[^"\n]*")|\b({"|".join(keyword.kwlist)})\b""")
_STYLES = "{}", '<span style="color:#1b7a5e">{}</span>', '<b style="color:#0060a0">{}</b>'


def show_folded(title: str, code: str) -> None:
    from IPython.display import display
    from markupsafe import Markup

    # Splitting gives plain code, then a comment or string, then a keyword, over and over.
    pieces = enumerate(_TOKENS.split(code))
    colored = Markup().join(Markup(_STYLES[i % 3]).format(piece) for i, piece in pieces if piece)
    style = "padding:0.7em 1em;margin:0.4em 0;font-size:1.1em;line-height:1.4;overflow-x:auto"
    html = Markup(
        '<details><summary style="cursor:pointer;font-size:1.1em">{}</summary>'
        '<pre style="{};color:#1c2330;background-color:#f5f7fa">{}</pre></details>'
    ).format(title, style, colored)
    display({"text/html": str(html)}, raw=True)


def without_types(source: str) -> str:
    """Each function loses its annotations, and keeps its comments."""
    lines = source.split("\n")
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for node in (node for each in functions for node in each.body):
        if isinstance(node, ast.AnnAssign) and node.value:
            annotation = f": {ast.get_source_segment(source, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(annotation, "", 1)
    for function in sorted(functions, key=lambda each: each.lineno, reverse=True):
        if function.returns and function.body[0].lineno > function.returns.lineno:
            for argument in ast.walk(function.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = (
                f"{' ' * function.col_offset}def {function.name}({ast.unparse(function.args)}):"
            )
            lines[function.lineno - 1 : function.returns.end_lineno] = [header]
    return "\n".join(lines)
