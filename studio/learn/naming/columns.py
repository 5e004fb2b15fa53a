"""Names for the columns of one record.

1. The title is chosen among the columns of texts (`titles.py`).
2. Each column of texts gets candidates from its heading, label, markup and values (`candidates.py`).
3. The strongest candidates are given out first, each name once. So of two columns that could be "price", the one with
   the better claim is, and the other takes its next candidate.
4. Links are named after their texts, and images after their markup.

A click names one column in the same way, beside the names that are taken already.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from studio.features import column_heading
from studio.learn.locations import ValueLocation
from studio.learn.naming.candidates import Candidate, name_candidates, nearby_field
from studio.learn.naming.nearby_words import as_name
from studio.learn.naming.record_kinds import record_candidates
from studio.learn.naming.samples import ColumnSample
from studio.learn.naming.titles import title_column
from studio.learn.naming.weights import AGREEMENT, NAME_SOURCES
from studio.model import ValueType, unique_name
from studio.page import Page, visible_text

_SMALL_IMAGE = "[class*=avatar i], [class*=icon i], .rounded-full, .rounded-circle, [src*=avatar]"
_ICON_WIDTH = 48  # Pixels.
_BLOCK_MARKS = 3
_CAPTION_LENGTH = 30  # Characters of a link's text that count towards its being the main link.


def name_for(
    page: Page, locations: Sequence[ValueLocation], kind: ValueType = "text", taken: Iterable[str] = ()
) -> str:
    """A valid name that is not taken, for the one column whose values are at these locations."""
    column = ColumnSample(locations, [location.text for location in locations], kind)
    return name_columns(page, [column], taken)[column]


def name_columns(page: Page, columns: Sequence[ColumnSample], taken: Iterable[str] = ()) -> dict[ColumnSample, str]:
    """A valid name for each column, which is neither taken nor another's."""
    names = _Names(taken)
    title = title_column(columns)
    texts = [column for column in columns if not column.address_kind]
    data = _data_texts(texts)
    block_words = _block_words(texts)
    candidates = {}
    # A tie, as for the heading of a cell with several values, goes to the title and then to the fuller column.
    for column in sorted(texts, key=lambda column: (column is not title, -len(column.texts))):
        found = name_candidates(page, column, column is title, block_words)
        candidates[column] = [candidate for candidate in found if not _is_other_value(candidate, data)]
    for column, candidate in record_candidates(texts, title):
        candidates[column].append(candidate)
    names.give_out(candidates)
    _name_links(page, [column for column in columns if column.address_kind == "link"], title, names)
    images = [column for column in columns if column.address_kind == "image"]
    for image in sorted(images, key=_image_rank):
        names.give(image, _address_names(page, image, "image"))
    return names.given


def _image_rank(image: ColumnSample) -> tuple[bool, int]:
    """A key that sorts the record's photograph first. Portraits and icons are small, and logos and badges recur."""
    element = image.locations[0].element
    width = element.attr("width") or ""
    is_small = element.matches(_SMALL_IMAGE) or (width.isdecimal() and len(width) < 3 and int(width) <= _ICON_WIDTH)
    return is_small, -len(set(image.texts))


def _block_words(columns: Sequence[ColumnSample]) -> set[str]:
    """The words that start different classes of the record, as "listing" does `listing-agent` and `listing-floor`."""
    marks = {mark for column in columns for mark in column.own_marks if len(mark) > 1}
    return {word for word, count in Counter(mark[0] for mark in marks).items() if count >= _BLOCK_MARKS}


def _data_texts(columns: Sequence[ColumnSample]) -> set[str]:
    """The values, spelt as names, of the columns that vary or are linked. A label does neither."""
    of_data = [column for column in columns if column.links or len(set(column.some_texts)) > 1]
    return {as_name(text) for column in of_data for text in column.some_texts}


def _is_other_value(candidate: Candidate, values: set[str]) -> bool:
    """Whether what was taken for a label is the value of the column before."""
    source, name = candidate
    return source == "label" and name.removeprefix("by ") in values


class _Names:
    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = list(taken)
        self.given: dict[ColumnSample, str] = {}

    def give(self, column: ColumnSample, choices: Sequence[str]) -> None:
        """Give it the first choice that is free, or else the first with a number."""
        name = next(filter(self._is_free, choices), choices[0])
        self.given[column] = unique_name(name, self.taken)
        self.taken.append(self.given[column])

    def give_out(self, candidates: dict[ColumnSample, list[Candidate]]) -> None:
        """The strongest claims first. A column that wins none is numbered: "price_2" says more than "text"."""
        claims = [(source, name, column) for column, found in candidates.items() for source, name in found]
        sources = Counter((name, column) for _, name, column in set(claims))
        claims.sort(key=lambda claim: -NAME_SOURCES[claim[0]] - AGREEMENT * (sources[claim[1:]] - 1))
        for source, name, column in claims:
            if column not in self.given and source != "fallback" and self._is_free(name):
                self.give(column, [name])
        for source, name, column in claims:
            if column not in self.given and source not in ("title", "marked_title", "marked_nearby"):
                self.give(column, [name])

    def _is_free(self, name: str) -> bool:
        return unique_name(name) == unique_name(name, self.taken)


def _name_links(page: Page, links: Sequence[ColumnSample], title: ColumnSample | None, names: _Names) -> None:
    """The title's link is "link", and the link on the author's name "author link"."""
    texts = {column: set(column.links) for column in names.given}
    captions = {
        link: [column for column, around in texts.items() if not around.isdisjoint(link.links)] for link in links
    }
    main = max(links, key=lambda link: (title in captions[link], _caption_size(link)), default=None)
    if main and not captions[main] and sum(bool(_fixed_caption(link)) for link in links) > 1 and _fixed_caption(main):
        main = None  # Of "Agenda" and "Minutes", neither is the record's own.
    for link in sorted(links, key=lambda link: link is not main):
        caption = names.given[captions[link][0]] if captions[link] else _fixed_caption(link)
        plain, *owned = _address_names(page, link, "link")
        if caption:
            owned.insert(0, f"{caption} link")
        names.give(link, [plain, *owned] if link is main else [*owned, plain])


def _address_names(page: Page, column: ColumnSample, kind: str) -> list[str]:
    """Return the names for a column of addresses, best first: "image", then "logo image"."""
    owners = [column_heading(page, column.locations[0].element), *column.marked_fields, nearby_field(column)]
    return [kind, *(f"{as_name(owner)} {kind}" for owner in owners if owner and kind not in owner.lower())]


def _captions(link: ColumnSample) -> set[str]:
    texts = (visible_text(location.node) for location in link.studied)
    return {text for text in texts if not text.startswith("http")}


def _caption_size(link: ColumnSample) -> int:
    return len(set(link.texts)) * sum(min(len(text), _CAPTION_LENGTH) for text in _captions(link))


def _fixed_caption(link: ColumnSample) -> str:
    """Return the text that all the links have, as a name, such as "download"; otherwise an empty text."""
    captions = _captions(link)
    return as_name(captions.pop()) if len(captions) == 1 else ""
