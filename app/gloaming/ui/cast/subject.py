"""The character whose sheet is open, and the saving of what is typed on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFrame

from gloaming.rules import cast, limits
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.play import Play
from gloaming.ui.desk import Desk

Change = Callable[[Character], Character]
SAVE_WITHIN_MS = 850


class Subject(QObject):
    changed = Signal()
    """The sheet must be shown again."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.id = ""
        self.saving_text = False
        self._typed: tuple[str, str, Change, bool] | None = None
        self._last_typed = ("", "", -1)
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.flush)
        desk.flush_requested.connect(self.flush)

    @property
    def exists(self) -> bool:
        return self.id in self.desk.world.characters

    @property
    def character(self) -> Character:
        return self.desk.world.characters[self.id]

    def open(self, id: str) -> None:
        self.flush()
        self.id = id
        self.changed.emit()

    def do(self, label: str, gesture: Callable[[Play, str], object]) -> None:
        """One step on this character. If it is refused, the controls go back to what is stored."""
        self.flush()
        self._save(self.id, label, gesture)

    def edit(self, label: str, change: Change) -> None:
        self.do(label, partial(_edit, change))

    def resolve(self, action: Action) -> None:
        if self.character.role == "template":
            self.desk.told.emit(f"{self.character.name} is a template. Put a copy in an encounter to play it.")
        else:
            self.desk.resolve(action)

    def later(self, label: str, change: Change, *, prose: bool = False) -> None:
        """Typing. The timer is not put back by further keys, so steady typing is saved too.

        `prose` gets one line in the log, however many saves it takes.
        """
        if self._typed and self._typed[:2] != (self.id, label):
            self.flush()
        self._typed = (self.id, label, change, prose)
        if not self._timer.isActive():
            self._timer.start(SAVE_WITHIN_MS)

    def flush(self) -> None:
        typed, self._typed = self._typed, None
        self._timer.stop()
        if typed is None:
            return
        who, label, change, prose = typed

        def gesture(play: Play, who: str) -> None:
            _edit(change, play, who)
            if prose and self._last_typed == (who, label, self.desk.campaign.revision):
                play.events.clear()

        self.saving_text, before = True, self.desk.campaign.revision
        try:
            self._save(who, label, gesture)
        finally:
            self.saving_text = False
        if self.desk.campaign.revision != before:
            self._last_typed = (who, label, self.desk.campaign.revision)
        else:
            self.changed.emit()

    def _save(self, who: str, label: str, gesture: Callable[[Play, str], object]) -> None:
        if who in self.desk.world.characters and not self.desk.do(label, lambda play: [gesture(play, who)]):
            self.saving_text = False
            self.changed.emit()


def _edit(change: Change, play: Play, who: str) -> None:
    cast.edit(play, change(play[who]))


class Text(NamedTuple):
    """One text of a sheet."""

    label: str
    read: Callable[[Character], str]
    write: Callable[[Character, str], Character]
    prose: bool = True


class BoundText:
    """Keeps a text field and one text of the sheet in step, without ever rewriting what is being typed."""

    def __init__(self, subject: Subject, text: Text, put: Callable[[str], None]) -> None:
        self._subject, self._text, self._put = subject, text, put
        self._shown: tuple[str, str] | None = None
        subject.desk.failed.connect(self._forget)

    def typed(self, text: str) -> None:
        label, _, write, prose = self._text
        self._subject.later(f"Edit {label.lower()}", lambda character: write(character, text), prose=prose)

    def show(self, character: Character) -> None:
        stored = (character.id, self._text.read(character))
        if stored != self._shown and not self._subject.saving_text:
            self._put(stored[1])
        self._shown = stored

    def leave(self) -> None:
        """Save, then show the text as it was stored: a name tidied, or put back if it was left empty."""
        self._subject.flush()
        if self._subject.exists:
            self._put(self._text.read(self._subject.character))

    def _forget(self) -> None:
        self._shown = None


class SheetLine(QLineEdit):
    def __init__(self, subject: Subject, text: Text) -> None:
        super().__init__()
        self.setAccessibleName(text.label)
        self.setMaxLength(limits.TEXT)
        self.bound = BoundText(subject, text, self._put)
        self.textEdited.connect(self.bound.typed)
        self.editingFinished.connect(self.bound.leave)

    def _put(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """At rest, a text that does not fit shows its beginning and an ellipsis."""
        option, style = QStyleOptionFrame(), self.style()
        self.initStyleOption(option)
        # Qt keeps two pixels clear at each end.
        area = style.subElementRect(QStyle.SubElement.SE_LineEditContents, option, self).adjusted(2, 0, -2, 0)
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        if self.hasFocus() or text == self.text():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class SheetText(QPlainTextEdit):
    def __init__(self, subject: Subject, text: Text) -> None:
        super().__init__()
        self.setAccessibleName(text.label)
        self.setTabChangesFocus(True)
        self._putting = False
        self.bound = BoundText(subject, text, self._put)
        self.textChanged.connect(self._edited)

    def _edited(self) -> None:
        if not self._putting:
            self.bound.typed(self.toPlainText())

    def _put(self, text: str) -> None:
        if text != self.toPlainText():
            self._putting = True
            self.setPlainText(text)
            self._putting = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.bound.leave()
        super().focusOutEvent(event)
