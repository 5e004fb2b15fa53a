"""Which form each control belongs to, as a browser decides it."""

import re
from bisect import bisect_left

from turbohtml import Element

from studio.lazy import lazy_regex
from studio.page.page import Page
from studio.page.parsing import parse_with_offsets

_PARTS = "form, input, select, textarea, button"
_FORM_END = lazy_regex(r"</form[\s>]", re.IGNORECASE)


def form_controls(page: Page) -> dict[Element, list[Element]]:
    """Return each form with its controls, both in page order.

    A control belongs to the form that its `form` attribute names, or else to the form around it, or else to the one
    that was still open in the source. The parser closes a form early in a table or a misnested block:

        <table><form>
          <tr><td><input name="q"></td></tr>
        </form></table>
    """
    parts = page.document.select(_PARTS)
    forms: dict[Element, list[Element]] = {part: [] for part in parts if part.tag == "form"}
    controls = [part for part in parts if part.tag != "form"]
    by_id = {form.attr("id"): form for form in reversed(forms) if form.attr("id")}
    has_loose_controls = bool(forms) and any(control.closest("form") is None for control in controls)
    open_forms = _open_forms(page, parts) if has_loose_controls else {}
    for control in controls:
        named = control.attr("form")
        owner = by_id.get(named) if named is not None else control.closest("form") or open_forms.get(control)
        if owner is not None:
            forms[owner].append(control)
    return forms


def _open_forms(page: Page, parts: list[Element]) -> dict[Element, Element]:
    """Return the form of each control that stands between `<form>` and `</form>` in the source."""
    source = page.source.replace("\r\n", "\n")  # The parser counts offsets after doing the same.
    located = parse_with_offsets(source).select(_PARTS)
    if len(located) != len(parts):  # XHTML, in which no form is closed early.
        return {}
    offsets = {part: _offset(twin) for part, twin in zip(parts, located, strict=True)}
    ends = [found.start() for found in _FORM_END.finditer(source)]
    owners, form = {}, None
    for part in sorted(parts, key=offsets.__getitem__):
        if part.tag == "form":
            form = part
        elif form is not None and bisect_left(ends, offsets[form]) == bisect_left(ends, offsets[part]):
            owners[part] = form
    return owners


def _offset(element: Element) -> int:
    location = element.source_location
    return location.start_tag.start_offset if location else 0
