"""Commands as keys and as menus."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMenu, QPlainTextEdit, QTextEdit, QWidget

from gloaming.ui.desk import Desk
from gloaming.ui.page import Command
from gloaming.ui.shell.appearance import application
from gloaming.ui.widgets.basics import literal

UNDO = ("Ctrl+Z",)
REDO = ("Ctrl+Shift+Z", "Ctrl+Y")
CORRECT = ("Ctrl+Shift+R",)
_REPEATING = ("Left", "Right", "Up", "Down", "+", "-")


def available(command: Command) -> bool:
    return command.enabled is None or command.enabled()


def run(command: Command) -> None:
    if available(command):
        command.run()


def spelled(keys: Iterable[str]) -> str:
    """As this platform writes them, but with Return called Enter, as on the buttons."""
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return " or ".join(dict.fromkeys(name.replace("Return", "Enter") for name in names))


def bind(owner: QWidget, commands: Iterable[Command]) -> None:
    """The keys work anywhere in the window while `owner` is on show. Qt lets a text field keep the ones it needs."""
    for command in commands:
        if command.keys:
            shortcut = QShortcut(owner)
            shortcut.setKeys([QKeySequence(key) for key in command.keys])
            # A key held a moment too long must not play a second turn.
            shortcut.setAutoRepeat(command.keys[0].endswith(_REPEATING))
            shortcut.activated.connect(partial(run, command))


def fill(menu: QMenu, commands: Iterable[Command]) -> None:
    """A submenu for each `Command.menu`, in the order that they come. A slash in one goes a level deeper."""
    for old in menu.children():
        if isinstance(old, QMenu):
            old.deleteLater()
    menu.clear()
    made = {"": menu}

    def submenu(path: str) -> QMenu:
        if path not in made:
            above, _, name = path.rpartition("/")
            made[path] = QMenu(literal(name), submenu(above))
            made[above].addMenu(made[path])
        return made[path]

    for command in commands:
        # After a tab, a menu shows the key without binding it a second time.
        action = submenu(command.menu).addAction(f"{literal(command.label)}\t{spelled(command.keys[:1])}".rstrip())
        action.setEnabled(available(command))
        if command.checked:
            action.setCheckable(True)
            action.setChecked(command.checked())
        action.triggered.connect(lambda _=False, command=command: run(command))


class UndoKeys(QObject):
    """A text field keeps Undo and Redo only while something is being typed in it, not whenever it has the focus."""

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._field: QWidget | None = None
        self._typed = self._saved = False
        application().focusChanged.connect(self._follow)
        desk.changed.connect(self._changed)

    def _follow(self, _: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit) and new.window() is self._window:
            new.installEventFilter(self)
        if new is not None and new is not self._field:
            self._field, self._typed = new, False

    def _changed(self) -> None:
        self._saved = True

    def _editing(self) -> bool:
        # Long text is saved as it is typed, and is still being edited afterwards unless that emptied the field.
        long_text = isinstance(self._field, QPlainTextEdit | QTextEdit) and not self._field.document().isEmpty()
        return self._typed and (long_text or not self._saved)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return QKeySequence(event.keyCombination()).toString() in UNDO + REDO and not self._editing()
        if (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text()) or (
            isinstance(event, QInputMethodEvent) and event.commitString()
        ):
            self._typed, self._saved = True, False
        return False
