"""New rules for a search form, and new names for its fields."""

from collections.abc import Sequence
from dataclasses import replace

from studio.discover import search_forms
from studio.extract import finder
from studio.learn import rule_for
from studio.model import Keyword, Search, Wrapper
from studio.page import Element, Page, form_controls
from studio.repair.navigation.controls import TEXT_FIELDS, best_named
from studio.repair.proposal import LIKELY, Change

_FIELDS = f"{TEXT_FIELDS}, select, input[type=radio i], input[type=checkbox i]"
_TRAIL = ("search form",)


def repair_search(wrapper: Wrapper, page: Page) -> tuple[Wrapper, list[Change]]:
    """Return the wrapper with its search repaired on the form's page, and the change if there is one."""
    old = wrapper.search
    if not (old and old.form):
        return wrapper, []
    own = finder(old.form).first(page.document) if old.form.expression else None
    own = own.closest("form") if isinstance(own, Element) else None
    if own is not None and _still_serves(old, own, page):
        return wrapper, []
    query_fields = {one.element: one.query_field for one in search_forms(page)}
    forms = [form for form in (own, *query_fields, *form_controls(page)) if form is not None]
    harmless = (form for form in forms if not form.select_one("input[type=password i]"))
    matched = ((form, _keywords_in(form, old.keywords, query_fields.get(form), page)) for form in harmless)
    complete = [(form, keywords) for form, keywords in matched if keywords is not None]
    if not complete:
        return wrapper, [Change(_TRAIL, "lost", 0, _summary(old), "", note="no form has fields for all its keywords")]
    form, keywords = max(complete, key=lambda pair: len(set(pair[1]) & set(old.keywords)))
    button = old.button if old.button and finder(old.button).first(form) is not None else None
    new = replace(old, form=old.form if form == own else rule_for(form), keywords=keywords, button=button)
    return replace(wrapper, search=new), [Change(_TRAIL, "repaired", LIKELY, _summary(old), _summary(new))]


def _still_serves(search: Search, form: Element, page: Page) -> bool:
    names = {control.attr("name") for control in form_controls(page).get(form, ())}
    return all((keyword.field or keyword.name) in names for keyword in search.keywords)


def _keywords_in(
    form: Element, keywords: Sequence[Keyword], query_field: str | None, page: Page
) -> tuple[Keyword, ...] | None:
    """Return the keywords with this form's fields, or None if one has none.

    A field is known by its old name, then by its label. One keyword that is left over gets the search box.
    """
    controls = [one for one in form_controls(page).get(form, ()) if one.attr("name")]
    present = {control.attr("name") for control in controls}
    fields = {one.name: name for one in keywords if (name := one.field or one.name) in present}
    for keyword in (one for one in keywords if one.name not in fields):
        free = {one.attr("name"): one for one in controls if one.matches(_FIELDS)}
        offered = [control for name, control in free.items() if name not in fields.values()]
        if (control := best_named([keyword.name, keyword.field or ""], offered, page)) is not None:
            fields[keyword.name] = control.attr("name") or ""
    left = [one for one in keywords if one.name not in fields]
    if len(left) == 1 and not left[0].each and query_field and query_field not in fields.values():
        fields[left.pop().name] = query_field
    if left:
        return None
    return tuple(
        one if fields[one.name] == (one.field or one.name) else replace(one, field=fields[one.name]) for one in keywords
    )


def _summary(search: Search) -> str:
    fields = ", ".join(f"{one.name} in {one.field or one.name}" for one in search.keywords)
    return f"{search.form.expression if search.form else ''}: {fields}"
