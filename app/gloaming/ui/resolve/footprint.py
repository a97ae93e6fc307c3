"""Where the resolution dialog stands, and how big it is."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QWidget

from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import Fitted
from gloaming.ui.widgets.dialog import Dialog

ABOVE_RESULT, BESIDE_VICTIMS = 10, 16
"""Gaps, in pixels."""
_WIDTH, _WIDE, _WIDEST = 54, 62, 72
"""In lines of text. It opens wide enough to keep the top row from wrapping."""
_TALL, _UNDECIDED, _FOR_DICE, _FOR_WORDS = 41, 37, 11, 3
"""In lines too: the height of the fullest dialogs and of one that awaits a choice, and the room kept for a result."""


@dataclass(frozen=True)
class Footprint:
    dialog: Dialog
    choices: Fitted
    result: QWidget
    victims: Callable[[], QWidget | None]
    """Their table, while it is on show."""

    def wanted(self, draft: Draft, top_row: int) -> QSize:
        """With room for all that is likely to come, so that nothing moves under the pointer."""
        line, margins = self._line, self.dialog.outline.contentsMargins()
        full = draft.verb.group == "attack" or draft.takes_time
        top_row += margins.left() + margins.right() + line
        width = max(line * (_WIDE if full else _WIDTH), min(top_row, line * _WIDEST)) + self._side
        width = min(width, self._room.width())
        needed = self._height_for(width)
        height = needed + line * (_FOR_DICE if draft.outcome and draft.outcome.throws else _FOR_WORDS)
        if full:
            height = line * _TALL
        elif draft.outcome is None and draft.verb.group != "table":
            height = max(height, line * _UNDECIDED)
        return QSize(width, max(needed, height)).boundedTo(self._room)

    def place(self) -> None:
        """Over the middle of the window, with its top where that of the tallest would be."""
        parent, size = self.dialog.parentWidget(), self.dialog.sizeHint()
        over = parent.window().geometry() if parent else self.dialog.screen().availableGeometry()
        tallest = min(self._line * _TALL, self._room.height())
        self.dialog.keep_on_screen(QRect(over.center() - QPoint(size.width() // 2, tallest // 2), size))

    def grow(self) -> None:
        """Only for what it opened with no room for, such as a table of victims. It never shrinks by itself."""
        place, room = self.dialog.geometry(), self._room
        width = min(self._line * _WIDTH + self._side, room.width())
        place.setLeft(min(place.left(), place.right() + 1 - width))
        place.setHeight(max(place.height(), min(self._height_for(place.width()), room.height())))
        if place != self.dialog.geometry():
            self.dialog.keep_on_screen(place)

    @property
    def _line(self) -> int:
        return self.dialog.fontMetrics().height()

    @property
    def _room(self) -> QSize:
        return self.dialog.screen().availableSize() - QSize(24, 56)

    @property
    def _side(self) -> int:
        return victims.sizeHint().width() + BESIDE_VICTIMS if (victims := self.victims()) else 0

    def _height_for(self, width: int) -> int:
        dialog, margins, side_height = self.dialog, self.dialog.outline.contentsMargins(), 0
        if victims := self.victims():
            side_height = max(victims.heightForWidth(victims.sizeHint().width()), victims.sizeHint().height())
        inner = width - margins.left() - margins.right() - self._side
        main = self.choices.height_at(inner)
        if not (result := self.result).isHidden():
            wanted = result.heightForWidth(inner) if result.hasHeightForWidth() else result.sizeHint().height()
            main += max(wanted, result.minimumHeight()) + ABOVE_RESULT
        rim = dialog.header.sizeHint().height() + dialog.buttons.sizeHint().height() + 2 * dialog.outline.spacing()
        return max(main, side_height) + rim + margins.top() + margins.bottom() + 2
