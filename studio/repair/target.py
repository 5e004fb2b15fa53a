"""All that is known of a property that is being sought."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from studio.learn.remembering.samples import squeezed
from studio.model import Property, Step
from studio.model.traits import Traits
from studio.repair.scoring.text_similarity import Bag, spellings, trigrams
from studio.verify.shapes import Shape

_QUOTED = re.compile(r"""["']([^"']{2,40})["']""")
_STEP = re.compile(r"[A-Za-z#.][\w#.-]*")
# What a property of each type may hold, for a wrapper that remembers nothing.
_TYPICAL = {"money": ("$12.50", "9,99 €"), "integer": ("7", "1250"), "number": ("4.5", "120"), "date": ("12 May 2020",)}


@dataclass(eq=False)
class Wanted:
    prop: Property
    records: int = 1  # Of its container, on the sample pages.

    @property
    def remembered(self) -> tuple[str, ...]:
        memory = self.prop.memory
        return (memory.traits or memory).values if memory else ()

    @cached_property
    def traits(self) -> Traits:
        """For a wrapper that was written by hand or imported, what its rule gives away."""
        memory, prop = self.prop.memory, self.prop
        if memory and memory.traits:
            return memory.traits
        values = self.remembered or _TYPICAL.get(prop.type, ())
        path = " > ".join(step.replace("#", ".") for step in _STEP.findall(_QUOTED.sub("", prop.expression)))
        quoted = " ".join(_QUOTED.findall(prop.expression))
        return Traits(
            values=values,
            length=sum(map(len, values)) // (len(values) or 1),
            variety=len(set(values)) / len(values) if values else 1,
            path=path + "".join(f".{word}" for word in quoted.split()),
            before=quoted,
            heading=prop.column if isinstance(prop.column, str) else "",
            twins=(prop.json,) if prop.json else (),
        )

    @property
    def is_address(self) -> bool:
        return self.prop.value_type in ("link", "image") or self.prop.attribute in ("href", "src")

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Those that change a text; a default would make any candidate look filled."""
        return tuple(step for step in self.prop.steps if step.do not in ("default", "constant"))

    @property
    def searching(self) -> Property:
        return replace(self.prop, steps=self.steps)

    @property
    def was_piece(self) -> bool:
        return self.prop.join or bool(self.prop.run or self.prop.block_xpath) or "text()" in self.prop.expression

    @property
    def splits(self) -> bool:
        return any(step.do == "split" for step in self.steps)

    @cached_property
    def squeezed(self) -> list[str]:
        return list(map(squeezed, self.traits.values))

    @cached_property
    def shape(self) -> Shape:
        return Shape.of(self.traits.values)

    @cached_property
    def trigrams(self) -> Bag:
        return trigrams(self.traits.values)

    @cached_property
    def spellings(self) -> Bag:
        return spellings(self.traits.values)


def record_count(container: Property) -> int:
    return max(container.memory.traits.count, 1) if container.memory and container.memory.traits else 1
