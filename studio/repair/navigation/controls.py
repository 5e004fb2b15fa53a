"""Finds a field, button or link again by what it was called.

<label for="f7">Postcode</label> <input id="f7" name="loc">    was `#zip`, labelled "Your postcode"
"""

from collections.abc import Sequence

from studio.fields import mentions
from studio.page import Element, Page, is_shown, visible_text

TEXT_FIELDS = "textarea, input:not([type]), " + ", ".join(
    f"input[type={kind} i]" for kind in ("text", "search", "email", "tel", "url", "number", "date")
)
_NAMING = ("name", "id", "class", "placeholder", "aria-label", "title", "autocomplete", "type", "data-testid")
_LEAST = 0.5  # The share of a name's words that a control must have,
_LEAD = 0.2  # and its lead over the next.
_CAPTION = 80  # Characters.


def shown_controls(within: Element | Page, css: str) -> list[Element]:
    root = within.document if isinstance(within, Page) else within
    return [control for control in root.select(css) if is_shown(control) and not control.matches(":disabled")]


def best_named(names: Sequence[str], controls: Sequence[Element], page: Page) -> Element | None:
    """Return the control that clearly goes best by one of these names, if any does."""
    labels = {label.attr("for"): visible_text(label) for label in page.document.select("label[for]")}

    def score(control: Element) -> float:
        caption = _caption(control, labels.get(control.attr("id"), ""))
        markup = " ".join(filter(None, map(control.attr, _NAMING)))
        return max((_likeness(name, caption, markup) for name in names), default=0)

    ranked = sorted(((score(control), at) for at, control in enumerate(controls)), reverse=True)
    best, second = (*(own for own, _ in ranked), 0, 0)[:2]
    return controls[ranked[0][1]] if best >= _LEAST and best - second >= _LEAD else None


def _likeness(name: str, caption: str, markup: str) -> float:
    """A caption must agree both ways, so that "Delete saved search" is not taken for "Search"."""
    by_caption = mentions(name, caption) * (1 + mentions(caption, name)) / 2
    is_contradicted = caption and mentions(caption, name) < _LEAST and by_caption
    return 0 if is_contradicted else max(by_caption, mentions(name, markup) * (1 - _LEAD))


def _caption(control: Element, label: str) -> str:
    """Return what a visitor reads on or beside the control."""
    if control.matches("input[type=submit i], input[type=button i]"):
        return control.attr("value") or ""
    if control.tag not in ("input", "select", "textarea"):
        return visible_text(control)[:_CAPTION] or control.attr("aria-label") or ""
    around = control.closest("label") if control.tag != "select" else None
    return label or (visible_text(around) if around else "") or control.attr("aria-label") or ""
