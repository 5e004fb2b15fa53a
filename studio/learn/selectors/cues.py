"""What tells a fact from the like ones beside it: its icon, its tooltip, the word by its figure, its link's end.

<li title="Bedrooms"><svg><use href="#bed"/></svg> <b>3</b> <i>beds</i></li>
<li title="Bathrooms"><svg><use href="#bath"/></svg> <b>1</b> <i>bath</i></li>
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from studio.features import LIKELY, LONGEST_LABEL, elements, is_figure, line_to, short_text
from studio.learn.selectors.marks import marks_of
from studio.learn.selectors.paths import PathStep, child_paths
from studio.learn.selectors.risk import feature
from studio.learn.selectors.selector import Selector
from studio.page import Element, Node, xpath_literal

CueKind = Literal["icon", "tooltip", "word", "link", "wording"]
_FEATURES = {
    "icon": "cue_icon",
    "tooltip": "cue_tooltip",
    "word": "cue_word",
    "link": "cue_link",
    "wording": "cue_word",
}
_ICONS = "svg, img, i:empty, span[class*=icon]:empty"
_NAMING_ATTRIBUTES = ("title", "aria-label", "data-icon", "alt")
_WORDS = re.compile(r"[^\W\d]{2,}(?: [^\W\d]+)*")
_WORDING = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}(?=\s*(?:[(\[]|$))")  # A longer link's text is a title.
_LINK_END = re.compile(r"(/[a-z_-]+/?|#[a-z_-]+)$")
_LEVELS = 3  # From a value up to its fact.
_PIECES = 4  # Texts in a fact.
_DRAWING = 32  # Characters of a path that tell one drawing from another.


class Cue(NamedTuple):
    kind: CueKind
    xpath: str  # A condition that holds for the fact.


def cues_in(fact: Element) -> list[Cue]:
    """Return the element's cues, the most lasting first. One with many texts is no fact, and has none."""
    pieces = list(islice(fact.stripped_strings, _PIECES + 1))
    if len(pieces) > _PIECES or sum(map(len, pieces)) > 2 * LONGEST_LABEL:
        return []
    return [*_words(pieces), *_tooltips(fact, "@"), *_icons(fact), *_link_ends(fact), *_wordings(fact, pieces)]


def content_of(fact: Element) -> tuple[str, str]:
    """Return the fact's value: the start of its text, and its link's address."""
    link = fact if fact.tag == "a" else fact.select_one("a[href]")
    return short_text(fact), (link.attr("href") or "") if link else ""


def is_only_child(element: Element) -> bool:
    """Whether it is alone in its parent, as a record's only tag or fact is."""
    return len(list(islice(elements(element.parent or ()), 2))) == 1


def facts_around(value: Node, record: Node) -> list[Element]:
    """Return the value's element and the nearest above it in the record, any of which may be its fact."""
    return line_to(value, record)[::-1][:_LEVELS]


def cue_selectors(steps: Sequence[PathStep], reads_link: bool) -> Iterator[Selector]:
    """Yield selectors that find the fact by a cue, and go on to the value. Only an address goes by a link's wording."""
    for at in range(len(steps))[-_LEVELS:]:
        fact = steps[at]
        cues = cues_in(fact.element) if fact.position or reads_link else []
        cues = [cue for cue in cues if reads_link or cue.kind != "wording"]
        paths = list(child_paths(steps[at + 1 :])) if cues else []
        for cue in cues:
            test = f"{fact.best.xpath}[{cue.xpath}]"
            for path in paths:
                features = feature(_FEATURES[cue.kind]) + path.risk.share("path_after_label")
                yield Selector(features, xpath=f".//{test}[not(.//{test})]{path.xpath}", doubt=LIKELY)


def _words(pieces: Sequence[str]) -> Iterator[Cue]:
    """Yield the word that stands apart from the fact's one figure."""
    if sum(map(is_figure, pieces)) != 1:
        return
    word = next((piece for piece in pieces if not is_figure(piece) and _WORDS.match(piece)), None)
    if word:
        yield Cue("word", f".//text()[starts-with(normalize-space(), {xpath_literal(word.removesuffix('s'))})]")


def _wordings(fact: Element, pieces: Sequence[str]) -> Iterator[Cue]:
    """Yield what a link says before any bracket: "Minutes" for `<a>Minutes (PDF, 2 MB)</a>`."""
    words = _WORDING.match(" ".join(pieces)) if fact.tag == "a" and not fact.closest("h1, h2, h3, h4") else None
    if words and pieces[0].startswith(words[0]):
        yield Cue("wording", f"starts-with(normalize-space(), {xpath_literal(words[0])})")


def _tooltips(element: Element, axis: str, kind: CueKind = "tooltip") -> Iterator[Cue]:
    """Yield the words of its naming attributes: "bedroom" for `aria-label="3 bedrooms"`."""
    for name in _NAMING_ATTRIBUTES:
        words = _WORDS.search((element.attr(name) or "")[:LONGEST_LABEL])
        if words and words[0] != short_text(element):
            yield Cue(kind, f"{axis}{name}[contains(., {xpath_literal(words[0].removesuffix('s'))})]")


def _icons(fact: Element) -> Iterator[Cue]:
    icon = fact.select_one(_ICONS)
    if icon is None:
        return
    yield from _tooltips(icon, ".//*/@", "icon")
    for mark in marks_of(icon)[:3]:
        yield Cue("icon", f".//*[{mark.xpath.partition('[')[2]}")
    parts = [icon, *islice(icon.iter_elements(), 8)]
    for address in (part.attr(name) for part in parts for name in ("href", "xlink:href", "src")):
        if address and not address.startswith("data:"):
            end = address.partition("?")[0].rpartition("/")[2] if "#" not in address else address[address.index("#") :]
            yield Cue("icon", f".//*/@*[contains(concat(., '?'), {xpath_literal(end + '?')})]")
    if drawing := max((part.attr("d") or "" for part in parts), key=len):
        yield Cue("icon", f".//*[starts-with(@d, {xpath_literal(drawing[:_DRAWING])})]")


def _link_ends(fact: Element) -> Iterator[Cue]:
    link = fact if fact.tag == "a" else next(elements(fact), fact)
    if end := _LINK_END.search(link.attr("href") or ""):
        ends_so = f"contains(concat(@href, ' '), {xpath_literal(end[0] + ' ')})"
        yield Cue("link", ends_so if link == fact else f"a[{ends_so}]")
