"""A page's source, in which marks are put around the selection and stand out."""

import re

from PySide6.QtGui import QColor, QFont, QFontDatabase, QSyntaxHighlighter, QTextCharFormat, QTextOption
from PySide6.QtWidgets import QPlainTextEdit

from studio.errors import StudioError
from studio.extract.markup import MARK, unmarked
from studio.gui import theme
from studio.model import Grammar

_UNREAD = re.compile(r"<(script|style)\b.*?</\1\s*>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class SourceEditor(QPlainTextEdit):
    def __init__(self, source: str, grammar: Grammar | None) -> None:
        """Scripts and styles are left out: they are never read, and are often most of a page."""
        super().__init__()
        self.setAccessibleName("Source")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self._highlighter = _Highlighter(self.document())
        text = _UNREAD.sub("", source).replace("\r\n", "\n")
        if grammar and not MARK.search(text):
            record = unmarked(grammar.sample)
            text = text.replace(record, grammar.sample, 1) if record in text else f"{grammar.sample}\n{text}"
        self.setPlainText(text)

    def surround(self, before: str, after: str = "") -> None:
        """One undo step. Without `after`, no selection is needed."""
        cursor = self.textCursor()
        if after and not cursor.hasSelection():
            raise StudioError("select some of the source first")
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.beginEditBlock()
        for position, mark in ((end, after), (start, before)):
            cursor.setPosition(position)
            cursor.insertText(mark)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self.setFocus()


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        # Qt counts in UTF-16 units, so each character beyond them stands for two.
        text = re.sub("[\U00010000-\U0010ffff]", "  ", text)
        for pattern, colour, weight in ((_TAG, "muted", QFont.Weight.Normal), (MARK, "accent", QFont.Weight.Bold)):
            style = QTextCharFormat()
            style.setForeground(QColor(theme.colour(colour)))
            style.setFontWeight(weight)
            for found in pattern.finditer(text):
                self.setFormat(found.start(), len(found[0]), style)
