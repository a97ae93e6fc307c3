"""Paints the catalog's cells. Qt's own delegate asks the model seven questions for each, and sets its text afresh."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QStaticText
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.ui import theme
from gloaming.ui.catalogs.model import CatalogModel, Index

_MARGIN = 3


@lru_cache(maxsize=1024)
def _fitted(text: str, width: int) -> QStaticText:
    made = QStaticText(QFontMetrics(theme.font()).elidedText(text, Qt.TextElideMode.ElideRight, width))
    made.setTextFormat(Qt.TextFormat.PlainText)
    return made


class Cells(QStyledItemDelegate):
    def __init__(self, model: CatalogModel) -> None:
        super().__init__(model)
        self._model = model
        self._line = QFontMetrics(theme.font()).height()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, state = option.rect, option.state  # type: ignore[attr-defined, unused-ignore]
        item, column = self._model.entries[index.row()], index.column()
        if QStyle.StateFlag.State_Selected in state:
            painter.fillRect(area, theme.color("hover"))
        if text := self._model.columns[column].text(item):
            painter.setPen(theme.color(self._model.ink(item, column)))
            top = area.top() + (area.height() - self._line) // 2
            painter.drawStaticText(area.left() + _MARGIN, top, _fitted(text, area.width() - 2 * _MARGIN))
