"""The dialog for a wrapper's verification settings."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from studio.errors import StudioError
from studio.gui.notices import NoticeTrial, email_addresses
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, label, sentence
from studio.notices import NoticeSettings
from studio.verify import ALL, DEFAULTS, HELP, Store, key_of, rule_sentences

_LABELS = {
    "email": "E-mail to",
    "webhook": "Webhook",
    "keep_days": "Days to keep runs",
    "ignore": "Ignored columns",
    "off": "Tests left out",
    "extra": "Further tests",
}


class SettingsForm(QWidget):
    """An empty field shows, greyed, what holds in its place."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        wrapper = studio.document.wrapper
        self.store, self.scope, self.rules = Store(), QComboBox(), QPlainTextEdit()
        self.fields = {name: QLineEdit() for name in _LABELS}
        self.scope.addItem("This wrapper", key_of(wrapper))
        self.scope.addItem("All wrappers", ALL)
        self.scope.setAccessibleName("Settings for")
        self.rules.setAccessibleName("Rules")
        self.rules.setTabChangesFocus(True)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Settings for", self.scope)
        for name, field in self.fields.items():
            field.setAccessibleName(_LABELS[name])
            form.addRow(_LABELS[name], field)
            if name == "webhook":
                form.addRow("", NoticeTrial(studio.work, wrapper.name, self._recipients))
        self.meaning = label(role="muted")
        form.addRow("Changed if", self.meaning)
        form.addRow("Rules", self.rules)
        self.rules.textChanged.connect(self._explain)
        form.addRow("", label("One rule on each line, such as: count < 50 for 3 and fill < 80", "muted"))
        self.scope.currentIndexChanged.connect(self._load)
        self._load()

    def _load(self) -> None:
        key = self.scope.currentData()
        own, self._inherited = self.store.configured(key), DEFAULTS | (self.store.configured(ALL) if key != ALL else {})
        for name, field in self.fields.items():
            field.setText(own.get(name, ""))
            field.setPlaceholderText(self._inherited[name] or HELP[name])
        self.rules.setPlainText(_lines((self._inherited | own)["rules"]))

    def _recipients(self) -> NoticeSettings:
        email, webhook = (self.fields[name].text().strip() or self._inherited[name] for name in ("email", "webhook"))
        return NoticeSettings(email=email_addresses(email), webhook=webhook)

    def _explain(self) -> None:
        """Show the rules as sentences, or what is wrong with them."""
        try:
            self.meaning.setText("\n".join(rule_sentences(self.rules.toPlainText())))
        except StudioError as error:
            self.meaning.setText(sentence(str(error)))

    def save(self) -> None:
        rules = "; ".join(_lines(self.rules.toPlainText()).splitlines())
        own = {"rules": "" if rules == self._inherited["rules"] else rules}
        self.store.configure(self.scope.currentData(), own | {name: one.text() for name, one in self.fields.items()})


def _lines(rules: str) -> str:
    return "\n".join(filter(None, map(str.strip, rules.replace(";", "\n").splitlines())))


def settings_dialog(studio: Studio, saved: Callable[[], None]) -> Dialog:
    form = SettingsForm(studio)
    dialog = Dialog(studio.shell, "Verification settings", form, "Save", form.save)
    dialog.accepted.connect(saved)
    dialog.resize(860, 660)
    return dialog
