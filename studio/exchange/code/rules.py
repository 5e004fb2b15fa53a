"""The part of a wrapper that exported code can run, written as a Python expression."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from studio.exchange.code.inlining import Inliner
from studio.exchange.code.sources import Name
from studio.exchange.omissions import Omission
from studio.model import Property, RunOptions, Trail, Wrapper, on_route

_WIDTH = 120
_CARRIED = frozenset(
    {"name", "start", "samples", "search", "next", "clues", "no_results", "buckets", "options", "request"}
)
_CARRIED_OPTIONS = frozenset({"bucket", "delay", "max_pages"})
_BROWSER = frozenset({"browser", "browsing", "sequence"})
_NO_BROWSER = "exported code uses no browser, and reads each page as it is served"
_STUDIO_ONLY = "only the studio has it"


def exportable(wrapper: Wrapper) -> tuple[Wrapper, list[Omission]]:
    """The wrapper as exported code runs it, with one bucket and no browser, and what that leaves out."""
    wrapper = on_route(wrapper)
    options = wrapper.options or RunOptions()
    bucket = next((one for one in wrapper.buckets if one.name == options.bucket), wrapper.buckets[0])
    omitted: list[Omission] = []
    kept = _without_clicks((bucket,), (), omitted)
    omitted += [Omission(one.name, "only one bucket is exported") for one in wrapper.buckets if one is not bucket]
    for name in _given(wrapper):
        if name not in _CARRIED:
            omitted.append(Omission(name, _NO_BROWSER if name in _BROWSER else _STUDIO_ONLY))
    omitted += [Omission(f"options/{name}", _STUDIO_ONLY) for name in _given(options) if name not in _CARRIED_OPTIONS]
    for number, clue in enumerate(wrapper.clues, 1):
        if clue.wrapper:
            omitted.append(Omission(f"clue {number}", f"it leads to the wrapper {clue.wrapper!r}"))
    carried = {name: value for name, value in _given(wrapper).items() if name in _CARRIED}
    return replace(
        Wrapper(**carried),
        samples=(),
        clues=tuple(clue for clue in wrapper.clues if not clue.wrapper),
        options=RunOptions(delay=options.delay, max_pages=options.max_pages),
        buckets=kept,
    ), omitted


def _without_clicks(properties: tuple[Property, ...], above: Trail, omitted: list[Omission]) -> tuple[Property, ...]:
    """The properties, less their memory and the details that only a click opens."""
    kept = []
    for prop in properties:
        trail = (*above, prop.name)
        if prop.click and prop.follow:
            omitted.append(Omission("/".join(trail), f"its details open on a click; {_NO_BROWSER}"))
        if prop.paging:
            omitted.append(Omission("/".join(trail), f"its page loads more by a script; {_NO_BROWSER}"))
        children = _without_clicks(prop.children, trail, omitted)
        follow = () if prop.click else _without_clicks(prop.follow, trail, omitted)
        kept.append(replace(prop, children=children, follow=follow, click=False, paging=None, memory=None))
    return tuple(kept)


def _given(part: Any) -> dict[str, Any]:
    """The fields of a part of the model that differ from their defaults, the name first."""
    names = [field.name for field in fields(part) if getattr(part, field.name) != field.default]
    return {name: getattr(part, name) for name in sorted(names, key=lambda name: name != "name")}


def expression(value: Any, inliner: Inliner, indent: str = "", lead: int = 0) -> str:
    """The Python that builds a part of the model: on one line if that fits, else with each item on its own.

    Texts go through `repr`, so none becomes code. `lead` is the width of what stands before it on its line.
    """
    if is_dataclass(value):
        opening = inliner.add(Name(type(value).__module__, type(value).__name__)) + "("
        labelled = [(f"{name}=", item) for name, item in _given(value).items()]
    elif isinstance(value, tuple):
        opening, labelled = "(", [("", item) for item in value]
    else:
        text = repr(value)
        return f'"{text[1:-1]}"' if isinstance(value, str) and '"' not in value else text
    items = [label + expression(item, inliner, indent + "    ", len(label)) for label, item in labelled]
    closing = ",)" if isinstance(value, tuple) and len(value) == 1 else ")"
    line = opening + ", ".join(items) + closing
    if "\n" not in line and len(indent) + lead + len(line) < _WIDTH:
        return line
    return opening + "".join(f"\n{indent}    {item}," for item in items) + f"\n{indent})"
