"""Reads the studio's own source files: what each defines and imports, and which names a definition uses."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Name(NamedTuple):
    """A top-level name of a module. For `import x`, `module` is empty."""

    module: str
    name: str

    @property
    def is_ours(self) -> bool:
        return self.module.partition(".")[0] == "studio"


def source_file(module: str) -> Traversable:
    """The file of one of the studio's modules or packages. It need not exist."""
    path = files("studio").joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else files("studio") / f"{'/'.join(module.split('.')[1:])}.py"


class Module:
    """The top level of one source file."""

    def __init__(self, name: str) -> None:
        source = source_file(name).read_text(encoding="utf-8")
        self.lines = source.encode().splitlines()  # The parser counts columns in bytes.
        self.definitions: dict[str, ast.stmt] = {}
        self.imports: dict[str, Name] = {}
        self.loaded_first: set[str] = set()  # The imports that run when the module is loaded.
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self.imports |= imported_by(node)
                self.loaded_first |= imported_by(node).keys()
            elif isinstance(node, ast.If):  # `if TYPE_CHECKING:`
                self.imports |= {alias: name for inner in node.body for alias, name in imported_by(inner).items()}
            else:
                self.definitions |= dict.fromkeys(_bound_by(node), node)

    def text(self, node: ast.stmt, replacements: Mapping[ast.expr | ast.stmt, str]) -> str:
        """The source of a definition and of the comment above it, with some of its parts replaced."""
        first = min([node.lineno, *(one.lineno for one in getattr(node, "decorator_list", ()))])
        while self.lines[first - 2].startswith(b"#"):
            first -= 1
        lines = self.lines[: node.end_lineno]
        for part in sorted(replacements, key=lambda part: (part.lineno, part.col_offset), reverse=True):
            start, end = part.lineno - 1, (part.end_lineno or part.lineno) - 1
            line = lines[start][: part.col_offset] + replacements[part].encode() + lines[end][part.end_col_offset :]
            lines[start : end + 1] = [line] if replacements[part] else []
        return re.sub(r"  # (noqa|type: ignore).*", "", b"\n".join(lines[first - 1 :]).decode())


read_module = cache(Module)


def imported_by(node: ast.AST) -> dict[str, Name]:
    """What an import statement imports, by the names that it binds. Any other node gives nothing."""
    if isinstance(node, ast.ImportFrom):
        return {alias.asname or alias.name: Name(node.module or "", alias.name) for alias in node.names}
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name.partition(".")[0]: Name("", alias.name) for alias in node.names}
    return {}


def global_uses(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[ast.Name | ast.Attribute]:
    """Each place in a definition that names something of its module, as `name` or as `name.attribute`."""
    name = node.value if isinstance(node, ast.Attribute) else node
    if isinstance(name, ast.Name) and isinstance(node, ast.Name | ast.Attribute):
        if name.id not in local:
            yield node
        return
    inner = local | _locals_of(node)
    body = _body_of(node)
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.ClassDef) and isinstance(child, ast.Assign | ast.AnnAssign):
            yield from (use for use in global_uses(child, local) if isinstance(use.ctx, ast.Load))  # Not its fields.
        else:
            yield from global_uses(child, inner if child in body else local)


def _body_of(node: ast.AST) -> list[ast.AST]:
    """The children that see the node's local names. A function's defaults and annotations do not."""
    if isinstance(node, _FUNCTIONS):
        return [*node.body] if isinstance(node.body, list) else [node.body]
    return list(ast.iter_child_nodes(node)) if isinstance(node, _COMPREHENSIONS) else []


def _locals_of(node: ast.AST) -> set[str]:
    """The names that a function or a comprehension binds. What it imports from the studio counts as global."""
    if isinstance(node, _COMPREHENSIONS):
        return {name for loop in node.generators for name in _bound_by(loop.target)}
    if not isinstance(node, _FUNCTIONS):
        return set()
    arguments = {one.arg for one in ast.walk(node.args) if isinstance(one, ast.arg)}
    return arguments | {name for statement in _body_of(node) for name in _bound_by(statement)}


def _bound_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds in the scope where it stands."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Store):
            yield node.id
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        yield from (alias for alias, name in imported_by(node).items() if not name.is_ours)
        for child in ast.iter_child_nodes(node):
            yield from _bound_by(child)
