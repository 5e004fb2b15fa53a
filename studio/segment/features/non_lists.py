"""The features of siblings that repeat and yet are no records: menus, paragraphs, a form's rows, a fact sheet.

Each public test is one feature, under its own name in weights.py.
"""

import re
from collections import Counter

from studio.features import HEADINGS, TEXT, NodeStats, ends_with_colon, in_consent_banner
from studio.page import BLOCKS
from studio.segment.region import Region, SiblingRange
from studio.segment.similarity.table_rows import DataRow
from studio.segment.weights import NON_LIST_LIMITS as LIMIT

_LISTED = frozenset({"li", "tr", "dt", "dd", "td"})
_ITEM_ADDRESS = re.compile(r"\d|\?.+=|^[^#]*\w/[^/#]+/[^/#]|^/?[\w-]+/[^/#]")  # With a number, a query or a folder.
_MOST, _NEARLY_ALL = LIMIT["most"], LIMIT["nearly_all"]
_CHOICES = "label, button, [role=radio], [role=option], [role=tab], [role=switch]"
_MAIN = "main, [role=main], #content, #main"
_FILTER_FIELD = re.compile(
    r"[?&;](?:filters?|facets?|fq?|refine|sort|order|state|status|type|labels?|tags?|brand|colou?r|size|price|lang|theme)"
    r"(?:[_\[%.][^=&]*)?=",
    re.IGNORECASE,
)
_TAG_CLOUD = ":is([class*=tag i][class*=cloud i], [id*=tag i][id*=cloud i]):is(div, ul, p, section)"
_FONT_SIZE = re.compile(r"font-size[^;]*")
_COUNTED = re.compile(r"\D+\(\s*\d[\d,. ]*\)")  # As in "Garden (12)".


def is_chance(region: Region) -> bool:
    """Return whether the siblings are too unlike for their number, or all the same.

    <div>Logo and menu</div> <div>The whole article</div> <div>Imprint</div>
    """
    has_giant = max(region.sizes) > LIMIT["lopsided"] * sum(region.sizes)
    is_lopsided = has_giant and region.regularity < LIMIT["lopsided_regularity"]
    are_equal = len(set(region.texts)) < 2 and len(set(region.addresses)) < 2
    least_regularity = LIMIT["least_regularity"] + LIMIT["chance_regularity"] / region.count
    return is_lopsided or are_equal or region.regularity < least_regularity


def is_boilerplate(region: Region) -> bool:
    """Return whether markup calls the siblings navigation. A class may mislead, so rich records pass under one.

    <div class=sidebar><ul><li>Ferns <li>Mosses <li>Grasses</ul></div>
    """
    if not region.boilerplate_around:
        return False
    is_folded = not any(node.boilerplate for node in region.boilerplate_around)  # As an accordion's panels are.
    if is_folded and _is_index(region):
        return False
    have_figures = region.share(map(_has_digit, region.texts)) > _NEARLY_ALL
    are_rich = (region.usual_size >= LIMIT["rich_size"] or have_figures) and region.usual_leaves > 1
    are_links = region.link_share > _NEARLY_ALL
    return are_links or not are_rich or any(node.tag in ("nav", "footer") for node in region.boilerplate_around)


def is_menu(region: Region) -> bool:
    """Return whether the siblings are short links that are a small part of the page, or lead to sections.

    <li><a href=/plants>Plants</a>
    <li><a href=/tools>Tools</a>
    """
    if region.link_share < _NEARLY_ALL or region.usual_size > LIMIT["menu_item_size"]:
        return False
    if region.share(map(_is_page_number, region.texts)) > LIMIT["page_numbers"]:
        return True
    lead_to_items = region.share(map(_ITEM_ADDRESS.search, region.addresses)) > _MOST
    is_main = region.share_of_page > LIMIT["main_share"] or region.usual_leaves > 1
    return not (_is_index(region) or (is_main and (lead_to_items or region.count > LIMIT["menu_length"])))


def _is_page_number(text: str) -> bool:
    return len(text) <= LIMIT["page_number_size"] or not any(map(str.isalpha, text))


def _is_index(region: Region) -> bool:
    """Return whether the links stand in alphabetical order in the page's main part, as a category's members do."""
    initials = [text[:1].casefold() for text in region.texts]
    is_sorted = region.count >= LIMIT["index_length"] and initials == sorted(initials)
    return is_sorted and any(link.element.closest(_MAIN) for link in region.links[:1])


def is_filter(region: Region) -> bool:
    """Return whether the siblings are short links that narrow or sort a list, or jump within the page.

    <li><a href="?colour=red">Red</a> (12)
    <li><a href="?colour=blue">Blue</a> (7)
    """
    if region.usual_size > LIMIT["filter_size"] or region.usual_leaves > 2:
        return False
    stay_on_page = region.share(address.startswith(("?", "#")) for address in region.addresses) > _NEARLY_ALL
    have_counts = region.share(map(_COUNTED.fullmatch, region.texts)) > _NEARLY_ALL
    set_a_filter = region.share(map(_FILTER_FIELD.search, region.addresses)) > _NEARLY_ALL
    have_one_path = len({address.partition("?")[0] for address in region.addresses}) == 1
    is_minor = region.share_of_page < LIMIT["main_share"]
    return (have_one_path and (set_a_filter or have_counts)) or (stay_on_page and is_minor)


def is_tag_cloud(region: Region) -> bool:
    """Return whether the siblings are short links in a block that is called a tag cloud, or in many sizes of type.

    <a style="font-size: 8pt">ferns</a> <a style="font-size: 22pt">moss</a>
    """
    if region.usual_size > LIMIT["menu_item_size"] or region.usual_leaves > 2 or not region.links:
        return False
    sizes = {size[0] for link in region.links if (size := _FONT_SIZE.search(link.element.attr("style") or ""))}
    holder = region.links[0].element.closest(_TAG_CLOUD)
    return len(sizes) >= LIMIT["cloud_sizes"] or (holder is not None and holder.select_one("h1") is None)


def is_choice(region: Region) -> bool:
    """Return whether the siblings are the options of a switch: each only a button, or a box to tick with its label.

    <div><input type=radio id=day> <label for=day>Light</label></div>
    <div><input type=radio id=night> <label for=night>Dark</label></div>
    """
    if region.usual_size > LIMIT["filter_size"] or region.usual_leaves > 2:
        return False
    return region.share(map(_is_option, region.sample)) > _NEARLY_ALL


def _is_option(record: SiblingRange) -> bool:
    """Return whether all of the record's text is that of a control."""
    nodes = [node for member in record for node in member.below()]
    texts = [node.parent.element for node in nodes if node.tag is TEXT and node.size and node.parent]
    return bool(texts) and all(text.closest(_CHOICES) for text in texts)


def is_consent_banner(region: Region) -> bool:
    """Return whether the siblings are a cookie banner's purposes or vendors."""
    return in_consent_banner(region.sample[0][0].node)


def is_form(region: Region) -> bool:
    """Return whether the siblings are labelled text boxes.

    <div><label>Email</label> <input></div>
    """
    have_boxes = region.share(any(node.controls for node in record) for record in region.sample) > LIMIT["text_boxes"]
    first = region.sample[0][0]
    if have_boxes and first.tag == "tr" and DataRow(first.element).has_headings:  # A basket, say.
        return False
    return have_boxes and region.usual_leaves <= LIMIT["form_row_leaves"] and len(region.links) <= LIMIT["form_links"]


def is_fact_sheet(region: Region) -> bool:
    """Return whether each row is another field of one thing: a label, then values that are not of one sort.

    <tr><th>Height <td>90 cm
    <tr><th>Soil   <td>Damp
    """
    if region.usual_leaves > 2:
        return False
    if _repeat_their_labels(region):
        return True
    texts = region.stats.texts
    labels = [texts[record[0].start] if record[0].start < record[-1].end else "" for record in region.sample]
    if region.share(ends_with_colon(label) and not label[0].isdigit() for label in labels) > _MOST:
        return True
    are_headed = region.share(map(_opens_with_heading_cell, region.sample)) > _NEARLY_ALL
    figures = region.share(_has_digit(text[len(label) :]) for label, text in zip(labels, region.texts, strict=True))
    are_mixed = LIMIT["fewest_figures"] < figures < LIMIT["most_figures"]
    return are_headed and are_mixed and len(region.links) < 2 and region.usual_size < LIMIT["fact_size"]


def _repeat_their_labels(region: Region) -> bool:
    """Return whether the rows under several parents begin with the same few words, once under each.

    <dl><dt>Phone <dd>555 0101 <dt>Hours <dd>9 to 5</dl>
    <dl><dt>Phone <dd>555 0102 <dt>Hours <dd>Closed</dl>      The lists are the records.
    """
    rows = [row for row in region.ranges[: len(region.sample)] if row[0].start < row[-1].end]
    labels = [(row[0].parent, region.stats.texts[row[0].start]) for row in rows]
    counts = Counter(label for _, label in labels)
    recur = region.share(counts[label] > 1 and not _has_digit(label) for _, label in labels) > _MOST
    return recur and len(set(labels)) == len(labels) and region.link_share < _NEARLY_ALL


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
        return region.share_of_page < LIMIT["bare_list_share"] or not are_items
    if first.tag in _LISTED or (first.classes and first.tag not in {"p", "section", *HEADINGS}):
        return False
    sample = region.sample[: int(LIMIT["prose_sample"])]
    nodes = [node for record in sample for member in record for node in member.below()]
    if 2 * sum(node.tag in HEADINGS and node.links > 0 for node in nodes) > len(sample):
        return False
    return sum(node.size for node in nodes if _is_paragraph(node)) > _MOST * sum(region.sizes[: len(sample)])


def is_sentence(region: Region) -> bool:
    """Return whether the siblings are links or emphasised words in running text, with no line's end between them.

    <p>Try <a>ferns</a>, then <a>thrift</a>, and last of all <a>myrtle</a>.</p>
    """
    parent = region.sample[0][0].parent
    if parent is None or _own_text_size(parent) < LIMIT["sentence_share"] * parent.size:
        return False
    has_blocks = any(node.tag in BLOCKS for child in parent.children for node in child.below())
    return not has_blocks and not parent.element.closest("pre")


_TESTS = (
    is_chance,
    is_boilerplate,
    is_menu,
    is_filter,
    is_tag_cloud,
    is_choice,
    is_consent_banner,
    is_form,
    is_fact_sheet,
    is_prose,
    is_sentence,
)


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
    is_running_text = node.tag == "p" and _own_text_size(node) > max(LIMIT["paragraph_size"], node.size / 2)
    return is_running_text and all(child.tag != "br" for child in node.children)


def _own_text_size(node: NodeStats) -> int:
    return sum(child.size for child in node.children if child.tag is TEXT)
