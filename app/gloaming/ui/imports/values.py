"""The values of one character or entry in a preview, as a table that can be edited."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gloaming.exchange.imports.haul import Thing
from gloaming.rules import cast, describe
from gloaming.rules.character import Character
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, Value, evolve
from gloaming.rules.world import World
from gloaming.ui import theme
from gloaming.ui.catalogs.form import field_control
from gloaming.ui.catalogs.model import tell_value
from gloaming.ui.catalogs.views import Rows
from gloaming.ui.widgets.basics import tip
from gloaming.ui.widgets.controls import Control

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NOWHERE = QModelIndex()
_ROLES = tuple(Choice(key, name) for key, name in cast.ROLES.items() if key != "extra")


class Slot(NamedTuple):
    field: Field
    value: Value | None
    change: Callable[[Any], Thing] | None = None
    """Gives the thing with another value here. None for a heading, and for what is only shown."""
    heading: bool = False


def _heading(text: str) -> Slot:
    return Slot(Field("", text, "text"), "", heading=True)


def _attribute(thing: Thing, field: Field) -> Slot:
    return Slot(field, getattr(thing, field.key), lambda value: evolve(thing, **{field.key: value}))


def _keyed(who: Character, table: str, field: Field, value: Value | None) -> Slot:
    return Slot(field, value, lambda new: evolve(who, **{table: getattr(who, table) | {field.key: new}}))


def _with_value(item: Item, field: Field, value: Value) -> Item:
    values = item.values | {field.key: value}
    return evolve(item, values={key: v for key, v in values.items() if v or key != field.key or field.default})


def _item_slots(rules: Ruleset, item: Item, put: Callable[[Item], Thing], *, brief: bool) -> Iterator[Slot]:
    def change(field: Field, value: Value) -> Thing:
        return put(_with_value(item, field, value))

    for field in rules.kinds[item.kind].fields:
        if field.main or not brief or item.values.get(field.key):
            yield Slot(field, item.values.get(field.key), partial(change, field))
    if item.effects:
        yield Slot(Field("", "Special effects", "text"), ", ".join(describe.effect_names(rules, item)))


def _character_slots(rules: Ruleset, who: Character) -> Iterator[Slot]:
    def number(key: str, label: str) -> Field:
        return Field(key, label, "number", 0)

    def carry(old: Item, new: Item) -> Character:
        return evolve(who, gear=tuple(new if each is old else each for each in who.gear))

    yield _attribute(who, Field("role", "Role", "choice", "foe", choices=_ROLES))
    yield _heading("Attributes")
    for field in (*(number(key, rules.labels[key]) for key in rules.attribute_keys), *rules.ratings):
        # A power can give what is not rated. Adding to a rating here would count it twice after an edit.
        yield _keyed(who, "traits", field, rules.rating(who, field.key) or rules.in_force(who, field.key))
    yield _heading("Skills")
    # The trained ones first, since they are what is checked against the source.
    for key in sorted(rules.skill_keys, key=lambda key: not who.traits.get(key)):
        label = f"{rules.labels[key]} ({who.specialties[key]})" if key in who.specialties else rules.labels[key]
        yield _keyed(who, "traits", number(key, label), rules.rating(who, key))
    derived = {each.key: each.label for each in rules.derived(who)}
    for table, title in (("overrides", "Set by hand"), ("reserves", "Pools"), ("merits", rules.merits_label)):
        if getattr(who, table):
            yield _heading(title)
        for key, value in getattr(who, table).items():
            label = derived.get(key, key.title()) if table == "overrides" else key
            yield _keyed(who, table, number(key, label), value)
    for item in who.gear:
        yield _heading(item.name)
        yield from _item_slots(rules, item, partial(carry, item), brief=True)
    yield _heading("More")
    yield from (_attribute(who, Field(key, key.title(), "names")) for key in ("powers", "tags"))
    yield from (_keyed(who, "about", field, who.about[field.key]) for field in rules.about if field.key in who.about)
    yield Slot(Field("", "Notes", "text"), who.notes)


def slots(rules: Ruleset, thing: Thing) -> list[Slot]:
    name = _attribute(thing, Field("name", "Name", "text"))
    if isinstance(thing, Character):
        return [name, *_character_slots(rules, thing)]
    values = _item_slots(rules, thing, lambda item: item, brief=False)
    return [name, *values, _attribute(thing, Field("notes", "Notes", "text"))]


def checked(rules: Ruleset, thing: Thing) -> Thing:
    return cast.checked_character(rules, thing) if isinstance(thing, Character) else rules.checked_item(thing)


class ValuesModel(QAbstractTableModel):
    edited = Signal(object)
    """The character or entry as it now is."""
    refused = Signal(str)

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self.slots: list[Slot] = []
        self._thing: Thing | None = None

    def show(self, thing: Thing | None) -> None:
        if thing is not self._thing:
            self.beginResetModel()
            self._thing, self.slots = thing, slots(self.world.ruleset, thing) if thing else []
            self.endResetModel()

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.slots)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.slots[index.row()].heading:
            return Qt.ItemFlag.NoItemFlags
        slot, flags = self.slots[index.row()], super().flags(index)
        if slot.change is None or index.column() == 0:
            return flags
        return flags | (Qt.ItemFlag.ItemIsUserCheckable if slot.field.type == "flag" else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        field, value, _, heading = self.slots[index.row()]
        flag = field.type == "flag" and index.column() == 1
        if value is None and any(not each.key for each in field.choices):
            value = ""
        text = "" if flag else tell_value(self.world.ruleset, field, value) if index.column() else field.label
        match role:
            case Role.DisplayRole:
                return " ".join(text.split())
            case Role.ToolTipRole:
                return tip(text[:2000].splitlines() if index.column() else [*filter(None, (field.label, field.hint))])
            case Role.CheckStateRole if flag:
                return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            case Role.FontRole if heading:
                return theme.font("heading")
            case Role.ForegroundRole:
                return theme.color("accent" if heading else "text" if index.column() and value else "muted")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or not (change := self.slots[index.row()].change):
            return False
        if role == Role.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        try:
            self._thing = checked(self.world.ruleset, change(value))
        except Refused as reason:
            self.refused.emit(str(reason))
            return False
        # Rows keep their places while one is being edited.
        fresh = slots(self.world.ruleset, self._thing)
        if len(fresh) != len(self.slots):
            self.beginResetModel()
            self.slots = fresh
            self.endResetModel()
        else:
            self.slots = fresh
            self.dataChanged.emit(self.index(0, 0), self.index(len(fresh) - 1, 1))
        self.edited.emit(self._thing)
        return True


class _Editors(QStyledItemDelegate):
    """The same controls as the catalogs' forms."""

    def __init__(self, model: ValuesModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._controls: dict[QWidget, tuple[Control, Value]] = {}

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, value, *_ = self._model.slots[index.row()]
        made = field_control(self._model.world, field, {} if value is None else {field.key: value}, lambda: None)
        made.widget.setParent(parent)
        made.widget.setAutoFillBackground(True)
        if isinstance(made.widget, QComboBox):
            made.widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            made.widget.activated.connect(lambda: self.commitData.emit(made.widget))
        self._controls[made.widget] = made, made.value()
        return made.widget

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._controls.pop(editor, None)
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """`createEditor` has."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if editor in self._controls:
            made, shown = self._controls[editor]
            # A one-line control would flatten a note that was only looked at.
            if made.value() != shown:
                self._controls[editor] = made, made.value()
                self._model.setData(index, made.value())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        cell = option.rect  # type: ignore[attr-defined, unused-ignore]
        # A box's arrow and padding need more room than its text did, which it takes from the label.
        lacking = editor.sizeHint().width() - cell.width() if isinstance(editor, QComboBox) else 0
        editor.setGeometry(cell.adjusted(-min(max(0, lacking), cell.left()), 0, 0, 0))


def values_view(model: ValuesModel) -> Rows:
    view = Rows(model, "Values")
    view.setItemDelegate(_Editors(model, view))
    view.horizontalHeader().hide()
    view.setColumnWidth(0, view.fontMetrics().horizontalAdvance("n") * 19)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed | QAbstractItemView.EditTrigger.AnyKeyPressed)

    def edit(index: QModelIndex) -> None:
        # A box passes on the Enter that closes it.
        idle = view.state() != QAbstractItemView.State.EditingState
        if idle and index.siblingAtColumn(1).flags() & Qt.ItemFlag.ItemIsEditable:
            view.setCurrentIndex(index.siblingAtColumn(1))
            view.edit(index.siblingAtColumn(1))

    view.clicked.connect(edit)
    view.entered_key.connect(lambda: edit(view.currentIndex()))
    return view
