"""The fields for a wrapper's notices, which any dialog can add to its form."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from studio.crawl import parse_change_condition
from studio.errors import StudioError
from studio.gui.notices.trial import NoticeTrial
from studio.gui.parts import Studio
from studio.gui.runs.trial_job import trial_job
from studio.gui.widgets import Dialog, named, row
from studio.gui.work import Work
from studio.model import Property, Wrapper
from studio.notices import NoticeSettings, has_local_settings, local_settings, save_local_settings


class NoticeFields:
    """`bucket` describes the records that a condition tests. Secret addresses are shown masked."""

    def __init__(self, form: QFormLayout, work: Work, wrapper: Wrapper, bucket: Property) -> None:
        self._wrapper, self._bucket, self._saved = wrapper, bucket, local_settings(wrapper)
        shown = self._saved.shown()
        if not has_local_settings(wrapper):
            shown = replace(shown, on_change=True, on_incomplete=True)
        self.email = _line(form, "E-mail to", ", ".join(shown.email), "Addresses; STUDIO_SMTP names the mail server")
        self.services = _line(form, "Chat or phone", " ".join(shown.services), "Apprise addresses: tgram://TOKEN/CHAT")
        self.webhook = _line(form, "Webhook", shown.webhook, "https://…")
        self.on_change, self.on_incomplete = QCheckBox("rows change"), QCheckBox("a run is incomplete")
        self.on_change.setChecked(shown.tells_of_changes)
        self.on_incomplete.setChecked(shown.on_incomplete)
        form.addRow("Tell when", row(self.on_change, self.on_incomplete, None, spacing=16))
        self.condition = _line(form, "Only changes where", shown.condition, "such as: price fell by 10%")
        self.condition.setEnabled(shown.tells_of_changes)
        self.on_change.toggled.connect(self.condition.setEnabled)
        form.addRow("", NoticeTrial(work, wrapper.name, self.typed))

    def typed(self) -> NoticeSettings:
        return NoticeSettings(
            email=email_addresses(self.email.text()),
            services=tuple(self.services.text().split()),
            webhook=self.webhook.text().strip(),
            on_change=self.on_change.isChecked(),
            condition=self.condition.text().strip() if self.on_change.isChecked() else "",
            on_incomplete=self.on_incomplete.isChecked(),
        ).restored(self._saved)

    def save(self) -> None:
        settings = self.typed()
        if settings.condition:
            parse_change_condition(settings.condition, self._bucket)
        save_local_settings(self._wrapper, settings)


def email_addresses(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").replace(";", " ").split())


def notices_dialog(studio: Studio) -> Dialog:
    wrapper, path = studio.document.wrapper, studio.document.path
    if not wrapper.buckets:
        raise StudioError("first open a page and click the data that you want")
    job = trial_job(wrapper, path)
    form = QFormLayout(body := QWidget())
    form.setContentsMargins(0, 0, 0, 0)
    fields = NoticeFields(form, studio.work, wrapper, job.bucket)
    dialog = Dialog(studio.shell, "Notices", body, "Save", fields.save)
    dialog.setMinimumWidth(620)
    return dialog


def _line(form: QFormLayout, title: str, text: str, hint: str) -> QLineEdit:
    line = named(QLineEdit(text, placeholderText=hint), title)
    form.addRow(title, line)
    return line
