"""Copies definitions from the studio's source, with all that they use, into the one namespace of an exported file."""

import ast
import builtins
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from studio.exchange.code.sources import Name, global_uses, imported_by, read_module, source_file
from studio.model import unique_name


class Inliner:
    """Collects definitions. Where two modules use one name, the later gets its module's name in front."""

    def __init__(self, reserved: tuple[str, ...] = ()) -> None:
        self.libraries: set[str] = set()  # The top-level packages that the copied code imports.
        self._imports: set[Name] = set()
        self._spellings: dict[Name, str] = {}
        self._taken = {*dir(builtins), *reserved}
        self._pending: list[Name] = []
        self._copies: dict[str, dict[int, str]] = defaultdict(dict)  # By module and line.
        self._needs: dict[str, set[str]] = defaultdict(set)  # The modules that must stand before each.

    def add(self, wanted: Name) -> str:
        """Copy a definition and all that it uses, and return the name that it has in the file."""
        spelling = self._spelling(_home(wanted))
        while self._pending:
            self._copy(self._pending.pop())
        return spelling

    def modules(self) -> Iterator[tuple[str, list[str]]]:
        """Each module's name and its copied definitions, in an order in which they can run."""
        done: set[str] = set()

        def after_its_needs(module: str) -> Iterator[str]:
            if module in self._copies and module not in done:
                done.add(module)
                for needed in sorted(self._needs[module]):
                    yield from after_its_needs(needed)
                yield module

        for start in list(self._copies):
            for module in after_its_needs(start):
                yield module, [text for _, text in sorted(self._copies[module].items())]

    def import_lines(self) -> list[str]:
        """The import statements of the file, the standard library first."""
        standard: list[str] = []
        others: list[str] = []
        for module, names in groupby(sorted(self._imports), key=lambda name: name.module):
            items = list(map(self._import_item, names))
            lines = [f"from {module} import {', '.join(items)}"] if module else [f"import {item}" for item in items]
            for line in lines:
                is_standard = line.split()[1].partition(".")[0] in sys.stdlib_module_names
                (standard if is_standard else others).append(line)
        return [*standard, "", *others]

    def _import_item(self, name: Name) -> str:
        spelling = self._spellings[name]
        return name.name if spelling == name.name.partition(".")[0] else f"{name.name} as {spelling}"

    def _spelling(self, name: Name) -> str:
        """The name in the file. A new definition of the studio's is noted for copying, and any other is imported."""
        if name not in self._spellings:
            spelling = name.name.partition(".")[0]
            if spelling in self._taken and "." not in name.name:
                prefix = name.module.rpartition(".")[2] or "module"
                spelling = unique_name(f"{prefix}_{spelling.lstrip('_')}", self._taken)
            self._spellings[name] = spelling
            self._taken.add(spelling)
            if name.is_ours:
                self._pending.append(name)
            else:
                self._imports.add(name)
                self._note_library(name)
        return self._spellings[name]

    def _note_library(self, name: Name) -> None:
        package = (name.module or name.name).partition(".")[0]
        if package not in sys.stdlib_module_names:
            self.libraries.add(package)

    def _copy(self, name: Name) -> None:
        module = read_module(name.module)
        definition = module.definitions[name.name]
        visible = {own: Name(name.module, own) for own in (*module.definitions, *module.imports)}
        replacements: dict[ast.expr | ast.stmt, str] = {}
        for statement in ast.walk(definition):
            imported = imported_by(statement)
            if isinstance(statement, ast.ImportFrom) and all(one.is_ours for one in imported.values()):
                visible |= imported
                replacements[statement] = ""
            else:
                for one in imported.values():
                    self._note_library(one)
        for use in global_uses(definition):
            written = use.value if isinstance(use, ast.Attribute) else use
            if not isinstance(written, ast.Name) or written.id not in visible:
                continue
            used = _home(visible[written.id])
            if isinstance(use, ast.Attribute) and _is_module(used):
                used = _home(Name(f"{used.module}.{used.name}", use.attr))
                replacements[use] = self._spelling(used)
            elif self._spelling(used) != written.id:
                replacements[written] = self._spelling(used)
            if written.id in module.loaded_first:
                self._needs[name.module].add(used.module)
        text = module.text(definition, replacements)
        heading = re.compile(rf"^(async def|def|class) {name.name}\b", re.MULTILINE)
        self._copies[name.module][definition.lineno] = heading.sub(rf"\1 {self._spellings[name]}", text, count=1)


def _home(name: Name) -> Name:
    """Where a name is defined, behind any imports that hand it on."""
    while name.is_ours and (imported := read_module(name.module).imports.get(name.name, name)) != name:
        name = imported
    return name


def _is_module(name: Name) -> bool:
    """Whether the name is one of the studio's modules, as after `from studio.fetch import robots`."""
    if not name.is_ours or name.name in read_module(name.module).definitions:
        return False
    return source_file(f"{name.module}.{name.name}").is_file()
