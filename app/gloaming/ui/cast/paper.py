"""A character sheet laid out on white paper."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPagedPaintDevice, QPainter, QPen, QTextLayout

from gloaming.exchange.exports.spans import Span
from gloaming.rules import cast, describe
from gloaming.rules.character import Character
from gloaming.rules.items import WEAPONS
from gloaming.rules.play import Play
from gloaming.rules.values import Refused
from gloaming.rules.world import World
from gloaming.ui import theme
from gloaming.ui.cast.dots import PER_ROW, Rating, paint_dots
from gloaming.ui.cast.gear import gear_summary
from gloaming.ui.cast.health import health_lines, track_rects
from gloaming.ui.cast.pools import MOST_DOTS, derived_traits
from gloaming.ui.cast.traits import COLUMNS, trait_rating
from gloaming.ui.journal.typeset import typeset
from gloaming.ui.widgets.marks import paint_boxes
from gloaming.ui.widgets.pdf import copyable

WIDTH = 760
"""The page is this many units across, whatever the paper and the printer."""
_GAP = 28
_ROW = 20
_STEP = 13.5
_FOOT = 26
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Piece(NamedTuple):
    """A strip of a column. Pages break between pieces."""

    height: float
    draw: Callable[[QRectF], None]
    leads: bool = False
    """A heading, which must not end a page."""


def _ink(token: str) -> QColor:
    return QColor("white" if token == "ground" else theme.tokens("light")[token])


def _font(role: theme.FontRole, size: int) -> QFont:
    font = QFont(theme.font(role))
    font.setPixelSize(size)
    # Hinted widths belong to the screen, and would space the letters unevenly when scaled.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return copyable(font)


def print_sheets(device: QPagedPaintDevice, world: World, ids: Sequence[str]) -> None:
    """Each character starts on a page of their own."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The sheet could not be printed: the printer or file would not open.")
    try:
        scale = device.width() / WIDTH
        painter.scale(scale, scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, who in enumerate(ids):
            if index:
                device.newPage()
            _Paper(painter, device, device.height() / scale, world, world.characters[who]).draw()
    finally:
        painter.end()


class _Paper:
    def __init__(
        self, painter: QPainter, device: QPagedPaintDevice, height: float, world: World, character: Character
    ) -> None:
        self._painter, self._device, self._bottom = painter, device, height - _FOOT
        self._world, self._rules, self._character = world, world.ruleset, character
        self._body, self._small = _font("body", 12), _font("body", 10)
        self._y = 0.0

    def draw(self) -> None:
        rules, character = self._rules, self._character
        third = _column_width(COLUMNS)
        self._foot()
        self._band(self._wrapped(character.name, WIDTH, _font("title", 32)), gap=0)
        self._band(self._wrapped(f"{cast.ROLES[character.role]} · {rules.name}", WIDTH, ink="muted"), gap=4)
        self._painter.fillRect(QRectF(0, self._y, WIDTH, 2), _ink("accent_fill"))
        self._y += 8
        about = [self._wrapped(f"{each.label}: {character.about.get(each.key, '')}", third) for each in rules.about]
        for start in range(0, len(about), COLUMNS):
            self._band(*about[start : start + COLUMNS], columns=COLUMNS, gap=0)
        self._y += 6
        self._band(*(self._traits(name, keys) for name, keys in rules.attributes.items()), columns=COLUMNS)
        self._band(*(self._traits(f"{name} skills", keys) for name, keys in rules.skills.items()), columns=COLUMNS)
        self._band(self._health(third), self._ratings(), self._derived())
        self._band(*self._talents(third), columns=COLUMNS)
        self._band(self._section("Gear", self._gear()))
        self._band(
            self._section("Notes", self._wrapped(character.notes.strip(), WIDTH) if character.notes.strip() else [])
        )

    def _traits(self, title: str, keys: Sequence[str]) -> list[Piece]:
        rules, character = self._rules, self._character
        return self._section(
            title, [self._dots(rules.labels[key], trait_rating(rules, character, key)) for key in keys]
        )

    def _health(self, width: float) -> list[Piece]:
        rules, character, now = self._rules, self._character, self._world.now
        boxes = rules.track.boxes(character)

        def rects(area: QRectF) -> list[QRectF]:
            return track_rects(len(boxes), area.adjusted(0, 2, 2, 0), 22)

        height = max((each.bottom() for each in rects(QRectF(0, 0, width, 0))), default=0) + 6
        pieces = [Piece(height, lambda area: paint_boxes(self._painter, rects(area), boxes, ink=_ink))]
        lines = health_lines(rules, character, now)
        lines += [("Conditions", ", ".join(b.text for b in describe.badges(rules, character, now) if b.condition))]
        pieces += [
            piece for label, text in lines if text for piece in self._wrapped(f"{label}: {text}", width, self._small)
        ]
        return self._section("Wounds", pieces)

    def _ratings(self) -> list[Piece]:
        rules = self._rules
        pools = [
            self._dots(each.label, Rating(each.left, each.left, min(each.size, MOST_DOTS)))
            for each in rules.reserves(self._character)
            if each.size
        ]
        return [
            *self._traits("Other traits", [each.key for each in rules.ratings]),
            *self._section("Pools", pools),
        ]

    def _derived(self) -> list[Piece]:
        pieces = [self._pair(each.label, str(each.value)) for each in derived_traits(self._rules, self._character)]
        return self._section("Derived traits", pieces)

    def _talents(self, width: float) -> list[list[Piece]]:
        character, rules = self._character, self._rules
        merits = [self._dots(name, Rating(dots, dots, rules.dots)) for name, dots in character.merits.items()]
        sections = [self._section(rules.merits_label, merits)]

        def listed(title: str, texts: Iterable[str]) -> list[Piece]:
            return self._section(title, [piece for text in texts if text for piece in self._wrapped(text, width)])

        specialties = (f"{rules.labels.get(key, key)}: {text}" for key, text in character.specialties.items())
        sections += [
            listed("Specialties", specialties),
            listed("Powers", character.powers) + listed("Tags", [", ".join(character.tags)]),
        ]
        return [each for each in sections if each]

    def _gear(self) -> list[Piece]:
        play, pieces = Play(self._world), []
        for item in self._character.gear:
            pieces.append(self._pair(item.name, gear_summary(play, self._character.id, item), strong=False))
            # Away from the screen, a player needs the weapon's own Damage and ranges as well as the pool.
            numbers = f"Damage {self._rules.kinds[item.kind].summary(item)}" if item.kind in WEAPONS else ""
            words = " · ".join(filter(None, (numbers, *describe.effect_names(self._rules, item), item.notes)))
            if words:
                pieces += self._wrapped(words, WIDTH, self._small, "muted")
        return pieces

    def _band(self, *stacks: list[Piece], columns: int = 0, gap: float = 8) -> None:
        """Columns side by side, carried over to further pages where they are too long."""
        width, waiting = _column_width(columns or len(stacks)), [list(reversed(stack)) for stack in stacks]
        while any(waiting):
            ends = []
            for index, stack in enumerate(waiting):
                y = self._y
                while stack and (not y or y + stack[-1].height + (2 * _ROW if stack[-1].leads else 0) <= self._bottom):
                    piece = stack.pop()
                    piece.draw(QRectF(index * (width + _GAP), y, width, piece.height))
                    y += piece.height
                ends.append(y)
            self._y = max(ends) + gap
            if any(waiting):
                self._device.newPage()
                self._foot()
                self._y = 0

    def _foot(self) -> None:
        area, chronicle = QRectF(0, self._bottom + 10, WIDTH, _FOOT - 10), self._world.chronicle
        self._write(area, f"{self._character.name} · {chronicle.name}", _LEFT, self._small, "muted", spare=140)
        self._write(area, f"{chronicle.date(chronicle.now):%d %B %Y}".lstrip("0"), _RIGHT, self._small, "muted")

    def _section(self, title: str, pieces: list[Piece]) -> list[Piece]:
        def draw(area: QRectF) -> None:
            self._write(area.adjusted(0, 6, 0, -4), title, _LEFT, _font("heading", 10), "accent")
            self._painter.setPen(QPen(_ink("line"), 0.8))
            self._painter.drawLine(QLineF(area.left(), area.bottom() - 3, area.right(), area.bottom() - 3))

        return [Piece(_ROW + 7, draw, leads=True), *pieces] if pieces else []

    def _dots(self, label: str, rating: Rating) -> Piece:
        def draw(area: QRectF) -> None:
            line, width = QRectF(area.left(), area.top(), area.width(), _ROW), min(rating.slots, PER_ROW) * _STEP
            self._write(line, label, _LEFT, self._body, spare=width + 24 if rating.overflows else width)
            if rating.overflows:
                self._write(line.adjusted(0, 0, -width - 3, 0), str(rating.now), _RIGHT, _font("strong", 12))
            first = QPointF(line.right() - width + _STEP / 2 + 1, line.center().y())
            paint_dots(self._painter, rating, first, _STEP, _ink)

        return Piece(_ROW + max(0, rating.slots - 1) // PER_ROW * _STEP, draw)

    def _pair(self, label: str, value: str, *, strong: bool = True) -> Piece:
        def draw(area: QRectF) -> None:
            font = _font("strong", 12) if strong else self._body
            self._write(area, label, _LEFT, self._body, spare=QFontMetricsF(font).horizontalAdvance(value) + 8)
            self._write(area, value, _RIGHT, font)
            left = area.left() + QFontMetricsF(self._body).horizontalAdvance(label) + 6
            right = area.right() - QFontMetricsF(font).horizontalAdvance(value) - 6
            if value and left < right:
                self._painter.setPen(QPen(_ink("line"), 0.9, Qt.PenStyle.DotLine))
                self._painter.drawLine(QLineF(left, area.center().y() + 4, right, area.center().y() + 4))

        return Piece(_ROW, draw)

    def _wrapped(self, text: str, width: float, font: QFont | None = None, ink: str = "text") -> list[Piece]:
        font = font or self._body
        leading = round(font.pixelSize() * (1.25 if font.pixelSize() > 20 else 1.55))
        layout = typeset([Span(text, "text")], font, _ink, width, leading)

        def draw(lines: QTextLayout, index: int, area: QRectF) -> None:
            self._painter.setPen(_ink(ink))
            lines.lineAt(index).draw(self._painter, area.topLeft() - QPointF(0, index * leading))

        return [Piece(leading, partial(draw, layout, index)) for index in range(layout.lineCount())]

    def _write(
        self, area: QRectF, text: str, align: Qt.AlignmentFlag, font: QFont, ink: str = "text", spare: float = 0
    ) -> None:
        self._painter.setFont(font)
        self._painter.setPen(_ink(ink))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width() - spare)
        self._painter.drawText(area, align | Qt.TextFlag.TextDontClip, text)


def _column_width(columns: int) -> float:
    return (WIDTH - _GAP * (columns - 1)) / columns
