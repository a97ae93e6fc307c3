"""The window on one campaign. Another campaign gets another window."""

import gc
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QWidget

from gloaming.campaign import Campaign
from gloaming.ui.desk import Desk
from gloaming.ui.page import Command
from gloaming.ui.safety.guard import Guard
from gloaming.ui.shell import keys, memory, menu
from gloaming.ui.shell.dialogs import Dialogs
from gloaming.ui.shell.files import Files, dropped, is_campaign
from gloaming.ui.shell.pages import PAGES, Pages
from gloaming.ui.shell.toast import Toast
from gloaming.ui.shell.topbar import TopBar
from gloaming.ui.widgets.basics import column, frame, rule

_FIRST_SIZE = QSize(1366, 768)
_FRAME = QSize(24, 56)
"""Room for the title bar and borders, whose size is not known until the window shows."""
_TIDY_MS = 1500


class MainWindow(QMainWindow):
    switch_requested = Signal(object)
    """A `Campaign` to carry on in. Whoever opened this window replaces it."""
    closed = Signal()
    """Everything is saved, and the campaign may be closed."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.desk = desk = Desk(campaign, self)
        self._toast = Toast(self)
        # Connected first, so that a message about the change itself stays.
        desk.changed.connect(self._toast.hide)
        self.pages = Pages(desk)
        self.dialogs = Dialogs(desk, self)
        self.files = Files(self, self.switch_requested.emit, desk.told.emit, campaign.path)
        self.guard = Guard(desk, self)
        self._bar = TopBar(desk, self.pages)
        self.setCentralWidget(frame("", column(self._bar, rule(), self.pages, spacing=0)))
        self.setAcceptDrops(True)
        self._tidy = QTimer(self)
        self._tidy.setSingleShot(True)
        self._tidy.setInterval(_TIDY_MS)
        self._tidy.timeout.connect(lambda: gc.collect())

        self.guard.switch_requested.connect(self.switch_requested)
        desk.told.connect(self._toast.tell)
        hint = f"To change that result and keep its dice, press {keys.spelled(keys.CORRECT)}."
        desk.result_undone.connect(lambda: self._toast.tell(hint), Qt.ConnectionType.SingleShotConnection)
        desk.changed.connect(self._retitle)
        desk.changed.connect(self._tidy_soon)
        desk.resolve_requested.connect(self.dialogs.resolve)
        desk.correction_offered.connect(self.dialogs.offer_correction)
        desk.correction_requested.connect(self.dialogs.correct)
        desk.import_requested.connect(self.dialogs.bring_in)
        desk.sheet_requested.connect(self.pages.show_character)
        desk.entry_requested.connect(self.pages.show_entry)
        self._bar.search.clicked.connect(lambda: menu.show_palette(self))
        self._bar.menu.aboutToShow.connect(self._fill_menu)
        keys.bind(self, [*menu.window_commands(self), Command("", "Menu", self._drop_menu, ("F10",))])
        keys.UndoKeys(desk, self)

        self._retitle()
        self._cramped = False
        if not self.restoreGeometry(memory.state("geometry")):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
            self._cramped = self.size() != _FIRST_SIZE
        page = memory.page(campaign.path)
        self.pages.turn_to(page if page in PAGES else PAGES[0])

    def _tidy_soon(self) -> None:
        """A closed dialog is half a megabyte of cycles, which Python's own collector may leave all evening."""
        if not self._tidy.isActive():
            self._tidy.start()

    def present(self) -> None:
        """As it was left or, the first time on a small screen, maximized."""
        if self._cramped:
            self.showMaximized()
        else:
            self.show()
        if memory.text("table/players") == "shown":
            self.pages.table().toggle_players()

    def _retitle(self) -> None:
        name, stem = self.desk.world.chronicle.name, self.desk.campaign.path.stem
        # A restored backup or a copy has the name of its original, and only its file tells them apart.
        title = stem if stem.startswith(f"{name} (") else name
        # Qt reads [*] as the place for a "modified" mark, unless it is doubled.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _fill_menu(self) -> None:
        of_page = self.pages.page(self.pages.name).commands()
        keys.fill(self._bar.menu, menu.in_menu_order(menu.window_commands(self), of_page))

    def _drop_menu(self) -> None:
        button = self._bar.menu_button
        self._bar.menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that nothing else wanted. Space may belong to the page, so Enter presses a button."""
        focus = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            QWidget.setFocus(self.pages.page(self.pages.name))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focus, QAbstractButton):
            focus.click()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(event.source() is None and dropped(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        # Never a move: the other program would delete what it gave.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        source = dropped(event.mimeData())
        if isinstance(source, Path) and is_campaign(source):
            self.files.open(source)
        else:
            self.desk.import_requested.emit(source)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._toast.place()
        super().resizeEvent(event)

    def put_away(self) -> None:
        """Save what is being typed, and the window's size, layout and page."""
        self.desk.flush_requested.emit()
        memory.keep("geometry", self.saveGeometry())
        self.pages.remember()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.put_away()
        children: Iterable[QWidget] = self.findChildren(QWidget)
        for child in children:
            if child.isWindow() and child.isVisible():
                child.close()
        super().closeEvent(event)
        self.closed.emit()
