"""A name for a list of records."""

from collections.abc import Iterable, Sequence

from studio.features import UNLIKELY, elements, label_before, split_words, stated_type
from studio.learn.naming.markup import shared_marks, telling_words
from studio.learn.naming.nearby_words import as_name
from studio.model import unique_name
from studio.page import Element

_STUDIED = 5  # Records.
_HEADING_WORDS = 2


def bucket_name(records: Sequence[Element], taken: Iterable[str] = ()) -> str:
    """A name that is not taken: the records' microdata type or class, their parent's, or the heading above them."""
    if not records:
        return unique_name("item", taken)
    stated = " ".join(split_words(stated_type(records[0]) or ""))
    name = stated or _marked_name(records[:_STUDIED]) or _only_heading(records[0]) or "item"
    return unique_name(as_name(name), taken, "item")


def _marked_name(records: Sequence[Element]) -> str | None:
    parents = list(elements(record.parent for record in records if record.parent))
    marks = [mark for level in (records, parents) if level for mark in shared_marks(level)]
    return next(filter(None, map(telling_words, marks)), None)


def _only_heading(record: Element) -> str | None:
    """The short heading before the list. Where the page has others of its rank, it names one group and not the list."""
    label = label_before(record.parent or record, None)
    if label is None or label.doubt >= UNLIKELY or not isinstance(label.node, Element):
        return None
    *_, document = label.node.ancestors
    is_alone = len(list(document.iter_elements(label.node.tag))) == 1
    return label.text if is_alone and len(label.text.split()) <= _HEADING_WORDS else None
