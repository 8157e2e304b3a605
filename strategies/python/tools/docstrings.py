"""Prints docstrings.h, which gives the C functions and types the docstrings of their stubs."""

import ast
import json
import re
import sys


def signature(function: ast.FunctionDef, receiver: str) -> str:
    """In the form from which `inspect.signature` reads that of a built-in."""
    arguments = function.args
    for argument in *arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs:
        argument.annotation = None
    text = re.sub(r"=([A-Z_]{2,})\b", r"=desc.\1", ast.unparse(arguments))  # the constants
    if receiver != "$module":
        text = text.partition(", ")[2]  # without self or cls
    return f"({', '.join(part for part in (receiver, text) if part)})\n--\n\n"


def define(name: str, head: str, node: ast.FunctionDef | ast.ClassDef) -> None:
    if text := ast.get_docstring(node):
        print(f"#define DOC_{name} {json.dumps(head + text)}")


def define_class(node: ast.ClassDef) -> None:
    head = ""
    for part in node.body:
        if isinstance(part, ast.FunctionDef) and part.name == "__new__":
            head = node.name + signature(part, "")
        elif isinstance(part, ast.FunctionDef):
            is_property = bool(part.decorator_list)
            define(f"{node.name}_{part.name}",
                   "" if is_property else part.name + signature(part, "$self"), part)
    define(node.name, head, node)


def main(stubs: str) -> None:
    with open(stubs, "rb") as file:
        tree = ast.parse(file.read())
    print("#pragma once")
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            define_class(node)
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            define(f"desc_{node.name}", node.name + signature(node, "$module"), node)


if __name__ == "__main__":
    main(sys.argv[1])
