"""What a click on a page means for a wrapper. All that is known lies in the wrapper, so these keep no state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from studio.errors import StudioError
from studio.features import remember
from studio.learn.assembly.type_inference import is_undecided
from studio.learn.interactive import corrections
from studio.learn.interactive import new_columns as picking
from studio.learn.interactive.matches import WrapperMatches, is_container
from studio.learn.locations import ValueLocation
from studio.model import Trail, Wrapper, validate
from studio.model.edits import get
from studio.page import Element, Page
from studio.wording import counted


@dataclass(frozen=True)
class Outcome:
    wrapper: Wrapper
    trail: Trail  # The property that was made or changed.
    message: str
    ask_date_order: bool = False


def pick(
    wrapper: Wrapper,
    page: Page,
    place: ValueLocation,
    samples: Sequence[Page] = (),
    into: Trail | None = None,
    many: bool | None = None,
) -> Outcome:
    """Make a bucket of the clicked value, or add it to the container or the followed link `into`."""
    workings, place = WrapperMatches(wrapper, [page, *samples]), _meant(place)
    if into is None:
        into = first_bucket(wrapper)
    holder = get(wrapper, into) if into else None
    if holder is None or (len(into) == 1 and is_container(holder, into) and not (holder.children or holder.expression)):
        return _outcome(workings, *picking.new_bucket(workings, into, place, many))
    if not is_container(holder, into) and holder.value_type != "link" and not holder.click:
        into = into[:-1]
        if not into:
            return _outcome(workings, *picking.new_bucket(workings, into, place, many))
    return _outcome(workings, *picking.new_column(workings, into, place, many))


def include(wrapper: Wrapper, trail: Trail, page: Page, place: ValueLocation, samples: Sequence[Page] = ()) -> Outcome:
    """Learn the rule again, so that it also gives this value, or this record."""
    workings = WrapperMatches(wrapper, [page, *samples])
    if is_container(get(wrapper, trail), trail):
        return _outcome(workings, corrections.with_record(workings, trail, place), trail)
    return _outcome(workings, corrections.with_value(workings, trail, place), trail)


def exclude(wrapper: Wrapper, trail: Trail, page: Page, place: ValueLocation, samples: Sequence[Page] = ()) -> Outcome:
    """Learn the rule again, so that it gives neither this match nor those like it."""
    workings = WrapperMatches(wrapper, [page, *samples])
    if is_container(get(wrapper, trail), trail):
        return _outcome(workings, corrections.without_record(workings, trail, place), trail)
    return _outcome(workings, corrections.without_value(workings, trail, place), trail)


def first_bucket(wrapper: Wrapper) -> Trail:
    """Return the trail of the first bucket, which is empty if there is none."""
    return tuple(bucket.name for bucket in wrapper.buckets[:1])


def _meant(place: ValueLocation) -> ValueLocation:
    """Where there is no text, the click means the image, the link or the field's value."""
    if place.text:
        return place
    element = place.node
    if isinstance(element, Element) and not place.attribute:
        link = element.closest("a[href]") or element.select_one("a[href]")
        image = element.select_one("img") or (
            element.parent.select_one("img") if element.tag == "source" and element.parent else None
        )
        named = [ValueLocation(element, name) for name in ("value", "content", "aria-label", "title", "alt", "src")]
        for other in (image and ValueLocation(image), link and ValueLocation(link, "href"), *named):
            if other and other.text:
                return other
    raise StudioError("there is no text, image or link here; click a value, or map one of its attributes")


def _outcome(before: WrapperMatches, wrapper: Wrapper, trail: Trail) -> Outcome:
    if wrapper != before.wrapper:
        validate(wrapper)
        wrapper = remember(wrapper, *before.pages)
    prop, after = get(wrapper, trail), WrapperMatches(wrapper, [before.page])
    if is_container(prop, trail):
        return Outcome(wrapper, trail, f"{prop.name}: {counted(len(after.records(trail)), 'row')}")
    values = after.tester.values(replace(prop, follow=()), after.records(trail[:-1]))
    texts = [text for found in values for text in found]
    message = f"{prop.name} ({prop.value_type}): in {sum(map(bool, values))} of {counted(len(values), 'row')}"
    if len(values) == 1 and not get(wrapper, trail[:-1] or trail).many:
        message = f"{prop.name} ({prop.value_type}): {counted(len(texts), 'value')} on this page"
    undecided = is_undecided(prop, texts)
    return Outcome(wrapper, trail, message + "; is the day or the month first?" * undecided, undecided)
