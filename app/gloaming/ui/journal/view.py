"""The log on the screen: it keeps to the newest line, reads back as it is scrolled, and copies what is selected."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QTableView

from gloaming.campaign import Entry, Notice, Query
from gloaming.exchange.exports.excerpt import excerpt
from gloaming.rules.wording import count
from gloaming.ui import theme
from gloaming.ui.desk import Desk
from gloaming.ui.journal.delegate import LogDelegate
from gloaming.ui.journal.model import PAGE, LogModel
from gloaming.ui.results import FURTHEST_BACK
from gloaming.ui.shell import keys
from gloaming.ui.widgets.basics import is_activation
from gloaming.ui.widgets.menu import Menu

_KEPT = 4 * PAGE
_FAR_BACK = 3000
"""How many more lines Home and Select All read at once."""


class LogView(QTableView):
    """A table of one column: unlike a list, it keeps each row's height, so a new line measures only itself."""

    def __init__(self, desk: Desk, name: str, *, dated: bool = False) -> None:
        super().__init__()
        self.desk = desk
        self.log = LogModel(desk, self, whole=dated)
        self.placeholder = ""
        self._delegate = LogDelegate(self.log, self, dated=dated)
        self._pressed = QPoint()
        self._depth = 0
        self._following = True
        self.setAccessibleName(name)
        self.setModel(self.log)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * self._delegate.leading)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalScrollBar().setSingleStep(self._delegate.leading)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._ranged)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().sliderReleased.connect(self._fill)
        self.log.modelReset.connect(self._measure)
        self.log.rowsInserted.connect(self._inserted)
        self.log.rowsRemoved.connect(self._removed)

    def viewportEvent(self, event: QEvent) -> bool:
        return is_activation(event) or super().viewportEvent(event)

    def show_query(self, query: Query) -> None:
        self._delegate.opened.clear()
        self._following = True
        with self._arranging():
            self.log.show(query)
        self._fill()

    def follow(self, notice: Notice) -> None:
        """Lines come and go only by the reader's own hand, so that brings the view back to the newest."""
        self._delegate.opened -= {each.id for each in notice.removed}
        newest = self.log.entries[-1:]
        with self._arranging():
            self.log.follow(notice)
            self._following |= self.log.entries[-1:] != newest and not notice.amends_notes
            if self._following and len(self.log.entries) > 2 * _KEPT and not self.selectionModel().hasSelection():
                self.log.forget_older(_KEPT)
        self._fill()

    def to_newest(self) -> None:
        self._following = True
        self._arrange(())

    def relabel(self) -> None:
        """The calendar or a session's name has changed."""
        self._measure()
        self.viewport().update()

    def toggle(self, rows: list[int]) -> None:
        """Open the arithmetic under these lines, or close it if it is all open."""
        entries, opened = self.log.entries, self._delegate.opened
        ids = {entries[row].id for row in rows if self._delegate.opens(entries[row].event)}
        if ids:
            self._delegate.opened = opened - ids if ids <= opened else opened | ids
            self._delegate.forget()
            self._following = False
            self._arrange(rows)
            self.scrollTo(self.log.index(rows[-1]))
            self._scrolled()
            self.viewport().update()

    def selected(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def copy(self, *, markdown: bool = False, storyteller: bool = False) -> None:
        """Lines that are open bring their dice along."""
        entries = [self.log.entries[row] for row in self.selected()]
        if not entries:
            self.desk.told.emit("Select the lines to copy first.")
            return
        copied = excerpt(((each.event, each.id in self._delegate.opened) for each in entries), storyteller=storyteller)
        if not copied.lines:
            self.desk.told.emit("Nothing was copied: those lines are private. “Copy with secrets” includes them.")
            return
        data = QMimeData()
        data.setText(copied.markdown if markdown else copied.plain)
        if not markdown:
            data.setHtml(f'<meta charset="utf-8">{copied.html}')
        QGuiApplication.clipboard().setMimeData(data)
        withheld = len(entries) - copied.lines
        self.desk.told.emit(
            f"Copied {count(copied.lines, 'line')}, {'with secrets' if storyteller else 'safe for players'}."
            + (f" Left out: {count(withheld, 'private line')}." if withheld else "")
        )

    def selectAll(self) -> None:
        self._read_older(_FAR_BACK)
        super().selectAll()

    def event(self, event: QEvent) -> bool:
        # While the log has the focus, its keys are not the page's.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            own = (QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll)
            moves = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Up, Qt.Key.Key_Down)
            if any(map(event.matches, own)) or event.key() in moves:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._only_a_note():
                self.edit_note()
            else:
                self.toggle(self.selected())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.log.entries:
            if event.key() == Qt.Key.Key_Home:
                self._read_older(_FAR_BACK)
            self.setCurrentIndex(self.log.index(0 if event.key() == Qt.Key.Key_Home else len(self.log.entries) - 1))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        where = event.position().toPoint()
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if plain_click and (where - self._pressed).manhattanLength() < 6 and (row := self.rowAt(where.y())) >= 0:
            self.toggle([row])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = Menu(self)
        if self._only_a_note():
            menu.addAction("Edit or delete the note…\tEnter", self.edit_note)
        else:
            menu.addAction("Show or hide details\tEnter", lambda: self.toggle(self.selected()))
            self._add_correcting(menu)
        menu.addSeparator()
        self.add_copying(menu)
        menu.setEnabled(self.selectionModel().hasSelection())
        menu.popup(event.globalPos())

    def _add_correcting(self, menu: QMenu) -> None:
        results = self.desk.results
        found = results.behind(self.log.entries[row].id for row in self.selected())
        if not found:
            reason = "only a result applied since opening"
        elif len(found) > 1:
            reason = "select one result"
        elif results.is_too_far_back(found[0]):
            reason = f"more than {FURTHEST_BACK} steps back"
        else:
            key = f"\t{keys.spelled(keys.CORRECT)}" if found[0] is (results.undone or results.last) else ""
            named = (who for row in self.selected() for who in self.log.entries[row].event.who)
            victim = next((who for who in named if who in found[0].resolved.chosen.targets), "")
            menu.addAction(f"Correct…{key}", lambda: self.desk.correct(found[0], victim))
            return
        menu.addAction(f"Correct… ({reason})").setEnabled(False)

    def _chosen_notes(self) -> list[Entry]:
        return [entry for row in self.selected() if (entry := self.log.entries[row]).event.kind == "note"]

    def _only_a_note(self) -> bool:
        return len(self.selected()) == len(self._chosen_notes()) == 1

    def edit_note(self) -> None:
        from gloaming.ui.journal.amend import NoteDialog

        if notes := self._chosen_notes():
            NoteDialog(self.desk, notes[0], self.window()).open()
        else:
            self.desk.told.emit("Select a note first.")

    def add_copying(self, menu: QMenu) -> None:
        menu.addAction("Copy for players\tCtrl+C", lambda: self.copy())
        menu.addAction("Copy for players, as Markdown", lambda: self.copy(markdown=True))
        menu.addAction("Copy with secrets", lambda: self.copy(storyteller=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.log.entries:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme.color("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, self.placeholder)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._delegate.forget()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._arranging():
            super().resizeEvent(event)
            if self._delegate.width != self.viewport().width():
                self._delegate.width = self.viewport().width()
                self._delegate.forget()
                self._measure()
        self._fill()

    def _measure(self) -> None:
        self._arrange(range(len(self.log.entries)))

    def _inserted(self, _: QModelIndex, first: int, last: int) -> None:
        # The line after older ones may lose its heading.
        self._arrange(range(first, min(last + 2, len(self.log.entries))))

    def _removed(self) -> None:
        self._arrange(range(min(1, len(self.log.entries))))

    def _arrange(self, rows: Iterable[int]) -> None:
        with self._arranging():
            for row in rows:
                self.setRowHeight(row, self._delegate.height(row))

    @contextmanager
    def _arranging(self) -> Iterator[None]:
        """Scrolling that happens within is not the reader's. Afterwards, a view that was at the end still is."""
        self._depth += 1
        try:
            yield
            if self._depth == 1:
                self.updateGeometries()
                if self._following:
                    self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        finally:
            self._depth -= 1

    def _ranged(self, low: int, high: int) -> None:
        # The bar keeps its place, so that lines never wrap anew, but has no handle until it is needed.
        self.verticalScrollBar().setEnabled(high > low)

    def _scrolled(self) -> None:
        if not self._depth:
            bar = self.verticalScrollBar()
            self._following = bar.value() == bar.maximum()
            if not bar.isSliderDown():
                self._fill()

    def _fill(self) -> None:
        """Keep some lines ready above those on show."""
        while self.isVisible() and self.log.has_older and self.verticalScrollBar().value() < 3 * self._delegate.leading:
            self._read_older(min(max(PAGE, len(self.log.entries)), _KEPT))

    def _read_older(self, limit: int) -> None:
        bar = self.verticalScrollBar()
        below = bar.maximum() - bar.value()
        with self._arranging():
            self.log.read_older(limit)
            self.updateGeometries()
            bar.setValue(bar.maximum() - below)
