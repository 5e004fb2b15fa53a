"""CSS selectors and XPath expressions, checked once and then run on many nodes."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import methodcaller
from typing import NamedTuple

import turbohtml
from turbohtml import Node

from studio.errors import WrapperError

Match = Node | str  # XPath gives text nodes and attributes as their text.
_BLANK = turbohtml.parse("")
_PART = re.compile(r"""(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.)""", re.DOTALL)


class Finder(NamedTuple):
    first: Callable[[Node], Match | None]
    every: Callable[[Node], list[Match]]
    css: str | None = None

    def firsts(self, nodes: Sequence[Node]) -> list[Match | None]:
        """`first` from each of many nodes."""
        return list(map(Node.select_one, nodes, repeat(self.css)) if self.css else map(self.first, nodes))


@lru_cache(maxsize=4096)
def css_finder(css: str) -> Finder:
    """As a browser's `querySelector`; a leading `>` means the children of the node itself."""
    selector = ",".join(f":scope {one}" if one.lstrip().startswith(">") else one for one in split_selectors(css))
    try:
        _BLANK.select_one(selector)
    except ValueError as error:
        raise WrapperError(str(error)) from None
    return Finder(methodcaller("select_one", selector), methodcaller("select", selector), selector)


def split_selectors(css: str) -> list[str]:
    """The members of a selector list."""
    members, depth = [""], 0
    for part in _PART.findall(css):
        depth += (part in ("(", "[")) - (part in (")", "]"))
        if part == "," and not depth:
            members.append("")
        else:
            members[-1] += part
    return members


@lru_cache(maxsize=4096)
def xpath_finder(xpath: str) -> Finder:
    """A string, number or boolean result counts as one match, spelt as XPath's `string()` spells it."""
    try:
        compiled = turbohtml.XPath(xpath)
    except (ValueError, RecursionError) as error:
        raise WrapperError(f'invalid XPath "{xpath}": {error}') from None

    def every(node: Node) -> list[Match]:
        try:
            found = compiled(node)
        except (ValueError, TypeError, RecursionError) as error:
            raise WrapperError(f'invalid XPath "{xpath}": {error}') from None
        return found if isinstance(found, list) else [_spelt(found)]

    every(_BLANK)
    return Finder(lambda node: next(iter(every(node)), None), every)


def xpath_literal(text: str) -> str:
    """Any text as an XPath 1.0 string, which has no escapes."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + "', \"'\", '".join(text.split("'")) + "')"


def _spelt(value: str | float | bool) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value
    return "" if not math.isfinite(value) else str(int(value)) if value == int(value) else repr(value)
