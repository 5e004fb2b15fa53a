"""All that is known of a property whose values are being sought."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from studio.features import ColumnShape, squeezed
from studio.fields.text_similarity import Bag, spellings, trigrams
from studio.model import Fingerprint, Property, Step
from studio.model.masks import digest_of, is_mask, shown

_QUOTED = re.compile(r"""["']([^"']{2,40})["']""")
_STEP = re.compile(r"[A-Za-z#.][\w#.-]*")
# What a property of each type may hold, for a wrapper that remembers nothing.
_TYPICAL = {"money": ("$12.50", "9,99 €"), "integer": ("7", "1250"), "number": ("4.5", "120"), "date": ("12 May 2020",)}


@dataclass(eq=False)
class Target:
    prop: Property
    records: int = 1  # Of its container, on the sample pages.
    beside: tuple[Property, ...] = ()  # The container's values, itself among them.

    @cached_property
    def peers(self) -> list["Target"]:
        return [Target(prop) for prop in self.beside]

    @property
    def remembered(self) -> tuple[str, ...]:
        """Its values on the sample pages, readable or masked."""
        memory = self.prop.memory
        return (memory.traits or memory).values if memory else ()

    @cached_property
    def fingerprint(self) -> Fingerprint:
        """Its stored fingerprint or, if it was written by hand or imported, what its rule gives away."""
        memory = self.prop.memory
        return memory.traits if memory and memory.traits else self._guessed_fingerprint()

    def _guessed_fingerprint(self) -> Fingerprint:
        prop = self.prop
        values = self.remembered or _TYPICAL.get(prop.type, ())
        path = " > ".join(step.replace("#", ".") for step in _STEP.findall(_QUOTED.sub("", prop.expression)))
        quoted = " ".join(_QUOTED.findall(prop.expression))
        return Fingerprint(
            values=values,
            length=sum(len(shown(value)) for value in values) // (len(values) or 1),
            variety=len(set(values)) / len(values) if values else 1,
            path=path + "".join(f".{word}" for word in quoted.split()),
            before=quoted,
            heading=prop.heading,
            twins=(prop.json,) if prop.json else (),
        )

    @cached_property
    def is_masked(self) -> bool:
        """Whether only the masks of its values are known, as on a computer other than its author's."""
        return any(map(is_mask, self.fingerprint.values))

    @property
    def is_address(self) -> bool:
        return self.prop.value_type in ("link", "image") or self.prop.attribute in ("href", "src")

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The clean-up steps that change a text. A default would make any candidate look filled."""
        return tuple(step for step in self.prop.steps if step.do not in ("default", "constant"))

    @property
    def searching(self) -> Property:
        """The property with only those steps."""
        return replace(self.prop, steps=self.steps)

    @property
    def was_piece(self) -> bool:
        """Whether its value was something other than one element's whole text."""
        return self.prop.join or bool(self.prop.run or self.prop.block_xpath) or "text()" in self.prop.expression

    @property
    def splits(self) -> bool:
        return any(step.do == "split" for step in self.steps)

    @cached_property
    def keys(self) -> list[str]:
        """Its values or masks as they are compared, without white space."""
        return list(map(squeezed, self.fingerprint.values))

    @cached_property
    def texts(self) -> list[str]:
        """Its values as they are measured: of a mask, the shape."""
        return list(map(shown, self.fingerprint.values))

    def shares_values_with(self, other: "Target") -> bool:
        """Whether both held one of the same values. Masks with no digest fit too many values to tell."""
        return any(digest_of(key) or not is_mask(key) for key in set(self.keys) & set(other.keys))

    @cached_property
    def shape(self) -> ColumnShape:
        return ColumnShape.of(self.texts)

    @cached_property
    def trigrams(self) -> Bag:
        return trigrams(self.texts)

    @cached_property
    def spellings(self) -> Bag:
        return spellings(self.texts)


def record_count(container: Property) -> int:
    """How many records the container had on its sample pages; 1 where that is not known."""
    return max(container.memory.traits.count, 1) if container.memory and container.memory.traits else 1
