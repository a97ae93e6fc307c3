"""A pop-up menu whose rows can be found by typing."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF, Qt, QTimerEvent
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gloaming.ui import theme
from gloaming.ui.widgets.basics import literal, tip
from gloaming.ui.widgets.matching import closeness, searchable

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HINTED = 4
"""From this many letters, a word that is in no name is sought in the hints."""
_INDENT = 32
"""The most room that a row leaves before its words."""


class Menu(QMenu):
    """Built for one showing."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        self.setToolTipsVisible(True)
        self._typed = ""
        self._sought_last = False
        self._hints: dict[QAction, str] = {}
        self._branches: dict[QAction, Menu] = {}
        self._trunk = parent if isinstance(parent, Menu) else None
        if not title:
            self.aboutToHide.connect(self.deleteLater)

    def item(
        self, label: str, run: Callable[[], object], key: str = "", *, checked: bool | None = None, hint: str = ""
    ) -> None:
        label = self.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, 420)
        action = self.addAction(f"{literal(label)}\t{key}" if key else literal(label))
        action.setToolTip(tip(hint))
        self._hints[action] = f" {searchable(hint)}"
        action.triggered.connect(lambda: run())
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters go to the first row with a word that they begin, here or in a branch. Enter runs no other row."""
        typist, letter = self._typist(), event.text().casefold()
        if letter.isalnum() or (letter and letter.isprintable() and typist._typed):
            typist._seek(typist._typed + letter)
        elif event.key() == Qt.Key.Key_Backspace:
            typist._seek(typist._typed[:-1])
        elif event.key() != Qt.Key.Key_Shift:
            typed, typist._typed = typist._typed, ""
            typist.update()
            path = typist._find(typed)
            if not typed or event.key() not in ENTER or (path and path[-1][1] not in path[-1][0]._branches):
                super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.activeAction()
        super().mouseMoveEvent(event)
        if self.activeAction() is not before:
            typist = self._typist()
            typist._typed = ""
            typist.update()

    def timerEvent(self, event: QTimerEvent) -> None:
        """A second after a branch closes, Qt drops the highlight unless the mouse is over the menu."""
        super().timerEvent(event)
        if (typist := self._typist())._typed and self.isVisible() and not self.activeAction():
            typist._seek(typist._typed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._typed:
            metrics = self.fontMetrics()
            text = metrics.elidedText(self._typed, Qt.TextElideMode.ElideLeft, self.width() // 2)
            area = self.badge_area(text)
            with QPainter(self) as painter:
                painter.setPen(theme.color("accent" if self._find(self._typed) else "harm"))
                painter.setBrush(theme.color("ground"))
                painter.drawRect(area)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)

    def badge_area(self, text: str) -> QRectF:
        """At the end of the first row with room for it, or else of the other row where it covers least."""
        metrics = self.fontMetrics()
        area = QRectF(0, 2, metrics.horizontalAdvance(text) + 16, metrics.height() + 8)
        area.moveRight(self.width() - 3)

        def covered(row: QAction) -> float:
            ends = self.width() if "\t" in row.text() or row in self._branches else _INDENT
            return max(0, ends + metrics.horizontalAdvance(row.text()) - area.left())

        def cost(row: QAction) -> tuple[bool, float]:
            return row is self.activeAction() and covered(row) > 0, covered(row)

        rows = [row for row in self.actions() if row.text() and self.rect().contains(self.actionGeometry(row))]
        if rows:
            area.moveTop(self.actionGeometry(min(rows, key=cost)).center().y() - area.height() / 2)
        return area

    def _typist(self) -> "Menu":
        """A branch that opens in mid-word gets the keys, but the word belongs to the menu that it began in."""
        above = self._trunk._typist() if self._trunk else self
        return above if above._typed else self

    def _paths(self) -> Iterator[list[tuple["Menu", QAction]]]:
        yield from ([(self, action)] for action in self.actions())
        for action, branch in sorted(self._branches.items(), key=lambda each: each[1]._sought_last):
            yield from ([(self, action), *path] for path in branch._paths())

    def _find(self, typed: str) -> list[tuple["Menu", QAction]]:
        """A whole name wins: “Aim” is not the start of “Aiming”. The start of a name beats a later word."""
        named = ((searchable(path[-1][1].text().partition("\t")[0].rstrip("…")), path) for path in self._paths())
        word = searchable(typed)
        if found := [(name, path) for name, path in named if typed and f" {word}" in f" {name.replace('(', '')}"]:
            return min(found, key=lambda each: closeness(word, each[0]))[1]
        hinted = (path for path in self._paths() if f" {word}" in path[-1][0]._hints.get(path[-1][1], ""))
        return next(hinted, []) if len(word) >= _HINTED else []

    def _seek(self, typed: str) -> None:
        self._typed, path = typed, self._find(typed)
        self.update()
        for action, branch in self._branches.items():
            if (self, action) not in path:
                branch.hide()
        for menu, action in path:
            menu.setActiveAction(action)
        if not path:
            self.setActiveAction(None)  # type: ignore[arg-type, unused-ignore]

    def branch(self, title: str, *, sought_last: bool = False) -> "Menu":
        menu = Menu(self, title)
        menu._sought_last = sought_last
        self._branches[self.addMenu(menu)] = menu
        return menu

    def under(self, widget: QWidget) -> None:
        """Or over it, where the screen ends too soon."""
        at, height = widget.mapToGlobal(widget.rect().bottomLeft()), self.sizeHint().height()
        if at.y() + height > widget.screen().availableGeometry().bottom():
            at.setY(at.y() - widget.height() - height)
        self.popup(at)
