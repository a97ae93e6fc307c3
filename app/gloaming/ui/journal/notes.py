"""The field in which notes are written. What is half typed is kept between runs."""

import hashlib

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gloaming.rules import chronicle
from gloaming.rules.play import Play
from gloaming.ui.desk import Desk
from gloaming.ui.shell import memory
from gloaming.ui.widgets.basics import Button, row, tip

_SAVE_MS = 400
_MOST_LINES = 4


class NoteText(QPlainTextEdit):
    """Enter finishes it, and Shift+Enter starts a new line."""

    entered = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setTabChangesFocus(True)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()


class _Text(NoteText):
    """One line high, growing with its text."""

    def __init__(self) -> None:
        super().__init__()
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _fit(self) -> None:
        lines, margins = min(max(self.document().lineCount(), 1), _MOST_LINES), self.contentsMargins()
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + margins.top() + margins.bottom() + 2)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()


class NoteField(QWidget):
    """The Table and the Journal each have one, and share the draft."""

    added = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._key = f"note/{hashlib.sha256(bytes(desk.campaign.path.resolve())).hexdigest()[:16]}"
        self._text = _Text()
        self._text.setAccessibleName("Add a note")
        self._text.setToolTip(tip(["Enter adds the note.", "Shift+Enter starts a new line."]))
        self._private = Button("Private", checkable=True)
        self._private.setToolTip(tip("Keep the note from the players' screen and their exports."))
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(_SAVE_MS)
        self._add_button = Button("Add", self._add)
        self._add_button.setAccessibleName("Add the note")
        self._add_button.hide()
        self.setLayout(layout := row(self._text, self._add_button, self._private))
        for button in (self._add_button, self._private):
            layout.setAlignment(button, Qt.AlignmentFlag.AlignBottom)
        self.setFocusProxy(self._text)

        self._text.entered.connect(self._add)
        self._text.textChanged.connect(self._edited)
        self._private.toggled.connect(self._edited)
        self._private.clicked.connect(lambda: self._text.setFocus())
        self._timer.timeout.connect(self._keep)
        desk.flush_requested.connect(self._flush)

    def write(self, *, private: bool) -> None:
        """Take the focus, ready for a note of this kind. A draft that is private stays so."""
        self._private.setChecked(private or (self._private.isChecked() and bool(self._text.toPlainText())))
        self._text.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        # The first word says whether it is private.
        kind, _, draft = memory.text(self._key).partition(" ")
        if draft != self._text.toPlainText():
            self._text.setPlainText(draft)
            self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._private.setChecked(kind == "private")
        self._edited()
        self._timer.stop()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._flush()
        super().hideEvent(event)

    def _edited(self) -> None:
        self._text.setPlaceholderText("Add a private note…" if self._private.isChecked() else "Add a note…")
        self._add_button.setVisible(bool(self._text.toPlainText().strip()))
        if not self._timer.isActive():
            self._timer.start()

    def _flush(self) -> None:
        if self._timer.isActive():
            self._keep()

    def _keep(self) -> None:
        self._timer.stop()
        settings, draft, private = memory.settings(), self._text.toPlainText(), self._private.isChecked()
        if draft or private:
            settings.setValue(self._key, f"{'private' if private else 'public'} {draft}")
        else:
            settings.remove(self._key)
        settings.sync()

    def _add(self) -> None:
        text, private = self._text.toPlainText(), self._private.isChecked()

        def note(play: Play) -> bool:
            chronicle.note(play, text, private=private)
            return True

        saved = self.desk.do("Add a private note" if private else "Add a note", note) if text.strip() else False
        if saved:
            # Unlike clear(), this empties the field's own undo history, so Ctrl+Z takes the note back.
            self._text.setPlainText("")
            self._keep()
            self.added.emit()
