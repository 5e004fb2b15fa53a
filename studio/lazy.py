"""Imports and regular expressions that wait for their first use, so that a command pays only for what it calls."""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, cast

_IMPORT = re.compile(r"^    from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def lazy_names(package: str) -> Callable[[str], Any]:
    """Return the `__getattr__` of a package that offers the names that it imports under `if TYPE_CHECKING:`.

    Those imports are read from its source, so the type checker and the program go by one list.
    """
    source = Path(sys.modules[package].__path__[0], "__init__.py").read_text(encoding="utf-8")
    homes = {name: module for module, names in _IMPORT.findall(source) for name in re.findall(r"\w+", names)}

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = getattr(import_module(homes[name]), name)
        setattr(sys.modules[package], name, found)
        return found

    return load


def lazy_regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a regular expression that is compiled on first use. Wide sets of characters take milliseconds."""
    return cast("re.Pattern[str]", _LazyRegex(source, flags))


class _LazyRegex:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found
