"""The bar above every page: the campaign's name, the tabs, the game clock, Undo and the menu."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu

from gloaming.rules.action import Action
from gloaming.ui.desk import Desk
from gloaming.ui.shell import keys
from gloaming.ui.shell.pages import PAGES, Pages
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, row, tip

_PADDING = 26
_FEWEST, _MOST = 16, 36
"""The width of Undo, in letters."""


class TopBar(QFrame):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._desk = desk
        letter = self.fontMetrics().averageCharWidth()
        self._name = ElidedLabel(role="title")
        self._name.setAccessibleName("Campaign")
        self._name.setMaximumWidth(40 * letter)
        self._tabs = {name: Button(name, partial(self._turn, pages, name), checkable=True) for name in PAGES}
        for number, tab in enumerate(self._tabs.values(), 1):
            tab.setToolTip(keys.spelled([f"Ctrl+{number}"]))
        self.search = Button("Search", key=keys.spelled(["Ctrl+K"]))
        self._clock = Label(role="muted")
        self._clock.setAccessibleName("Game clock")
        wait = Button("Pass time", lambda: desk.resolve(Action("wait")))
        wait.setToolTip(keys.spelled(["Ctrl+T"]))
        self._undo, self._redo = Button("Undo", desk.undo), Button("Redo", desk.redo)
        self._undo.setFixedWidth(_FEWEST * letter)
        self._saved, self._unsaved = Label("Saved", "muted"), Label("Not saved", "harm")
        self._saved.setToolTip(tip(["Every change is saved at once, in", str(desk.campaign.path)]))
        self.menu = QMenu(self)
        self.menu_button = Button("Menu")
        self.menu_button.setToolTip("F10")
        self.menu_button.setMenu(self.menu)
        # Qt would go on shading it as if it were under the pointer.
        self.menu.aboutToHide.connect(lambda: self.menu_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))

        layout = row(self._name, *self._tabs.values(), self.search, None, self._clock, wait, self._undo, self._redo)
        for widget in (self._saved, self._unsaved, self.menu_button):
            layout.addWidget(widget)
        layout.insertSpacing(1, 12)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self._clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        pages.turned.connect(self._mark)
        desk.changed.connect(self._refresh)
        desk.failed.connect(self._failed)
        self._refresh()

    def _turn(self, pages: Pages, name: str) -> None:
        pages.turn_to(name)
        self._mark(name)

    def _mark(self, page: str) -> None:
        for name, tab in self._tabs.items():
            tab.setChecked(name == page)

    def _refresh(self) -> None:
        campaign, chronicle = self._desk.campaign, self._desk.world.chronicle
        renamed = chronicle.name != self._name.text()
        self._name.setText(chronicle.name)
        self._name.setToolTip(tip([chronicle.name, self._desk.rules.name]))
        now = chronicle.date(chronicle.now)
        self._clock.setText(f"{now:%a} {now.day} {now:%b, %H:%M:%S}")
        self._clock.setToolTip(f"Game time: {now:%A} {now.day} {now:%B %Y, %H:%M:%S}")
        for button, verb, label, shortcut in (
            (self._undo, "Undo", campaign.undo_label, keys.UNDO),
            (self._redo, "Redo", campaign.redo_label, keys.REDO),
        ):
            button.setEnabled(bool(label))
            button.setAccessibleDescription(label)
            button.setToolTip(tip([f"{verb}: {label}", keys.spelled(shortcut)] if label else []))
        self._saved.setHidden(False)
        self._unsaved.setHidden(True)
        if renamed:
            self._fit_undo()
        self._label_undo()

    def _fit_undo(self) -> None:
        """It has the room that the rest leave. That keeps it under the pointer however its label changes."""
        letter = self.fontMetrics().averageCharWidth()
        # Two letters are kept for the clock, whose width varies.
        spare = self.width() - self.sizeHint().width() - 2 * letter
        self._undo.setFixedWidth(max(_FEWEST * letter, min(self._undo.width() + spare, _MOST * letter)))

    def _label_undo(self) -> None:
        label, room = self._desk.campaign.undo_label, self._undo.width() - _PADDING
        step = f"Undo: {label}" if label else "Undo"
        self._undo.set_label(self._undo.fontMetrics().elidedText(step, Qt.TextElideMode.ElideRight, room))
        self._undo.setAccessibleName("Undo")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_undo()
        self._label_undo()

    def _failed(self, error: Exception) -> None:
        self._unsaved.setToolTip(tip(str(error)))
        self._saved.setHidden(True)
        self._unsaved.setHidden(False)
