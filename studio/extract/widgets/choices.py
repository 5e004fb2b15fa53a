"""The value that a form control shows.

<input value="3">   <select><option>S<option selected>M</select>   <label><input type="radio" checked> Post</label>
"""

from studio.page import Element
from studio.page.text import tidy, visible_text

_NO_VALUES = ("hidden", "password", "checkbox", "submit", "button", "reset", "image", "file")
CHOICES = f"select, input:not({', '.join(f'[type={kind} i]' for kind in _NO_VALUES)})"


def choice_of(element: Element) -> str | None:
    """The typed text, the chosen option or the checked radio button's label, of this control or the first inside."""
    controls = [element] if element.matches(CHOICES) else element.select(CHOICES)
    for control in controls:
        if control.tag == "select":
            return visible_text(control) or None
        if not control.matches("[type=radio i]"):
            return tidy(control.attr("value") or "") or None
        if control.attr("checked") is not None:
            return _label_of(control) or control.attr("value") or None
    return None


def _label_of(button: Element) -> str:
    label = button.closest("label")
    if label is None and button.parent and button.attr("id"):
        label = next((one for one in button.parent.select("label") if one.attr("for") == button.attr("id")), None)
    return visible_text(label) if label else ""
