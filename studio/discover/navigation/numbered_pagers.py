"""Numbered pagers: which of their links is one past the current page."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from itertools import islice

from studio.features import child_towards, class_stems, elements
from studio.page import Element, Node, Text, visible_text

_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|p[aá]gina|стр\w*|第)\W*)?(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?[页頁]?\W*", re.IGNORECASE
)
_CURRENT = re.compile(r"current|active|selected|\b(?:cur|on|sel|now|this)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{3}")
_PAGER_WORDS = re.compile(r"page|seite|p[aá]gina|стр\w*|current", re.IGNORECASE)
_LONGEST_NUMBER = 40  # Characters, with its words.
_MOST_LINKS = 300
_PAGER_TEXT, _LINK_TEXT = 160, 6  # Characters that a pager may have, and more for each of its links.
_NEIGHBOURS = 8  # Nodes on each side of a row that are compared with it.
_LEVELS = 4  # How far above its links a pager's own element may be.


def page_number(text: str) -> tuple[int, int] | None:
    """The first and last number of a text such as `7` or `11-20`, or None."""
    found = _NUMBER.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    return (int(found[1]), int(found[2] or found[1])) if found else None


def following_numbers(
    links: dict[Element, str], is_here: Callable[[Element], bool]
) -> Iterator[tuple[Element, Element | None]]:
    """Each pager, with its link to the page after the current one; with None where the current page is its last."""
    numbered = {link: number for link, text in links.items() if (number := page_number(text))}
    groups: dict[Element, list[Element]] = defaultdict(list)
    for link in numbered:
        for _, holder in zip(range(_LEVELS), link.ancestors, strict=False):
            if isinstance(holder, Element):
                groups[holder].append(link)
    settled: set[Element] = set()
    for holder in sorted(groups, key=lambda holder: -sum(1 for _ in holder.ancestors)):
        own = groups[holder]
        if not settled.isdisjoint(own) or not _has_pager_size(holder, len(own)):
            continue
        if _number_records(holder, own):
            settled.update(own)
            continue
        if any(_is_record(one, groups) for one in (holder, *islice(holder.ancestors, _LEVELS))):
            continue
        current = _current(holder, {link: numbered[link] for link in own}, is_here)
        if current is not None:
            settled.update(own)
            yield holder, next((link for link in own if numbered[link][0] == current + 1), None)


def _has_pager_size(holder: Element, links: int) -> bool:
    return links <= _MOST_LINKS and len("".join(holder.text.split())) <= _PAGER_TEXT + _LINK_TEXT * links


def _is_record(holder: Node, holders: Container[Node]) -> bool:
    """Whether the holder is one of several like rows that each have numbered links, as a forum's long threads do."""
    beside = (*islice(holder.previous_siblings, _NEIGHBOURS), *islice(holder.next_siblings, _NEIGHBOURS))
    return sum(one in holders and _build(one) == _build(holder) for one in beside) >= 2


def _number_records(holder: Element, links: list[Element]) -> bool:
    """Whether most of the links each stand in an item that says more than their number.

    <tr><td><a>1</a></td><td>Road survey</td></tr>
    <tr><td><a>2</a></td><td>Bridge audit</td></tr>
    """
    items = Counter(child_towards(holder, link) for link in links)
    wordy = [item for item in items if item is not None and _WORD.search(_PAGER_WORDS.sub("", visible_text(item)))]
    return len(items) > 1 and 2 * len(wordy) > len(items) and len({_build(item)[0] for item in wordy}) == 1


def _build(node: Node) -> tuple[str, frozenset[str], int]:
    """The node's tag, its classes, and the number of its child elements."""
    if not isinstance(node, Element):
        return "", frozenset(), 0
    return node.tag, frozenset(class_stems(node)), sum(1 for _ in elements(node))


def _current(
    holder: Element, numbered: dict[Element, tuple[int, int]], is_here: Callable[[Element], bool]
) -> int | None:
    """The number of the current page, or None if this is no pager.

    <a>1</a> <a class="active">2</a> <a>3</a>      a link that is marked, or leads here
    <a>1</a> 2 <a>3</a>                            else a number that is no link
    <a>1</a> <a>3</a> <a>4</a>                     else the row's one gap
    """
    firsts, lasts = [first for first, _ in numbered.values()], {last for _, last in numbered.values()}
    if len(set(firsts)) > 1 and not any(first - 1 in lasts or first - 2 in lasts for first in firsts):
        return None
    for link, (first, last) in numbered.items():
        if (is_here(link) or _is_marked(link)) and (last + 1 in firsts or first - 1 in lasts):
            return last
    texts = (node for node in holder.descendants if isinstance(node, Text) and not _in_link(node))
    plain = [
        number for node in texts if (number := page_number(node.data.strip().split("\n")[0]) or _after_label(node.data))
    ]
    for first, last in plain:
        if first not in firsts and (last + 1 in firsts or first - 1 in lasts):
            return last
    gaps = [first - 1 for first in firsts if first - 1 not in lasts and (first - 2 in lasts or first == 2)]
    return gaps[0] if len(gaps) == 1 and len(firsts) > 2 else None


def _after_label(text: str) -> tuple[int, int] | None:
    """The number in a text such as `Pages: 1 | `."""
    return page_number(text.rpartition(":")[2].strip())


def _is_marked(link: Element) -> bool:
    parent = link.parent
    own = [link, parent] if isinstance(parent, Element) and len(parent.select("a")) == 1 else [link]
    return any(
        one.attr("aria-current") not in (None, "false") or _CURRENT.search(one.attr("class") or "") for one in own
    )


def _in_link(node: Text) -> bool:
    return isinstance(node.parent, Element) and node.parent.closest("a[href], option, script") is not None
