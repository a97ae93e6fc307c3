"""Each caption's Alt key, and a catch for what is typed after one that missed."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from gloaming.ui.widgets.menu import ENTER

_EVERYWHERE = "stw"
"""Secret roll, Target and Who acts."""
_LETTERS = {
    "Who acts": "w",
    "Who rests": "w",
    "Target": "t",
    "Concealment": "o",
    "Cover": "o",
    "Cover's toughness": "u",
    "Armor's sure hits": "m",
    "Bigger charge: Blast": "l",
    "Lasts": "a",
    "Potency": "n",
    "Toxicity": "x",
}
"""For those labels, and any that would share a letter with a neighbour."""
_MODIFIERS = (Qt.Key.Key_Alt, Qt.Key.Key_Shift)


def letter_for(label: str) -> str:
    """From the label alone, so that it never depends on what else is or was on show."""
    free = (each for each in label.lower() if each.isalpha() and each not in _EVERYWHERE)
    return _LETTERS.get(label) or next(free, "")


def is_digit(event: QKeyEvent) -> bool:
    return bool(event.text()) and event.text() in "-−0123456789"


class Misses(QObject):
    """Digits straight after an Alt key are meant for its control. Taken as dice, one Enter would apply them."""

    def __init__(self, dialog: QWidget, notice: QLabel) -> None:
        super().__init__(dialog)
        self._dialog, self._notice = dialog, notice
        self._pressed = self._told = self._covered = ""
        dialog.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # This comes before each key, even one that a shortcut or the focused control then takes.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            lettered = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and event.text().isascii()
            if lettered and event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier == Qt.KeyboardModifier.AltModifier:
                self._aim(f"Alt+{chr(event.key())}")
            elif not (is_digit(event) or event.key() in (*ENTER, *_MODIFIERS)):
                self.forget()
        return False

    def _aim(self, key: str) -> None:
        self.forget()
        wanted, dialog = QKeySequence(key), self._dialog
        boxes: list[QCheckBox] = list(dialog.findChildren(QCheckBox))
        if any(each.shortcut() == wanted for each in boxes):
            return
        self._pressed = key
        labels: list[QLabel] = list(dialog.findChildren(QLabel))
        captions = (each for each in labels if each.buddy() and each.isVisible())
        if not any(QKeySequence.mnemonic(each.text()) == wanted for each in captions):
            # Or the digits would go into whichever box had the focus.
            dialog.setFocus()
            self._tell(f"{key} leads to nothing here.")

    def _tell(self, words: str) -> None:
        self._covered = self._covered if self._told else self._notice.text()
        self._told = words
        self._notice.setText(words)

    def forget(self) -> None:
        if self._told and self._notice.text() == self._told:
            self._notice.setText(self._covered)
        self._pressed = self._told = ""

    def catches(self, event: QKeyEvent) -> bool:
        """For a key that no control took. After a miss, one Enter does nothing, since it may be typed blind."""
        if self._pressed and is_digit(event):
            self._tell(self._told or f"{self._pressed} leads to a control with no choice “{event.text()}”.")
            return True
        if self._pressed and event.key() in ENTER:
            self._pressed = ""
            return bool(self._told)
        if not self._pressed:
            self.forget()
        return False
