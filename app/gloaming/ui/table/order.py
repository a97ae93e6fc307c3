"""The initiative list, and what a click, a key or a drop on it does."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QToolTip

from gloaming.rules import bedside
from gloaming.rules.play import Play
from gloaming.ui import drags, theme
from gloaming.ui.table import menus
from gloaming.ui.table.cards import Card, CardList, parts, side_inks, storyteller_card
from gloaming.ui.table.gestures import Gestures, cargo_of
from gloaming.ui.widgets.basics import is_activation, tip

_EMPTY = "Nobody is here yet.\n\nDrag characters in from the library, or double-click them there."


class OrderList(CardList):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self.gestures, self.spot = gestures, gestures.spot
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setMouseTracking(True)
        self._known: dict[str, tuple[object, Card]] = {}
        self._encounter = ""
        self._following = False
        self._pressed_mark = False
        self._sights: list[str] = []
        self._landing: list[QRectF | QLineF] = []
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.spot.changed.connect(self._follow_selection)
        self.spot.pointed_changed.connect(self._repaint_sights)

    def refresh(self) -> None:
        play, inks = Play(self.gestures.desk.world), side_inks(self.spot.combatants)
        known: dict[str, tuple[object, Card]] = {}
        patients = bedside.patients_by_medic(play[each.id] for each in self.spot.combatants)
        for each in self.spot.combatants:
            active = each.id == self.spot.turn
            causes = (play[each.id], each, inks[each.side], play.now, play.rules, active, patients.get(each.id))
            was, card = self._known.get(each.id, (None, None))
            if card is None or active or was != causes:
                card = storyteller_card(play, each, inks[each.side], active, patients.get(each.id, ""))
            known[each.id] = causes, card
        if self._encounter != (opened := play.encounter.id if play.encounter else ""):
            self.scrollToTop()
        self._known, self._encounter = known, opened
        self._following = True
        self.show_cards([card for _, card in known.values()])
        self._following = False

    def _selected(self) -> list[str]:
        return [self.cards[index.row()].id for index in self.selectionModel().selectedIndexes()]

    def _follow_selection(self) -> None:
        self._following = True
        chosen = self.selectionModel()
        if set(self._selected()) != set(self.spot.selected):
            wanted = QItemSelection()
            for index in map(self.source.index_of, self.spot.selected):
                wanted.select(index, index)
            chosen.select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        current = self.currentIndex()
        if self.spot.subjects and not (current.isValid() and self.cards[current.row()].id in self.spot.subjects):
            chosen.setCurrentIndex(self.source.index_of(self.spot.subjects[-1]), chosen.SelectionFlag.NoUpdate)
        self._following = False
        self._repaint_sights()

    def _repaint_sights(self) -> None:
        sights = [self.sights_ink(card) for card in self.cards]
        if sights != self._sights:
            self._sights = sights
            self.viewport().update()

    def _selection_changed(self) -> None:
        if not self._following:
            self.spot.select(self._selected())

    def sights_ink(self, card: Card) -> str:
        if card.id == self.spot.pointed and self.spot.actor not in ("", card.id):
            return "accent"
        return "muted" if self.spot.opposes(card.id) and not card.down else ""

    def _under(self, at: QPoint) -> tuple[Card | None, QPointF]:
        """The card at a point, and the point from that card's top left."""
        index = self.indexAt(at)
        return self.cards[index.row()] if index.isValid() else None, QPointF(at - self.visualRect(index).topLeft())

    def _mark_at(self, at: QPoint) -> str:
        card, inside = self._under(at)
        if card and parts(card, self.card_width).score.contains(inside):
            return "score"
        if card and parts(card, self.card_width).sights.contains(inside) and self.spot.actor not in ("", card.id):
            return "sights"
        return ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The current card stays in sight when the list gets shorter, as it does once the header has its sides."""
        super().resizeEvent(event)
        if event.size().height() <= self.visualRect(self.currentIndex()).bottom() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed_mark = plain and bool(self._mark_at(at))
        if not self._pressed_mark:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, pressed, self._pressed_mark = event.position().toPoint(), self._pressed_mark, False
        card, _ = self._under(at)
        if not pressed:
            super().mouseReleaseEvent(event)
        elif card and self._mark_at(at) == "sights":
            self.gestures.attack_on(card.id)
        elif card and self._mark_at(at):
            self.gestures.turns.type_initiative([card.id])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        card, _ = self._under(at)
        self.spot.point_at(card.id if card else "", aiming=self._mark_at(at) == "sights")
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if self._mark_at(at) else Qt.CursorShape.ArrowCursor
        )
        if not self._pressed_mark:
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        card, _ = self._under(event.position().toPoint())
        if card and event.button() == Qt.MouseButton.LeftButton:
            self.gestures.desk.sheet_requested.emit(card.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.spot.let_go()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        card, _ = self._under(event.pos())
        # Qt reports no Leave when the pointer goes out by way of a menu.
        self.spot.point_at("")
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if ids := self.spot.subjects if by_key else self.spot.around(card.id) if card else ():
            menus.combatant_menu(self.gestures, ids, self).popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if is_activation(event):
            return True
        if event.type() == QEvent.Type.Leave:
            self.spot.point_at("")
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._explain(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def _explain(self, at: QPoint) -> list[str]:
        (card, inside), world = self._under(at), self.gestures.desk.world
        if card is None:
            return []
        if self._mark_at(at) == "score":
            return ["Initiative. Click to type it."]
        if self._mark_at(at) == "sights":
            return [f"{world.characters[self.spot.actor].name} attacks {card.name}", self.spot.sight(card.id)]
        for badge, rect in zip(card.badges, parts(card, self.card_width).badges, strict=True):
            if rect.contains(inside) and badge.tip:
                return [badge.text, badge.tip]
        character = world.characters[card.id]
        lines = [f"{card.name}: {world.ruleset.standing(character)}"]
        if card.penalty:
            lines.append(world.ruleset.track.explain_penalty(character))
        return lines + [
            f"{each.label} {each.left} of {each.size}" for each in world.ruleset.reserves(character) if each.size
        ]

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(drags.pack("combatants", [each.id for each in self.cards if each.id in self.spot.selected]))
        drag.setPixmap(menus.drag_label(self.gestures.spot.names(self.spot.selected)))
        drag.exec(Qt.DropAction.MoveAction)

    def _whole(self) -> QRectF:
        return QRectF(0, 0, self.card_width, self.viewport().height())

    def _gap_at(self, at: QPoint) -> int:
        index = self.indexAt(at)
        if not index.isValid():
            return len(self.cards)
        return index.row() + 1 if at.y() > self.visualRect(index).center().y() else index.row()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(cargo_of(event.mimeData())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        at, cargo = event.position().toPoint(), cargo_of(event.mimeData())
        card, _ = self._under(at)
        self._landing = []
        if cargo == "characters":
            self._landing = [self._whole()]
        elif cargo == "entries" and card:
            rects = (self.visualRect(self.source.index_of(who)) for who in self.spot.around(card.id))
            self._landing = [QRectF(0, rect.top(), self.card_width, rect.height() - 6) for rect in rects]
        elif cargo == "combatants" and self.cards:
            gap = self._gap_at(at)
            y = self.visualRect(self.source.index(gap - 1)).bottom() - 2 if gap else 1
            self._landing = [QLineF(0, y, self.card_width, y)]
        if not 24 < at.y() < self.viewport().height() - 24:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + (-12 if at.y() <= 24 else 12))
        event.setAccepted(bool(self._landing))
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._landing = []
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        at, cargo = event.position().toPoint(), cargo_of(event.mimeData())
        if cargo is None:
            return
        (card, _), ids = self._under(at), drags.unpack(event.mimeData(), cargo)
        event.accept()
        self.setFocus()
        if cargo == "characters":
            self.gestures.add(ids)
        elif cargo == "combatants":
            self.gestures.turns.reorder(
                ids, next((c.id for c in self.cards[self._gap_at(at) :] if c.id not in ids), None)
            )
        elif card:
            self.gestures.use(ids, self.spot.around(card.id))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.cards and not self._landing:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.cards:
                area = self._whole().adjusted(1, 1, -1, -1)
                painter.setPen(QPen(theme.color("outline"), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(area, 7, 7)
                painter.setPen(theme.color("muted"))
                painter.drawText(
                    area.adjusted(20, 0, -20, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, _EMPTY
                )
            painter.setPen(QPen(theme.color("accent"), 2))
            for shape in self._landing:
                if isinstance(shape, QLineF):
                    painter.drawLine(shape)
                else:
                    painter.drawRoundedRect(shape.adjusted(1, 1, -1, -1), 7, 7)
