"""A container's records and values on the changed page, as nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from studio.extract import Evaluator, unsourced
from studio.model import Property
from studio.page import Node
from studio.repair.candidates.columns import RecordSet
from studio.repair.scoring.ranking import Answer
from studio.segment import RecordGroups


@dataclass
class Located:
    """A page or a list with what was found in its records. The values of a record inside it count as its own."""

    record_set: RecordSet  # A sample of its records.
    contexts: Sequence[Node | None]  # The nodes from which rules read the sampled records.
    groups: RecordGroups  # All its records.
    evaluator: Evaluator
    leaves: dict[str, Answer]
    lists: dict[str, "Located"]
    fits: dict[str, tuple[float, float]]  # By leaf: its usual fill rate, and the odds of its best candidate.
    rivals: dict[str, list[Answer]]  # By leaf: the answers that it did not get, likeliest first.
    certainty: float = 1.0  # That this is the list at all.
    is_old: bool = False  # The old rule gives these very records.

    def answers(self) -> Iterator[Answer]:
        yield from self.leaves.values()
        for inner in self.lists.values():
            yield from inner.answers()

    @property
    def confidence(self) -> float:
        """How sure its records are: as sure as the surest value in them."""
        return self.certainty * max((answer.confidence for answer in self.answers()), default=0.0)

    def read(self, leaf: Property) -> dict[int, list[str]]:
        """The texts that a rule gives, by the number of their record."""
        values = map(unsourced, self.evaluator.column(leaf, self.contexts))
        return {at: value if isinstance(value, list) else [value] for at, value in enumerate(values) if value}


def members(props: Sequence[Property]) -> Iterator[Property]:
    """The values and lists among these properties, and inside those that are records."""
    for prop in props:
        if prop.case == "record":
            yield from members(prop.children)
        else:
            yield prop


def is_sought(prop: Property) -> bool:
    """Whether it has a place on a page, as a constant and a property that was never mapped have not."""
    mapped = prop.expression or prop.children or prop.attribute or prop.column or prop.block or prop.json or prop.memory
    return bool(mapped) and not any(step.do == "constant" for step in prop.steps)
