"""Initiative cards: what each says, the model that lists them, and how they are painted."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QLineF, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gloaming.rules import acting, describe, risks
from gloaming.rules.describe import Badge
from gloaming.rules.encounter import FOES, PARTY, Combatant
from gloaming.rules.play import Play
from gloaming.rules.track import Box
from gloaming.rules.wording import count, listing, signed, title
from gloaming.ui import theme
from gloaming.ui.widgets import marks

Index = QModelIndex | QPersistentModelIndex
HOLDS = ("Grappled", "Immobilized")
_NO_PARENT = QModelIndex()
_OTHER_INKS = ("poison", "condition", "muted")
_GAP = 6
_BAR = 10
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LAST_TURN = Badge(
    "Same initiative: still acts",
    "plain",
    "Equal scores act at the same moment, so they have this turn before they fall.",
)


class Card(NamedTuple):
    id: str
    name: str
    side: str
    ink: str
    active: bool
    down: bool
    score: str = ""
    boxes: tuple[Box, ...] = ()
    penalty: int = 0
    badges: tuple[Badge, ...] = ()

    @property
    def marked(self) -> int:
        return sum(any(box[:3]) for box in self.boxes)

    def spoken(self) -> str:
        parts = [
            self.name,
            self.side,
            "acting" if self.active else "",
            f"initiative {self.score}" if self.score.strip("–") else "",
            f"{self.marked} of {len(self.boxes)} boxes marked" if self.boxes else "",
            f"penalty {signed(-self.penalty)}" if self.penalty else "",
            *(badge.text for badge in self.badges),
        ]
        return ", ".join(filter(None, parts))


def side_inks(combatants: Iterable[Combatant]) -> dict[str, str]:
    """Each side's colour token. The order of play has no bearing on it."""
    others = sorted({each.side for each in combatants} - {PARTY, FOES})
    return {PARTY: "ally", FOES: "foe"} | {side: _OTHER_INKS[i % len(_OTHER_INKS)] for i, side in enumerate(others)}


def storyteller_card(play: Play, combatant: Combatant, ink: str, active: bool, patient: str) -> Card:
    character, track = play[combatant.id], play.rules.track
    badges = describe.badges(play.rules, character, play.now)
    if character.dying_until is not None and (fate := risks.untreated_fate(play.world, character)):
        causes = listing(dict.fromkeys(each.name for each in risks.harming(character)))
        badges[0] = Badge(f"Dying · {fate}", "harm", f"Of {causes}, unless that is treated. {badges[0].tip}.")
    if combatant.hidden:
        badges.insert(0, Badge("Hidden", "plain", "The players' screen and their copy of the log leave them out."))
    if active and not acting.hindrance(play, character.id, physical=False):
        left = acting.actions_left(play, character.id)
        again = f"Pass {combatant.turns_taken + 1} · " if combatant.turns_taken else ""
        badges.insert(0, Badge(f"{again}{count(left, 'action') if left else 'No actions'} left", "plain"))
    down = track.down(character)
    if not down and patient:
        badges.append(
            Badge(f"Treating {patient}", "plain", "First Aid is broken off if they cannot act when it is due.")
        )
    if not down and (pace := play.turn(character.id).pace):
        badges.append(Badge(title(pace), "plain", "Their pace until this round ends."))
    if not down and play.turn(character.id).reckless:
        badges.append(
            Badge("No Defense", "condition", "Given up for an all-out attack or a charge, until this round ends.")
        )
    last_turn, penalty = acting.has_last_turn(play, character.id), acting.wound_penalty(play, character)
    if last_turn:
        badges.append(_LAST_TURN)
    elif not down and penalty < (coming := track.penalty(character)):
        why = "Equal scores act at the same moment, so the new wounds do not count until then."
        badges.append(Badge(f"{signed(-coming)} after their turn", "plain", why))
    # A full track says nothing that the badge does not, and would push the standing off the list.
    brief = down and (character.dead or character.dying_until is not None) and not last_turn
    return Card(
        character.id,
        character.name,
        combatant.side,
        ink,
        active,
        down,
        "–" if combatant.score is None else signed(combatant.score).lstrip("+"),
        () if brief else tuple(track.boxes(character)),
        0 if brief or character.dead else penalty,
        tuple(badges),
    )


class CardModel(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []

    def show(self, cards: list[Card]) -> None:
        old = self.cards
        if [each.id for each in old] != [each.id for each in cards]:
            self.beginResetModel()
            self.cards = cards
            self.endResetModel()
            return
        self.cards = cards
        if rows := [row for row, card in enumerate(cards) if card != old[row]]:
            self.dataChanged.emit(self.index(rows[0]), self.index(rows[-1]))

    def index_of(self, who: str) -> QModelIndex:
        return self.index(next((row for row, card in enumerate(self.cards) if card.id == who), -1))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.cards[index.row()].name
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return self.cards[index.row()].spoken()
        return None


class Parts(NamedTuple):
    """Where a card's parts lie, from its top left."""

    frame: QRectF
    name: QRectF
    score: QRectF
    sights: QRectF
    penalty: QRectF
    boxes: list[QRectF]
    badges: list[QRectF]


@lru_cache(maxsize=512)
def _parts(boxes: int, badges: tuple[Badge, ...], width: float) -> Parts:
    line = QFontMetricsF(theme.font("strong")).height() + 2
    name = QRectF(12, 6, width - 50, line)
    box_rects = marks.box_rects(boxes, QRectF(12, name.bottom() + 3, width - 74, 0), line)
    bottom = box_rects[-1].bottom() if box_rects else name.bottom()
    badge_rects = marks.badge_rects(badges, QRectF(12, bottom + (5 if boxes else 2), width - (22 if boxes else 44), 0))
    return Parts(
        QRectF(0, 0, width, round((badge_rects[-1].bottom() if badge_rects else bottom) + (8 if boxes else 6))),
        name,
        QRectF(width - 38, 2, 38, line + 6),
        QRectF(width - 32, name.bottom(), 28, line + 6),
        QRectF(width - 62, name.bottom() + 3, 27, line),
        box_rects,
        badge_rects,
    )


def parts(card: Card, width: float) -> Parts:
    return _parts(len(card.boxes), card.badges, width)


@lru_cache(maxsize=64)
def _picture(card: Card, width: float, selected: bool, ratio: float, _theme: int) -> QPixmap:
    at = parts(card, width)
    picture = QPixmap((at.frame.size() * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape = QPainterPath()
        shape.addRoundedRect(at.frame.adjusted(0.75, 0.75, -0.75, -0.75), 7, 7)
        painter.fillPath(shape, theme.color("hover" if selected else "raised"))
        painter.setClipRect(QRectF(0, 0, 5, at.frame.height()))
        painter.fillPath(shape, theme.color(card.ink))
        painter.setClipping(False)
        if card.active or selected:
            pen = QPen(theme.color("accent" if card.active else "text"), 1.5 if card.active else 1)
            pen.setStyle(Qt.PenStyle.DashLine if selected else Qt.PenStyle.SolidLine)
            painter.strokePath(shape, pen)
        _paint_words(painter, card, at)
        marks.paint_boxes(painter, at.boxes, card.boxes)
        marks.paint_badges(painter, at.badges, card.badges)
    return picture


def _paint_words(painter: QPainter, card: Card, at: Parts) -> None:
    painter.setFont(theme.font("strong"))
    painter.setPen(theme.color("muted" if card.down else "text"))
    name = painter.fontMetrics().elidedText(card.name, Qt.TextElideMode.ElideMiddle, int(at.name.width()))
    painter.drawText(at.name, _LEFT, name)
    rest = at.name.adjusted(painter.fontMetrics().horizontalAdvance(name) + 8, 1, 0, 0)
    painter.setFont(theme.font("small"))
    painter.setPen(theme.color("muted"))
    if rest.width() > 28:
        side = painter.fontMetrics().elidedText(card.side, Qt.TextElideMode.ElideRight, int(rest.width()))
        painter.drawText(rest, _LEFT, side)
    painter.setFont(theme.font())
    painter.drawText(at.score, Qt.AlignmentFlag.AlignCenter, card.score)
    if card.penalty:
        painter.setPen(theme.color("harm"))
        painter.drawText(at.penalty, _RIGHT, signed(-card.penalty))


def paint_sights(painter: QPainter, centre: QPointF, ink: str) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.setPen(QPen(theme.color(ink), 1.4))
    painter.drawEllipse(QPointF(), 5.5, 5.5)
    painter.drawLines([QLineF(3 * x, 3 * y, 8.5 * x, 8.5 * y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    painter.restore()


class CardDelegate(QStyledItemDelegate):
    def __init__(self, view: "CardList") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self.view.height_of(self.view.cards[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, card = self.view, self.view.cards[index.row()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)  # type: ignore[attr-defined, unused-ignore]
        ratio = view.devicePixelRatioF() * view.zoom
        painter.save()
        painter.translate(option.rect.topLeft())  # type: ignore[attr-defined, unused-ignore]
        painter.scale(view.zoom, view.zoom)
        painter.drawPixmap(0, 0, _picture(card, view.card_width, selected, ratio, theme.color("ground").rgb()))
        if ink := view.sights_ink(card):
            paint_sights(painter, parts(card, view.card_width).sights.center(), ink)
        painter.restore()


class CardList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.zoom = 1.0
        self.source = CardModel(self)
        self.setModel(self.source)
        self.setItemDelegate(CardDelegate(self))
        self.setAccessibleName("Turn order")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.setResizeMode(QListView.ResizeMode.Adjust)

    @property
    def cards(self) -> Sequence[Card]:
        return self.source.cards

    @property
    def card_width(self) -> float:
        """The scroll bar's room is always kept, so that cards do not change width as the list grows."""
        return max(120.0, (self.width() - _BAR) / self.zoom)

    def height_of(self, card: Card) -> int:
        return round((parts(card, self.card_width).frame.height() + _GAP) * self.zoom)

    def sights_ink(self, card: Card) -> str:
        """The colour of the mark that attacks this combatant, or nothing for no mark."""
        return ""

    def show_cards(self, cards: list[Card]) -> None:
        old = self.cards
        was, now = (next((each.id for each in listed if each.active), "") for listed in (old, cards))
        resized = any(a != b and self.height_of(a) != self.height_of(b) for a, b in zip(old, cards, strict=False))
        in_sight = bool(resized and was) and self.viewport().rect().intersects(
            self.visualRect(self.source.index_of(was))
        )
        self.source.show(cards)
        if resized:
            self.scheduleDelayedItemsLayout()
        if now and (now != was or in_sight or self.source.index_of(now).row() != [each.id for each in old].index(now)):
            self.scrollTo(self.source.index_of(now))
