"""The odds, as one painted bar for each way that a roll can go."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gloaming.rules.odds import Bar, Odds
from gloaming.rules.wording import percent
from gloaming.ui import theme
from gloaming.ui.widgets.basics import ElidedLabel, Label, column, row, tip

_CENTRED = Qt.AlignmentFlag.AlignCenter
_NARROWEST = 0.72


def summarize(odds: Odds, victim: str, *, standing: bool) -> str:
    if odds.drop is None:
        return "" if all(bar.good for bar in odds.bars) else f"{percent(odds.hit)} to {odds.aim}"
    if odds.timed:
        does, bars = ("take hold of", "how soon") if odds.harmless else ("harm", "time between boxes")
        return f"{percent(1 - odds.amounts[0])} to {does} {victim} · {bars}"
    can_miss = any(bar.label == "Miss" for bar in odds.bars)
    chance = f"{percent(odds.hit)} to hit" if can_miss else f"{percent(1 - odds.amounts[0])} to harm"
    return f"{chance} · " + (f"{percent(odds.drop)} to drop {victim}" if standing else f"{victim} is already down")


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._summary, self._bars = ElidedLabel(role="strong"), _Bars()
        self._summary.setAccessibleName("Chances")
        heading = row(Label("Odds", "heading"), self._summary, None, spacing=12)
        stack = column(heading, self._bars, spacing=2)
        stack.setStretch(1, 1)
        self.setLayout(stack)

    def show_odds(self, odds: Odds, summary: str) -> None:
        self._summary.setText(f"{summary} · bars omit poison" if odds.poisoned else summary)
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
        line, step = metrics.height() + 2, min(self.width() / len(self._bars), metrics.height() * 10)
        # Where the choices scroll, it fits what shows of it, or waits to be scrolled to.
        floor, gap = self.visibleRegion().boundingRect().bottom() + 1 - line, min(5, step / 10)
        if floor < line + 4:
            return
        # A long label may use what its neighbours leave free, but never go past the ends.
        spare = [0, *(max(0, step - metrics.horizontalAdvance(bar.label) - 8) for bar in self._bars), 0]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self._bars):
                left, height = index * step, max(2, (floor - line) * bar.chance / tallest)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.color(self._ink if bar.good else "outline"))
                painter.drawRoundedRect(QRectF(left + gap, floor - height, step - 2 * gap, height), 2, 2)
                room = max(1, step - gap) + min(spare[index], spare[index + 2])
                painter.save()
                painter.translate(left + step / 2, floor)
                painter.setPen(theme.color("text"))
                painter.drawText(QRectF(-step, -height - line, 2 * step, line), _CENTRED, percent(bar.chance))
                # A word is narrowed a little before it is cut.
                label = metrics.elidedText(bar.label, Qt.TextElideMode.ElideRight, int(room / _NARROWEST))
                painter.scale(min(1, room / max(1, metrics.horizontalAdvance(label))), 1)
                painter.setPen(theme.color("muted"))
                painter.drawText(QRectF(-2 * step, 0, 4 * step, line), _CENTRED, label)
                painter.restore()
