"""The features of siblings that repeat and yet are no records: menus, paragraphs, a form's rows, a fact sheet.

Each public test is one feature, under its own name in weights.py.
"""

import re

from studio.features import HEADINGS, TEXT, NodeStats, ends_with_colon
from studio.page import BLOCKS
from studio.segment.region import Region, SiblingRange

_LISTED = frozenset({"li", "tr", "dt", "dd", "td"})
_ITEM_ADDRESS = re.compile(r"\d|\?.+=|^[^#]*\w/[^/#]+/[^/#]|^/?[\w-]+/[^/#]")  # With a number, a query or a folder.
_MOST = 0.6  # Shares of the records, or of their text.
_NEARLY_ALL = 0.8
_MENU_ITEM = 24  # The usual number of characters, at most, of a menu's items
_FACT = 50  # and of a fact sheet's rows;
_RICH = 60  # and at least, of records that are more than navigation.
_LONGEST_MENU = 15  # Items.
_PROSE_SAMPLE = 10  # Records.


def is_chance(region: Region) -> bool:
    """Return whether the siblings are too unlike for their number, or all the same.

    <div>Logo and menu</div> <div>The whole article</div> <div>Imprint</div>
    """
    is_lopsided = max(region.sizes) > 0.7 * sum(region.sizes) and region.regularity < 0.9
    are_equal = len(set(region.texts)) < 2 and len({link.element.attr("href") for link in region.links}) < 2
    least_regularity = 0.35 + 0.75 / region.count
    return is_lopsided or are_equal or region.regularity < least_regularity


def is_boilerplate(region: Region) -> bool:
    """Return whether markup calls the siblings navigation. A class may mislead, so rich records pass under one.

    <div class=sidebar><ul><li>Ferns <li>Mosses <li>Grasses</ul></div>
    """
    if not region.boilerplate_around:
        return False
    have_figures = region.share(map(_has_digit, region.texts)) > _NEARLY_ALL
    are_rich = (region.usual_size >= _RICH or have_figures) and region.usual_leaves > 1
    are_links = region.link_size > _NEARLY_ALL * sum(region.sizes)
    return are_links or not are_rich or any(node.tag in ("nav", "footer") for node in region.boilerplate_around)


def is_menu(region: Region) -> bool:
    """Return whether the siblings are short links that are a small part of the page, or lead to sections.

    <li><a href=/plants>Plants</a>
    <li><a href=/tools>Tools</a>
    """
    if region.link_size < _NEARLY_ALL * sum(region.sizes) or region.usual_size > _MENU_ITEM:
        return False
    are_page_numbers = region.share(len(text) < 4 or not any(map(str.isalpha, text)) for text in region.texts) > 0.5
    lead_to_items = region.share(_ITEM_ADDRESS.search(link.element.attr("href") or "") for link in region.links) > _MOST
    is_main = region.share_of_page > 0.3 or region.usual_leaves > 1
    return are_page_numbers or not (is_main and (lead_to_items or region.count > _LONGEST_MENU))


def is_form(region: Region) -> bool:
    """Return whether the siblings are labelled text boxes.

    <div><label>Email</label> <input></div>
    """
    have_boxes = region.share(any(node.controls for node in record) for record in region.sample) > 0.4
    return have_boxes and region.usual_leaves < 3 and len(region.links) < 3


def is_fact_sheet(region: Region) -> bool:
    """Return whether each row is another field of one thing: a label, then values that are not of one sort.

    <tr><th>Height <td>90 cm
    <tr><th>Soil   <td>Damp
    """
    if region.usual_leaves > 2:
        return False
    texts = region.stats.texts
    labels = [texts[record[0].start] if record[0].start < record[-1].end else "" for record in region.sample]
    if region.share(ends_with_colon(label) and not label[0].isdigit() for label in labels) > _MOST:
        return True
    are_headed = region.share(map(_opens_with_heading_cell, region.sample)) > _NEARLY_ALL
    figures = region.share(_has_digit(text[len(label) :]) for label, text in zip(labels, region.texts, strict=True))
    are_mixed = 0.15 < figures < 0.85
    return are_headed and are_mixed and len(region.links) < 2 and region.usual_size < _FACT


def is_prose(region: Region) -> bool:
    """Return whether the siblings are an article's paragraphs, its sections, or the bullet points among them.

    <h2>Shade</h2> <p>Ferns grow well in damp shade, and seed themselves.</p>
    <h2>Sun</h2>   <p>Thrift likes a dry wall by the sea, and little else.</p>
    """
    if region.share(_opens_with_link(record[0]) for record in region.sample) > _MOST:
        return False
    first = region.sample[0][0]
    if region.usual_leaves <= 1:
        are_items = first.tag in _LISTED or (first.classes and first.tag != "p")
        return region.share_of_page < 0.4 or not are_items
    if first.tag in _LISTED or (first.classes and first.tag not in {"p", "section", *HEADINGS}):
        return False
    sample = region.sample[:_PROSE_SAMPLE]
    nodes = [node for record in sample for member in record for node in member.below()]
    if 2 * sum(node.tag in HEADINGS and node.links > 0 for node in nodes) > len(sample):
        return False
    return sum(node.size for node in nodes if _is_paragraph(node)) > _MOST * sum(region.sizes[:_PROSE_SAMPLE])


def is_sentence(region: Region) -> bool:
    """Return whether the siblings are links or emphasised words in running text, with no line's end between them.

    <p>Try <a>ferns</a>, then <a>thrift</a>, and last of all <a>myrtle</a>.</p>
    """
    parent = region.sample[0][0].parent
    if parent is None or _own_text_size(parent) < parent.size / 4:
        return False
    has_blocks = any(node.tag in BLOCKS for child in parent.children for node in child.below())
    return not has_blocks and not parent.element.closest("pre")


_TESTS = (is_chance, is_boilerplate, is_menu, is_form, is_fact_sheet, is_prose, is_sentence)


def non_list_features(region: Region) -> dict[str, float]:
    """Return the features that decide whether the region is a list at all."""
    return {"siblings_repeat": 1.0} | {test.__name__: test(region) for test in _TESTS}


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _opens_with_heading_cell(record: SiblingRange) -> bool:
    return any(node.tag in ("th", "dt") for node in (record[0], *record[0].children[:1]))


def _opens_with_link(node: NodeStats) -> bool:
    for inner in node.below():
        if inner.tag == "a" and inner.links:
            return True
        if inner.tag is TEXT and any(map(str.isalpha, inner.text)):
            break
    return False


def _is_paragraph(node: NodeStats) -> bool:
    is_running_text = node.tag == "p" and _own_text_size(node) > max(30, node.size / 2)
    return is_running_text and all(child.tag != "br" for child in node.children)


def _own_text_size(node: NodeStats) -> int:
    return sum(child.size for child in node.children if child.tag is TEXT)
