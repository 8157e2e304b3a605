"""Parses a source, without running it, for arena/compile/interpreter.c.

That plays this file as an entrant, with a call of `answer` added to its end. The outline is a
series of words, and comes back in the descriptions of that entrant's parameters.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress

import desc

MOST_PARAMS, LETTERS_IN_EACH = 64, 250
SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda
PARAMS: dict[str, desc.Param] = {}


def name_of(node: ast.AST) -> object:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def computed_name(node: ast.AST) -> str:
    """The module that an expression names, or the package that it is sure to lie in, then `*`."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    while isinstance(node, (ast.BinOp, ast.JoinedStr)):
        node = node.left if isinstance(node, ast.BinOp) else [*node.values, ast.Pass()][0]
    start = str(node.value) if isinstance(node, ast.Constant) else ""
    return start[: start.rfind(".") + 1] + "*"


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (module + alias.name for alias in node.names)
        elif isinstance(node, ast.Call) and name_of(node.func) in ("import_module", "__import__"):
            yield from map(computed_name, node.args[:1])
        elif name_of(node) == "path" and name_of(getattr(node, "value", node)) == "sys":
            yield "+path"


def is_main_block(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and any(name_of(n) == "__name__" for n in ast.walk(node.test))


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """What an import of the module may run."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, SCOPES) and not is_main_block(child):
            yield from top_level(child)


def takes_a_view(taken: ast.arguments) -> bool:
    count = len(taken.posonlyargs + taken.args)
    return count - len(taken.defaults) <= 1 and bool(count or taken.vararg)


def bindings_of_move(tree: ast.Module) -> Iterator[str]:
    for node in top_level(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "move":
            if node.decorator_list or takes_a_view(node.args):
                yield "+defines"
        elif isinstance(node, ast.alias) and (node.asname or node.name) in ("move", "*"):
            yield "+star" if node.name == "*" else "+imports"
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [part for each in targets for part in getattr(each, "elts", [each])]
            if not isinstance(node.value, ast.Constant) and any(
                    getattr(name, "id", None) == "move" for name in names):
                yield "+assigns"


def sets_attribute(tree: ast.Module) -> bool:
    return any(isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
               for node in top_level(tree))


def is_driver(tree: ast.Module) -> bool:
    """It is written to be run as a program, and importing it changes no other module."""
    return any(map(is_main_block, tree.body)) and not sets_attribute(tree) and not any(
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        or isinstance(node, ast.FunctionDef) and node.name in ("start", "finish")
        for node in top_level(tree))


def may_name_move(source: bytes) -> bool:
    """Of a source that does not parse. What cannot be split into tokens may hold any name."""
    import io
    import tokenize

    with suppress(SyntaxError, ValueError, tokenize.TokenError):
        return any(each.string == "move" for each in tokenize.tokenize(io.BytesIO(source).readline))
    return b"move" in source


def outline(source: bytes) -> set[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return {"+broken", "+defines"} if may_name_move(source) else {"+broken"}
    words = {*imports(tree), *bindings_of_move(tree)}
    if is_driver(tree) and not words & {"+defines", "+assigns"}:
        words.add("+driver")
    if sets_attribute(tree):
        words.add("+alters")
    return words


def answer(source: str) -> None:
    """Both the source and the answer are in hexadecimal, which can be cut anywhere."""
    words = sorted(outline(bytes.fromhex(source)))
    if len(" ".join(words).encode(errors="replace")) * 2 > MOST_PARAMS * LETTERS_IN_EACH:
        words = ["*", *(word for word in words if word.startswith("+") or word == "numpy")]
    text = " ".join(words).encode(errors="replace").hex()
    for start in range(0, len(text), LETTERS_IN_EACH):
        PARAMS[f"part{start}"] = desc.Param(0, 0, 0, text[start: start + LETTERS_IN_EACH])


def move(view: desc.View) -> int:
    return desc.STOP
