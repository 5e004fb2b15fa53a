"""A click on a page that a link leads to, where it may find that page's own list."""

from dataclasses import replace

from studio.features import LIKELY, elements, label_before
from studio.learn.interactive.clicked_values import qualified
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.interactive.new_columns import NewColumn, new_bucket, new_column
from studio.learn.interactive.widening import widened
from studio.learn.locations import ValueLocation
from studio.model import Property, Trail, Wrapper, unique_name, walk
from studio.model.edits import get, put


def linked_column(matches: WrapperMatches, link: Trail, location: ValueLocation, many: bool | None) -> NewColumn:
    """Return the wrapper with a column for a value on the link's page, and its trail.

    The value joins a list of that page that holds it, or starts one as a first click does. Else it is the page's own.
    """
    lists = [(*link, prop.name) for prop in get(matches.wrapper, link).follow if prop.case == "list"]
    for trail in lists if many is not False else []:
        on_page = [record for record in matches.records(trail) if matches.page_of(record) is matches.page]
        if matches.record_of(on_page, location.node) or (on_page and widened(matches, trail, on_page, location)):
            return new_column(matches, trail, location, many)
    rows = None if many is False or _is_fact(location) else _list_around(matches, location, many)
    return _with_list(matches.wrapper, link, rows) if rows else new_column(matches, link, location, many)


def _is_fact(location: ValueLocation) -> bool:
    """Whether the value is one of the page's labelled facts, whose rows repeat but are no list.

    <tr><th>Mayor</th><td>Ann Lee</td></tr>
    <tr><th>Founded</th><td>1627</td></tr>
    """
    row = location.element.closest("tr, dl, li")
    label = label_before(location.node, row) if row else None
    if row is None or label is None or label.doubt > LIKELY:
        return False
    return sum(label.text in other.text for other in row.parent or ()) == 1


def _list_around(matches: WrapperMatches, location: ValueLocation, many: bool | None) -> Property | None:
    """Return the list that a first click there would give, if one of the pages has several of its records.

    Over several pages, a part that each has once may pass for a record. The clicked page alone then decides.
    """
    for pages in (matches.pages, [matches.page]):
        [bucket] = new_bucket(WrapperMatches(Wrapper(), pages), (), _whole_text(location), many).wrapper.buckets
        if bucket.many and any(len(matches.under(bucket, [page.document])) > 1 for page in pages):
            [leaf] = bucket.children
            is_page_name = " " in leaf.name and leaf.name in (matches.page.title or "").lower()  # "towns in kent"
            return replace(bucket, signs=None, children=(replace(leaf, name="title") if is_page_name else leaf,))
    return None


def _whole_text(location: ValueLocation) -> ValueLocation:
    """Return the text of which the location is one paragraph, as in a comment; else the location."""
    holder = location.node.parent
    if location.attribute or location.element.tag != "p" or holder is None:
        return location
    parts = list(elements(holder))
    is_prose = all(part.matches("p:not([class])") and part.text.rstrip().endswith((".", "!", "?")) for part in parts)
    return ValueLocation(holder) if is_prose and len(parts) > 1 else location


def _with_list(wrapper: Wrapper, link: Trail, rows: Property) -> NewColumn:
    """Return the wrapper with the list on the link's page, under names that the bucket does not have yet."""
    taken = [prop.name for _, prop in walk([get(wrapper, link[:1])])]
    name = next((one for one in (rows.name, "item", "entry") if one not in taken), rows.name)
    name = unique_name(name, taken)
    leaf = qualified(rows.children[0], name, [*taken, name])
    followed = get(wrapper, link)
    follow = (*followed.follow, replace(rows, name=name, children=(leaf,)))
    return NewColumn(put(wrapper, link, replace(followed, follow=follow)), (*link, name, leaf.name))
