"""The parts of a page that frame its content: navigation, footers, sidebars and adverts.

<nav>…</nav>                      by its tag
<div role="contentinfo">…</div>   by its role
<ul class="side-menu">…</ul>      by a word of its class or id
"""

import re
from functools import lru_cache

from studio.features.nodes import element_of
from studio.page import BOILERPLATE, BOILERPLATE_ROLES, BOILERPLATE_TAGS, Element, Node

_NAME = re.compile(
    r"(?<![a-z])(?:(?:sub|main|top|side|site)?(?:nav|navbar|navigation|menu)|footer|sidebar|breadcrumbs?|dropdown|"
    r"pagination|pager|paging|facets?|filters?|refinements?|ads?|adverts?|advertisement|sponsored|promo|banner)(?![a-z])"
)
_NAMED_FOR_CONSENT = (
    ":is(div, section, aside, dialog, form):is([id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], "
    "[id*=gdpr i], [class*=gdpr i], [id*=cmp i], [id*=didomi i], [role$=dialog])"
)
_CONSENT_BUTTON = re.compile(
    r"accep|agree|allow|reject|declin|akzept|ablehn|zustimm|refus|acept|accett|aceit|akkoord", re.I
)


def is_boilerplate(element: Element) -> bool:
    """Whether the element's own tag, role, class or id calls it navigation, a sidebar or an advert."""
    if element.tag in BOILERPLATE_TAGS or element.attr("role") in BOILERPLATE_ROLES:
        return True
    return _names_boilerplate(element.attr("class") or "") or _names_boilerplate(element.attr("id") or "")


@lru_cache(maxsize=4096)
def _names_boilerplate(names: str) -> bool:
    """Whether these classes or ids hold a word such as `nav`, `sidebar` or `ad`."""
    return bool(_NAME.search(names.lower()))


def in_boilerplate(node: Node) -> bool:
    """Whether the node lies in what a tag or a role marks as boilerplate, or in a trail of breadcrumbs."""
    element = element_of(node)
    return element is not None and element.closest(f"{BOILERPLATE}, [class*=breadcrumb]") is not None


def in_consent_banner(node: Node) -> bool:
    """Whether the node lies in a request for consent, whose list of cookies is none of the page's data.

    <div id=cookie-notice><p>We use cookies.</p>
      <ul><li>Necessary <li>Statistics <li>Marketing</ul>
      <button>Accept all</button></div>
    """
    element = element_of(node)
    while element and (banner := element.closest(_NAMED_FOR_CONSENT)) and not banner.select_one("main, h1"):
        asks = any(_CONSENT_BUTTON.search(f"{one.text} {one.attr('id')}") for one in banner.select("button, a"))
        if asks and "cookie" in banner.text.lower():
            return True
        element = banner.parent if isinstance(banner.parent, Element) else None
    return False
