"""Labels, buttons and frames in the house style. Whatever text they are given stays text."""

import html
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from gloaming.ui import theme

LabelRole = Literal["body", "strong", "small", "heading", "title", "muted", "harm", "accent"]
Part = QWidget | QLayout | None
"""None is a stretch."""
Box = TypeVar("Box", bound=QBoxLayout)


def tip(text: str | Iterable[str]) -> str:
    """Plain lines as a tooltip. Qt would otherwise guess whether they are markup."""
    lines = [text] if isinstance(text, str) else list(text)
    return f"<qt>{'<br>'.join(map(html.escape, lines))}</qt>" if any(lines) else ""


def literal(text: str) -> str:
    """For buttons and menus, which read a lone ampersand as a shortcut."""
    return text.replace("&", "&&")


def is_activation(event: QEvent) -> bool:
    """Qt repaints a list each time that a dialog opens or closes, though ours look the same either way."""
    return event.type() in (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)


def unhover(widget: QWidget) -> None:
    """While a menu is open, Qt does not tell the widget that opened it when the pointer leaves."""
    if QApplication.activePopupWidget():
        widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        widget.update()


class Label(QLabel):
    def __init__(self, text: str = "", role: LabelRole = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if role == "strong" or role == "small" or role == "heading" or role == "title":
            self.setFont(theme.font(role))


class ElidedLabel(Label):
    """Gives way when there is too little room."""

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("…"), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.text()
        if self.fontMetrics().horizontalAdvance(text) > area.width():
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment(), text)


class Button(QPushButton):
    """`key` is only shown, in small type after the text."""

    def __init__(
        self,
        text: str,
        clicked: Callable[[], object] | None = None,
        *,
        key: str = "",
        role: Literal["", "primary", "quiet"] = "",
        checkable: bool = False,
    ) -> None:
        super().__init__()
        self.key = key
        self.set_label(text)
        self.setProperty("role", role)
        self.setCheckable(checkable)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if role == "primary":
            self.setFont(theme.font("strong"))
        if clicked:
            self.clicked.connect(lambda: clicked())

    def set_label(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        unhover(self)

    def _key_width(self) -> int:
        metrics = QFontMetrics(theme.font("small"))
        if self.key.isdigit():
            return metrics.horizontalAdvance(" ") + metrics.height()
        return metrics.horizontalAdvance(f"  {self.key}") if self.key else 0

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_width(), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            area = self.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, self)
            room = area.adjusted(0, 0, -self._key_width(), 0)
            text = self.text().replace("&&", "&")
            if self.fontMetrics().horizontalAdvance(text) > room.width() + 2:
                text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            primary = self.property("role") == "primary"
            ink = "on_accent" if primary else "accent" if self.isChecked() else self.property("ink") or "text"
            painter.setPen(theme.color(ink if self.isEnabled() else "outline"))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
            painter.setOpacity(0.7)
            painter.setFont(theme.font("small"))
            if self.key.isdigit():
                # Drawn as a key, or “Knife 2” would read as the knife's damage.
                side = painter.fontMetrics().height()
                cap = QRectF(area.right() - side + 3.5, (self.height() - side) // 2 + 0.5, side - 1, side - 1)
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.key)
                painter.setOpacity(0.4)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.drawRoundedRect(cap, 3, 3)
            else:
                painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.key)


def frame(role: Literal["panel", "ground", "well", ""], layout: QLayout) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def rule(*, vertical: bool = False) -> QFrame:
    made = QFrame()
    made.setProperty("role", "rule")
    (made.setFixedWidth if vertical else made.setFixedHeight)(1)
    return made


def scrolling(body: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(body)
    return area


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: Box, parts: Iterable[Part], margin: int, spacing: int) -> Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def clear(layout: QLayout) -> None:
    while layout.count():
        item = layout.takeAt(0)
        if item and (widget := item.widget()):
            widget.hide()
            widget.deleteLater()
        elif item and (inner := item.layout()):
            clear(inner)
            inner.deleteLater()
