"""What repair proposes, for a person to accept or not."""

from dataclasses import dataclass
from typing import Literal

from studio.extract import Record
from studio.model import Property, Rule, Trail, Wrapper

Outcome = Literal["kept", "repaired", "lost", "unchecked"]
OUTCOMES: dict[Outcome, str] = {
    "kept": "unchanged",
    "repaired": "repaired",
    "lost": "not found",
    "unchecked": "not checked",
}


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

    @property
    def name(self) -> str:
        return "/".join(self.trail)

    @property
    def result(self) -> str:
        """The outcome and the confidence in words. Nothing is ever quite sure."""
        sure = f", {min(self.confidence, 0.99):.0%} sure" if self.confidence else ""
        return OUTCOMES[self.outcome] + sure


@dataclass(frozen=True)
class Proposal:
    """A repaired wrapper and what has changed in it. Nothing is replaced until `wrapper` is saved."""

    wrapper: Wrapper
    changes: list[Change]
    records: list[Record]  # What the new wrapper gives on the changed page.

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
