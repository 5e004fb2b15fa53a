"""A column of values on a page, as the features see it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from studio.features import ColumnShape, Sighting, abridged, fingerprint_of, innermost, path_of, spread, squeezed
from studio.model import Fingerprint
from studio.model.masks import masked

# Where it comes from: the page as it is, the property's old rule, structured data, a column after the property's
# clean-up steps, or a part of each text of a column.
Origin = Literal["page", "rule", "stated", "steps", "part"]
Values = tuple[tuple[int, tuple[str, ...]], ...]
_MEASURED = 12  # Values whose shape is taken.
_COMPARED = 240  # Values among which the remembered ones are sought.


class FieldCandidate(ABC):
    """A subclass says where the values are. All that follows from that is computed here, once and on demand."""

    texts: Mapping[int, Sequence[str]]  # By the number of their record.
    origin: Origin

    @property
    @abstractmethod
    def sightings(self) -> Sequence[Sighting]:
        """Each record's values with their node."""

    @property
    @abstractmethod
    def record_count(self) -> int:
        """How many records there are, with a value or without."""

    @property
    @abstractmethod
    def whole_share(self) -> float:
        """The share of its values that are a whole element's text, or an attribute."""

    @property
    @abstractmethod
    def attribute(self) -> str | None:
        """The attribute that is read."""

    @property
    @abstractmethod
    def is_image(self) -> bool: ...

    @property
    @abstractmethod
    def stated_at(self) -> Sequence[str]:
        """The addresses at which the page's structured data has the same values."""

    @property
    @abstractmethod
    def page_title(self) -> str:
        """The title of a page that is one record; empty for the records of a list."""

    @cached_property
    def values(self) -> Values:
        """Its texts without white space. Candidates with equal values are one answer."""
        return tuple((at, tuple(map(squeezed, texts))) for at, texts in self.texts.items())

    @cached_property
    def every(self) -> list[str]:
        """All its texts in one list."""
        return [text for texts in self.texts.values() for text in texts]

    @cached_property
    def keys(self) -> set[str]:
        """Its values as `Target.keys` spells readable ones."""
        return {squeezed(abridged(text)) for text in spread(self.every, _COMPARED)}

    @cached_property
    def masked_keys(self) -> set[str]:
        """Its values as `Target.keys` spells masked ones."""
        return set(map(masked, self.keys))

    @cached_property
    def length(self) -> int:
        """The length of its median value."""
        return sorted(map(len, self.every))[len(self.every) // 2]

    @cached_property
    def sample(self) -> list[str]:
        return list(map(abridged, spread(self.every, _MEASURED)))

    @cached_property
    def shape(self) -> ColumnShape:
        return ColumnShape.of(self.sample)

    @cached_property
    def path(self) -> str:
        """The path of its middle value, which costs far less than the whole fingerprint."""
        middle = self.sightings[len(self.sightings) // 2]
        node = innermost(middle.node, middle.texts[0]) if middle.shown else middle.node
        return path_of(node, middle.record[0].parent)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint_of(self.sightings, self.record_count, _MEASURED)
