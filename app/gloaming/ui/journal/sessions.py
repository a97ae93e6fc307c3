"""The list of sessions, each with its real and game dates."""

from datetime import date
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.exchange.exports import dates
from gloaming.exchange.exports.reading import session_end
from gloaming.rules.wording import count
from gloaming.ui import theme
from gloaming.ui.desk import Desk
from gloaming.ui.journal.model import Index
from gloaming.ui.widgets.basics import tip

_ROOT = QModelIndex()


class Card(NamedTuple):
    id: str
    """Empty for all sessions."""
    name: str
    present: bool = False


class SessionModel(QAbstractListModel):
    """All sessions, then each one, newest first."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ends: dict[str, int | None] = {}
        self.cards: list[Card] = []

    def show(self) -> None:
        world = self._desk.world
        self._ends.clear()
        self.beginResetModel()
        self.cards = [Card("", "All sessions")]
        for id, session in sorted(world.sessions.items(), reverse=True):
            self.cards.append(Card(id, session.name, id == world.chronicle.session))
        self.endResetModel()

    def lines(self, card: Card) -> tuple[str, ...]:
        """A past session's end is in the log, so it is read only once its card is in view."""
        desk, world = self._desk, self._desk.world
        if (session := world.sessions.get(card.id)) is None:
            return (count(len(world.sessions), "session"),)
        if not card.present and card.id not in self._ends:
            self._ends[card.id] = desk.guarded(lambda: session_end(desk.campaign, card.id))
        end = world.now if card.present else self._ends[card.id]
        days = dates.days(*map(world.chronicle.date, (session.began, session.began if end is None else end)))
        return f"Played {dates.day(date.fromisoformat(session.played))}", f"{days} in the game"

    def row_of(self, id: str) -> int:
        return next((row for row, card in enumerate(self.cards) if card.id == id), 0)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        card = self.cards[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return card.name
        return tip([card.name, *self.lines(card)]) if role == Qt.ItemDataRole.ToolTipRole else None


class SessionDelegate(QStyledItemDelegate):
    def __init__(self, model: SessionModel) -> None:
        super().__init__(model)
        self._model = model
        self._line = QFontMetrics(theme.font()).height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._line * (3 if self._model.cards[index.row()].id else 2) + 22)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, area, state = self._model.cards[index.row()], option.rect, option.state  # type: ignore[attr-defined, unused-ignore]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.color("accent" if state & QStyle.StateFlag.State_Selected else "raised"))
        painter.setBrush(theme.color("raised"))
        painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -6.5), 7, 7)
        place = QRect(area.left() + 12, area.top() + 8, area.width() - 24, self._line)
        badge = "Now" if card.present else ""
        painter.setFont(theme.font("small"))
        painter.setPen(theme.color("accent"))
        painter.drawText(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, badge)
        room = place.width() - painter.fontMetrics().horizontalAdvance(f"  {badge}")
        for number, text in enumerate((card.name, *self._model.lines(card))):
            painter.setFont(theme.font("small" if number else "strong"))
            painter.setPen(theme.color("muted" if number else "text"))
            text = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, place.width() if number else room
            )
            painter.drawText(place.translated(0, number * self._line), Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()
