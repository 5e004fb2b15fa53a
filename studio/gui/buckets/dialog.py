"""The property dialog. It edits a draft of the wrapper, which becomes one undo step."""

from dataclasses import replace

from PySide6.QtWidgets import QTabWidget

from studio.gui.buckets.draft import Draft
from studio.gui.buckets.general_tab import GeneralTab
from studio.gui.buckets.rule_tab import RuleTab
from studio.gui.buckets.steps_tab import StepsTab
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog
from studio.model import Trail, Wrapper, edits
from studio.model.edits import clear_key, containers, set_key

TOO, ONLY = "Clear the containers too", "Only this one"


def open_dialog(studio: Studio, wrapper: Wrapper, trail: Trail, title: str, tab: str = "") -> None:
    """`wrapper` has the property at `trail`; for a new one, it is ahead of the document."""
    draft = Draft(studio, wrapper, trail)
    general, tabs = GeneralTab(draft), QTabWidget()
    pages = {
        "General": general,
        "Rule": RuleTab(draft),
        **({} if draft.prop.children else {"Clean-up": StepsTab(draft)}),
    }
    for name, page in pages.items():
        tabs.addTab(page, name)
    tabs.setCurrentWidget(pages.get(tab, general))
    dialog = Dialog(studio.shell, title, tabs, accept=lambda: _apply(studio, draft, title))
    draft.setParent(dialog)
    dialog.finished.connect(draft.close)
    dialog.resize(640, 470)
    dialog.open()
    if tabs.currentWidget() is general:
        general.name.setFocus()
        general.name.selectAll()


def _apply(studio: Studio, draft: Draft, label: str) -> None:
    old, new, trail = edits.get(draft.wrapper, draft.trail), draft.prop, draft.trail
    edits.check_name(draft.wrapper, trail, new.name)
    wrapper = edits.put(draft.wrapper, trail, replace(new, name=old.name, key=old.key))
    if new.key and not old.key:
        wrapper = set_key(wrapper, trail)
    elif old.key and not new.key:
        wrapper = _without_key(studio, wrapper, trail)
    node = studio.selection.node if studio.selection.trail == trail else None
    # Only the buckets: the rest, such as the next link, may have been filled in while the dialog was open.
    buckets = edits.rename(wrapper, trail, new.name).buckets
    studio.document.edit(label, replace(studio.document.wrapper, buckets=buckets))
    studio.selection.select((*trail[:-1], new.name), node, reveal=False)


def _without_key(studio: Studio, wrapper: Wrapper, trail: Trail) -> Wrapper:
    """Asks only where the answer makes a difference. Cancelling keeps the key."""
    alone, together = (clear_key(wrapper, trail, with_containers) for with_containers in (False, True))
    if alone == together:
        return alone
    names = ", ".join(f"“{above[-1]}”" for above in containers(wrapper, trail))
    choice = studio.shell.ask("Clear the key", f"Clear the key on its containers ({names}) too?", TOO, ONLY)
    return together if choice == TOO else alone if choice == ONLY else wrapper
