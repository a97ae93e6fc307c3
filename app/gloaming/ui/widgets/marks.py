"""Wound boxes and badges, painted the same way on cards, sheets, dialogs and paper."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from gloaming.rules.describe import Badge
from gloaming.rules.track import Box
from gloaming.ui import theme

Inks = Callable[[str], QColor]
_SMALLEST_BOX = 11


def box_rects(count: int, area: QRectF, side: float) -> list[QRectF]:
    """Boxes of up to `side` from the area's top left. A long track shrinks, and then wraps."""
    step = max(min(side * 1.12, area.width() / max(count, 1)), min(_SMALLEST_BOX, side) * 1.12)
    per_row = max(1, int(area.width() / step + 0.01))
    return [
        QRectF(area.left() + i % per_row * step, area.top() + i // per_row * step, step / 1.12, step / 1.12)
        for i in range(count)
    ]


def paint_boxes(
    painter: QPainter,
    rects: Sequence[QRectF],
    boxes: Sequence[Box],
    before: Sequence[Box] = (),
    ink: Inks = theme.color,
) -> None:
    """With `before`, the boxes that are about to change are drawn heavier, in the accent colour."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(ink("ground"))
    plain, due = QPen(ink("outline"), 1), QPen(ink("poison"), 1.2, Qt.PenStyle.DashLine)
    for index, (rect, box) in enumerate(zip(rects, boxes, strict=True)):
        new = index < len(before) and before[index][:3] != box[:3]
        painter.setPen(QPen(ink("accent"), 2) if new else due if box.due else plain)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        if any(box[:3]):
            inset = rect.width() * 0.24
            inner = rect.adjusted(inset, inset, -inset, -inset)
            middle = rect.center().y()
            strokes = (
                QLineF(inner.bottomLeft(), inner.topRight()),
                QLineF(inner.topLeft(), inner.bottomRight()),
                QLineF(inner.left() - inset / 3, middle, inner.right() + inset / 3, middle),
            )
            token = "accent" if new else "harm" if box.backslash or box.bar else "text"
            painter.setPen(
                QPen(ink(token), max(1.3, rect.width() / 11), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
            )
            painter.drawLines([stroke for stroke, drawn in zip(strokes, box, strict=False) if drawn])
    painter.restore()


def badge_rects(badges: Sequence[Badge], area: QRectF) -> list[QRectF]:
    """Wrapped to the area's width, from its top left."""
    metrics = QFontMetricsF(theme.font("small"))
    height, at = metrics.height() + 3, area.topLeft()
    rects: list[QRectF] = []
    for badge in badges:
        width = min(metrics.horizontalAdvance(badge.text) + 16, area.width())
        if rects and at.x() + width > area.right():
            at = QPointF(area.left(), at.y() + height + 3)
        rects.append(QRectF(at, QSizeF(width, height)))
        at = QPointF(at.x() + width + 4, at.y())
    return rects


def paint_badges(painter: QPainter, rects: Sequence[QRectF], badges: Sequence[Badge]) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font("small"))
    opacity = painter.opacity()
    for rect, badge in zip(rects, badges, strict=True):
        ground, ink = ("text", "text") if badge.tone == "plain" else (f"{badge.tone}_ground", badge.tone)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.color(ground))
        # A tint shows on whatever is under it, such as a selected card.
        painter.setOpacity(opacity * (0.12 if badge.tone == "plain" else 1))
        painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
        painter.setOpacity(opacity)
        painter.setPen(theme.color(ink))
        text = painter.fontMetrics().elidedText(badge.text, Qt.TextElideMode.ElideRight, int(rect.width()) - 10)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
