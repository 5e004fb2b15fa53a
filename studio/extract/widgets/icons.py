"""The words by which markup names a picture."""

from studio.lazy import lazy_regex
from studio.page import Element
from studio.page.text import text_without
from studio.page.visibility import left_out

SPOKEN_ATTRIBUTES = ("aria-label", "title", "alt")
_NAMING_ATTRIBUTES = ("class", "data-icon", "data-testid", "name", "icon")
_FILE_ATTRIBUTES = {"img": ("src",), "use": ("href", "xlink:href")}
_LIGATURES = "[class*=material-icons], [class*=material-symbols], mat-icon"  # Their text is the picture's name.
_NAME_WORD = lazy_regex(r"[A-Z][a-z]+|(?<![^\W_])[a-z]+")  # Not the x of `fa-2x`.


def icon_words(element: Element) -> set[str]:
    """The words in the element's classes, in the name of its file or sprite, and in its ligature.

    <i class="fa fa-star-half"></i>   <use href="#star-half">   <i class="material-icons">star_half</i>
    """
    names = [element.attr(name) or "" for name in _NAMING_ATTRIBUTES]
    names += [file_stem(element), element.text if element.matches(_LIGATURES) else ""]
    return {word.lower() for word in _NAME_WORD.findall(" ".join(names))}


def file_stem(element: Element) -> str:
    """The name of an image's file or of a sprite, without its folder and extension."""
    address = next(filter(None, map(element.attr, _FILE_ATTRIBUTES.get(element.tag, ()))), "")
    if address.startswith("data:"):
        return ""
    return address.rpartition("/")[2].rpartition("#")[2].partition(".")[0]


def written_text(element: Element) -> str:
    """The text that the element shows, less what only draws or names a picture, and less that of form controls."""
    if element.matches(f"{_LIGATURES}, svg, select") or not element.text.strip():
        return ""
    pictures = element.select(f"{_LIGATURES}, svg, select")
    return text_without(element, {*pictures, *left_out(element)}).strip()
