"""What would be written to the log, as sentences."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gloaming.rules.events import Event
from gloaming.rules.wording import DAY, HOUR, MINUTE, span
from gloaming.ui import theme
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.people import Index
from gloaming.ui.widgets.basics import tip

_ROOT = QModelIndex()
_BATCH = 40
"""So many events are measured at a time."""
_WRAPPED = 1000
"""Beyond this many events each gets one line, so that none has to be measured."""
_UNBROKEN = 24
"""A result of up to this many letters stays on one line."""
_INKS = {"harm": "harm", "recovery": "poison", "condition": "condition"}


def offset(seconds: int) -> str:
    """How far into a wait. To the nearest, since healing tends to fall due just short of a whole hour."""
    unit = HOUR if seconds > DAY else MINUTE if seconds > HOUR else 1
    return f"+{span((seconds + unit // 2) // unit * unit)}"


def nearest_first(draft: Draft, events: Sequence[Event]) -> tuple[Event, ...]:
    """A patient's, the player characters' and then the rest, with a heading wherever the clock starts over."""
    # The first line of any care tells of the action itself.
    told = [each for each in events[:1] if not draft.passes_time]
    for event in sorted(events[len(told) :], key=lambda each: draft.remoteness(*each.who) if each.who else -1):
        if told and told[-1].who and draft.remoteness(*told[-1].who) < draft.remoteness(*event.who):
            whose = "the player characters" if any(map(draft.is_player, event.who)) else "the others"
            told.append(Event("round", f"Meanwhile, {whose}:"))
        told.append(event)
    return tuple(told)


class Events(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.events: Sequence[Event] = ()
        self._now = 0

    def set_events(self, events: Sequence[Event], now: int) -> None:
        self.beginResetModel()
        self.events, self._now = events, now
        self.endResetModel()

    def when(self, event: Event) -> str:
        return f"{offset(event.time - self._now)}  " if event.time > self._now and event.kind != "time" else ""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.events)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        event = self.events[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip([event.sentence(), *(detail.text for detail in event.details[:30])])
        return self.when(event) + event.sentence() if role == Qt.ItemDataRole.DisplayRole else None


def _units(text: str) -> int:
    """Qt counts text in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2


class Story(QListView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._events = Events(self)
        self.most_lines = 0
        """How many it asks room for."""
        self.yields = False
        """Whether it makes do with two when its neighbours need the room."""
        self._laid_out: dict[int, QTextLayout] = {}
        self.setAccessibleName("What happens")
        self.setModel(self._events)
        self.setItemDelegate(_Sentence(self))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setBatchSize(_BATCH)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_events(self, events: Sequence[Event], now: int) -> None:
        self._laid_out = {}
        self.setUniformItemSizes(len(events) > _WRAPPED)
        batched = _BATCH < len(events) <= _WRAPPED
        self.setLayoutMode(QListView.LayoutMode.Batched if batched else QListView.LayoutMode.SinglePass)
        self._events.set_events(events, now)
        self.updateGeometry()

    def reveal(self, who: str) -> None:
        if (at := next((i for i, each in enumerate(self._events.events) if who in each.who), None)) is not None:
            self.scrollTo(self._events.index(at), QListView.ScrollHint.PositionAtTop)

    def sizeHint(self) -> QSize:
        first = range(min(len(self._events.events), self.most_lines))
        line = self.fontMetrics().height() + 4
        # Until the dialog opens, its width is a guess, and so is any wrapping.
        wanted = sum(map(self.row_height, first)) if self.window().isVisible() else len(first) * line
        return QSize(0, min(self.most_lines * line, wanted))

    def minimumSizeHint(self) -> QSize:
        wanted = self.sizeHint()
        return wanted.boundedTo(QSize(0, 2 * (self.fontMetrics().height() + 4))) if self.yields else wanted

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._laid_out = {}
        super().resizeEvent(event)
        self.updateGeometry()

    def showEvent(self, event: QShowEvent) -> None:
        self.updateGeometry()
        super().showEvent(event)

    def row_height(self, index: int) -> int:
        return round(self.text(index).boundingRect().height()) + 4

    def text(self, index: int) -> QTextLayout:
        if index not in self._laid_out:
            self._laid_out[index] = self._lay_out(self._events.events[index])
        return self._laid_out[index]

    def _lay_out(self, event: Event) -> QTextLayout:
        # Room is always left for the scroll bar, so that its coming does not wrap the text again.
        width, when = self.width() - self.verticalScrollBar().sizeHint().width(), self._events.when(event)
        text = when + event.sentence()
        bold = event.sentence() if event.kind == "round" else event.result or event.death()
        start, relief = text.rfind(bold), event.relief()
        if len(bold) <= _UNBROKEN:
            text = text[:start] + text[start:].replace(" ", "\N{NO-BREAK SPACE}", bold.count(" "))
        text = re.sub(r"(?<=\d) (?!is )|(?<=[a-z]) (?=\d+ is )", "\N{NO-BREAK SPACE}", text)
        if self.uniformItemSizes():
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width * 0.95))
        layout, ranges = QTextLayout(text, theme.font()), []
        spans = (
            (0, when, "muted", "body"),
            (_units(text[:start]), bold, _INKS.get(event.kind, "text"), "strong"),
            *([(_units(text[: start + len(bold) - len(relief)]), relief, "poison", "strong")] if relief else []),
        )
        for at, part, ink, role in spans:
            style, marked = QTextCharFormat(), QTextLayout.FormatRange()
            style.setForeground(theme.color(ink))
            style.setFontWeight(theme.font(role).weight())
            marked.start, marked.length, marked.format = at, _units(part), style  # type: ignore[attr-defined, unused-ignore]
            ranges.append(marked)
        layout.setFormats(ranges)
        layout.beginLayout()
        top = 0.0
        while not (top and self.uniformItemSizes()) and (line := layout.createLine()).isValid():
            line.setLineWidth(1e5 if self.uniformItemSizes() else width)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout


class _Sentence(QStyledItemDelegate):
    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._story = story

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._story.row_height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.setPen(theme.color("text"))
        self._story.text(index.row()).draw(painter, QPointF(0, self._story.visualRect(index).top() + 2))
