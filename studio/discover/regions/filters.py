"""Siblings that repeat and yet are no records: menus, paragraphs, the rows of a form or of a fact sheet."""

import re
from statistics import median

from studio.discover.regions.measurements import Evidence
from studio.features import TEXT, NodeStats
from studio.page import BLOCKS

_LISTED = frozenset({"li", "tr", "dt", "dd", "td"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_ITEM_ADDRESS = re.compile(r"\d|\?.+=|^[^#]*\w/[^/#]+/[^/#]|^/?[\w-]+/[^/#]")


def is_impostor(found: Evidence) -> bool:
    return any(
        test(found) for test in (_is_chance, _is_furniture, _is_menu, _is_form, _is_fact_sheet, _is_prose, _is_sentence)
    )


def _is_chance(found: Evidence) -> bool:
    """The parts of a page's frame are siblings too. The fewer there are, the more alike they must be."""
    lopsided = max(found.sizes) > 0.7 * sum(found.sizes) and found.cut.regularity < 0.9
    repeated = len(set(found.texts)) < 2 and len({link.element.attr("href") for link in found.links}) < 2
    return lopsided or repeated or found.cut.regularity < 0.35 + 0.75 / found.count


def _is_furniture(found: Evidence) -> bool:
    """A class may mislead, so rich records pass unless a tag says so."""
    has_figures = found.share(any(map(str.isdigit, text)) for text in found.texts) > 0.8
    is_rich = (median(found.sizes) >= 60 or has_figures) and median(found.each("leaves")) > 1
    is_menu = sum(found.each("link_size")) > 0.8 * sum(found.sizes)
    return any(twig.tag in ("nav", "footer") or is_menu or not is_rich for twig in found.furniture)


def _is_menu(found: Evidence) -> bool:
    """Only short links, which are a small part of the page or lead to sections rather than to items."""
    if sum(found.each("link_size")) < 0.8 * sum(found.sizes) or median(found.sizes) > 24:
        return False
    if found.share(len(text) < 4 or not any(map(str.isalpha, text)) for text in found.texts) > 0.5:
        return True
    to_items = found.share(_ITEM_ADDRESS.search(link.element.attr("href") or "") for link in found.links) > 0.6
    is_main = _share_of_page(found) > 0.3 or median(found.each("leaves")) > 1
    return not (is_main and (to_items or found.count > 15))


def _is_form(found: Evidence) -> bool:
    return found.share(found.each("controls")) > 0.4 and median(found.each("leaves")) < 3 and len(found.links) < 3


def _is_fact_sheet(found: Evidence) -> bool:
    """Each row is another field of one thing: a label, then values that are not of one sort."""
    if median(found.each("leaves")) > 2:
        return False
    texts = found.outline.texts
    firsts = [texts[record[0].start] if record[0].start < record[-1].end else "" for record in found.sample]
    if found.share(first.endswith((":", "：")) and not first[0].isdigit() for first in firsts) > 0.6:
        return True
    is_headed = found.share(any(t.tag in ("th", "dt") for t in (r[0], *r[0].children[:1])) for r in found.sample) > 0.8
    figures = found.share(any(map(str.isdigit, text[len(at) :])) for at, text in zip(firsts, found.texts, strict=True))
    return is_headed and not found.links[1:] and 0.15 < figures < 0.85 and median(found.sizes) < 50


def _is_prose(found: Evidence) -> bool:
    """Paragraphs, sections of them, and the bullet points among them."""
    if found.share(map(_starts_with_link, (record[0] for record in found.sample))) > 0.6:
        return False
    first = found.sample[0][0]
    if median(found.each("leaves")) <= 1:
        return _share_of_page(found) < 0.4 or not (first.tag in _LISTED or (first.classes and first.tag != "p"))
    if first.tag in _LISTED or (first.classes and first.tag not in {"p", "section", *_HEADINGS}):
        return False
    twigs = [twig for record in found.sample[:10] for member in record for twig in member.below()]
    if sum(twig.tag in _HEADINGS and twig.links > 0 for twig in twigs) > 0.5 * len(found.sample[:10]):
        return False
    return sum(twig.size for twig in twigs if _is_paragraph(twig)) > 0.6 * sum(found.sizes[:10])


def _is_sentence(found: Evidence) -> bool:
    """The links or emphasised words of a paragraph, with nothing to end a line between them."""
    holder = found.sample[0][0].parent
    if holder is None or sum(twig.size for twig in holder.children if twig.tag is TEXT) < holder.size / 4:
        return False
    return not any(
        twig.tag in BLOCKS for child in holder.children for twig in child.below()
    ) and not holder.element.closest("pre")


def _starts_with_link(twig: NodeStats) -> bool:
    for inner in twig.below():
        if inner.tag == "a" and inner.links:
            return True
        if inner.tag is TEXT and any(map(str.isalpha, inner.text)):
            break
    return False


def _is_paragraph(twig: NodeStats) -> bool:
    own = sum(child.size for child in twig.children if child.tag is TEXT)
    return twig.tag == "p" and own > max(30, twig.size / 2) and all(child.tag != "br" for child in twig.children)


def _share_of_page(found: Evidence) -> float:
    return found.size / (found.outline.root.size or 1)
