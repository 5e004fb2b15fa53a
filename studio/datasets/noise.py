"""The parts of records that differ from run to run although nothing has changed."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import orjson

from studio.datasets.change import Record
from studio.values import without_ages

FRAGMENT = "#"  # Stands, among the names of a link's parameters, for a fragment that is no parameter.
_ALWAYS_TRACKING = r"utm_\w+|[gd]clid|[gw]braid|fbclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|jsessionid|phpsessid"


@dataclass(frozen=True)
class Noise:
    """What a comparison leaves out, by property name."""

    parameters: Mapping[str, frozenset[str]] = field(default_factory=dict)  # Of links: those that track or count.
    ages: frozenset[str] = frozenset()  # Texts that say how long ago something was.
    ignored: frozenset[str] = frozenset()  # Only whether these have a value counts.

    def __or__(self, other: "Noise") -> "Noise":
        merged = {name: names | self.parameters.get(name, frozenset()) for name, names in other.parameters.items()}
        return Noise({**self.parameters, **merged}, self.ages | other.ages, self.ignored | other.ignored)

    def removed_from(self, record: Record) -> Record:
        """Return the record without its noise."""
        return {name: self._cleaned(name, value) for name, value in record.items()} if self._cleaners else record

    def fingerprint(self, record: Record) -> bytes:
        """Return bytes that are equal for records that differ only in noise."""
        return orjson.dumps(self.removed_from(record), option=orjson.OPT_SORT_KEYS)

    def to_json(self) -> dict[str, Any]:
        parameters = {name: sorted(names) for name, names in self.parameters.items()}
        return {"parameters": parameters, "ages": sorted(self.ages), "ignored": sorted(self.ignored)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Noise":
        parameters = {name: frozenset(names) for name, names in data["parameters"].items()}
        return cls(parameters, frozenset(data["ages"]), frozenset(data["ignored"]))

    def _cleaned(self, name: str, value: Any) -> Any:
        if type(value) is list:
            return [self._cleaned(name, item) for item in value]
        if type(value) is dict:
            return self.removed_from(value)
        if value is None or name not in self._cleaners:
            return value
        return self._cleaners[name](str(value))

    @cached_property
    def _cleaners(self) -> dict[str, Callable[[str], str]]:
        cleaners = {name: link_cleaner(names) for name, names in self.parameters.items()}
        return cleaners | dict.fromkeys(self.ages, without_ages) | dict.fromkeys(self.ignored, lambda _: "")


def link_cleaner(parameters: Collection[str]) -> Callable[[str], str]:
    """Return a function that takes these parameters, and those that always track, out of a link."""
    names = "|".join([*(re.escape(name) for name in parameters if name != FRAGMENT), _ALWAYS_TRACKING])
    unwanted = rf"[?&#](?:{names})=[^&#]*|[;/](?:{names})=[^;/?#]*"
    if FRAGMENT in parameters:
        unwanted += "|#[^=]*$"
    return partial(_cleaned_link, re.compile(unwanted, re.IGNORECASE))


def _cleaned_link(unwanted: re.Pattern[str], link: str) -> str:
    rest = unwanted.sub("", link)
    return rest if "?" in rest else rest.replace("&", "?", 1)
