"""What the Storyteller's board shows: tokens, hazards, ranges, and whatever is being dragged."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QPen,
)

from gloaming.rules import board
from gloaming.rules.encounter import Marker, Place, between
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Band
from gloaming.rules.values import Refused
from gloaming.ui import theme
from gloaming.ui.table import overlays
from gloaming.ui.table.canvas import RADIUS, Canvas, Token, faded
from gloaming.ui.table.spotlight import Spotlight

_EMPTY = "The board is optional.\nDrag combatants here to measure distances, or drop an image to use as a map."


@dataclass
class Press:
    """A mouse button that is down."""

    on: Literal["token", "marker", "ground", "view"]
    id: str
    start: QPointF
    now: QPointF
    moved: bool = False
    freely: bool = False
    """Shift is held, so a token is only repositioned."""


class BoardView(Canvas):
    def __init__(self, spot: Spotlight) -> None:
        super().__init__(spot.desk)
        self.spot = spot
        self.setMinimumHeight(160)
        self.markers: tuple[Marker, ...] = ()
        self.marker = ""
        """The one that the keys work on."""
        self._encounter = ""
        self._press: Press | None = None
        self._over_marker = ""
        self._carried: tuple[Item, Place] | None = None
        """A hazard being dragged in from the library."""
        self._shown: object = None
        self.spot.changed.connect(self._repaint_changed)
        self.spot.pointed_changed.connect(self._repaint_changed)

    def refresh(self, tokens: list[Token]) -> None:
        encounter, known = self.desk.world.encounter, self._places()
        self.tokens, self.markers = tokens, encounter.markers if encounter else ()
        if self.markers and self.markers[-1].id not in known:
            self.marker = self.markers[-1].id
        elif all(each.id != self.marker for each in self.markers):
            self.marker = ""
        new_map = self.set_map(*((encounter.map_image, encounter.map_width) if encounter else ("", 0)))
        area = QRectF(self.rect()).adjusted(RADIUS, RADIUS, -RADIUS, -RADIUS)
        unseen = any(each.id not in known and not area.contains(self.pixel(each.place)) for each in tokens)
        if new_map or unseen or self._encounter != self.desk.world.chronicle.encounter:
            self._encounter = self.desk.world.chronicle.encounter
            self.fit()

    def _repaint_changed(self) -> None:
        """Most attacks leave the board as it was."""
        spot = self.spot
        shown = (self.tokens, self.hazards(), self.marker, spot.selected, spot.actor, spot.bands(), self.callout())
        if shown != self._shown:
            self._shown = shown
            self.update()

    def landmarks(self) -> list[Place]:
        return list(self._places().values())

    def _places(self) -> dict[str, Place]:
        return {each.id: each.place for each in self.tokens} | {each.id: each.place for each in self.markers}

    def _shifted(self, ids: Sequence[str], across: float, down: float) -> dict[str, Place]:
        return {id: (x + across, y + down) for id, (x, y) in self._places().items() if id in ids}

    def token_at(self, pixel: QPointF) -> Token | None:
        at, reach = self.place(pixel), (RADIUS + 3) * self.token_size / self.scale
        near = [each for each in reversed(self.tokens) if math.dist(each.place, at) <= reach]
        return min(near, key=lambda each: math.dist(each.place, at), default=None)

    def mark_pixel(self, place: Place) -> QPointF:
        """Where a hazard's mark is drawn. On a token it moves to the edge, clear of the initials."""
        at = self.pixel(place)
        token, edge = self.token_at(at), RADIUS * self.token_size
        return self.pixel(token.place) + QPointF(edge, -edge) if token else at

    def marker_at(self, pixel: QPointF) -> Marker | None:
        marks = ((each, QLineF(self.mark_pixel(each.place), pixel).length()) for each in reversed(self.markers))
        return next((each for each, gap in marks if gap <= overlays.MARKER + 3), None)

    def _dragged(self) -> dict[str, Place]:
        """Where the things being dragged have got to."""
        press = self._press
        if not press or not press.moved or not press.id:
            return {}
        shift = press.now - press.start
        return self._shifted(self.spot.around(press.id), shift.x() / self.scale, shift.y() / self.scale)

    def hazards(self) -> list[tuple[str, str, Place, list[Band]]]:
        """The id, name, place and bands of each hazard on show, with one that is being dragged in."""
        dragged, world = self._dragged(), self.desk.world
        shown = [(each.id, world.entry(each.entry), dragged.get(each.id, each.place)) for each in self.markers]
        shown += [("carried", *self._carried)] if self._carried else []
        return [
            (id, entry.name if entry else "Deleted hazard", at, board.bands(world.ruleset, entry) if entry else [])
            for id, entry, at in shown
        ]

    def callout(self) -> tuple[Place, str] | None:
        """What is said of the thing under the mouse, and where."""
        dragged, press, places = self._dragged(), self._press, {each.id: each.place for each in self.tokens}
        if press and press.id in dragged and press.id in places:
            length = f"{between(places[press.id], dragged[press.id]):,.10g} {self.desk.rules.unit}"
            word = "" if press.freely or press.id != self.spot.turn else self._word_on(dragged)
            return dragged[press.id], word if word.startswith(length) else " · ".join(filter(None, (length, word)))
        if marker := not dragged and next((each for each in self.markers if each.id == self._over_marker), None):
            return marker.place, "Click to set it off"
        target = self._sighted()
        return (places[target], self.spot.sight(target)) if target and not dragged else None

    def _word_on(self, places: dict[str, Place]) -> str:
        try:
            return board.walk(Play(self.desk.world, narrate=False), places)
        except Refused:
            return ""

    def _sighted(self) -> str:
        spot, placed = self.spot, {each.id for each in self.tokens}
        target = spot.aimed or next(filter(spot.opposes, spot.selected), "")
        return target if target != spot.actor and {target, spot.actor} <= placed else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        dragged = self._dragged()
        tokens = [each._replace(place=dragged[each.id]) if each.id in dragged else each for each in self.tokens]
        actor, target = (
            next((each for each in tokens if each.id == who), None) for who in (self.spot.actor, self._sighted())
        )
        with QPainter(self) as painter:
            hazards = self.hazards()
            self.begin_frame(painter, tokens, (overlays.mark_area(self.mark_pixel(at)) for _, _, at, _ in hazards))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not tokens and not hazards and self.map_area().isEmpty():
                painter.setPen(theme.color("muted"))
                painter.drawText(
                    self.rect().adjusted(24, 0, -24, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, _EMPTY
                )
            if actor and target and not dragged:
                overlays.paint_line(painter, self.pixel(actor.place), self.pixel(target.place))
            for _, name, at, bands in hazards:
                overlays.paint_hazard(painter, self, self.pixel(at), self.mark_pixel(at), name, bands)
            if actor:
                overlays.paint_rings(painter, self, self.pixel(actor.place), self.spot.bands())
            self.paint_tokens(painter, tokens, self.spot.selected)
            # A thrown grenade lands on its target, and must be seen there to be clicked.
            for id, _, at, _ in hazards:
                overlays.paint_mark(painter, self.mark_pixel(at), id == self.marker)
            if (said := self.callout()) and said[1]:
                source = (
                    self.pixel(actor.place) if actor and target and said[0] == target.place and not dragged else None
                )
                overlays.paint_callout(painter, self, self.pixel(said[0]), said[1], source)
            if self._press and self._press.on == "ground":
                painter.setPen(QPen(theme.color("accent"), 0))
                painter.setBrush(faded("accent", 28))
                painter.drawRect(QRectF(self._press.start, self._press.now).normalized())
