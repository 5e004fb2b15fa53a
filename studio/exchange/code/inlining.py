"""Gathers definitions from this package's source, with all that they use, so that exported code shares its logic."""

import ast
import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from studio.model import unique_name


class Name(NamedTuple):
    module: str
    name: str


class Module:
    """The top level of one source file."""

    def __init__(self, name: str) -> None:
        path = "/".join(name.split(".")[1:])
        file = files("studio") / (f"{path}/__init__.py" if (files("studio") / path).is_dir() else f"{path}.py")
        source = file.read_text(encoding="utf-8")
        self.lines = source.encode().splitlines()
        self.definitions: dict[str, ast.stmt] = {}
        self.imports: dict[str, Name] = {}  # `import x` has no module.
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                home = getattr(node, "module", "")
                self.imports |= {alias.asname or alias.name: Name(home, alias.name) for alias in node.names}
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                self.definitions[node.name] = node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                self.definitions |= {name.id: node for target in targets for name in names_in(target)}

    def source(self, node: ast.stmt, renamed: Mapping[str, str]) -> str:
        first = min([node.lineno, *(one.lineno for one in getattr(node, "decorator_list", ()))])
        while self.lines[first - 2].startswith(b"#"):
            first -= 1
        lines = list(self.lines)
        for used in sorted(names_in(node), key=lambda name: -name.col_offset):
            line, new = lines[used.lineno - 1], renamed.get(used.id, used.id)
            if new != used.id:
                lines[used.lineno - 1] = line[: used.col_offset] + new.encode() + line[used.end_col_offset :]
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(
                f" {node.name}".encode(), f" {renamed[node.name]}".encode(), 1
            )
        return re.sub(r"  # noqa.*", "", b"\n".join(lines[first - 1 : node.end_lineno]).decode())


module = cache(Module)


def names_in(node: ast.AST) -> list[ast.Name]:
    return [one for one in ast.walk(node) if isinstance(one, ast.Name)]


def globals_in(node: ast.stmt) -> list[str]:
    """Less the names that a function or class binds for itself."""
    bound = {one.arg for one in ast.walk(node) if isinstance(one, ast.arg)}
    if isinstance(node, ast.FunctionDef):
        bound |= {one.id for one in names_in(node) if isinstance(one.ctx, ast.Store)}
    return [one.id for one in names_in(node) if one.id not in bound or not isinstance(node, ast.FunctionDef)]


class Inliner:
    """`stand_ins` replace definitions that need libraries which exported code lacks; `values` replace constants."""

    def __init__(self, stand_ins: Mapping[Name, Name], values: Mapping[Name, Callable[[], str]]) -> None:
        self.stand_ins, self.values = stand_ins, values
        self.imports: set[Name] = set()
        self.tables: list[str] = []  # The sources of those constants.
        self.spellings: dict[Name, str] = {}
        self._waiting: dict[
            str, dict[int, str]
        ] = {}  # Sources by module and line; a module comes after those that it uses.
        self._uses: dict[str, set[str]] = {}

    def add(self, wanted: Name) -> str:
        """Gives the name under which it stands in the file."""
        return self.spellings[self._added(wanted)]

    def take(self) -> list[str]:
        """The sources that were added since the last call, in an order in which they can run."""
        order = TopologicalSorter({name: sorted(self._uses[name] - {name}) for name in self._waiting}).static_order()
        found = [source for name in order for _, source in sorted(self._waiting.get(name, {}).items())]
        self._waiting = {}
        return found

    def _added(self, wanted: Name) -> Name:
        wanted = self.stand_ins.get(wanted, wanted)
        if wanted in self.spellings:
            return wanted
        if wanted.module.partition(".")[0] != "studio":
            self.imports.add(wanted)
            self._spell(wanted)
            return wanted
        home = module(wanted.module)
        if wanted.name in home.imports:
            return self._added(home.imports[wanted.name])
        self._spell(wanted)
        node = home.definitions[wanted.name]
        used = {
            name: self._added(Name(wanted.module, name))
            for name in globals_in(node)
            if name in home.definitions or name in home.imports
        }
        renamed = {name: self.spellings[found] for name, found in {**used, wanted.name: wanted}.items()}
        if wanted in self.values:
            self.tables.append(f"{renamed[wanted.name]} = {self.values[wanted]()}")
            return wanted
        source = home.source(node, renamed)
        self._waiting.setdefault(wanted.module, {})[node.lineno] = source
        if not isinstance(node, ast.FunctionDef):  # A function's body runs only later.
            self._uses.setdefault(wanted.module, set()).update(found.module for found in used.values())
        self._uses.setdefault(wanted.module, set())
        return wanted

    def _spell(self, wanted: Name) -> None:
        self.spellings[wanted] = unique_name(wanted.name, self.spellings.values())

    def import_lines(self) -> list[str]:
        """The standard library first."""
        lines: dict[bool, list[str]] = {True: [], False: []}
        for home, found in groupby(sorted(self.imports), key=lambda one: one.module):
            names = [
                one.name + (f" as {self.spellings[one]}" if self.spellings[one] != one.name else "") for one in found
            ]
            for line in [f"from {home} import {', '.join(names)}"] if home else [f"import {name}" for name in names]:
                lines[line.split()[1].partition(".")[0] in sys.stdlib_module_names].append(line)
        return [*lines[True], "", *lines[False]]
