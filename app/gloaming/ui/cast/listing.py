"""The cast as a list of cards under headings."""

from bisect import insort
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.campaign import Notice
from gloaming.rules import gear
from gloaming.rules.character import Character, Role
from gloaming.rules.wording import count, listing
from gloaming.rules.world import World
from gloaming.ui import drags, theme
from gloaming.ui.catalogs.model import ROOT, Index, natural
from gloaming.ui.catalogs.views import Rows
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import tip
from gloaming.ui.widgets.matching import searchable

GROUPS: dict[Role, str] = {
    "player": "Player characters",
    "extra": "Extras in this encounter",
    "foe": "Named characters",
    "template": "Templates",
}
_CARD = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class CastModel(QAbstractTableModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._groups: dict[Role, list[tuple[str, str]]] = {}
        """Each role's ids in order, with the words that the filter looks in."""
        self._search: list[str] = []
        self._rows: list[str] = []
        """A character's id, or a role for its heading."""
        self._places: dict[str, int] = {}

    def follow(self, notice: Notice | None) -> None:
        """Most changes leave the order alone, and only repaint their own cards."""
        if notice and self._groups and len(notice.ids("character")) == 1 and self._moves_one(notice):
            self._fill()
            return
        if notice is None or self._reorders(notice):
            self._groups = {role: [] for role in GROUPS}
            extras = self._fighting()
            for each in sorted(self.desk.world.characters.values(), key=lambda each: natural(each.name)):
                if each.role != "extra" or each.id in extras:
                    self._groups[each.role].append((each.id, _searchable(each)))
            self._fill()
            return
        for who in notice.ids("character") & self._places.keys():
            index = self.index(self._places[who], 0)
            self.dataChanged.emit(index, index)

    def _moves_one(self, notice: Notice) -> bool:
        """Put in or take out a character who was just made or deleted, without sorting the rest again."""
        (who,) = notice.ids("character")
        before, after, cast = (
            notice.before["character", who],
            notice.after["character", who],
            self.desk.world.characters,
        )
        one = before or after
        if (before and after) or not isinstance(one, Character) or one.role == "extra" or self._extras_changed():
            return False
        group = self._groups[one.role]
        if after:
            insort(group, (who, _searchable(one)), key=lambda member: natural(cast[member[0]].name))
        else:
            group[:] = [member for member in group if member[0] != who]
        return True

    def _fighting(self) -> set[str]:
        encounter = self.desk.world.encounter
        return {each.id for each in encounter.combatants} if encounter else set()

    def _reorders(self, notice: Notice) -> bool:
        for who in notice.ids("character"):
            before, after = notice.before["character", who], notice.after["character", who]
            if not isinstance(before, Character) or not isinstance(after, Character):
                return True
            if (before.name, before.role, _searchable(before)) != (after.name, after.role, _searchable(after)):
                return True
        return self._extras_changed()

    def _extras_changed(self) -> bool:
        cast = self.desk.world.characters
        extras = {who for who in self._fighting() if cast[who].role == "extra"}
        return extras != {who for who, _ in self._groups["extra"]}

    def narrow(self, search: str) -> None:
        self._search = searchable(search).split()
        self._fill()

    def _fill(self) -> None:
        rows: list[str] = []
        for role, members in self._groups.items():
            for word in self._search:
                members = [member for member in members if word in member[1]]
            if members:
                rows += [role, *map(itemgetter(0), members)]
        if rows == self._rows:
            if rows:
                self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, 0))
            return
        self.beginResetModel()
        self._rows = rows
        self._places = {who: place for place, who in enumerate(rows) if who not in GROUPS}
        self.endResetModel()

    def character(self, row: int) -> Character | None:
        """None on a heading."""
        return self.desk.world.characters.get(self._rows[row]) if 0 <= row < len(self._rows) else None

    def row_of(self, who: str) -> int | None:
        return self._places.get(who)

    def first(self) -> str:
        return next(iter(self._places), "")

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        character = self.character(index.row())
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return character.name if character else GROUPS.get(self._rows[index.row()])  # type: ignore[call-overload]
        if role == Qt.ItemDataRole.ToolTipRole and character:
            if character.role == "template":
                return tip([character.name])
            return tip([character.name, self.desk.rules.standing(character)])
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CARD if self.character(index.row()) else Qt.ItemFlag.NoItemFlags

    def mimeTypes(self) -> list[str]:
        return [drags.mime_type("characters")]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return drags.pack("characters", (self._rows[index.row()] for index in indexes))


def _searchable(character: Character) -> str:
    return searchable(" ".join((character.name, *character.tags, *character.about.values())))


class CastDelegate(QStyledItemDelegate):
    def __init__(self, model: CastModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, state = QRectF(option.rect), option.state  # type: ignore[attr-defined, unused-ignore]
        character = self._model.character(index.row())
        painter.save()
        if character is None:
            painter.setFont(theme.font("heading"))
            painter.setPen(theme.color("muted"))
            painter.drawText(area.adjusted(1, 0, 0, -5), Qt.AlignmentFlag.AlignBottom, index.data() or "")
        else:
            self._paint_card(painter, area.adjusted(1, 2.5, -1, -2.5), character, state)
        painter.restore()

    def _paint_card(self, painter: QPainter, card: QRectF, character: Character, state: QStyle.StateFlag) -> None:
        chosen = bool(state & QStyle.StateFlag.State_Selected)
        shape = QPainterPath()
        shape.addRoundedRect(card, 7, 7)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(shape, theme.color("ally" if character.role == "player" else "foe"))
        face = QPainterPath()
        face.addRoundedRect(card.adjusted(3, -0.5, 0.5, 0.5), 6, 7)
        painter.fillPath(face, theme.color("hover" if state & QStyle.StateFlag.State_MouseOver else "raised"))
        if chosen:
            painter.strokePath(shape, QPen(theme.color("accent"), 1))
        room = card.adjusted(13, 0, -9, 0)
        if (word := self._model.desk.rules.track.word(character)) != "unhurt":
            painter.setFont(theme.font("small"))
            painter.setPen(theme.color("harm"))
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, word)
            room.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(word) - 6, 0)
        painter.setFont(theme.font("strong" if chosen else "body"))
        painter.setPen(theme.color("muted" if character.dead else "text"))
        name = painter.fontMetrics().elidedText(character.name, Qt.TextElideMode.ElideRight, int(room.width()))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)


class CastList(Rows):
    """Keeps its choice of characters when the rows change. A catalog entry can be dropped on a card."""

    chosen = Signal(str)
    """The Storyteller has moved to this character."""

    def __init__(self, desk: Desk, name: str, padding: int = 20) -> None:
        self.cast = CastModel(desk)
        super().__init__(self.cast, name, padding)
        self._kept: list[str] = []
        self._placing = False
        self.horizontalHeader().hide()
        self.setItemDelegate(CastDelegate(self.cast))
        self.setMouseTracking(True)
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.selectionModel().selectionChanged.connect(self._moved)
        self.cast.modelReset.connect(self._restore)

    def ids(self) -> list[str]:
        return [each.id for each in map(self.cast.character, self.chosen_rows()) if each]

    def select(self, who: str) -> None:
        self._kept = [who]
        self._restore()

    def _restore(self) -> None:
        self._placing = True
        rows = [row for row in map(self.cast.row_of, self._kept) if row is not None]
        self.choose(rows[0] if rows else None)
        for row in rows[1:]:
            self.selectionModel().select(self.cast.index(row, 0), self.selectionModel().SelectionFlag.Select)
        self._placing = False

    def _moved(self) -> None:
        if self._placing or not (ids := self.ids()):
            return
        current = self.cast.character(self.currentIndex().row())
        who = current.id if current and current.id in ids and len(ids) > 1 else ids[0]
        self._kept = list(dict.fromkeys([who, *ids]))
        self.chosen.emit(who)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(drags.mime_type("entries")))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self.cast.character(self.rowAt(int(event.position().y()))) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if target := self.cast.character(self.rowAt(int(event.position().y()))):
            ids = self.ids()
            receive(self.cast.desk, drags.unpack(event.mimeData(), "entries"), ids if target.id in ids else [target.id])
            event.acceptProposedAction()


def names_of(world: World, ids: Sequence[str]) -> str:
    return listing(world.characters[who].name for who in ids) if len(ids) <= 2 else count(len(ids), "character")


def receive(desk: Desk, entries: Sequence[str], ids: Sequence[str], *, carry: bool = False, tell: bool = True) -> None:
    """Catalog entries dropped on characters. With `carry`, a grenade goes in a pocket instead of going off."""
    desk.flush_requested.emit()
    found = [entry for entry in map(desk.world.entry, entries) if entry]
    carry = carry or all(desk.world.characters[who].role == "template" for who in ids)
    kinds = desk.rules.kinds
    given = [each for each in found if not kinds[each.kind].verb or (carry and kinds[each.kind].carried)]
    if given:
        what = listing(map(desk.rules.in_prose, given)) if len(given) <= 3 else f"{len(given)} things"
        done = desk.do(f"Give {what}", lambda play: [gear.give(play, who, each) for who in ids for each in given])
        if done and tell:
            desk.told.emit(f"Gave {what} to {names_of(desk.world, ids)}.")
    elif found:
        desk.use_entry(found[0], ids)
