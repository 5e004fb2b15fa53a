"""Checking a run's options, and the names of properties in them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from studio.crawl.limits import MOST_CONCURRENCY, UNTRUSTED_PAGES
from studio.errors import StudioError
from studio.model import Property, RunOptions, Wrapper, file_name, finished_fields, own_properties, walk

_RANGES = {
    "max_pages": (1, math.inf),
    "pages_each": (1, math.inf),
    "accept_first": (1, math.inf),
    "delay": (0, 86400),
    "concurrency": (1, MOST_CONCURRENCY),
    "timeout": (0.1, 86400),
    "retries": (0, 20),
}
_UNTRUSTED_MOST = {"max_pages": UNTRUSTED_PAGES, "delay": 60, "concurrency": 64, "timeout": 120, "retries": 5}


def checked(options: RunOptions, trusted: bool) -> RunOptions:
    for name, (least, most) in _RANGES.items():
        value = getattr(options, name)
        if value is not None and not (isinstance(value, int | float) and least <= value <= most):
            bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise StudioError(f"{name.replace('_', ' ')} must be {bounds}, not {value!r}")
    if trusted:
        return options
    capped = {name: most for name, most in _UNTRUSTED_MOST.items() if (getattr(options, name) or 0) > most}
    options = replace(options, download=None, only_new=None, robots=None, **capped)  # type: ignore[arg-type]
    return replace(options, max_pages=options.max_pages or UNTRUSTED_PAGES)


def with_property_names(options: RunOptions, wrappers: Iterable[Wrapper]) -> RunOptions:
    """Return the options with the names in `identity`, `unique` and `download` spelt as the wrapper spells them."""
    if not (options.unique or options.download or options.identity):
        return options
    fields = [field for wrapper in wrappers for field in finished_fields(own_properties(wrapper), ())]
    everything = [prop for _, prop in walk(fields)]
    links = [named(name, everything) for name in options.download or ()]
    for link in links:
        if link.value_type not in ("link", "image"):
            raise StudioError(f"{link.name!r} cannot be downloaded: its type is {link.value_type}, not link or image")
    unique = tuple(name if name == "*" else named(name, fields).name for name in options.unique or ())
    identity = tuple(named(name, fields).name for name in options.identity or ())
    return replace(
        options, identity=identity or None, unique=unique or None, download=tuple(link.name for link in links) or None
    )


def named(name: str, properties: Sequence[Property]) -> Property:
    """Return the property of this name. Spaces equal underscores, and letter case counts only to break a tie."""
    wanted = file_name(name.strip())
    found = [prop for prop in properties if prop.file_name == wanted]
    found = found or [prop for prop in properties if prop.file_name.casefold() == wanted.casefold()]
    if not found:
        raise StudioError(f"there is no {name[:80]!r}; choose from " + ", ".join(prop.file_name for prop in properties))
    return found[0]
