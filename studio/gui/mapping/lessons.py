"""What one click asks of the learner. No Qt here: this runs off the UI thread."""

from dataclasses import dataclass

from studio.errors import StudioError
from studio.gui.mapping import by_hand
from studio.learn.interactive import clicks
from studio.learn.interactive.clicks import Outcome
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.selectors.marks import kin
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Node, Page


@dataclass(frozen=True)
class Click:
    page: Page
    node: Element
    attribute: str | None
    samples: tuple[Page, ...]

    @property
    def place(self) -> ValueLocation:
        return ValueLocation(self.node, self.attribute)

    def collect(
        self, selected: Trail, context: Trail, into: Trail | None, many: bool | None, wrapper: Wrapper
    ) -> Outcome:
        """Fills the selected property if it is still empty, joins a column that has missed it, or adds a column."""
        prop = edits.find(wrapper, selected)
        if into is None and prop and len(selected) > 1 and by_hand.is_unmapped(prop):
            return by_hand.map_data(wrapper, selected, self.page, self.node, self.attribute)
        holder = into if into is not None else context or (selected[:1] if prop else None) or _first_bucket(wrapper)
        if into is None and not self.attribute and (missed := self._column_that_missed(wrapper, holder)):
            try:
                return self.include(missed, wrapper)
            except StudioError:
                pass
        return clicks.pick(wrapper, self.page, self.place, self.samples, holder, many)

    def include(self, trail: Trail, wrapper: Wrapper) -> Outcome:
        return clicks.include(wrapper, trail, self.page, self.place, self.samples)

    def exclude(self, trail: Trail, wrapper: Wrapper) -> Outcome:
        """Without its only value, or its key, a record is no record."""
        parent = edits.find(wrapper, trail[:-1])
        if parent and parent.many and (len(parent.children) == 1 or edits.get(wrapper, trail).key):
            trail = trail if edits.get(wrapper, trail).many else trail[:-1]
        return clicks.exclude(wrapper, trail, self.page, self.place, self.samples)

    def _column_that_missed(self, wrapper: Wrapper, holder: Trail) -> Trail | None:
        """The one column with a gap here whose values elsewhere are built like the clicked one."""
        container = edits.find(wrapper, holder)
        if not container or not container.many:
            return None
        workings = WrapperMatches(wrapper, [self.page])
        records = workings.records(holder)
        record = workings.record_of(records, self.node)
        gaps = (
            leaf for leaf in container.children if not leaf.children and not (record and workings.places(leaf, record))
        )
        alike = [leaf for leaf in gaps if self._resembles(workings, leaf, records[:5], record)]
        return (*holder, alike[0].name) if len(alike) == 1 else None

    def _resembles(self, workings: WrapperMatches, leaf: Property, records: list[Node], record: Node | None) -> bool:
        """The same tag and a class in common; outside any record, also the same way up to its record."""
        line = [self.node, *self.node.ancestors][:3]
        for known in (place.element for other in records for place in workings.places(leaf, other)[:1]):
            for mine in (one for one in line[:2] if isinstance(one, Element) and one.tag == known.tag):
                same_way = [_tag(one) for one in mine.ancestors][:2] == [_tag(one) for one in known.ancestors][:2]
                unmarked = not (record or kin(mine) or kin(known) or leaf.column)
                if (kin(mine) & kin(known) and not leaf.column and (record or same_way)) or (unmarked and same_way):
                    return not (record and _is_a_column_too(mine, known))
        return False


def _first_bucket(wrapper: Wrapper) -> Trail:
    return tuple(bucket.name for bucket in wrapper.buckets[:1])


def _tag(node: Node) -> str:
    return node.tag if isinstance(node, Element) else ""


def _is_a_column_too(clicked: Element, known: Element) -> bool:
    """Its like stands beside the known value in the known value's own record, so they are two things."""
    return any(isinstance(one, Element) and one != known and kin(one) == kin(clicked) for one in known.parent or ())
