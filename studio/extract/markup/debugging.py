"""The alignment of each record, for a person to read."""

from studio.extract.markup.records import AlignmentStep, find_records
from studio.extract.markup.tokens import BREAK, MarkupToken
from studio.model import Grammar
from studio.page import Page, tidy
from studio.wording import shortened

_WIDTH = 34


def explain(grammar: Grammar, page: Page, most: int | None = None) -> str:
    """A line for each token: `=` matches the sample, `+` is extra, `-` is missing."""
    lines = []
    for number, found in enumerate(find_records(grammar, page), 1):
        lines += [f"Record {number}, score {found.score:.1f}", f"  {'sample':{_WIDTH}} {'page':{_WIDTH}} field"]
        lines += [*map(_line, found.steps), ""]
        if number == most:
            break
    return "\n".join(lines)


def _line(step: AlignmentStep) -> str:
    sign = "=" if step.slot and step.token else "+" if step.token else "-"
    field = step.field if step.token and (step.token.cls.is_wording or step.token.address) else None
    return f"{sign} {_shown(step.slot.token if step.slot else None)} {_shown(step.token)} {field or ''}".rstrip()


def _shown(token: MarkupToken | None) -> str:
    text = "" if token is None else f"({token.cls.detail})" if token.cls.kind == BREAK else tidy(token.source)
    return shortened(text, _WIDTH).ljust(_WIDTH)
