"""The features that say that a candidate's records are only parts of the real ones, or their groups.

Each function is one feature, under its own name in weights.py. In the HTML, [brackets] mark the examples' values.
"""

from itertools import islice

from studio.features import TITLE_TAGS, class_stems, column_heading, elements, grid_cell, holds, is_blank
from studio.page import BLOCKS, Element
from studio.segment.features.nesting import Nesting

_GROUP_HEADINGS = ", ".join([*sorted(TITLE_TAGS), "th, .date, .group-title, .group-name, .category, .heading"])

ITEM_TAGS = frozenset({"li", "tr", "dt", "dd", "option", "article"})


def is_group_of_one(nesting: Nesting) -> bool:
    """Return whether the record is only a list, or a heading and a list, which happens to have just the example's item.

    <div><h3>A</h3> <ul><li>[Ashford]</ul></div>
    <div><h3>B</h3> <ul><li>Birchford</ul></div>      On the next page, a letter has two.
    """
    seed = nesting.candidate.seeds[0]
    holder, parts = seed.start, list(islice(elements(seed.start), 3))
    if len(parts) == 2 and parts[0].tag in TITLE_TAGS and parts[0].select_one("a") is None:
        holder = parts[1]
    if nesting.list_names or holder.tag not in ("ul", "ol"):
        return False
    items = list(islice(elements(holder), 2))
    return len(items) == 1 and all(holds(items[0], value.node) for value in seed.values)


def is_group_under_a_span(nesting: Nesting) -> bool:
    """Return whether the record runs over several rows only to hold a cell that spans them.

    <tr><td rowspan=2>[North] <td>Mill
    <tr>                      <td>[Quay]
    """
    seed = nesting.candidate.seeds[0]
    if seed.start.tag != "tr" or len(seed.members) == 1:
        return False
    cells = (value.element.closest("td, th") for value in seed.values)
    rows = {cell and cell.parent for cell in cells if not (cell and cell.attr("rowspan"))}
    return len(rows) == 1 and seed.start not in rows


def splits_into_ranges(nesting: Nesting) -> bool:
    """Return whether the records are ranges of cells, of inline elements, or counted off.

    <tr><td>[Cap] <td>[$5] <td>Wool <td>$2 postage
    """
    candidate, start = nesting.candidate, nesting.start
    is_inline = start.tag not in BLOCKS and len(candidate.seeds) > 1
    return candidate.is_range and (bool(candidate.similarity.period) or start.tag == "td" or is_inline)


def splits_headed_columns(nesting: Nesting) -> bool:
    """Return whether the records are the cells of a table whose columns have headings.

    <tr><th>Home    <th>Away
    <tr><td>[Leeds] <td>Derby
    """
    if nesting.candidate.is_range:
        return False
    if nesting.start.tag in ("td", "th"):
        return bool(column_heading(nesting.page, nesting.start))
    in_grid = grid_cell(nesting.page, nesting.start)
    return in_grid is not None and in_grid.cell == nesting.start


def splits_at_one_index(nesting: Nesting) -> bool:
    """Return whether the examples are single values at one index of their blocks, with no class to name them items.

    <div><p>[Likes shade] <p>Water weekly</div>
    <div><p>[Climbs walls] <p>Hardy plant</div>
    """
    start = nesting.start
    if not nesting.is_at_one_index or not _is_single_value(nesting):
        return False
    if start.tag == "tr":
        return not nesting.candidate.shared
    is_named_block = bool(class_stems(start)) and start.tag in BLOCKS and start.tag != "td"
    return not (is_named_block or _is_item_of_group(nesting))


def splits_into_bare_values(nesting: Nesting) -> bool:
    """Return whether a record is one bare value, with no class, item tag or further content.

    <tr><td>Ann <td>[Oslo]
    <tr><td>Bo  <td>Rome
    """
    start = nesting.start
    if nesting.is_at_one_index or not _is_single_value(nesting) or _is_item_of_group(nesting):
        return False
    if _has_several_parts(start):
        return not (class_stems(start) or start.tag in BLOCKS)
    return not class_stems(start) or start.tag == "td"


def _is_single_value(nesting: Nesting) -> bool:
    return not (nesting.candidate.is_range or nesting.has_several_values)


def _is_item_of_group(nesting: Nesting) -> bool:
    """Return whether the record has an item's tag, or an example's value heads the block that it splits."""
    is_headed = any(nesting.candidate.shared - other.shared for other in nesting.splits)
    return is_headed or any(start.tag in ITEM_TAGS or _is_line(start) for start in nesting.candidate.start_elements)


def _is_line(link: Element) -> bool:
    """Return whether the link is one line of a paragraph that has only such lines, under a heading of its own.

    <h3>2024</h3> <p><a>March</a><br> <a>June</a><br></p>
    """
    block = link.parent
    if link.tag != "a" or not isinstance(block, Element) or block.tag != "p":
        return False
    before = next(elements(block.previous_siblings), None)
    tags = {getattr(node, "tag", "") for node in block if not is_blank(node) or isinstance(node, Element)}
    return tags == {"a", "br"} and before is not None and before.tag in TITLE_TAGS and before.select_one("a") is None


def _has_several_parts(element: Element) -> bool:
    texts = len(list(islice(element.stripped_strings, 2)))
    return texts > 1 or (texts == 1 and element.select_one("img") is not None)


def shares_around_a_list(nesting: Nesting) -> bool:
    """Return whether the record holds only what the user gave as a list: it is an item of that list.

    <div><p>[Be brief]</p> <a>[wit]</a> <a>[art]</a></div>
    """
    return all(name in nesting.list_names for name in nesting.examples[0] if name not in nesting.candidate.shared)


def shares_with_counted_ranges(nesting: Nesting) -> bool:
    """Return whether the records are counted off, or are ranges of cells: their parent is the record.

    <tr><th>[Cap] <td>[$5] <td>[$4] <td>$3 <td>$2
    """
    candidate, tag = nesting.candidate, nesting.start.tag
    is_cell_range = candidate.is_range and tag in ("td", "th") and nesting.has_several_values
    return is_cell_range or (bool(candidate.similarity.period) and tag != "tr")


def shares_with_a_fact_sheet(nesting: Nesting) -> bool:
    """Return whether the records are labelled details of the thing that the shared value names.

    <h2>[Lady fern]</h2>
    <ul><li>Height: [90 cm] <li>Soil: damp</ul>
    """
    return nesting.candidate.is_fact_sheet


def shares_with_first_items(nesting: Nesting) -> bool:
    """Return whether each example is the first item beside a value that is no heading: the user wants only the first.

    <div><b>[Ann]</b> <ul><li>[Oslo] <li>Norway</ul></div>
    <div><b>[Bo]</b>  <ul><li>[Rome] <li>Italy</ul></div>
    """
    is_first_item = nesting.start.tag in ITEM_TAGS and nesting.candidate.similarity.common_index == 0
    return is_first_item and not nesting.has_several_values and not _shares_only_headings(nesting)


def shares_with_a_bare_value(nesting: Nesting) -> bool:
    """Return whether the record is one value and no item, unless it is a block in a group under a heading.

    <div><h3>[Fern]</h3> <p>[Likes shade] <p>Water weekly</div>
    """
    start, fuller = nesting.start, nesting.fuller
    if nesting.has_several_values or start.tag in ITEM_TAGS or fuller is None:
        return False
    groups_are_flat = fuller.is_range or not fuller.repeats
    is_grouped_block = start.tag in BLOCKS and (groups_are_flat or bool(class_stems(start)))
    return not (is_grouped_block and _shares_only_headings(nesting))


def _shares_only_headings(nesting: Nesting) -> bool:
    example = nesting.examples[0]
    shared = (example[name][0] for name in nesting.candidate.shared if name in example)
    return all(value.element.closest(_GROUP_HEADINGS) for value in shared)


# Measured on every candidate.
GROUP_FAULTS = (is_group_of_one, is_group_under_a_span)
# Measured where the candidate splits the records of a coarser list into a few parts each.
SPLITTING_FAULTS = (splits_into_ranges, splits_headed_columns, splits_at_one_index, splits_into_bare_values)
# Measured where it leaves outside its records a value that a coarser candidate holds.
SHARING_FAULTS = (
    shares_around_a_list,
    shares_with_counted_ranges,
    shares_with_a_fact_sheet,
    shares_with_first_items,
    shares_with_a_bare_value,
)
