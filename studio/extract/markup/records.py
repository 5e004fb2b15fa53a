"""The fields of the records that a grammar finds on a page."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from studio.extract.markup.marks import unmarked
from studio.extract.markup.matching import Match, Matcher
from studio.extract.markup.sample import Sample, Slot, sample_of
from studio.extract.markup.tokens import BLANK_LINE, TEXT, Token, pieces
from studio.model import Grammar
from studio.page import Page, tidy
from studio.values import pattern

OUTSIDE = "context"  # The field of an outside pattern that has no named group.
Fields = dict[str, str]


class Step(NamedTuple):
    """One line of an alignment. Without a slot the token is extra; without a token the slot is missing."""

    slot: Slot | None
    token: Token | None
    field: str | None  # Where the token's text goes.


class Found(NamedTuple):
    fields: Fields
    steps: list[Step]
    score: float


def find_records(grammar: Grammar, page: Page) -> Iterator[Found]:
    """One at a time, with lines kept in the texts."""
    records = _all_records(sample_of(grammar), page)
    first = list(islice(records, 4))
    return chain(first[_starts_with_headings(first) :], records)


def outside_fields(grammar: Grammar) -> list[str]:
    return (pattern(grammar.outside).names or [OUTSIDE]) if grammar.outside else []


def _all_records(sample: Sample, page: Page) -> Iterator[Found]:
    grammar = sample.grammar
    tokens = sample.splitter.tokens(pieces(unmarked(page.source), grammar.plain, sample.by_line))
    if sample.by_line:
        tokens[-1:] = [token for token in tokens[-1:] if not token.cls.is_block] + [Token(BLANK_LINE, "")]
    outside: Fields = {}
    end = 0
    for match in Matcher(sample, [token.cls for token in tokens]).matches():
        if grammar.outside:
            outside |= _captured(grammar.outside, "".join(token.source for token in tokens[end : match.start]))
        steps, end = list(_steps(sample, tokens[match.start : match.end], match)), match.end
        if fields := _fields(sample, steps):
            yield Found(outside | fields, steps, match.score)


def _captured(source: str, text: str) -> Fields:
    """The last match before a record holds until the next match."""
    captured: Fields = {}
    for found in pattern(source).matches(text):
        groups = found.groupdict() or {OUTSIDE: found[min(len(found.groups()), 1)]}
        captured |= {name: Page(value).text for name, value in groups.items() if value is not None}
    return captured


def _steps(sample: Sample, tokens: list[Token], match: Match) -> Iterator[Step]:
    slots = sample.slots
    for (ours, theirs), (next_ours, next_theirs) in pairwise([(-1, -1), *match.pairs, (len(slots), len(tokens))]):
        yield from (Step(slot, None, None) for slot in slots[ours + 1 : next_ours])
        if extra := tokens[theirs + 1 : next_theirs]:
            owner = _owner(slots, ours, next_ours)
            yield from (Step(None, token, owner) for token in extra)
        for slot in slots[next_ours : next_ours + 1]:
            yield Step(slot, tokens[next_theirs], slot.field if slot.kept else None)


def _owner(slots: list[Slot], before: int, after: int) -> str | None:
    """Extra tokens join the nearest text of the sample that no block boundary or separator cuts them off from."""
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
    around = [next((slot for slot in side if slot.token.cls.kind == TEXT), None) for side in sides]
    return (
        around[0].field if around[0] and around[1] and around[0].field == around[1].field and around[0].kept else None
    )


def _fields(sample: Sample, steps: list[Step]) -> Fields:
    """A field whose literal is missing is missing itself."""
    texts = dict.fromkeys(sample.fields, "")
    for slot, token, field in steps:
        if token and field:
            texts[field] += _spelt(sample, token, field)
        elif token and slot and slot.field:
            texts[slot.field] += " "
    void = {slot.field for slot, token, _ in steps if slot and slot.required and not token}
    return {name: kept for name, text in texts.items() if name not in void and (kept := tidy(text, lines=True))}


def _spelt(sample: Sample, token: Token, field: str) -> str:
    if field in sample.addresses:
        return token.address if token.cls.name == sample.addresses[field] else ""
    if token.cls.is_wording:
        return token.source.replace("\n", " ")
    return "\n" if token.cls.is_block else f" {token.address} " if token.address and sample.grammar.expand_hrefs else ""


def _starts_with_headings(records: list[Found]) -> bool:
    """A first line with no digit, in the shape of records that all have one in the same field, heads a listing."""
    if len(records) < 3 or len(records[0].fields) < 2 or any(map(str.isdigit, "".join(records[0].fields.values()))):
        return False
    if any(step.token and step.token.address for step in records[0].steps):
        return False
    return any(all(record.fields.get(name, "")[:1].isdigit() for record in records[1:]) for name in records[0].fields)
