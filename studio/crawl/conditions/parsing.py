"""The language of `--where`. It is parsed into tests of values; nothing in it is ever run as code."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from studio.crawl.conditions.comparisons import OPERATORS, Bounds, comparison
from studio.crawl.conditions.inner_rows import containers_of, passing_part
from studio.crawl.limits import CONDITION_CHARACTERS, CONDITION_DEPTH
from studio.crawl.plan.options import named
from studio.errors import StudioError
from studio.extract import Record
from studio.model import Property, walk

Test = Callable[[Record], bool]
_TOKEN = re.compile(
    r"""\s*(?:(?P<quoted>"(?:[^"]|"")*"|'(?:[^']|'')*'|`[^`]*`|“[^”]*”|‘[^’]*’)"""
    r"""|(?P<sign><=|>=|<>|!=|==|[<>=()])|(?P<word>[^\s<>=!()"'`“‘][^\s<>=()"`]*?(?=!=|[\s<>=()"`]|$)))"""
)
_SPELLINGS = {"==": "=", "<>": "!=", "is": "=", "startswith": "starts with", "endswith": "ends with"}
_PHRASES = sorted(
    [*OPERATORS, *_SPELLINGS, "!=", "is not", "is not empty", "not contains", "does not contain"], key=len, reverse=True
)
_NEGATIONS = {
    "!=": "=",
    "is not": "=",
    "is not empty": "is empty",
    "not contains": "contains",
    "does not contain": "contains",
}


@dataclass(frozen=True)
class Condition:
    test: Test
    names: frozenset[str]  # The properties that it looks at.
    containers: tuple[Property, ...] = ()  # Those that hold them.

    def __call__(self, record: Record) -> bool:
        return self.narrow(record) is not None

    def narrow(self, record: Record) -> Record | None:
        """Return the record without the inner records that fail; None if it fails itself."""
        if self.containers:
            return passing_part(record, self.containers, self.test)
        return record if self.test(record) else None


class _Token(NamedTuple):
    kind: str
    text: str


def quoted(text: str) -> str:
    """Return any text quoted as a value, or as a property's name."""
    return '"' + text.replace('"', '""') + '"'


def parse_condition(text: str, bucket: Property) -> Condition:
    parser = Parser(text, [prop for _, prop in walk(bucket.children or [bucket])])
    return Condition(parser.parse(), frozenset(parser.names), containers_of(parser.names, bucket.children))


def _tokens(text: str) -> list[_Token]:
    if len(text) > CONDITION_CHARACTERS:
        raise StudioError(f"it is longer than the limit of {CONDITION_CHARACTERS:,} characters")
    tokens, at, text = [], 0, text.rstrip()
    while at < len(text):
        if not (found := _TOKEN.match(text, at)):
            rest = text[at:].strip()
            raise StudioError(f"{rest[:20]!r} " + ("is out of place" if rest[0] == "!" else "lacks its closing quote"))
        kind, at = found.lastgroup or "", found.end()
        token = found[kind]
        tokens.append(_Token(kind, token[1:-1].replace(token[0] * 2, token[0]) if kind == "quoted" else token))
    return tokens


class Parser:
    def __init__(self, text: str, properties: list[Property]) -> None:
        self._source, self.properties = text, properties
        self.names: set[str] = set()

    def parse(self) -> Test:
        try:
            self.tokens = _tokens(self._source)[::-1]
            test = self.either(0)
            if self.tokens:
                raise StudioError(f"{self.tokens[-1].text!r} is out of place")
        except StudioError as error:
            raise StudioError(f"the condition {self._source[:80]!r} cannot be read: {error}") from None
        return test

    def either(self, depth: int) -> Test:
        tests = [self._both(depth)]
        while self.takes("or"):
            tests.append(self._both(depth))
        return tests[0] if len(tests) == 1 else lambda record: any(test(record) for test in tests)

    def _both(self, depth: int) -> Test:
        tests = [self._single(depth)]
        while self.takes("and"):
            tests.append(self._single(depth))
        tests = _with_ranges_joined(tests)
        return tests[0] if len(tests) == 1 else lambda record: all(test(record) for test in tests)

    def _single(self, depth: int) -> Test:
        if depth > CONDITION_DEPTH:
            raise StudioError(f"it is nested deeper than the limit of {CONDITION_DEPTH} levels")
        if self.takes("not"):
            return _negated(self._single(depth + 1))
        if not self.takes("("):
            return self.comparison()
        test = self.either(depth + 1)
        if not self.takes(")"):
            raise StudioError("a bracket is not closed")
        return test

    def comparison(self) -> Test:
        return self.compared(self.named(self.name()))

    def name(self, further_stops: Sequence[str] = ()) -> str:
        return self._text("a property's name", [*_PHRASES, *further_stops])

    def value(self) -> str:
        return self._text("a value", ["and", "or"])

    def named(self, name: str) -> Property:
        prop = named(name, self.properties)
        self.names.add(prop.name)
        return prop

    def compared(self, prop: Property) -> Test:
        """Take the operator and the value that follow a property's name."""
        phrase = next((phrase for phrase in _PHRASES if self.takes(phrase)), None)
        if phrase is None:
            raise StudioError(f"after {prop.name} comes one of: !=, " + ", ".join(OPERATORS))
        phrase = _SPELLINGS.get(phrase, phrase)
        operator = _NEGATIONS.get(phrase, phrase)
        test = comparison(prop, operator, "" if operator == "is empty" else self.value())
        return _negated(test) if phrase in _NEGATIONS else test

    def _text(self, wanted: str, stops: list[str]) -> str:
        """Take a quoted text, or bare words up to one of `stops`."""
        if not self.tokens or self.tokens[-1].kind == "sign":
            raise StudioError(
                f"{wanted} is missing " + (f"before {self.tokens[-1].text}" if self.tokens else "at its end")
            )
        words = [self.tokens.pop()]
        while words[0].kind == "word" and self.tokens and self.tokens[-1].kind == "word":
            if any(map(self._is_next, stops)):
                break
            words.append(self.tokens.pop())
        return " ".join(word.text for word in words)

    def _is_next(self, phrase: str) -> bool:
        coming = self.tokens[: -phrase.count(" ") - 2 : -1]
        return all(token.kind != "quoted" for token in coming) and " ".join(t.text for t in coming).lower() == phrase

    def takes(self, phrase: str) -> bool:
        if found := self._is_next(phrase):
            del self.tokens[-phrase.count(" ") - 1 :]
        return found


def _with_ranges_joined(tests: list[Test]) -> list[Test]:
    """Join the bounds on each property, so that a list of 5 and 50 is not taken to lie between 10 and 20."""
    bounds: dict[str, Bounds] = {}
    for test in tests:
        if isinstance(test, Bounds):
            earlier = bounds[test.name].tests if test.name in bounds else ()
            bounds[test.name] = Bounds(test.name, earlier + test.tests)
    return [*bounds.values(), *(test for test in tests if not isinstance(test, Bounds))]


def _negated(test: Test) -> Test:
    return lambda record: not test(record)
