"""Users' regular expressions, which must neither run for ever nor fill the memory."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from studio.errors import WrapperError
from studio.limits import PATTERN_PARTS, PATTERN_SECONDS
from studio.values.pattern_size import compiled_size

if TYPE_CHECKING:
    import regex

T = TypeVar("T")


class Pattern:
    """Python's syntax. Every call is stopped at the time limit, with an error that names the pattern."""

    def __init__(self, source: str) -> None:
        import regex

        self.source = source
        if compiled_size(source) > PATTERN_PARTS:
            raise WrapperError(
                f'the pattern "{source[:200]}" is too large: its repeats multiply to over {PATTERN_PARTS:,} parts'
            )
        try:
            self._compiled = regex.compile(source)
        except (regex.error, RecursionError, OverflowError) as error:
            raise WrapperError(f'invalid pattern "{source}": {error}') from None

    @property
    def names(self) -> list[str]:
        return list(self._compiled.groupindex)

    def cut(self, text: str) -> str | None:
        """The first group that took part in the first match, or the whole match of a pattern without groups."""
        found = self.search(text)
        if found is None or not self._compiled.groups:
            return found[0] if found else None
        return next((group for group in found.groups() if group is not None), None)

    def search(self, text: str) -> "regex.Match[str] | None":
        return self._bounded(self._compiled.search, text)

    def matches(self, text: str) -> "list[regex.Match[str]]":
        return self._bounded(lambda timeout: list(self._compiled.finditer(text, timeout=timeout)))

    def replace(self, text: str, literal: str) -> str:
        return str(self._bounded(self._compiled.sub, literal.replace("\\", "\\\\"), text))

    def split(self, text: str) -> list[str]:
        edges = [0, *(edge for found in self.matches(text) for edge in found.span()), len(text)]
        return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def _bounded(self, call: Callable[..., T], *arguments: Any) -> T:
        try:
            return call(*arguments, timeout=PATTERN_SECONDS)
        except TimeoutError:
            raise WrapperError(f'the pattern "{self.source}" took over {PATTERN_SECONDS:g} s on one text') from None


@lru_cache(maxsize=1024)
def pattern(source: str) -> Pattern:
    return Pattern(source)
