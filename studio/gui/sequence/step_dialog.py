"""One step, for editing."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from studio.crawl.browsing.limits import LONGEST_SECONDS
from studio.errors import StudioError
from studio.extract import finder
from studio.fetch import is_web
from studio.gui.parts import Studio
from studio.gui.sequence.recorder import keep_secret
from studio.gui.widgets import Dialog
from studio.model import Action, name_fault, unique_name

_SOURCES = {"text": "This text", "keyword": "A keyword, given for each run", "secret": "A secret, kept in the keyring"}


class StepDialog(Dialog):
    """`site` is an address of the site that a secret is for."""

    def __init__(self, studio: Studio, action: Action, site: str, done: Callable[[Action], object]) -> None:
        self._studio, self._action, self._site, self._done = studio, action, site, done
        self.target, self.text = QLineEdit(action.expression), QLineEdit(action.text or "")
        self.name = QLineEdit(action.secret or action.keyword or unique_name((action.label or "").lower(), (), "words"))
        self.source, self.optional = QComboBox(), QCheckBox("Optional: go on if it cannot be done")
        self.seconds = QDoubleSpinBox(suffix=" s", decimals=1)
        self.seconds.setSpecialValueText("The usual time")
        self.seconds.setMaximum(LONGEST_SECONDS)
        self.seconds.setValue(action.seconds or 0)
        self.optional.setChecked(action.optional)
        for key, text in _SOURCES.items():
            self.source.addItem(text, key)
        self.source.setCurrentIndex(2 if action.secret else 1 if action.keyword else 0)
        self.target.setPlaceholderText("CSS or XPath")
        body = QWidget()
        self._form = QFormLayout(body)
        self._form.setContentsMargins(0, 0, 0, 0)
        fields = {"Target": self.target, "Value from": self.source, "Name": self.name}
        fields |= {"Address" if action.do == "go" else "Text": self.text, "Wait up to": self.seconds}
        for name, field in fields.items():
            field.setAccessibleName(name)
            self._form.addRow(name, field)
        self._form.addRow("", self.optional)
        super().__init__(studio.shell, f"Step: {action.do}", body, accept=self._save)
        self.source.currentIndexChanged.connect(self._arrange)
        self._arrange()

    def _arrange(self) -> None:
        verb, source = self._action.do, self.source.currentData()
        enters = verb in ("type", "choose")
        self._form.setRowVisible(self.target, verb != "go")
        self._form.setRowVisible(self.source, enters)
        self._form.setRowVisible(self.name, enters and source != "text")
        self._form.setRowVisible(self.text, enters or verb in ("go", "wait"))
        self.text.setEchoMode(QLineEdit.EchoMode.Password if source == "secret" else QLineEdit.EchoMode.Normal)
        self.text.setPlaceholderText({"secret": "Unchanged", "keyword": "No default"}.get(source, ""))

    def _save(self) -> None:
        action, source = self._aimed(), self.source.currentData()
        name, text = self.name.text().strip(), self.text.text()
        if source != "text" and (fault := name_fault(name)):
            raise StudioError(fault)
        if action.do == "go" and not is_web(text := text.strip()):
            raise StudioError("the address must start with http:// or https://")
        if source == "secret" and text:
            keep_secret(self._studio, urlsplit(self._site).hostname or "", name, text)
        action = replace(
            action, keyword=name if source == "keyword" else None, secret=name if source == "secret" else None
        )
        action = replace(action, text=None if source == "secret" else text or None)
        self._done(replace(action, optional=self.optional.isChecked(), seconds=self.seconds.value() or None))

    def _aimed(self) -> Action:
        action, rule = self._action, self.target.text().strip()
        if rule != action.expression:
            is_xpath = rule.startswith(("/", "./", "("))
            action = replace(
                action, css=None if is_xpath else rule or None, xpath=rule if is_xpath else None, label=None
            )
        if not rule and action.do not in ("go", "wait", "scroll"):
            raise StudioError("this step needs a target")
        finder(action)
        return action
