"""What can be done to the selected property, from the bucket tree's menu and elsewhere."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import add_item, popup_menu
from studio.model import Property, Trail, ValueType, Wrapper, edits
from studio.model.edits import clear_mark, lift_children

WHOLE, ALONE = "Delete all of it", "Delete only this node"
_PLACES: dict[str, edits.Place] = {"Before": "before", "After": "after", "As Child": "child"}


class Commands:
    def __init__(self, studio: Studio) -> None:
        self.studio, self.document, self.selection = studio, studio.document, studio.selection

    @property
    def wrapper(self) -> Wrapper:
        return self.document.wrapper

    @property
    def selected(self) -> Property:
        prop = edits.find(self.wrapper, self.selection.trail)
        if prop is None:
            raise StudioError("select a property in the list on the left first")
        return prop

    def menu(self, parent: QWidget) -> QMenu:
        menu, prop = popup_menu(parent), edits.find(self.wrapper, self.selection.trail)
        if prop:
            add_item(menu, "Edit…", self.edit, "tune-variant")
            add_item(menu, "Edit rule…", partial(self.edit, "Rule"), "code-tags")
            add_item(menu, "Clean up…", partial(self.edit, "Clean-up"), "broom").setEnabled(not prop.children)
            menu.addSeparator()
            create = menu.addMenu("Create")
            for text, place in _PLACES.items():
                add_item(create, text, partial(self.create, place))
            add_item(menu, "Delete", self.delete, "trash-can-outline")
            add_item(menu, "Clear FreeFormat", self.clear_freeformat).setEnabled(prop.mark is not None)
            menu.addSeparator()
        add_item(menu, "New bucket", self.new_bucket, "folder-plus-outline")
        if prop:
            self.studio.shell.property_menu.emit(menu, self.selection.trail)
        return menu

    def new_bucket(self) -> None:
        name = edits.free_name(self.wrapper, (), "bucket")
        self.document.edit("New bucket", edits.append(self.wrapper, (), Property(name=name)))
        self.selection.select((name,))

    def create(self, place: edits.Place) -> None:
        from studio.gui.buckets.dialog import open_dialog

        trail = self.selection.trail
        parent = edits.parent_at(trail, place)
        name = edits.free_name(self.wrapper, parent, "property" if parent else "bucket")
        open_dialog(
            self.studio, edits.insert(self.wrapper, trail, place, Property(name=name)), (*parent, name), "New property"
        )

    def edit(self, tab: str = "") -> None:
        from studio.gui.buckets.dialog import open_dialog

        open_dialog(self.studio, self.wrapper, self.selection.trail, f"Edit {self.selected.name}", tab)

    def delete(self) -> None:
        from studio.exchange.css import css_to_xpath

        prop, trail, choice = self.selected, self.selection.trail, WHOLE
        if prop.children:
            question = f"Delete “{prop.name}” with everything in it, or only this node, so that its children move up?"
            choice = self.studio.shell.ask("Delete", question, WHOLE, ALONE) or ""
        elif prop.follow:
            choice = (
                self.studio.shell.ask("Delete", f"Delete “{prop.name}” and its detail page's columns?", WHOLE) or ""
            )
        if choice:
            after = (
                edits.delete(self.wrapper, trail)
                if choice == WHOLE
                else lift_children(self.wrapper, trail, css_to_xpath)
            )
            self.document.edit(f"Delete {prop.name}", after)

    def clear_freeformat(self) -> None:
        self.document.edit("Clear FreeFormat", clear_mark(self.wrapper, self.selection.trail))

    def rename(self, trail: Trail, name: str) -> None:
        was_selected, node = self.selection.trail == trail, self.selection.node
        self.document.edit(f"Rename {trail[-1]}", edits.rename(self.wrapper, trail, name))
        if was_selected:
            self.selection.select((*trail[:-1], name), node, reveal=False)

    def set_type(self, kind: ValueType) -> None:
        from studio.gui.buckets.samples import with_type

        prop = with_type(
            self.studio, self.wrapper, self.selection.trail, replace(self.selected, url=kind == "link"), kind
        )
        self.document.edit(f"Make {prop.name} {kind}", edits.put(self.wrapper, self.selection.trail, prop))

    def move(self, trail: Trail, place: edits.Place, target: Trail) -> None:
        """A drop inside another container counts as a drop beside it: a rule only holds under its own parent."""
        if trail and target[: len(trail) - 1] == trail[:-1] and len(target) >= len(trail):
            self.document.edit(f"Move {trail[-1]}", edits.reorder(self.wrapper, trail, place, target[len(trail) - 1]))
        else:
            self.studio.shell.status(
                "A property moves among its siblings, since its rule is relative to their container."
            )

    def nudge(self, step: int) -> None:
        """Move the selected property up (-1) or down (1)."""
        name, trail = self.selected.name, self.selection.trail
        parent = edits.find(self.wrapper, trail[:-1])
        names = [one.name for one in (parent.children + parent.follow if parent else self.wrapper.buckets)]
        if 0 <= (at := names.index(name) + step) < len(names):
            self.move(trail, "before" if step < 0 else "after", (*trail[:-1], names[at]))
