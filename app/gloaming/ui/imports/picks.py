"""A list of characters and entries to tick."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from gloaming.exchange.imports.haul import Thing
from gloaming.rules import cast
from gloaming.rules.character import Character
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.ui import theme
from gloaming.ui.catalogs.views import Rows
from gloaming.ui.imports.values import NOWHERE, Index, Role, checked
from gloaming.ui.widgets.basics import tip
from gloaming.ui.widgets.menu import Menu

_HEADINGS = ("Name", "As", "Note")
_ARROW = " ▾"


class PicksModel(QAbstractTableModel):
    changed = Signal()
    """A tick, a name or a value."""
    refused = Signal(str)
    remarked = Signal(str)
    """The longest note."""

    def __init__(self, rules: Ruleset, *, renaming: bool) -> None:
        super().__init__()
        self._rules, self._renaming = rules, renaming
        self.things: list[Thing] = []
        self.ticked: set[int] = set()
        self._remarks: dict[int, str] = {}

    def show(self, things: Sequence[Thing], ticked: set[int]) -> None:
        self.beginResetModel()
        self.things, self.ticked, self._remarks = list(things), ticked, {}
        self.endResetModel()
        self.changed.emit()

    def chosen(self) -> list[Thing]:
        return [self.things[row] for row in sorted(self.ticked)]

    def tick_all(self, on: bool) -> None:
        self.ticked = set(range(len(self.things))) if on else set()
        self._repaint()
        self.changed.emit()

    def put(self, row: int, thing: Thing) -> None:
        self.things[row] = thing
        self.dataChanged.emit(self.index(row, 0), self.index(row, 1))
        self.changed.emit()

    def has_role(self, row: int) -> bool:
        """Whether the row's role can be changed here."""
        return self._renaming and isinstance(self.things[row], Character)

    def set_remarks(self, remarks: dict[int, str]) -> None:
        self._remarks = remarks
        self.remarked.emit(max(remarks.values(), key=len, default=""))
        self._repaint()

    def _repaint(self) -> None:
        if self.things:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.things) - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.things)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else 2 + self._renaming

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return _HEADINGS[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and index.column() == 0:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
            return flags | Qt.ItemFlag.ItemIsEditable if self._renaming else flags
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), index.column()
        thing = self.things[row]
        match role:
            case Role.DisplayRole | Role.EditRole | Role.ToolTipRole:
                kind = cast.ROLES[thing.role] if isinstance(thing, Character) else self._rules.kinds[thing.kind].label
                text = (thing.name, kind, self._remarks.get(row, ""))[column]
                if column == 1 and role == Role.DisplayRole and self.has_role(row):
                    return text + _ARROW
                return tip(text) if role == Role.ToolTipRole else text
            case Role.CheckStateRole if column == 0:
                return Qt.CheckState.Checked if row in self.ticked else Qt.CheckState.Unchecked
            case Role.ForegroundRole:
                return theme.color(("text", "muted", "accent")[column] if row in self.ticked else "muted")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or index.column():
            return False
        row, thing = index.row(), self.things[index.row()]
        if role == Role.CheckStateRole:
            (self.ticked.add if Qt.CheckState(value) == Qt.CheckState.Checked else self.ticked.discard)(row)
        else:
            try:
                thing = checked(self._rules, evolve(thing, name=str(value)))
            except Refused as reason:
                self.refused.emit(str(reason))
                return False
        self.put(row, thing)
        return True


def _offer_roles(view: Rows, model: PicksModel, index: QModelIndex) -> None:
    if not index.isValid() or not model.has_role(row := index.row()):
        return
    who, menu = model.things[row], Menu(view)
    menu.setAccessibleName("Import as")
    model.modelAboutToBeReset.connect(menu.close)
    for role, label in cast.ROLES.items():
        if role != "extra" and isinstance(who, Character):
            action = menu.addAction(label, partial(model.put, row, evolve(who, role=role)))
            if role == who.role:
                menu.setActiveAction(action)
    menu.popup(view.viewport().mapToGlobal(view.visualRect(index.siblingAtColumn(1)).bottomLeft()))


def picks_view(model: PicksModel, name: str) -> Rows:
    view = Rows(model, name)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    view.setColumnWidth(1, view.fontMetrics().horizontalAdvance(cast.ROLES["foe"] + _ARROW) + 16)
    view.clicked.connect(lambda index: _offer_roles(view, model, index) if index.column() == 1 else None)
    view.entered_key.connect(lambda: _offer_roles(view, model, view.currentIndex()))
    view.horizontalHeader().setStretchLastSection(False)
    view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def fit_notes(longest: str) -> None:
        """The names have whatever room the notes do not need."""
        width = view.fontMetrics().horizontalAdvance
        view.setColumnHidden(2, not longest)
        view.setColumnWidth(2, min(width(longest) + 16, width("n") * 25))

    model.remarked.connect(fit_notes)
    return view
