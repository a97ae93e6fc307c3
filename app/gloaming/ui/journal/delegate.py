"""Paints an entry as a line of the story, with its arithmetic below when it is open."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.campaign import Entry
from gloaming.exchange.exports import dates
from gloaming.exchange.exports.spans import Span, marked
from gloaming.rules import turns
from gloaming.rules.events import Event
from gloaming.rules.values import evolve
from gloaming.ui import theme
from gloaming.ui.journal.model import Index, LogModel
from gloaming.ui.journal.typeset import typeset

_MARGIN = 12
_PADDING = 3
_INDENT = 14
_KEPT = 200
_SURELY = 0.95
"""Bold is not wider in every glyph, so a line that nearly fills its room is laid out to be measured."""
_LINK = "  Details ".replace(" ", "\N{NO-BREAK SPACE}")
"""Tied to the last word, so that it is never on a line alone."""


class _Set(NamedTuple):
    entry: Entry
    sentence: QTextLayout
    details: list[QTextLayout]


@lru_cache(maxsize=4096)
def _widest(words: str) -> int:
    """In bold. Most lines fit even so, and need no laying out to be measured."""
    return QFontMetrics(theme.font("strong")).horizontalAdvance(words)


def _unbroken(span: Span) -> Span:
    """Keeps a wound's number with its kind, as in “3 bashing”, and a copy's with its name."""
    text, tone = span
    bound = tone in ("harm", "death", "name") or text.startswith(" (")
    return Span(re.sub(r"(?<=\d) (?!is )|(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", text), tone) if bound else span


class LogDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, parent: QObject, *, dated: bool) -> None:
        """`dated` adds the game's time in the margin, and a heading for each session. A new day always has one."""
        super().__init__(parent)
        self.opened: set[int] = set()
        self.width = 0
        self._model, self._dated = model, dated
        self.leading = QFontMetrics(theme.font("strong")).height() + 2
        self._gutter = _widest("00:00") + 10 if dated else 0
        self._cache: dict[int, _Set] = {}

    def forget(self) -> None:
        """The width, the theme or what is open has changed."""
        self._cache.clear()

    def opens(self, event: Event) -> bool:
        return bool(event.details) or self._brief(event) is not event

    def _brief(self, event: Event) -> Event:
        """Beside the turn order, a fight's sides and a round's order are details."""
        ordered = event.kind in ("fight", "round") or turns.is_correction(event)
        if not self._dated and ordered and (event.figures or event.result):
            return evolve(event, figures="", result="")
        return event

    def height(self, row: int) -> int:
        entry = self._model.entries[row]
        words = f"{'  Private  ' * entry.event.private}{self._brief(entry.event).sentence()}{_LINK}▸"
        if entry.id not in self.opened and "\n" not in words and _widest(words) < self._room() * _SURELY:
            lines = 1
        else:
            text = self._set(entry)
            lines = sum(each.lineCount() for each in (text.sentence, *text.details))
        if self._heading(row):
            lines += 2
        return lines * self.leading + 2 * _PADDING

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self.width, self.height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area, state = index.row(), QRect(option.rect), option.state  # type: ignore[attr-defined, unused-ignore]
        entry = self._model.entries[row]
        if heading := self._heading(row):
            place = QRect(_MARGIN, area.top(), area.width() - 2 * _MARGIN, 2 * self.leading - _PADDING)
            painter.setFont(theme.font("heading"))
            painter.setPen(theme.color("accent"))
            heading = painter.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideMiddle, place.width())
            painter.drawText(place, Qt.AlignmentFlag.AlignBottom, heading)
            area.setTop(area.top() + 2 * self.leading)
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, theme.color("hover"))
        left, top = _MARGIN + self._gutter, area.top() + _PADDING
        if time := self._time(row):
            painter.setFont(theme.font("small"))
            painter.setPen(theme.color("muted"))
            painter.drawText(QRect(_MARGIN, top, self._gutter, self.leading), Qt.AlignmentFlag.AlignVCenter, time)
        text = self._set(entry)
        below = top + text.sentence.lineCount() * self.leading
        if entry.event.kind == "note":
            painter.fillRect(left - 7, top + 1, 2, below - top - 2, theme.color("accent"))
        painter.setPen(theme.color("text"))
        text.sentence.draw(painter, QPointF(left, top))
        if text.details:
            painter.fillRect(left + 3, below + 2, 1, area.bottom() - below - _PADDING, theme.color("line"))
        for detail in text.details:
            detail.draw(painter, QPointF(left + _INDENT, below))
            below += detail.lineCount() * self.leading

    def _room(self) -> int:
        return max(self.width - 2 * _MARGIN - self._gutter, 80)

    def _set(self, entry: Entry) -> _Set:
        # An id is given out again after an undo, so the entry itself is compared.
        if (known := self._cache.get(entry.id)) and known.entry is entry:
            return known
        if len(self._cache) > _KEPT:
            self.forget()
        event, is_open, font = entry.event, entry.id in self.opened, theme.font()
        link = [Span(f"{_LINK}{'▾' if is_open else '▸'}", "muted")] if self.opens(event) else []
        details = [[Span(each.text, "text" if each.state_of else "muted")] for each in event.details if is_open]
        spans = [_unbroken(each) for each in marked(event if is_open else self._brief(event))]
        self._cache[entry.id] = _Set(
            entry,
            typeset(spans + link, font, theme.color, self._room(), self.leading),
            [typeset(each, font, theme.color, self._room() - _INDENT, self.leading) for each in details],
        )
        return self._cache[entry.id]

    def _heading(self, row: int) -> str:
        if not self._dated and not row:
            return ""
        entries, world = self._model.entries, self._model.desk.world
        entry, before = entries[row], entries[max(row - 1, 0)]
        day = world.chronicle.date(entry.event.time).date()
        if row and entry.session == before.session and day == world.chronicle.date(before.event.time).date():
            return ""
        session = None if self._model.query.session else world.sessions.get(entry.session)
        return f"{session.name} · {dates.weekday(day)}" if session else dates.weekday(day)

    def _time(self, row: int) -> str:
        if not self._dated:
            return ""
        chronicle, entries = self._model.desk.world.chronicle, self._model.entries
        now, before = (f"{chronicle.date(entries[each].event.time):%H:%M}" for each in (row, max(row - 1, 0)))
        return now if now != before or self._heading(row) else ""
