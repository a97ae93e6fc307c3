"""What the mouse, the keys and a drop do on the Storyteller's board."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from gloaming.rules import board
from gloaming.rules.encounter import Place
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.ui import drags
from gloaming.ui.table import maps, menus
from gloaming.ui.table.board_view import BoardView, Press
from gloaming.ui.table.gestures import Gestures, cargo_of
from gloaming.ui.widgets.menu import Menu

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_EXTEND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


def _image_file(data: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in maps.SUFFIXES), None)


def _shift_held(event: QMouseEvent | QDropEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class Board(BoardView):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__(gestures.spot)
        self.gestures = gestures
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        before = self.place(about)
        self.look(self.centre, self.scale * factor)
        after = self.place(about)
        self.look((self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1]), self.scale)

    def _pan(self, pixels: QPointF) -> None:
        self.look((self.centre[0] - pixels.x() / self.scale, self.centre[1] - pixels.y() / self.scale), self.scale)

    def wheelEvent(self, event: QWheelEvent) -> None:
        touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(QPointF(event.pixelDelta()))
        else:
            self.zoom_by(1.2 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if event.button() == Qt.MouseButton.MiddleButton:
            self._press = Press("view", "", at, at)
        elif event.button() == Qt.MouseButton.LeftButton:
            if marker := self.marker_at(at):
                self._press = Press("marker", marker.id, at, at)
            elif token := self.token_at(at):
                self._press = Press("token", token.id, at, at)
            else:
                self._press = Press("ground" if event.modifiers() & _EXTEND else "view", "", at, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, press = event.position(), self._press
        if press is None:
            marker = self.marker_at(at)
            token = None if marker else self.token_at(at)
            self.spot.point_at(token.id if token else "")
            if self._over_marker != (marker.id if marker else ""):
                self._over_marker = marker.id if marker else ""
                self.update()
            pointer = Qt.CursorShape.PointingHandCursor if token or marker else Qt.CursorShape.ArrowCursor
            self.setCursor(Qt.CursorShape.CrossCursor if token and self._is_target(token.id) else pointer)
        elif press.moved or (at - press.start).manhattanLength() >= QApplication.startDragDistance():
            if press.on == "view":
                self._pan(at - press.now)
            press.moved, press.now, press.freely = True, at, _shift_held(event)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (press := self._press) is None:
            return
        moved, self._press = self._dragged(), None
        self.marker = press.id if press.on == "marker" else ""
        if press.on == "marker":
            self._release_marker(press.id, moved.get(press.id))
        elif press.on == "token" and moved:
            self.gestures.move(dict(moved), freely=press.freely or _shift_held(event))
        elif press.on == "token":
            self._click(press.id, bool(event.modifiers() & _EXTEND))
        elif press.on == "ground":
            band = QRectF(press.start, press.now).normalized()
            self.spot.select([*self.spot.selected, *(t.id for t in self.tokens if band.contains(self.pixel(t.place)))])
        elif not press.moved:
            self.spot.let_go()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._over_marker = ""
        self.spot.point_at("")

    def _is_target(self, who: str) -> bool:
        return self.spot.running and self.spot.opposes(who)

    def _click(self, who: str, extend: bool) -> None:
        selected = self.spot.selected
        if not self.spot.combatant(who):
            return
        if extend:
            self.spot.select([each for each in selected if each != who] if who in selected else [*selected, who])
        elif self._is_target(who):
            self.gestures.attack_on(who)
        else:
            self.spot.select([who])

    def _release_marker(self, id: str, moved_to: Place | None = None) -> None:
        """Move a hazard, or set it off where it is."""
        marker = next((each for each in self.markers if each.id == id), None)
        entry = self.desk.world.entry(marker.entry) if marker else None
        if marker and entry and moved_to:
            self.gestures.set_down(entry, moved_to, id)
        elif marker and entry:
            self.gestures.set_off(entry, marker.place, id)
        elif marker:
            self.desk.told.emit("This hazard is no longer in the catalog. Take it off the board.")

    def set_off(self) -> None:
        if self.markers:
            self._release_marker(self.marker or self.markers[-1].id)

    def next_marker(self) -> None:
        if ids := [each.id for each in self.markers]:
            self.spot.select(())
            self.marker = ids[(ids.index(self.marker) + 1) % len(ids)] if self.marker else ids[0]
            self.setFocus()
            self.update()

    def nudge(self, across: int, down: int) -> None:
        """Move the chosen hazard, or else the selection or whoever acts, by one unit."""
        ids = (self.marker,) if self.marker and not self.spot.selected else self.spot.subjects
        places = self._shifted(ids, across, down)
        if self.marker in places:
            self._release_marker(self.marker, places[self.marker])
        elif places:
            self.gestures.move(dict(places))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._pan(QPointF(*step) * -60)
        elif event.key() == Qt.Key.Key_Escape:
            self._press, self.marker = None, ""
            self.spot.let_go()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = QPointF(event.pos())
        self.spot.point_at("")
        if marker := self.marker_at(at):
            menu = Menu(self)
            menu.item("Set off…", partial(self._release_marker, marker.id), "Shift+X")
            menu.item("Take off the board", partial(self.gestures.clear_marker, marker.id), "Del")
        elif token := self.token_at(at):
            menu = menus.combatant_menu(self.gestures, self.spot.around(token.id), self)
        else:
            menu = self.menu()
            if ids := self.spot.subjects:
                names, put = self.gestures.spot.names(ids), partial(self.gestures.put, ids, self.place(at))
                menu.item(f"Move {names} here", put)
                if board.walker(Play(self.desk.world), dict.fromkeys(ids, self.place(at))):
                    menu.item(f"Reposition {names} here", partial(put, freely=True))
        menu.popup(event.globalPos())

    def menu(self) -> Menu:
        menu, encounter = Menu(self), self.desk.world.encounter
        menu.item("Choose a map image…", partial(maps.choose, self.gestures))
        if encounter and encounter.map_image:
            menu.item("Set the map's width…", partial(maps.ask_width, self.gestures))
            menu.item("Remove the map", partial(maps.remove, self.gestures))
        menu.addSeparator()
        if len(self.tokens) < len(self.spot.combatants):
            menu.item("Place everyone", self.gestures.deploy, "Shift+P")
        if self.tokens:
            menu.item(
                "Take everyone off the board", lambda: self.gestures.move(dict.fromkeys(t.id for t in self.tokens))
            )
        return menu

    def _hazard_in(self, data: QMimeData) -> Item | None:
        entries = self.gestures.entries(drags.unpack(data, "entries"))
        return entries[0] if len(entries) == 1 and self.desk.rules.kinds[entries[0].kind].shelf == "hazards" else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(cargo_of(event.mimeData()) or _image_file(event.mimeData())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        data, token = event.mimeData(), self.token_at(event.position())
        hazard, entries = self._hazard_in(data), cargo_of(data) == "entries"
        self._carried = (hazard, token.place if token else self.place(event.position())) if hazard else None
        event.setAccepted(bool(hazard or token or not entries))
        self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._carried = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        data, at, token = event.mimeData(), self.place(event.position()), self.token_at(event.position())
        cargo, hazard = cargo_of(data), self._hazard_in(data)
        ids = drags.unpack(data, cargo) if cargo else []
        event.accept()
        self.setFocus()
        if cargo == "characters":
            self.gestures.add(ids, at=at)
        elif cargo == "combatants":
            self.gestures.put(ids, at, freely=_shift_held(event))
        elif token and hazard and board.bands(self.desk.rules, hazard):
            self.gestures.set_off(hazard, token.place)
        elif token and cargo:
            self.gestures.use(ids, self.spot.around(token.id))
        elif hazard:
            self.gestures.set_down(hazard, at)
        elif path := _image_file(data):
            # Never a move: the other program would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            maps.load(self.gestures, path)
