"""One piece of a run's work, and what comes of it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from studio.extract import FormatEvidence, Record
from studio.model import StopReason

Kind = Literal["page", "search", "sitemap", "detail", "file"]
Via = Literal["start", "listed", "next", "clue", "link"]
# Why a page's trouble need not be a change of the site: it looks like an outage, or the site refused the keywords.
Excuse = Literal["outage", "input"]
PageStatus = Literal["ok", "empty", "unrecognised", "failed"]
Ending = Literal["closed", "open", "mid_list"]  # With its end tags; without; without, and inside its last record.


def digest(value: object) -> str:
    return blake2b(json.dumps(value).encode(), digest_size=16).hexdigest()


@dataclass(kw_only=True)
class Task:
    """One page to fetch, with all that a worker on another machine needs for it."""

    kind: Kind
    url: str
    saved: bool = False  # `url` is the path of a saved page. No link on a web page makes such a task.
    via: Via = "link"
    wrapper: str = ""
    link: str = ""  # Of a detail page: the name of the property that leads to it.
    keywords: dict[str, str] = field(default_factory=dict)
    referer: str | None = None
    public: bool = True  # A public site led here, so it may be no private address.
    cookies: list[Any] = field(default_factory=list)  # Those that the site set on the way here.
    chain: str = ""  # Shared by the pages that next links join. In a linked list, its first address.
    position: dict[str, Any] = field(default_factory=dict)  # Of a later page of a replayed list: its `Position`.
    previous_page_empty: bool = False
    previous_row: str = ""  # A digest of the last row of the page before.
    pages_in_pager: int = 0  # Those from this one on that an earlier page's pager showed.
    seed: int = 0  # The place of the start that it comes of.
    depth: int = 0  # List pages before it.
    linked_depth: int = 0  # Of a page of a linked list: the pages of that list before it.
    hops: int = 0  # Sitemaps and drop-downs before it.
    attempts: int = 0

    @cached_property
    def key(self) -> str:
        """A digest that is equal for the same work. A list's address is other work in each search."""
        listing = self.kind in ("page", "search")
        words = sorted(self.keywords.items()) if listing else []
        work = [self.kind, self.url, self.saved, self.wrapper, self.link, words]
        if self.position:  # Many pages may be posted to one address.
            work += [self.chain, self.position["number"]]
        return digest(work)

    def dumps(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value != _BLANK.get(name, value)})


_BLANK = vars(Task(kind="page", url="")) | {"kind": None, "url": None}


class PageFacts(NamedTuple):
    """What a page shows about itself. It is stored as a list, so new fields go last."""

    ending: Ending | None = None
    redirected: bool = False  # A next link led to another address than its own.
    is_blank: bool = False  # The rules match nothing on it, and it shows no error.
    texts_per_row: float = 0.0
    # As in "Showing 11 to 20 of 50" and "Page 2 of 5".
    total: int | None = None
    first: int | None = None
    page: int | None = None
    pages: int | None = None
    has_pager_clue: bool = False  # The wrapper has no next link, but a clue that follows the pager's numbers.
    excuse: Excuse | None = None
    has_open_row: bool = False  # It stops in its last row, though it closes the others.


@dataclass
class PageResult:
    """What one page, or one snapshot of a visit, gave."""

    address: str
    status: PageStatus
    records: list[Record] = field(default_factory=list)
    reason: str = ""
    problems: list[str] = field(default_factory=list)
    dropped: int = 0
    followed: list[str] = field(default_factory=list)  # The keys of the tasks for its links, as `links_in` gives them.
    digest: str = ""  # Of its records, to know them again.
    time: float = 0.0
    too_deep: bool = False  # The parser's depth limit may have cost it rows or values.
    blank: int = 0  # Matches of the list's rule with no value: headings and advertisements, or rows that lack all.
    is_private: bool = False  # It failed because its address is a private one.
    facts: PageFacts = PageFacts()  # noqa: RUF009 (immutable)
    formats: list[FormatEvidence] = field(default_factory=list)


@dataclass
class TaskOutcome:
    """What came of a task. With `retry` nothing did, and it is to be tried again after so many seconds."""

    task: Task
    pages: list[PageResult] = field(default_factory=list)
    onward: list[Task] = field(default_factory=list)  # Further list pages, in the order of the results.
    details: list[Task] = field(default_factory=list)
    end: StopReason | None = None  # Why the list stops here.
    retry: float | None = None

    @property
    def next_page(self) -> Task | None:
        return next((task for task in self.onward if task.via == "next"), None)

    @property
    def failed(self) -> bool:
        return any(result.status in ("failed", "unrecognised") for result in self.pages)

    def dumps(self) -> str:
        onward = [[task.key, task.via] for task in self.onward]
        return json.dumps([list(map(vars, self.pages)), onward, self.end, self.task.keywords, self.task.wrapper])


@dataclass
class StoredOutcome:
    """An outcome as the frontier keeps it."""

    pages: list[PageResult]
    onward: list[tuple[str, Via]]
    end: StopReason | None
    keywords: dict[str, str]
    wrapper: str

    @classmethod
    def loads(cls, text: str) -> "StoredOutcome":
        pages, onward, end, *rest = json.loads(text)
        return cls(
            [PageResult(**page | {"facts": PageFacts(*page.get("facts", ()))}) for page in pages],
            onward,
            end and StopReason(end),
            *rest,
        )


def failure(task: Task, cause: str, is_private: bool = False, excuse: Excuse | None = None) -> TaskOutcome:
    end = StopReason.PAGE_FAILED if task.via == "next" else None
    page = PageResult(task.url, "failed", reason=cause, is_private=is_private, facts=PageFacts(excuse=excuse))
    return TaskOutcome(task, [page], end=end)
