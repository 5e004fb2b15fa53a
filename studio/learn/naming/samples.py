"""A few values of one column, and the markup that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from studio.features import line_to, short_text, split_label, spread
from studio.learn.locations import ValueLocation
from studio.learn.naming.markup import Words, known_field, shared_marks, stated_field
from studio.learn.naming.values import could_be_ratings, is_rank, likely_field, telling_field
from studio.learn.naming.vocabulary import LINK_TARGETS, NUMERIC_FIELDS, RELATED_FIELDS
from studio.model import ValueType
from studio.page import Element

_STUDIED = 5  # Values whose markup is looked at, from all over the list: its top may be adverts.
_READ = 12  # Values whose texts are.
_FIRST_STEP = re.compile(r"(?:(?:https?:)?//[^/]+)?/([a-z]+)/[^/]+(?:/[^/]*)?/?$")
_LEVELS = 4  # Elements around a value that may name it.


@dataclass(frozen=True, eq=False)
class ColumnSample:
    """A column to be named. `locations` and `texts` have an entry for each record that has a value."""

    locations: Sequence[ValueLocation]
    texts: Sequence[str]
    kind: ValueType = "text"
    label: str = ""  # One that was cut off its texts.
    is_later_part: bool = False  # Of a text that was split. What the page calls that text is its first part's name.

    @property
    def studied(self) -> Sequence[ValueLocation]:
        return spread(self.locations, _STUDIED)

    @property
    def some_texts(self) -> Sequence[str]:
        return spread(self.texts, _READ)

    @property
    def address_kind(self) -> str | None:
        """ "link" or "image" for a column of addresses."""
        first = self.locations[0]
        if self.kind == "image" or first.is_image:
            return "image"
        return "link" if self.kind == "link" or first.attribute == "href" else None

    @cached_property
    def levels(self) -> list[list[Element]]:
        """The elements of the studied values, then their parents, and so on."""
        lines = [line_to(location.node, None)[::-1][:_LEVELS] for location in self.studied]
        return [list(level) for level in zip(*lines, strict=False)]

    @cached_property
    def own_levels(self) -> list[list[Element]]:
        """Those of the `levels` that hold nothing but the value and its label."""
        if self.is_later_part or not self.levels:
            return []
        text = short_text(self.levels[0][0])
        own = self.levels[:1]
        for level in self.levels[1:]:
            around = short_text(level[0])
            if text not in (around, split_label(around)[1]) or level[0].tag in ("body", "tr"):
                break
            own.append(level)
        return own

    @cached_property
    def own_marks(self) -> list[Words]:
        """The words of its own classes and test ids, innermost first. A bare list item has those of its list."""
        marks = [mark for level in self.own_levels for mark in shared_marks(level)]
        is_bare_item = not marks and len(self.levels) > 1 and self.levels[0][0].tag == "li"
        return list(shared_marks(self.levels[1])) if is_bare_item else marks

    @cached_property
    def marked_fields(self) -> list[str]:
        """The known fields that its own marks name and that its values fit, the most exact of each element first."""
        return [field for level in self.own_levels for field in self.fields_at(level)]

    @cached_property
    def stated(self) -> str | None:
        """What structured data calls it. The `url` of a link around a text is no name for that text."""
        names = (stated_field(level[0]) for level in self.own_levels)
        return next((name for name in names if name and name != "url"), None)

    @cached_property
    def telling_field(self) -> str | None:
        if (widget := self.locations[0].widget) and widget.kind == "rating":
            return "rating"
        return "rank" if is_rank(self.texts) else telling_field(self.some_texts)

    @cached_property
    def likely_field(self) -> str | None:
        return {"money": "price", "date": "date"}.get(self.kind) or likely_field(self.some_texts)

    @cached_property
    def links(self) -> list[Element]:
        """The link around each value that has one."""
        return [link for location in self.locations if (link := location.element.closest("a[href]"))]

    @cached_property
    def link_target(self) -> str | None:
        """The field that most of its links lead to the page of: "author" for `/authors/ada`."""
        steps = (_FIRST_STEP.match(link.attr("href") or "") for link in self.links)
        fields = Counter(LINK_TARGETS.get(step[1]) for step in steps if step)
        return next((field for field, count in fields.items() if 2 * count > len(self.locations)), None)

    def fields_at(self, level: Sequence[Element]) -> list[str]:
        """The known fields that these elements are marked as and that the values fit, qualified ones first."""
        fields = (field for mark in shared_marks(level) if (field := known_field(mark)) and self._fits(field))
        return sorted(fields, key=lambda field: -len(field.split()))

    def _fits(self, field: str) -> bool:
        """Whether the values can be of this field. A `price` without a digit is a note, and a `time` may be a date."""
        if self.address_kind:
            return True
        noun = field.rpartition(" ")[2]
        if noun == "reviews" and could_be_ratings(self.some_texts):
            return False
        if noun in NUMERIC_FIELDS and not any(re.search(r"\d", text) for text in self.some_texts):
            return self.likely_field == noun
        related = RELATED_FIELDS.get(self.likely_field or "")
        return related is None or noun in related
