"""The window that faces the players."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QFont, QGuiApplication, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QWidget

from gloaming.campaign import Notice
from gloaming.ui import theme
from gloaming.ui.desk import Desk
from gloaming.ui.page import Page
from gloaming.ui.players.sight import Sight, players_sight
from gloaming.ui.shell import memory
from gloaming.ui.table.canvas import Canvas
from gloaming.ui.table.cards import CardList
from gloaming.ui.widgets.basics import ElidedLabel, Label, column, frame, row


class PlayersScreen(Page):
    def __init__(self, desk: Desk, table: QWidget) -> None:
        super().__init__(desk)
        self._table = table
        self.setParent(table, Qt.WindowType.Window)
        self.setWindowTitle("Players' screen (F11 for full screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._sight: Sight | None = None
        self.title, self.subtitle = ElidedLabel(role="title"), Label(role="muted")
        self.order = CardList()
        self.order.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board = Canvas(desk)
        self._side = frame("panel", column(self.title, self.subtitle, self.order, margin=16))
        layout = row(self._side, self.board, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(1120, 630)

    def present(self) -> None:
        """Fill another screen if there is one."""
        others = [screen for screen in QGuiApplication.screens() if screen is not self._table.screen()]
        if others:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()

    def refresh(self, notice: Notice | None) -> None:
        sight = players_sight(self.desk.world, self._sight)
        if sight == self._sight:
            return
        self._sight = sight
        self.title.setText(sight.title)
        self.subtitle.setText(sight.subtitle)
        self.order.show_cards(sight.cards)
        self.board.tokens = sight.tokens
        self.board.set_map(sight.map_image, sight.map_width)
        self.board.setVisible(bool(sight.tokens or sight.map_image))
        self._scale()

    def _scale(self) -> None:
        """As large as lets the whole order show, within what can be read from across a room."""
        alone, order = self.board.isHidden(), self.order
        needed = sum(order.height_of(card) / order.zoom for card in order.cards) + 90
        zoom = max(1.0, min(self.width() / (400 if alone else 800), self.height() / max(needed, 420)))
        order.zoom = self.board.zoom = round(zoom * 8 - 0.5) / 8
        self._side.setFixedWidth(round((340 if alone else 270) * order.zoom))
        for label, font in ((self.title, theme.font("title")), (self.subtitle, theme.font())):
            sized = QFont(font)
            sized.setPixelSize(round(font.pixelSize() * order.zoom))
            label.setFont(sized)
        order.doItemsLayout()
        self.board.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closed by its own title bar, it stays closed. Closed along with the main window, it comes back."""
        if event.spontaneous():
            memory.keep("table/players", "hidden")

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
