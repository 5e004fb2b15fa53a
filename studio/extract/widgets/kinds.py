"""Which widget an element is, and which element is the whole widget."""

from itertools import islice
from typing import Literal, NamedTuple

from studio.extract.widgets.choices import choice_of
from studio.extract.widgets.flags import flag_of
from studio.extract.widgets.icons import written_text
from studio.extract.widgets.ratings import rating_of
from studio.lazy import lazy_regex
from studio.page import Element, Node, Text

WidgetKind = Literal["rating", "boolean", "choice"]

# A quick selector that matches a part of nearly every widget, and some other elements.
_MAYBE_WIDGET = (
    "select, input:not([type=hidden]), [aria-checked], [class*=star i]:not([class*=start]), [class*=rating i], "
    "[class*=rated i], [aria-label*='5'], [aria-label*=star i], [title*=star i], img:is([alt*=star i], [src*=star i]), "
    ":is(td, dd, [role$=cell]) :is(svg, img, i, span:empty), [class*=material-], mat-icon, "
    ":is(i, span, svg):is([class*=check i], [class*=tick], [class*=times], [class*=cross], [class*=xmark]), "
    ":is(i, svg)[class*='-x'], "
    "[aria-label=yes i], [aria-label=no i], img:is([alt=yes i], [alt=no i])"
)
_SIGNS = lazy_regex("[★☆⭐✓✔✅☑✗✘✕✖❌☒☐]")
_MOST_PARTS = 60  # Elements in one widget.
_LEVELS = 5  # From a part of a widget up to the whole.
_CELLS = "td, th, dd, [role$=cell]"


class Widget(NamedTuple):
    kind: WidgetKind
    text: str


def widget_of(element: Element) -> Widget | None:
    """The value that the element shows, if it has no words of its own. An image by itself is just an image."""
    if element.tag == "img" or not _is_wordless(element):
        return None
    if rating := rating_of(element):
        return Widget("rating", rating)
    if choice := choice_of(element):
        return Widget("choice", choice)
    flag = flag_text(element)
    return Widget("boolean", flag) if flag else None


def flag_text(element: Element) -> str | None:
    """The element's flag as a text, "true" or "false"."""
    flag = flag_of(element)
    return None if flag is None else str(flag).lower()


def widgets_in(root: Node, parts: str | None = None) -> dict[Element, Widget]:
    """The whole widgets below the root. `parts` selects the elements from which they are sought [any]."""
    starts = root.select(parts or _MAYBE_WIDGET)
    if parts is None and _SIGNS.search(root.text):
        texts = (node for node in root.descendants if isinstance(node, Text) and _SIGNS.search(node.data))
        starts += [node.parent for node in texts if isinstance(node.parent, Element)]
    found: dict[Element, Widget] = {}
    inside: set[Element] = set()
    for part in starts:
        if part not in inside and (whole := whole_widget(part)) and (widget := widget_of(whole)):
            found[whole] = widget
            inside.update(whole.select("*"))
    return {element: widget for element, widget in found.items() if element not in inside}


def whole_widget(part: Element) -> Element | None:
    """The element of the widget that this is a part of, such as the row around one star; None if there is none.

    It is the outermost that adds nothing else, since the classes of the inner ones change with the value.
    """
    found: tuple[Element, Widget] | None = None
    for element in islice((part, *part.ancestors), _LEVELS):
        if not isinstance(element, Element) or not _is_wordless(element):
            break
        if found and _adds_other_things(element, found[1]):
            break
        if widget := widget_of(element):
            found = element, widget
        if element.matches(_CELLS):
            break
    return found[0] if found else None


def _adds_other_things(outer: Element, widget: Widget) -> bool:
    """Whether `outer` holds more than this widget and, for a rating, further stars."""
    if outer.tag in ("a", "button", "tr", "body"):
        return True
    siblings = [child for child in outer if isinstance(child, Element)]
    if len(siblings) == 1 or (widget.kind == "choice" and outer.select_one("input[type=radio i]")):
        return False
    return widget.kind != "rating" or any(one.tag != siblings[0].tag or one.select_one("a") for one in siblings)


def _is_wordless(element: Element) -> bool:
    if element.select_one("*") is None and element.tag not in ("i", "span", "mat-icon"):  # Most values, and quick.
        return not any(map(_is_word_character, element.text))
    if next(islice(element.iter_elements(), _MOST_PARTS, None), None) is not None:
        return element.tag == "select"
    is_radio_group = element.select_one("input[type=radio i]") is not None and _has_only_labels(element)
    return is_radio_group or not any(map(_is_word_character, written_text(element)))


def _is_word_character(character: str) -> bool:
    return character.isalpha() or character.isdecimal()


def _has_only_labels(element: Element) -> bool:
    labelled = "".join(label.text for label in element.iter_elements("label", include_self=True))
    return labelled.split() != [] and "".join(labelled.split()) == "".join(element.text.split())
