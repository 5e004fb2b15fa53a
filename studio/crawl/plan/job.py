"""Everything that decides what a run gives."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from zlib import crc32

from studio.fetch import is_web
from studio.model import (
    Property,
    RunOptions,
    Wrapper,
    decode,
    encode,
    from_json,
    keywords_of,
    redacted,
    result_bucket,
    to_json,
    walk,
)

Keywords = dict[str, str]
_SHOWN = 10  # Sources and keyword rows that a query spells out.


def needs_browser(wrapper: Wrapper) -> bool:
    """Return whether the wrapper asks for a browser, or has steps or clicks that only a browser can do."""
    has_clicks = any(prop.click or prop.paging for _, prop in walk(wrapper.buckets))
    return bool(wrapper.browser or wrapper.sequence or wrapper.browsing or has_clicks)


def has_paging(wrapper: Wrapper) -> bool:
    """Return whether the wrapper goes on to a list's next page, by a link, a request or in a browser."""
    return bool(wrapper.next or any(route and route.paging for route in (wrapper.browsing, wrapper.request)))


@dataclass(frozen=True, kw_only=True)
class Job:
    """A checked request for a run, made by `plan_job`.

    Each wrapper has only the bucket that is run, and its info clues have become `follow`.
    """

    wrappers: dict[str, Wrapper]  # By the name that clues use; the run's own is "".
    sources: tuple[str, ...]  # Addresses, ranges, files and folders.
    keywords: tuple[Keywords, ...] = ()
    options: RunOptions = field(default_factory=RunOptions)
    raw: bool = False
    trusted: bool = True
    downloads: str | None = None  # The folder.
    stylesheet: str | None = None  # The path of the XSLT file that reads the pages in the wrapper's stead.
    logins: tuple[str, ...] = field(default=(), repr=False)  # Sources as given, with `user:password@`. Never saved.

    @property
    def wrapper(self) -> Wrapper:
        return self.wrappers[""]

    @cached_property
    def keyword_names(self) -> list[str]:
        search = self.wrapper.search
        each = [keyword.name for keyword in search.keywords if keyword.each] if search and self.keywords else []
        return list(dict.fromkeys([*(name for row in self.keywords for name in row), *each]))

    @cached_property
    def bucket(self) -> Property:
        """What a finished record holds, for the writers of result files."""
        return result_bucket(self.wrappers.values(), self.options, self.keyword_names)

    @cached_property
    def searches_by_form(self) -> bool:
        if search := self.wrapper.search:
            return bool(self.keywords and search.form)
        return bool(self.keywords) and not keywords_of(self.wrapper, self.sources)

    @cached_property
    def has_one_address(self) -> bool:
        """Whether the run starts at one web address, or one range of them."""
        return len(self.sources) == 1 and is_web(self.sources[0]) and not self.keywords

    @cached_property
    def leads_on(self) -> bool:
        """Whether records take values from other pages or files."""
        followed = (prop.follow for wrapper in self.wrappers.values() for _, prop in walk(wrapper.buckets))
        return bool(self.options.download) or any(followed)

    @cached_property
    def uses_browser(self) -> bool:
        return any(map(needs_browser, self.wrappers.values()))

    @cached_property
    def query(self) -> dict[str, Any]:
        """What was asked, in brief. Runs with equal queries should give like results."""
        options, asked = self.options, (self.sources, self.keywords)
        query = {
            "sources": list(map(redacted, self.sources[:_SHOWN])),
            "keywords": list(self.keywords[:_SHOWN]),
            "more": max(map(len, asked)) > _SHOWN and f"{crc32(ascii(asked).encode()):08x}",
            "where": options.where,
            "max_pages": options.max_pages,
            "pages_each": options.pages_each,
            "raw": self.raw,
        }
        return {name: value for name, value in query.items() if value}

    def dumps(self) -> str:
        plain = ("sources", "keywords", "raw", "trusted", "downloads", "stylesheet")
        wrappers = {name: to_json(wrapper) for name, wrapper in self.wrappers.items()}
        return json.dumps(
            {"wrappers": wrappers, "options": encode(self.options)} | {n: getattr(self, n) for n in plain}
        )

    @classmethod
    def loads(cls, text: str) -> "Job":
        data = json.loads(text)
        data["wrappers"] = {name: from_json(wrapper) for name, wrapper in data["wrappers"].items()}
        data["options"] = decode(RunOptions, data["options"], "options")
        return cls(**data | {"sources": tuple(data["sources"]), "keywords": tuple(data["keywords"])})
