"""Whether an icon or a checkbox says yes or no.

<i class="fa fa-check"></i>   <img src="/no.png" alt="No">   <td>✗</td>   <input type="checkbox" checked>
"""

from studio.extract.widgets.icons import SPOKEN_ATTRIBUTES, icon_words
from studio.page import Element
from studio.values import read_boolean

_YES_ICONS = ("check", "checkmark", "tick", "yes", "true", "ok", "done")
_NO_ICONS = ("times", "xmark", "x", "cross", "close", "cancel", "no", "false", "ban", "minus")
_ICON_FLAGS = dict.fromkeys(_YES_ICONS, True) | dict.fromkeys(_NO_ICONS, False)
_ICON_TAGS = frozenset({"i", "span", "svg", "use", "img", "mat-icon"})
# With these, "no" and "x" are parts of utility classes: `no-wrap`, `gap-x-2`.
_LAYOUT_WORDS = frozenset({"wrap", "underline", "print", "gap", "space", "translate", "overflow", "repeat", "image"})
_LONGEST_FILE_WORDS = 4  # An image with a longer name is a photograph.


def flag_of(element: Element) -> bool | None:
    """What the element's one checkbox or icon says. None if it has neither, or they disagree."""
    parts = [element, *element.select("*")]
    for source in (_checked, _spoken, _drawn):
        if flags := {flag for part in parts if (flag := source(part)) is not None}:
            return flags.pop() if len(flags) == 1 else None
    return None


def _checked(element: Element) -> bool | None:
    if element.tag == "input" and element.matches("[type=checkbox i]"):
        return element.attr("checked") is not None
    return read_boolean(element.attr("aria-checked") or "")


def _spoken(element: Element) -> bool | None:
    texts = (element.text, *(element.attr(name) or "" for name in SPOKEN_ATTRIBUTES))
    return next((flag for flag in map(read_boolean, texts) if flag is not None), None)


def _drawn(element: Element) -> bool | None:
    if element.tag not in _ICON_TAGS:
        return None
    words = icon_words(element)
    if element.tag == "img" and len(words) > _LONGEST_FILE_WORDS:
        return None
    if words & _LAYOUT_WORDS:
        words -= {"no", "x"}
    flags = {_ICON_FLAGS[word] for word in words if word in _ICON_FLAGS}
    return flags.pop() if len(flags) == 1 else None
