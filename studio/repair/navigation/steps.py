"""A new target for a step of a sequence or a login."""

import re
from dataclasses import replace

from studio.learn import rule_for
from studio.model import Action
from studio.page import Element, Page
from studio.repair.navigation.controls import TEXT_FIELDS, best_named, shown_controls

_PASSWORDS = "input[type=password i]"
_SUBMITS = "button:not([type]), button[type=submit i], input[type=submit i], input[type=image i]"
_CLICKABLE = "a, button, summary, label, [role=button], [role=tab], [role=link], [role=menuitem], [onclick], input"
_TARGETS = {"type": TEXT_FIELDS, "choose": "select", "submit": f"{TEXT_FIELDS}, {_PASSWORDS}"}
_NAMES_IN_RULE = re.compile(r"""[#.]([\w-]+)|=\s*["']?([\w -]+)""")
_PASSWORD = re.compile(r"(?i)pass|pwd|\bpin\b")


def repaired_step(action: Action, page: Page, typed_into: Element | None = None) -> Action | None:
    """Return the step with a rule for its target on the changed page, or None if no element clearly is that.

    `typed_into` is the field that the step before has filled. A step that is played may order or delete something, so
    its target is never a mere best guess.
    """
    target = _target(action, page, typed_into)
    if target is None:
        return None
    rule = rule_for(target)
    return replace(action, css=rule.css, xpath=rule.xpath)


def _target(action: Action, page: Page, typed_into: Element | None) -> Element | None:
    names = _names(action)
    if action.do == "type" and _PASSWORD.search(" ".join([*names, action.secret or ""])):
        return _only(shown_controls(page, _PASSWORDS))  # A password never goes into a field that shows it.
    controls = shown_controls(page, _TARGETS.get(action.do, _CLICKABLE))
    if action.secret:  # A user name stays in the form that asks for the password, if there is one.
        controls = [one for one in controls if _is_beside_password(one)] or controls
    named = best_named(names, controls, page)
    return named if named is not None else _by_role(action, controls, typed_into)


def _by_role(action: Action, controls: list[Element], typed_into: Element | None) -> Element | None:
    """Return the only element that the step can mean: the one field, or the one button of the form just filled."""
    if action.do == "submit":
        return typed_into
    if action.do == "click":
        form = typed_into.closest("form") if typed_into is not None else None
        return _only(shown_controls(form, _SUBMITS)) if form is not None else None
    if action.do == "type":
        beside_password = list(filter(_is_beside_password, controls))
        return _only(beside_password if action.secret else beside_password or controls)
    return _only(controls) if action.do == "choose" else None


def _names(action: Action) -> list[str]:
    """Return what the target was called: by its label, by its keyword, and by the last name in its rule."""
    in_rule = ["".join(groups) for groups in _NAMES_IN_RULE.findall(action.expression)]
    is_field = action.do in _TARGETS
    given = [action.label, action.keyword, *in_rule[-1:]] if is_field or not action.label else [action.label]
    return [name for name in given if name]


def _is_beside_password(field: Element) -> bool:
    form = field.closest("form")
    return form is not None and form.select_one(_PASSWORDS) is not None


def _only(elements: list[Element]) -> Element | None:
    return elements[0] if len(elements) == 1 else None
