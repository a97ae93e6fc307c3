"""Any number of rows of real controls, shown through the few that fit."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QScrollBar, QWidget

from gloaming.ui.catalogs.views import tab_stops
from gloaming.ui.widgets.basics import column, row

W = TypeVar("W", bound=QWidget)
_GAP = 3


def show_if(widget: QWidget, wanted: bool) -> None:
    """Showing a widget that is not hidden would lay it out again, even before its window opens."""
    if not wanted or widget.isHidden():
        widget.setVisible(wanted)


class Fitted(QScrollArea):
    """Asks for the height that shows its whole body, and scrolls if it gets less."""

    def __init__(self, body: QWidget) -> None:
        super().__init__()
        self._body = body
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(body)

    def height_at(self, width: int) -> int:
        if (bar := self.verticalScrollBar()).isVisible():
            # The bar may itself have wrapped a row, and would then never go away.
            width -= bar.width()
        return max(self._body.heightForWidth(width), self._body.minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(0, self.height_at(self.width()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().event(event)


class Pool(Generic[W]):
    """Widgets that are made when first needed and then used again, since making them is what takes the time."""

    def __init__(self, make: Callable[[], W], place: Callable[[W], object]) -> None:
        self._make, self._place = make, place
        self._made: list[W] = []
        self.shown: list[W] = []

    def at(self, index: int) -> W:
        while len(self._made) <= index:
            self._made.append(self._make())
            self._place(self._made[-1])
        return self._made[index]

    def take(self, count: int) -> list[W]:
        if count:
            self.at(count - 1)
        for index, widget in enumerate(self._made):
            show_if(widget, index < count)
        self.shown = self._made[:count]
        return self.shown


class Rows(QWidget, Generic[W]):
    """`fill` makes a row show the item with an index."""

    def __init__(self, name: str, make: Callable[[], W], fill: Callable[[W, int], None], most: int) -> None:
        super().__init__()
        self._fill, self.most, self._count = fill, most, 0
        self.spreads = False
        """Whether it shows more than the `most` that it asks room for, when it is given the height."""
        stack = column(None, spacing=_GAP)
        self._pool = Pool(make, lambda made: stack.insertWidget(stack.count() - 1, made))
        self._bar = _Bar()
        self._bar.setAccessibleName(f"Scroll the {name}")
        self._bar.valueChanged.connect(self._refill)
        self.setLayout(row(stack, self._bar, spacing=4))

    @property
    def shown(self) -> list[W]:
        return self._pool.shown

    def set_count(self, count: int) -> None:
        self._count = count
        self._bar.setMaximum(max(0, count - self.most))
        self._refill()

    def reveal(self, index: int) -> None:
        if not 0 <= index - self._bar.value() < len(self.shown):
            self._bar.setValue(index)

    def _refill(self) -> None:
        first, fitting, height = self._bar.value(), 0, -_GAP
        limit = self._count - first if self.spreads and self.isVisible() else min(self._count, self.most)
        while fitting < limit:
            self._fill(widget := self._pool.at(fitting), first + fitting)
            if self.spreads:
                height += widget.sizeHint().height() + _GAP
                if fitting >= self.most and height > self.height():
                    break
            fitting += 1
        self._pool.take(fitting)
        self._bar.setPageStep(fitting)
        self._bar.setMaximum(self._count - fitting)
        show_if(self._bar, self._count > fitting)

    @property
    def full_height(self) -> int:
        """For every row, if all are as tall as the first."""
        return self._count * (self.shown[0].sizeHint().height() + _GAP) - _GAP if self.shown else 0

    def _asked(self, size: QSize) -> QSize:
        if self.spreads:
            size.setHeight(sum(each.sizeHint().height() + _GAP for each in self.shown[: self.most]) - _GAP)
        return size

    def sizeHint(self) -> QSize:
        return self._asked(super().sizeHint())

    def minimumSizeHint(self) -> QSize:
        return self._asked(super().minimumSizeHint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.spreads and event.size().height() != event.oldSize().height():
            self.set_count(self._count)

    def showEvent(self, event: QShowEvent) -> None:
        if self.spreads:
            self._refill()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._bar.isVisible():
            QApplication.sendEvent(self._bar, event)
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes on through the rows that are out of sight."""
        stops, edge = list(tab_stops(self)), -1 if forward else 0
        limit = self._bar.maximum() if forward else 0
        if stops and self.focusWidget() is stops[edge]:
            while self._bar.value() != limit:
                self._bar.setValue(self._bar.value() + (1 if forward else -1))
                if arrived := list(tab_stops(self.shown[edge])):
                    arrived[-1 - edge].clearFocus()
                    arrived[-1 - edge].setFocus(Qt.FocusReason.TabFocusReason)
                    return True
        return super().focusNextPrevChild(forward)


class _Bar(QScrollBar):
    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 0)
