"""The Table's right side: everything that can be dragged into a fight."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDrag, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListView, QWidget

from gloaming.campaign import Notice
from gloaming.rules import limits
from gloaming.rules.encounter import Place
from gloaming.ui import drags, theme
from gloaming.ui.table import menus
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.table.shelves import SHELVES, Row, ShelfDelegate, ShelfModel, listed_as
from gloaming.ui.widgets.basics import Button, Label, column, frame, is_activation, row, tip
from gloaming.ui.widgets.controls import NumberBox
from gloaming.ui.widgets.menu import ENTER, Menu

_HINTS = {
    "cast": "Drag onto the list, a side or the board.",
    "gear": "Drag onto a combatant.",
    "hazards": "Drag onto the board or a combatant. Point at one to read it in words.",
    "effects": "Drag onto a combatant or a selection.",
}
_COUNTED = re.compile(r"\s*([1-9][0-9]{0,2}) ?[x×]? +(\S.*?)\s*", re.IGNORECASE)
_FOR_THE_LIST = (*ENTER, Qt.Key.Key_Escape, Qt.Key.Key_Up, Qt.Key.Key_Down)


def _singular(words: str) -> str:
    """As the importer reads `2 Gunmen`. The start of a name is enough to find it, so a last s can always go."""
    from gloaming.exchange.imports.names import read_name

    heading = read_name(f"2 {words}")
    return (heading.name if heading.copies == 2 else words).removesuffix("s") or words


def _is_letter(event: QKeyEvent) -> bool:
    return event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier


class ShelfList(QListView):
    def __init__(self, library: "Library") -> None:
        super().__init__()
        self.library = library
        self.setAccessibleName("Library")
        self.setModel(library.model)
        self.setItemDelegate(ShelfDelegate(library.model))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.DragOnly)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def viewportEvent(self, event: QEvent) -> bool:
        return is_activation(event) or super().viewportEvent(event)

    def chosen(self) -> list[Row]:
        """Characters or entries, never a mix."""
        rows = [self.library.model.rows[n] for n in sorted(index.row() for index in self.selectedIndexes())]
        return [each for each in rows if each.cargo == rows[0].cargo]

    def cargo(self) -> QMimeData:
        rows = self.chosen()
        return drags.pack(rows[0].cargo, [each.id for each in rows])

    def startDrag(self, actions: Qt.DropAction) -> None:
        if rows := self.chosen():
            drag = QDrag(self)
            drag.setMimeData(self.cargo())
            more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
            drag.setPixmap(menus.drag_label(rows[0].name + more))
            drag.exec(Qt.DropAction.CopyAction)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.library.enter(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.library.leave()
        elif _is_letter(event):
            self.library.begin_search()
            self.library.search.setText(event.text())
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # Someone who types a name here is looking for it, and must not set off the page's single keys.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and _is_letter(event):
            event.accept()
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen():
            self.library.menu().popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.library.model.rows:
            words = "Nobody is in the cast yet.\n\nMake characters on the Cast page, or start with the foes below."
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.color("muted"))
                painter.drawText(
                    self.viewport().rect().adjusted(12, 0, -12, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    "Nothing has that name." if self.library.search.text().strip() else words,
                )


class Library(QWidget):
    def __init__(self, gestures: Gestures, board_centre: Callable[[], Place]) -> None:
        super().__init__()
        self.gestures, self._board_centre = gestures, board_centre
        self.shelf = "cast"
        self._count = 0
        """How many the search asks for, as in `3 thugs`."""
        self._summaries: list[str] = []
        self.model = ShelfModel(gestures.desk, self)
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the library")
        self.search.setPlaceholderText("Search every shelf   /")
        self.search.textChanged.connect(self._searched)
        self.search.installEventFilter(self)
        self.list = ShelfList(self)
        self.list.clicked.connect(self._fold)
        self.list.doubleClicked.connect(self._double_clicked)
        self._tabs = {key: Button(label, partial(self.open, key), checkable=True) for key, label in SHELVES.items()}
        for key, tab in self._tabs.items():
            tab.setAccessibleName(f"{SHELVES[key]} shelf")
        self._hint = Label(role="muted", wrap=True)
        self._cast_tools = self._tools()
        tabs = row(*self._tabs.values(), spacing=4)
        self.setLayout(column(self.search, tabs, self.list, self._hint, self._cast_tools, margin=12))

    def _tools(self) -> QWidget:
        gestures = self.gestures
        self.copies = NumberBox(1, limits.COMBATANTS)
        self.copies.setAccessibleName("Copies of a template")
        self.copies.setToolTip(tip("How many numbered copies to add of the next template or named character."))
        self.copies.valueChanged.connect(lambda value: setattr(gestures, "copies", int(value)))
        self.copies.lineEdit().installEventFilter(self)
        self.copies.lineEdit().returnPressed.connect(self._use_copies)
        gestures.added.connect(lambda: self.copies.setValue(self._count or 1))
        hidden = QCheckBox("Add hidden")
        hidden.setAccessibleName("Add hidden")
        hidden.setToolTip(tip("Newcomers never show on the players' screen until you reveal them."))
        hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        hidden.toggled.connect(lambda on: setattr(gestures, "arrive_hidden", on))
        gestures.encounter_made.connect(lambda: hidden.setChecked(False))
        foes = row(Button("Quick foe…", gestures.add_throwaway), Button("Ready foes…", gestures.ready_foes), spacing=6)
        options = row(Label("Copies", "muted"), self.copies, None, hidden)
        return frame("", column(options, Button("Add the party", gestures.add_party), foes, spacing=6))

    def refresh(self, notice: Notice | None) -> None:
        if notice is None or any(
            key[0] == "homebrew" or listed_as(after) != listed_as(notice.before[key])
            for key, after in notice.after.items()
        ):
            self.model.restock()
            self._show()
        if self.shelf == "cast" or self.search.text():
            self._repaint_changed()

    def _repaint_changed(self) -> None:
        """A character's row says how they stand, which most changes leave as it was."""
        first = max(0, self.list.indexAt(self.list.viewport().rect().topLeft()).row())
        rows = self.model.rows[first : first + self.list.height() // 20]
        summaries = [self.model.summary(each) for each in rows if each.cargo == "characters"]
        if summaries != self._summaries:
            self._summaries = summaries
            self.list.viewport().update()

    def open(self, shelf: str) -> None:
        self.shelf = shelf
        self.search.clear()
        self._show()
        self.list.scrollToTop()

    def _show(self) -> None:
        for key, tab in self._tabs.items():
            tab.setChecked(key == self.shelf)
        self._cast_tools.setVisible(self.shelf == "cast")
        self.model.show(self.shelf, self.search.text())
        # A name that begins with a number, such as a calibre, is found as it stands.
        counted = None if self.model.rows else _COUNTED.fullmatch(self.search.text())
        count = int(counted[1]) if counted and int(counted[1]) <= limits.COMBATANTS else 0
        if counted and count:
            self.model.show(self.shelf, _singular(counted[2]))
        if count != self._count:
            self._count = count
            self.copies.setValue(count or 1)
        self._hint.setText("Drag a row, or press Enter to use it." if self.search.text() else _HINTS[self.shelf])

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def leave(self) -> None:
        self.search.clear()
        self.gestures.page.setFocus()

    def _searched(self, text: str) -> None:
        # The key that comes here may be pressed when the search already has the focus.
        if text.startswith("/"):
            self.search.setText(text.lstrip("/"))
            return
        self._show()
        if text.strip() and self.model.rows:
            self._highlight_best()

    def _highlight_best(self) -> None:
        """A count asks for copies, so a template comes before a character of the same name."""
        rows, characters = self.model.rows, self.gestures.desk.world.characters
        cast = ((n, characters[each.id]) for n, each in enumerate(rows) if self._count and each.cargo == "characters")
        best = next((n for n, each in cast if each.role == "template" and each.name == rows[1].name), 1)
        self.list.setCurrentIndex(self.model.index(best))

    def _make_template(self, who: str) -> None:
        self.gestures.make_template(who)
        if self._count:
            self._highlight_best()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.search:
            if event.type() == QEvent.Type.MouseButtonRelease:
                self.copies.selectAll()
        elif isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() == Qt.FocusReason.MouseFocusReason:
            # Once the click has set its cursor, so that typing replaces the last search.
            QTimer.singleShot(0, self.search, self.search.selectAll)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _FOR_THE_LIST:
                self.list.keyPressEvent(event)
                return True
            # No name begins with a space, so this one is meant for the fight.
            if event.key() == Qt.Key.Key_Space and self.search.selectedText() == self.search.text():
                self.leave()
                self.gestures.turns.advance()
                return True
        return False

    def _fold(self, index: QModelIndex) -> None:
        if index.isValid() and not (heading := self.model.rows[index.row()]).id:
            place = index.row()
            self.model.closed ^= {heading.name}
            self._show()
            self.list.setCurrentIndex(self.model.index(place))

    def enter(self, event: QKeyEvent) -> None:
        rows = self.list.chosen()
        if not rows:
            self._fold(self.list.currentIndex())
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.menu().under(self.search)
        elif self.gestures.spot.running:
            self.gestures.page.setFocus()
            self.use()
            self.search.clear()
        else:
            self.use()
            self.search.selectAll()

    def _use_copies(self) -> None:
        rows, characters = self.list.chosen(), self.gestures.desk.world.characters
        ids = [each.id for each in rows if each.id in characters]
        if self.gestures.copies_named(ids) or any(characters[who].role == "template" for who in ids):
            self.use()
            self.leave()

    def _double_clicked(self, index: QModelIndex) -> None:
        if self.model.rows[index.row()].id:
            self.gestures.page.setFocus()
            self.use()

    def use(self) -> None:
        """Characters join the encounter. An entry goes to whoever is selected, or else to whoever acts."""
        rows, subjects = self.list.chosen(), self.gestures.spot.subjects
        ids = [each.id for each in rows]
        if rows and rows[0].cargo == "characters":
            self.gestures.add(ids)
        elif rows and subjects:
            self.gestures.use(ids, subjects)
        elif rows:
            self.gestures.desk.told.emit("Select a combatant first, or drag this onto one.")

    def menu(self) -> Menu:
        gestures, menu, rows = self.gestures, Menu(self), self.list.chosen()
        ids, desk = [each.id for each in rows], gestures.desk
        menu.triggered.connect(lambda: gestures.page.setFocus())
        if rows[0].cargo == "characters":
            menu.item("Add to the encounter", self.use, "Enter")
            for side in gestures.sides():
                menu.item(f"Add to {side}", partial(gestures.add, ids, side))
            menu.item("Add to a new side…", partial(gestures.new_side, ids))
            menu.item("Add on the board", lambda: gestures.add(ids, at=self._board_centre()))
            menu.addSeparator()
            if desk.world.characters[ids[0]].role == "foe":
                menu.item("Make a template", partial(self._make_template, ids[0]))
            menu.item("Open sheet", partial(desk.sheet_requested.emit, ids[0]))
            return menu
        entries, subjects = gestures.entries(ids), gestures.spot.subjects
        kind = desk.rules.kinds[entries[0].kind]
        if subjects and kind.verb:
            menu.item(f"Apply to {gestures.spot.names(subjects)}…", self.use, "Enter")
        if subjects and kind.carried:
            label = f"Give to {gestures.spot.names(subjects)}"
            menu.item(label, partial(gestures.give, entries, subjects), "" if kind.verb else "Enter")
        elif kind.carried and gestures.spot.combatants:
            branch = menu.branch("Give to")
            for each in gestures.spot.combatants:
                branch.item(gestures.spot.names([each.id]), partial(gestures.give, entries, [each.id]))
        if kind.shelf == "hazards":
            menu.item("Set down on the board", lambda: gestures.set_down(entries[0], self._board_centre()))
        menu.addSeparator()
        menu.item("Show in the catalog", partial(desk.entry_requested.emit, ids[0]))
        return menu
