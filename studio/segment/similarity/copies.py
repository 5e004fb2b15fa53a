"""Records that stand twice on a page: for phones and for desktops, or as a carousel's clones.

<div class="md:hidden">       <div class=card>Cap</div> <div class=card>Hat</div> </div>
<div class="hidden md:block"> <div class=card>Cap</div> <div class=card>Hat</div> </div>

Equal records that are marked up alike are no copies: a list may well name one thing twice.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from functools import cache
from itertools import islice

from studio.page import Element, Node, is_hidden
from studio.segment.weights import SECTION_LIMITS as LIMIT


def copies(records: Iterable[Element], examples: Collection[Element]) -> list[Element]:
    """Return the records of each variant of markup that only repeats another. The examples' variant stays."""
    variants = _by_variant(records)
    if not 1 < len(variants) <= LIMIT["variants"]:
        return []
    variants.sort(key=lambda variant: (not any(example in variant for example in examples), -len(variant)))
    seen: set[Hashable] = set()
    found = []
    for variant in variants:
        identities = set(map(_identity, variant))
        if len(identities & seen) >= max(2, LIMIT["copied"] * len(identities)):
            found += variant
        else:
            seen |= identities
    return found


def _by_variant(records: Iterable[Element]) -> list[list[Element]]:
    """Return the records in groups that have the same classes and visibility, as have their nearest ancestors."""

    @cache
    def markup(node: Node) -> Hashable:
        return (node.attr("class"), is_hidden(node), node.attr("aria-hidden")) if isinstance(node, Element) else node

    variants = defaultdict(list)
    for record in records:
        line = (record, *islice(record.ancestors, int(LIMIT["variant_levels"])))
        variants[tuple(map(markup, line))].append(record)
    return list(variants.values())


def _identity(record: Element) -> Hashable:
    """Return the record's first link and its first texts."""
    link = record if record.tag == "a" else record.select_one("a[href]")
    return link and link.attr("href"), *islice(record.stripped_strings, int(LIMIT["identity_texts"]))
