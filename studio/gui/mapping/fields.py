"""A click on a form's field in Pick mode, which means to search, to sign in or to type, and not to collect."""

import json
from functools import partial

from studio.discover import search_forms
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.gui.widgets import Slot
from studio.page import Element, form_controls

_TYPED = ("", "text", "search", "email", "password", "tel", "url", "number")


def answer_field(studio: Studio, node: Element, collect: Slot) -> bool:
    """Whether it was such a field. A filled field or a button elsewhere may well be data."""
    field, page = node.closest("input, textarea, select, button"), studio.pages.require()
    if field is None:
        return False
    form, controls = next((one for one in form_controls(page).items() if field in one[1]), (None, []))
    actions, typing = studio.shell.actions_by_id, partial(_let_type, studio, field)
    if any(found.element == form for found in search_forms(page)):
        text = "This is the site's search. Runs can fill it in for you."
        studio.shell.banner(
            "click", text, ("Search by keywords…", actions[ActionId.SEARCH].trigger), ("Type in it", typing)
        )
    elif field.tag == "select" and _may_filter(studio, field):
        text = "This drop-down may change the rows. Runs will make the same choice as you."
        studio.shell.banner("click", text, ("Choose in it", typing), ("Collect its value", collect))
        studio.shell.hint("To choose here, press “Choose in it” on the left.")
    elif not _is_blank(field):
        return False
    elif any(_kind(control) == "password" for control in controls):
        typing()
        actions[ActionId.SIGN_IN].trigger()
    else:
        typing()
        studio.shell.status("You are in Browse mode, so that you can type. Pick collects data again.")
    return True


def _may_filter(studio: Studio, field: Element) -> bool:
    """Whether the page shows a list, and the field lies in none of its rows."""
    buckets, outlook = studio.document.wrapper.buckets, studio.preview.outlook
    has_list = buckets[0].many if buckets else studio.preview.proposed is not None
    is_in_row = any(one in outlook.owners for one in field.ancestors)
    return has_list and not is_in_row and not studio.pages.context


def _kind(field: Element) -> str:
    return (field.attr("type") or "").lower()


def _is_blank(field: Element) -> bool:
    takes_text = field.tag == "textarea" or (field.tag == "input" and _kind(field) in _TYPED)
    return takes_text and not (field.attr("value") or field.text.strip())


def _let_type(studio: Studio, field: Element) -> None:
    studio.shell.dismiss("click")
    studio.shell.hint("")
    studio.selection.select(studio.selection.trail, None, reveal=False)
    studio.browser.set_picking(False)
    studio.browser.view.setFocus()
    for name in studio.pages.ids_of([field]):
        studio.browser.page.evaluate(f"wrapperStudio.elementOf({json.dumps(name)})?.focus()")
