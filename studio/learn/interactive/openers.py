"""The control that opens a row's details, such as an arrow.

<tr><td class="dt-control"></td><td>Road survey</td></tr>
<li>Road survey <button aria-expanded="false">▸</button></li>
"""

import re
from dataclasses import replace

from studio.errors import StudioError
from studio.extract import whole_widget
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.ranking.elements import rule_for
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Node, Page, visible_text

_CONTROLS = "[aria-expanded], summary, button, [onclick], [role=button], a"
_OPENS = re.compile(r"expand|collaps|toggl|details?|control|chevron|caret|arrow|accordion", re.IGNORECASE)


def opener_at(wrapper: Wrapper, level: Trail, page: Page, node: Element) -> Element | None:
    """Return the control at a click in a row, if it has nothing to collect and so may open that row."""
    control = node.closest(_CONTROLS) or node
    if control.tag in ("tr", "li") or any(map(str.isalnum, visible_text(control))):
        control = node
    if (
        any(map(str.isalnum, visible_text(control)))
        or control.matches("input, select, textarea")
        or _leads_away(control)
    ):
        return None
    names = " ".join(one.attr("class") or "" for one in (control, control.parent) if isinstance(one, Element))
    says_so = control.matches("[aria-expanded], summary") or _OPENS.search(names)
    has_value = visible_text(control) or control.matches("img, :has(img, input)") or whole_widget(control)
    return control if (says_so or not has_value) and _row_of(wrapper, level, page, control) else None


def with_opener(wrapper: Wrapper, level: Trail, page: Page, control: Element) -> tuple[Wrapper, Trail]:
    """Return the wrapper that clicks this control in every row, and the trail under which its details are mapped."""
    found = _row_of(wrapper, level, page, control)
    if found is None:
        raise StudioError("this is in no row of the list; click what opens one of its rows")
    rows, record = found
    rule, name = rule_for(control, record), edits.free_name(wrapper, rows, "details")
    opener = Property(name=name, css=rule.css, xpath=rule.xpath, click=True)
    return replace(edits.append(wrapper, rows, opener), browser=True), (*rows, name)


def _row_of(wrapper: Wrapper, level: Trail, page: Page, node: Element) -> tuple[Trail, Node] | None:
    """Return the trail of the level's list that has the node in a record, and that record."""
    matches = WrapperMatches(wrapper, [page])
    for prop in edits.get(wrapper, level).follow if level else wrapper.buckets[:1]:
        trail = (*level, prop.name)
        if prop.case == "list" and not prop.grammar and (record := matches.record_of(matches.records(trail), node)):
            return trail, record
    return None


def _leads_away(control: Element) -> bool:
    link = control.closest("a[href]") or control.select_one("a[href]")
    return link is not None and not (link.attr("href") or "#").strip().lower().startswith(("#", "javascript:"))
