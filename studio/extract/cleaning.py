"""A property's clean-up steps."""

from collections.abc import Sequence

from studio.model import Step
from studio.values import formatted_date, formatted_number, pattern, scaled


def clean(texts: list[str], steps: Sequence[Step]) -> list[str]:
    """Run the steps over what one record holds: no text where the value is missing, several in a list."""
    for step in steps:
        texts = [kept for text in _apply(step, texts) if text and (kept := text.strip())]
    return texts


def _apply(step: Step, texts: list[str]) -> Sequence[str | None]:
    if step.do == "constant":
        return [step.text]
    if step.do == "default":
        return texts or [step.text]
    if step.do == "join":
        return [step.text.join(texts)]
    if step.do == "scale":
        return [scaled(text, step.text) for text in texts]
    if step.do == "number":
        return [formatted_number(text, step.text) for text in texts]
    if step.do == "date":
        return [formatted_date(text, step.text, step.zone, step.language) for text in texts]
    compiled = pattern(step.pattern)
    if step.do == "cut":
        return [compiled.cut(text) for text in texts]
    if step.do == "replace":
        return [compiled.replace(text, step.text) for text in texts]
    return [part for text in texts for part in compiled.split(text)]
