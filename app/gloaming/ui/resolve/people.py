"""Choosing who acts and who is acted on, from a cast of any size."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListView

from gloaming.rules.fields import Choice
from gloaming.rules.prepare import on_hand
from gloaming.rules.world import World
from gloaming.ui.widgets.basics import Button, Label, column, literal, row
from gloaming.ui.widgets.matching import closeness, searchable
from gloaming.ui.widgets.menu import ENTER

Index = QModelIndex | QPersistentModelIndex
Ids = tuple[str, ...]
_ROOT = QModelIndex()
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def enemies_first(world: World, attacker: str) -> Callable[[str], tuple[bool, ...]]:
    """Sorts the attacker's enemies in the fight, then their allies, then the rest. In each, those who are up lead."""
    sides = {each.id: each.side for each in world.encounter.combatants} if world.encounter else {}

    def rank(who: str) -> tuple[bool, ...]:
        place = (who not in sides, sides.get(who) == sides[attacker]) if attacker in sides else ()
        return *place, world.ruleset.is_out(world.characters[who])

    return rank


def _marked(world: World, who: str, name: str) -> str:
    """The name, with whatever makes them an unlikely choice."""
    if not (character := world.characters.get(who)):
        return name
    status: str = world.ruleset.track.status(character)
    fight = world.encounter
    if status == "ok" and world.ruleset.is_out(character):
        status = "surrendered"
    elif status == "ok" and fight and fight.running and not fight.combatant(who):
        status = "not in this fight"
    return name if status == "ok" else f"{name} · {status}"


class DropButton(Button):
    """Drops down a list. As with a combo box, Space opens it and Enter is left to the dialog."""

    def show_text(self, text: str) -> None:
        self.setText(f"{literal(text)}  ▾".lstrip())


class PeopleButton(DropButton):
    """Names who is chosen, and drops down a list to search. `empty` is what choosing nobody is called."""

    def __init__(
        self, world: World, label: str, picked: Callable[[Ids], None], *, several: bool, empty: str = ""
    ) -> None:
        super().__init__(label)
        self.world, self.picked, self.several, self.empty = world, picked, several, empty
        self.ids: Ids = ()
        self.barred = ""
        self.extras_first = self.hostile = False
        self.is_listing = False
        self.clicked.connect(self._drop_down)

    def show_ids(self, ids: Sequence[str], barred: str = "") -> None:
        self.ids, self.barred = tuple(who for who in ids if who in self.world.characters), barred
        names = [self.world.characters[who].name for who in self.ids]
        metrics, told = self.fontMetrics(), ", ".join(names) or self.empty or "Choose"
        room = metrics.height() * 11
        if len(names) > 2 or (len(names) == 2 and metrics.horizontalAdvance(told) > room):
            told = f"{len(names)} chosen"
        self.show_text(metrics.elidedText(told, Qt.TextElideMode.ElideMiddle, room))

    def _drop_down(self) -> None:
        popup, screen = _Popup(self), self.screen().availableGeometry()
        popup.adjustSize()
        at = self.mapToGlobal(QPoint(0, self.height() + 2))
        popup.move(min(at.x(), screen.right() - popup.width()), min(at.y(), screen.bottom() - popup.height()))
        self.is_listing = True
        popup.show()


class People(QAbstractListModel):
    def __init__(self, button: PeopleButton, parent: QObject) -> None:
        super().__init__(parent)
        self._button = button
        listed = {each.key: each for each in on_hand(button.world, button.extras_first) if each.key != button.barred}
        absent = [Choice(who, button.world.characters[who].name) for who in button.ids if who not in listed]
        nobody = [Choice("", button.empty)] if button.empty else []
        order = sorted(listed, key=enemies_first(button.world, button.barred)) if button.hostile else listed
        self._all = [*nobody, *absent, *(listed[who] for who in order)]
        self.found = self._all

    def search(self, text: str) -> None:
        wanted = searchable(text)
        self.beginResetModel()
        self.found = [each for each in self._all if wanted in searchable(each.label)]
        if wanted:
            self.found.sort(key=lambda each: closeness(wanted, searchable(each.label)))
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.found)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        who, name, _ = self.found[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole and self._button.several:
            ticked = who in self._button.ids if who else not self._button.ids
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.SizeHintRole:
            return QSize(0, self._button.fontMetrics().height() + 10)
        return _marked(self._button.world, who, name) if role == Qt.ItemDataRole.DisplayRole else None


class _Popup(QFrame):
    def __init__(self, button: PeopleButton) -> None:
        super().__init__(button, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._button, self._people = button, People(button, self)
        self._ticking = False
        self._search, self._list = QLineEdit(), QListView()
        self._search.setAccessibleName("Find a character")
        self._search.setPlaceholderText("Type a name")
        self._search.textChanged.connect(self._searched)
        self._search.installEventFilter(self)
        line = self.fontMetrics().height()
        self._list.setAccessibleName("Characters")
        self._list.setUniformItemSizes(True)
        self._list.setModel(self._people)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedSize(line * 18, (line + 10) * min(12, max(2, len(self._people.found))) + 2)
        self._list.viewport().installEventFilter(self)
        self._no_match = Label("Nobody on hand has that name.", "muted")
        self._list.setLayout(column(self._no_match, None, margin=8))
        self._no_match.hide()
        parts = column(self._search, self._list, margin=8, spacing=6)
        world = button.world
        if not self._people.found:
            parts.addWidget(Label("Nobody is on hand. Make a character under Cast.", "muted", wrap=True))
        elif button.several:
            sides = world.encounter.sides[:3] if world.encounter else []
            buttons = (Button(f"All {side}", lambda side=side: self._tick_side(side), role="quiet") for side in sides)  # type: ignore[misc]
            parts.addLayout(row(*buttons, None, spacing=2))
            parts.addWidget(Label("For several, tick the boxes: arrows, then Space.", "muted"))
        self.setLayout(parts)
        current = next((i for i, each in enumerate(self._people.found) if each.key in button.ids), 0)
        self._list.setCurrentIndex(self._people.index(current))
        self._search.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._button.is_listing = False
        super().closeEvent(event)
        if self._ticking:
            self._button.picked(self._button.ids)

    def _searched(self, text: str) -> None:
        self._people.search(text)
        self._no_match.setVisible(bool(text) and not self._people.found)
        self._list.setCurrentIndex(self._people.index(0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            on_box = event.position().x() < self.fontMetrics().height() * 1.6
            held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
            ticks = self._button.several and (on_box or bool(held) or self._ticking)
            (self._tick if ticks else self._choose)(self._list.indexAt(event.position().toPoint()))
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._pressed(event)
        return False

    def _pressed(self, event: QKeyEvent) -> bool:
        current = self._list.currentIndex()
        if event.key() in _ARROWS:
            QApplication.sendEvent(self._list, event)
            self._search.selectAll()
        elif event.key() in ENTER and self._ticking:
            self.close()
        elif event.key() in ENTER:
            self._choose(current)
        elif event.key() == Qt.Key.Key_Space and self._button.several and not self._in_a_name():
            self._tick(current)
            self._search.selectAll()
        else:
            return False
        return True

    def _in_a_name(self) -> bool:
        """A space is part of what is being typed until an arrow key picks out a character."""
        return bool(self._search.text()) and not self._search.hasSelectedText()

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            who = self._people.found[index.row()].key
            self.close()
            self._button.picked((who,) if who else ())

    def _tick(self, index: QModelIndex) -> None:
        if index.isValid():
            who, ids = self._people.found[index.row()].key, self._button.ids
            self._ticked(tuple(each for each in ids if each != who) if who in ids else (*ids, who) if who else ())

    def _tick_side(self, side: str) -> None:
        encounter, button = self._button.world.encounter, self._button
        members = [each.id for each in encounter.combatants if each.side == side] if encounter else []
        if button.hostile:
            rules, characters = button.world.ruleset, button.world.characters
            members = [who for who in members if not rules.is_out(characters[who])] or members
        self._ticked(tuple(dict.fromkeys(who for who in (*button.ids, *members) if who != button.barred)))

    def _ticked(self, ids: Ids) -> None:
        self._ticking = True
        self._button.picked(ids)
        self._list.viewport().update()
        self._search.setFocus()
