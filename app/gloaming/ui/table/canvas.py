"""The board as a picture: a map, a scale grid and tokens. The players' screen shows just this."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPaintEvent, QPen, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from gloaming.campaign import StorageError
from gloaming.rules import limits
from gloaming.rules.encounter import Combatant, Place
from gloaming.rules.values import Refused
from gloaming.ui import theme
from gloaming.ui.desk import Desk
from gloaming.ui.table import maps
from gloaming.ui.table.cards import HOLDS, Card

RADIUS = 17
"""Of a token, in pixels at its full size."""
_SPRITE = QRectF(-24, -24, 48, 48)
_WOUNDS = QRectF(-9, 8, 18, 3)
_FLAG = QRectF(9, -20, 10, 7)
_WIDEST_TAG = 130
_CROWD = 4
_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1))
_NAME_SPOTS = (
    *((_SIDES[0], slide) for slide in (0, -12, 12)),
    *((side, 0) for side in _SIDES[1:]),
    *((side, slide) for side in (_SIDES[0], _SIDES[3]) for slide in (-30, 30, -_WIDEST_TAG, _WIDEST_TAG)),
)
"""A side of the token, and how many pixels to slide along it."""
_CORNERS = {"ally": 100.0, "foe": 55.0}
"""Sides differ in shape as well as colour: how round each one's corners are."""
_SCALES = (0.02, 200.0)
_TITLES = re.compile(r"^(?:(?:The|[^\W\d]{2,5}\.|Dr|Mrs?|Ms)\s+)+(?=[^\W\d])")


class Token(NamedTuple):
    id: str
    place: Place
    name: str
    ink: str
    active: bool
    down: bool
    hidden: bool
    hurt: float = 0.0
    """The share of the track that is marked."""
    in_hold: bool = False
    yielded: bool = False


def _token(card: Card, place: Place, hidden: bool) -> Token:
    """It says no more than its card, so the players' tokens keep the secrets that their cards do."""
    hurt = card.marked / len(card.boxes) if card.boxes and not card.down else 0.0
    in_hold = any(badge.condition in HOLDS for badge in card.badges)
    yielded = any(badge.text == "Surrendered" for badge in card.badges)
    return Token(card.id, place, card.name, card.ink, card.active, card.down, hidden, hurt, in_hold, yielded)


def tokens_of(cards: Iterable[Card], combatants: Iterable[Combatant]) -> list[Token]:
    """The fallen come first, so that they lie under the rest."""
    placed = {each.id: (each.place, each.hidden) for each in combatants if each.place}
    found = [_token(card, *placed[card.id]) for card in cards if card.id in placed]
    return sorted(found, key=lambda token: (not token.down, token.active, token.id))


def initials(name: str) -> str:
    name = _TITLES.sub("", name)
    words = [word for word in ("".join(filter(str.isalnum, each)) for each in name.split()) if word] or [name]
    last = words[-1][-3:] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last if len(words) > 1 else words[0][0]).upper()


def _worth_naming(tokens: Sequence[Token]) -> set[str]:
    """Tokens carry their numbers, so a crowd of copies needs its name once, and on whoever acts."""
    crowds: dict[str, list[Token]] = {}
    for token in tokens:
        crowds.setdefault(token.name.rstrip("0123456789"), []).append(token)
    named = {token.id for token in tokens if token.active}
    for crowd in crowds.values():
        lowest = max(crowd, key=lambda token: (not token.down, token.place[1]))
        named.update(token.id for token in (crowd if len(crowd) < _CROWD else [lowest]))
    return named


def _outer(token: Token) -> int:
    return RADIUS + (6 if token.active else 1)


def faded(token: str, alpha: int) -> QColor:
    color = QColor(theme.color(token))
    color.setAlpha(alpha)
    return color


def _blank(size: QSizeF, ratio: float) -> QPixmap:
    picture = QPixmap((size * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


def _beside(tag: QPixmap, side: tuple[int, int], gap: float) -> QPointF:
    """From a thing's centre to its tag's. Touching what it names, a tag cannot be taken for a neighbour's."""
    words = tag.deviceIndependentSize()
    return QPointF(side[0] * (words.width() / 2 + gap), side[1] * (words.height() / 2 + gap))


def _centred(picture: QPixmap, centre: QPointF) -> QRect:
    area = QRectF(QPointF(), picture.deviceIndependentSize())
    area.moveCenter(centre)
    return area.toRect()


@lru_cache(maxsize=2 * limits.COMBATANTS)
def _tag(text: str, ink: str, size: float, ratio: float, _theme: int) -> QPixmap:
    metrics = QFontMetricsF(theme.font("small"))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, _WIDEST_TAG)
    area = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())
    picture = _blank(area.size() * size, ratio)
    with QPainter(picture) as painter:
        painter.scale(size, size)
        painter.fillRect(area, faded("ground", 210))
        painter.setFont(theme.font("small"))
        painter.setPen(theme.color(ink))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    return picture


@lru_cache(maxsize=2 * limits.COMBATANTS)
def _sprite(token: Token, selected: bool, size: float, ratio: float, _theme: int) -> QPixmap:
    picture = _blank(_SPRITE.size() * size, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size, size)
        painter.translate(-_SPRITE.topLeft())
        corners = _CORNERS.get(token.ink, 15.0)

        def outline(radius: float, ink: str, width: float, dashed: bool) -> None:
            painter.setPen(QPen(theme.color(ink), width, Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine))
            shape = QRectF(-radius, -radius, 2 * radius, 2 * radius)
            painter.drawRoundedRect(shape, corners, corners, Qt.SizeMode.RelativeSize)

        if token.active or selected:
            painter.setBrush(faded("ground", 210))
            outline(RADIUS + 5, "accent" if token.active else "text", 1.8, selected)
        painter.setBrush(theme.color("ground" if token.down or token.hidden else "raised"))
        outline(RADIUS, "outline" if token.down else token.ink, 2.4, token.hidden)
        if token.down:
            painter.drawLine(QLineF(-11, 11, 11, -11))
        painter.setFont(theme.font("strong"))
        painter.setPen(theme.color("muted" if token.down else "text"))
        painter.drawText(_SPRITE, Qt.AlignmentFlag.AlignCenter, initials(token.name))
        if token.hurt:
            painter.fillRect(_WOUNDS, faded("outline", 130))
            painter.fillRect(_WOUNDS.adjusted(0, 0, _WOUNDS.width() * (token.hurt - 1), 0), theme.color("harm"))
        if token.in_hold:
            painter.setPen(QPen(theme.color("ground"), 1.5))
            painter.setBrush(theme.color("condition"))
            painter.drawEllipse(QPointF(-13, -13), 5, 5)
        if token.yielded and not token.down:
            painter.setPen(QPen(theme.color("muted"), 1.2))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(_FLAG)
            painter.drawLine(_FLAG.topLeft(), _FLAG.bottomLeft() + QPointF(0, 6))
    return picture


class Canvas(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.setAccessibleName("Board")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.tokens: list[Token] = []
        self.centre: Place = (0.0, 0.0)
        self.scale = 20.0
        """Pixels to the game's unit of distance."""
        self.zoom = 1.0
        """How much larger than usual tokens are drawn."""
        self.fitted = True
        """The view has not been moved by hand, so it keeps everything in sight as the window changes."""
        self._map_key, self._map_width = "", 0.0
        self._map: list[QImage] = []
        """The image, then ever smaller halves of it."""
        self._taken = QRegion()
        self._legend = QRegion()
        """The scale's bar and words."""
        self.names: dict[str, tuple[QRect, QPixmap]] = {}
        """Where this frame has each token's name."""
        self._named: tuple[object, QRegion, dict[str, tuple[QRect, QPixmap]]] | None = None
        self._backdrop: tuple[object, QPixmap] | None = None

    def set_map(self, key: str, width: float) -> bool:
        """Whether that changed anything."""
        if (key, width) == (self._map_key, self._map_width):
            return False
        if key != self._map_key:
            self._map = []
            try:
                self._map = [maps.decode(self.desk.campaign.image(key))] if key else []
            except (Refused, StorageError) as reason:
                self.desk.told.emit(f"The map cannot be shown. {reason}")
        self._map_key, self._map_width = key, width
        return True

    def map_area(self) -> QRectF:
        """In the game's units, centred on the board's origin. Empty if there is no map."""
        if not self._map:
            return QRectF()
        size = QSizeF(self._map_width, self._map_width * self._map[0].height() / self._map[0].width())
        return QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)

    def pixel(self, place: Place) -> QPointF:
        (x, y), scale = self.centre, self.scale
        return QPointF(self.width() / 2 + (place[0] - x) * scale, self.height() / 2 + (place[1] - y) * scale)

    def place(self, pixel: QPointF) -> Place:
        (x, y), scale = self.centre, self.scale
        return x + (pixel.x() - self.width() / 2) / scale, y + (pixel.y() - self.height() / 2) / scale

    def landmarks(self) -> list[Place]:
        return [token.place for token in self.tokens]

    def fit(self) -> None:
        area, places = self.map_area(), self.landmarks()
        margin = 2 * 48 * self.zoom + 16 if places and area.isEmpty() else 16
        if not area.isEmpty():
            places += [(area.left(), area.top()), (area.right(), area.bottom())]
        xs, ys = zip(*places or [(0.0, 0.0)], strict=True)
        across = max(self.width() - margin, 50) / max(max(xs) - min(xs), 0.01)
        down = max(self.height() - margin, 50) / max(max(ys) - min(ys), 0.01)
        closest = 22 * self.zoom if area.isEmpty() else math.inf
        self.look(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), min(across, down, closest))
        self.fitted = True

    def look(self, centre: Place, scale: float) -> None:
        self.centre, self.scale = centre, min(max(scale, _SCALES[0]), _SCALES[1])
        self.fitted = False
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.fit()

    @property
    def _close(self) -> bool:
        """Whether there is room for names."""
        return self.scale >= 15 * self.zoom

    @property
    def token_size(self) -> float:
        """Tokens shrink a little as the view draws back, in steps so that their pictures can be kept."""
        return self.zoom * (1.0 if self._close else 0.75)

    def paint_tag(self, painter: QPainter, text: str, ink: str, spots: Iterable[QPointF]) -> None:
        """Small words, at the first spot where they cover nothing. If there is none, they are left out."""
        tag = self._tag(text, ink)
        for spot in spots:
            if self.claim(area := _centred(tag, spot)):
                painter.drawPixmap(area.topLeft(), tag)
                return

    def paint_tag_beside(self, painter: QPainter, text: str, ink: str, centre: QPointF, gap: float) -> None:
        self.paint_tag(painter, text, ink, (centre + _beside(self._tag(text, ink), side, gap) for side in _SIDES))

    def _tag(self, text: str, ink: str) -> QPixmap:
        return _tag(text, ink, self.zoom, self.devicePixelRatioF(), theme.color("ground").rgb())

    def claim(self, area: QRect) -> bool:
        """Take a part of this frame, if it is in view and free."""
        free = self.rect().contains(area) and not self._taken.intersects(area)
        if free:
            self._taken += area
        return free

    def begin_frame(self, painter: QPainter, tokens: Iterable[Token], marks: Iterable[QRect] = ()) -> None:
        """Paint the ground. Tokens and marks keep their places clear, and names choose before any other words."""
        self._paint_backdrop(painter)
        self._taken, self.names, size = QRegion(self._legend), {}, self.token_size
        seen = QRectF(self.rect()).adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS)
        shown = [(token, at) for token in tokens if seen.contains(at := self.pixel(token.place))]
        for token, at in shown:
            reach = _outer(token) * size
            self._taken += QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach).toRect()
        for mark in marks:
            self._taken += mark
        if self._close:
            named = _worth_naming([token for token, _ in shown])
            names = [
                (token.id, at, _outer(token) * size, self._tag(token.name, "muted"))
                for token, at in reversed(shown)
                if token.id in named
            ]
            # Placing names is most of a frame's work, and a wound or a new target moves none of them.
            scene = (self.size(), QRegion(self._taken), [(*each[:3], each[3].cacheKey()) for each in names])
            if not self._named or self._named[0] != scene:
                self._place_names(names)
                self._named = scene, self._taken, self.names
            self._taken, self.names = QRegion(self._named[1]), self._named[2]

    def _place_names(self, waiting: Sequence[tuple[str, QPointF, float, QPixmap]]) -> None:
        """Under the token if possible, so nobody's second choice may take another's first."""
        size = self.token_size
        for side, slide in _NAME_SPOTS:
            for id, at, reach, tag in waiting:
                # However far it slides, one end stays level with its token.
                most = max(12 * size, tag.deviceIndependentSize().width() / 2 - 12 * size)
                along = min(max(slide * size, -most), most)
                spot = at + _beside(tag, side, reach + 1.5) + QPointF(along, 0)
                area = _centred(tag, spot)
                # Over its token and just under other words, a name would read as their second line.
                stacked = side[1] < 0 and self._taken.intersects(area.translated(0, -area.height() // 2))
                if not stacked and self.claim(area):
                    self.names[id] = area, tag
            waiting = [each for each in waiting if each[0] not in self.names]

    def paint_tokens(self, painter: QPainter, tokens: Sequence[Token], selected: Sequence[str] = ()) -> None:
        size, ratio, look = self.token_size, self.devicePixelRatioF(), theme.color("ground").rgb()
        corner = _SPRITE.topLeft() * size
        seen = QRectF(self.rect()).adjusted(corner.x(), corner.y(), -corner.x(), -corner.y())
        shown = [(token, at) for token in tokens if seen.contains(at := self.pixel(token.place))]
        # In a crush, the mark of a hold must not be covered.
        for token, at in sorted(shown, key=lambda each: each[0].in_hold):
            sprite = _sprite(token._replace(id="", place=(0, 0)), token.id in selected, size, ratio, look)
            painter.drawPixmap((at + corner).toPoint(), sprite)
        for area, tag in self.names.values():
            painter.drawPixmap(area.topLeft(), tag)

    def _paint_backdrop(self, painter: QPainter) -> None:
        ratio = self.devicePixelRatioF()
        view = (
            self.size(),
            ratio,
            self.centre,
            self.scale,
            self._map_key,
            self._map_width,
            theme.color("ground").rgb(),
        )
        if not self._backdrop or self._backdrop[0] != view:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.color("ground"))
            with QPainter(picture) as onto:
                self._paint_map(onto, ratio)
                self._paint_grid(onto)
            self._backdrop = view, picture
        painter.drawPixmap(0, 0, self._backdrop[1])

    def _paint_map(self, painter: QPainter, ratio: float) -> None:
        if self._map:
            area = self.map_area()
            target = QRectF(self.pixel((area.left(), area.top())), area.size() * self.scale)
            while (
                min(self._map[-1].width(), self._map[-1].height()) > 8
                and self._map[-1].width() > 2 * target.width() * ratio
            ):
                self._map.append(
                    self._map[-1].scaledToWidth(self._map[-1].width() // 2, Qt.TransformationMode.SmoothTransformation)
                )
            image = next((each for each in self._map if each.width() <= 2 * target.width() * ratio), self._map[-1])
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(target, image)
            # Veiled, so that rings and bands can be read on any map.
            painter.fillRect(target, faded("ground", 90))

    def _paint_grid(self, painter: QPainter) -> None:
        step = next(
            n * 10**power for power in range(6) for n in (1, 2, 5) if n * 10**power * self.scale >= 32 * self.zoom
        )
        gap, origin, ink = step * self.scale, self.pixel((0, 0)), faded("outline", 70 if self._map else 36)
        for line in range(int(self.width() / gap) + 1):
            painter.fillRect(round(origin.x() % gap + line * gap), 0, 1, self.height(), ink)
        for line in range(int(self.height() / gap) + 1):
            painter.fillRect(0, round(origin.y() % gap + line * gap), self.width(), 1, ink)
        bar = QRect(12, self.height() - 14, round(gap), 2)
        painter.fillRect(bar, theme.color("muted"))
        self._taken = QRegion()
        spot = QPointF(12 + gap / 2, self.height() - 16 - 9 * self.zoom)
        self.paint_tag(painter, f"{step:,} {self.desk.rules.unit}", "muted", [spot])
        self._legend = self._taken.united(bar)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.begin_frame(painter, self.tokens)
            self.paint_tokens(painter, self.tokens)
