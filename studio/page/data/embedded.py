"""The data that an HTML page carries, by name. Only what is asked for is parsed.

<script id="__NEXT_DATA__" type="application/json">        __NEXT_DATA__
<script type="application/ld+json">                        ld+json
<script>self.__next_f.push([1, "…"])</script>              __next_f
<script>window.STATE = {…}</script>                        STATE
<div data-props='{"a": 1}'>                                @data-props
"""

from collections.abc import Iterator
from typing import Any

from turbohtml import Document, Element, Node

from studio.page.data.devalue import unflattened
from studio.page.data.flight import flight_values
from studio.page.data.json_text import json_in
from studio.page.data.json_tree import json_tree
from studio.page.data.scripts import script_data
from studio.page.selectors import xpath_finder

_FLIGHT, _FLIGHT_CALL = "__next_f", "__next_f.push"
_SCRIPTS = "script:not([src])"
_JSON_ATTRIBUTES = "descendant-or-self::*[@*[starts-with(., '{') or starts-with(., '[')]]"


class EmbeddedData:
    """The embedded data of one page. A tree's root is `<data>`, with a `<json>` for each piece of that name."""

    def __init__(self) -> None:
        self._trees: dict[tuple[Node, str], Document | None] = {}
        self._scripts: dict[Element, list[tuple[str, Any]]] = {}

    def tree(self, name: str, within: Node) -> Document | None:
        """Return the data of this name in a page or an element, or None if there is none."""
        if (within, name) not in self._trees:
            pieces = list(_in_attributes(name[1:], within) if name.startswith("@") else self._pieces(name, within))
            self._trees[within, name] = json_tree(*pieces, holder="data") if pieces else None
        return self._trees[within, name]

    def names(self, within: Node, least_size: int = 0) -> list[str]:
        """Return the names of the data in the scripts and attributes that have at least so many characters."""
        found = []
        for script in within.select(_SCRIPTS):
            if _FLIGHT_CALL in script.text:
                found.append(_FLIGHT)
            elif len(script.text) >= least_size:
                found += [name for name, _ in self._read(script)]
        for element in xpath_finder(_JSON_ATTRIBUTES).every(within):
            assert isinstance(element, Element)
            texts = {name: element.attr(name) or "" for name in element.attrs}
            found += [f"@{name}" for name, text in texts.items() if len(text) >= least_size and json_in(text.strip())]
        return list(dict.fromkeys(found))

    def _pieces(self, name: str, within: Node) -> list[Any]:
        if name == _FLIGHT:
            calls = (call for call in self._pieces(_FLIGHT_CALL, within) if isinstance(call, list) and len(call) == 2)
            return flight_values("".join(text for kind, text in calls if kind == "1" and isinstance(text, str)))
        scripts = [script for script in within.select(_SCRIPTS) if _may_hold(script, name)]
        return [value for script in scripts for own, value in self._read(script) if own == name]

    def _read(self, script: Element) -> list[tuple[str, Any]]:
        if script not in self._scripts:
            name = _json_name(script)
            self._scripts[script] = list(_json_script(name, script) if name else script_data(script.text))
        return self._scripts[script]


def _json_name(script: Element) -> str | None:
    """Return the name of a script that is JSON by its type or its first character; None for one that is code."""
    kind = (script.attr("type") or "").lower()
    if "ld+json" in kind:
        return "ld+json"
    if "json" in kind or script.text.lstrip().startswith(('{"', '[{"')):
        return script.attr("id") or "json"
    return None


def _may_hold(script: Element, name: str) -> bool:
    own = _json_name(script)
    return own == name if own else name in script.text or name == "script"


def _json_script(name: str, script: Element) -> Iterator[tuple[str, Any]]:
    text = script.text.strip().removeprefix("<!--").removesuffix("-->").strip().removesuffix(";")
    value = json_in(text) or next((value for _, value in script_data(f"data = {text}")), None)
    is_flat = name == "__NUXT_DATA__" or script.attr("data-nuxt-data") is not None
    if value:
        yield name, unflattened(value) if is_flat and isinstance(value, list) else value


def _in_attributes(name: str, within: Node) -> Iterator[Any]:
    for element in within.iter_elements(include_self=True):
        if (text := element.attr(name)) and (value := json_in(text.strip())) is not None:
            yield value
