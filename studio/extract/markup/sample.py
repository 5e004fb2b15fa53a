"""The marked record as a grammar: a row of token classes, each with the field that it feeds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from studio.errors import WrapperError
from studio.extract.markup.marks import DUMP, END, NODUMP, SourceMark, fault, record_marks
from studio.extract.markup.tokens import LITERAL, TEXT, MarkupToken, Splitter, TokenClass, pieces
from studio.limits import SAMPLE_TOKENS
from studio.model import Grammar
from studio.values import WHOLE_LABEL

_PLACE = "\ufdd0"  # A noncharacter, which holds a mark's place while the sample is tokenised.
_LABEL = re.compile(rf"\s*{WHOLE_LABEL}\W*")
_SEPARATOR = re.compile(r"(?<=\w)\W+$")


@dataclass(frozen=True)
class Slot:
    """A token of the sample, and the field that its matches feed."""

    token: MarkupToken
    field: str | None
    kept: bool = True
    required: bool = False


class Sample:
    """A grammar's marked record, cut into slots."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        if min(grammar.start_tags, grammar.end_tags) < 0:
            raise WrapperError("the number of tags that must match cannot be negative")
        marks = record_marks(grammar.sample)
        text = _PLACE.join(grammar.sample[a.end : b.start].replace(_PLACE, "") for a, b in pairwise(marks))
        self.fields = list(dict.fromkeys(mark.field for mark in marks if mark.field))
        self.by_line = not any(token.cls.is_block for token in pieces(text, grammar.plain, by_line=False))
        slots = _with_separators(list(self._marked(text, marks[1:])))
        self.splitter = Splitter(slot.token.cls.name for slot in slots if slot.token.cls.kind == LITERAL)
        self.slots = [replace(slot, token=token) for slot in slots for token in self._tokens(slot.token)]
        self.classes = tuple(slot.token.cls for slot in self.slots)
        if not 0 < len(self.slots) <= SAMPLE_TOKENS:
            raise WrapperError(f"a marked record holds 1 to {SAMPLE_TOKENS} tags and texts, not {len(self.slots)}")
        worded = {slot.field for slot in self.slots if slot.kept and slot.token.cls.is_wording}
        # A field with no text of its own can only mean the address of its link or image.
        self.addresses = {
            slot.field: slot.token.cls.name
            for slot in self.slots[::-1]
            if slot.token.address and slot.field not in worded
        }

    def _tokens(self, token: MarkupToken) -> list[MarkupToken]:
        return self.splitter.tokens([token])

    def _marked(self, text: str, marks: list[SourceMark]) -> Iterator[Slot | None]:
        """The slots before texts are split, with None where a field starts or the keeping changes."""
        remaining = iter(marks)
        field, dumping, literal = None, True, ""
        for token in pieces(text, self.grammar.plain, self.by_line):
            if token.cls.kind != TEXT and _PLACE in token.source:
                raise fault(self.grammar.sample, next(remaining), "stands inside a tag; put it before the tag")
            for at, part in enumerate(token.source.split(_PLACE)):
                if at:
                    mark = next(remaining)
                    field = mark.field or field
                    dumping = mark.text == DUMP or (dumping and mark.text != NODUMP)
                    literal = mark.text if mark.text in ("[[[", "{{{") else ""
                    if mark.field is not None or mark.text in (NODUMP, DUMP):
                        yield None
                if literal and token.cls.kind == TEXT and part:
                    cls = TokenClass(LITERAL, " ".join(part.split()) or part[:2])
                    yield Slot(MarkupToken(cls, part), field, dumping and literal == "[[[", required=True)
                elif part:
                    yield Slot(token._replace(source=part), field, dumping)
        if (lost := next(remaining)).text != END:
            raise fault(self.grammar.sample, lost, "stands in a comment, script or style, which is not read")


def _with_separators(marked: list[Slot | None]) -> list[Slot]:
    """The slots, with what leads up to each mark made a separator: a label such as `Price:`, or punctuation."""
    slots: list[Slot] = []
    for at, slot in enumerate(marked):
        if slot:
            slots.append(slot)
            continue
        after = next(filter(None, marked[at:]), None)
        last = next(
            (i for i in reversed(range(len(slots))) if slots[i].token.source.strip() and slots[i].token.cls.is_wording),
            None,
        )
        if last is not None and _is_label(slots, last):
            slots[last] = _separator(slots[last], slots[last].token.source.strip())
        elif slots and slots[-1].token.cls.kind == TEXT and (not after or after.token.cls.kind == TEXT):
            before = slots.pop()
            end = _SEPARATOR.search(before.token.source)
            own = before.token.source[: end.start()] if end else before.token.source
            between = (
                before.token.source[len(own) :] + re.split(r"\S", after.token.source if after else "", maxsplit=1)[0]
            )
            slots.append(replace(before, token=before.token._replace(source=own)))
            if between:
                slots.append(_separator(before, between))
    return slots


def _is_label(slots: list[Slot], at: int) -> bool:
    """Whether the slot is a label. The first text of a field is its value, whatever it looks like."""
    slot = slots[at]
    follows_value = any(
        other.field == slot.field and other.token.cls.kind == TEXT for other in slots[:at] if other.token.source.strip()
    )
    return (
        slot.token.cls.kind == TEXT and bool(_LABEL.fullmatch(slot.token.source)) and (follows_value or not slot.field)
    )


def _separator(slot: Slot, text: str) -> Slot:
    name = re.sub(r"\s+", " ", text) if text.strip() else " " if text == " " else "  "
    return Slot(MarkupToken(TokenClass(LITERAL, name), text), slot.field, kept=False)


@lru_cache(maxsize=32)
def sample_of(grammar: Grammar) -> Sample:
    """The grammar's sample, which is prepared once."""
    return Sample(grammar)
