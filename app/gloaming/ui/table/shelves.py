"""The library's rows: the cast and the catalogs under headings, and how they are painted."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.rules import describe
from gloaming.rules.character import Character
from gloaming.rules.items import Item
from gloaming.rules.likeness import gear_like
from gloaming.rules.world import World
from gloaming.ui import drags, theme
from gloaming.ui.desk import Desk
from gloaming.ui.table.cards import Index
from gloaming.ui.widgets.basics import tip
from gloaming.ui.widgets.matching import closeness, searchable

SHELVES = {"cast": "Cast", "gear": "Gear", "hazards": "Hazards", "effects": "Effects"}
_ROLES = {"player": "Player characters", "foe": "Named characters", "template": "Templates"}
_NO_PARENT = QModelIndex()
_HEADING = Qt.ItemFlag.ItemIsEnabled
_THING = _HEADING | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Row(NamedTuple):
    name: str
    id: str = ""
    """Empty on a heading."""
    cargo: drags.Cargo = "entries"
    folded: str = ""
    """Each name that it goes by, on a line of its own."""


class Group(NamedTuple):
    heading: str
    rows: list[Row]
    called: tuple[str, ...]
    """A search for one of these lists every row."""


def listed_as(entity: object) -> tuple[str, str] | None:
    """As much of a character as decides their row."""
    return (entity.name, entity.role) if isinstance(entity, Character) and entity.role in _ROLES else None


def _entry_row(world: World, entry: Item) -> Row:
    names = (entry.name, *world.ruleset.aliases.get(entry.id, ()))
    return Row(world.ruleset.in_prose(entry), entry.id, "entries", "\n".join(map(searchable, names)))


def _groups(world: World, shelf: str) -> Iterator[Group]:
    if shelf == "cast":
        for role, heading in _ROLES.items():
            cast = (each for each in world.characters.values() if each.role == role)
            rows = [Row(each.name, each.id, "characters", searchable(each.name)) for each in cast]
            yield Group(heading, sorted(rows, key=lambda row: row.folded), (heading,))
    for kind in world.ruleset.kinds.values():
        if kind.shelf == shelf:
            rows = [_entry_row(world, each) for each in world.catalog([kind.key])]
            yield Group(kind.plural, rows, describe.kind_names(world.ruleset, kind.key))


class ShelfModel(QAbstractListModel):
    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.rows: list[Row] = []
        self.closed: set[str] = set()
        self._stock: dict[str, list[Group]] = {}

    def restock(self) -> None:
        self._stock.clear()

    def show(self, shelf: str, search: str) -> None:
        """A search looks on every shelf, the open one first. An exact name comes before all else."""
        words = searchable(search).split()
        whole = " ".join(words)
        best: list[Row] = []
        rest: list[Row] = []
        for each in dict.fromkeys([shelf, *SHELVES]) if words else [shelf]:
            if each not in self._stock:
                self._stock[each] = list(_groups(self.desk.world, each))
            for heading, found, called in self._stock[each]:
                if not (words and any(searchable(name) in (whole, f"{whole}s") for name in called)):
                    for word in words:
                        found = [row for row in found if word in row.folded]
                    found = sorted(found, key=lambda row: closeness(whole, row.folded)) if words else found
                exact = [row for row in found if whole in row.folded.split("\n")] if words else []
                if exact:
                    best += [Row(heading), *dict.fromkeys(exact + found)]
                elif found:
                    rest += [Row(heading), *(found if words or heading not in self.closed else ())]
        rows = best + rest
        if words and not rows and (like := gear_like(self.desk.world, whole)) and like.id:
            rows = [Row("Nearest in the catalog"), _entry_row(self.desk.world, like)]
        if rows != self.rows:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def summary(self, row: Row) -> str:
        world = self.desk.world
        if entry := row.cargo == "entries" and world.entry(row.id):
            return world.ruleset.kinds[entry.kind].summary(entry)
        if world.encounter and world.encounter.combatant(row.id):
            return "in the encounter"
        character = world.characters.get(row.id)
        word = world.ruleset.track.word(character) if character else ""
        return "" if word == "unhurt" else word

    def _explain(self, row: Row) -> list[str]:
        thing = self.desk.world.entry(row.id) if row.cargo == "entries" else self.desk.world.characters.get(row.id)
        if isinstance(thing, Item):
            return [row.name, *describe.explain(self.desk.rules, thing)]
        return [row.name, ", ".join(item.name for item in thing.gear) or "Carries nothing"] if thing else []

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _THING if self.rows[index.row()].id else _HEADING

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].name
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._explain(self.rows[index.row()]))
        return None


class ShelfDelegate(QStyledItemDelegate):
    def __init__(self, model: ShelfModel) -> None:
        super().__init__(model)
        self.model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, QFontMetrics(theme.font()).height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows, whole, state = self.model.rows, option.rect, option.state  # type: ignore[attr-defined, unused-ignore]
        row, area = rows[index.row()], whole.adjusted(4, 0, -4, 0)
        left, right = (
            side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
        )
        if not row.id:
            closed = index.row() + 1 == len(rows) or not rows[index.row() + 1].id
            painter.setFont(theme.font("heading"))
            painter.setPen(theme.color("accent" if state & QStyle.StateFlag.State_HasFocus else "muted"))
            painter.drawText(area.adjusted(0, 5, 0, 0), left, f"{row.name} ›" if closed else row.name)
            return
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole, theme.color("hover"))
            painter.fillRect(whole.left(), whole.top(), 2, whole.height(), theme.color("accent"))
        painter.fillRect(area.left(), whole.bottom(), area.width(), 1, theme.color("hover"))
        painter.setFont(theme.font())
        metrics, summary = painter.fontMetrics(), self.model.summary(row)
        room = max(area.width() // 2, area.width() - metrics.horizontalAdvance(summary) - 10)
        name = metrics.elidedText(row.name, Qt.TextElideMode.ElideRight, room)
        painter.setPen(theme.color("text"))
        painter.drawText(area.adjusted(2, 0, 0, 0), left, name)
        painter.setPen(theme.color("muted"))
        room = area.width() - metrics.horizontalAdvance(name) - 10
        painter.drawText(area, right, metrics.elidedText(summary, Qt.TextElideMode.ElideRight, room + 1))
