"""The one definition of what a visitor does not see, on a desktop screen.

It rests on the markup alone: attributes, inline styles, and the class names of the common CSS frameworks.

    <span hidden>…</span> <span style="display: none">…</span> <span class="d-none">…</span>   hidden
    <span class="sr-only">…</span>                                     hidden, but read aloud
    <span aria-hidden="true">…</span> <span class="hidden md:inline">…</span>                  seen
"""

from functools import lru_cache
from typing import Literal

from turbohtml import Element, Node

from studio.page.controls import (
    MAYBE_CONTROL,
    adjacent,
    ellipsis_before,
    excerpt_of,
    is_action_button,
    is_permalink,
    unchosen_options,
)

Visibility = Literal["shown", "hidden", "screen reader"]

UNSEEN = frozenset({"script", "style", "template", "noscript", "noembed", "noframes", "iframe", "head", "title"})

# All are in lower case. Styles are the starts of declarations, without white space.
HIDING_STYLES = ("display:none", "visibility:hidden", "visibility:collapse")
SCREEN_READER_STYLES = ("left:-999", "left:-1000", "top:-999", "text-indent:-999", "clip:rect(0", "clip:rect(1px")
# Whole class names.
HIDING_CLASSES = frozenset(
    "hidden hide invisible d-none is-hidden is-invisible u-hidden u-hide js-hidden ng-hide uk-hidden aok-hidden "  # noqa: SIM905
    "a-hidden w3-hide display-none".split()
)
_WIDE_SCREENS = ("sm", "md", "lg", "xl")
_DISPLAYS = ("block", "inline", "inline-block", "flex", "inline-flex", "grid", "table", "table-cell", "table-row")
SMALL_SCREEN_CLASSES = frozenset(
    [f"{width}:hidden" for width in _WIDE_SCREENS]
    + [f"d-{width}-none" for width in _WIDE_SCREENS]
    + ["hidden-lg", "hidden-desktop", "is-hidden-desktop", "visible-xs", "visible-xs-inline", "visible-xs-block"]
)
WIDE_SCREEN_CLASSES = frozenset(
    [f"{width}:{display}" for width in _WIDE_SCREENS for display in (*_DISPLAYS, "visible", "not-sr-only")]
    + [f"d-{width}-{display}" for width in _WIDE_SCREENS for display in _DISPLAYS]
)
# Parts of class names, since build tools add to them: "VisuallyHidden_root__x7".
SCREEN_READER_CLASSES = tuple(
    "sr-only sronly sr_only show-for-sr visually-hidden visuallyhidden visually_hidden hidden-visually "  # noqa: SIM905
    "hiddenvisually screen-reader screenreader offscreen element-invisible assistive-text a11y-hidden hide-text".split()
)

# A quick selector that matches every hidden element, and some others. `is_hidden` has the last word.
_STYLE_HINTS = ("none", "visibility", "-999", "-1000", "rect")
_CLASS_HINTS = ("hid", "none", "visible", "only", "-sr", "screen", "assistive")
MAYBE_HIDDEN = (
    "[hidden], dialog, "
    f"[style]:is({', '.join(f'[style*={hint!r} i]' for hint in _STYLE_HINTS)}), "
    f"[class]:is({', '.join(f'[class*={hint!r} i]' for hint in _CLASS_HINTS)})"
)
MAYBE_LEFT_OUT = f"{MAYBE_HIDDEN}, [aria-hidden], {MAYBE_CONTROL}"


def visibility(element: Element) -> Visibility:
    """What the element's own markup says. Its ancestors are not asked."""
    if element.tag in UNSEEN or element.attr("hidden") is not None:
        return "hidden"
    if element.tag == "dialog" and element.attr("open") is None:
        return "hidden"
    style, classes = element.attr("style"), element.attr("class")
    by_style = _by_style(style) if style else "shown"
    return _by_classes(classes) if classes and by_style == "shown" else by_style


def is_hidden(element: Element) -> bool:
    """Whether the element's own markup keeps it off the screen. Its ancestors are not asked."""
    return visibility(element) != "shown"


def is_shown(node: Node) -> bool:
    """Whether a visitor sees the node: neither it nor any element around it is hidden."""
    return not any(is_hidden(one) for one in (node, *node.ancestors) if isinstance(one, Element))


def hidden_elements(root: Node) -> list[Element]:
    """The descendants for which `is_hidden` holds, in document order. Quicker than asking each."""
    return list(filter(is_hidden, root.select(f"{MAYBE_HIDDEN}, {', '.join(sorted(UNSEEN))}")))


def left_out(root: Node, spoken: bool = False) -> set[Element]:
    """The descendants whose text is no part of the root's. With `spoken`, those for screen readers stay in.

    So do buttons, since `spoken` is for a root that shows nothing else. A folded text is read whole, without its dots.
    """
    omitted: set[Element] = set()
    has_options = False
    for element in root.select(MAYBE_LEFT_OUT):
        seen = visibility(element)
        if seen == "hidden":
            omitted.update(_left_out_for(element))
        elif _is_second_copy(element) or (not spoken and (seen == "screen reader" or _is_control(element))):
            omitted.add(element)
        has_options = has_options or element.tag == "option"
    if has_options:
        omitted.update(*map(unchosen_options, root.iter_elements("select", include_self=True)))
    return omitted


def _left_out_for(hidden: Element) -> list[Element]:
    """The hidden element, or else what stands in for it where it is a folded text."""
    excerpt = excerpt_of(hidden)
    return excerpt if excerpt and not is_hidden(excerpt[0]) else [ellipsis_before(hidden) or hidden]


def _is_control(element: Element) -> bool:
    return is_action_button(element) or is_permalink(element)


def _is_second_copy(element: Element) -> bool:
    """Whether it repeats for the eye what its neighbour says, which a class unknown to us must then hide.

    <span class="x7f">$19</span><span aria-hidden="true">$19</span>
    """
    if element.attr("aria-hidden") != "true" or not (text := _compared(element)):
        return False
    for siblings in (element.previous_siblings, element.next_siblings):
        twin = adjacent(siblings)
        if twin is not None and twin.attr("aria-hidden") != "true" and not is_hidden(twin) and _compared(twin) == text:
            return True
    return False


def _compared(node: Node) -> str:
    """The text without white space, points and commas, which the copy for the eye often leaves to its styles."""
    return "".join(node.text.replace(".", "").replace(",", "").split())


@lru_cache(maxsize=1024)
def _by_style(style: str) -> Visibility:
    declarations = "".join(style.lower().split()).split(";")
    if any(declaration.startswith(HIDING_STYLES) for declaration in declarations):
        return "hidden"
    if any(declaration.startswith(SCREEN_READER_STYLES) for declaration in declarations):
        return "screen reader"
    return "shown"


@lru_cache(maxsize=4096)
def _by_classes(classes: str) -> Visibility:
    classes = classes.lower()
    names = classes.split()
    if not WIDE_SCREEN_CLASSES.isdisjoint(names):
        return "shown"
    if not (HIDING_CLASSES.isdisjoint(names) and SMALL_SCREEN_CLASSES.isdisjoint(names)):
        return "hidden"
    return "screen reader" if any(part in classes for part in SCREEN_READER_CLASSES) else "shown"
