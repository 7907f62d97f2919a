"""Mechanical one-edit changes to a piece of source."""

import ast
import copy

_OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
}
_PAIRS = "x y, left right, top bottom, width height, min max, any all, sin cos, floor ceil"
_TWINS = {a: b for pair in _PAIRS.split(",") for a, b in (pair.split(), pair.split()[::-1])}


def _edits(node):
    """(field, new value) for each change to this one node."""
    if isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            for other in _OPERATORS.get(type(operator), []):
                yield "ops", [*node.ops[:place], other(), *node.ops[place + 1 :]]
    elif isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.AugAssign):
        for other in _OPERATORS.get(type(node.op), []):
            yield "op", other()
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield "value", node.value + 1
    elif isinstance(node, ast.Attribute) and node.attr in _TWINS:
        yield "attr", _TWINS[node.attr]
    elif isinstance(node, ast.Name) and node.id in _TWINS and isinstance(node.ctx, ast.Load):
        yield "id", _TWINS[node.id]


def mutants(source):
    """Yield (the changed line, the whole changed source)."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    for index, node in enumerate(ast.walk(tree)):
        for field, value in _edits(node):
            changed = copy.deepcopy(tree)
            setattr(list(ast.walk(changed))[index], field, value)
            text = ast.unparse(changed)
            lines = zip(text.splitlines(), original, strict=True)
            yield next(new.strip() for new, old in lines if new != old), text
