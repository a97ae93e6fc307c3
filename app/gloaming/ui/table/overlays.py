"""What only the Storyteller's board shows: range rings, blast bands and the line of sight."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from gloaming.rules.ruleset import Band
from gloaming.ui import theme
from gloaming.ui.table.canvas import RADIUS, Canvas, faded

MARKER = 8
"""Half the width of a hazard's mark, in pixels."""
_WIDE_RING, _LARGEST_RING = 250, 20_000


def _farthest(canvas: Canvas, centre: QPointF) -> float:
    return math.hypot(max(centre.x(), canvas.width() - centre.x()), max(centre.y(), canvas.height() - centre.y()))


def _round(centre: QPointF, radius: float) -> Iterator[QPointF]:
    """Spots on a circle, from the top. Little of a large one is in view, so its spots are closer in angle."""
    step = 15 if radius < _WIDE_RING else 5
    return (centre + QLineF.fromPolar(radius, 90 + turn).p2() for turn in range(0, 360, step))


def paint_rings(painter: QPainter, canvas: Canvas, centre: QPointF, bands: Sequence[Band]) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    # The ground's colour between the dashes keeps a ring in sight on a map of any shade.
    pens = QPen(theme.color("ground"), 0), QPen(faded("ally", 190), 0, Qt.PenStyle.DashLine)
    for band in bands:
        radius = band.reach * canvas.scale
        if RADIUS + 8 < radius < min(_farthest(canvas, centre), _LARGEST_RING):
            for pen in pens:
                painter.setPen(pen)
                painter.drawEllipse(centre, radius, radius)
            canvas.paint_tag(painter, band.label, "ally", _round(centre, radius + 8))


def mark_area(centre: QPointF) -> QRect:
    return QRectF(centre.x() - MARKER, centre.y() - MARKER, 2 * MARKER, 2 * MARKER).toRect()


def paint_hazard(
    painter: QPainter, canvas: Canvas, centre: QPointF, mark: QPointF, name: str, bands: Sequence[Band]
) -> None:
    farthest = _farthest(canvas, centre)
    painter.setPen(QPen(faded("foe", 190), 0))
    painter.setBrush(faded("foe", 24))
    for band in bands:
        radius = min(band.reach * canvas.scale, farthest + 1)
        painter.drawEllipse(centre, radius, radius)
    canvas.paint_tag_beside(painter, name, "harm", mark, MARKER + 2)
    for band in bands:
        if (radius := band.reach * canvas.scale) < farthest:
            canvas.paint_tag(painter, band.label, "harm", _round(centre, radius - 9))


def paint_mark(painter: QPainter, centre: QPointF, lit: bool) -> None:
    painter.setPen(QPen(theme.color("text" if lit else "harm"), 1.6))
    painter.setBrush(theme.color("harm_ground"))
    painter.drawPolygon([centre + QPointF(x, y) * MARKER for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])


def paint_line(painter: QPainter, start: QPointF, end: QPointF) -> None:
    painter.setPen(QPen(theme.color("accent"), 1.8))
    painter.drawLine(start, end)


def paint_callout(painter: QPainter, canvas: Canvas, over: QPointF, text: str, source: QPointF | None) -> None:
    """Where it covers nothing, on the line from its source or beside its subject. Always inside the board."""
    metrics = QFontMetricsF(theme.font())
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, canvas.width() - 32)
    width, height = metrics.horizontalAdvance(text) + 22, metrics.height() + 9
    spots = [] if source is None else [source + (over - source) * share for share in (0.5, 0.65, 0.35)]
    aside, above = width / 2 + RADIUS + 10, over - QPointF(0, RADIUS + 22)
    spots += [above, over + QPointF(0, RADIUS + 40), over + QPointF(aside, 0), over - QPointF(aside, 0)]

    def boxed(spot: QPointF) -> QRectF:
        left = min(max(spot.x() - width / 2, 4), canvas.width() - width - 4)
        return QRectF(left, min(max(spot.y() - height / 2, 4), canvas.height() - height - 4), width, height)

    area = next((each for each in map(boxed, spots) if canvas.claim(each.toRect())), boxed(above))
    painter.setPen(QPen(theme.color("accent"), 1))
    painter.setBrush(theme.color("raised"))
    painter.drawRoundedRect(area, 5, 5)
    painter.setFont(theme.font())
    painter.setPen(theme.color("text"))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
