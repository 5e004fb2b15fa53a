"""The facts that have no label on screen: the title, the main picture, marked values and structured data."""

from collections import defaultdict

from studio.features import features_of, in_boilerplate, split_words, stable_classes, stable_id, stated_name
from studio.learn import ValueLocation
from studio.page import Element, Page, image_address, is_shown

# Types that describe the site or the way to the page, and not its subject.
_FRAME_TYPES = ("@BreadcrumbList", "@WebSite", "@WebPage", "@SiteNavigationElement", "@ItemList", "@ImageObject")
_IDLE_KEYS = frozenset({"url", "logo", "width", "height", "mainEntityOfPage", "potentialAction", "publisher", "review"})
_META_NAMES = {"article:published_time": "published", "product:price:amount": "price"}
_MARKED_FIELDS = frozenset(
    {"address", "author", "availability", "brand", "date", "description", "location", "price", "rating", "salary"}
    | {"sku", "subtitle", "summary"}
)
_LONGEST_MARKED = 1000  # Characters.
_LEAST_SIDE = 100  # Pixels of a picture that is no icon.
_SMALL_PICTURES = frozenset({"logo", "icon", "avatar", "badge", "sprite", "emoji", "pixel", "spinner"})


def title_of(page: Page) -> ValueLocation | None:
    """Return the main heading. A site that heads every page with its own name gives the page's after it."""
    headings = [one for one in page.document.select("h1") if one.text.strip() and is_shown(one)]
    own = [one for one in headings if not in_boilerplate(one)] or headings[-1:]
    return ValueLocation(own[0]) if own else None


def main_image(page: Page) -> ValueLocation | None:
    """Return the picture that the page names for sharing, or else the first in its content that is no icon."""
    if named := page.document.select_one('meta[property="og:image"][content]'):
        return ValueLocation(named, "content")
    content = page.document.select_one("main, article") or page.document
    return next((ValueLocation(image) for image in content.select("img") if _is_picture(image)), None)


def marked_values(page: Page) -> dict[str, ValueLocation]:
    """Return the values whose class or id ends in the name of a usual field, where the page has one of that kind.

    <p class="product-price">$4</p>     returned, unless related products below have prices with such a class too
    """
    found: dict[str, set[Element]] = defaultdict(set)
    for element in page.document.select("body :is([class], [id])"):
        marks = (split_words(mark) for mark in (*stable_classes(element), stable_id(element) or ""))
        for field in _MARKED_FIELDS.intersection(words[-1] for words in marks if words):
            is_inner = not found[field].isdisjoint(element.ancestors)
            if not is_inner and element.text.strip() and is_shown(element) and not in_boilerplate(element):
                found[field].add(element)
    single = {field: ValueLocation(marked.pop()) for field, marked in found.items() if len(marked) == 1}
    return {field: place for field, place in single.items() if len(place.text) <= _LONGEST_MARKED}


def stated_values(page: Page) -> dict[str, ValueLocation]:
    """Return the single values of the page's JSON-LD, microdata and meta tags, by names such as "offers price"."""
    found: dict[str, ValueLocation] = {}
    for address, node, values in features_of(page).statements:
        kind, *keys = address.split(".")
        if address in _META_NAMES:
            found.setdefault(_META_NAMES[address], ValueLocation(node, "content"))
        elif node.tag == "script" and len(values) == 1 and kind not in _FRAME_TYPES and _IDLE_KEYS.isdisjoint(keys):
            found.setdefault(_name_of(keys), ValueLocation(node, json=address))
    for element in page.document.select("[itemscope] [itemprop]:not([itemscope])"):
        name = stated_name(element) or ""
        if name not in _IDLE_KEYS and not in_boilerplate(element) and not element.closest("[itemprop=review]"):
            place = ValueLocation(element, "content" if element.attr("content") else None)
            if place.text:
                found.setdefault(_name_of([name]), place)
    return found


def _name_of(keys: list[str]) -> str:
    """Return "brand" for brand.name, and "price currency" for offers.priceCurrency."""
    key = keys[-2] if keys[-1] == "name" and len(keys) > 1 else keys[-1]
    return " ".join(split_words(key))


def _is_picture(image: Element) -> bool:
    sides = [int(side) for side in (image.attr("width"), image.attr("height")) if side and side.isdecimal()]
    address = image_address(image)
    if not address or any(side < _LEAST_SIDE for side in sides) or in_boilerplate(image) or not is_shown(image):
        return False
    return _SMALL_PICTURES.isdisjoint(split_words(f"{address} {image.attr('class') or ''}"))
