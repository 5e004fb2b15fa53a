"""A container's records and values on the changed page, as nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from studio.extract import unsourced
from studio.extract.columns import Evaluator
from studio.model import Property
from studio.page import Node
from studio.repair.candidates.columns import RecordSet
from studio.repair.scoring.ranking import Answer
from studio.segment import RecordGroups


@dataclass
class Located:
    """The leaves of its plain containers count as its own."""

    record_set: RecordSet  # A sample of its records,
    contexts: Sequence[Node | None]  # the nodes that rules read these from,
    groups: RecordGroups  # and all its records.
    evaluator: Evaluator
    leaves: dict[str, Answer]
    lists: dict[str, "Located"]
    fits: dict[str, tuple[float, float]]  # By leaf: its usual fill rate, and the odds of its best candidate.
    certainty: float = 1.0  # That this is the list at all.
    is_old: bool = False  # The old rule gives these very records.

    def answers(self) -> Iterator[Answer]:
        yield from self.leaves.values()
        for inner in self.lists.values():
            yield from inner.answers()

    @property
    def confidence(self) -> float:
        """Of the records: that of the surest value in them."""
        return self.certainty * max((answer.confidence for answer in self.answers()), default=0.0)

    def read(self, leaf: Property) -> dict[int, list[str]]:
        """What a rule gives, by record."""
        values = map(unsourced, self.evaluator.column(leaf, self.contexts))
        return {at: value if isinstance(value, list) else [value] for at, value in enumerate(values) if value}


def members(props: Sequence[Property]) -> Iterator[Property]:
    """Leaves and lists, with plain containers opened up."""
    for prop in props:
        yield from members(prop.children) if prop.children and not prop.many else [prop]


def is_sought(prop: Property) -> bool:
    """A constant has no place on any page, nor has a property that was never mapped."""
    mapped = prop.expression or prop.children or prop.attribute or prop.column or prop.block or prop.json or prop.memory
    return bool(mapped) and not any(step.do == "constant" for step in prop.steps)
