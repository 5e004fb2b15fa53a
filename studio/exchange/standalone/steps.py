"""The clean-up steps. Each takes the texts that one record has for a property."""

import re
from collections.abc import Callable

Step = Callable[[list[str]], list[str]]


def cut(pattern: str) -> Step:
    """Keep the first group that took part in the match, or the whole match of a pattern without groups."""

    def kept(found: re.Match[str]) -> str:
        return next((group for group in found.groups() or [found[0]] if group is not None), "")

    return lambda texts: [kept(found) for text in texts if (found := re.search(pattern, text))]


def replace(pattern: str, by: str) -> Step:
    return lambda texts: [re.sub(pattern, lambda _: by, text) for text in texts]


def split(pattern: str) -> Step:
    return lambda texts: [part for text in texts for part in re.split(pattern, text)[:: re.compile(pattern).groups + 1]]


def default(text: str) -> Step:
    return lambda texts: texts or [text]


def constant(text: str) -> Step:
    return lambda _: [text]
