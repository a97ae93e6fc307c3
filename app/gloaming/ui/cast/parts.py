"""The small pieces that a sheet is made of. They are made once and filled again for each character."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QLayout, QSizePolicy, QVBoxLayout, QWidget

from gloaming.rules.describe import Badge
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.ui import theme
from gloaming.ui.cast.dots import Dots
from gloaming.ui.cast.subject import Subject
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, row, tip, unhover
from gloaming.ui.widgets.marks import paint_badges
from gloaming.ui.widgets.menu import Menu
from gloaming.ui.widgets.prompt import Prompt

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")
Choices = Mapping[str, "Callable[[], object] | Choices"]
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_GAP = 5
INSET = 4
"""Rows keep this much room for their highlight, and headings match it."""


def _is_pointed_at(widget: QWidget) -> bool:
    """Qt can miss the pointer's leaving when a dialog closes over it."""
    return widget.underMouse() and widget.rect().contains(widget.mapFromGlobal(QCursor.pos()))


class Stock(Generic[W]):
    """Widgets for a list of any length. Spare ones are hidden, since making them again is what costs time."""

    def __init__(self, layout: QLayout, make: Callable[[], W]) -> None:
        self.layout = layout
        self._make = make
        self._widgets: list[W] = []

    def paired(self, values: Sequence[T]) -> Iterator[tuple[W, T]]:
        while len(self._widgets) < len(values):
            self._widgets.append(self._make())
            self.layout.addWidget(self._widgets[-1])
        for index, widget in enumerate(self._widgets):
            widget.setVisible(index < len(values))
        return zip(self._widgets, values, strict=False)


def heading(
    text: str, add: str = "", clicked: Callable[[], object] | None = None, *, beside: bool = False
) -> QHBoxLayout:
    """`add` names a small button at the far right, or `beside` the text."""
    label = Label(text, "heading")
    label.setIndent(INSET)
    label.setMinimumHeight(label.fontMetrics().height() + 9)
    made = row(label, None)
    if add:
        button = Button("+ Add", clicked, role="quiet")
        button.setAccessibleName(add)
        button.setToolTip(tip(add))
        made.insertWidget(1 if beside else 2, button)
    return made


def wrapping() -> QSizePolicy:
    """For what takes any width, and grows taller in a narrow one."""
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    return policy


def inset(part: QWidget | QLayout, top: int = 0) -> QVBoxLayout:
    made = column(part)
    made.setContentsMargins(INSET, top, INSET, 0)
    return made


class _Piece(QAbstractButton):
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        """What it stands for at present."""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Line(_Piece):
    """A name at the left and a value at the right. A value too long for that wraps under the name."""

    def __init__(self, *, active: bool = True) -> None:
        super().__init__()
        self.label, self.value, self._look = "", "", ("", "", False)
        self._active = active
        self.setSizePolicy(wrapping())
        if active:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_text(
        self, label: str, value: str, why: Sequence[str] = (), *, ink: str = "text", strong: bool = False
    ) -> None:
        self.setToolTip(tip(why))
        look = ("text" if self._active else "muted", ink, strong)
        if (label, value, look) != (self.label, self.value, self._look):
            height = self.heightForWidth(self.width())
            self.label, self.value, self._look = label, value, look
            self.setAccessibleName(label)
            self.setAccessibleDescription(value)
            if height != self.heightForWidth(self.width()) or not self.isVisible():
                self.updateGeometry()
            self.update()

    def _fits(self, width: int) -> bool:
        return self.fontMetrics().horizontalAdvance(f"{self.label}    {self.value}") <= width - 2 * INSET

    def sizeHint(self) -> QSize:
        return QSize(120, self.fontMetrics().height() + 7)

    def heightForWidth(self, width: int) -> int:
        height = self.sizeHint().height()
        if self.value and not self._fits(width):
            room = QRect(0, 0, width - 2 * INSET, 10_000)
            height += self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, _unbroken(self.value)).height()
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        first = QRect(INSET, 0, self.width() - 2 * INSET, self.sizeHint().height())
        with QPainter(self) as painter:
            if self._active and (_is_pointed_at(self) or self.hasFocus() or self.isChecked()):
                _highlight(painter, self)
            painter.setPen(theme.color("accent" if self.isChecked() else self._look[0] or "text"))
            name = self.fontMetrics().elidedText(self.label, Qt.TextElideMode.ElideRight, first.width())
            painter.drawText(first, _LEFT, name)
            painter.setPen(theme.color(self._look[1] or "text"))
            if self._fits(self.width()):
                painter.setFont(theme.font("strong" if self._look[2] else "body"))
                painter.drawText(first, _RIGHT, self.value)
            else:
                under = self.rect().adjusted(INSET, first.height() - 3, -INSET, 0)
                painter.drawText(under, Qt.TextFlag.TextWordWrap, _unbroken(self.value))


def _unbroken(text: str) -> str:
    """A value such as “2 days 4 h” wraps as a whole."""
    return re.sub(r"(?<=\d) (?=\w)|(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", text)


def _highlight(painter: QPainter, widget: QWidget, *, chosen: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.color("accent"), 1) if chosen or widget.hasFocus() else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(theme.color("hover"))
    painter.drawRoundedRect(QRectF(widget.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class Name(_Piece):
    """The clickable name beside a row of dots, with room for a word in small type."""

    def __init__(self) -> None:
        super().__init__()
        self.label, self.aside = "", ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_text(self, label: str, aside: str = "") -> None:
        if (label, aside) != (self.label, self.aside):
            self.label, self.aside = label, aside
            self.update()

    def fits(self, label: str, aside: str) -> bool:
        small = QFontMetrics(theme.font("small")).horizontalAdvance(aside)
        return INSET + self.fontMetrics().horizontalAdvance(label) + _GAP + small < self.width()

    def sizeHint(self) -> QSize:
        return QSize(80, self.fontMetrics().height() + 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect().adjusted(INSET, 0, 0, 0)
        with QPainter(self) as painter:
            if self.isChecked() or _is_pointed_at(self):
                _highlight(painter, self, chosen=self.isChecked())
            painter.setPen(theme.color("accent" if self.isChecked() else "text"))
            name = self.fontMetrics().elidedText(self.label, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, _LEFT, name)
            if self.aside:
                area.setLeft(area.left() + self.fontMetrics().horizontalAdvance(name) + _GAP)
                painter.setFont(theme.font("small"))
                painter.setPen(theme.color("muted"))
                aside = painter.fontMetrics().elidedText(self.aside, Qt.TextElideMode.ElideRight, area.width())
                painter.drawText(area, _LEFT, aside)


class DotRow(QWidget):
    def __init__(self, *, numbered: bool = False) -> None:
        super().__init__()
        self.key = ""
        self._aside = ""
        self._under: ElidedLabel | None = None
        self.name, self.dots = Name(), Dots(numbered=numbered)
        line = row(spacing=2)
        line.addWidget(self.name, 1, Qt.AlignmentFlag.AlignTop)
        line.addWidget(self.dots)
        self._lines = column(line, spacing=0)
        self.setLayout(self._lines)

    def show_name(self, key: str, label: str, click: str, aside: str = "") -> None:
        """`click` is the verb for what a click on the name does."""
        self.key, self._aside = key, aside
        self._place_aside(label)
        self.name.setAccessibleName(f"{click} {label}")
        self.dots.setAccessibleName(label)

    def _place_aside(self, label: str) -> None:
        """Beside the name if it fits there, or else on a line of its own."""
        under = bool(self._aside) and self.isVisible() and not self.name.fits(label, self._aside)
        self.name.show_text(label, "" if under else self._aside)
        if under and self._under is None:
            self._under = ElidedLabel(role="muted")
            self._under.setFont(theme.font("small"))
            self._under.setContentsMargins(3 * INSET, 0, 0, 2)
            self._under.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._lines.addWidget(self._under)
        if self._under:
            self._under.setText(self._aside)
            self._under.setVisible(under)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_aside(self.name.label)

    def showEvent(self, event: QShowEvent) -> None:
        self._place_aside(self.name.label)


class Chip(_Piece):
    """A badge. With a key, it has a cross that removes it."""

    _CROSS = 14

    def __init__(self) -> None:
        super().__init__()
        self.badge = Badge("", "plain")

    def show_badge(self, badge: Badge, key: str) -> None:
        if (badge, key) != (self.badge, self.key):
            self.badge, self.key = badge, key
            self.setAccessibleName(badge.text)
            self.setToolTip(
                tip([line for line in (badge.tip, "The cross or Delete removes it." if key else "") if line])
            )
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.font("small"))
        return QSize(
            metrics.horizontalAdvance(self.badge.text) + 18 + (self._CROSS if self.key else 0), metrics.height() + 7
        )

    def cross(self) -> QRect:
        width = self._CROSS + 6 if self.key else 0
        return QRect(self.width() - width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.cross().contains(event.position().toPoint()):
            self.removed.emit()
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, ink = QRectF(self.rect()), "text" if self.badge.tone == "plain" else self.badge.tone
        with QPainter(self) as painter:
            paint_badges(painter, [area], [self.badge._replace(text="")])
            painter.setFont(theme.font("small"))
            painter.setPen(theme.color(ink))
            room = self.rect().adjusted(9, 0, -6 - self._CROSS if self.key else -6, 0)
            text = painter.fontMetrics().elidedText(self.badge.text, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, _LEFT, text)
            if self.key:
                painter.setFont(theme.font())
                painter.drawText(self.cross().adjusted(0, -1, -2, -1), Qt.AlignmentFlag.AlignCenter, "×")
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(theme.color("accent"))
                painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), area.height() / 2, area.height() / 2)


class DropZone(_Piece):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setText(text)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(120, self.fontMetrics().height() + 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.color("accent" if _is_pointed_at(self) else "outline"), 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(INSET + 0.5, 0.5, -INSET - 0.5, -0.5), 6, 6)
            painter.setPen(theme.color("muted"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())


def popup(owner: QWidget, choices: Choices, where: QPoint | None = None) -> None:
    """A menu under a widget, or at a point in it. A choice that is itself choices is a submenu."""
    menu = Menu(owner)
    _fill(menu, choices)
    menu.popup(owner.mapToGlobal(owner.rect().bottomLeft() if where is None else where))
    unhover(owner)


def _fill(menu: Menu, choices: Choices) -> None:
    for label, choice in choices.items():
        if callable(choice):
            menu.item(label, choice)
        elif choice:
            _fill(menu.branch(label), choice)


def number_dialog(
    subject: Subject, field: Field, value: int, gesture: Callable[[Play, str, int], object], parent: QWidget
) -> Prompt:
    who, field = subject.id, evolve(field, key="number", default=value)
    return Prompt(
        subject.desk, parent, f"Set {field.label}", [field], lambda play, got: gesture(play, who, got.number("number"))
    )
