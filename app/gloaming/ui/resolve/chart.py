"""The odds, as one painted bar for each way that a roll can go."""

from itertools import accumulate

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gloaming.rules.odds import Bar, Odds
from gloaming.rules.wording import percent
from gloaming.ui import theme
from gloaming.ui.widgets.basics import ElidedLabel, column, row, tip

_CENTRED = Qt.AlignmentFlag.AlignCenter
_NARROWEST = 0.72
_APART = 6


def summarize(odds: Odds, victim: str, *, standing: bool) -> str:
    if odds.drop is None:
        return "" if all(bar.good for bar in odds.bars) else f"{percent(odds.hit)} to {odds.aim}"
    if odds.timed:
        does, bars = ("take hold of", "how soon") if odds.harmless else ("harm", "time between boxes")
        return f"{percent(1 - odds.amounts[0])} to {does} {victim} · {bars}"
    can_miss = any(bar.label == "Miss" for bar in odds.bars)
    chance = f"{percent(odds.hit)} to hit" if can_miss else f"{percent(1 - odds.amounts[0])} to harm"
    if odds.besides:
        return f"{chance} {victim} · {percent(odds.besides[0])} to {odds.besides[1]}"
    # A poison's columns leave the line no room for a name.
    drops, down = ("them", "already down") if odds.poisoned else (victim, f"{victim} is already down")
    return f"{chance} · " + (f"{percent(odds.drop)} to drop {drops}" if standing else down)


class _WholeLabel(ElidedLabel):
    """Where the choices scroll, it waits to be scrolled to."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.visibleRegion().boundingRect().height() == self.height():
            super().paintEvent(event)


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._summary, self._bars = _WholeLabel(role="strong"), _Bars()
        self._summary.setAccessibleName("Chances")
        heading = row(_WholeLabel("Odds", "heading"), self._summary, None, spacing=12)
        stack = column(heading, self._bars, spacing=2)
        stack.setStretch(1, 1)
        self.setLayout(stack)

    def show_odds(self, odds: Odds, summary: str) -> None:
        omitted = ", before poison" if odds.lingering else " · bars omit poison" if odds.poisoned else ""
        self._summary.setText(summary + omitted)
        self._bars.show_bars(odds.bars, "ally" if odds.drop is None else "foe")


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bars: tuple[Bar, ...] = ()
        self._ink = "foe"
        self.setFont(theme.font("small"))
        self.setAccessibleName("Odds")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_bars(self, bars: tuple[Bar, ...], ink: str) -> None:
        if (bars, ink) != (self._bars, self._ink):
            self._bars, self._ink = bars, ink
            lines = [f"{bar.label}: {percent(bar.chance)}" for bar in bars]
            self.setAccessibleDescription(", ".join(lines))
            self.setToolTip(tip(lines))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() * 5 + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() * 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        metrics, tallest = self.fontMetrics(), max(bar.chance for bar in self._bars)
        line, labels = metrics.height() + 2, [metrics.horizontalAdvance(bar.label) + _APART for bar in self._bars]
        slots = _slots(labels, min(self.width(), metrics.height() * 10 * len(labels)))
        # Where the choices scroll, it fits what shows of it, or waits to be scrolled to.
        floor, width = self.visibleRegion().boundingRect().bottom() + 1 - line, max(min(slots) - 10, min(slots) * 0.8)
        if floor < line + 4:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for bar, slot, right in zip(self._bars, slots, accumulate(slots), strict=True):
                height, room = max(2, (floor - line) * bar.chance / tallest), max(1, slot - _APART)
                painter.save()
                painter.translate(right - slot / 2, floor)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.color(self._ink if bar.good else "outline"))
                painter.drawRoundedRect(QRectF(-width / 2, -height, width, height), 2, 2)
                painter.setPen(theme.color("text"))
                painter.drawText(QRectF(-slot, -height - line, 2 * slot, line), _CENTRED, percent(bar.chance))
                # A word is narrowed a little before it is cut.
                label = metrics.elidedText(bar.label, Qt.TextElideMode.ElideRight, int(room / _NARROWEST))
                painter.scale(min(1, room / max(1, metrics.horizontalAdvance(label))), 1)
                painter.setPen(theme.color("muted"))
                painter.drawText(QRectF(-2 * slot, 0, 4 * slot, line), _CENTRED, label)
                painter.restore()


def _slots(labels: list[int], width: float) -> list[float]:
    """Equal shares of the width, except that a long label takes what it needs from the rest."""
    left, sharing = width, len(labels)
    for label in sorted(labels, reverse=True):
        if label <= left / sharing:
            return [max(each, left / sharing) for each in labels]
        left, sharing = left - label, sharing - 1
    return [each * width / sum(labels) for each in labels]
