"""The three changes that a click makes to a wrapper: pick a new value, include a missed one, exclude a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from studio.errors import StudioError
from studio.features import remember_at
from studio.learn.assembly.type_inference import is_undecided
from studio.learn.interactive.linked_pages import linked_column
from studio.learn.interactive.matches import WrapperMatches, is_container
from studio.learn.interactive.new_columns import OtherReading, new_bucket, new_column, read_otherwise
from studio.learn.interactive.record_corrections import without_record
from studio.learn.interactive.value_corrections import with_record_and_value, with_value, without_value
from studio.learn.locations import ValueLocation
from studio.model import Property, Trail, Wrapper, validate
from studio.model.edits import get
from studio.page import Element, Page
from studio.wording import counted

_TEXT_ATTRIBUTES = ("value", "content", "aria-label", "title", "alt", "src", "href")


@dataclass(frozen=True)
class Outcome:
    """A changed wrapper, and what to tell the user."""

    wrapper: Wrapper
    trail: Trail  # The property that was made or changed.
    message: str
    ask_date_order: bool = False
    other_reading: OtherReading | None = None


def pick(
    wrapper: Wrapper,
    page: Page,
    location: ValueLocation,
    samples: Sequence[Page] = (),
    into: Trail | None = None,
    many: bool | None = None,
) -> Outcome:
    """Add the value to the container or the followed link `into`, by default the first bucket; or start a bucket."""
    matches, location = WrapperMatches(wrapper, [page, *samples]), _meant(location)
    if into is None:
        into = first_bucket(wrapper)
    if into and not _takes_columns(get(wrapper, into), into):
        into = into[:-1]
    if not into or _is_empty_bucket(get(wrapper, into), into):
        return _outcome(matches, *new_bucket(matches, into, location, many))
    add = new_column if is_container(get(wrapper, into), into) else linked_column
    return _outcome(matches, *add(matches, into, location, many))


def pick_otherwise(
    wrapper: Wrapper, reading: OtherReading, page: Page, location: ValueLocation, samples: Sequence[Page] = ()
) -> Outcome:
    """Replace what a click gave by its other reading."""
    matches = WrapperMatches(wrapper, [page, *samples])
    return _outcome(matches, *read_otherwise(matches, reading, _meant(location)))


def include(
    wrapper: Wrapper, trail: Trail, page: Page, location: ValueLocation, samples: Sequence[Page] = ()
) -> Outcome:
    """Learn the rule again, so that it also gives this value, or this record."""
    matches = WrapperMatches(wrapper, [page, *samples])
    correct = with_record_and_value if is_container(get(wrapper, trail), trail) else with_value
    return _outcome(matches, correct(matches, trail, location), trail)


def exclude(
    wrapper: Wrapper, trail: Trail, page: Page, location: ValueLocation, samples: Sequence[Page] = ()
) -> Outcome:
    """Learn the rule again, so that it gives neither this match nor those like it."""
    matches = WrapperMatches(wrapper, [page, *samples])
    correct = without_record if is_container(get(wrapper, trail), trail) else without_value
    return _outcome(matches, correct(matches, trail, location), trail)


def first_bucket(wrapper: Wrapper) -> Trail:
    """Return the trail of the first bucket, which is empty if there is none."""
    return tuple(bucket.name for bucket in wrapper.buckets[:1])


def _takes_columns(prop: Property, trail: Trail) -> bool:
    return is_container(prop, trail) or prop.value_type == "link" or bool(prop.click)


def _is_empty_bucket(prop: Property, trail: Trail) -> bool:
    return len(trail) == 1 and is_container(prop, trail) and not (prop.children or prop.expression)


def _meant(location: ValueLocation) -> ValueLocation:
    """Return the location itself or, where it has no text, its image, its link or a field's value."""
    if location.text:
        return location
    if isinstance(location.node, Element) and not location.attribute:
        for other in _instead_of_text(location.node):
            if other.text:
                return other
    raise StudioError("there is no text, image or link here; click a value, or map one of its attributes")


def _instead_of_text(element: Element) -> list[ValueLocation]:
    found = []
    picture = element.parent if element.tag == "source" and element.parent else element
    if image := picture.select_one("img"):
        found.append(ValueLocation(image))
    if link := element.closest("a[href]") or element.select_one("a[href]"):
        found.append(ValueLocation(link, "href"))
    return found + [ValueLocation(element, name) for name in _TEXT_ATTRIBUTES]


def _outcome(before: WrapperMatches, wrapper: Wrapper, trail: Trail, other: OtherReading | None = None) -> Outcome:
    """Return the changed wrapper with a message on what the property now gives on the clicked page."""
    if wrapper != before.wrapper:
        validate(wrapper)
        wrapper = remember_at(wrapper, trail[:-1], *before.pages)
    prop, after = get(wrapper, trail), WrapperMatches(wrapper, [before.page])
    if is_container(prop, trail):
        return Outcome(wrapper, trail, f"{prop.name}: {counted(len(after.records(trail)), 'row')}")
    values = after.tester.values(replace(prop, follow=()), after.records(trail[:-1]))
    texts = [text for found in values for text in found]
    if len(values) == 1 and not get(wrapper, trail[:-1] or trail).many:
        message = f"{prop.name} ({prop.value_type}): {counted(len(texts), 'value')} on this page"
    else:
        message = f"{prop.name} ({prop.value_type}): in {sum(map(bool, values))} of {counted(len(values), 'row')}"
    if is_undecided(prop, texts):
        return Outcome(
            wrapper, trail, f"{message}; is the day or the month first?", ask_date_order=True, other_reading=other
        )
    return Outcome(wrapper, trail, message, other_reading=other)
