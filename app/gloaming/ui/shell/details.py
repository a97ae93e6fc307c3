"""The campaign's name and game date."""

from datetime import datetime

from PySide6.QtCore import QDate, QDateTime, Qt, QTimeZone
from PySide6.QtWidgets import QDateTimeEdit, QLineEdit, QWidget

from gloaming.rules import chronicle
from gloaming.rules.play import Play
from gloaming.rules.values import Refused
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import Button, Label
from gloaming.ui.widgets.dialog import Dialog


class DetailsDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__("Campaign name and date", parent, width=440)
        self._desk = desk
        now = desk.world.chronicle.date(desk.world.now)
        self._name = QLineEdit(desk.world.chronicle.name)
        self._name.setAccessibleName("Name")
        self._date = QDateTimeEdit()
        self._date.setAccessibleName("Game date")
        # Game time knows no summer time.
        self._date.setTimeZone(QTimeZone.utc())
        self._date.setMinimumDate(QDate(200, 1, 1))
        self._date.setDisplayFormat("d MMMM yyyy, HH:mm:ss")
        self._date.setDateTime(QDateTime.fromString(f"{now.isoformat()}Z", Qt.DateFormat.ISODate))
        hint = Label("This relabels the calendar. No time passes, so nothing heals or runs out.", "muted", wrap=True)
        for widget in (Label("Name", "muted"), self._name, Label("Game date", "muted"), self._date, hint):
            self.body.addWidget(widget)
        apply = Button("Apply", self._apply, key="Enter", role="primary")
        self.buttons.addWidget(apply)
        apply.setDefault(True)
        self._name.selectAll()
        self._name.setFocus()

    def _apply(self) -> None:
        was = self._desk.world.chronicle
        name, date = self._name.text(), datetime.fromisoformat(self._date.dateTime().toString("yyyy-MM-ddTHH:mm:ss"))
        play = Play(self._desk.world)
        try:
            if name != was.name:
                chronicle.rename(play, name)
            if date != was.date(was.now):
                chronicle.set_date(play, date)
        except Refused as reason:
            self.problem.setText(str(reason))
            return
        if self._desk.commit(play.finish("Rename the campaign" if name != was.name else "Set the game date")):
            self.accept()
