"""Which column is the title of its records.

<li><a href="/7"><img></a>
    <h3><a href="/7">Oak writing desk</a></h3>      in a heading, in the main link, different in each record
    <a href="/shops/2">Hill & Sons</a></li>         only linked
"""

from collections.abc import Sequence
from statistics import median

from studio.features import HEADINGS
from studio.learn.naming.samples import ColumnSample
from studio.learn.naming.vocabulary import OTHER_THAN_TITLES, TITLE_FIELDS
from studio.learn.naming.weights import LEAST_TITLE, TITLE

_BOLD = "b, strong, [class*=bold i], [style*=bold], [style*='weight: 700'], [style*='weight:700']"
_USUAL_LENGTH = 30  # Characters of a title.
_LONGEST_PLAIN = 80  # Of one that is neither linked nor a heading.


def title_column(columns: Sequence[ColumnSample]) -> ColumnSample | None:
    """The column that best fits the weights of `TITLE`, if it fits well enough."""
    worded = [column for column in columns if _could_be_title(column)]
    records = max((len(column.texts) for column in columns), default=0)
    images = [column for column in columns if column.address_kind == "image"]
    pictured = {link.attr("href") for column in images for link in column.links}
    most_linked = max((column for column in worded if column.links), key=_distinct_text_size, default=None)
    if most_linked:  # A link around the whole card speaks for its first text, and not for its longest.
        most_linked = next(column for column in worded if column.links[:1] == most_linked.links[:1])
    scores = {}
    for column in worded:
        features = _features(column) | {
            "first": column is worded[0],
            "filled": len(column.texts) / records,
            "main_link": column is most_linked and not column.link_target,
            "picture_link": any(link.attr("href") in pictured for link in column.links),
        }
        scores[column] = sum(TITLE[name] * value for name, value in features.items())
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= LEAST_TITLE else None


def is_marked_title(column: ColumnSample) -> bool:
    """Whether the innermost field that its markup names is a title."""
    return column.stated in TITLE_FIELDS or (bool(column.marked_fields) and column.marked_fields[0] in TITLE_FIELDS)


def _distinct_text_size(column: ColumnSample) -> int:
    return sum(map(len, set(column.texts)))


def _could_be_title(column: ColumnSample) -> bool:
    if column.kind != "text" or column.address_kind or column.telling_field or not column.levels:
        return False
    return any(character.isalpha() for text in column.some_texts for character in text)


def _features(column: ColumnSample) -> dict[str, float]:
    tags = {level[0].tag for level in column.levels}
    length = median(map(len, column.some_texts))
    characters = "".join(column.some_texts)
    is_marked = is_marked_title(column)
    is_heading = not HEADINGS.isdisjoint(tags) or any(level[0].attr("role") == "heading" for level in column.levels)
    other_fields = {column.stated, column.link_target, *column.marked_fields} & OTHER_THAN_TITLES
    return {
        "main_heading": "h1" in tags,
        "heading": is_heading,
        "marked_title": is_marked,
        "marked_otherwise": not is_marked and bool(other_fields),
        "linked": bool(column.links),
        "bold": not is_heading and any(level[0].matches(_BOLD) for level in column.own_levels),
        "sentence": sum(text.endswith((".", "…")) for text in column.some_texts) / len(column.some_texts),
        "length": min(length / _USUAL_LENGTH, 1),
        "long": length > _LONGEST_PLAIN and not (is_heading or column.links),
        "variety": len(set(column.texts)) / len(column.texts),
        "digits": sum(map(str.isdigit, characters)) / len(characters),
        "other_values": column.likely_field not in (None, "company"),
    }
