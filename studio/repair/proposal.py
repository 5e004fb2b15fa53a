"""What repair proposes, for a person to accept or not."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

from studio.errors import StudioError
from studio.extract import Record, extract
from studio.model import Property, Rule, Trail, Wrapper, decode, encode
from studio.model.edits import get, put
from studio.page import Page
from studio.storage import without_values

Outcome = Literal["kept", "repaired", "lost", "unchecked"]
LIKELY = 0.8  # The confidence in what has no rivals to be weighed against.
SHOWN_VALUES = 5  # Of a property in the proposal.
OUTCOMES: dict[Outcome, str] = {
    "kept": "unchanged",
    "repaired": "repaired",
    "lost": "not found",
    "unchecked": "not checked",
}


@dataclass(frozen=True)
class Option:
    """Other values that a property may have on the changed page."""

    rule: str
    values: tuple[str, ...]
    confidence: float
    prop: Property = field(repr=False)  # The property with that rule.


@dataclass(frozen=True)
class Change:
    """One property before and after. Old values are those that it remembers; new ones are the changed page's."""

    trail: Trail
    outcome: Outcome
    confidence: float  # From 0 to 1.
    old_rule: str
    new_rule: str
    old_values: tuple[str, ...] = ()
    new_values: tuple[str, ...] = ()
    note: str = ""
    options: tuple[Option, ...] = ()  # Likeliest first, where the property is doubtful or was not found.

    @property
    def name(self) -> str:
        return "/".join(self.trail)

    @property
    def result(self) -> str:
        """The outcome and the confidence in words. Nothing is ever quite sure."""
        sure = f", {min(self.confidence, 0.99):.0%} sure" if self.confidence else ""
        return OUTCOMES[self.outcome] + sure

    def settled(self, number: int) -> "Change":
        """The change with its option of this number, counted from 1."""
        if not 1 <= number <= len(self.options):
            raise StudioError(f"{self.name} has {len(self.options)} other candidates, so none has the number {number}")
        option = self.options[number - 1]
        return Change(self.trail, "repaired", 1.0, self.old_rule, option.rule, self.old_values, option.values)

    def to_json(self) -> dict[str, Any]:
        """The change as JSON values. Its options' properties hold masks, as in a wrapper file."""
        masked = without_values(Wrapper(buckets=tuple(option.prop for option in self.options))).buckets
        options = [vars(option) | {"prop": encode(prop)} for option, prop in zip(self.options, masked, strict=True)]
        return asdict(replace(self, options=())) | {"name": self.name, "options": options}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Change":
        options = (one | {"prop": decode(Property, one["prop"], "the repair")} for one in data.get("options", ()))
        fields = {name: value for name, value in data.items() if name != "name"}
        return replace(cls(**fields), trail=tuple(data["trail"]), options=tuple(Option(**one) for one in options))


@dataclass(frozen=True)
class Proposal:
    """A repaired wrapper and what has changed in it. Nothing is replaced until `wrapper` is saved."""

    wrapper: Wrapper
    changes: list[Change]
    records: list[Record]  # What the new wrapper gives on the changed page.
    page: Page | None = field(default=None, repr=False, compare=False)

    def after(self, changes: list[Change]) -> Self:
        """The proposal with these changes, which were made to reach its page, before its own."""
        return replace(self, changes=changes + self.changes)

    def choose(self, name: str, number: int) -> Self:
        """The proposal in which the property of this name has its option of this number, counted from 1."""
        change = next((one for one in self.changes if name in (one.name, one.trail[-1])), None)
        if change is None:
            raise StudioError(f"the proposal has no property {name!r}")
        changes = [one.settled(number) if one is change else one for one in self.changes]
        chosen = replace(change.options[number - 1].prop, follow=get(self.wrapper, change.trail).follow)
        wrapper = put(self.wrapper, change.trail, chosen)
        records = extract(wrapper, self.page).records if self.page else self.records
        return replace(self, wrapper=wrapper, changes=changes, records=records)

    @property
    def changed(self) -> bool:
        return any(change.outcome == "repaired" for change in self.changes)

    @property
    def complete(self) -> bool:
        return all(change.outcome != "lost" for change in self.changes)

    @property
    def summary(self) -> str:
        counts = {word: sum(change.outcome == outcome for change in self.changes) for outcome, word in OUTCOMES.items()}
        return ", ".join(f"{count} {word}" for word, count in counts.items() if count)


def rule_text(rule: Rule) -> str:
    """The rule in one line, for people."""
    if not isinstance(rule, Property):
        return rule.expression
    parts = [
        rule.embedded and f"in the data {rule.embedded}:",
        rule.html and f"in the HTML of {rule.html}:",
        rule.column and f"column {rule.column!r}",
        rule.expression,
        rule.grammar and "a marked-up sample",
        rule.run and "and the nodes after it",
        rule.attribute and f"@{rule.attribute}",
        rule.json and f"JSON {rule.json}",
        *(f"{step.do} {step.pattern or step.text}" for step in rule.steps),
        *(f"or {rule_text(layout)}" for layout in rule.otherwise),
    ]
    return " ".join(str(part) for part in parts if part)
