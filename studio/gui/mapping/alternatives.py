"""The other rules that the learner can offer for a property, each with its count on every sample."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from studio.gui import theme
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, column, label, named, tip
from studio.learn import Alternative, alternatives
from studio.model import Trail
from studio.page import Page


def offer_alternatives(studio: Studio, trail: Trail) -> None:
    studio.pages.require()
    pages = studio.pages.samples()
    studio.shell.status("Looking for other rules…")
    studio.work.run(
        "alternatives",
        partial(alternatives, studio.document.wrapper, trail, pages),
        partial(_show, studio, trail, pages),
    )


def _show(studio: Studio, trail: Trail, pages: list[Page], offered: list[Alternative]) -> None:
    def accept() -> None:
        chosen = offered[tree.currentIndex().row()]
        studio.document.edit(f"Choose a rule for {trail[-1]}", chosen.wrapper)

    studio.shell.status("")
    if not offered or offered[0].wrapper != studio.document.wrapper:  # It was edited in the meantime.
        return
    tree = named(QTreeWidget(), "Rules")
    tree.setRootIsDecorated(False)
    tree.setHeaderLabels(["Rule", "This page", *(f"Sample {number}" for number in range(1, len(pages)))])
    for at, page in enumerate(pages, 1):
        tree.headerItem().setToolTip(at, tip(page.name))
    for one in offered:
        item = QTreeWidgetItem(tree, [one.rule, *(f"{count:,}" for count in one.counts)])
        item.setFont(0, theme.fixed_font())
        item.setToolTip(0, tip(one.rule))
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    tree.setCurrentItem(tree.topLevelItem(0))  # type: ignore[arg-type]
    body = column(label("The rule in use comes first; the others follow, safest first.", "muted"), tree)
    dialog = Dialog(studio.shell, f"Rules for {trail[-1]}", body, "Use this rule", accept)
    tree.itemDoubleClicked.connect(dialog.accept)
    dialog.resize(680, 340)
    dialog.open()
