"""The catalogs as a table. It sorts and filters for itself: a proxy would call into Python for every row."""

import re
from bisect import insort
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt

from gloaming.rules import describe
from gloaming.rules.effects import EFFECTS
from gloaming.rules.fields import Field
from gloaming.rules.items import Item
from gloaming.rules.likeness import gear_like
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Value
from gloaming.rules.wording import span
from gloaming.ui import drags, theme
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import tip
from gloaming.ui.widgets.matching import closeness, searchable

Index = QModelIndex | QPersistentModelIndex
Test = Callable[[Item], bool]
ROOT = QModelIndex()
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ALIGNMENT, _INK = Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ForegroundRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_BY_NAME = (0, Qt.SortOrder.AscendingOrder)
_NUMBER = re.compile(r"(\d{1,15}(?:\.\d+)?)")


@lru_cache(maxsize=16_384)
def natural(text: str) -> tuple[Any, ...]:
    """A sort key under which 9 comes before 10."""
    parts: list[Any] = _NUMBER.split(text.casefold())
    parts[1::2] = map(float, parts[1::2])
    return tuple(parts)


def tell_value(rules: Ruleset, field: Field, value: Value | None) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case tuple():
            return ", ".join(map(field.label_of, value))
        case str():
            return field.label_of(value)
    if field.type == "duration":
        return span(int(value), rules.round_seconds)
    number = f"{value:g}".replace("-", "−")
    return f"{number} {rules.unit}" if field.type == "length" else number


class Column(NamedTuple):
    label: str
    text: Callable[[Item], str]
    key: Callable[[Item], Any] | None = None
    """Without one, it sorts by its text."""
    muted: bool = False


def _summary(rules: Ruleset, item: Item) -> str:
    return rules.kinds[item.kind].summary(item) or next(iter(describe.explain(rules, item)), "").partition("\n")[0]


def _field_column(rules: Ruleset, field: Field) -> Column:
    def text(item: Item) -> str:
        return tell_value(rules, field, item.values.get(field.key))

    if field.type == "choice":
        order = {choice.key: index for index, choice in enumerate(field.choices)}
        return Column(field.label, text, lambda item: order.get(item.text(field.key), -1))
    if field.type in ("number", "length", "duration", "flag"):
        return Column(field.label, text, lambda item: item.length(field.key))
    return Column(field.label, text)


def filters(rules: Ruleset, kind: str, entries: Sequence[Item]) -> dict[str, Test]:
    """What these entries can be narrowed to, by label. Without a kind, only their effects are on offer."""
    found: dict[str, Test] = {}

    def having(key: str, wanted: Value) -> Test:
        return lambda item: item.values.get(key) == wanted

    def carrying(effect: str) -> Test:
        return lambda item: item.has_effect(effect)

    held = {pair for item in entries for pair in item.values.items()} if kind else set()
    for field in rules.kinds[kind].fields if kind else ():
        if field.type == "flag" and (field.key, True) in held:
            found[field.label] = having(field.key, True)
        for choice in field.choices:
            if choice.key and (field.key, choice.key) in held:
                found[f"{field.label}: {choice.label}"] = having(field.key, choice.key)
    effects = {effect.kind for item in entries for effect in item.effects}
    return found | {f"Effect: {rule.label}": carrying(key) for key, rule in EFFECTS.items() if key in effects}


class CatalogModel(QAbstractTableModel):
    """One kind has a column for each of its main fields; several kinds share a summary. `brief` keeps two columns."""

    def __init__(self, desk: Desk, *, brief: bool = False) -> None:
        super().__init__()
        self._desk, self._brief = desk, brief
        self.columns: list[Column] = []
        self.entries: list[Item] = []
        """Those on show."""
        self.unfiltered: list[Item] = []
        self._rows: dict[str, int] | None = None
        self._words: dict[str, tuple[Item, str]] = {}
        self._order = _BY_NAME
        self._search: list[str] = []
        self._typed = ""
        self.guessing = False
        """Nothing has the words searched for, and what is on show is only like it."""
        self._tests: Sequence[Test] = ()

    def load(self, kinds: Sequence[str], changed: Collection[str] = ()) -> None:
        """Read the entries of these kinds again. If just one has `changed`, the rest keep their order."""
        self.beginResetModel()
        world, in_order = self._desk.world, len(changed) == 1 and self._order == _BY_NAME
        if in_order:
            fresh = [item for item in map(world.entry, changed) if item and item.kind in kinds]
            self.unfiltered = [item for item in self.unfiltered if item.id not in changed]
            for item in fresh:
                insort(self.unfiltered, item, key=self._by_name)
        else:
            fresh = self.unfiltered = world.catalog(kinds)
        self.columns = self._columns(kinds)
        for item in fresh:
            if item.id not in self._words or self._words[item.id][0] is not item:
                self._words[item.id] = item, self._searchable(item)
        (self._filter if in_order else self._sort)()
        self.endResetModel()

    def narrow(self, search: str, tests: Sequence[Test] = ()) -> None:
        self.beginResetModel()
        self._typed, self._search, self._tests = search, searchable(search).split(), tests
        self._filter()
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if (column, order) != self._order:
            self.beginResetModel()
            self._order = column, order
            self._sort()
            self.endResetModel()

    def likeliest(self) -> int | None:
        """The row that the search names outright, or else the first of those whose names come closest."""
        wanted, world = " ".join(self._search), self._desk.world
        named = world.find(wanted, world.ruleset.kinds) if wanted else None
        if named and (row := self.row_of(named.id)) is not None:
            return row
        if not wanted:
            return 0 if self.entries else None
        ranks = [closeness(wanted, self._words[item.id][1].partition("\n")[0]) for item in self.entries]
        return ranks.index(min(ranks)) if ranks else None

    def row_of(self, id: str) -> int | None:
        if self._rows is None:
            self._rows = {item.id: row for row, item in enumerate(self.entries)}
        return self._rows.get(id)

    def _by_name(self, item: Item) -> tuple[Any, ...]:
        return natural(self._desk.rules.in_prose(item))

    def _columns(self, kinds: Sequence[str]) -> list[Column]:
        rules = self._desk.rules
        name = Column("Name", rules.in_prose)
        summary = Column("Summary", partial(_summary, rules), muted=self._brief)
        if self._brief:
            return [name, summary]
        if len(kinds) == 1:
            middle = [_field_column(rules, field) for field in rules.kinds[kinds[0]].fields if field.main] or [summary]
        else:
            middle = [Column("Kind", lambda item: rules.kinds[item.kind].label, muted=True), summary]
        if any(item.effects for item in self.unfiltered):
            middle.append(Column("Special effects", lambda item: ", ".join(describe.effect_names(rules, item))))
        return [name, *middle]

    def _searchable(self, item: Item) -> str:
        rules = self._desk.rules
        names = (item.name, *rules.aliases.get(item.id, ()))
        words = (*describe.kind_names(rules, item.kind), item.notes, *describe.effect_names(rules, item))
        return "\n".join(searchable(" ".join(each)) for each in (names, words))

    def _sort(self) -> None:
        index, order = self._order
        backwards = order == Qt.SortOrder.DescendingOrder
        by_name = not 0 < index < len(self.columns)
        self.unfiltered.sort(key=self._by_name, reverse=backwards and by_name)
        if not by_name:
            column = self.columns[index]
            self.unfiltered.sort(key=column.key or (lambda item: natural(column.text(item))), reverse=backwards)
        self._filter()

    def _filter(self) -> None:
        entries, words = self.unfiltered, self._words
        for word in self._search:
            entries = [item for item in entries if word in words[item.id][1]]
        self.guessing = bool(self._search) and not entries
        if self.guessing and (like := gear_like(self._desk.world, self._typed)):
            entries = [item for item in self.unfiltered if item.id == like.id]
        for test in self._tests:
            entries = list(filter(test, entries))
        self.entries, self._rows = list(entries), None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _INK, _TIP) or not index.isValid():
            return None
        item, column = self.entries[index.row()], self.columns[index.column()]
        if role == _DISPLAY:
            return column.text(item)
        if role == _TIP:
            return tip([item.name, *describe.explain(self._desk.rules, item)] if self._brief else column.text(item))
        return theme.color(self.ink(item, index.column()))

    def ink(self, item: Item, column: int) -> str:
        if column == 0 and item.id in self._desk.world.homebrew:
            return "accent"
        return "muted" if self.columns[column].muted else "text"

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.columns):
            if role == _DISPLAY:
                return self.columns[section].label
            if role == _ALIGNMENT:
                return _LEFT
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def mimeTypes(self) -> list[str]:
        return [drags.mime_type("entries")]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return drags.pack("entries", dict.fromkeys(self.entries[index.row()].id for index in indexes))
