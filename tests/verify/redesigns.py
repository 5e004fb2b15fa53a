"""Seeded redesigns of any page. They change its markup and leave its values as they are."""

import random
import string

from turbohtml import Element, Text

from studio.page import Page


def _word(chance):
    return "".join(chance.choices(string.ascii_lowercase, k=6))


def rename_classes(body, records, chance):
    names = {}
    for element in body.iter_elements():
        for attribute in ("class", "id"):
            if written := element.attr(attribute):
                element.attrs[attribute] = " ".join(names.setdefault(name, _word(chance)) for name in written.split())


def add_wrappers(body, records, chance):
    """Around the list, inside each record's blocks, and around its links and images."""
    outer, inner, around = _word(chance), _word(chance), _word(chance)
    holder = records[0][0].parent
    holder = holder.closest("table") if holder.tag == "tbody" or holder.tag == "tr" else holder
    if holder.tag not in ("body", "td"):
        holder.wrap(Element("section", {"class": outer}))
    for element in _elements(records):
        if element.tag in ("td", "li", "div", "dd", "dt") and element.text.strip():
            element.wrap_children(Element("div", {"class": inner}))
        elif element.tag in ("a", "img"):
            element.wrap(Element("span", {"class": around}))


def to_cards(body, records, chance):
    """Tables and lists become divisions, and presentational tags become spans. A table's headings go."""
    names = {}
    for element in list(body.iter_elements())[::-1]:
        if element.tag in ("thead", "colgroup"):
            element.decompose()
        elif element.tag in ("table", "tbody", "tfoot", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "p"):
            _retag(element, "div", names.setdefault(element.tag, _word(chance)))
        elif element.tag in ("b", "i", "font", "strong", "em", "small"):
            _retag(element, "span", names.setdefault(element.tag, _word(chance)))


def _retag(element, tag, name):
    element.wrap_children(Element(tag, {"class": name}))
    element.unwrap()


def move_columns(body, records, chance):
    """In each record, the outermost blocks that are siblings change places; a table's headings move with them."""
    rows = {element for element in _elements(records) if element.tag == "tr" and len(_children(element)) > 1}
    for table in {row.parent.parent for row in rows}:
        rows |= {row for row in table.select("tr") if row.parent.parent == table}
    for parent in rows or filter(None, (_branching(record[0]) for record in records if len(record) == 1)):
        if len(children := _children(parent)) > 1:
            parent.append(children[0].extract())


def _branching(element):
    while isinstance(element, Element) and not any(isinstance(n, Text) and n.data.strip() for n in element):
        children = _children(element)
        if len(children) != 1:
            return element
        element = children[0]
    return None


def _children(element):
    return [child for child in element if isinstance(child, Element)]


def _elements(records):
    return [element for record in records for node in record for element in node.iter_elements(include_self=True)]


REDESIGNS = {
    "classes": (rename_classes,),
    "cards": (to_cards,),
    "columns": (move_columns,),
    "wrappers": (add_wrappers,),
    "all": (move_columns, add_wrappers, rename_classes, to_cards),
}


def redesigned(page, find_records, kind, seed=0):
    """`find_records` gives each record's nodes on a page."""
    own, chance = Page(page.content, page.url), random.Random(seed)
    records = find_records(own)
    for change in REDESIGNS[kind]:
        change(own.document.select_one("body"), records, chance)
    return Page(own.document.html, page.url)


def rebuilt(page, records, rows, seed=0):
    """The page with these rows, in a new template of shuffled columns, where its records were."""
    chance, own = random.Random(seed), Page(page.content, page.url)
    names = list(dict.fromkeys(name for row in rows for name in row))
    chance.shuffle(names)
    holder, record, cell = chance.choice([("table", "tr", "td"), ("ul", "li", "div"), ("section", "article", "p")])
    marks = {name: chance.choice(["", _word(chance)]) if holder == "table" else _word(chance) for name in names}
    inner = {name: chance.choice(["span", "b", "h3", "em"]) for name in names}

    def shown(name, value):
        if "url" in name or name == "icon":
            tag, attribute = ("img", "src") if "image" in name or name == "icon" else ("a", "href")
            return [Element(tag, {attribute: value}, children=[Text("Open")] * (tag == "a"))]
        return [Element(inner[name], children=[Text(value)])]

    def card(row):
        kept = [name for name in names if name in row or holder == "table"]
        cells = [Element(cell, {"class": marks[n]}, children=shown(n, row[n]) if n in row else []) for n in kept]
        return Element(record, children=cells)

    nodes = [node for record in records(own) for node in record]
    (nodes[0].closest("table") if getattr(nodes[0], "tag", "") in ("tr", "td") else nodes[0]).insert_before(
        Element(holder, {"class": _word(chance)}, children=map(card, rows))
    )
    for node in nodes:
        node.extract()
    return Page(own.document.html, page.url)
