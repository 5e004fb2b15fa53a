"""What a notice says. Values come from other people's pages, so it is plain text with one line for each row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from studio.datasets import Change, Counts
from studio.notices.limits import NOTICE_ROWS, ROW_CHARACTERS, VALUE_CHARACTERS
from studio.wording import printable, shortened


@dataclass(frozen=True)
class Notice:
    event: str  # "changes", "condition", "incomplete", "site" or "test".
    wrapper: str
    headline: str
    lines: Sequence[str] = ()
    link: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)  # Further members of a webhook's JSON.

    @property
    def title(self) -> str:
        return printable(f"{self.wrapper}: {self.headline}")

    @property
    def body(self) -> str:
        return "\n".join(printable(line) for line in (*self.lines, self.link) if line)

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.body}".strip()


def changes_notice(
    wrapper: str, changes: Iterable[Change], identity: Sequence[str], link: str, condition: str = ""
) -> Notice | None:
    """Return the counts and the first of these changes, which meet `condition`; None if there are none."""
    rest = iter(changes)
    first = list(islice(rest, NOTICE_ROWS))
    if not first:
        return None
    counts = Counts.of(chain(first, rest))
    rows = [_row(change, identity) for change in first]
    more = [f"and {sum(counts) - len(rows):,} more"] if sum(counts) > len(rows) else []
    facts = {"counts": counts._asdict(), "rows": rows}
    if condition:
        headline = f"{counts} where {shortened(condition, VALUE_CHARACTERS)}"
        return Notice("condition", wrapper, headline, [*rows, *more], link, facts | {"condition": condition})
    return Notice("changes", wrapper, str(counts), [*rows, *more], link, facts)


def incomplete_notice(wrapper: str, missing: str, records: int, link: str) -> Notice:
    lines = [missing, f"Records read: {records:,}. They are not compared with the last run."]
    return Notice("incomplete", wrapper, "The run is incomplete", lines, link, {"records": records})


def trial_notice(wrapper: str, link: str = "") -> Notice:
    return Notice("test", wrapper, "This is a test", ["Notices from Wrapper Studio will arrive here."], link)


def _row(change: Change, identity: Sequence[str]) -> str:
    """Return a line such as "Changed: price: 12 → 9; title: Dune". What changed is first, so it is never cut off."""
    before, record = change.before or {}, change.record
    moved = [f"{name}: {_spelt(old)} → {_spelt(record.get(name))}" for name, old in before.items()]
    names = [name for name in dict.fromkeys([*identity, *record]) if name not in before]
    others = [f"{name}: {_spelt(record[name])}" for name in names if record.get(name) not in (None, "", [])]
    return shortened(printable(f"{change.kind.capitalize()}: {'; '.join([*moved, *others])}"), ROW_CHARACTERS)


def _spelt(value: Any) -> str:
    return shortened(", ".join(_texts(value)), VALUE_CHARACTERS) or "(empty)"


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif value is not None:
        yield str(value)
