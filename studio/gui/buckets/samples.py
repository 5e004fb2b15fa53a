"""The texts that a property reads on the open page, before they are cleaned and typed."""

from dataclasses import replace
from itertools import chain, islice

from studio.extract import joined, read
from studio.gui.parts import Studio
from studio.gui.preview.matches import line_to, located
from studio.model import Property, Trail, ValueType, Wrapper
from studio.page import Page

_RECORDS = 200


def texts_of(line: list[Property], page: Page) -> list[list[str]]:
    """For each of the first records, what the last property of this line finds."""
    prop, groups = line[-1], islice(located(line, page), _RECORDS)
    found = ([joined(group, prop.lines, prop.hidden)] if prop.join else read(prop, group) for group in groups)
    return [[text for one in texts if one for text in (one if isinstance(one, list) else [one])] for texts in found]


def with_type(studio: Studio, wrapper: Wrapper, trail: Trail, prop: Property, kind: ValueType) -> Property:
    """The decimal sign and the date order are chosen once, from the whole column."""
    from studio.extract import clean
    from studio.learn import typed

    page, plain = studio.pages.page, replace(prop, type=kind, decimal=None, date_order=None)
    if page is None or kind in ("text", "link", "image"):
        return plain
    groups = texts_of([*line_to(wrapper, trail)[:-1], plain], page)
    return typed(plain, list(chain.from_iterable(clean(texts, prop.steps) for texts in groups)), page.language, kind)
