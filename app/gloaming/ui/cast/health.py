"""The wound track, what is still to come, and conditions."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gloaming.rules import cast, describe
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.track import Box
from gloaming.rules.wording import signed
from gloaming.ui import theme
from gloaming.ui.cast.parts import INSET, Chip, Line, Stock, heading, inset, wrapping
from gloaming.ui.cast.subject import Subject
from gloaming.ui.widgets.basics import Button, column, tip
from gloaming.ui.widgets.flow import Flow
from gloaming.ui.widgets.marks import box_rects, paint_boxes

_SIDE = 25
_PER_ROW = 15
"""A longer track wraps, so that its boxes stay large enough to click."""


def track_rects(count: int, area: QRectF, side: float) -> list[QRectF]:
    per_row = count if count <= _PER_ROW else 10 if count <= 30 else _PER_ROW
    first = box_rects(per_row, area, side)
    return [first[i % per_row].translated(0, i // per_row * first[0].height() * 1.12) for i in range(count)]


def health_lines(rules: Ruleset, character: Character, now: int) -> list[tuple[str, str]]:
    track = rules.track
    penalty = signed(-track.penalty(character)) if track.penalty(character) else "none"
    marked = [("Boxes marked", track.summary(character.wounds))] if any(character.wounds) else []
    return [
        *marked,
        ("Penalty", f"{penalty} ({track.explain_penalty(character)})"),
        *describe.outlook(rules, character, now),
    ]


class TrackBoxes(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[Box] = []
        self._cursor = 0
        self.setAccessibleName("Wound track")
        self.setToolTip(tip("Click a box to move it on to the next mark. Left, Right and Space do the same."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(wrapping())

    def show_boxes(self, boxes: list[Box]) -> None:
        if boxes != self.boxes:
            resized, self.boxes = len(boxes) != len(self.boxes), boxes
            self._cursor = min(self._cursor, max(0, len(boxes) - 1))
            if resized:
                self.updateGeometry()
            self.update()

    def rects(self, width: int | None = None) -> list[QRectF]:
        return track_rects(len(self.boxes), QRectF(INSET, 2, (width or self.width()) - INSET, 0), _SIDE)

    def sizeHint(self) -> QSize:
        return QSize(100, 16)

    def heightForWidth(self, width: int) -> int:
        return int(max((rect.bottom() for rect in self.rects(width)), default=0)) + 5

    def paintEvent(self, event: QPaintEvent) -> None:
        rects = self.rects()
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.5)
            paint_boxes(painter, rects, self.boxes)
            if self.hasFocus() and rects:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.color("accent"), 2))
                painter.drawRoundedRect(rects[self._cursor], 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, rect in enumerate(self.rects()):
            if event.button() == Qt.MouseButton.LeftButton and rect.adjusted(-1, -1, 1, 1).contains(event.position()):
                self._cursor = index
                self.clicked.emit(index)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.boxes and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cursor = (self._cursor + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(self.boxes)
            self.update()
        elif self.boxes and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(self._cursor)
        else:
            event.ignore()


class Health(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._track = TrackBoxes()
        self._track.clicked.connect(self._cycle)
        self._lines = Stock(column(spacing=0), lambda: Line(active=False))
        self._badges = Stock(Flow(4), self._chip)
        title = heading("Wounds")
        title.setSpacing(0)
        self._treat = Button("Treat", lambda: self._open("treat"), role="quiet")
        self._treat.setToolTip(tip(subject.desk.rules.verbs["treat"].hint))
        title.addWidget(self._treat)
        title.addWidget(Button("Damage", lambda: self._open("damage"), role="quiet"))
        title.addWidget(Button("Heal", lambda: self._open("heal"), role="quiet"))
        badges = inset(self._badges.layout)
        add = heading("Conditions", "Add a condition", lambda: self._open(subject.desk.rules.kinds["condition"].verb))
        self.setLayout(
            column(column(title, self._track, self._lines.layout, spacing=0), column(add, badges, spacing=2))
        )

    def show_character(self, character: Character) -> None:
        rules, now, template = self._subject.desk.rules, self._subject.desk.world.now, character.role == "template"
        self._track.setEnabled(not template)
        self._treat.setVisible(any(rules.courses[each.kind].treatable for each in character.courses))
        self._track.show_boxes(rules.track.boxes(character))
        self._track.setAccessibleDescription(rules.standing(character))
        lines = [("Each copy has its own wounds.", "")] if template else health_lines(rules, character, now)
        for line, (label, text) in self._lines.paired(lines):
            line.show_text(label, text)
        for chip, badge in self._badges.paired(describe.badges(rules, character, now)):
            chip.show_badge(badge, badge.condition)

    def _cycle(self, box: int) -> None:
        self._subject.do(
            f"Mark {self._subject.character.name}'s track",
            lambda play, who: cast.set_wounds(play, who, play.rules.track.cycled(play[who], box)),
        )

    def _open(self, verb: str) -> None:
        self._subject.resolve(Action(verb, targets=(self._subject.id,)))

    def _chip(self) -> Chip:
        chip = Chip()
        chip.removed.connect(lambda: self._lift(chip.key))
        return chip

    def _lift(self, name: str) -> None:
        if name:
            self._subject.flush()
            self._subject.desk.perform(
                Action("condition", targets=(self._subject.id,), values={"condition": name, "remove": True})
            )
