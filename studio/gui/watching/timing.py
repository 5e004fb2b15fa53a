"""The picker of how often a site is checked. It has the choices of the server's schedules."""

import calendar

from PySide6.QtCore import QTime
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QTimeEdit, QWidget

from studio.gui.widgets import fill, label, named, row
from studio.scheduling import cron_of, picked

_REPEATS = {
    "hour": "Every hour",
    "day": "Every day",
    "weekday": "Monday to Friday",
    "week": "Every week",
    "month": "Every month",
    "cron": "By a cron expression",
}
_TIME_FORMAT = "HH:mm"
_LAST_DAY = 28  # That every month has.


class TimingPicker(QWidget):
    def __init__(self, cron: str) -> None:
        super().__init__()
        fields = picked(cron)
        self.every, self.weekday = named(QComboBox(), "How often"), named(QComboBox(), "Day of the week")
        for key, text in _REPEATS.items():
            self.every.addItem(text, key)
        for number, name in enumerate(calendar.day_name, 1):
            self.weekday.addItem(f"on {name}", str(number % 7))
        self.every.setCurrentIndex(self.every.findData(fields["every"]))
        self.weekday.setCurrentIndex(self.weekday.findData(fields["weekday"]))
        self.day = named(QSpinBox(prefix="on day ", minimum=1), "Day of the month")
        self.day.setMaximum(max(_LAST_DAY, int(fields["day"])))
        self.day.setValue(int(fields["day"]))
        self.at = named(QTimeEdit(QTime.fromString(fields["at"], _TIME_FORMAT)), "Time of day")
        self.at.setDisplayFormat(_TIME_FORMAT)
        self.expression = named(QLineEdit(cron), "Cron expression")
        self._time = row(label("at"), self.at)
        fill(self, row(self.every, self.weekday, self.day, self._time, self.expression, None))
        self.every.currentIndexChanged.connect(self._arrange)
        self._arrange()

    @property
    def cron(self) -> str:
        fields = {
            "every": self.every.currentData(),
            "at": self.at.time().toString(_TIME_FORMAT),
            "weekday": self.weekday.currentData(),
            "day": str(self.day.value()),
            "cron": self.expression.text().strip(),
        }
        return cron_of(fields.__getitem__)

    def _arrange(self) -> None:
        every = self.every.currentData()
        self.weekday.setVisible(every == "week")
        self.day.setVisible(every == "month")
        self._time.setVisible(every not in ("hour", "cron"))
        self.expression.setVisible(every == "cron")
