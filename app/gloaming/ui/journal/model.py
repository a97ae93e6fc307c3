"""The newest entries that answer a query. Older ones are read a page at a time, so the log's length costs nothing."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from gloaming.campaign import Entry, Notice, Query
from gloaming.exchange.exports.mending import is_unseen_healing
from gloaming.ui.desk import Desk

Index = QModelIndex | QPersistentModelIndex
PAGE = 50
_ROOT = QModelIndex()


class LogModel(QAbstractListModel):
    def __init__(self, desk: Desk, parent: QObject | None = None, *, whole: bool = True) -> None:
        """Unless it is `whole`, foes' healing off stage is left out: after a rest it would bury the party's."""
        super().__init__(parent)
        self.desk, self._whole = desk, whole
        self.query = Query()
        self.entries: list[Entry] = []
        self.has_older = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return self.entries[index.row()].event.sentence()
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and index.isValid():
            event = self.entries[index.row()].event
            details = [each.text for each in event.details]
            return ". ".join(["Private", *details] if event.private else details)
        return None

    def show(self, query: Query) -> None:
        self.query = query
        entries = self._read(None, PAGE)
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def read_older(self, limit: int = PAGE) -> None:
        if self.has_older:
            self._insert(0, self._read(self.entries[0].id if self.entries else None, limit))

    def forget_older(self, keep: int) -> None:
        if len(self.entries) > keep:
            self.has_older = True
            self._remove(0, len(self.entries) - keep)

    def follow(self, notice: Notice) -> None:
        """Commands are undone newest first, so entries only ever come and go at the end."""
        if notice.removed:
            first = min(each.id for each in notice.removed)
            self._remove(sum(each.id < first for each in self.entries), len(self.entries))
        added = [each for each in notice.added if self.query.finds(each) and self._shows(each)]
        if notice.reloaded or notice.amends_notes or len(added) > PAGE:
            self.show(self.query)
        else:
            self._insert(len(self.entries), added)

    def _shows(self, entry: Entry) -> bool:
        if self._whole or not is_unseen_healing(entry.event):
            return True
        return getattr(self.desk.world.characters.get(entry.event.who[0]), "role", "") == "player"

    def _read(self, before: int | None, limit: int) -> list[Entry]:
        while True:
            found = self.desk.guarded(partial(self.desk.campaign.entries, self.query, before=before, limit=limit)) or []
            self.has_older = len(found) == limit
            if (shown := list(filter(self._shows, found))) or not self.has_older:
                return shown
            before = found[0].id

    def _insert(self, row: int, entries: list[Entry]) -> None:
        if entries:
            self.beginInsertRows(_ROOT, row, row + len(entries) - 1)
            self.entries[row:row] = entries
            self.endInsertRows()

    def _remove(self, start: int, stop: int) -> None:
        if start < stop:
            self.beginRemoveRows(_ROOT, start, stop - 1)
            del self.entries[start:stop]
            self.endRemoveRows()
