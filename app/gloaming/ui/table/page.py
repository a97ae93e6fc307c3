"""The Table: the turn order on the left, the board, actions and log in the middle, the library on the right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from gloaming.campaign import Notice
from gloaming.ui.desk import Desk
from gloaming.ui.journal.log import LogPanel
from gloaming.ui.page import Command, Page
from gloaming.ui.shell import memory
from gloaming.ui.table.action_bar import ActionBar
from gloaming.ui.table.board import Board
from gloaming.ui.table.canvas import tokens_of
from gloaming.ui.table.commands import table_commands
from gloaming.ui.table.forecast import ForecastPanel
from gloaming.ui.table.fuses import Fuses
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.table.header import Header
from gloaming.ui.table.library import Library
from gloaming.ui.table.order import OrderList
from gloaming.ui.widgets.basics import Button, column, frame, row, rule, tip

if TYPE_CHECKING:
    from gloaming.ui.players.screen import PlayersScreen


class TablePage(Page):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(desk, parent)
        self.gestures = gestures = Gestures(desk, self)
        self.header = Header(gestures)
        self.order = OrderList(gestures)
        self.forecast = ForecastPanel(gestures)
        self.board = Board(gestures)
        self.bar = ActionBar(gestures)
        self.fuses = Fuses(desk, self)
        self._encounter = ""
        self.log = LogPanel(desk)
        self.library = Library(gestures, self._board_centre)
        self.players: PlayersScreen | None = None
        # One above the board, and one for while it is hidden.
        self._set_off = [Button("", self.board.set_off, role="quiet") for _ in range(2)]
        for button in self._set_off:
            button.setProperty("ink", "harm")
            button.setToolTip(tip("The hazard on the board, or the one last chosen (Shift+X)."))
        self.setFocusProxy(self.order)

        self._rows = self._splitter("rows", Qt.Orientation.Vertical, self._stage(), self._below(), sizes=[440, 270])
        self._rows.setStretchFactor(0, 1)
        columns = self._splitter(
            "columns", Qt.Orientation.Horizontal, self._left(), self._rows, self.library, sizes=[300, 700, 280]
        )
        columns.setStretchFactor(1, 1)
        self.setLayout(column(columns))
        self.show_board(memory.text("table/board") != "hidden")

    def _splitter(self, name: str, way: Qt.Orientation, *parts: QWidget, sizes: list[int]) -> QSplitter:
        splitter = QSplitter(way)
        for part in parts:
            splitter.addWidget(part)
        splitter.setSizes(sizes)
        splitter.setObjectName(name)
        splitter.setHandleWidth(1)
        splitter.setChildrenCollapsible(False)
        return splitter

    def _left(self) -> QWidget:
        # The list's scroll bar sits in the margin that the others leave.
        for part in (self.header, self.forecast):
            part.setContentsMargins(0, 0, 10, 0)
        layout = column(self.header, self.order, self.forecast)
        layout.setContentsMargins(12, 8, 2, 10)
        layout.setStretch(1, 1)
        left = frame("panel", layout)
        left.setMinimumWidth(290)
        return left

    def _stage(self) -> QWidget:
        self._deploy = Button("Place everyone", self.gestures.deploy)
        fit, menu = Button("Fit", self.board.fit), Button("Map", lambda: self.board.menu().under(menu))
        fit.setToolTip(tip(["Bring everything into view (Z).", "Drag to pan, scroll to zoom, Shift-drag to select."]))
        tools = row(
            self._set_off[0],
            self._deploy,
            None,
            fit,
            menu,
            Button("Players' screen", self.toggle_players),
            Button("Hide board", self.toggle_board),
            spacing=4,
        )
        for index in range(tools.count()):
            if (item := tools.itemAt(index)) and (button := item.widget()):
                button.setProperty("role", "quiet")
        tools.setContentsMargins(6, 3, 6, 3)
        layout = column(tools, rule(), self.board, spacing=0)
        layout.setStretch(2, 1)
        self._board_holder = frame("panel", layout)
        return self._board_holder

    def _below(self) -> QWidget:
        offer = row(
            self._set_off[1],
            None,
            Button("Players' screen", self.toggle_players, role="quiet"),
            Button("Show board", self.toggle_board, role="quiet"),
            spacing=4,
        )
        offer.setContentsMargins(6, 3, 6, 3)
        self._offer = frame("", column(offer, rule(), spacing=0))
        layout = column(self._offer, self.fuses, self.bar, rule(), self.log, spacing=0)
        layout.setStretch(4, 1)
        return frame("panel", layout)

    def refresh(self, notice: Notice | None) -> None:
        spot = self.gestures.spot
        self._recall_board()
        self.order.refresh()
        self.board.refresh(tokens_of(self.order.cards, spot.combatants))
        spot.follow()
        self.header.refresh()
        self.library.refresh(notice)
        self.forecast.refresh(notice)
        self._offer_set_off()
        self._deploy.setVisible(len(self.board.tokens) < len(spot.combatants))

    def _offer_set_off(self) -> None:
        hazards = [self.desk.world.entry(each.entry) for each in self.board.markers]
        name = hazards[0].name if len(hazards) == 1 and hazards[0] else "a hazard"
        for button in self._set_off:
            button.set_label(f"Set off {self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 130)}")
            button.setVisible(bool(hazards))

    def commands(self) -> list[Command]:
        return [*table_commands(self), *self.log.commands()]

    @property
    def board_shown(self) -> bool:
        return not self._board_holder.isHidden()

    def show_board(self, shown: bool) -> None:
        self._board_holder.setHidden(not shown)
        self._offer.setHidden(shown)

    def _board_key(self) -> str:
        return memory.campaign_key(self.desk.campaign.path, f"board/{self._encounter or 'none'}")

    def _keep_board(self) -> None:
        for key in ("table/board", self._board_key()):
            memory.keep(key, "shown" if self.board_shown else "hidden")

    def _recall_board(self) -> None:
        """Each encounter has its own choice, and a new one starts as the last was."""
        if self._encounter != self.desk.world.chronicle.encounter:
            self._encounter = self.desk.world.chronicle.encounter
            if kept := memory.text(self._board_key()):
                self.show_board(kept != "hidden")
            else:
                self._keep_board()

    def set_off(self) -> None:
        (self.fuses if self.fuses.live else self.board).set_off()

    def toggle_board(self) -> None:
        self.show_board(not self.board_shown)
        self._keep_board()
        self.order.setFocus()

    def _board_centre(self) -> tuple[float, float]:
        """For something about to be put there, which should then be seen."""
        if not self.board_shown:
            self.toggle_board()
        return self.board.centre

    @property
    def players_shown(self) -> bool:
        return bool(self.players and self.players.isVisible())

    def toggle_players(self) -> None:
        from gloaming.ui.players.screen import PlayersScreen

        self.players = self.players or PlayersScreen(self.desk, self)
        if self.players_shown:
            self.players.close()
        else:
            self.players.present()
        memory.keep("table/players", "shown" if self.players_shown else "hidden")
