"""The fields of the records that a grammar finds on a page."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from studio.extract.markup.marks import unmarked
from studio.extract.markup.matching import Matcher, RecordMatch
from studio.extract.markup.sample import Sample, Slot, sample_of
from studio.extract.markup.tokens import BLANK_LINE, TEXT, MarkupToken, pieces
from studio.model import Grammar
from studio.page import Page, tidy
from studio.values import pattern

OUTSIDE = "context"  # The field of an outside pattern that has no named group.
Fields = dict[str, str]


class AlignmentStep(NamedTuple):
    """One line of an alignment. Without a slot the token is extra; without a token the slot is missing."""

    slot: Slot | None
    token: MarkupToken | None
    field: str | None  # Where the token's text goes.


class FoundRecord(NamedTuple):
    """One record: its fields' texts, and the alignment that they were read from."""

    fields: Fields
    steps: list[AlignmentStep]
    score: float


def find_records(grammar: Grammar, page: Page) -> Iterator[FoundRecord]:
    """The page's records, one at a time, with lines kept in the texts."""
    records = _all_records(sample_of(grammar), page)
    first = list(islice(records, 4))
    if _starts_with_headings(first):
        del first[0]
    return chain(first, records)


def outside_fields(grammar: Grammar) -> list[str]:
    """The names of the fields that are read between the records."""
    return (pattern(grammar.outside).names or [OUTSIDE]) if grammar.outside else []


def _all_records(sample: Sample, page: Page) -> Iterator[FoundRecord]:
    grammar = sample.grammar
    tokens = sample.splitter.tokens(pieces(unmarked(page.source), grammar.plain, sample.by_line))
    if sample.by_line:
        tokens[-1:] = [token for token in tokens[-1:] if not token.cls.is_block] + [MarkupToken(BLANK_LINE, "")]
    outside: Fields = {}
    end = 0
    for match in Matcher(sample, [token.cls for token in tokens]).matches():
        if grammar.outside:
            outside |= _captured(grammar.outside, "".join(token.source for token in tokens[end : match.start]))
        steps, end = list(_steps(sample, tokens[match.start : match.end], match)), match.end
        if fields := _fields(sample, steps):
            yield FoundRecord(outside | fields, steps, match.score)


def _captured(source: str, text: str) -> Fields:
    """The fields that the outside pattern last matches in the text before a record."""
    captured: Fields = {}
    for found in pattern(source).matches(text):
        groups = found.groupdict() or {OUTSIDE: found[min(len(found.groups()), 1)]}
        captured |= {name: Page(value).text for name, value in groups.items() if value is not None}
    return captured


def _steps(sample: Sample, tokens: list[MarkupToken], match: RecordMatch) -> Iterator[AlignmentStep]:
    """The alignment of one record, token by token."""
    slots = sample.slots
    for (ours, theirs), (next_ours, next_theirs) in pairwise([(-1, -1), *match.pairs, (len(slots), len(tokens))]):
        yield from (AlignmentStep(slot, None, None) for slot in slots[ours + 1 : next_ours])
        if extra := tokens[theirs + 1 : next_theirs]:
            owner = _owner(slots, ours, next_ours)
            yield from (AlignmentStep(None, token, owner) for token in extra)
        for slot in slots[next_ours : next_ours + 1]:
            yield AlignmentStep(slot, tokens[next_theirs], slot.field if slot.kept else None)


def _owner(slots: list[Slot], before: int, after: int) -> str | None:
    """The field for extra tokens: that of the sample's nearest text, short of a block boundary or separator."""
    sides = (slots[before::-1] if before >= 0 else [], slots[before + 1 :])
    nearest = []
    for side in sides:
        for distance, slot in enumerate(side):
            if slot.token.cls.kind == TEXT:
                nearest.append((distance, slot.field if slot.kept else None))
            if slot.token.cls.is_block or slot.token.cls.kind == TEXT or not slot.kept:
                break
    if nearest:
        return min(nearest, key=lambda near: near[0])[1]
    left, right = (next((slot for slot in side if slot.token.cls.kind == TEXT), None) for side in sides)
    if left and right and left.field == right.field and left.kept:
        return left.field
    return None


def _fields(sample: Sample, steps: list[AlignmentStep]) -> Fields:
    """The text of each field. A field whose literal is missing is missing itself."""
    texts = dict.fromkeys(sample.fields, "")
    for slot, token, field in steps:
        if token and field:
            texts[field] += _spelt(sample, token, field)
        elif token and slot and slot.field:
            texts[slot.field] += " "
    void = {slot.field for slot, token, _ in steps if slot and slot.required and not token}
    return {name: kept for name, text in texts.items() if name not in void and (kept := tidy(text, lines=True))}


def _spelt(sample: Sample, token: MarkupToken, field: str) -> str:
    """What a token adds to its field's text."""
    if field in sample.addresses:
        return token.address if token.cls.name == sample.addresses[field] else ""
    if token.cls.is_wording:
        return token.source.replace("\n", " ")
    if token.cls.is_block:
        return "\n"
    return f" {token.address} " if token.address and sample.grammar.expand_hrefs else ""


def _starts_with_headings(records: list[FoundRecord]) -> bool:
    """Whether the first record is a line of headings: it has no digit, where all the others have one in a field."""
    if len(records) < 3 or len(records[0].fields) < 2 or any(map(str.isdigit, "".join(records[0].fields.values()))):
        return False
    if any(step.token and step.token.address for step in records[0].steps):
        return False
    return any(all(record.fields.get(name, "")[:1].isdigit() for record in records[1:]) for name in records[0].fields)
