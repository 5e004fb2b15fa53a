"""A form's controls, and the values that they take."""

from typing import NamedTuple

from studio.errors import ChoiceError
from studio.page import Element, Page, form_controls, tidy, visible_text

_YES, _NO = ("1", "yes", "true", "on", "checked"), ("", "0", "no", "false", "off")


class Choice(NamedTuple):
    value: str
    label: str


def controls_of(form: Element, page: Page) -> list[Element]:
    """Return the form's controls that are not disabled, in page order."""
    return [control for control in form_controls(page).get(form, ()) if not control.matches(":disabled")]


def type_of(control: Element) -> str:
    if control.tag in ("input", "button"):
        return (control.attr("type") or ("text" if control.tag == "input" else "submit")).lower()
    return control.tag


def fields_of(controls: list[Element]) -> dict[str, list[Element]]:
    """Return the controls that hold values, by name."""
    fields: dict[str, list[Element]] = {}
    for control in controls:
        if (name := control.attr("name")) and type_of(control) not in ("submit", "image", "reset", "button", "file"):
            fields.setdefault(name, []).append(control)
    return fields


def choices_of(field: list[Element], page: Page) -> list[Choice]:
    """Return what a drop-down, or a group of radio buttons or boxes, offers. Other fields take any text."""
    options = [option for control in field for option in control.select("option") if not option.matches(":disabled")]
    boxes = [control for control in field if type_of(control) in ("radio", "checkbox")]
    return [Choice(_value(option, tidy(option.text)), tidy(option.text)) for option in options] + [
        Choice(_value(box, "on"), control_label(box, page)) for box in boxes
    ]


def chosen(field: list[Element], wanted: str, page: Page) -> str | None:
    """Return what to send for the wanted text, which is a choice's value or its label. None leaves the field out."""
    choices, loose = choices_of(field, page), tidy(wanted).casefold()
    if not choices:
        return wanted
    matching = [choice for choice in choices if choice.value == wanted]
    matching = matching or [choice for choice in choices if loose in (choice.label.casefold(), choice.value.casefold())]
    if matching:
        return matching[0].value
    if type_of(field[-1]) == "checkbox" and len(choices) == 1 and loose in _YES + _NO:
        return choices[0].value if loose in _YES else None
    offered = ", ".join(choice.label or choice.value for choice in choices[:20])
    raise ChoiceError(f"the form's {field[0].attr('name')} offers no {wanted!r}, but: {offered}")


def control_label(control: Element, page: Page) -> str:
    name = control.attr("id")
    labels = (label for label in page.document.select("label[for]") if label.attr("for") == name)
    label = next(labels, None) or (control.closest("label") if control.tag != "select" else None)
    return tidy((label and visible_text(label)) or control.attr("aria-label") or control.attr("placeholder") or "")


def _value(element: Element, otherwise: str) -> str:
    value = element.attr("value")
    return otherwise if value is None else value
