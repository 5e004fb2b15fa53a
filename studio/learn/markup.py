"""A marked-up source to a wrapper."""

import re

from studio.errors import StudioError
from studio.extract import check, each_record
from studio.extract.markup import BEGIN, DUMP, END, NODUMP, Sample, fault, outside_fields, record_marks, sample_of
from studio.model import Grammar, Property, Wrapper, name_fault, unique_name
from studio.page import Page

_HTML = re.compile(r"</[a-z][a-z0-9]*\s*>|<(?:br|hr|p|li|tr|td|dt|pre|img|body|html)(?:\s[^<>]*)?/?>", re.IGNORECASE)
# What follows END in the middle of a text: the separator before the next record, or the rest of the line.
_SEPARATOR = re.compile(r"[ \t]*[;,|/•·]+[ \t]*(?=\w)")
_REST = re.compile(r"[ \t]*[^\s<][^\r\n<]*")


def from_markup(
    page: Page,
    *,
    start_tags: int = 2,
    end_tags: int = 1,
    expand_hrefs: bool = False,
    outside: str | None = None,
    name: str = "wrapper",
) -> Wrapper:
    """Return the wrapper that reads records like the one that is marked in `page`."""
    source, sample = page.source, _sample(page.source)
    plain = (page.content_type or "").startswith("text/plain") or not _HTML.search(source)
    Sample(Grammar(sample=source, plain=plain))  # So that a fault is placed in the source, not in the sample.
    grammar = Grammar(
        sample=sample, plain=plain, start_tags=start_tags, end_tags=end_tags, expand_hrefs=expand_hrefs, outside=outside
    )
    bucket = Property(name="record", many=True, grammar=grammar, children=_properties(grammar))
    wrapper = Wrapper(name=name, start=(page.url,) if page.url else (), buckets=(bucket,))
    check(wrapper)
    if not any(each_record(wrapper, page)):
        raise StudioError(f"the marked record gives no value: is there text after each name, before {END}?")
    return wrapper


def _sample(source: str) -> str:
    """Return the marked record alone. If it ends in the middle of a text, with what follows it, to be dropped."""
    marks = record_marks(source)
    for mark in marks:
        if mark.field is not None and (cause := name_fault(mark.field)):
            raise fault(source, mark, f"is no field name: {cause}")
    record, end = source[marks[0].end : marks[-1].start], marks[-1].end
    if not record.endswith((">", "\n")) and (rest := _SEPARATOR.match(source, end) or _REST.match(source, end)):
        record += (rest[0] + NODUMP if rest.re is _SEPARATOR else NODUMP + rest[0]) + DUMP
    return BEGIN + record + END


def _properties(grammar: Grammar) -> tuple[Property, ...]:
    """Return a property for each field. It reads the field by `attribute`, so that it can be renamed."""
    sample, own = sample_of(grammar), []
    for field in sample.fields:
        tag = sample.addresses.get(field)
        own.append(Property(name=field, attribute=field, type="image" if tag == "img" else "text", url=tag == "a"))
    return (*own, *(Property(name=unique_name(field), attribute=field) for field in outside_fields(grammar)))
