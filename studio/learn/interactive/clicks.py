"""A click on a page, and which change of the wrapper it asks for. The window and `studio.click` both come here."""

from contextlib import suppress
from dataclasses import dataclass, replace

from studio.errors import StudioError
from studio.extract import whole_widget
from studio.learn.interactive import operations
from studio.learn.interactive.missed_columns import column_that_missed
from studio.learn.interactive.new_columns import OtherReading
from studio.learn.interactive.operations import Outcome
from studio.learn.locations import ValueLocation
from studio.learn.manual.mapping import is_unmapped, map_data
from studio.model import Trail, Wrapper, edits, walk
from studio.page import Element, Page


@dataclass(frozen=True)
class Click:
    """The clicked element, or one of its attributes. `samples` are further pages on which rules are checked."""

    page: Page
    node: Element
    attribute: str | None = None
    samples: tuple[Page, ...] = ()

    @property
    def location(self) -> ValueLocation:
        """What was clicked. One star stands for its whole row, and an icon for its cell."""
        widget = None if self.attribute else whole_widget(self.node)
        return ValueLocation(widget or self.node, self.attribute)

    def collect(
        self,
        wrapper: Wrapper,
        selected: Trail = (),
        context: Trail = (),
        into: Trail | None = None,
        many: bool | None = None,
    ) -> Outcome:
        """Fill the `selected` property if it is still empty, teach a column that missed the value, or add a column.

        `context` is the followed link that led to the page. `into` is the container that the user chose for a new
        column; the empty trail asks for a new bucket.
        """
        if into is not None:
            return operations.pick(wrapper, self.page, self.location, self.samples, into, many)
        prop = edits.find(wrapper, selected)
        if prop and len(selected) > 1 and is_unmapped(prop):
            return map_data(wrapper, selected, self.page, self.node, self.attribute)
        container = context or (selected[:1] if prop else operations.first_bucket(wrapper))
        if not self.attribute and (missed := column_that_missed(wrapper, container, self.page, self.node)):
            with suppress(StudioError):
                return self.include(missed, wrapper)
        return self.collect(wrapper, into=container, many=many)

    def collect_as(self, name: str, wrapper: Wrapper, context: Trail = ()) -> Outcome:
        """Add the column `name` to the first bucket, or to the page of the link `context`.

        If it is there already, the value is one more example of it.
        """
        columns = {trail for trail, prop in walk(wrapper.buckets[:1]) if len(trail) > 1 and not prop.children}
        if named := next((trail for trail in columns if trail[-1] == name), None):
            if is_unmapped(edits.get(wrapper, named)):
                return self.collect(wrapper, selected=named)
            return self.include(named, wrapper)
        outcome = self.collect(wrapper, into=context or operations.first_bucket(wrapper))
        container = outcome.trail[:-1]
        if outcome.trail in columns:  # Another column has this value, and keeps its name.
            changed = edits.append(wrapper, container, replace(edits.get(wrapper, outcome.trail), name=name))
        else:
            changed = edits.rename(outcome.wrapper, outcome.trail, name)
        return replace(outcome, wrapper=changed, trail=(*container, name))

    def collect_otherwise(self, reading: OtherReading, wrapper: Wrapper) -> Outcome:
        """Take the other reading that the outcome of this click offered."""
        return operations.pick_otherwise(wrapper, reading, self.page, self.location, self.samples)

    def include(self, trail: Trail, wrapper: Wrapper) -> Outcome:
        """Make the property give the clicked value, or the container the clicked record."""
        return operations.include(wrapper, trail, self.page, self.location, self.samples)

    def exclude(self, trail: Trail, wrapper: Wrapper) -> Outcome:
        """Leave out the clicked value. Where that is a record's only value or its key, leave out the record."""
        prop, parent = edits.get(wrapper, trail), edits.find(wrapper, trail[:-1])
        if parent and parent.many and not prop.many and (len(parent.children) == 1 or prop.key):
            trail = trail[:-1]
        return operations.exclude(wrapper, trail, self.page, self.location, self.samples)
