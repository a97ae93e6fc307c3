"""Dots, as on a paper sheet: painted for the window and the printer, and set by mouse or keys."""

import time
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from gloaming.rules import limits
from gloaming.ui import theme
from gloaming.ui.widgets.marks import Inks

PER_ROW = 10
STEP = 16
NUMBER_WIDTH = 24
_SAME_NUMBER_SECONDS = 0.8


class Rating(NamedTuple):
    bought: int
    now: int
    slots: int

    @property
    def overflows(self) -> bool:
        """Too high for its dots, so that it must be read as a number."""
        return max(self.bought, self.now) > self.slots or not self.slots


def dot_centres(slots: int, first: QPointF, step: float) -> list[QPointF]:
    return [QPointF(first.x() + i % PER_ROW * step, first.y() + i // PER_ROW * step) for i in range(slots)]


def paint_dots(painter: QPainter, rating: Rating, first: QPointF, step: float, ink: Inks = theme.color) -> None:
    """A lost dot is struck through and a borrowed one holds a plus, so neither is told by colour alone."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    radius = step * 0.35
    for index, centre in enumerate(dot_centres(rating.slots, first, step)):
        bought, there = index < rating.bought, index < rating.now
        token = ("text" if there else "harm") if bought else "accent" if there else "outline"
        painter.setPen(QPen(ink(token), 1 if bought == there else 1.3))
        painter.setBrush(ink(token) if bought and there else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius, radius)
        x, y, arm = centre.x(), centre.y(), radius * 0.68
        if bought and not there:
            painter.drawLine(QLineF(x - arm, y + arm, x + arm, y - arm))
        elif there and not bought:
            painter.drawLines([QLineF(x - arm, y, x + arm, y), QLineF(x, y - arm, x, y + arm)])
    painter.restore()


class Dots(QAbstractSlider):
    """A slider to assistive technology. `valueChanged` is only ever the Storyteller's doing."""

    typed = Signal(int)
    """A number so far. Another digit may follow."""
    number_requested = Signal()
    picked = Signal()
    removed = Signal()

    def __init__(self, *, numbered: bool = False) -> None:
        super().__init__()
        self.rating = Rating(0, 0, 0)
        self._numbered = numbered
        self._hovered: int | None = None
        self._digits, self._typed_at = "", 0.0
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)

    def show_rating(self, rating: Rating, low: int = 0, high: int = limits.RATING) -> None:
        if (rating, rating.bought, low, high) == (self.rating, self.value(), self.minimum(), self.maximum()):
            return
        resized, self.rating = rating.slots != self.rating.slots, rating
        self.blockSignals(True)
        self.setRange(low, high)
        self.setValue(rating.bought)
        self.blockSignals(False)
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        rows = max(1, -(-self.rating.slots // PER_ROW))
        return QSize(self._dots_width() + NUMBER_WIDTH, rows * STEP + 7)

    def _dots_width(self) -> int:
        return min(self.rating.slots, PER_ROW) * STEP + 2

    def centres(self) -> list[QPointF]:
        return dot_centres(self.rating.slots, _FIRST, STEP)

    def _slot_at(self, point: QPointF) -> int:
        """−1 on the number."""
        column, line = max(0, int((point.x() - 2) // STEP)), max(0, int((point.y() - 3.5) // STEP))
        if point.x() >= self._dots_width() or not self.rating.slots:
            return -1
        return min(min(line, (self.rating.slots - 1) // PER_ROW) * PER_ROW + column, self.rating.slots - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        rating = self.rating
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(theme.color("accent"))
                painter.setBrush(theme.color("hover"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            paint_dots(painter, rating, _FIRST, STEP)
            if self._hovered is not None and 0 <= self._hovered < rating.slots:
                painter.setPen(QPen(theme.color("accent"), 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.centres()[self._hovered], STEP * 0.42, STEP * 0.42)
            if rating.overflows or self._numbered:
                text, token = str(rating.now), "text"
                if rating.now != rating.bought:
                    token = "harm" if rating.now < rating.bought else "accent"
            elif self._hovered is not None and self.maximum() > rating.slots:
                text, token = "+", "muted"
            else:
                return
            painter.setFont(theme.font("strong"))
            painter.setPen(theme.color("accent" if self._hovered == -1 else token))
            area = QRectF(self._dots_width(), 0, NUMBER_WIDTH, STEP + 7)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        slot = self._slot_at(event.position())
        if slot < 0:
            self.number_requested.emit()
        else:
            # The last filled dot empties, or there would be no way to click a rating down to 0.
            self.setValue(slot if slot + 1 == self.value() else slot + 1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (slot := self._slot_at(event.position())) != self._hovered:
            self._hovered = slot
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._digits = ""
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self._type(event.text())
            return
        self._digits = ""
        match event.key():
            case Qt.Key.Key_Right | Qt.Key.Key_Plus:
                self.setValue(self.value() + 1)
            case Qt.Key.Key_Left | Qt.Key.Key_Minus:
                self.setValue(self.value() - 1)
            case Qt.Key.Key_Down | Qt.Key.Key_Up:
                self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
            case Qt.Key.Key_Space | Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.picked.emit()
            case Qt.Key.Key_Delete:
                self.removed.emit()
            case _:
                event.ignore()

    def _type(self, digit: str) -> None:
        recent = time.monotonic() - self._typed_at < _SAME_NUMBER_SECONDS
        self._digits = self._digits + digit if recent and int(self._digits + digit) <= self.maximum() else digit
        self._typed_at = time.monotonic()
        number = min(max(int(self._digits), self.minimum()), self.maximum())
        self.typed.emit(number)
        self.show_rating(Rating(number, number, self.rating.slots), self.minimum(), self.maximum())


_FIRST = QPointF(2 + STEP / 2, (STEP + 7) / 2)
