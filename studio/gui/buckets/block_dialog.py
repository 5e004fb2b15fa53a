"""What a block property takes from inside its node."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QRadioButton, QWidget

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.buckets.draft import Draft
from studio.gui.widgets import Dialog, label, named, toggle
from studio.model import Block
from studio.page import xpath_finder

BLOCKS: dict[Block, tuple[str, str]] = {
    "all": ("All", "The node's HTML."),
    "text": ("Text", "Its text, as it reads on screen."),
    "article": ("Article", "Its main text in paragraphs, without menus and boxes."),
    "image": ("Image", "The address of every image inside it."),
    "rating": ("Rating", "The number that its stars show."),
    "choice": ("Choice", "What is typed or chosen in its form control."),
    "xpath": ("XPath", "What this finds, starting from the node:"),
}


def open_block_dialog(parent: QWidget, draft: Draft) -> None:
    body = QWidget()
    form = QFormLayout(body, verticalSpacing=10, horizontalSpacing=18)
    options = {block: toggle(QRadioButton(name), block == draft.prop.block) for block, (name, _) in BLOCKS.items()}
    for block, option in options.items():
        form.addRow(option, label(BLOCKS[block][1], "muted"))
    xpath = named(QLineEdit(draft.prop.block_xpath or "", placeholderText=".//span/@title"), "Block XPath")
    xpath.setFont(theme.fixed_font())
    xpath.textEdited.connect(lambda: options["xpath"].setChecked(True))
    form.addRow("", xpath)

    def accept() -> None:
        block = next(block for block, option in options.items() if option.isChecked())
        path = xpath.text().strip() if block == "xpath" else None
        if path is not None:
            if not path or path.startswith("/"):
                raise StudioError("write an XPath that starts from the node, such as .//span")
            xpath_finder(path)
        draft.change(block=block, block_xpath=path)

    Dialog(parent.window(), "Block options", body, accept=accept).open()
