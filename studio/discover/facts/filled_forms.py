"""The values that a form shows, as on a record's page in a back office."""

from dataclasses import replace

from studio.features import in_boilerplate, without_colon
from studio.learn import rule_for
from studio.model import Property
from studio.page import Element, Page, form_controls, is_shown, visible_text, xpath_literal

_NO_DATA = ("hidden", "password", "submit", "button", "reset", "image", "file", "search")
_LEAST_FILLED = 2  # Text fields with a value, by which a record's form is told from an empty one.


def form_values(page: Page) -> dict[str, Element]:
    """Return the controls of the page's filled-in forms, by their labels."""
    found: dict[str, Element] = {}
    for form, controls in form_controls(page).items():
        shown = [control for control in controls if _holds_value(control) and is_shown(control)]
        if not in_boilerplate(form) and sum(map(_has_text, shown)) >= _LEAST_FILLED:
            for control in shown:
                found.setdefault(_control_name(control, page), control)
    return found


def _holds_value(control: Element) -> bool:
    """Return whether the element is a control that shows data, unlike a button or a password."""
    return control.tag in ("select", "textarea") or (control.tag == "input" and _kind(control) not in _NO_DATA)


def _control_name(control: Element, page: Page) -> str:
    """Return the control's label, or else its name. A radio button's label is one of its group's values."""
    labels = (one for one in page.document.select("label[for]") if one.attr("for") == control.attr("id"))
    label = next(labels, None) if _kind(control) != "radio" else None
    text = without_colon(visible_text(label)) if label else ""
    return text or control.attr("aria-label") or control.attr("name") or "value"


def control_column(control: Element) -> Property:
    """Return a nameless property for what the control shows: its text, its chosen option, or whether it is ticked."""
    name = control.attr("name")
    if name:
        ticked = "[@checked]" if _kind(control) == "radio" else ""
        column = Property(xpath=f".//{control.tag}[@name={xpath_literal(name)}][not(@type='hidden')]{ticked}")
    else:
        rule = rule_for(control)
        column = Property(css=rule.css, xpath=rule.xpath)
    if _kind(control) == "checkbox":
        return replace(column, type="boolean")
    return column if control.tag == "textarea" else replace(column, block="choice")


def _has_text(control: Element) -> bool:
    if control.tag == "input":
        return _kind(control) not in ("checkbox", "radio") and bool(control.attr("value"))
    return control.tag == "textarea" and bool(control.text.strip())


def _kind(control: Element) -> str:
    return (control.attr("type") or "").lower()
